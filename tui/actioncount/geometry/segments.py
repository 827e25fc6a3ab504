"""Straight pieces of wall, and which of them a line crosses."""

import math
from bisect import bisect, bisect_left
from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import cached_property
from itertools import product

from actioncount.geometry import hexes
from actioncount.geometry.hexes import Hex, Point

Segment = tuple[Point, Point]
Crossing = tuple[float, int]
"""How far along the line it is, from 0 to 1, and the segment's index."""

_LINES_REMEMBERED = 200_000
_FEW_SEGMENTS = 32
"""To test this many is quicker than to find which lie along a line."""
_STEP_REACH = 2
"""No step ends further than this many columns or rows from where its first hex begins."""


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


def is_to_the_right(point: Point, segment: Segment) -> bool:
    """Say which side of a segment's line a point is on, by the same rule as `crossing`."""
    (x, y), (to_x, to_y) = segment
    across, down = to_x - x, to_y - y
    return (across * (point[1] - y) - down * (point[0] - x) or -down or across) > 0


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


def _cells(first: Point, second: Point, size: int) -> Iterator[tuple[int, int]]:
    """Yield every cell of the index that a line touches, and perhaps a few beside them."""
    (x, y), (to_x, to_y) = (first, second) if first <= second else (second, first)
    entry, last = y, to_x // size
    for column in range(x // size, last + 1):
        leaving = (
            to_y if column == last else y + (to_y - y) * ((column + 1) * size - x) // (to_x - x)
        )
        low, high = (entry, leaving) if entry <= leaving else (leaving, entry)
        for row in range(low // size, (high + 1) // size + 1):
            yield column, row
        entry = leaving


class SegmentIndex:
    """Segments sorted into square cells, so that a line is tested only against those near it."""

    def __init__(
        self, segments: Sequence[Segment], footings: Iterable[Point] = (), cell_hexes: int = 3
    ) -> None:
        """Each of `footings` stands in for the centre of the hex that it lies in."""
        self.segments = segments
        self._footings = {hexes.hex_at(point): point for point in footings}
        self._cell_hexes, self._size = cell_hexes, cell_hexes * hexes.FINE
        self._in_cell: dict[tuple[int, int], list[int]] = {}
        self._crossed: dict[tuple[Hex, Hex], tuple[Crossing, ...]] = {}
        for index, segment in enumerate(segments):
            for cell in _cells(*segment, self._size):
                self._in_cell.setdefault(cell, []).append(index)

    @property
    def most_in_a_cell(self) -> int:
        return max(map(len, self._in_cell.values()), default=0)

    @cached_property
    def _cells_near_segments(self) -> set[tuple[int, int]]:
        reach = -(-_STEP_REACH // self._cell_hexes)
        around = list(product(range(-reach, reach + 1), repeat=2))
        return {(x + across, y + down) for x, y in self._in_cell for across, down in around}

    @cached_property
    def _columns_in_row(self) -> dict[int, list[int]]:
        filled: dict[int, list[int]] = {}
        for column, row in sorted(self._in_cell):
            filled.setdefault(row, []).append(column)
        return filled

    def in_strip(self, y: int, west: float, east: float) -> Iterator[list[int]]:
        """Yield the segments of each cell between two points, in the row of cells that holds y."""
        row = y // self._size
        filled = self._columns_in_row.get(row, [])
        first, stop = bisect_left(filled, west // self._size), bisect(filled, east // self._size)
        return (self._in_cell[column, row] for column in filled[first:stop])

    def has_any_in_row(self, y: int) -> bool:
        return y // self._size in self._columns_in_row

    @property
    def off_centre(self) -> Iterable[Hex]:
        """The hexes that have a footing."""
        return self._footings.keys()

    def is_in_the_open(self, at: Hex) -> bool:
        """A quick test: if it holds, no step from the hex crosses anything."""
        cell = at[0] // self._cell_hexes, at[1] // self._cell_hexes
        return cell not in self._cells_near_segments

    def footing(self, at: Hex) -> Point:
        """Return where lines to and from a hex end."""
        return self._footings.get(at) or hexes.centre(at)

    def between_points(self, start: Point, end: Point) -> tuple[Crossing, ...]:
        """Return what the line crosses, in order."""
        nearby, segments = set(self._astride(start, end)), self.segments
        met = [(at, n) for n in nearby if (at := crossing(start, end, segments[n])) is not None]
        return tuple(sorted(met))

    def between(self, first: Hex, second: Hex) -> tuple[Crossing, ...]:
        if not self._in_cell:
            return ()
        if (found := self._crossed.get((first, second))) is None:
            if len(self._crossed) >= _LINES_REMEMBERED:
                self._crossed.clear()
            found = self.between_points(self.footing(first), self.footing(second))
            self._crossed[first, second] = found
        return found

    def any_between(
        self, start: Point, end: Point, counts: Callable[[int], bool], likely: int | None = None
    ) -> int | None:
        """Return one segment that counts and that the line crosses, without finding the rest.

        The `likely` one is tried first, and then its neighbours, which often adjoin it.
        """
        segments = self.segments
        for number in () if likely is None else (likely, likely - 1, likely + 1):
            is_listed = 0 <= number < len(segments)
            if is_listed and crossing(start, end, segments[number]) is not None and counts(number):
                return number
        for number in self._astride(start, end):
            if crossing(start, end, segments[number]) is not None and counts(number):
                return number
        return None

    def _astride(self, start: Point, end: Point) -> Iterator[int]:
        """Yield the nearby segments that have an end on each side of the line, some twice."""
        run, fall = end[0] - start[0], end[1] - start[1]
        level, segments = run * start[1] - fall * start[0], self.segments
        nearby: Iterable[Iterable[int]] = [range(len(segments))]
        if len(segments) > _FEW_SEGMENTS:
            nearby = filter(None, map(self._in_cell.get, _cells(start, end, self._size)))
        for numbers in nearby:
            for number in numbers:
                (x, y), (to_x, to_y) = segments[number]
                if (run * y - fall * x - level) * (run * to_y - fall * to_x - level) <= 0:
                    yield number

    def is_crossed(self, number: int, first: Hex, second: Hex) -> bool:
        return (
            crossing(self.footing(first), self.footing(second), self.segments[number]) is not None
        )

    def within(self, north_west: Point, south_east: Point) -> list[int]:
        """Return the segments that may lie in a rectangle."""
        columns, rows = (
            range(a // self._size, b // self._size + 1)
            for a, b in zip(north_west, south_east, strict=True)
        )
        if len(columns) * len(rows) > len(self._in_cell):
            cells = [cell for cell in self._in_cell if cell[0] in columns and cell[1] in rows]
        else:
            cells = [(column, row) for column in columns for row in rows]
        return sorted({index for cell in cells for index in self._in_cell.get(cell, ())})

    def by_hexes(self, box: tuple[Hex, Hex], margin: int) -> list[int]:
        """Return the segments that may lie in a rectangle of hexes, or `margin` hexes beyond it."""
        (left, top), (right, bottom) = box
        north_west = hexes.corner((left - margin, top - margin))
        return self.within(north_west, hexes.corner((right + 1 + margin, bottom + 1 + margin)))

    def along(self, line: Segment, reach: float) -> list[int]:
        """Return the segments that may lie within `reach` hex widths of a line."""
        margin = math.ceil(reach / hexes.ROW_HEIGHT / self._cell_hexes)
        around = list(product(range(-margin, margin + 1), repeat=2))
        cells = {(x + i, y + j) for x, y in _cells(*line, self._size) for i, j in around}
        return sorted({index for cell in cells for index in self._in_cell.get(cell, ())})

    def near(self, point: Point, reach: float) -> list[int]:
        """Return the segments within `reach` hex widths, the nearest first."""
        (x, y), margin = point, round(reach / hexes.ROW_HEIGHT * hexes.FINE)
        around = self.within((x - margin, y - margin), (x + margin, y + margin))
        gaps = ((gap(point, self.segments[index]), index) for index in around)
        return [index for distance, index in sorted(gaps) if distance <= reach]
