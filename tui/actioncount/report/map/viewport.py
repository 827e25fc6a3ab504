"""Which part of the map is in view, and where each hex falls among the character cells."""

import math
from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

from msgspec import Struct

from actioncount.geometry import hexes
from actioncount.geometry.areas import Area, rectangle
from actioncount.geometry.hexes import FINE, Hex, Point

Spot = tuple[int, int]
"""A cell's column and row, from the top left of the view."""

CLOSEST, FURTHEST = 0, 11
"""Zooms. At the closest a hex is 4 cells by 2, and each step out halves that."""
LAST_SHOWING_EACH_HEX = 1
_LAST_SHOWING_DETAIL = 2
_ROOM_FOR_A_LABEL = 3


class Band(Struct, frozen=True):
    """The hexes that a view shows of one row."""

    row: int
    y: int
    x: int
    """With `y`, the middle cell of its first hex."""
    columns: list[int]


class Viewport(NamedTuple):
    zoom: int
    left: int
    top: int
    """In cells at this zoom, from hex 0,0."""
    width: int
    height: int

    @property
    def across(self) -> float:
        """Cells to a column of hexes."""
        return 4 / (1 << self.zoom)

    @property
    def down(self) -> float:
        return 2 / (1 << self.zoom)

    @property
    def shows_each_hex(self) -> bool:
        return self.zoom <= LAST_SHOWING_EACH_HEX

    @property
    def shows_detail(self) -> bool:
        return self.zoom <= _LAST_SHOWING_DETAIL

    def exactly(self, points: Iterable[Point]) -> list[tuple[float, float]]:
        """Return where points fall, in cells and their fractions."""
        size, left, top = FINE << self.zoom, self.left, self.top
        return [(x * 4 / size + 0.5 - left, y * 2 / size + 0.5 - top) for x, y in points]

    def spot_of_point(self, point: Point) -> Spot:
        [(x, y)] = self.exactly([point])
        return math.floor(x), math.floor(y)

    def spot(self, at: Hex) -> Spot:
        return self.spots([at])[0]

    def spots(self, wanted: Iterable[Hex]) -> list[Spot]:
        """As `spot_of_point` for their centres, in whole numbers, which is quicker."""
        zoom, left, top, _, _ = self
        half = (1 << zoom) // 2
        return [
            (((4 * column + 2 * (row & 1) + half) >> zoom) - left, ((2 * row + half) >> zoom) - top)
            for column, row in wanted
        ]

    def holds(self, spot: Spot) -> bool:
        return 0 <= spot[0] < self.width and 0 <= spot[1] < self.height

    def shows(self, at: Hex) -> bool:
        return self.holds(self.spot(at))

    def hex_at(self, spot: Spot) -> Hex:
        """Return the hex that a cell shows, which may be off the grid."""
        x, y = spot[0] + self.left, spot[1] + self.top
        if self.zoom == CLOSEST:
            row = (y + 1) // 2
            return (x + 1 - 2 * (row & 1)) // 4, row
        if self.shows_each_hex:
            return (x - (y & 1)) // 2, y
        return round(x / self.across), round(y / self.down)

    @property
    def area(self) -> Area:
        return rectangle(self.hex_at((-2, -1)), self.hex_at((self.width + 1, self.height)))

    def bands(self) -> Iterator[Band]:
        """Yield each row of hexes in view. Further out, it has a hex for every other cell."""
        row_step, step = (2, 4) if self.zoom == CLOSEST else (1, 2)
        staggered: dict[int, tuple[int, list[int]]] = {}
        for y in range(-(self.top % row_step), self.height + row_step - 1, row_step):
            stagger, row = ((y + self.top) // row_step & 1) * step // 2, self.hex_at((0, y))[1]
            if stagger not in staggered:
                xs = range((stagger - self.left) % step - step, self.width + 1, step)
                on_grid = {x: c for x in xs if 0 <= (c := self.hex_at((x, y))[0]) <= hexes.LAST}
                staggered[stagger] = min(on_grid, default=0), list(on_grid.values())
            if 0 <= row <= hexes.LAST:
                yield Band(row, y, *staggered[stagger])

    def panned(self, across: int, down: int) -> "Viewport":
        """Move by some cells, but no further than leaves the edge of the grid in view."""
        right, bottom = hexes.LAST * self.across, hexes.LAST * self.down
        left = min(self.left + across, int(right) + 2 * _ROOM_FOR_A_LABEL - self.width)
        top = min(self.top + down, int(bottom) + 2 - self.height)
        return self._replace(left=max(-2, left), top=max(-1 if self.zoom == CLOSEST else 0, top))

    def zoomed(self, zoom: int, about: Hex) -> "Viewport":
        """Change the zoom, keeping a hex where it is on the screen."""
        view = self._replace(zoom=max(CLOSEST, min(zoom, FURTHEST)))
        (x, y), (was_x, was_y) = view.spot(about), self.spot(about)
        return view.panned(x - was_x, y - was_y)

    def _box(self, wanted: Sequence[Hex]) -> tuple[int, int, int, int]:
        """Return the first and last columns and rows of cells that the hexes' labels need."""
        xs, ys = zip(*self.spots(wanted), strict=True)
        return min(xs), max(xs) + _ROOM_FOR_A_LABEL - 1, min(ys), max(ys)

    def has_room_for(self, wanted: Sequence[Hex]) -> bool:
        left, right, top, bottom = self._box(wanted)
        return right - left < self.width and bottom - top < self.height

    def centred(self, wanted: Sequence[Hex]) -> "Viewport":
        left, right, top, bottom = self._box(wanted)
        return self.panned(
            (left + right + 2 - self.width) // 2, (top + bottom + 2 - self.height) // 2
        )

    def showing(self, wanted: Sequence[Hex]) -> "Viewport":
        """Return this view if it shows the hexes; else pan, and zoom out if that is not enough."""
        if all(map(self.holds, self.spots(wanted))):
            return self
        view = self
        while view.zoom < FURTHEST and not view.has_room_for(wanted):
            view = view._replace(zoom=view.zoom + 1)
        if view.zoom != self.zoom:
            return view.centred(wanted)
        left, right, top, bottom = self._box(wanted)
        return self.panned(_shift(left, right, self.width), _shift(top, bottom, self.height))


def _shift(first: int, last: int, length: int) -> int:
    """Return how far to pan along one axis. It overshoots, so that the next step need not pan."""
    spare = min(length // 4, (length - (last - first + 1)) // 2)
    if first < 0:
        return first - spare
    return last - length + 1 + spare if last >= length else 0


def fitted(wanted: Sequence[Hex], width: int, height: int) -> Viewport:
    """Return the closest view that shows all the hexes."""
    views = (Viewport(zoom, 0, 0, width, height) for zoom in range(CLOSEST, FURTHEST + 1))
    return next(v for v in views if v.zoom == FURTHEST or v.has_room_for(wanted)).centred(wanted)
