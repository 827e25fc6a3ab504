"""Cutting a door or a window out of a wall, and finding the step that goes through it."""

import math
from collections.abc import Callable, Container, Iterator, Sequence
from functools import cache
from itertools import accumulate, pairwise

from actioncount.geometry import hexes, lattice, segments
from actioncount.geometry.hexes import Hex, Point
from actioncount.geometry.segments import Segment, SegmentIndex

_ON_THE_WALL = 0.004
"""In hex widths: a little more than rounding can move a point."""
_HALF_WIDTH = 0.5
_LEAST_OVERLAP = 0.1
_MOST_SHIFT = 0.1
_STEPS_SOUGHT_WITHIN = 2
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


def _is_near(wall: Sequence[Point], opening: Segment) -> bool:
    """A quick test, by the rectangles round each."""
    margin = round(_ON_THE_WALL * 2 * hexes.FINE)
    return all(
        min(own) - margin <= max(other) and min(other) <= max(own) + margin
        for own, other in zip(zip(*wall, strict=True), zip(*opening, strict=True), strict=True)
    )


def _cut_between(wall: Sequence[Point], ends: Segment) -> list[list[Point]] | None:
    first, second = ([(*at, end) for at in _positions(wall, end)] for end in ends)
    if not first or not second:
        return None
    closest = min(((a, b) for a in first for b in second), key=lambda ab: abs(ab[0][0] - ab[1][0]))
    (near, before, start), (far, after, end) = sorted(closest)
    # A wall may touch both ends and yet go some long way round between them.
    if (far - near) * _STRAIGHT > segments.length(*ends):
        return None
    sides = ([*wall[: before + 1], start], [end, *wall[after + 1 :]])
    return [side for side in sides if len(set(side)) > 1]


def cut(wall: Sequence[Point], opening: Segment) -> list[list[Point]] | None:
    """Return what is left on either side, or None if no part of the opening is in this wall."""
    if not _is_near(wall, opening):
        return None
    if (sides := _cut_between(wall, opening)) is not None:
        return sides
    # The wall of the room next door may turn a corner part of the way across the opening.
    for piece in pairwise(wall):
        shared = {end for end in opening if segments.gap(end, piece) <= _ON_THE_WALL}
        shared |= {end for end in piece if segments.gap(end, opening) <= _ON_THE_WALL}
        if shared and segments.length(min(shared), max(shared)) > _LEAST_OVERLAP:
            return _cut_between(wall, (min(shared), max(shared)))
    return None


def _point_on(piece: Segment, share: float) -> Point:
    """Prefer a point exactly in line: a bend, however slight, could move the wall past a centre."""
    (x, y), (to_x, to_y) = piece
    exact_points = math.gcd(to_x - x, to_y - y)
    if segments.length(*piece) < exact_points * _MOST_SHIFT:
        share = round(share * exact_points) / exact_points
    return segments.point_along(piece, share)


def _walk(points: Sequence[Point], length: float) -> Point:
    """Go that far along a wall, but not round a corner."""
    gone = 0.0
    for at, onward in pairwise(points):
        step = segments.length(at, onward)
        if _is_corner(points[0], at, onward):
            return at
        if step and gone + step >= length:
            return _point_on((at, onward), (length - gone) / step)
        gone += step
    return points[-1]


def _is_corner(before: Point, at: Point, after: Point) -> bool:
    (x, y), (mid_x, mid_y), (to_x, to_y) = map(hexes.on_plane, (before, at, after))
    straight_on = (mid_x - x) * (to_x - mid_x) + (mid_y - y) * (to_y - mid_y)
    return straight_on < _STRAIGHT * segments.length(before, at) * segments.length(at, after)


def span(wall: Sequence[Point], piece: int, near: Point) -> Segment:
    """Return a hex-wide stretch of a wall, about where one piece of it passes `near`."""
    host = (wall[piece], wall[piece + 1])
    middle = _point_on(host, segments.nearest_share(near, host))
    return (
        _walk([middle, *wall[piece::-1]], _HALF_WIDTH),
        _walk([middle, *wall[piece + 1 :]], _HALF_WIDTH),
    )


def forced_step(
    index: SegmentIndex, opening: int, taken: Callable[[Hex, Hex], bool] = lambda *_: False
) -> tuple[Hex, Hex] | None:
    """Return the nearest step to let through an opening, if none goes cleanly through it.

    `taken` tells which steps are in use already, and so can't be given to this opening.
    """
    doorway = index.segments[opening]
    middle = segments.point_along(doorway, 0.5)

    def steps() -> Iterator[tuple[Hex, Hex]]:
        for radius in range(_STEPS_SOUGHT_WITHIN + 1):
            for at in hexes.ring(hexes.hex_at(middle), radius):
                yield from ((at, onward) for onward in hexes.neighbours(at)[:3])

    if any([met for _, met in index.between(*step)] == [opening] for step in steps()):
        return None

    @cache
    def side(at: Hex) -> int:
        """Return which side of the opening a hex is on; 0 if something else stands between them."""
        if any(met != opening for _, met in index.between_points(index.footing(at), middle)):
            return 0
        return 1 if segments.is_to_the_right(index.footing(at), doorway) else -1

    def detour(step: tuple[Hex, Hex]) -> float:
        return sum(segments.length(index.footing(at), middle) for at in step)

    free = (step for step in steps() if side(step[0]) * side(step[1]) < 0 and not taken(*step))
    return min(free, key=detour, default=None)


def bent_step(
    index: SegmentIndex, start: Point, end: Point, openings: Container[int]
) -> list[int] | None:
    """Return the openings on the best way that bends once and meets no wall; None if none does."""
    start, end = sorted((start, end))
    best = None
    for bend in lattice.around(segments.point_along((start, end), 0.5)):
        met = [number for _, number in index.between_points(start, bend)]
        if all(number in openings for number in met):
            met += [number for _, number in index.between_points(bend, end)]
            if not met:
                return []
            if all(number in openings for number in met) and (not best or len(met) < len(best)):
                best = met
    return best
