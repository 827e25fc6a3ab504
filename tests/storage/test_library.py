"""Campaigns' names and places."""

import os

import pytest

from actioncount import session
from actioncount.campaign.scenes import first_state
from actioncount.errors import Refusal, SaveError
from actioncount.storage import library
from tests.storage.helpers import contents
from tests.support.table import cli

UNFIT = [
    *(
        "",
        " ",
        ".",
        "..",
        "../out",
        "a/b",
        "a/../../out",
        "./../out",
        "./",
        "/",
        "~/out",
        "..\\out",
    ),
    *(".hidden", "-f", "C:out", "what?", "a\nb", "a\0b", "\x1b[2J", "\udcff", "x" * 61, "x" * 5000),
]


@pytest.fixture(autouse=True)
def _away_from_home(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("HOME", str(tmp_path))


@pytest.mark.parametrize("name", UNFIT, ids=lambda name: ascii(name[:12]))
def test_an_unfit_name_is_refused_in_one_line_and_makes_nothing(name, tmp_path):
    for command in ("new", "status", "repair"):
        result = cli(command, "--", name)
        assert result.exit_code == 1
        assert result.stderr.count("\n") == 1 and len(result.stderr) < 200 + len(str(tmp_path))
    assert not list(tmp_path.iterdir())


@pytest.mark.parametrize("name", ["Night Raid", "Zoë's [1]", "夜襲", "😀" * 60, "a.b", "~", "log"])
def test_an_odd_name_stays_in_the_saves_folder(name, saves):
    assert cli("new", name).exit_code == 0
    assert library.find(saves, name.upper()) == saves / name
    assert list(contents(saves.parent)) == [f"saves/{name}/campaign.json"]


@pytest.mark.parametrize("name", ["Café", "CAFE", "cafe\u0301", " café ", "notes"])
def test_a_name_in_use_is_never_overwritten(name, saves):
    cli("new", "Café")
    (saves / "notes").write_text("mine")
    before = contents(saves)
    assert "exists already" in cli("new", name).stderr
    assert contents(saves) == before


def test_only_the_command_line_takes_a_path(saves, tmp_path):
    with pytest.raises(Refusal):
        library.new_folder(saves, str(tmp_path / "elsewhere"))
    assert cli("new", "./elsewhere").exit_code == 0
    for name in ("./elsewhere", "elsewhere/", "~/elsewhere/campaign.json"):
        assert library.find(saves, name) == tmp_path / "elsewhere"
    assert not saves.exists()


def test_a_slip_is_pointed_out_and_creates_nothing(saves):
    cli("new", "raid")
    assert "did you mean raid?" in cli("run", "riad", "-", input="add Mara\n").stderr
    assert [path.name for path in saves.iterdir()] == ["raid"]


def test_the_loser_of_a_race_to_create_changes_nothing(phoenix, saves):
    phoenix.run("add Mara")
    before = contents(saves)
    with pytest.raises(SaveError, match="Can't create"):
        session.create(phoenix.folder, "target12")
    assert contents(saves) == before


def test_a_campaign_is_not_there_until_it_is_whole(saves):
    with pytest.raises(KeyboardInterrupt), library.creating(saves / "a", first_state("phoenix")):
        assert library.campaigns(saves) == []
        raise KeyboardInterrupt
    assert not list(saves.iterdir())


def test_the_latest_played_is_listed_first(saves):
    for name, when in (("a", 100), ("b", 300), ("c", 200)):
        session.create(saves / name, "phoenix")
        os.utime(saves / name / "campaign.json", (when, when))
    (saves / "not a campaign").mkdir()
    assert [each.name for each in library.campaigns(saves)] == ["b", "c", "a"]


def test_a_saves_folder_that_cannot_be_one(saves, monkeypatch):
    saves.write_text("a file")
    assert "Can't create" in cli("new", "raid").stderr
    monkeypatch.setenv("ACTIONCOUNT_SAVES", "~no-such-user/saves")
    assert "no campaign 'raid'" in cli("status", "raid").stderr
