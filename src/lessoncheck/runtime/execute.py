"""The one place where a lesson's code is executed."""

import __future__

import ast
import contextlib
import linecache
import re
import sys
import traceback
import warnings
from collections.abc import Callable
from dataclasses import dataclass
from types import ModuleType
from typing import Any, Literal, NamedTuple

from .capture import Capture, TooMuchOutput
from .figures import take_figures

# A prompt echoes each expression, as Python's own does; a notebook's cell shows its last.
Mode = Literal["block", "prompt", "cell"]
_FUTURE = __future__.annotations.compiler_flag


class Shown(NamedTuple):
    """A value as a notebook displays it."""

    text: str
    html: str = ""


class Frame(NamedTuple):
    file: str  # the name given to `Session.run`, or a library's path
    line: int
    function: str
    code: str


@dataclass(frozen=True)
class Raised:
    """An exception or a warning."""

    kinds: tuple[str, ...]  # its class's name, then those of the bases
    message: str
    frames: tuple[Frame, ...]

    def __str__(self) -> str:
        return f"{self.kinds[0]}: {self.message}" if self.message else self.kinds[0]

    def traceback(self, where: Callable[[Frame], str]) -> str:
        rows = [f"  File {where(f)}, in {f.function}\n    {f.code}" for f in self.frames]
        return "\n".join(["Traceback (most recent call last):", *rows, str(self)[:4000]])


@dataclass(frozen=True)
class Outcome:
    stdout: str = ""
    stderr: str = ""
    values: tuple[Shown, ...] = ()
    figures: tuple[str, ...] = ()
    warnings: tuple[Raised, ...] = ()
    error: Raised | None = None


class Session:
    """One namespace, and the record of what code does in it."""

    def __init__(
        self,
        capture: Capture,
        on_statement: Callable[[str, int], None] | None = None,
        render: bool = True,
        after_statement: Callable[[ast.stmt], None] | None = None,
    ) -> None:
        self.capture = capture
        self.module = ModuleType("__main__")
        self.namespace: dict[str, Any] = vars(self.module)
        self._on_statement, self._after_statement = on_statement, after_statement
        self._render = render
        self._values: list[Shown] = []
        self._flags = 0

    def run(self, code: str, name: str, mode: Mode = "block") -> Outcome:
        """`name` stands for the code in tracebacks, and starts with `<`."""
        return self.observe(lambda: self._execute(code, name, mode), draws=True)

    def observe(self, action: Callable[[], object], draws: bool = False) -> Outcome:
        warned: dict[Raised, None] = {}

        def record(message: Warning | str, category: type, file: str, line: int, *_: Any) -> None:
            stack = traceback.extract_stack()[:-1]
            frames = [frame for frame in _frames(stack) if is_lesson(frame.file)]
            frames = frames or [Frame(file, line, "<module>", "")]
            if len(warned) < 100:
                warned[Raised(_kinds(category), str(message), tuple(frames))] = None

        sys.modules["__main__"] = self.module
        warnings.showwarning = record  # type: ignore[assignment]
        self._values = []
        figures: list[str] = []
        error = _attempt(action)
        if draws:
            drawing_error = _attempt(lambda: figures.extend(take_figures(self._render)))
            error = error or drawing_error
        stdout, stderr = self.capture.take()
        if len(stdout.encode()) > self.capture.limit and not error:
            message = f"the output passed the limit of {self.capture.limit:,} bytes"
            error = Raised(_kinds(TooMuchOutput), message, ())
        return Outcome(stdout, stderr, tuple(self._values), tuple(figures), tuple(warned), error)

    def _execute(self, code: str, name: str, mode: Mode) -> None:
        if mode == "cell":
            code = self._as_in_jupyter(code)
        linecache.cache[name] = (len(code), None, [f"{t}\n" for t in code.split("\n")], name)
        statements = ast.parse(code, name).body
        # One statement at a time, so that even a crash has a line.
        for statement in statements:
            if self._on_statement:
                self._on_statement(name, statement.lineno)
            last = statement is statements[-1] and not _is_silenced(code, statement)
            if mode == "cell" and last and isinstance(statement, ast.Expr):
                value = self._evaluate(ast.Expression(statement.value), name, "eval")
                if value is not None:
                    self._display(value)
            elif mode == "prompt":
                self._evaluate(ast.Interactive([statement]), name, "single")
            elif not (
                isinstance(statement, ast.Expr) and isinstance(statement.value, ast.Constant)
            ):
                self._evaluate(ast.Module([statement], []), name, "exec")
            if self._after_statement:
                self._after_statement(statement)

    def _evaluate(self, tree: Any, name: str, kind: str) -> object:
        compiled = compile(tree, name, kind, self._flags, dont_inherit=True)
        self._flags |= compiled.co_flags & _FUTURE
        return eval(compiled, self.namespace)

    def _as_in_jupyter(self, code: str) -> str:
        self.namespace.setdefault("display", self._display)
        if "IPython.display" in code:
            vars(__import__("IPython.display").display)["display"] = self._display
        # pandas would take this process for a terminal, and cut wide tables differently.
        if (pandas := sys.modules.get("pandas")) and not pandas.get_option("display.max_columns"):
            pandas.set_option("display.max_columns", 20)
        return re.sub(r"(?m)^%matplotlib\b.*", "", code)

    def _display(self, *values: Any) -> None:
        for value in values:
            if type(value).__module__ == "matplotlib.figure":
                continue  # taken with the other figures
            # Tables only: other objects' HTML is a widget, with scripts and random names.
            is_table = type(value).__name__ == "DataFrame"
            shown = Shown(_as_jupyter_prints(value), (is_table and value._repr_html_()) or "")
            if len(shown.text) > self.capture.limit:
                raise TooMuchOutput(f"the value passed the limit of {self.capture.limit:,} bytes")
            self._values.append(shown)


