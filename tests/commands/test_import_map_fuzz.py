"""Whatever a map file holds, `import` makes a map that can be played on, or says why not."""

import json
import math
import shutil
from collections import Counter
from random import Random

import pytest

from actioncount.geometry import hexes
from tests.support import maps
from tests.support.expect import noting
from tests.support.table import Table, cli

ODD_VALUES = [
    *(None, True, False, "", "3", "x", "\x1b[2J\n", "\ud800", [], {}, [[]], [None], [{}], {"x": 1}),
    *(0, -0.0, -1, 0.4, 0.51, 1e-9, 5e-324, 999_999, -1_000_000, 1e308, 10**400, math.nan),
]
ODD_BYTES = [b"", b"\x00", b"\xff", b'"', b"\\", b"-", b"9", b"e", b".", b"[", b"}", b",", b"\n"]
SQUARES = ["", "", "", "square 3 ft", "square 5 ft", "square 10 ft", "square 7 m"]


def scribble(random):
    """Return a well-formed drawing, full of lines that touch, overlap or have no length."""
    pick = random.choice
    size = [pick([0.8, 1, 2, 3, 5, 8.3]) for _ in "xy"]
    origin, grid = pick([(0, 0), (0, 0), (-2.5, 1), (900_000, -900_000)]), pick([1, 0.5, 0.1, 1e-4])
    used = []

    def spot():
        if used and random.random() < 0.4:
            return tuple(each + pick([0, 0, 1e-9, 0.001, -0.05, 0.13]) for each in pick(used))
        spans = zip(origin, size, strict=True)
        used.append([at + round(random.uniform(-1, n + 1) / grid) * grid for at, n in spans])
        return used[-1]

    def lines(most, lengths):
        return [[spot() for _ in range(pick(lengths))] for _ in range(random.randint(0, most))]

    walls, objects = lines(6, [0, 1, 2, 2, 3, 8]), lines(2, [0, 1, 2, 4])
    walls += [maps.circle(*spot(), pick([0.001, 0.1, 0.5, 2]), 24)] * pick([0, 0, 1, 2])
    doors, windows = lines(3, [0, 1, 2, 2, 2, 3]), lines(2, [2])
    lights = [(*spot(), pick([-1, 0, 0.01, 3, 1e6])) for _ in range(pick([0, 1, 3]))]
    return maps.drawing(size, walls, doors, windows, objects, lights, origin)


def places_in(tree):
    keys = tree if isinstance(tree, dict) else range(len(tree)) if isinstance(tree, list) else ()
    for key in keys:
        yield tree, key
        yield from places_in(tree[key])


def with_odd_values(random):
    drawing = scribble(random)
    for _ in range(random.randint(1, 3)):
        part = random.choice([drawing, drawing.get("resolution"), drawing.get("portals")])
        holder, key = random.choice(list(places_in(part)) or list(places_in(drawing)))
        if random.random() < 0.2:
            del holder[key]
        else:
            holder[key] = json.loads(json.dumps(random.choice(ODD_VALUES)))
    return json.dumps(drawing).encode()


def with_odd_bytes(random):
    data = bytearray(well_formed(random))
    for _ in range(random.randint(1, 2)):
        at = random.randrange(len(data) + 1)
        data[at : at + random.choice([0, 1, 1, 9, len(data)])] = random.choice(ODD_BYTES)
    return data


def well_formed(random):
    return json.dumps(scribble(random)).encode()


def play_on(table, random):
    terrain = table.session.world.terrain
    assert Table(table.folder).session.world.terrain == terrain
    here, there, goal = (
        hexes.text(tuple(random.randint(0, last) for last in terrain.last_hex)) for _ in range(3)
    )
    table.run(f"add Ann pc ca 4 akm at {here}\nadd Bob ca 4 wil 10 at {there}\nnext")
    moved = table.session.execute(f"move ann to {goal}")
    assert moved.ok or "no route" in moved.text or "already" in moved.text, moved.text
    table.run("range ann bob\nnext phase\nreveal map")
    for line in (f"door {here} open", "kick bob", f"remove wall {there}", f"blast m67 at {goal}"):
        assert table.session.execute(line).saved
    for viewer in ([], ["--as", "Ann"]):
        assert cli("map", table.folder, *viewer).exit_code == 0
    assert cli("export", table.folder, "--format", "html").exit_code == 0


def imports(table, path, random):
    result = table.session.execute(f"import {path} {random.choice(SQUARES)}")
    if result.ok:
        play_on(table, random)
    else:
        assert result.text.startswith(f"{path.name}: ") and result.text.isprintable()
        assert result.text.endswith(" Nothing was imported.")
        assert Table(table.folder).session.store.seq == 0
        assert not (table.folder / "terrain").exists()
    return result.ok


@pytest.mark.parametrize("contents", [well_formed, with_odd_values, with_odd_bytes])
def test_any_file_is_a_map_or_is_refused(contents, saves, tmp_path, size, no_syncing):
    imported, path = Counter(), tmp_path / "odd.dd2vtt"
    for seed in range(size(60, 1000)):
        random, table = Random(seed), Table.new(saves / "game", "phoenix")
        path.write_bytes(contents(random))
        with noting(f"seed {seed}"):
            imported[imports(table, path, random)] += 1
        shutil.rmtree(table.folder)
    print("Imported and refused:", imported[True], imported[False])
    assert imported[True] and imported[False]
