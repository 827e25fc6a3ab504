"""Windows and macOS, simulated by making the system calls behave as they do there."""

import errno
import fcntl
import os
from collections import Counter
from pathlib import Path
from types import SimpleNamespace

import pytest

from actioncount.storage import disk
from tests.storage.helpers import commands, contents
from tests.support.table import Table

F_FULLFSYNC = 51


def pretend(monkeypatch, platform):
    monkeypatch.setattr(disk, "sys", SimpleNamespace(platform=platform))
    monkeypatch.setattr(disk, "time", SimpleNamespace(sleep=lambda _: None))


def held_open(monkeypatch, owner, name, times):
    """Deny the call that many times for each file, as when another program has it open."""
    real, tries = getattr(owner, name), Counter()

    def call(*paths):
        tries[paths] += 1
        if tries[paths] <= times:
            raise PermissionError(errno.EACCES, "Access is denied")
        return real(*paths)

    monkeypatch.setattr(owner, name, call)


def test_windows_waits_for_a_reader_to_close_the_file(phoenix, monkeypatch):
    before = contents(phoenix.folder)["campaign.json"]
    pretend(monkeypatch, "win32")
    held_open(monkeypatch, os, "replace", times=3)
    phoenix.run("note kept")
    assert commands(phoenix.folder) == ["note kept"]
    assert contents(phoenix.folder)["campaign.previous.json"] == before


def test_a_reader_on_windows_waits_for_a_rename(phoenix, monkeypatch):
    phoenix.run("note kept")
    pretend(monkeypatch, "win32")
    held_open(monkeypatch, Path, "read_bytes", times=3)
    assert commands(phoenix.folder) == ["note kept"]


@pytest.mark.parametrize(("platform", "times"), [("win32", 10_000), ("linux", 1)])
def test_the_wait_ends_and_is_only_for_windows(phoenix, monkeypatch, platform, times):
    pretend(monkeypatch, platform)
    held_open(monkeypatch, os, "replace", times)
    assert "Access is denied" in phoenix.refused("note lost")


@pytest.mark.parametrize(
    ("fault", "expected", "saved"),
    [
        (0, "full full", True),
        (errno.ENOTSUP, "full plain full plain", True),
        (errno.EIO, "full", False),
    ],
    ids=["own disk", "network share", "failing disk"],
)
def test_macos_flushes_the_drives_cache(phoenix, monkeypatch, fault, expected, saved):
    calls = []

    def control(_, request):
        assert request == F_FULLFSYNC
        calls.append("full")
        if fault:
            raise OSError(fault, os.strerror(fault))

    pretend(monkeypatch, "darwin")
    monkeypatch.setattr(fcntl, "F_FULLFSYNC", F_FULLFSYNC, raising=False)
    monkeypatch.setattr(fcntl, "fcntl", control)
    monkeypatch.setattr(os, "fsync", lambda _: calls.append("plain"))
    assert Table(phoenix.folder).session.execute("note one").ok == saved
    assert " ".join(calls) == expected
