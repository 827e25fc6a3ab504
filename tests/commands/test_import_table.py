"""A rule table out to a spreadsheet, and back."""

import json

import pytest

from actioncount.campaign.ruleset import ruleset_named
from tests.support import workbooks
from tests.support.table import Table, cli

TABLES = [(s, table.name) for s in ("phoenix", "target12") for table in ruleset_named(s).tables]


@pytest.fixture
def sheet(tmp_path):
    def write(text):
        (path := tmp_path / "page.csv").write_text(text, "utf-8")
        return path

    return write


def rows(name, table="sound"):
    (line,) = cli("run", name, "-", "--json", input=f"table {table}\n").stdout.splitlines()
    return json.loads(line)["rows"]


@pytest.mark.parametrize(("system", "name"), TABLES)
def test_every_table_comes_back(saves, tmp_path, system, name):
    game = Table.new(saves / "game", system)
    opened = workbooks.as_opened(cli("table", "game", name).stdout)
    path = tmp_path / "page.xlsx"
    assert "unchanged" in game.run(f"import {workbooks.save(path, {'A': opened})}")["text"]
    claimed = [opened[0], *([*row[:-1], "yours"] for row in opened[1:])]
    result = game.run(f"import {workbooks.save(path, {'A': claimed})}")
    assert len(result["changed"]) == len(opened) - 1
    assert [row[:-1] for row in workbooks.as_opened(cli("table", "game", name).stdout)] == [
        row[:-1] for row in opened
    ]


def test_the_books_figures_replace_estimates_in_one_step(phoenix, sheet):
    ours, before = cli("table", "game", "sound").stdout, phoenix.state
    edited = ours.replace("rifle,108", "rifle,111").replace("a shout,estimate", "a shout,")
    result = phoenix.run(f"import {sheet(edited + 'hacksaw,50,sawing')}")
    assert (result["changed"], result["added"]) == (["rifle", "shout"], ["hacksaw"])
    assert "still our estimate: normal voice" in result["text"]
    assert rows("game")["rifle"] == {"modifier": "111", "heard": "gunfire", "status": "defined"}
    assert phoenix.run(f"import {sheet(ours)}")["restored"] == ["rifle", "shout"]
    phoenix.run("undo 2")
    assert phoenix.state == before


def test_a_page_typed_from_nothing_is_rolled_on_and_survives_amend(target12, sheet):
    target12.run("add Lira i 30 w 30")
    number = target12.session.store.seq
    path = sheet("Skills\nName;Cost;Per;Max;Page\nHaggling;20,0;4;(I+W)/10;31\nTotal;20\n")
    assert "column Page" in target12.run(f"import {path} table skill")["text"]
    path.unlink()
    target12.run(f"amend {number} add Lira i 40 w 40")
    assert target12.roll("check lira haggling")["untrained"]


@pytest.mark.parametrize(
    ("text", "said"),
    [
        ("sound,modifier\nrifle,loud", "Row 2, column B (modifier): Modifier is a whole number"),
        ("sound,modifier\nrifle,", "can't be empty"),
        ("sound,modifier\nrifle,1\nRifle,2", "rifle is in row 2 too"),
        ("sound,modifier\n,1", "the row's sound is missing"),
        ("sound,modifier\nrifle,1,5", "'5' has no heading"),
        ("sound,heard\nbell,ringing", "needs a column modifier"),
        ("sound,volume\nrifle,1", "No header row"),
        ("barrier (barrier table),modifier\ndoor,1", "That is the barrier table"),
    ],
)
def test_a_bad_page_changes_nothing(phoenix, sheet, text, said):
    assert said in phoenix.refused(f"import {sheet(text)} table sound")


def test_for_all_campaigns(phoenix, saves, sheet):
    Table.new(saves / "older", "phoenix").run("define sound shout 44")
    market = Table.new(saves / "market", "target12")
    ours = cli("table", "game", "sound").stdout
    assert (
        cli("import", "game", sheet(ours.replace("rifle,108", "rifle,111")), "--all").exit_code == 0
    )
    assert "your own rows for sound" in cli("new", "newer").stdout
    assert [rows(name)["rifle"]["modifier"] for name in ("game", "older", "newer")] == ["111"] * 3
    assert Table(market.folder).session.store.seq == 0
    cli("import", "game", sheet(ours), "--all")
    cli("new", "newest")
    assert {rows(name)["rifle"]["status"] for name in ("older", "newer", "newest")} == {"estimate"}
    assert rows("older")["shout"]["modifier"] == "44"


def test_for_all_refuses_a_roster_and_names_a_campaign_that_it_missed(phoenix, saves, sheet):
    assert "is for a rule table" in cli("import", "game", sheet("Name\nIvo"), "--all").stderr
    assert not Table(phoenix.folder).state.figures
    (Table.new(saves / "broken", "phoenix").folder / "campaign.json").write_text("{")
    result = cli("import", "game", sheet("sound,modifier\nbell,50"), "--table", "sound", "--all")
    assert result.exit_code == 1 and "broken was left as it is" in result.stdout
    shared = saves / ".tables" / "phoenix.json"
    shared.write_text(shared.read_text().replace('"50"', '"loud"'))
    assert "phoenix.json is damaged" in cli("new", "next").stderr


def test_writing_refuses_what_it_cannot_do(phoenix, tmp_path):
    assert "did you mean sound" in cli("table", "game", "suond").stderr
    assert ".xlsx or .ods" in cli("table", "game", "4g", "-o", tmp_path / "a.xls").stderr
