"""Timings of the verbs of a fight on a map: in a script, on the screen and at a seat."""

from contextlib import chdir

from actioncount.geometry import hexes
from actioncount.session import Session
from tests.benchmarks.campaigns import must
from tests.benchmarks.grounds import moving_crowd
from tests.benchmarks.headless import median_undone
from tests.benchmarks.maps import opened
from tests.benchmarks.screens import whole_frame
from tests.benchmarks.unit import in_k
from tests.support.keys import ESC

# Mara is left out of these at her own seat.
_ORDERS = (
    "move mara to {far}",
    "sneak mara to {far}",
    "sneak mara to {far} safest",
    "hide mara",
    "turn mara south",
    "open mara {here}",
    "kick mara {here}",
    "shut mara {here}",
    "draw mara knife",
    "stab mara {foe}",
    "shoot mara {foe} aim 2",
    "burst mara {foe} aim 1",
    "throw mara at {beside} aim 2",
)
_REFEREES = (
    "order mara do listen 3",
    "patrol guard1 {far}",
    "blast m67 at {beside}",
    "alter guard2 1 3",
    "give party m67 x2",
    "take guard1 akm",
    "wear guards light flexible",
    "wall {beside} to {far} fence",
    "door {here} locked",
    "window {far}",
    "lamp {here} radius 6",
    "time 21:00",
    "leave donovan",
    "bring okafor",
    "write roster replace",
    "amend {last} note Set",
)
_LONGEST_MOVE = 40
_NEEDS = {"shut": "door {here} open"}


def _arrange(game):
    """Stand Mara by a door, next to a guard whom she sees. Return what fills the lines' blanks."""
    walks = next(f for f in game.world.party if f.name == "Mara").here.tasks
    here, *_, far = max((walk.route_ahead for walk in walks), key=len)[:_LONGEST_MOVE]
    names = {"here": hexes.text(here), "far": hexes.text(far)}
    must(
        game,
        "stop mara\nstop mara hiding\nstop guard1\nset mara at {here} facing east".format(**names),
    )
    must(game, "give mara m67, combat knife\nwound guard2 2\nleave okafor")
    for column, row in (here, far):
        must(game, f"wall {column},{row} to {column + 1},{row}")
    must(game, f"door {names['here']}")
    for beside in filter(hexes.is_on_grid, hexes.neighbours(here)[1:5]):
        must(game, f"set guard1 at {hexes.text(beside)}")
        if game.execute("spot mara guard1 +90 roll 00").ok:
            break
    must(game, "note Ready")
    return names | {"beside": hexes.text(beside), "foe": "guard1", "last": game.store.seq}


def _on_screen(terminal, game, line):
    """Return the time for the line's whole preview, and then for Enter."""
    game.refresh()
    before = game.store.seq
    terminal.settle(0.25)
    # The wait is long enough for a slow preview to say that it is one.
    typed = whole_frame(terminal, line, lambda shown: "Working it out" not in shown, quiet=0.3)
    entered = whole_frame(terminal, "\r")
    game.refresh()
    if game.store.seq != before:
        must(game, "undo")
    else:
        assert line.startswith("write"), f"{line}:\n{terminal.text()}"
    terminal.write(ESC)
    return typed.time, entered.time


def _each(game, names, templates, time_it):
    for template in templates:
        label = " ".join(
            word for word in template.split() if word in (template.split()[0], "safest")
        )
        if need := _NEEDS.get(label):
            must(game, need.format(**names))
        yield label, time_it(template.format(**names))
        if need:
            must(game, "undo")


def on(ground):
    """Return, for each interface, the time for each verb, in K."""
    with moving_crowd(ground, 40) as folder, chdir(folder.parent):
        game = Session(folder, 1)
        names, lines = _arrange(game), (*_ORDERS, *_REFEREES)
        times = {
            "script": dict(
                _each(game, names, lines, lambda line: in_k(median_undone(game, line, 3)))
            )
        }
        mara, guard = (
            next(f for f in game.world.figures if f.name == n) for n in ("Mara", "Guard1")
        )
        hers = [order.replace(" mara", "") for order in _ORDERS]
        letter = {"foe": mara.here.contacts[guard.id].letter}
        for where, seat, blanks, typed in (
            ("screen", None, names, lines),
            ("seat", "Mara", names | letter, hers),
        ):
            with opened(folder, seat=seat) as terminal:
                both = dict(
                    _each(game, blanks, typed, lambda line: _on_screen(terminal, game, line))
                )
            for index, stage in enumerate(("preview", "Enter")):
                times[f"{where}: {stage}"] = {verb: pair[index] for verb, pair in both.items()}
        return times
