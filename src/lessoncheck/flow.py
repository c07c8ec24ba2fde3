"""The one flow behind every interface: read, run, compare."""

from collections.abc import Generator, Sequence
from contextlib import closing
from pathlib import Path

from lessoncheck.compare.findings import Findings
from lessoncheck.compare.pages import compare
from lessoncheck.memory import Memory
from lessoncheck.page import Page
from lessoncheck.project import Settings
from lessoncheck.read.pages import read_page
from lessoncheck.run.plan import Plan, make_plan
from lessoncheck.run.pool import run_jobs
from lessoncheck.run.steps import Job, Run


def check_pages(
    paths: Sequence[Path], settings: Settings, memory: Memory | None = None
) -> Generator[Findings, None, None]:
    """Yields each page's findings as they come. Without a memory, every page really runs."""
    if memory:
        memory.begin(settings)
    waiting: list[tuple[Page, Plan, Job]] = []

    def judged(page: Page, plan: Plan, job: Job, run: Run) -> Findings:
        findings = compare(page, plan, run)
        if memory:
            memory.keep(job, findings)
        return findings

    for path in paths:
        if memory and (findings := memory.findings(path)):
            yield findings
            continue
        page = read_page(path, settings)
        plan = make_plan(page)
        job = Job(
            plan.steps,
            settings.data,
            settings.timeout,
            settings.render_figures,
            bool(memory),
            plan.detour_steps,
        )
        if page.skipped or not plan.steps:
            yield judged(page, plan, job, Run())
        elif memory and (run := memory.run(path, job)) and run.results:
            yield judged(page, plan, job, run)
        else:
            waiting.append((page, plan, job))
    with closing(run_jobs([job for _, _, job in waiting])) as runs:
        for index, run in runs:
            yield judged(*waiting[index], run)
