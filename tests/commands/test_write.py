"""The roster and the rule tables, written as CSV or as a workbook, and read back."""

import pytest
from openpyxl import load_workbook

from actioncount import demo
from actioncount.campaign.ruleset import ruleset_named
from tests.support.table import Table, cli


@pytest.fixture(autouse=True)
def in_a_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


@pytest.mark.parametrize("ending", [".xlsx", ".ods"])
@pytest.mark.parametrize("system", ["phoenix", "target12"])
def test_every_table_comes_back_unchanged(saves, system, ending):
    game = Table.new(saves / "game", system)
    for table in ruleset_named(system).tables:
        game.run(f"write {table.name} to my {table.name}{ending}")
        assert "table is unchanged" in game.run(f"import my {table.name}{ending}")["text"]
    assert game.session.store.seq == 0


@pytest.mark.parametrize("ending", [".csv", ".xlsx", ".ods"])
def test_a_roster_comes_back_as_it_went(phoenix, saves, ending):
    phoenix.run("""
        add "=Zoë+1" pc ca 4 load 22.5 stealth 3
        add "'=Quoted" side party follows
        arm "=Zoë+1" akm
    """)
    assert cli("roster", "game", "-o", f"party{ending}").exit_code == 0
    Table.new(saves / "sequel", "phoenix").run(f"import party{ending}")
    assert cli("roster", "sequel").stdout == cli("roster", "game").stdout


def test_a_workbook_holds_numbers_and_text_but_no_formula(phoenix):
    phoenix.run('add "=Zoë+1" load 22.5\nwrite roster party.xlsx')
    cells = [cell for cell in load_workbook("party.xlsx").active[2] if cell.value is not None]
    assert [(cell.value, cell.data_type) for cell in cells[::3]] == [("=Zoë+1", "s"), (22.5, "n")]


def test_nothing_is_written_over_unasked(phoenix, tmp_path):
    (file := tmp_path / "sound.csv").write_text("an evening's typing")
    assert "`replace`" in phoenix.refused("write sound")
    assert "own files" in phoenix.refused(f"write sound {phoenix.folder}/.sound.csv")
    assert "Can't write" in phoenix.refused("write sound nowhere/sound.csv")
    assert ".csv, .xlsx or .ods" in phoenix.refused("write sound sound.txt")
    phoenix.session.preview("write sound replace")
    phoenix.run("note A slip")
    phoenix.refused("amend 1 write sound replace")
    assert file.read_text() == "an evening's typing"
    phoenix.run("write sound replace")
    assert file.read_text("utf-8-sig") == cli("table", "game", "sound").stdout


def test_a_new_demo_keeps_its_story_and_then_takes_the_referees_rows(target12, saves, tmp_path):
    plain = Table(demo.open_or_build(saves, "target12", fresh=True)).state
    (file := tmp_path / "page.csv").write_text("difficulty,target\naverage,29\n")
    assert cli("import", "game", file, "--table", "difficulty", "--all").exit_code == 0
    later = Table(demo.open_or_build(saves, "target12", fresh=True))
    assert later.state.figures == plain.figures
    later.run(f"amend {later.session.store.seq - 1} note A slip")
    assert later.run("table difficulty")["rows"]["average"]["target"] == "29"
