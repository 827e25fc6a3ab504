"""Finding room on the map for the names of places."""

import unicodedata
from collections.abc import Container

from msgspec import Struct

from actioncount.campaign.state import Place
from actioncount.geometry.areas import Area
from actioncount.report.map.labels import is_wide
from actioncount.report.map.signs import Sign
from actioncount.report.map.viewport import Spot, Viewport

_LONGEST_NAME = 20
_ROWS_TRIED = 4
_NAME_ROLE = "dim italic"


class Name(Struct, frozen=True):
    cells: list[str]
    """A wide character is followed by an empty string."""
    starts: list[Spot]
    """Where it could go, the best first."""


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
    elif view.shows_detail:
        rows += beside
    return [(x, y) for y in rows for x in columns]


def in_view(places: list[Place], view: Viewport) -> list[Name]:
    """The smallest place comes first, since it has the least room."""
    found = []
    for place in reversed(places):
        cells = _cells_of(place.name)
        if place.area and (starts := _starts(place.area, len(cells), view)):
            found.append(Name(cells, starts))
    return found


def signs(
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
