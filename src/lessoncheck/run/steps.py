"""What a page's process is asked to do, and what it answers.

Steps hold no positions and no written digits: equal steps on equal files give equal results.
"""

from dataclasses import dataclass, field, replace
from functools import cached_property
from pathlib import Path
from typing import Any, Literal, TypeGuard

from lessoncheck.runtime.execute import Frame, Mode, Outcome
from lessoncheck.runtime.grade import Grade, Named
from lessoncheck.runtime.imports import imported_modules

EVENTS = "events"  # the file in its scratch folder where a page's process logs what it did
Kind = Literal["number", "claim", "table", "explorer"]


@dataclass(frozen=True)
class RunCode:
    name: str
    code: str
    mode: Mode
    skip_if: tuple[str, ...]
    needs_modules: tuple[str, ...]
    xfail_if: str | None


@dataclass(frozen=True)
class Evaluate:
    kind: Kind
    expression: str
    in_exercise: bool  # it also sees the variables of the last solution
    loan: bytes = b""  # and these, from the page's own run


@dataclass(frozen=True)
class Solve:
    """Gives the expressions inside an exercise its solution's variables."""

    setup: Named
    solution: Named


@dataclass(frozen=True)
class Prove:
    setup: Named
    starter: Named
    solution: Named
    checks: Named
    wrong: tuple[Named, ...]


Step = RunCode | Evaluate | Solve | Prove


def _is_in_exercise(step: Step) -> TypeGuard[Evaluate]:
    return isinstance(step, Evaluate) and step.in_exercise


@dataclass(frozen=True)
class Job:
    steps: tuple[Step, ...]
    data: Path | None
    timeout: float
    render_figures: bool = False
    track_files: bool = False
    detours: tuple[tuple[Step, ...], ...] = ()  # other orders that a reader may take

    def processes(self) -> list["Job"]:
        return [replace(self, steps=steps, detours=()) for steps in [self.steps, *self.detours]]

    def processes_after(self, own: "Run") -> list["Job"]:
        """As `processes`, with the page's variables lent to the exercises that read them."""
        loans = (
            result.loan
            for step, result in zip(self.steps, own.results, strict=False)
            if _is_in_exercise(step) and isinstance(result, Evaluated)
        )
        detours = tuple(
            tuple(replace(s, loan=next(loans, b"")) if _is_in_exercise(s) else s for s in steps)
            for steps in self.detours
        )
        return replace(self, detours=detours).processes()

    @cached_property
    def imports(self) -> list[str]:
        codes = [step.code for step in self.steps if isinstance(step, RunCode)]
        for step in self.steps:
            if isinstance(step, Solve | Prove):
                codes += [step.setup[1], step.solution[1]]
            if isinstance(step, Prove):
                codes.append(step.checks[1])
        return [name for code in codes for name in imported_modules(code)]


@dataclass(frozen=True)
class Ran:
    outcome: Outcome = field(default_factory=Outcome)
    skipped: bool = False
    may_fail: bool = False
    unseeded: tuple[tuple[Frame, str], ...] = ()
    scalars: dict[str, int | float | None] = field(default_factory=dict)  # those that changed


@dataclass(frozen=True)
class Evaluated:
    outcome: Outcome
    value: Any = None  # made of builtin types only
    refusal: tuple[str, str] | None = None  # what is wrong with the value, and how to mend it
    # In an exercise: whether the solution plays no part, or else the page's variables that do.
    of_page_alone: bool = False
    loan: bytes = b""


@dataclass(frozen=True)
class Proved:
    solution: Grade
    starter: Grade
    wrong: tuple[Grade, ...]
    unseeded: tuple[tuple[Frame, str], ...]


Result = Ran | Evaluated | Proved


@dataclass(frozen=True)
class Finished:
    """The proof that a page reached its end."""

    versions: dict[str, str] = field(default_factory=dict)
    left_running: tuple[tuple[Frame, str], ...] = ()
    files_read: tuple[str, ...] = ()  # outside the scratch folder, if they were asked for


@dataclass(frozen=True)
class Died:
    frame: Frame | None  # the statement that was running
    message: str
    mend: str
    stderr: str = ""


@dataclass(frozen=True)
class Run:
    results: tuple[Result, ...] = ()  # one for each step that ended
    end: Finished | Died = field(default_factory=Finished)
    detours: tuple["Run", ...] = ()