def show_all_warnings() -> None:
    """Once a process, so that a lesson's own filters stay in force."""
    warnings.simplefilter("always")
    warnings.simplefilter("ignore", ResourceWarning)
    warnings.simplefilter("ignore", ImportWarning)
    warnings.filterwarnings("ignore", "FigureCanvas.* is non-interactive")


def is_lesson(file: str) -> bool:
    return file.startswith("<") and file in linecache.cache and not file.startswith("<frozen")


def _is_silenced(code: str, statement: ast.stmt) -> bool:
    line = code.split("\n")[(statement.end_lineno or 1) - 1].encode()
    return line[statement.end_col_offset :].lstrip().startswith(b";")


def _as_jupyter_prints(value: object) -> str:
    if isinstance(value, type):
        return f"{value.__module__}.{value.__qualname__}".removeprefix("builtins.")
    if type(value) is set and value:
        with contextlib.suppress(TypeError):
            return f"{{{', '.join(map(repr, sorted(value)))}}}"
    return repr(value)


def _attempt(action: Callable[[], object]) -> Raised | None:
    try:
        action()
    except BaseException as error:
        frames = _frames(traceback.extract_tb(error.__traceback__))
        message = traceback.format_exception_only(error)[-1].partition(": ")[2].rstrip("\n")
        if isinstance(error, SyntaxError) and is_lesson(error.filename or ""):
            text = (error.text or "").strip()
            frames = (Frame(error.filename or "", error.lineno or 1, "<module>", text),)
        elif getattr(error, "__notes__", None):
            message = str(error)
        return Raised(_kinds(type(error)), message, frames)
    return None


def _frames(stack: traceback.StackSummary | list[traceback.FrameSummary]) -> tuple[Frame, ...]:
    """From the lesson's first frame on: what ran it is of no interest."""
    frames = [Frame(f.filename, f.lineno or 1, f.name, f.line or "") for f in stack]
    start = next((i for i, frame in enumerate(frames) if is_lesson(frame.file)), len(frames))
    ours = __file__.rpartition("execute")[0]
    frames = [frame for frame in frames[start:] if not frame.file.startswith(ours)]
    return tuple(frames if len(frames) <= 20 else frames[:10] + frames[-10:])


def _kinds(kind: type) -> tuple[str, ...]:
    return tuple(base.__name__ for base in kind.__mro__[:-1])
