"""Joining the stretches of wall that a player knows, so that nothing shows when she saw each."""

import math
from collections.abc import Iterable
from itertools import product
from typing import NamedTuple

from actioncount.campaign.records.terrain import Wall
from actioncount.geometry.hexes import Point
from actioncount.geometry.segments import Segment

_ROUNDING = tuple(product((0, -1, 1), repeat=2))
"""A door cut elsewhere in a slanted wall can move a point of it by this much."""


class Stretch(NamedTuple):
    kind: str
    roofed: bool
    slope: float
    """That of the whole wall, which a short piece of it gives too roughly."""
    ends: Segment


def slope_of(segment: Segment) -> float:
    (x, y), (far_x, far_y) = sorted(segment)
    return round(math.degrees(math.atan2(far_y - y, far_x - x)), 1)


def joined(stretches: Iterable[Stretch]) -> tuple[Wall, ...]:
    # The start of each wall so far, by its sort and its end.
    starts: dict[tuple[str, bool, float, Point], Point] = {}
    for kind, roofed, slope, ends in sorted(stretches, key=lambda each: sorted(each.ends)):
        first, last = sorted(ends)
        meetings = ((kind, roofed, slope, (first[0] + x, first[1] + y)) for x, y in _ROUNDING)
        first = next((starts.pop(each) for each in meetings if each in starts), first)
        starts.setdefault((kind, roofed, slope, last), first)
    walls = (Wall(kind, (start, end), roofed) for (kind, roofed, _, end), start in starts.items())
    return tuple(sorted(walls, key=lambda wall: (wall.points, wall.kind, wall.roofed)))
