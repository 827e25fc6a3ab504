"""Typed walls let nothing through, and typed doors always lead somewhere."""

from itertools import combinations, pairwise, product
from random import Random

import pytest

from actioncount.campaign.phoenix.map.walls import layout_of, on_line
from actioncount.geometry import hexes, segments
from actioncount.geometry.areas import Area
from actioncount.geometry.hexes import text
from tests.support import maps

FIELD = Area((2, 2), (18, 18))
EVERY_HEX = list(product(range(2, 19), repeat=2))
OUTSIDE = (2, 2)
SIDES = ["north", "northeast", "east", "southeast", "south", "southwest", "west", "northwest"]
SHAPES = [
    shape.format(row=row, south=row + 3)
    for row in (8, 9)
    for shape in (
        "10,{row}",
        "10,{row} radius 1",
        "10,{row} radius 3",
        "8,{row} to 12,{south}",
        "8,{row} to 12,{row}",
        "8,{row} to 8,{south}",
    )
]


def hexes_of(table, name):
    (area,) = (p.area for p in table.state.scene.places.values() if p.name == name)
    return {at for at in EVERY_HEX if at in area}


def is_seen(table, first, second):
    return not any(each.piece.blocks_sight for each in on_line(table.session.world, first, second))


def doors_walked(table):
    """Return the openings that some step goes through, and through nothing else."""
    layout = layout_of(table.session.world)
    steps = (layout.on_step(at, onward) for at in EVERY_HEX for onward in hexes.neighbours(at))
    return {layout.pieces[met[0]][0].opening for met in steps if len(met) == 1} - {None}


@pytest.mark.parametrize("shape", SHAPES)
def test_a_walled_place_is_sealed_and_whole(phoenix, shape):
    phoenix.run(f"place hut {shape} brick")
    inside = hexes_of(phoenix, "hut")
    outside = set(EVERY_HEX) - inside
    assert maps.reachable(phoenix, min(inside), FIELD) == inside
    assert maps.reachable(phoenix, OUTSIDE, FIELD) == outside
    assert not any(is_seen(phoenix, *ends) for ends in product(inside, outside))
    assert all(is_seen(phoenix, *ends) for ends in combinations(inside, 2))


@pytest.mark.parametrize("shape", SHAPES)
def test_a_door_on_any_side_lets_people_in_and_opens_a_view(phoenix, shape):
    phoenix.run(f"place hut {shape} brick")
    inside = hexes_of(phoenix, "hut")
    lines = list(product(inside, set(EVERY_HEX) - inside))
    for side in SIDES:
        phoenix.run(f"door hut {side} locked")
        assert maps.reachable(phoenix, min(inside), FIELD) == inside, side
        phoenix.run(f"door hut {side} shut")
        assert maps.reachable(phoenix, OUTSIDE, FIELD) == set(EVERY_HEX), side
        assert not any(is_seen(phoenix, *ends) for ends in lines[::7]), side
        phoenix.run(f"door hut {side} open")
        assert any(is_seen(phoenix, *ends) for ends in lines), side
        phoenix.run("undo 3")


@pytest.mark.parametrize("shape", SHAPES)
def test_doors_side_by_side_all_round_each_have_a_step(phoenix, shape):
    phoenix.run(f"place hut {shape} brick")
    inside = hexes_of(phoenix, "hut")
    for at in sorted(inside):
        if not inside.issuperset(hexes.neighbours(at)):
            phoenix.run(f"door {text(at)}")
    assert doors_walked(phoenix) == set(phoenix.session.world.terrain.openings)
    assert maps.reachable(phoenix, min(inside), FIELD, through_doors=False) == inside


