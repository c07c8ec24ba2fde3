"""Starting a page's process from a parent that has already imported the heavy libraries."""

import contextlib
import multiprocessing
import os
import re
import signal
import sys
from collections.abc import Iterable, Iterator, Sequence
from pathlib import Path
from types import ModuleType

from lessoncheck.changes import package_folders, stamp
from lessoncheck.runtime.imports import imported_modules

# This file starts the server while the rest is still to be imported, `typing` too.
TYPE_CHECKING = False
if TYPE_CHECKING:
    from multiprocessing.connection import Connection
    from multiprocessing.process import BaseProcess
    from typing import Any

    from lessoncheck.run.steps import Job

# Known to be safe to fork after. A page imports anything else by itself.
_HEAVY = ("numpy", "scipy", "pandas", "sklearn", "matplotlib", "seaborn", "statsmodels")
# What a library may import on first use: worth loading ahead only if several runs share it.
_USED_LATER = {
    "numpy": ("numpy.random",),
    "pandas": ("numpy.random", "pandas.io.formats.string"),
    "sklearn": (
        "narwhals._pandas_like.namespace",
        "narwhals._interchange.dataframe",
        "narwhals.stable.v2._namespace",
        "importlib.resources.readers",
    ),
    "matplotlib": ("matplotlib.backends.backend_agg", "matplotlib.backends.backend_svg"),
}
_IMPORT = re.compile(
    rf"(?m)^[ \t>\"]*((?:import|from) (?:{'|'.join(_HEAVY)})\b[\w., ]*(?:\([\w,\s]*\))?)".encode()
)
_GLANCE_BYTES = 200_000
# The same output on every machine, and one core for each page.
_ENVIRONMENT = {
    "PYTHONHASHSEED": "0",
    "PYTHONUTF8": "1",
    "PYTHONIOENCODING": "utf-8",
    "MPLBACKEND": "agg",
    "COLUMNS": "80",
    "LINES": "24",
    "NO_COLOR": "1",
    "OMP_NUM_THREADS": "1",
    "OPENBLAS_NUM_THREADS": "1",
    "MKL_NUM_THREADS": "1",
    "VECLIB_MAXIMUM_THREADS": "1",
}


class Launcher:
    """multiprocessing keeps one fork server for a process, so there is one of these too."""

    def __init__(self) -> None:
        forks = "forkserver" in multiprocessing.get_all_start_methods()
        self.context: Any = multiprocessing.get_context("forkserver" if forks else "spawn")
        self._preloaded: dict[str, None] = {}
        self._installed: object = None

    def warm_up(self, pages: Sequence[Path], again: bool) -> None:
        """Starts the server on a glance at the pages, to import while they are being read.

        `again` says that they will run more than once.
        """
        statements: dict[bytes, None] = {}
        for page in pages:
            with contextlib.suppress(OSError), page.open("rb") as file:
                statements |= dict.fromkeys(_IMPORT.findall(file.read(_GLANCE_BYTES)))
        imports = (name for text in statements for name in imported_modules(text.decode()))
        with contextlib.suppress(OSError):  # the run tries again, and reports it
            self.prepare(imports, shared=again or len(pages) > 1)

    def prepare(self, imports: Iterable[str], shared: bool = True) -> None:
        """Starts a new server if the last one lacks a library, or holds one since replaced."""
        if sys.platform == "win32" or self.context.get_start_method() != "forkserver":
            return
        wanted = dict.fromkeys(_worth_preloading(imports, shared))
        libraries = wanted.keys() & _HEAVY
        installed = [stamp(folder) for folder in package_folders()]
        if libraries <= self._preloaded.keys() and installed == self._installed:
            return
        from multiprocessing import forkserver, resource_tracker

        self.stop()
        self._preloaded |= wanted
        self.context.set_forkserver_preload(["lessoncheck.run.preload"])
        resource_tracker.ensure_running()  # first, since starting it unblocks signals
        # The server inherits the mask, and so prints no traceback of its own at Ctrl-C.
        mask = signal.pthread_sigmask(signal.SIG_BLOCK, {signal.SIGINT})
        try:
            with _clean_start(LESSONCHECK_PRELOAD=" ".join(self._preloaded)):
                forkserver.ensure_running()
        finally:
            signal.pthread_sigmask(signal.SIG_SETMASK, mask)
        self._installed = installed

    def start(self, job: "Job", scratch: Path, bell: "Connection") -> "BaseProcess":
        from lessoncheck.run.worker import work

        with _clean_start():
            process: BaseProcess = self.context.Process(
                target=work, args=(job, scratch, bell, dict(os.environ))
            )
            process.start()
        return process

    def stop(self, wait: bool = True) -> None:
        # multiprocessing has no public way to end its server, which may be busy importing.
        server = getattr(sys.modules.get("multiprocessing.forkserver"), "_forkserver", None)
        if server and server._forkserver_pid:
            os.kill(server._forkserver_pid, signal.SIGKILL)
            if wait:
                server._stop()
        self._installed = None


def _worth_preloading(imports: Iterable[str], shared: bool) -> Iterator[str]:
    for name in imports:
        library = name.partition(".")[0]
        # Importing from sklearn.experimental switches features on, for every page.
        if library in _HEAVY and "experimental" not in name:
            yield from (library, name, *(_USED_LATER.get(library, ()) if shared else ()))


@contextlib.contextmanager
def _clean_start(**extra: str) -> Iterator[None]:
    """Sets the child's environment, and hides our __main__, which it would import again."""
    changes = _ENVIRONMENT | extra
    saved = {name: os.environ.get(name) for name in changes}
    main = sys.modules["__main__"]
    os.environ.update(changes)
    sys.modules["__main__"] = ModuleType("__main__")
    try:
        yield
    finally:
        sys.modules["__main__"] = main
        for name, value in saved.items():
            if value is None:
                del os.environ[name]
            else:
                os.environ[name] = value


LAUNCHER = Launcher()
