"""Git conflicts and folders that can't be read are named as such, and `repair` leaves them."""

import json
import shutil
import subprocess

import pytest

from tests.storage.helpers import commands, contents
from tests.support.accounts import OWNER, acting_as, give
from tests.support.player import completions
from tests.support.table import Table, cli


def conflicted(path):
    text = path.read_text()
    path.write_text(f"<<<<<<< HEAD\n{text}=======\n{text}>>>>>>> theirs\n")


@pytest.mark.skipif(not shutil.which("git"), reason="needs git")
def test_a_git_conflict_is_named_and_its_advice_works(phoenix, home):
    def git(*args):
        identity = ["-c", "user.name=Test", "-c", "user.email=test@example.com"]
        # No inherited GIT_ variable may point this git at the checkout.
        options = {"cwd": phoenix.folder, "env": {"HOME": home}, "capture_output": True}
        return subprocess.run([shutil.which("git"), *identity, *args], **options).returncode

    def commit(line):
        phoenix.run(line)
        assert git("add", ".") == git("commit", "-m", line) == 0

    git("init", "-b", "ours")
    commit("add Mara")
    git("switch", "-c", "theirs")
    commit("note theirs")
    git("switch", "ours")
    commit("note our own")
    assert git("merge", "theirs") == 1
    before = contents(phoenix.folder)
    assert cli("list").stdout.startswith("game  git conflict")
    for said in (
        cli("status", "game").stderr,
        cli("repair", "game").stderr,
        phoenix.refused("next"),
    ):
        assert "holds a git conflict" in said and "git checkout --ours ." in said
        assert "damaged" not in said and "repair" not in said
    assert contents(phoenix.folder) == before
    git("checkout", "--ours", ".")
    assert commands(phoenix.folder) == ["add Mara", "note our own"]


def test_a_conflict_in_a_segment(phoenix, short_segments):
    phoenix.run("note filler\n" * 6)
    conflicted(phoenix.folder / "log" / "000001.json")
    for said in (cli("log", "game").stderr, cli("repair", "game").stdout):
        assert "000001.json holds a git conflict" in said and "backup" not in said


def test_a_note_that_quotes_the_markers_makes_no_conflict(phoenix):
    phoenix.run("note <<<<<<< HEAD")
    head = phoenix.folder / "campaign.json"
    head.write_bytes(head.read_bytes()[:-4])
    assert "is damaged" in cli("status", "game").stderr


@pytest.fixture
def game(reachable_saves, short_segments):
    table = Table.new(reachable_saves / "game", "phoenix")
    table.run("add Guard\nscene Roof\n" + "note filler\n" * 10)
    Table.new(reachable_saves / "other", "phoenix")
    for command in ("list", "status game", "repair game"):  # Loads the code, while it can be read.
        cli(*command.split())
    give(reachable_saves, OWNER)
    return table


@pytest.mark.parametrize("barred", ["game", "game/campaign.json"])
def test_a_campaign_that_cannot_be_read(game, reachable_saves, barred):
    (path := reachable_saves / barred).chmod(0)
    fault = f"Can't read {'the folder ' if path == game.folder else ''}{path}: Permission denied."
    with acting_as(OWNER):
        listed = {each["name"]: each for each in json.loads(cli("list", "--json").stdout)}
        assert (listed["game"]["problem"], listed["other"]["problem"]) == (fault, None)
        assert "game   can't be read" in cli("list").stdout
        for command in ("status", "repair"):
            for name in ("game", "GAME", game.folder):
                assert cli(command, name).stderr == f"Error: {fault}\n"


@pytest.mark.parametrize("mode", [0o000, 0o400], ids=["closed", "names only"])
def test_a_saves_folder_that_cannot_be_read(game, reachable_saves, mode):
    reachable_saves.chmod(mode)
    fault = f"Error: Can't read the folder {reachable_saves}: Permission denied.\n"
    with acting_as(OWNER):
        for args in (["list"], ["status", "game"], ["repair", "game"], ["log", game.folder]):
            assert cli(*args).stderr == fault
        assert completions("play") == []


@pytest.mark.parametrize("name", ["log", "scenes"])
def test_an_inner_folder_that_cannot_be_read_is_not_taken_for_lost(game, name):
    (game.folder / name).chmod(0)
    with acting_as(OWNER):
        report = cli("repair", "game").stdout
    assert f"Can't read the folder {game.folder / name}: Permission denied." in report
    assert "backup" not in report and "Rebuilt" not in report
