"""Straight lines in braille dots, which are two across a cell and four down it."""

import math
from collections import defaultdict
from functools import cache, lru_cache

from actioncount.geometry.segments import Segment
from actioncount.report.map.signs import Pen, Sign
from actioncount.report.map.viewport import CLOSEST, Spot, Viewport

BLANK = 0x2800
BITS = ((0x01, 0x02, 0x04, 0x40), (0x08, 0x10, 0x20, 0x80))
"""What each dot adds to a blank character, by its column and then its row."""


def is_braille(character: str) -> bool:
    return BLANK <= ord(character) <= BLANK + 0xFF


@lru_cache(maxsize=4_096)
def _by_cell(dots: range, size: int) -> list[tuple[int, range]]:
    """Split a run of dots: each cell that it enters, and which of that cell's dots it covers."""
    cells = range(dots[0] // size, dots[-1] // size + 1) if dots else ()
    return [
        (n, range(max(0, dots.start - n * size), min(size, dots.stop - n * size))) for n in cells
    ]


@cache
def _block(columns: range, rows: range) -> int:
    return sum(BITS[column][row] for column in columns for row in rows)


class Dots:
    def __init__(self, view: Viewport) -> None:
        self._view = view
        self._bits: defaultdict[Spot, int] = defaultdict(int)
        self._roles: dict[Spot, str] = {}

    def signs(self) -> dict[Spot, Sign]:
        characters = [chr(BLANK + bits) for bits in self._bits.values()]
        return dict(
            zip(self._roles, zip(characters, self._roles.values(), strict=True), strict=True)
        )

    def draw(self, segment: Segment, pen: Pen) -> None:
        """Only the part in view is walked, so a line may be of any length."""
        view = self._view
        thickness = 2 if pen.is_thick and view.shows_each_hex else 1
        # Up close, a wall runs through the middle of its cells, and a thick one straddles that.
        back = 1 if thickness > 1 and view.zoom == CLOSEST else 0
        (x, y), (to_x, to_y) = view.exactly(segment[0]), view.exactly(segment[1])
        start, end = (x * 2 - back, y * 4 - back), (to_x * 2 - back, to_y * 4 - back)
        if is_steep := abs(end[1] - start[1]) > abs(end[0] - start[0]):
            start, end = start[::-1], end[::-1]
        (first, side), (last, last_side) = (start, end) if start <= end else (end, start)
        slope = (last_side - side) / (last - first or 1)
        length, breadth, origin = view.width * 2, view.height * 4, view.left * 2
        if is_steep:
            length, breadth, origin = breadth, length, view.top * 4
        alongs = range(max(0, math.floor(first)), min(length, math.floor(last) + thickness))
        bits, roles, dashes, role = self._bits, self._roles, pen.dashes, pen.role
        if not slope and " " not in dashes:  # Most walls are like this, and go a cell at a time.
            acrosses = range(max(0, math.floor(side)), min(breadth, math.floor(side) + thickness))
            columns, rows = (acrosses, alongs) if is_steep else (alongs, acrosses)
            for x, in_cell in _by_cell(columns, 2):
                for y, down_cell in _by_cell(rows, 4):
                    bits[x, y] |= _block(in_cell, down_cell)
                    roles[x, y] = role
            return
        for along in alongs:
            if dashes[(along + origin) % len(dashes)] == " ":
                continue
            beside = math.floor(side + slope * (min(max(along + 0.5, first), last) - first))
            for across in range(max(0, beside), min(breadth, beside + thickness)):
                column, row = (across, along) if is_steep else (along, across)
                bits[spot := (column >> 1, row >> 2)] |= BITS[column & 1][row & 3]
                roles[spot] = role
