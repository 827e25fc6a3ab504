"""On awkward drawings, every room with a door can be reached, and nothing leaks."""

from itertools import product
from random import Random

import pytest

from actioncount.campaign.phoenix.map.walls import layout_of
from actioncount.geometry import hexes
from actioncount.geometry.areas import Area
from tests.support import maps


def explore(table, path, random, square, degrees):
    """Import a dungeon, and return it with the regions of each hex."""
    dungeon = maps.Dungeon(random, degrees=degrees)
    maps.write(path, maps.drawing(dungeon.size, dungeon.walls, dungeon.doors))
    result = table.run(f"import {path} square {square:f}")
    columns, rows = (range(last + 1) for last in result["last_hex"])
    regions = {
        at: dungeon.regions_at(*maps.square_of(table, at, square)) for at in product(columns, rows)
    }
    return dungeon, regions, result


@pytest.mark.parametrize("square", [1, 5 / 6, 10 / 6], ids=["hex", "5 ft", "10 ft"])
@pytest.mark.parametrize("is_turned", [False, True], ids=["square on", "turned"])
def test_every_room_is_reached_and_only_by_its_doors(phoenix, tmp_path, size, square, is_turned):
    for seed in range(size(3, 60)):
        random = Random(seed)
        degrees = random.uniform(1, 89) if is_turned else 0
        dungeon, regions, result = explore(phoenix, tmp_path / "a.uvtt", random, square, degrees)
        sheet = Area((0, 0), result["last_hex"])
        start = next(at for at, found in regions.items() if found == {"corridor"})
        reached = [regions[at] for at in maps.reachable(phoenix, start, sheet)]
        assert set().union(*reached) >= dungeon.rooms, seed
        assert {None} not in reached, seed
        assert not result["too_narrow"], seed
        shut_in = maps.reachable(phoenix, start, sheet, through_doors=False)
        assert all("corridor" in regions[at] for at in shut_in), seed
        index = layout_of(phoenix.session.world).index
        for at in (at for at, found in regions.items() if None not in found):
            for other in (each for radius in (1, 2, 3) for each in hexes.ring(at, radius)):
                if other in regions and regions[at].isdisjoint(regions[other]):
                    assert index.between(at, other), (seed, at, other)


def test_a_passage_between_the_rows_is_walked_and_seen_along(pair, tmp_path):
    """Rows are 5.2 ft apart, and this corridor's 5 ft fall between two of them."""
    top = (3.5 * hexes.ROW_HEIGHT + 0.01) * 6 / 5
    walls = [maps.box(1, 1, 4, 8), maps.box(4, top, 16, top + 1), maps.box(16, 1, 19, 8)]
    doors = [[(x, top + 0.1), (x, top + 0.9)] for x in (4, 16)]
    path = maps.write(tmp_path / "a.uvtt", maps.drawing((20, 10), walls, doors))
    pair.run(f"import {path} square 5 ft")
    way = maps.route(pair, (1, 2), (14, 2))
    inside = [at for at in way if 4 < maps.square_of(pair, at, 5 / 6)[0] < 16]
    assert len(inside) >= 9
    assert all(top < maps.square_of(pair, at, 5 / 6)[1] < top + 1 for at in inside)
    assert maps.sees(pair, inside[0], inside[-1])
    assert not maps.sees(pair, inside[3], (inside[3][0], 0))


def test_a_wall_drawn_later_stops_a_squeeze(pair, tmp_path):
    # The step from 5,4 to 6,4 clips a spike, and the two long walls leave no other way.
    walls = [[(0, 3.45), (5.7, 3.45), (5.7, 3.95), (5.7, 3.45), (12, 3.45)], [(0, 4.6), (12, 4.6)]]
    path = maps.write(tmp_path / "a.uvtt", maps.drawing(walls=walls))
    pair.run(f"import {path}")
    assert maps.route(pair, (5, 4), (6, 4)) == [(5, 4), (6, 4)]
    assert not maps.sees(pair, (5, 4), (6, 4))
    pair.run("wall 6,0 to 6,12 brick")
    assert maps.route(pair, (5, 4), (6, 4)) is None


def test_a_crack_between_two_corners_is_no_way_through(pair, tmp_path):
    # Each step across the middle meets a wall, but a bent one could thread the crack.
    walls = [[(0, 4.2), (5.15, 4.2), (0, 4.5)], [(12, 4.2), (5.35, 4.2), (12, 4.5)]]
    pair.run(f"import {maps.write(tmp_path / 'a.uvtt', maps.drawing(walls=walls))}")
    assert maps.route(pair, (5, 1), (5, 9)) is None


def test_more_closets_than_hexes_are_reported(phoenix, tmp_path):
    cells = list(product(range(2, 8), repeat=2))
    walls = [maps.box(x, y, x + 1, y + 1) for x, y in cells]
    doors = [[(x, y + 0.1), (x, y + 0.9)] for x, y in cells]
    path = maps.write(tmp_path / "a.uvtt", maps.drawing(walls=walls, doors=doors))
    assert "too narrow" in phoenix.run(f"import {path} square 3 ft")["text"]
    assert "too narrow" not in phoenix.run(f"import {path} square 10 ft")["text"]
