"""An upgrade, an amendment or a change to the map, killed part of the way through its write."""

import itertools
import os
import random
import signal
import stat
import time
from collections import Counter

from tests.storage.helpers import SYSTEM_CALLS, fork, needs_fork

pytestmark = needs_fork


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
