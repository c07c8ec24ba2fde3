"""Keeping highlighted code between the rebuilds of `mkdocs serve`: an edit leaves most as it is."""

from typing import Any

from markdown import Markdown
from markdown.extensions import Extension
from pymdownx.highlight import Highlight, HighlightExtension


class KeptHighlighting(Extension):
    def __init__(self) -> None:
        super().__init__()
        self._kept: dict[str, str] = {}

    def extendMarkdown(self, md: Markdown) -> None:
        kept = self._kept

        class Keeping(Highlight):  # type: ignore[misc]
            def highlight(self, *arguments: Any, **options: Any) -> Any:
                settings = {name: value for name, value in vars(self).items() if value is not md}
                key = repr((settings, arguments, options))
                if key in kept:
                    return kept[key]
                stashed = md.htmlStash.html_counter
                html = super().highlight(*arguments, **options)
                # A title in HTML lies in this page's stash, and inline code is a mutable element.
                if isinstance(html, str) and md.htmlStash.html_counter == stashed:
                    kept[key] = html
                return html

        for extension in md.registeredExtensions:
            if isinstance(extension, HighlightExtension):
                extension.get_pymdownx_highlighter = lambda: Keeping
