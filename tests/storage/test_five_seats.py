"""Five players giving orders at once on a map, each in her own process, while the referee plays."""

import itertools
import json
import multiprocessing
import re
from random import Random

from actioncount.campaign import patch
from actioncount.errors import Refusal
from actioncount.seat import Seat
from actioncount.session import Session
from tests.storage.helpers import fork, needs_fork, open_in_stock_tinydb, succeeded
from tests.support.player import everything
from tests.support.table import Table

PLAYERS = ("Ash", "Bryn", "Cato", "Dara", "Esme")
STAGE = """
    place Zqvault 20,6 to 26,12 brick
    add Zqlurker ca 4 wil 10 akm at 22,9
    add Zqsentry ca 4 wil 10 side zqside at 16,2
    describe zqsentry positive zqface
    patrol zqlurker 24,10 to 22,8
    patrol zqsentry 16,16 to 16,2
    set party own orders own dice
    next
"""
SECRET = re.compile(r"zq\w+", re.IGNORECASE)
ORDERS = (
    "move 1 north",
    "move 1 south",
    "sneak to 9,9",
    "turn around",
    "hide",
    "move 1 toward a",
    "stop",
)
ASKING = "check party stealth"
REFEREE = (
    "next",
    "next impulse",
    "note zqnote",
    "check zqsentry perception untrained secret",
    "wall 4{n},3 to 4{n},9",
    "next phase",
    ASKING,
    *["roll"] * len(PLAYERS),
)


def chores_in(text):
    """Each player's chores bear her name, and the others may not read them."""
    return set(re.findall(r"chore([a-z]+)", text))


def play_seat(folder, name, rounds, start, report):
    seat, random, acknowledged, seen = Seat(folder, name), Random(name), [], set()
    start.wait()
    for number in range(rounds):
        chore = f"do chore{name.lower()}{number} 1"
        for line in (chore, random.choice(ORDERS), "roll", *["stop"] * (number % 20 == 19)):
            seat.refresh()
            shown = [
                seat.preview(line),
                seat.complete("move to "),
                seat.view(),
                seat.outlook().state,
            ]
            try:
                seat.enter(line)
                acknowledged.append(f"roll {name}" if line == "roll" else f"order {name} {line}")
            except Refusal as refusal:
                assert line != chore and "saved" not in str(refusal), refusal
                shown.append(refusal)
            seen |= {*SECRET.findall(repr(shown)), *chores_in(repr(shown))}
    report.write_text(json.dumps({"acknowledged": acknowledged, "seen": sorted(seen)}))


def referee(table, seats):
    """Play for as long as any seat does; return the lines that were acknowledged."""
    acknowledged = []
    for number, template in enumerate(itertools.cycle(REFEREE)):
        if not any(seat.is_alive() for seat in seats):
            break
        result = table.session.execute(line := template.format(n=number % 10))
        assert result.saved, result.text
        acknowledged += [line] * bool(result.entry)
    return acknowledged


@needs_fork
def test_nothing_is_lost_doubled_or_leaked(phoenix, tmp_path, size, short_segments):
    for row, name in enumerate(PLAYERS, 7):
        phoenix.run(f"add {name} pc ca 4 stealth 3 at 10,{row} facing east")
    phoenix.run(STAGE)
    staged, start = phoenix.session.store.seq, multiprocessing.get_context("fork").Barrier(6)
    seats = [
        fork(play_seat, phoenix.folder, name, size(5, 100), start, tmp_path / name)
        for name in PLAYERS
    ]
    try:
        start.wait(timeout=60)
        typed = referee(phoenix, seats)
        assert all(map(succeeded, seats))
    finally:
        for seat in seats:
            seat.kill()

    saved = Session(phoenix.folder).store
    entries = [saved.entry(seq) for seq in range(staged + 1, saved.seq + 1)]
    assert [entry.command for entry in entries if not entry.by] == typed
    for name in PLAYERS:
        report = json.loads((tmp_path / name).read_text())
        assert [entry.command for entry in entries if entry.by == name] == report["acknowledged"]
        assert report["seen"] == [name.lower()]
        afterwards = str(everything(phoenix.folder, name))
        assert not SECRET.findall(afterwards) and chores_in(afterwards) == {name.lower()}
    # A player and the referee race for each of her rolls, and only one of them may make it.
    rolled = sum(roll.skill == "stealth" for entry in entries for roll in entry.rolls)
    owed = sum(len(figure.here.asked) for figure in Table(phoenix.folder).session.world.party)
    assert rolled + owed == typed.count(ASKING) * len(PLAYERS)
    turns = len(list(itertools.groupby(entry.by for entry in entries)))
    print("Commands:", len(entries), "Changes of writer:", turns)
    assert turns > 2 * len(PLAYERS), "the writers never met"

    # Each entry began where the one before it ended, so none was built on a stale state.
    state = patch.to_plain(saved.history.state_after(staged))
    for entry in entries:
        after = patch.apply(state, entry.patches)
        undone = patch.apply(after, patch.reverse(entry.patches))
        assert patch.from_plain(undone) == patch.from_plain(state)
        state = after
    assert patch.from_plain(state) == Table(phoenix.folder).state
    open_in_stock_tinydb(phoenix.folder)
