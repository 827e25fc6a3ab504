"""The ground in sight agrees with the lines that rolls use, and never shows more."""

from random import Random

from hypothesis import given, settings
from hypothesis import strategies as st

from actioncount.geometry import hexes, regions
from actioncount.geometry.areas import Area, rectangle
from actioncount.geometry.segments import SegmentIndex
from actioncount.geometry.viewshed import Gaze, viewshed

HEXES = st.tuples(st.integers(0, 24), st.integers(0, 24))
GRID = [(column, row) for column in range(30) for row in range(30)]


def scattered(random, typed):
    def point():
        if typed:
            return hexes.corner((random.randint(0, 25), random.randint(0, 25)))
        return random.randint(0, 25_000), random.randint(0, 25_000)

    return [(a, b) for a, b in ((point(), point()) for _ in range(random.randint(0, 8))) if a != b]


@settings(max_examples=150)
@given(st.integers(), st.booleans(), HEXES, st.integers(0, 359), st.sampled_from([120, 180, 360]))
def test_it_agrees_with_a_line_to_each_hex(seed, typed, eye, facing, width):
    index = SegmentIndex(scattered(Random(seed), typed))
    seen = viewshed(index, lambda _: True, Gaze(eye, 20, facing, width))

    def is_faced(at):
        off = hexes.angle_between(facing, hexes.bearing(eye, at))
        return hexes.distance(eye, at) <= 1 or 2 * off <= width

    by_line = {
        at
        for at in GRID
        if hexes.distance(eye, at) <= 20 and is_faced(at) and not index.between(eye, at)
    }
    swept = {at for at in GRID if at in seen}
    assert swept <= by_line
    # It leaves out only lines that graze a wall, or the edge of the field of view.
    assert len(by_line - swept) <= 12


@given(st.sets(HEXES, min_size=1), st.sets(HEXES))
def test_regions_are_sets_that_survive_saving(first, second):
    one, other = regions.of_hexes(first), regions.of_hexes(second)
    assert regions.from_text(regions.to_text(one)) == one
    assert one | other == regions.of_hexes(first | second)
    assert one & other == regions.of_hexes(first & second)
    assert one - other == regions.of_hexes(first - second)


@given(HEXES, HEXES, st.integers(0, 5))
def test_an_area_has_the_same_hexes_as_a_region(first, second, radius):
    for area in (rectangle(first, second), Area(first, radius=radius)):
        assert regions.of_area(area) == regions.of_hexes(at for at in GRID if at in area)
