"""A grid of points four times as fine as the hexes, for feeling a way where a step can't."""

from collections.abc import Iterator
from functools import cache

from actioncount.geometry import hexes, segments
from actioncount.geometry.hexes import Hex, Point
from actioncount.geometry.segments import Segment

SPACING = hexes.FINE // 4
_HALF = SPACING // 2
STEPS = (
    (SPACING, 0),
    (_HALF, SPACING),
    (-_HALF, SPACING),
    (-SPACING, 0),
    (-_HALF, -SPACING),
    (_HALF, -SPACING),
)
"""To a point's six neighbours."""


@cache
def _offsets(reach: float) -> list[Point]:
    """Return those within `reach` hex widths of a point of the lattice, the nearest first."""
    span = range(-8, 9)
    offsets = [
        (across * SPACING + (row & 1) * _HALF, row * SPACING) for row in span for across in span
    ]
    by_length = sorted((segments.length((0, 0), offset), offset) for offset in offsets)
    return [offset for length, offset in by_length if length <= reach]


@cache
def _offsets_in_hex() -> list[Point]:
    """A point on the border between hexes goes to just one of them."""
    return [(x, y) for x, y in _offsets(0.6) if hexes.hex_at((x + 3, y + 1)) == (0, 0)]


def _nearest(point: Point) -> Point:
    row = round(point[1] / SPACING)
    shift = (row & 1) * _HALF
    return round((point[0] - shift) / SPACING) * SPACING + shift, row * SPACING


def around(point: Point) -> Iterator[Point]:
    """Yield the points within about a hex, the nearest first."""
    x, y = _nearest(point)
    return ((x + across, y + down) for across, down in _offsets(1.0))


def in_hex(at: Hex) -> list[Point]:
    """Return a hex's sixteen points, from its centre outward."""
    x, y = hexes.centre(at)
    return [(x + across, y + down) for across, down in _offsets_in_hex()]


def steps_across(segment: Segment) -> Iterator[Segment]:
    """Yield the steps between neighbouring points that cross a segment, each in one direction."""
    samples = 1 + int(segments.length(*segment) * hexes.FINE / _HALF)
    beside = {_nearest(segments.point_along(segment, n / samples)) for n in range(samples + 1)}
    beside |= {(x + across, y + down) for x, y in beside for across, down in STEPS}
    for x, y in beside:
        for across, down in STEPS[:3]:
            if segments.crossing((x, y), onward := (x + across, y + down), segment) is not None:
                yield (x, y), onward
