"""One build of a site: its pages checked and rendered, and the files that go with them."""

import posixpath
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from typing import Any
from urllib.parse import unquote, urljoin, urlsplit

from mkdocs.plugins import get_plugin_logger
from mkdocs.structure.files import File, Files
from mkdocs.structure.pages import Page

from lessoncheck.compare.findings import Findings
from lessoncheck.files import files_under
from lessoncheck.problems import Problem
from lessoncheck.render import download, frame, labs
from lessoncheck.render.audit import audit
from lessoncheck.render.pages import render
from lessoncheck.render.rendering import ASSETS, Rendering
from lessoncheck.runtime.imports import named_files

log = get_plugin_logger("lessoncheck")
_PACKAGE = Path(__file__).parents[1]


@dataclass
class Course:
    files: Files
    data: Path | None
    site_url: str | None
    sources: Mapping[str, str]  # where the browser gets Pyodide and the editor

    @cached_property
    def data_files(self) -> dict[str, Path]:
        found = files_under(self.data) if self.data else ()
        return {file.relative_to(self.data or "").as_posix(): file for file in found}

    def assets(self) -> Iterator[tuple[str, Path | bytes]]:
        for file in files_under(_PACKAGE / "assets"):
            yield f"{ASSETS}/{file.relative_to(_PACKAGE / 'assets').as_posix()}", file
        styles = sorted((_PACKAGE / "styles").glob("*.css"))
        yield f"{ASSETS}/lessoncheck.css", b"".join(file.read_bytes() for file in styles)
        runtime = sorted((_PACKAGE / "runtime").glob("*.py"))
        modules = {f"lessoncheck_runtime/{file.name}": file.read_bytes() for file in runtime}
        yield f"{ASSETS}/runtime.zip", download.zipped(modules)


class Lesson:
    """A page of the course."""

    def __init__(self, course: Course, file: File, findings: Findings) -> None:
        self.course, self.file, self.findings = course, file, findings
        self.identifier = posixpath.splitext(file.src_uri)[0]
        self.rendering: Rendering = render(findings, file.url)
        self.audited: list[Problem] = []
        page = findings.page
        code = [block.code for block in page.blocks] + [e.reference for e in page.exercises]
        named = {name for text in code for name in named_files(text, course.data_files)}
        self.data = {name: file for name, file in course.data_files.items() if name in named}
        runs = page.exercises or any(not result.skipped for result in findings.blocks.values())
        self.download = f"downloads/{self.identifier}.zip" if runs else None

    @property
    def problems(self) -> list[Problem]:
        return [*self.findings.problems, *self.rendering.problems, *self.audited]

    @property
    def practice(self) -> object:
        """What the course overview holds of this page."""
        page = self.findings.page
        right = [(quiz.key, o.key) for quiz in page.quizzes for o in quiz.options if o.right]
        return right, [exercise.name for exercise in page.exercises]

    def published(self) -> Iterator[tuple[str, Path | bytes]]:
        """Only the data that the page's code names: the folder may hold private files too."""
        yield from self.rendering.files.items()
        yield from ((f"data/{name}", file) for name, file in self.data.items())
        if self.download:
            yield self.download, download.bundle(self.findings, self.data, self._absolute)

    def finish(self, html: str) -> str:
        rendering = self.rendering
        if self.findings.page.source.is_notebook:
            html = labs.like_a_lesson(rendering, html, self._relative)
        self.audited = list(audit(self.findings.page, html))
        link = self.download and rendering.url(self.download)
        settings: dict[str, Any] = {"id": self.identifier, "download": link}
        settings |= {"files": list(self.data), **self.course.sources}
        return "".join(
            [
                frame.problem_box(self.problems),
                html,
                frame.foot(self.findings, link),
                frame.page_data(rendering, settings),
            ]
        )

    def listed(self, page: Page, seen_from: File) -> frame.Listed:
        url = self.file.url_relative_to(seen_from)
        description = str(page.meta.get("description", ""))
        return frame.Listed(self.identifier, url, str(page.title), description, self.findings.page)

    def _target(self, link: str) -> tuple[File | None, str]:
        parts = urlsplit(link)
        path = posixpath.join(posixpath.dirname(self.file.src_uri), unquote(parts.path))
        target = self.course.files.get_file_from_path(posixpath.normpath(path))
        return target, f"#{parts.fragment}" if parts.fragment else ""

    def _absolute(self, link: str) -> str | None:
        target, fragment = self._target(link)
        if not (target and self.course.site_url):
            return None
        return urljoin(self.course.site_url, target.url) + fragment

    def _relative(self, link: str) -> str:
        """MkDocs does this for Markdown pages, but not for notebooks."""
        if urlsplit(link).scheme or link.startswith(("#", "/")):
            return link
        target, fragment = self._target(link)
        if target is None:
            log.warning(f"{self.file.src_uri} links to {link}, which is not among the site's files")
            return link
        return target.url_relative_to(self.file) + fragment
