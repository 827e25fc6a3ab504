"""Which stretches of wall can be seen from which hexes, so that a player knows only those."""

from collections.abc import Iterator
from functools import lru_cache
from itertools import pairwise
from typing import NamedTuple

from actioncount.campaign.phoenix.map.walls import Layout
from actioncount.geometry import hexes, segments
from actioncount.geometry.hexes import FINE, Hex
from actioncount.geometry.segments import Segment

_CUT_EVERY = FINE // 2
_REACH = 1.0
_AT_THE_WALL = 0.999
"""A line that gets this far along has reached the wall, and whatever it then meets lies in it."""


class Face(NamedTuple):
    """Half a hex of wall, or less."""

    segment: Segment
    seen_from: list[Hex]


def _cut_up(segment: Segment) -> Iterator[Segment]:
    """Cut on a fixed grid, so that the cuts tell nothing of where an unseen end lies."""
    start, end = sorted(segment)
    axis = int(abs(end[1] - start[1]) > abs(end[0] - start[0]))
    start, end = sorted(segment, key=lambda point: point[axis])
    offset = hexes.corner((0, 0))[axis]
    first = start[axis] + _CUT_EVERY - (start[axis] - offset) % _CUT_EVERY
    shares = (
        (cut - start[axis]) / (end[axis] - start[axis])
        for cut in range(first, end[axis], _CUT_EVERY)
    )
    return pairwise([start, *(segments.point_along((start, end), share) for share in shares), end])


@lru_cache(maxsize=20_000)
def faces_of(layout: Layout, number: int, opaque_kinds: frozenset[str]) -> list[Face]:
    """A face is seen with any hex beside it, unless another wall or a door comes between."""
    index, faces = layout.index, []

    def is_clear(at: Hex, point: hexes.Point) -> bool:
        crossed = index.between_points(index.footing(at), point)
        return not any(
            other != number
            and share < _AT_THE_WALL
            and layout.pieces[other][0].kind in opaque_kinds
            for share, other in crossed
        )

    for piece in _cut_up(index.segments[number]):
        middle = segments.point_along(piece, 0.5)
        around = (hexes.hex_at(middle), *hexes.neighbours(hexes.hex_at(middle)))
        beside = (at for at in around if segments.length(hexes.centre(at), middle) <= _REACH)
        faces.append(Face(piece, [at for at in beside if is_clear(at, middle)]))
    return faces
