"""A disk that is full, read-only or failing."""

import errno
import io
import itertools
import os
import shutil
from pathlib import Path

import pytest

from actioncount import limits
from actioncount.session import Session
from tests.storage.attempts import whole_campaign
from tests.storage.helpers import SYSTEM_CALLS, commands, contents, fork, needs_fork, succeeded
from tests.support.accounts import give
from tests.support.table import Table

NOBODY = 65534
EVERY_CALL = (*SYSTEM_CALLS, "io.open")


class FailingDisk:
    """Fails the nth system call; if the fault lasts, every later one too, reads included."""

    def __init__(self, patches, nth, lasting, names=EVERY_CALL):
        self.left, self.lasting, self.struck = nth, lasting, False
        for name in names:
            module, name = (io, "open") if name == "io.open" else (os, name)
            patches.setattr(module, name, self.wrap(name, getattr(module, name)))

    def wrap(self, name, real):
        def call(*args, **options):
            self.left -= 1
            if self.left == 0 or (self.left < 0 and self.lasting):
                self.struck = True
                if name == "close":
                    real(*args)
                raise OSError(errno.ENOSPC, os.strerror(errno.ENOSPC))
            return real(*args, **options)

        return call


@pytest.mark.parametrize("lasting", [False, True], ids=["once", "lasting"])
@pytest.mark.parametrize("notes", [1, 4], ids=["plain", "sealing"])
def test_a_fault_at_each_system_call(phoenix, tmp_path, short_segments, notes, lasting):
    phoenix.run("add Guard ca 4\n" + "note filler\n" * notes)
    phoenix.session.preview("scene Roof")
    before, outcomes = commands(phoenix.folder), set()
    for nth in itertools.count(1):
        table = Table(Path(shutil.copytree(phoenix.folder, tmp_path / f"copy{nth}")))
        with pytest.MonkeyPatch.context() as patches:
            disk = FailingDisk(patches, nth, lasting)
            result = table.session.execute("scene Roof")
        if not disk.struck:
            break
        assert commands(table.folder) == before + ["scene Roof"] * result.ok, result.text
        assert table.state == Session(table.folder).world.state
        assert table.session.store.history.last == len(before) + result.ok
        assert result.saved == result.ok
        if not result.ok:
            assert "No space left on device" in result.text
            assert str(table.folder) in result.text
            table.run("scene Roof")
        outcomes.add("warned" if "power cut" in result.text else result.ok)
        table.run("scene Scene 1")
        assert table.show("guard")["combat_actions"] == 4
    assert outcomes == {True, False, "warned"}


@pytest.mark.parametrize("lasting", [False, True], ids=["once", "lasting"])
def test_a_fault_in_an_upgrade_an_amendment_or_a_change_to_the_map(attempt, lasting, size):
    outcomes = set()
    for nth in itertools.count(1):
        attempt.start_afresh()
        session = attempt.session()
        with pytest.MonkeyPatch.context() as patches:
            disk = FailingDisk(patches, nth, lasting, size(("fsync", "replace"), EVERY_CALL))
            result = session.execute(attempt.line)
        if not disk.struck:
            break
        outcomes.add(result.ok)
        assert whole_campaign(attempt.copy) == (attempt.after if result.ok else attempt.before)
        assert session.world.state == Session(attempt.copy).world.state
        if not result.ok:
            assert "No space left on device" in result.text
            assert "repair" not in result.text
            # The referee makes room, and tries again on the same screen.
            assert session.execute(attempt.line).ok
        assert attempt.outcome() == "after"
    assert outcomes == {True, False}


def test_a_failed_batch_leaves_no_command_in_a_segment(phoenix, short_segments, monkeypatch):
    phoenix.run("note kept")
    replace = os.replace

    def refuse_the_head(source, target):
        if Path(target).name == "campaign.json":
            raise OSError(errno.ENOSPC, "No space left on device")
        replace(source, target)

    monkeypatch.setattr(os, "replace", refuse_the_head)
    (result,) = phoenix.session.execute_some(["note lost"] * 20)
    assert not result.saved
    assert not any(b"lost" in data for data in contents(phoenix.folder).values())


