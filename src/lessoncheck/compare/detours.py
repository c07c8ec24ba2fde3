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
    solutions = {
        start_of(item): result.solution
        for item, result in zip(plan.items, run.results, strict=False)
        if isinstance(result, Evaluated) and result.solution
    }
    for detour, taken in zip(plan.detours, run.detours, strict=True):
        if isinstance(detour.items[-1], Exercise):
            _compare_alone(findings, detour, taken, solutions)
        else:
            seen = Findings(findings.page)
            compare_results(seen, detour, taken)
            mend = "do in a block what the exercise's code does for this line"
            _add_news(findings, seen, "skips the exercise above", mend)


def _compare_alone(findings: Findings, plan: Plan, run: Run, solutions: dict[int, str]) -> None:
    """`solutions` has the digest behind each expression that also needs the page's variables."""
    tracer, seen = Tracer(findings, plan), Findings(findings.page)
    for item, result in zip(plan.items, run.results, strict=False):
        if isinstance(item, Exercise) and isinstance(result, Proved):
            compare_exercise(tracer, item, result)
        elif isinstance(result, Evaluated) and not isinstance(item, Block | Exercise):
            in_place = solutions.get(start_of(item))
            if not (in_place and result.solution):
                compare_expression(seen, item, result)
            elif in_place != result.solution:
                message = f"the solution behind `{item.expression}` has other values"
                seen.refuse(item.span, message, "")
    compare_end(tracer, run)
    mend = "let the exercise's set-up make what it reads, or let no code above change that"
    _add_news(findings, seen, "starts with this exercise", mend)


def _add_news(findings: Findings, seen: Findings, way: str, mend: str) -> None:
    """Only what the page's own order does not show. `update` can mend none of it."""
    if not findings.ran_cleanly:
        return
    known = {problem.place for problem in findings.problems}
    findings.problems += [
        replace(problem, message=f"for a reader who {way}, {problem.message}", mend=mend)
        for problem in seen.problems
        if problem.place not in known
    ]
