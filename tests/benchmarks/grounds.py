"""Maps to time things on, drawn as Universal VTT files, and a crowd on the move over each."""

import json
import shutil
from contextlib import contextmanager
from random import Random

from actioncount.session import Session
from actioncount.text import quoted
from tests.benchmarks.campaigns import CACHE, PARTY, linked_copy, must, scratch_copy

LAMPS = 10
_LONGEST_LEG, _ACTIONS_QUEUED, _MOST_LEGS = 30, 130, 12
_FIGHTER = "ca 4 wil 12 hlt 10 gun combat 4"


def _drawing(size, lines):
    random = Random(3)
    spots = [[random.randrange(side) + 0.5 for side in size] for _ in range(LAMPS)]
    return {
        "resolution": {"map_size": dict(zip("xy", size, strict=True))},
        "line_of_sight": [[{"x": x, "y": y} for x, y in line] for line in lines],
        "lights": [{"position": {"x": x, "y": y}, "range": 4} for x, y in spots],
    }


def _huts(columns, rows, spacing=1):
    corners = [(3 + 5 * spacing * n, 2 + 7 * m) for n in range(columns) for m in range(rows)]
    lines = [[(x, y), (x + 2, y), (x + 2, y + 3), (x, y + 3), (x, y)] for x, y in corners]
    return _drawing((5 * spacing * columns + 4, 7 * rows + 2), lines)


def town():
    """125 huts, of four walls each."""
    return _huts(25, 5)


def city():
    """Ten times the town's walls."""
    return _huts(50, 25)


def ribbon():
    """The town, stretched to ten times its width."""
    return _huts(25, 5, spacing=10)


def maze(columns=44, rows=18, width=3):
    """One way between any two cells, and about 500 walls."""
    random, trail, seen, opened = Random(5), [(0, 0)], {(0, 0)}, set()
    cells = [(x, y) for x in range(columns) for y in range(rows)]
    while trail:
        x, y = trail[-1]
        around = ((x + 1, y), (x - 1, y), (x, y + 1), (x, y - 1))
        if fresh := [cell for cell in around if cell in cells and cell not in seen]:
            seen.add(onward := random.choice(fresh))
            opened.add(frozenset((trail[-1], onward)))
            trail.append(onward)
        else:
            trail.pop()
    sides = [
        side
        for x, y in cells
        for onward, side in (
            ((x + 1, y), [(x + 1, y), (x + 1, y + 1)]),
            ((x, y + 1), [(x, y + 1), (x + 1, y + 1)]),
        )
        if frozenset(((x, y), onward)) not in opened
    ]
    lines = [[(x * width, y * width) for x, y in side] for side in sides]
    return _drawing((columns * width, rows * width), lines)


def country():
    """Open ground, on which everyone has a line to everyone."""
    return _drawing((130, 40), [])


def drawn_in(path):
    """Return a ground like those above, from someone's own map file."""

    def ground():
        return json.loads(path.read_bytes())

    ground.__name__ = path.stem
    return ground


def _set_walking(game, name, last_hex, random):
    """Queue walks there and back from a random hex. Try again where that one is walled in."""
    while True:
        home = [random.randint(0, last) for last in last_hex]
        away = [
            random.randint(max(0, at - _LONGEST_LEG), min(last, at + _LONGEST_LEG))
            for at, last in zip(home, last_hex, strict=True)
        ]
        game.execute("set {} at {},{}".format(name, *home))
        verb, queued = "sneak" if name in PARTY else "move", 0
        for end in (away, home) * (_MOST_LEGS // 2):
            if not (result := game.execute("{} {} to {},{}".format(verb, name, *end))).ok:
                break
            if (queued := queued + result.fields["cost"]) >= _ACTIONS_QUEUED:
                return
        game.execute(f"stop {name}")


def _stage(folder, ground, characters):
    game, random, drawing = Session(folder, 1), Random(11), folder.with_name("ground.dd2vtt")
    drawing.write_text(json.dumps(ground()))
    guards = characters - len(PARTY)
    must(game, f"scene Mapped\nlight half moon\nimport {quoted(str(drawing))}")
    must(game, f"set party {_FIGHTER} m16\nset mara own orders")
    must(game, f"add Guard x{guards} {_FIGHTER} perception 2 observation 2 akm")
    for name in (*PARTY, *(f"guard{n + 1}" for n in range(guards))):
        _set_walking(game, name, game.world.terrain.last_hex, random)
    must(game, "next 3")


@contextmanager
def moving_crowd(ground, characters, entries=100_000):
    """Yield a copy of a long campaign, in whose newest scene everyone moves in every count."""
    folder = CACHE.absolute() / f"{entries}-{ground.__name__}-{characters}"
    if not folder.exists():
        with scratch_copy(entries, 40) as draft:
            _stage(draft, ground, characters)
            shutil.move(draft, folder)
    with linked_copy(folder) as copy:
        yield copy
