from unittest.mock import patch

import markdown
import pymdownx.highlight
import pytest

from lessoncheck.site.highlighting import KeptHighlighting

FENCE = "```python{}\nx = {}\n```\n\n"


def rendered(text, *extensions, **settings):
    names = ["pymdownx.highlight", "pymdownx.superfences", "pymdownx.inlinehilite"]
    configs = {"pymdownx.highlight": settings}
    return markdown.markdown(text, extensions=[*names, *extensions], extension_configs=configs)


def test_only_the_edited_block_is_highlighted_again():
    kept = KeptHighlighting()
    rendered(FENCE.format("", 1) + FENCE.format("", 2), kept)
    with patch.object(pymdownx.highlight, "highlight", wraps=pymdownx.highlight.highlight) as spy:
        rendered(FENCE.format("", 1) + FENCE.format("", 3), kept)
    assert [call.args[0].strip() for call in spy.call_args_list] == ["x = 3"]


@pytest.mark.parametrize(
    "options", ["", ' title="<b>T</b>" title_mode="html"', ' hl_lines="1"', ' linenums="4"']
)
def test_kept_code_is_what_a_fresh_rendering_gives(options):
    kept, fence = KeptHighlighting(), FENCE.format(options, 1)
    for settings in ({}, {"linenums": True}, {"line_spans": "line"}):
        for text in (FENCE.format("", 1), fence, fence * 2, f"`#!python x`\n\n{fence}", fence):
            assert rendered(text, kept, **settings) == rendered(text, **settings)
