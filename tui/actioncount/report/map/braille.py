"""Straight lines in braille dots, which are two across a cell and four down it."""

import math
from collections import defaultdict

from actioncount.geometry.segments import Segment
from actioncount.report.map.signs import Pen, Sign
from actioncount.report.map.viewport import CLOSEST, Spot, Viewport

BLANK = 0x2800
BITS = ((0x01, 0x02, 0x04, 0x40), (0x08, 0x10, 0x20, 0x80))
"""What each dot adds to a blank character, by its column and then its row."""


def is_braille(character: str) -> bool:
    return BLANK <= ord(character) <= BLANK + 0xFF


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
        bits, roles, dashes, role = self._bits, self._roles, pen.dashes, pen.role
        for along in range(max(0, math.floor(first)), min(length, math.floor(last) + thickness)):
            if dashes[(along + origin) % len(dashes)] == " ":
                continue
            rise = slope and slope * (min(max(along + 0.5, first), last) - first)
            beside = math.floor(side + rise)
            for across in range(beside, beside + thickness):
                if 0 <= across < breadth:
                    column, row = (across, along) if is_steep else (along, across)
                    bits[spot := (column >> 1, row >> 2)] |= BITS[column & 1][row & 3]
                    roles[spot] = role
