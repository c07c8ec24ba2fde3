"""What `lessoncheck check` and `lessoncheck update` do."""

import sys
from argparse import Namespace
from pathlib import Path

from lessoncheck.problems import UsageError
from lessoncheck.project import find_project
from lessoncheck.run.launcher import LAUNCHER


def run(options: Namespace, warmed_for: list[Path]) -> int:
    """Returns the exit status."""
    try:
        return _run(options, warmed_for)
    except UsageError as error:
        print(f"lessoncheck: {error}", file=sys.stderr)
        return 2


def _run(options: Namespace, warmed_for: list[Path]) -> int:
    project = find_project(options.paths, options.data, options.timeout, options.numbers)
    pages = project.pages()
    if not pages:
        raise UsageError(f"no page found in {', '.join(map(str, project.roots))}")
    if pages != warmed_for:
        LAUNCHER.warm_up(pages, again=options.watch)
    if options.command == "update":
        from lessoncheck.update.command import update

        return update(pages, project.settings)
    if options.watch:
        from lessoncheck.watch import watch

        return watch(project)
    from lessoncheck.terminal import check_with_progress, print_verdict

    return print_verdict(check_with_progress(pages, project.settings))
