"""Every hex that can be seen from one, found a row at a time and not a line at a time.

Going north and then south from the eye, it keeps the slopes that no wall has yet closed. A line
that only grazes a wall is taken as blocked, so it shows no more than `SegmentIndex.between`.
"""

import math
from collections.abc import Callable, Iterator
from typing import NamedTuple

from actioncount.geometry import hexes, regions
from actioncount.geometry.areas import Area
from actioncount.geometry.hexes import FINE, Hex
from actioncount.geometry.regions import Region
from actioncount.geometry.segments import SegmentIndex

Slopes = list[tuple[float, float]]
"""Stretches of the view, each as the least and the most distance east for a unit north or south."""

# An eye that is on a wall is a hair to its south-east, as in `segments.crossing`.
_HAIR_EAST, _HAIR_SOUTH = 1e-4, 1e-7
_GRAZE = 1e-6
_LEVEL = 1e16
"""The slope of a line that runs due east."""


class Gaze(NamedTuple):
    at: Hex
    reach: int
    facing: int = 0
    width: int = 360
    """Of the field of view, in degrees."""
    rows: tuple[int, int] = (0, hexes.LAST)
    """The first and the last that are wanted. Others may be left out."""


def viewshed(index: SegmentIndex, blocks: Callable[[int], bool], gaze: Gaze) -> Region:
    """`blocks` says whether the segment with that number stops sight."""
    swept = regions.of_masks(row for way in (-1, 1) for row in _sweep(index, blocks, gaze, way))
    # Tested one by one: neighbours, which are seen all round, and footings off their row's line.
    near = (gaze.at, *hexes.neighbours(gaze.at))
    odd = [*near, *(at for at in index.off_centre if at[1] in swept.rows and _faces(gaze, at))]
    clear = (at for at in odd if not any(blocks(n) for _, n in index.between(gaze.at, at)))
    seen = (swept - regions.of_hexes(index.off_centre)) | regions.of_hexes(clear)
    return seen & regions.of_area(Area(gaze.at, radius=gaze.reach))


def _faces(gaze: Gaze, at: Hex) -> bool:
    off = hexes.angle_between(gaze.facing, hexes.bearing(gaze.at, at))
    return 2 * off <= gaze.width and hexes.distance(gaze.at, at) <= gaze.reach


def _field_of_view(gaze: Gaze, way: int) -> Slopes:
    if gaze.width >= 360:
        return [(-_LEVEL, _LEVEL)]
    ahead, half = gaze.facing if way < 0 else 180 - gaze.facing, gaze.width / 2 + 0.4
    spans = (
        (max(-90, mid - half), min(90, mid + half)) for mid in (ahead - 360, ahead, ahead + 360)
    )

    def slope(degrees: float) -> float:
        return math.tan(math.radians(degrees)) * hexes.ROW_HEIGHT

    return [(slope(low), slope(high)) for low, high in spans if low < high]


def _sweep(
    index: SegmentIndex, blocks: Callable[[int], bool], gaze: Gaze, way: int
) -> Iterator[tuple[int, int]]:
    """Yield each row's mask, going north if `way` is -1 and south if it is 1."""
    eye_x, eye_y = index.footing(gaze.at)
    slopes, near, widest = _field_of_view(gaze, way), 0.0, (gaze.reach + 1) * FINE
    first = eye_y // FINE + (way > 0)
    top, bottom = gaze.rows
    last = min(gaze.at[1] + gaze.reach, bottom) if way > 0 else max(gaze.at[1] - gaze.reach, top)
    for row in range(first, last + way, way):
        far = (row * FINE - eye_y - _HAIR_SOUTH) * way
        south, north = (row + (way < 0)) * FINE, (row - (way > 0)) * FINE
        nearby: set[int] = set()
        for low, high in slopes if index.has_any_in_row(north) else ():
            left = max(low * (far if low < 0 else near), -widest)
            right = min(high * (far if high > 0 else near), widest)
            nearby.update(*index.in_strip(north, eye_x + left - 1, eye_x + right + 1))
        for number in nearby:
            (x, y), (to_x, to_y) = index.segments[number]
            if (y <= south or to_y <= south) and (y >= north or to_y >= north) and blocks(number):
                start = x - eye_x - _HAIR_EAST, (y - eye_y - _HAIR_SOUTH) * way
                end = to_x - eye_x - _HAIR_EAST, (to_y - eye_y - _HAIR_SOUTH) * way
                slopes = _shaded(slopes, start, end, near, far)
        if not slopes:
            return
        west, mask = eye_x + _HAIR_EAST - (row & 1) * FINE // 2, 0
        for low, high in slopes:
            left, right = west + max(low * far, -widest), west + min(high * far, widest)
            mask |= regions.columns(math.ceil(left / FINE), math.floor(right / FINE))
        yield row, mask
        near = far


def _shaded(
    slopes: Slopes, start: tuple[float, float], end: tuple[float, float], near: float, far: float
) -> Slopes:
    """Take out the slopes behind the part of a wall that lies between two depths."""
    (x, depth), (to_x, to_depth) = (start, end) if start[1] <= end[1] else (end, start)
    if depth > far or to_depth < near:
        return slopes
    if depth != to_depth:
        lean = (to_x - x) / (to_depth - depth)
        x, to_x = x + lean * max(0, near - depth), to_x - lean * max(0, to_depth - far)
        depth, to_depth = max(depth, near), min(to_depth, far)
    low, high = sorted((x / (depth or 1e-30), to_x / to_depth))
    low, high = low - _GRAZE * (1 + abs(low)), high + _GRAZE * (1 + abs(high))
    left = []
    for least, most in slopes:
        if least < low:
            left.append((least, min(most, low)))
        if most > high:
            left.append((max(least, high), most))
    return left