def play_through_a_fault(table, start, end, reason):
    table.run("add Mara ca 4")
    before = contents(table.folder)
    start()
    message = table.refused("add Dan")
    assert message.startswith("Not saved") and reason in message
    assert contents(table.folder) == before
    assert [figure.name for figure in table.state.figures.values()] == ["Mara"]
    assert table.show("mara")["combat_actions"] == 4
    end()
    table.run("add Dan")


@needs_fork
def test_a_file_that_cannot_grow(phoenix):
    import resource

    def limit(size):
        return lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (size, resource.RLIM_INFINITY))

    child = fork(
        play_through_a_fault, phoenix, limit(100), limit(resource.RLIM_INFINITY), "File too large"
    )
    assert succeeded(child)
    assert commands(phoenix.folder) == ["add Mara ca 4", "add Dan"]


@needs_fork
@pytest.mark.parametrize("lock_too", [False, True])
def test_a_read_only_folder(phoenix, lock_too):
    def play():
        # Root ignores modes; and nobody else may pass through root's temporary folder, or load
        # any code that is not loaded yet.
        root, here = os.getuid() == 0, Path()
        os.chdir(phoenix.folder)
        table = Table(here)
        table.session.preview("add Dan")

        def start():
            table.show("mara")
            if lock_too:
                Path(".lock").unlink(missing_ok=True)
            here.chmod(0o555)
            if root:
                give(here, NOBODY)
                os.seteuid(NOBODY)

        def end():
            os.seteuid(os.getuid())
            here.chmod(0o755)

        play_through_a_fault(table, start, end, "Permission denied")

    assert succeeded(fork(play))
    assert commands(phoenix.folder) == ["add Mara ca 4", "add Dan"]


def test_a_disk_with_no_links_or_folder_sync(phoenix, monkeypatch):
    def no_link(*_):
        raise OSError(errno.EPERM, "Operation not permitted")

    def files_only(descriptor):
        if Path(f"/dev/fd/{descriptor}").is_dir():
            raise OSError(errno.EINVAL, "Invalid argument")

    monkeypatch.setattr(os, "link", no_link)
    monkeypatch.setattr(os, "fsync", files_only)
    phoenix.run("note one")
    first = contents(phoenix.folder)["campaign.json"]
    assert "power cut" not in phoenix.run("note two")["text"]
    assert contents(phoenix.folder)["campaign.previous.json"] == first


@needs_fork
def test_each_file_is_synced_before_it_is_named_and_the_head_goes_last(
    phoenix, short_segments, monkeypatch
):
    phoenix.run(
        "add Guard\nscene Roof\nnote a\nnote b\nnote c\nnote d\nnote e\nnote f\nnote g\nnote h"
    )
    calls, replace = [], os.replace
    monkeypatch.setattr(os, "fsync", lambda _: calls.append("sync"))
    monkeypatch.setattr(os, "replace", lambda a, b: calls.append(b.parent.name) or replace(a, b))
    phoenix.run("scene Cellar")
    assert " ".join(calls) == "sync log sync sync scenes sync sync game game sync"


def test_a_file_too_big_to_read_is_never_written(phoenix, monkeypatch):
    phoenix.run("add Mara\nnote one")
    before = contents(phoenix.folder)
    monkeypatch.setattr(limits, "SAVE_FILE_BYTES", len(before["campaign.json"]) + 1000)
    message = phoenix.refused("add Guard x50")
    assert message.startswith("Not saved") and "can't be opened again" in message
    assert contents(phoenix.folder) == before
    phoenix.run("add Dan")
    assert commands(phoenix.folder) == ["add Mara", "note one", "add Dan"]


def test_a_folder_that_vanishes_is_not_made_again(phoenix, tmp_path):
    phoenix.run("add Mara")
    phoenix.folder.rename(tmp_path / "away")
    result = phoenix.session.execute("add Dan")
    assert not result.saved and "moved or deleted" in result.text
    assert not phoenix.folder.exists()
    (tmp_path / "away").rename(phoenix.folder)
    phoenix.run("add Dan")
    assert commands(phoenix.folder) == ["add Mara", "add Dan"]
