"""Undo, redo and review over a long log, across seals and restarts."""

import random

import pytest

from actioncount import demo
from actioncount.campaign import patch
from actioncount.session import Session
from tests.storage.helpers import commands
from tests.support.table import Table


@pytest.mark.parametrize("system", ["phoenix", "target12"])
def test_undo_redo_and_review_match_the_states_that_stood(system, saves, size, short_segments):
    for seed in range(size(1, 20)):
        chance, table = random.Random(seed), Table.new(saves / f"game{seed}", system, seed)
        stood, done, undone = [table.state], [], []
        for line in demo.script(system, whole=True):
            depth = chance.choice([0, 0, 0, 0, 1, 2, 7])
            for step in [line, *["undo"] * depth, *["redo"] * (depth - (chance.random() < 0.1))]:
                if chance.random() < 0.2:
                    table = Table(table.folder, seed)
                result = table.session.execute(step)
                if step == "undo":
                    assert result.ok == bool(done), result.text
                    undone += [done.pop()] if done else []
                    assert not result.ok or table.state == stood[undone[-1] - 1]
                elif step == "redo":
                    assert result.ok == bool(undone), result.text
                    done += [undone.pop()] if undone else []
                    assert not result.ok or table.state == stood[done[-1]]
                elif result.entry:
                    done, undone = [*done, result.entry.seq], []
                stood += [table.state] if result.entry else []
        history = Session(table.folder).store.history
        assert history.volumes > 10
        assert [history.state_after(seq) for seq in range(len(stood))] == stood
        log = [history.logged(seq) for seq in range(1, len(stood))]
        standing = [e.seq for e, is_undone in log if not (is_undone or e.undoes or e.redoes)]
        assert standing == done


def test_redo_after_a_restart_keeps_its_dice(phoenix):
    (roll,) = phoenix.run("add Mara driving 3\ncheck mara driving")["rolls"]
    phoenix.run("undo")
    assert f"rolled {roll['roll']:02}" in Table(phoenix.folder, seed=2).run("redo")["text"]


def test_undo_takes_out_a_default_that_loading_has_dropped():
    assert patch.apply({"attempt": {}}, [(["attempt", "until"], "basic", None)]) == {"attempt": {}}


def test_the_head_stays_small_through_many_scenes(phoenix, size):
    scenes, largest = size(40, 1000), 0
    phoenix.run("add Hero x4 pc ca 5")
    for scene in range(scenes):
        lines = iter([f"scene Room {scene}", "add Guard x30 green at hut", *["next"] * 18])
        while phoenix.session.execute_some(lines, keep_going=False):
            largest = max(largest, (phoenix.folder / "campaign.json").stat().st_size)
    print(f"The largest head in {scenes} scenes: {largest:,} bytes")
    assert len(commands(phoenix.folder)) == 1 + 20 * scenes
    assert phoenix.session.store.history.volumes > 3
    # A paused scene leaves only its name and its key behind.
    assert largest < 240_000 + 40 * scenes


def test_a_segment_holds_250_entries_and_is_never_written_again(phoenix):
    lines = iter(["note filler"] * 260)
    while phoenix.session.execute_some(lines):
        pass
    assert phoenix.session.store.history.span(0) == range(1, 251)
    sealed = (segment := phoenix.folder / "log" / "000001.json").read_bytes()
    phoenix.run("undo\n" * 12)
    assert segment.read_bytes() == sealed
    assert [entry.seq for entry, undone in phoenix.session.store.history.read(0) if undone] == [
        249,
        250,
    ]
