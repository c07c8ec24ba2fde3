import json
import os
import socket
import subprocess
import sys
import tempfile
from contextlib import contextmanager
from urllib.request import urlopen

import pytest
from support import MKDOCS_YML, block, wait_until

INDEX = "search/search_index.json"


@contextmanager
def serving(folder):
    """Yields a function that fetches a path's text."""
    with socket.create_server(("127.0.0.1", 0)) as free:
        address = f"127.0.0.1:{free.getsockname()[1]}"

    def fetch(path=""):
        try:
            return urlopen(f"http://{address}/{path}", timeout=30).read().decode()
        except OSError:
            return ""

    command = [sys.executable, "-m", "mkdocs", "serve", "--livereload", "-a", address]
    with subprocess.Popen(command, cwd=folder.path) as server:
        try:
            yield fetch
        finally:
            server.terminate()


def save(folder, name, content):
    folder.write("new.tmp", content).replace(folder.path / name)


def test_serve_shows_a_problem_on_the_page_and_follows_every_edit(folder):
    log = folder.path / "runs"
    code = block(f"open({str(log)!r}, 'a').write('x')\nx = int(open('n.txt').read())")
    folder.write("mkdocs.yml", MKDOCS_YML.replace("[lessoncheck]", "[search, lessoncheck]"))
    folder.write("data/n.txt", "1")
    folder.write("docs/other.md", "# Other\n")
    folder.write("docs/index.md", code + "It is 2<!--= x -->.\n")
    with serving(folder) as fetch:
        wait_until(lambda: "docs/index.md:6: the page says 2" in fetch())
        save(folder, "docs/index.md", code + "Wombats make it 1<!--= x -->.\n")
        wait_until(lambda: "Wombats" in fetch())
        assert "lc-problems" not in fetch()
        assert log.read_text() == "x"
        save(folder, "data/n.txt", "3")
        wait_until(lambda: "`x` is 3" in fetch())
        save(folder, "docs/other.md", "# Renamed\n")
        wait_until(lambda: "Renamed" in fetch())
        save(folder, "docs/new.md", "# Newcomer\n")
        wait_until(lambda: "Newcomer" in fetch())
        save(folder, "docs/index.md", b"caf\xe9")
        wait_until(lambda: "not UTF-8" in fetch())
        save(folder, "mkdocs.yml", MKDOCS_YML.replace("Test", "Retitled"))
        wait_until(lambda: "Retitled" in fetch())


def test_serve_leaves_no_temporary_file_when_it_is_terminated(folder, monkeypatch):
    folder.write("mkdocs.yml", MKDOCS_YML)
    folder.write("docs/index.md", block("print('Wombats')", "Wombats"))
    # Not under pytest's folder, whose long path no socket's address could hold.
    with tempfile.TemporaryDirectory() as temporary:
        monkeypatch.setenv("TMPDIR", temporary)
        with serving(folder) as fetch:
            wait_until(lambda: "Wombats" in fetch())
            assert os.listdir(temporary)
        assert os.listdir(temporary) == []


@pytest.mark.parametrize("theme", ["material", "mkdocs"])
def test_after_edits_the_search_index_is_at_once_that_of_a_fresh_build(folder, theme):
    def page(word):
        return f"# Title\n\n## Part\n\n{word} live here.\n\n" + block("print(1)", "1")

    def entries(index):
        return sorted(json.loads(index)["docs"], key=lambda entry: entry["location"])

    config = MKDOCS_YML.replace("[lessoncheck]", "[search, lessoncheck]").replace("material", theme)
    assert folder.build({"index.md": page("Emus"), "b.md": page("Emus")}, config).returncode == 0
    with serving(folder) as fetch:
        wait_until(lambda: "Emus" in fetch(INDEX))
        for name, path, word in ("index", "", "Owls"), ("b", "b/", "Bats"), ("index", "", "Voles"):
            save(folder, f"docs/{name}.md", page(word))
            wait_until(lambda path=path, word=word: word in fetch(path))
        served = fetch(INDEX)
    assert folder.build({}, config).returncode == 0
    assert "Voles" in served
    assert entries(served) == entries((folder.path / "site" / INDEX).read_text())
