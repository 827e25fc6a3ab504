"""Straight pieces of wall, and which of them a line crosses."""

import math
from collections.abc import Iterator, Sequence

from actioncount.geometry import hexes
from actioncount.geometry.hexes import Hex, Point

Segment = tuple[Point, Point]
Crossing = tuple[float, int]
"""How far along the line it is, from 0 to 1, and the segment's index."""

_CELL = 6 * hexes.FINE
_LINES_REMEMBERED = 200_000


def crossing(start: Point, end: Point, segment: Segment) -> float | None:
    """Return how far along the line it meets the segment. Touching the segment's end counts.

    A `start` or an `end` that lies on the segment is taken to be a hair to its south-east, so that
    nobody stands in a wall, and the answer is the same from both ends.
    """
    (x, y), (to_x, to_y) = segment
    across, down = to_x - x, to_y - y
    near = across * (start[1] - y) - down * (start[0] - x)
    far = across * (end[1] - y) - down * (end[0] - x)
    hair = -down or across
    if ((near or hair) > 0) == ((far or hair) > 0):
        return None
    run, fall = end[0] - start[0], end[1] - start[1]
    first = run * (y - start[1]) - fall * (x - start[0])
    second = run * (to_y - start[1]) - fall * (to_x - start[0])
    return near / (near - far) if first * second <= 0 else None


def nearest_share(point: Point, segment: Segment) -> float:
    """Return how far along the segment, from 0 to 1, its nearest point to `point` is."""
    (px, py), (x, y), (to_x, to_y) = map(hexes.on_plane, (point, *segment))
    across, down = to_x - x, to_y - y
    return min(1, max(0, ((px - x) * across + (py - y) * down) / (across**2 + down**2 or 1)))


def point_along(segment: Segment, share: float) -> Point:
    (x, y), (to_x, to_y) = segment
    return round(x + (to_x - x) * share), round(y + (to_y - y) * share)


def length(first: Point, second: Point) -> float:
    """In hex widths."""
    return math.dist(hexes.on_plane(first), hexes.on_plane(second))


def gap(point: Point, segment: Segment) -> float:
    """In hex widths."""
    return length(point, point_along(segment, nearest_share(point, segment)))


def _cells(first: Point, second: Point) -> Iterator[tuple[int, int]]:
    """Yield every cell of the index that a line touches, and perhaps a few beside them."""
    (x, y), (to_x, to_y) = sorted((first, second))
    for column in range(x // _CELL, to_x // _CELL + 1):
        low, high = y, to_y
        if x != to_x:
            ends = (max(x, column * _CELL), min(to_x, (column + 1) * _CELL))
            low, high = (y + (to_y - y) * (end - x) // (to_x - x) for end in ends)
        for row in range(min(low, high) // _CELL, (max(low, high) + 1) // _CELL + 1):
            yield column, row


class SegmentIndex:
    """Segments sorted into square cells, so that a line is tested only against those near it."""

    def __init__(self, segments: Sequence[Segment]) -> None:
        self.segments = segments
        self._in_cell: dict[tuple[int, int], list[int]] = {}
        self._crossed: dict[tuple[Hex, Hex], tuple[Crossing, ...]] = {}
        for index, segment in enumerate(segments):
            for cell in _cells(*segment):
                self._in_cell.setdefault(cell, []).append(index)

    def between_points(self, start: Point, end: Point) -> tuple[Crossing, ...]:
        """Return what the line crosses, in order."""
        nearby = {index for cell in _cells(start, end) for index in self._in_cell.get(cell, ())}
        met = ((crossing(start, end, self.segments[index]), index) for index in nearby)
        return tuple(sorted((share, index) for share, index in met if share is not None))

    def between(self, first: Hex, second: Hex) -> tuple[Crossing, ...]:
        if not self._in_cell:
            return ()
        if (found := self._crossed.get((first, second))) is None:
            if len(self._crossed) >= _LINES_REMEMBERED:
                self._crossed.clear()
            found = self.between_points(hexes.centre(first), hexes.centre(second))
            self._crossed[first, second] = found
        return found

    def within(self, north_west: Point, south_east: Point) -> list[int]:
        """Return the segments that may lie in a rectangle."""
        columns, rows = (
            range(a // _CELL, b // _CELL + 1) for a, b in zip(north_west, south_east, strict=True)
        )
        if len(columns) * len(rows) > len(self._in_cell):
            cells = [cell for cell in self._in_cell if cell[0] in columns and cell[1] in rows]
        else:
            cells = [(column, row) for column in columns for row in rows]
        return sorted({index for cell in cells for index in self._in_cell.get(cell, ())})

    def near(self, point: Point, reach: float) -> list[int]:
        """Return the segments within `reach` hex widths, the nearest first."""
        (x, y), margin = point, round(reach / hexes.ROW_HEIGHT * hexes.FINE)
        around = self.within((x - margin, y - margin), (x + margin, y + margin))
        gaps = ((gap(point, self.segments[index]), index) for index in around)
        return [index for distance, index in sorted(gaps) if distance <= reach]
