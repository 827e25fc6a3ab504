"""Every example in the help runs, and the help offers only the campaign's own verbs."""

import pytest

from actioncount.commands.parser.language import language_of
from tests.support.lines import write_files
from tests.support.stage import STAGES, set_stage
from tests.support.table import Table

EXAMPLES = [
    (system, verb.name, example)
    for system in STAGES
    for verb in language_of(system).verbs.values()
    for example in verb.examples
]


@pytest.mark.parametrize(("system", "verb", "example"), EXAMPLES)
def test_example(saves, tmp_path, monkeypatch, system, verb, example):
    monkeypatch.chdir(write_files(tmp_path))
    table = Table.new(saves / "game", system)
    set_stage(table, system).run("time 21:00\nleave mara\nnote Something to redo\nundo")
    assert example.split()[0] == verb
    assert table.session.preview(example).kind != "problem"
    assert table.run(example)["text"]


def listed(table):
    return {line.split()[0] for line in table.run("help")["text"].splitlines() if line[0] == " "}


def test_phoenix_help(phoenix):
    assert listed(phoenix) >= {"check", "spot", "noise", "shoot", "wait"}
    assert "train" not in listed(phoenix)
    assert "handicap" not in phoenix.run("help oppose")["text"]


def test_target12_help(target12):
    assert listed(target12) >= {"check", "oppose", "train", "next", "wait"}
    assert not listed(target12) & {"spot", "watch", "noise", "shoot", "light"}
    assert "not a command" in target12.refused("shoot")
    assert "handicap" in target12.run("help oppose")["text"]
    assert target12.session.complete("sh") == ["show"]
