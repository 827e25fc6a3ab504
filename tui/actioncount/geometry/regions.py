"""Any set of hexes, as a mask of bits for each row, so that large ones combine quickly."""

import re
import zlib
from base64 import b64decode, b64encode
from collections.abc import Iterable, Iterator
from functools import lru_cache
from itertools import repeat

from msgspec import Struct

from actioncount.geometry import hexes
from actioncount.geometry.areas import Area
from actioncount.geometry.hexes import Hex

_RUN = re.compile("1+")


def columns(first: int, last: int) -> int:
    """Return the mask of a run of columns, less any that are off the grid."""
    first, last = max(first, 0), min(last, hexes.LAST)
    return (1 << last + 1) - (1 << first) if first <= last else 0


class Region(Struct, frozen=True):
    rows: dict[int, int] = {}
    """Bit n stands for column n. No row is empty."""

    def __bool__(self) -> bool:
        return bool(self.rows)

    def __contains__(self, at: Hex) -> bool:
        return at[0] >= 0 and bool(self.rows.get(at[1], 0) >> at[0] & 1)

    def __iter__(self) -> Iterator[Hex]:
        for row, mask in self.rows.items():
            for run in _RUN.finditer(f"{mask:b}"[::-1]):
                yield from zip(range(*run.span()), repeat(row))

    def __or__(self, other: "Region") -> "Region":
        own = self.rows
        return Region(own | {row: mask | own.get(row, 0) for row, mask in other.rows.items()})

    def __and__(self, other: "Region") -> "Region":
        return of_masks((row, mask & other.rows.get(row, 0)) for row, mask in self.rows.items())

    def __sub__(self, other: "Region") -> "Region":
        return of_masks((row, mask & ~other.rows.get(row, 0)) for row, mask in self.rows.items())

    @property
    def box(self) -> tuple[Hex, Hex]:
        """The corners of a rectangle that holds it. It must not be empty."""
        masks = self.rows.values()
        left = min((mask & -mask).bit_length() for mask in masks) - 1
        return (left, min(self.rows)), (max(masks).bit_length() - 1, max(self.rows))


def of_masks(masks: Iterable[tuple[int, int]]) -> Region:
    return Region({row: mask for row, mask in masks if mask and 0 <= row <= hexes.LAST})


def union(parts: Iterable[Region]) -> Region:
    rows: dict[int, int] = {}
    for part in parts:
        rows |= {row: mask | rows.get(row, 0) for row, mask in part.rows.items()}
    return Region(rows)


def of_hexes(members: Iterable[Hex]) -> Region:
    rows: dict[int, int] = {}
    for column, row in members:
        if 0 <= column <= hexes.LAST:
            rows[row] = rows.get(row, 0) | 1 << column
    return of_masks(rows.items())


@lru_cache(maxsize=256)
def of_area(area: Area) -> Region:
    (left, top), (right, bottom) = area.box
    if area.to:
        mask = columns(left, right)
        return of_masks((row, mask) for row in range(top, bottom + 1))
    column, middle = area.hex

    def across(row: int) -> int:
        """Work in half hexes, since every other row is staggered."""
        centre = 2 * column + (middle & 1) - (row & 1)
        reach = 2 * area.radius - abs(row - middle)
        return columns((centre - reach) // 2, (centre + reach) // 2)

    return of_masks((row, across(row)) for row in range(top, bottom + 1))


def to_text(region: Region) -> str:
    """Write its corner, then the start and length of each row's runs, and compress that."""
    (left, top), (_, bottom) = region.box
    lines = [f"{left} {top}"]
    for row in range(top, bottom + 1):
        runs = _RUN.finditer(f"{region.rows.get(row, 0) >> left:b}"[::-1])
        lines.append(" ".join(f"{run.start()} {len(run[0])}" for run in runs))
    return b64encode(zlib.compress("\n".join(lines).encode())).decode()


@lru_cache(maxsize=1024)
def from_text(text: str) -> Region:
    """Raise ValueError if the text did not come from `to_text`."""
    try:
        corner, *lines = zlib.decompress(b64decode(text)).decode().split("\n")
    except zlib.error as error:
        raise ValueError(error) from error
    left, top = map(int, corner.split())

    def mask(line: str) -> int:
        numbers = map(int, line.split())
        runs = zip(numbers, numbers, strict=True)
        return sum(columns(left + start, left + start + length - 1) for start, length in runs)

    return of_masks(enumerate(map(mask, lines), top))