@pytest.mark.parametrize(
    ("first", "second", "side"),
    [
        ("5,5 to 8,9", "9,5 to 12,9", "east"),
        ("5,6 to 8,8", "9,7 to 12,7", "east"),
        ("5,5 to 9,8", "5,9 to 9,12", "south"),
        ("5,5 to 9,8", "7,9 to 12,12", "south"),
        ("5,5 to 9,8", "3,9 to 7,12", "south"),
        ("5,6 to 9,9", "7,10 to 12,12", "south"),
        ("5,6 to 9,9", "3,10 to 7,12", "south"),
        ("8,6 radius 2", "5,9 to 12,12", "south"),
    ],
)
def test_a_door_goes_through_a_wall_that_two_rooms_share(phoenix, first, second, side):
    phoenix.run(f"place hall {first} brick\nplace den {second} brick\ndoor hall {side}")
    hall, den = hexes_of(phoenix, "hall"), hexes_of(phoenix, "den")
    assert maps.reachable(phoenix, min(hall), FIELD) >= hall | den
    for room in (hall, den):
        assert maps.reachable(phoenix, min(room), FIELD, through_doors=False) == room


def is_inside(at, corners):
    """Count the walls due east of the centre, or rather of a point a hair to its south-east."""
    x, y = hexes.centre(at)
    x, y = x + 1e-3, y + 1e-7
    return (
        sum(
            x < ax + (bx - ax) * (y - ay) / (by - ay)
            for (ax, ay), (bx, by) in pairwise(map(hexes.corner, corners))
            if (ay < y) != (by < y)
        )
        % 2
        == 1
    )


def fence_in(table, random):
    """Draw a leaning four-sided pen, a wall at a time; return its corners and the hexes inside."""
    corners = [
        (column + random.randint(0, 4), row + random.randint(0, 4))
        for column, row in ((4, 4), (12, 4), (12, 12), (4, 12))
    ]
    corners.append(corners[0])
    for first, second in pairwise(corners):
        table.run(f"wall {text(first)} to {text(second)} brick")
    return corners, {at for at in EVERY_HEX if is_inside(at, corners)}


def test_nothing_passes_a_joint_or_a_wall_through_a_centre(phoenix, size):
    centres_hit = 0
    for seed in range(size(12, 200)):
        corners, inside = fence_in(phoenix, Random(seed))
        index, outside = layout_of(phoenix.session.world).index, set(EVERY_HEX) - inside
        for first, second in product(inside, outside):
            assert index.between(first, second), (corners, first, second)
        assert maps.reachable(phoenix, OUTSIDE, FIELD) == outside, corners
        centres_hit += sum(bool(index.near(hexes.centre(at), 0)) for at in EVERY_HEX)
        phoenix.run("remove map")
    assert centres_hit


def test_a_door_anywhere_in_a_leaning_wall_leads_in(phoenix, size):
    for seed in range(size(4, 60)):
        corners, inside = fence_in(phoenix, Random(seed))
        middle = min(inside, key=lambda at: hexes.distance(at, (10, 10)))
        room = maps.reachable(phoenix, middle, FIELD)
        for wall in pairwise(map(hexes.corner, corners)):
            for share in (0, 0.1, 0.3, 0.5, 0.8):
                at = text(hexes.hex_at(segments.point_along(wall, share)))
                phoenix.run(f"door {at}")
                assert maps.reachable(phoenix, OUTSIDE, FIELD) >= room, (corners, at)
                assert maps.reachable(phoenix, middle, FIELD, False) == room, (corners, at)
                phoenix.run("undo")
        phoenix.run("remove map")


@pytest.mark.parametrize("seed", range(4))
def test_sight_is_mutual(pair, seed):
    fence_in(pair, random := Random(seed))
    pair.run(
        """wall 3,9 to 17,11 low wall
        place hut 10,10 radius 1 brick
        door hut west open
        window hut east
        place mound 15,5 radius 2 high
        set bob prone"""
    )
    answers = set()
    for _ in range(40):
        answers.add(answer := maps.sees(pair, *random.sample(EVERY_HEX, 2)))
        assert pair.run("range bob ann")["sight"] == answer
    assert answers == {True, False}


def test_opening_a_door_changes_sight_with_nobody_moving(pair):
    pair.run("place hut 8,8 to 12,12 brick\ndoor hut west")
    assert not maps.sees(pair, (4, 10), (10, 10))
    for line, sight in (("door hut west open", True), ("undo", False), ("redo", True)):
        assert pair.run(f"{line}\nrange ann bob")["sight"] is sight
