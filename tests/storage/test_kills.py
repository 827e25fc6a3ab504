"""A real writer, killed at random moments."""

import itertools
import mmap
import os
import random
import time

from actioncount.session import Session
from actioncount.storage.jsonfile import JsonFile
from tests.storage.helpers import commands, fork, needs_fork, open_in_stock_tinydb
from tests.support.table import Table

KILLS_TO_A_CAMPAIGN = 20
WRITING = {"game": 1, "log": 2, "scenes": 3}


def line_for(seq):
    if seq % 4 == 0:
        return f"scene Room{seq // 4 % 3}"
    return f"add Extra{seq} ca 4" if seq % 4 == 1 else f"note entry {seq}"


def write_for_ever(folder, acknowledgements, doing):
    save = JsonFile.save

    def watched_save(self, path=None, **options):
        doing[0] = WRITING[(path or self.path).parent.name]
        save(self, path, **options)
        doing[0] = 0

    JsonFile.save = watched_save
    session = Session(folder)
    for seq in itertools.count(session.store.seq + 1):
        assert session.execute(line_for(seq)).ok
        os.write(acknowledgements, b".")


def kill_a_writer(folder, delay):
    """Return how many commands it acknowledged, and which kind of file it was writing."""
    doing, (ours, theirs) = mmap.mmap(-1, 1), os.pipe()
    writer = fork(write_for_ever, folder, theirs, doing)
    os.close(theirs)
    with os.fdopen(ours, "rb", buffering=0) as acknowledgements:
        assert acknowledgements.read(1), "the writer could not carry on"
        time.sleep(delay)
        writer.kill()
        writer.join()
        assert writer.exitcode == -9
        return 1 + len(acknowledgements.readall()), doing[0]


def assert_whole(folder):
    open_in_stock_tinydb(folder)
    session = Session(folder)
    for key in session.world.state.paused.values():
        session.store.paused_scene(key)
    assert commands(folder) == [line_for(seq) for seq in range(1, session.store.seq + 1)]
    return session.store.seq


@needs_fork
def test_a_kill_loses_no_acknowledged_command(saves, size, short_segments):
    chance, landed = random.Random(1), [0, 0, 0, 0]
    for kill in range(size(40, 1000)):
        if kill % KILLS_TO_A_CAMPAIGN == 0:
            table, saved = Table.new(saves / str(kill) / "game", "phoenix"), 0
            table.session.preview("add Extra1 ca 4")  # Loads the tables once, for every fork.
        acknowledged, doing = kill_a_writer(table.folder, chance.uniform(0, 0.02))
        landed[doing] += 1
        before, saved = saved, assert_whole(table.folder)
        assert saved - before in (acknowledged, acknowledged + 1)
    print("Kills between writes, and in writing a head, a segment and a scene:", landed)
    assert size(True, all(landed)), "the kills missed one kind of write"
