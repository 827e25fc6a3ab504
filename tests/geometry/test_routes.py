"""Routes on random maps: whole, clear of walls, cheapest, straight and symmetrical."""

import math
from heapq import heappop, heappush
from itertools import pairwise
from random import Random

import pytest
from msgspec.structs import replace

from actioncount.campaign.phoenix.map.going import Going
from actioncount.geometry import hexes, routes, segments
from actioncount.geometry.areas import Area
from actioncount.geometry.hexes import text
from tests.support import maps

SIDE = 14
AROUND = Area((0, 0), (SIDE + 6, SIDE + 6))


def any_hex(random, side=SIDE):
    return random.randint(1, side), random.randint(1, side)


def two_hexes(random, side=SIDE):
    while (first := any_hex(random, side)) == (second := any_hex(random, side)):
        pass
    return first, second


def scatter(table, random):
    for kind in ("brick", "fence", "low wall", "brick", "brick"):
        table.run("wall {} to {} ".format(*map(text, two_hexes(random))) + kind)
    for name, ground in (("bog", "dense brush"), ("dune", "sand")):
        table.run("place {} {} to {} {}".format(name, *map(text, two_hexes(random)), ground))
    table.run(f"place hut {text(any_hex(random))} radius 2 light wall\ndoor hut southeast")


def dijkstra(start, goal, entering, crossing, within):
    frontier, done = [(0, start)], set()
    while frontier:
        spent, at = heappop(frontier)
        if at == goal:
            return spent
        if at not in done:
            done.add(at)
            for onward in hexes.neighbours(at):
                if onward in within and (toll := crossing(at, onward)) is not None:
                    heappush(frontier, (spent + toll + entering(onward), onward))
    return None


def price(way, entering, crossing):
    return way and sum(crossing(at, onward) + entering(onward) for at, onward in pairwise(way))


def mirrored(at):
    """The mirror stands on a column of centres, as it must for hexes to land on hexes."""
    return 40 - at[0] - (at[1] & 1), at[1]


@pytest.mark.parametrize("row", [10, 11])
def test_just_six_hexes_are_a_step_away(pair, row):
    pair.run(f"set ann at 10,{row}")
    around = [(10 + i, row + j) for i in range(-2, 3) for j in range(-2, 3) if i or j]
    near = {at for at in around if pair.run(f"set bob at {text(at)}\nrange ann bob")["hexes"] == 1}
    east = 10 + row % 2
    assert near == set(hexes.neighbours((10, row)))
    assert near == {(9, row), (11, row), *((east - i, row + j) for i in (0, 1) for j in (-1, 1))}


@pytest.mark.parametrize("seed", range(6))
def test_a_route_is_whole_clear_cheapest_and_the_same_way_back(pair, size, seed):
    scatter(pair, random := Random(seed))
    going, terrain = Going(pair.session.world, []), pair.session.world.terrain
    solid = [wall.points for wall in terrain.walls if wall.kind != "low wall"]
    for _ in range(size(8, 100)):
        start, goal = two_hexes(random)
        way = maps.route(pair, start, goal)
        least = dijkstra(start, goal, going.entering, going.crossing, AROUND)
        assert price(way, going.entering, going.crossing) == least
        assert maps.route(pair, goal, start) == (way and way[::-1])
        if way:
            assert (way[0], way[-1]) == (start, goal)
            assert maps.are_neighbours(way)
            steps = pairwise(map(hexes.centre, way))
            assert all(segments.crossing(*step, wall) is None for step in steps for wall in solid)


def test_in_the_open_a_route_is_straight_and_mirrors(pair):
    random = Random(0)
    for _ in range(40):
        start, goal = two_hexes(random, 30)
        way, line = maps.route(pair, start, goal), (hexes.centre(start), hexes.centre(goal))
        assert len(way) == hexes.distance(start, goal) + 1
        assert all(segments.gap(hexes.centre(at), line) < 0.51 for at in way)
        if line[0][0] != line[1][0]:  # Due south is its own mirror image, and has to zigzag.
            assert maps.route(pair, mirrored(start), mirrored(goal)) == list(map(mirrored, way))


def random_costs(random, share_barred):
    field = Area((10, 0), (30, 20))
    cells = [(column, row) for column in range(12, 29) for row in range(21)]
    rough = {at: random.choice((1, 1, 1, 2, 4)) for at in cells}
    steps = [frozenset((at, onward)) for at in cells for onward in hexes.neighbours(at)[:3]]
    tolls = {
        step: None if random.random() < share_barred else random.choice((0, 0, 0, 3))
        for step in steps
    }

    def crossing(*step):
        return tolls.get(frozenset(step)) if all(at in rough for at in step) else None

    return routes.Costs(lambda at: rough.get(at, 1), crossing, 1, field), cells


def test_a_mirrored_map_has_the_mirrored_route(size):
    random = Random(0)
    costs, cells = random_costs(random, 0.3)
    mirror = replace(
        costs,
        entering=lambda at: costs.entering(mirrored(at)),
        crossing=lambda *step: costs.crossing(*map(mirrored, step)),
    )
    for _ in range(size(300, 5000)):
        start, goal = random.sample(cells, 2)
        if hexes.centre(start)[0] != hexes.centre(goal)[0]:
            way = routes.cheapest(start, goal, costs)
            image = routes.cheapest(mirrored(start), mirrored(goal), mirror)
            assert image == (way and list(map(mirrored, way))), (start, goal)


@pytest.mark.parametrize("share_barred", [0.1, 0.4, 0.6])
def test_following_the_walls_finds_a_route_just_when_there_is_one(monkeypatch, share_barred):
    monkeypatch.setattr(routes, "MOST_HEXES_SEARCHED", 0)
    costs, cells = random_costs(random := Random(0), share_barred)
    for _ in range(60):
        start, goal = random.sample(cells, 2)
        way = routes.cheapest(start, goal, costs)
        least = dijkstra(start, goal, costs.entering, costs.crossing, costs.within)
        assert (way is None) == (least is None)
        if way:
            assert (way[0], way[-1]) == (start, goal)
            assert maps.are_neighbours(way)
            assert len(set(way)) == len(way)
            assert price(way, costs.entering, costs.crossing) >= least


@pytest.mark.parametrize(
    ("setting", "goal", "cost"),
    [
        ("place hut 1390,1390 to 1410,1410 light wall\ndoor hut east", "1400,1400", 1984),
        ("place bog 0,0 to 2000,2000 dense brush", "500,500", 2400),
        ("wall 110,0 to 110,400 fence", "120,100", 601),
    ],
)
def test_a_long_way_is_found(pair, setting, goal, cost):
    result = pair.run(f"set ann at 100,100\n{setting}\nodds move ann to {goal}")
    assert math.isclose(result["cost"], cost, rel_tol=0.01)


def test_a_refusal_names_the_wall_or_the_locked_door(pair):
    pair.run("place camp 300,300 to 700,700 brick")
    assert "camp's brick wall is in the way" in pair.refused("move ann to 400,400")
    pair.run("door camp east locked")
    assert "locked door" in pair.refused("move ann to 400,400")
