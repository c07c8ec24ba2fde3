"""Whether the page also holds for a reader who starts with an exercise, or skips it."""

from dataclasses import replace

from lessoncheck.compare.exercises import compare_exercise
from lessoncheck.compare.findings import Findings
from lessoncheck.compare.misbehaviour import Tracer
from lessoncheck.compare.results import compare_end, compare_expression, compare_results
from lessoncheck.page import Block, Exercise
from lessoncheck.run.plan import Plan, start_of
from lessoncheck.run.steps import Evaluated, Proved, Run


def compare_detours(findings: Findings, plan: Plan, run: Run) -> None:
    of_page_alone = {
        start_of(item)
        for item, result in zip(plan.items, run.results, strict=False)
        if isinstance(result, Evaluated) and result.of_page_alone
    }
    for detour, taken in zip(plan.detours, run.detours, strict=True):
        if isinstance(detour.items[-1], Exercise):
            _compare_alone(findings, detour, taken, of_page_alone)
        else:
            seen = Findings(findings.page)
            compare_results(seen, detour, taken)
            mend = "do in a block what the exercise's code does for this line"
            _add_news(findings, seen, "skips the exercise above", mend)


def _compare_alone(findings: Findings, plan: Plan, run: Run, of_page_alone: set[int]) -> None:
    tracer, seen = Tracer(findings, plan), Findings(findings.page)
    for item, result in zip(plan.items, run.results, strict=False):
        if isinstance(item, Exercise) and isinstance(result, Proved):
            compare_exercise(tracer, item, result)
        elif isinstance(item, Block | Exercise) or start_of(item) in of_page_alone:
            continue
        elif isinstance(result, Evaluated):
            compare_expression(seen, item, result)
    compare_end(tracer, run)
    mend = "let the exercise's set-up make what it reads, or let no code above change that"
    _add_news(findings, seen, "starts with this exercise", mend)


def _add_news(findings: Findings, seen: Findings, way: str, mend: str) -> None:
    """Only what the page's own order does not show. `update` can mend none of it."""
    if not findings.ran_cleanly:
        return
    for span, sweep in seen.sweeps.items():
        if sweep != findings.sweeps.get(span, sweep):
            seen.refuse(span, "the explorer has other values", "")
    known = {problem.place for problem in findings.problems}
    findings.problems += [
        replace(problem, message=f"for a reader who {way}, {problem.message}", mend=mend)
        for problem in seen.problems
        if problem.place not in known
    ]
