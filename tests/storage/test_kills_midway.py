"""An upgrade, an amendment or a change to the map, killed part of the way through its write."""

import itertools
import os
import random
import shutil
import signal
import stat
import time
from collections import Counter

import pytest

from actioncount.session import Session
from actioncount.storage import store
from tests.storage.helpers import SYSTEM_CALLS, fork, needs_fork, open_in_stock_tinydb, thaw
from tests.support import maps
from tests.support.table import Table, cli

pytestmark = needs_fork

YARD = """
    place barn 20,6 to 26,12 log wall
    add Wren pc ca 4 akm at 10,9 facing east
    wall 14,5 to 14,8 brick
    door barn west
    add Drover ca 4 wil 10 akm at 17,9 facing north
    next
    shoot wren drover aim 2
    next phase
"""
MARKET = """
    add Lira pc w 40 d 30 deftness 4
    check lira deftness
    award lira deftness 3
    next
"""
CASES = {
    "upgrade": ("phoenix", None, "scene Compound"),
    "upgrade of Target-12": ("target12", None, "undo 3"),
    "upgrade with a first wall": ("phoenix", None, "wall 1,1 to 5,1"),
    "amend": ("target12", MARKET, "amend 1 add Lira pc w 40 d 60 deftness 6"),
    "amend of the map": ("phoenix", YARD, "amend 3 wall 14,2 to 14,7 fence"),
    "wall": ("phoenix", YARD, "wall 3,3 to 3,9"),
    "import": ("phoenix", YARD, "import hut.uvtt"),
}


def whole_campaign(folder):
    """Read the state, the log, and the files that the latest states name."""
    open_in_stock_tinydb(folder)
    saved = Session(folder).store
    log = [each for index in range(saved.history.volumes) for each in saved.history.read(index)]
    states = [saved.history.state_after(seq) for seq in range(saved.seq - 3, saved.seq + 1)]
    explored = (each for f in states[-1].figures.values() for each in f.here.explored.values())
    keys = {state.scene.terrain for state in states}
    keys |= {key for each in explored for key in (each.terrain, each.plots)}
    terrains = {key: saved.terrain(key) for key in keys if key}
    return states, log, terrains, list(map(saved.paused_scene, states[-1].paused.values()))


class Attempt:
    """One command, to be tried on any number of copies of one campaign."""

    def __init__(self, original, line):
        self.original, self.line, self.copy = original, line, original.with_name("copy")
        self.before = whole_campaign(original)
        self.start_afresh()
        self.run()
        self.after = whole_campaign(self.copy)
        self.old_head = self.kept_head()

    def start_afresh(self):
        shutil.rmtree(self.copy, ignore_errors=True)
        shutil.copytree(self.original, self.copy)

    def run(self):
        result = Session(self.copy, seed=1, now=lambda: 1_800_000_000).execute(self.line)
        assert result.ok, result.text

    def kept_head(self):
        return [path.read_bytes() for path in self.copy.glob("campaign.format1.json")]

    def outcome(self):
        """Check what a kill left, and that play goes on from it."""
        found = whole_campaign(self.copy)
        assert found in (self.before, self.after)
        if found == self.before:
            self.run()
            assert whole_campaign(self.copy) == self.after
        assert self.kept_head() == self.old_head
        Table(self.copy).run("note Back again")
        assert cli("repair", self.copy).stdout.endswith("campaign.json is sound.\n")
        assert not list(self.copy.rglob(".*.tmp")) + list(self.copy.rglob(".*.old"))
        return "before" if found == self.before else "after"


@pytest.fixture(params=[False, True], ids=["plain", "sealing"])
def sealing(request):
    return request.param


@pytest.fixture(params=CASES)
def attempt(request, sealing, saves, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    maps.write(tmp_path / "hut.uvtt", maps.drawing(walls=[maps.box(3, 3, 9, 9)]))
    system, script, line = CASES[request.param]
    if script:
        Table.new(saves / "game", system).run(script)
    else:
        thaw(system, saves / "game")
    if sealing:
        entries = len(Session(saves / "game").store.head.entries)
        monkeypatch.setattr(store, "SEGMENT_ENTRIES", entries)
    return Attempt(saves / "game", line)


def before_each(names, action):
    """Only for a child process, as nothing is put back."""

    def wrap(name, real):
        def call(*args, **options):
            action(name, *args)
            return real(*args, **options)

        return call

    for name in names:
        setattr(os, name, wrap(name, getattr(os, name)))


def die_at(nth, names, attempt):
    calls = itertools.count(1)

    def maybe_die(name, subject, *_):
        if next(calls) != nth:
            return
        # A file that is still to be synced may be only partly written.
        if name == "fsync" and stat.S_ISREG((status := os.fstat(subject)).st_mode):
            os.ftruncate(subject, status.st_size // 2)
        os.kill(os.getpid(), signal.SIGKILL)

    before_each(names, maybe_die)
    attempt.run()


def test_a_kill_at_each_system_call(attempt, size):
    names, outcomes = size(("fsync", "replace"), SYSTEM_CALLS), []
    for nth in itertools.count(1):
        attempt.start_afresh()
        (writer := fork(die_at, nth, names, attempt)).join()
        if writer.exitcode == 0:
            break
        assert writer.exitcode == -signal.SIGKILL
        outcomes.append(attempt.outcome())
    assert [outcome for outcome, _ in itertools.groupby(outcomes)] == ["before", "after"]


def report_progress(attempt, pipe):
    before_each(SYSTEM_CALLS, lambda *_: os.write(pipe, b"."))
    attempt.run()


def kill_after(attempt, calls, delay):
    """Let a writer make that many system calls first. Return how many it made in all."""
    attempt.start_afresh()
    ours, theirs = os.pipe()
    writer = fork(report_progress, attempt, theirs)
    os.close(theirs)
    with os.fdopen(ours, "rb") as progress:
        made = len(progress.read(calls))
        time.sleep(delay)
        writer.kill()
        writer.join()
        assert writer.exitcode in (0, -signal.SIGKILL)
        return made + len(progress.read())


def test_a_kill_from_outside_at_any_moment(attempt, size):
    chance, outcomes = random.Random(1), Counter()
    calls = kill_after(attempt, -1, 0)
    for _ in range(size(1, 40)):
        kill_after(attempt, chance.randint(1, calls), chance.uniform(0, 0.0005))
        outcomes[attempt.outcome()] += 1
    print("Kills that left it as it was before, and after:", dict(outcomes))
    assert size(True, len(outcomes) == 2), "the kills all fell on one side of the write"
