"""Who can read a campaign, and links planted in one."""

import os
import shutil

import pytest

from tests.storage.helpers import commands, contents, thaw
from tests.support.accounts import (
    FRIEND,
    GROUP,
    OWNER,
    STRANGER,
    acting_as,
    give,
    mode,
    needs_root,
)
from tests.support.table import Table, cli

pytestmark = pytest.mark.usefixtures("short_segments")

EVERY_KIND_OF_FILE = "add Guard\nscene Roof\n" + "note filler\n" * 5


def modes(folder):
    """Return the modes of the folders, and those of the files."""
    paths = [folder, *folder.rglob("*")]
    return tuple({mode(p) for p in paths if p.is_dir() == is_dir} for is_dir in (True, False))


def open_to_all(folder):
    for path in [folder, *folder.rglob("*")]:
        path.chmod(0o755 if path.is_dir() else 0o644)


def test_a_new_campaign_is_private_in_every_file(saves, any_umask):
    table = Table.new(saves / "game", "phoenix")
    assert modes(saves) == ({0o700}, {0o600})
    table.run(EVERY_KIND_OF_FILE)
    (table.folder / "campaign.json").write_text("{")
    cli("repair", "game")
    assert len(contents(table.folder)) == 5
    assert modes(saves) == ({0o700}, {0o600})


@pytest.mark.parametrize("folder_mode", [0o755, 0o700])
def test_an_old_campaign_becomes_private_at_its_next_write(saves, folder_mode):
    folder = thaw("phoenix", saves / "game")
    for name in (".lock", ".queue", "campaign.json.damaged"):
        (folder / name).touch()
    open_to_all(saves)
    folder.chmod(folder_mode)
    cli("run", "game", "-", input="help\n")
    assert modes(folder)[1] == {0o644}
    Table(folder).run("note more")
    assert modes(folder) == ({0o700}, {0o600})
    assert mode(saves) == 0o755


@pytest.mark.parametrize(
    ("shared", "folders", "files"),
    [(0o2770, 0o2770, 0o660), (0o2775, 0o2770, 0o660), (0o2750, 0o2750, 0o640)],
)
def test_a_setgid_folder_is_shared_with_its_group_only(phoenix, any_umask, shared, folders, files):
    phoenix.run(EVERY_KIND_OF_FILE)
    (notes := phoenix.folder / "notes.txt").touch(0o600)
    phoenix.folder.chmod(shared)
    phoenix.run("note more")
    assert (mode(phoenix.folder), mode(notes)) == (shared, 0o600)
    notes.unlink()
    assert modes(phoenix.folder) == ({shared, folders}, {files})
    phoenix.folder.chmod(0o755)
    phoenix.run("note private again")
    assert modes(phoenix.folder) == ({0o700}, {0o600})


@pytest.fixture
def hosted(reachable_saves, phoenix):
    phoenix.run(EVERY_KIND_OF_FILE)  # Loads the code, for accounts that may not read it.
    cli("run", phoenix.folder, "-", input="note\n")
    reachable_saves.mkdir(0o755)
    give(reachable_saves, OWNER, GROUP)
    return reachable_saves


@needs_root
@pytest.mark.parametrize("shared", ["the saves folder", "one campaign"])
def test_a_group_takes_turns_and_a_stranger_is_kept_out(hosted, any_umask, shared):
    folder = hosted / "game"
    hosted.chmod(0o2775 if shared == "the saves folder" else 0o755)
    with acting_as(OWNER, GROUP):
        table = Table.new(folder, "phoenix")
        table.run(EVERY_KIND_OF_FILE)
        if shared == "one campaign":
            os.chown(folder, -1, GROUP)
            folder.chmod(0o2770)
            table.run("note shared")
    for account in (FRIEND, OWNER, FRIEND):
        with acting_as(account, GROUP):
            Table(folder).run(f"scene Scene 1\nscene Room{account}\n" + "note turn\n" * 4)
            assert commands(folder)[0] == "add Guard"
    with acting_as(STRANGER):
        assert "Permission denied" in cli("status", "game").stderr


@needs_root
@pytest.mark.parametrize("guest", [0, FRIEND])
def test_a_guests_write_does_not_lock_the_owner_out(hosted, guest):
    with acting_as(OWNER):
        Table.new(folder := hosted / "game", "phoenix").run("note mine")
    for path in [folder, *folder.iterdir()]:
        path.chmod(0o777)
    with acting_as(guest):
        Table(folder).run(EVERY_KIND_OF_FILE)
    with acting_as(OWNER):
        Table(folder).run("scene Scene 1")
        assert commands(folder)[0] == "note mine"


@pytest.fixture
def outside(tmp_path):
    """Yield a file outside the campaign, and check afterwards that nothing there has changed."""
    (folder := tmp_path / "outside").mkdir()
    (file := folder / "000001.json").write_text("precious")
    open_to_all(folder)
    yield file
    assert contents(folder) == {file.name: b"precious"}
    assert modes(folder) == ({0o755}, {0o644})


LINKS = pytest.mark.parametrize("link", [os.symlink, os.link], ids=["symbolic", "hard"])


@LINKS
@pytest.mark.parametrize(
    "name",
    [
        ".campaign.json.tmp",
        ".campaign.json.old",
        "campaign.previous.json",
        "campaign.json.damaged",
        "log/.000001.json.tmp",
        "log/000001.json",
    ],
)
def test_a_planted_link_is_not_written_through(phoenix, outside, link, name):
    (phoenix.folder / "log").mkdir()
    open_to_all(phoenix.folder)
    link(outside, phoenix.folder / name)
    phoenix.run(EVERY_KIND_OF_FILE)
    assert len(commands(phoenix.folder)) == 7


@LINKS
@pytest.mark.parametrize("name", [".lock", ".queue"])
def test_a_link_for_a_lock_is_refused(phoenix, outside, link, name):
    phoenix.run("add Mara")
    (phoenix.folder / name).unlink(missing_ok=True)
    link(outside, phoenix.folder / name)
    assert f"taken the place of `{name}`" in phoenix.refused("add Dan")
    assert f"`{name}`" in cli("repair", "game").stderr
    phoenix.show("mara")


@pytest.mark.parametrize(("name", "line"), [("log", "note sealing"), ("scenes", "scene Roof")])
def test_a_link_for_a_folder_is_refused(phoenix, outside, name, line):
    open_to_all(phoenix.folder)
    (phoenix.folder / name).symlink_to(outside.parent)
    phoenix.run("add Guard\n" + "note filler\n" * (4 if name == "log" else 1))
    assert f"taken the place of `{name}`" in phoenix.refused(line)


def test_repair_neither_fills_a_dangling_link_nor_copies_what_one_leads_to(phoenix, outside):
    phoenix.run("note one\nnote two")
    (phoenix.folder / "campaign.json.damaged").symlink_to(outside.with_name("new"))
    (phoenix.folder / "campaign.json").unlink()
    (phoenix.folder / "campaign.json").symlink_to(outside)
    cli("repair", "game")
    assert commands(phoenix.folder) == ["note one"]
    assert (phoenix.folder / "campaign.json.damaged-2").readlink() == outside


def test_a_backup_made_of_hard_links_is_left_alone_and_play_goes_on(phoenix, tmp_path):
    phoenix.run(EVERY_KIND_OF_FILE)
    open_to_all(phoenix.folder)
    backup = shutil.copytree(phoenix.folder, tmp_path / "backup", copy_function=os.link)
    before = contents(backup)
    phoenix.run("note more\nnote and more")
    assert (contents(backup), modes(backup)) == (before, ({0o755}, {0o644}))
