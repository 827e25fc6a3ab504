"""Straight lines in braille dots, which are two across a cell and four down it."""

from collections.abc import Iterator
from functools import cache, lru_cache
from itertools import accumulate, chain, compress, count, repeat
from math import floor
from operator import and_

from actioncount.geometry.segments import Segment
from actioncount.report.map.signs import Pen, Sign
from actioncount.report.map.viewport import CLOSEST, Spot, Viewport

BLANK = 0x2800
BITS = ((0x01, 0x02, 0x04, 0x40), (0x08, 0x10, 0x20, 0x80))
"""What each dot adds to a blank character, by its column and then its row."""


def is_braille(character: str) -> bool:
    return BLANK <= ord(character) <= BLANK + 0xFF


@cache
def _signs(role: str) -> list[Sign]:
    return [(chr(BLANK + bits), role) for bits in range(0x100)]


@lru_cache(maxsize=4)
def _left_of(width: int) -> list[int]:
    """For each column of dots, and one more, return the mask of all the dots to the left of it."""
    columns = (sum(BITS[column & 1]) << 8 * (column >> 1) for column in range(width * 2))
    return list(accumulate(columns, initial=0))


class Dots:
    """A row of cells is one number, with a byte for each, so a line is drawn along it at once."""

    def __init__(self, view: Viewport) -> None:
        self._view = view
        self._layers: list[tuple[str, list[int]]] = []

    def signs(self) -> dict[Spot, Sign]:
        """Where lines share a cell, the last drawn gives it its role."""
        found: dict[Spot, Sign] = {}
        width, so_far = self._view.width, [0] * self._view.height
        for role, rows in self._layers:
            for y in compress(count(), rows):
                so_far[y] |= rows[y]
                own, every = (row[y].to_bytes(width, "little") for row in (rows, so_far))
                spots = zip(compress(count(), own), repeat(y))
                found.update(
                    zip(spots, map(_signs(role).__getitem__, compress(every, own)), strict=True)
                )
        return found

    def draw(self, segments: list[Segment], pen: Pen) -> None:
        if not segments:
            return
        width, height = self._view.width, self._view.height
        left_of, dots = _left_of(width), [0] * (height * 4)
        for left, right, top, bottom in self._blocks(segments, pen):
            across = left_of[right] - left_of[left]
            for row in range(top, bottom):
                dots[row] |= across
        # Each row of dots has set all four rows of its cells' bits, and keeps only its own.
        masks = [int.from_bytes(bytes([sum(bits)]) * width) for bits in zip(*BITS, strict=True)]
        rows = [sum(map(and_, dots[y * 4 : y * 4 + 4], masks)) for y in range(height)]
        self._layers.append((pen.role, rows))

    def _blocks(self, segments: list[Segment], pen: Pen) -> Iterator[tuple[int, int, int, int]]:
        """Yield the lines as rectangles of dots: left, right, top and bottom, with ends left out.

        Only the part in view is walked, so a line may be of any length.
        """
        view, dashes = self._view, pen.dashes
        thickness = 2 if pen.is_thick and view.shows_each_hex else 1
        # Up close, a wall runs through the middle of its cells, and a thick one straddles that.
        back = 1 if thickness > 1 and view.zoom == CLOSEST else 0
        ends = [(x * 2 - back, y * 4 - back) for x, y in view.exactly(chain(*segments))]
        lying = (view.width * 2, view.height * 4, view.left * 2)
        upright = (view.height * 4, view.width * 2, view.top * 4)
        for start, end in zip(ends[::2], ends[1::2], strict=True):
            # A steep line is worked out with x and y swapped, so that it runs along the first.
            if is_steep := abs(end[1] - start[1]) > abs(end[0] - start[0]):
                start, end = start[::-1], end[::-1]
            (first, side), (last, last_side) = (start, end) if start <= end else (end, start)
            length, breadth, origin = upright if is_steep else lying
            begin, stop = max(0, floor(first)), min(length, floor(last) + thickness)
            if side == last_side and " " not in dashes:
                stretches = [(begin, stop, floor(side))] if begin < stop else []
            else:
                slope = (last_side - side) / (last - first or 1)
                stretches = [
                    (n, n + 1, floor(side + slope * (min(max(n + 0.5, first), last) - first)))
                    for n in range(begin, stop)
                    if dashes[(n + origin) % len(dashes)] != " "
                ]
            for head, tail, beside in stretches:
                near, far = max(0, beside), min(breadth, beside + thickness)
                if near < far:
                    yield (near, far, head, tail) if is_steep else (head, tail, near, far)
