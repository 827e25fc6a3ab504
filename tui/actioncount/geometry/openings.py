"""Cutting a door or a window out of a wall, and finding the step that goes through it."""

from collections.abc import Iterator, Sequence
from itertools import accumulate, pairwise

from actioncount.geometry import hexes, segments
from actioncount.geometry.hexes import Hex, Point
from actioncount.geometry.segments import Segment, SegmentIndex

_ON_THE_WALL = 0.004
"""In hex widths: a little more than rounding can move a point."""
_HALF_WIDTH = 0.5
_STRAIGHT = 0.8
"""The cosine of the sharpest bend that an opening may lie across."""


def _lengths(wall: Sequence[Point]) -> list[float]:
    return list(accumulate((segments.length(*piece) for piece in pairwise(wall)), initial=0.0))


def _positions(wall: Sequence[Point], point: Point) -> Iterator[tuple[float, int]]:
    """Yield each place where a point lies on a wall: the length up to it, and the piece."""
    lengths = _lengths(wall)
    for index, piece in enumerate(pairwise(wall)):
        if segments.gap(point, piece) <= _ON_THE_WALL:
            yield lengths[index] + segments.length(piece[0], point), index


def cut(wall: Sequence[Point], opening: Segment) -> list[list[Point]] | None:
    """Return what is left on either side, or None if the opening is not in this wall."""
    margin = round(_ON_THE_WALL * 2 * hexes.FINE)
    for axis in (0, 1):
        values = [point[axis] for point in wall]
        if not min(values) - margin <= opening[0][axis] <= max(values) + margin:
            return None
    first, second = ([(*at, end) for at in _positions(wall, end)] for end in opening)
    if not first or not second:
        return None
    closest = min(((a, b) for a in first for b in second), key=lambda ab: abs(ab[0][0] - ab[1][0]))
    (_, before, start), (_, after, end) = sorted(closest)
    sides = ([*wall[: before + 1], start], [end, *wall[after + 1 :]])
    return [side for side in sides if len(set(side)) > 1]


def _walk(points: Sequence[Point], length: float) -> Point:
    """Go that far along a wall, but not round a corner."""
    gone = 0.0
    for at, onward in pairwise(points):
        step = segments.length(at, onward)
        if _is_corner(points[0], at, onward):
            return at
        if step and gone + step >= length:
            return segments.point_along((at, onward), (length - gone) / step)
        gone += step
    return points[-1]


def _is_corner(before: Point, at: Point, after: Point) -> bool:
    (x, y), (mid_x, mid_y), (to_x, to_y) = map(hexes.on_plane, (before, at, after))
    straight_on = (mid_x - x) * (to_x - mid_x) + (mid_y - y) * (to_y - mid_y)
    return straight_on < _STRAIGHT * segments.length(before, at) * segments.length(at, after)


def span(wall: Sequence[Point], piece: int, near: Point) -> Segment:
    """Return a hex-wide stretch of a wall, about where one piece of it passes `near`."""
    host = (wall[piece], wall[piece + 1])
    middle = segments.point_along(host, segments.nearest_share(near, host))
    return (
        _walk([middle, *wall[piece::-1]], _HALF_WIDTH),
        _walk([middle, *wall[piece + 1 :]], _HALF_WIDTH),
    )


def forced_step(index: SegmentIndex, opening: int) -> tuple[Hex, Hex] | None:
    """Return the nearest step to let through an opening, if none goes cleanly through it."""
    doorway = index.segments[opening]
    middle = segments.point_along(doorway, 0.5)
    reach = 2 + int(segments.length(*doorway) / 2)
    around = [at for radius in range(reach + 1) for at in hexes.ring(hexes.hex_at(middle), radius)]
    steps = [(at, onward) for at in around for onward in hexes.neighbours(at)[:3]]
    if any([met for _, met in index.between(*step)] == [opening] for step in steps):
        return None

    def side(at: Hex) -> int:
        """Return which side of the opening a hex is on; 0 if something else stands between them."""
        (x, y), (to_x, to_y), (px, py) = *doorway, hexes.centre(at)
        if any(met != opening for _, met in index.between_points((px, py), middle)):
            return 0
        return 1 if (to_x - x) * (py - y) > (to_y - y) * (px - x) else -1

    def detour(step: tuple[Hex, Hex]) -> float:
        return sum(segments.length(hexes.centre(at), middle) for at in step)

    return min((s for s in steps if side(s[0]) * side(s[1]) < 0), key=detour, default=None)
