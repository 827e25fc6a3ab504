"""The docs' commands run as written. In an `actioncount` block, `#>` gives words of the result."""

import re
import shlex
import shutil
from pathlib import Path

import pytest

from tests.support.table import Table, cli

ROOT = Path(__file__).parents[1]
PAGES = [ROOT / "README.md", ROOT / "CHANGELOG.md", *sorted((ROOT / "docs").glob("*.md"))]


def blocks(page, language):
    found = re.findall(rf"^```{language}\n(.*?)^```", page.read_text("utf-8"), re.M | re.S)
    return [line for block in found for line in block.splitlines()]


@pytest.mark.parametrize(
    ("page", "system"),
    [
        ("../README", "phoenix"),
        ("first-fight", "phoenix"),
        ("map", "phoenix"),
        ("senses", "phoenix"),
        ("target12", "target12"),
        ("time", "phoenix"),
        ("time", "target12"),
    ],
)
@pytest.mark.parametrize("seed", range(5))
def test_walkthroughs_play_as_told(page, system, seed, saves):
    table, text = Table.new(saves / "game", system, seed), ""
    for line in blocks(ROOT / "docs" / f"{page}.md", "actioncount"):
        if line.startswith("#> "):
            assert line[3:] in text
        else:
            text = table.run(line)["text"]
    assert table.session.store.seq > 9


def test_shell_examples_run(tmp_path, monkeypatch):
    for sample in (ROOT / "saves").glob("sample-*"):
        shutil.copytree(sample, tmp_path / "saves" / sample.name)
    monkeypatch.chdir(tmp_path)
    lines = [
        line for page in PAGES for line in blocks(page, "sh") if line.startswith("actioncount")
    ]
    assert len(lines) > 5
    for line in lines:
        result = cli(*shlex.split(line, comments=True)[1:])
        assert result.exit_code == 0, f"{line}: {result.output}"


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_lead_somewhere(page):
    links = re.findall(r"\]\((?!http)([^)#]+)(?:#([^)]*))?\)", page.read_text("utf-8"))
    for path, anchor in links:
        text = (page.parent / path).read_text("utf-8").lower()
        assert not anchor or f"# {anchor.replace('-', ' ')}" in text
