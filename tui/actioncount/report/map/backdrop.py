"""What stays put while figures move, as rows of cells: the ground, and the fixtures on it."""

from collections.abc import Callable
from functools import cache
from itertools import chain
from operator import itemgetter

from actioncount.report.map import signs
from actioncount.report.map.signs import Sign
from actioncount.report.map.viewport import CLOSEST, Spot, Viewport

Cell = tuple[str, str, str]
"""A character, its role, and the role of the shade behind it."""
Tint = tuple[Sign, str]
"""A hex's sign and its shade."""
Ground = Callable[[int, list[int]], list[Tint]]
"""Given a row and some of its columns, returns how those hexes appear."""

_BLANK = (" ", "ground", "")
_UPPER, _LOWER, _SMALL = map(itemgetter, range(3))


@cache
def _patch(tint: Tint) -> tuple[list[Cell], list[Cell], list[Cell]]:
    """Return a hex's upper and lower cells at the closest zoom, and its cells at any other."""
    (character, role), shade = tint
    sign, bare = (character, role, shade), (" ", role, shade) if shade else _BLANK
    corner = sign if role in signs.THICK_GROUND else bare
    return [bare, bare, bare, corner], [bare, sign, bare, bare], [sign, bare]


def _bare_ground(view: Viewport, ground: Ground) -> list[list[Cell]]:
    width, is_closest = view.width, view.zoom == CLOSEST
    blank = [_BLANK] * width
    rows = [list(blank) for _ in range(view.height)]
    for band in view.bands():
        patches = list(map(_patch, ground(band.row, band.columns)))
        x, y = band.x - 1 if is_closest else band.x, band.y  # Its first cell.
        for own_y, part in ((y - 1, _UPPER), (y, _LOWER)) if is_closest else ((y, _SMALL),):
            if 0 <= own_y < view.height:
                cells = [*blank[: max(0, x)], *chain.from_iterable(map(part, patches)), *blank]
                rows[own_y] = cells[max(0, -x) :][:width]
    return rows


def ground_rows(view: Viewport, ground: Ground, fixtures: dict[Spot, Sign]) -> list[list[Cell]]:
    rows, solid = _bare_ground(view, ground), signs.PENS["wall"].role
    for (x, y), (character, role) in fixtures.items():
        rows[y][x] = (character, role, "" if role == solid else rows[y][x][2])
    # Up close, an odd row's hex reaches one cell past a wall, and must not shade the far side.
    for x, y in fixtures if view.zoom == CLOSEST else ():
        if x + 2 >= view.width or (x + 1, y) in fixtures or rows[y][x + 1] == rows[y][x + 2]:
            continue
        is_upright = (x, y - 1) in fixtures or (x, y + 1) in fixtures
        if is_upright and view.hex_at((x - 2, y)) == view.hex_at((x + 1, y)):
            rows[y][x + 1] = (" ", "ground", rows[y][x + 2][2])
    return rows
