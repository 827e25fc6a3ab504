"""What stays put while figures move: the ground, the walls, and room for the places' names."""

import unicodedata
from collections.abc import Callable, Container
from functools import cache
from itertools import chain
from operator import itemgetter

from msgspec import Struct

from actioncount.campaign.chart import Chart, Stroke
from actioncount.campaign.state import Place
from actioncount.geometry import segments
from actioncount.geometry.areas import Area
from actioncount.report.map import signs
from actioncount.report.map.braille import Dots
from actioncount.report.map.labels import is_wide
from actioncount.report.map.signs import Sign
from actioncount.report.map.viewport import CLOSEST, Spot, Viewport

Cell = tuple[str, str, str]
"""A character, its role, and the role of the shade behind it."""
Tint = tuple[Sign, str]
"""A hex's sign and its shade."""
Ground = Callable[[int, list[int]], list[Tint]]
"""Given a row and some of its columns, returns how those hexes appear."""

_LAST_ZOOM_WITH_DETAIL = 2
_LONGEST_NAME = 20
_ROWS_TRIED = 4
_NAME_ROLE = "dim italic"
_BLANK = (" ", "ground", "")
_UPPER, _LOWER, _SMALL = map(itemgetter, range(3))


class Name(Struct, frozen=True):
    cells: list[str]
    """A wide character is followed by an empty string."""
    starts: list[Spot]
    """Where it could go, the best first."""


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
        x, y = band.x - is_closest, band.y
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


def _opening_sign(stroke: Stroke) -> Sign | None:
    if stroke.style != "window":
        return signs.DOORS.get(stroke.style)
    (x, y), (to_x, to_y) = stroke.segment
    return signs.WINDOW_ACROSS if abs(to_x - x) > abs(to_y - y) else signs.WINDOW_DOWN


def fixtures(chart: Chart, view: Viewport) -> dict[Spot, Sign]:
    """Return the cells of the walls, doors, windows and lamps."""
    strokes, dots = chart.strokes(view.area), Dots(view)
    for style, pen in signs.PENS.items():
        dots.draw([stroke.segment for stroke in strokes if stroke.style == style], pen)
    marks = {view.spot(lamp.hex): signs.LAMP for lamp in chart.lamps}
    for stroke in strokes:
        if stroke.style != "wall" and (sign := _opening_sign(stroke)):
            marks[view.spot_of_point(segments.point_along(stroke.segment, 0.5))] = sign
    if view.zoom > _LAST_ZOOM_WITH_DETAIL:  # They would hide the walls.
        return dots.signs()
    return dots.signs() | {spot: sign for spot, sign in marks.items() if view.holds(spot)}


def _cells_of(name: str) -> list[str]:
    cells: list[str] = []
    for character in name if len(name) <= _LONGEST_NAME else f"{name[: _LONGEST_NAME - 1]}…":
        if unicodedata.category(character) not in ("Mn", "Me", "Mc", "Cf"):
            cells += [character, ""] if is_wide(character) else [character]
    return cells


def _starts(area: Area, length: int, view: Viewport) -> list[Spot]:
    """Try the top rows of what is in view of the area, and then just outside it."""
    (left, top), (right, bottom) = map(view.spot, area.box)
    if right < 0 or bottom < 0 or left >= view.width or top >= view.height:
        return []
    left, top = max(left, 0), max(top, 0)
    right, bottom = min(right, view.width - 1), min(bottom, view.height - 1)
    middle = max(0, min((left + right + 2 - length) // 2, view.width - length))
    columns = (middle, left + 2, right - length) if right - left > length + 2 else (middle,)
    rows, beside = list(range(top, bottom + 1)[:_ROWS_TRIED]), [top - 1, bottom + 1]
    if area.size == 1:  # Its name would hide it.
        rows = beside + rows
    elif view.zoom <= _LAST_ZOOM_WITH_DETAIL:
        rows += beside
    return [(x, y) for y in rows for x in columns]


def names(places: list[Place], view: Viewport) -> list[Name]:
    """Return those in view. The smallest place comes first, since it has the least room."""
    found = []
    for place in reversed(places):
        cells = _cells_of(place.name)
        if place.area and (starts := _starts(place.area, len(cells), view)):
            found.append(Name(cells, starts))
    return found


def name_signs(
    wanted: list[Name], view: Viewport, walls: Container[Spot], others: set[Spot]
) -> dict[Spot, Sign]:
    """Write each name where it covers no wall, and has a space between it and anything else."""
    written: dict[Spot, Sign] = {}
    for name in wanted:
        for x, y in name.starts:
            padded = {(x + n, y): text for n, text in enumerate((" ", *name.cells, " "), -1)}
            letters = list(padded)[1:-1]
            is_clear = all(view.holds(spot) and spot not in walls for spot in letters)
            if is_clear and others.isdisjoint(padded) and written.keys().isdisjoint(letters):
                written |= {s: (text, _NAME_ROLE) for s, text in padded.items() if s not in walls}
                break
    return written
