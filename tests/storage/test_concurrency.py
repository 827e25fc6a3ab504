"""Several processes in one campaign."""

import mmap
import time

from filelock import FileLock, Timeout

from actioncount.session import Session
from actioncount.storage import lock
from tests.storage.helpers import commands, fork, needs_fork, succeeded
from tests.support.table import Table

WRITERS = ("Ann", "Bob", "Cy", "Di")


def write(folder, name, how_many):
    table = Table(folder)
    for number in range(how_many):
        table.run(f"set {name}1, {name}2 str {number % 90 + 1} int {number // 90 + 1}")


def read(folder, total, looks, index):
    """Each command counts one up on both of a pair, so the state must add up to the log."""
    session, seq = Session(folder), 0
    while seq < total:
        session.refresh()
        assert session.store.seq >= seq
        seq, figures = session.store.seq, list(session.world.figures)
        counts = [(f.stats["int"] - 1) * 90 + f.stats["str"] if f.stats else 0 for f in figures]
        assert counts[0::2] == counts[1::2]
        assert sum(counts[0::2]) == seq - len(WRITERS)
        history = session.store.history
        assert history.entry(max(1, seq - 6)).seq == max(1, seq - 6)
        looks[index] = 1
        time.sleep(0.002)


@needs_fork
def test_four_writers_and_four_readers(phoenix, size, short_segments):
    each, looks = size(15, 500), mmap.mmap(-1, 4)
    phoenix.run("\n".join(f"add {name} x2" for name in WRITERS))
    total = len(WRITERS) * (each + 1)
    readers = [fork(read, phoenix.folder, total, looks, index) for index in range(4)]
    try:
        while not all(looks[:]):
            assert all(reader.is_alive() for reader in readers)
            time.sleep(0.002)
        writers = [fork(write, phoenix.folder, name, each) for name in WRITERS]
        assert all([succeeded(writer) for writer in writers])  # noqa: C419 - wait for every one
        log = commands(phoenix.folder)
        assert len(log) == len(set(log)) == total
        assert all(map(succeeded, readers))
    finally:
        for reader in readers:
            reader.kill()


def someone_waits(folder):
    try:
        with FileLock(folder / ".queue").acquire(blocking=False):
            return False
    except Timeout:
        return True


def interrupt(folder, go):
    while not go[0]:
        time.sleep(0.002)
    Table(folder).run("note the other writer")


@needs_fork
def test_a_script_lets_a_waiting_writer_in_after_one_write(phoenix):
    go = mmap.mmap(-1, 1)
    other = fork(interrupt, phoenix.folder, go)

    def first_batch():
        go[0] = 1
        while not someone_waits(phoenix.folder):
            assert other.is_alive()
            time.sleep(0.01)
        yield "note first"

    phoenix.session.execute_some(first_batch())
    phoenix.session.execute_some(["note second"])
    assert succeeded(other)
    assert commands(phoenix.folder) == ["note first", "note the other writer", "note second"]


def test_a_stuck_writer_is_reported_and_readers_carry_on(phoenix, monkeypatch):
    monkeypatch.setattr(lock, "_PATIENCE_SECONDS", 0.01)
    phoenix.run("add Mara")
    with lock.locked(phoenix.folder):
        assert "another actioncount has held" in phoenix.refused("add Dan")
        assert commands(phoenix.folder) == ["add Mara"]
    phoenix.run("add Dan")
    assert commands(phoenix.folder) == ["add Mara", "add Dan"]


def test_undo_takes_back_the_newest_command_whoever_gave_it(phoenix):
    phoenix.run("add Mara")
    Table(phoenix.folder).run("add Dan")
    assert "`add Dan`" in phoenix.run("undo")["text"]
    assert [figure.name for figure in phoenix.state.figures.values()] == ["Mara"]
