"""Comparing a whole page with its run."""

from bisect import bisect_right
from collections import defaultdict
from collections.abc import Sequence

from lessoncheck.compare import numbers
from lessoncheck.compare.detours import compare_detours
from lessoncheck.compare.findings import Findings, Tally
from lessoncheck.compare.results import compare_results
from lessoncheck.page import Block, Page
from lessoncheck.read.numbers import Number
from lessoncheck.run.plan import Plan, start_of
from lessoncheck.run.steps import Ran, Run


def compare(page: Page, plan: Plan, run: Run) -> Findings:
    tally = Tally(
        pages=1,
        given=page.given,
        quizzes=len(page.quizzes),
        skipped_pages=page.skipped,
        unchecked_numbers=page.unchecked_numbers,
        unchecked_outputs=page.unchecked_outputs,
    )
    findings = Findings(page, list(page.problems), tally, run=run)
    blocks = compare_results(findings, plan, run)
    compare_detours(findings, plan, run)
    _refuse_strays(findings, blocks)
    findings.problems = sorted(
        dict.fromkeys(findings.problems),
        key=lambda p: (p.place.path != page.source.path, p.place.path, p.place.line, p.columns),
    )
    return findings


def _refuse_strays(findings: Findings, blocks: Sequence[tuple[Block, Sequence[Ran]]]) -> None:
    starts = [start_of(block) for block, _ in blocks]
    by_blocks_above = defaultdict(list)
    for stray in findings.page.strays:
        by_blocks_above[bisect_right(starts, stray.span.start) or len(blocks)].append(stray)
    scalars: dict[str, Number] = {}
    for above in range(len(blocks) + 1 if by_blocks_above else 0):
        for ran in blocks[above - 1][1] if above else ():
            scalars = {k: v for k, v in {**scalars, **ran.scalars}.items() if v is not None}
        for stray in by_blocks_above[above]:
            numbers.refuse_stray(findings, stray, scalars)
