"""The numbers of the columns along the top of the map, and of the rows down its side."""

from actioncount.geometry import hexes
from actioncount.geometry.hexes import Hex
from actioncount.report.map.signs import POINTED
from actioncount.report.map.viewport import Viewport

GUTTER = 4
"""The cells to the left of the map."""
_ROUND_NUMBERS = (1, 2, 5, 10, 20, 50, 100, 200, 500, 1_000, 2_000, 5_000)
_CELLS_APART = 7


def _numbers(first: int, last: int, cells_each: float, apart: int) -> range:
    step = next((n for n in _ROUND_NUMBERS if n * cells_each >= apart), hexes.LAST + 1)
    return range(max(0, first) // step * step, min(last, hexes.LAST) + 1, step)


def along_the_top(view: Viewport, cursor: Hex | None) -> list[tuple[str, str]]:
    """Each number starts over its column's hex in an even row; the cursor's, over the cursor."""
    (left, _), (right, _) = view.area.box
    columns = _numbers(left, right, view.across, _CELLS_APART)
    marks = [(view.spot((column, 0))[0], str(column), "dim") for column in columns]
    if cursor and view.shows(cursor):
        own = str(cursor[0])
        start = min(view.spot(cursor)[0], view.width - len(own))
        marks = [m for m in marks if m[0] + len(m[1]) < start or m[0] > start + len(own)]
        marks.append((start, own, POINTED))
    line, filled = [(" " * GUTTER, "dim")], 0
    for x, text, role in sorted(marks):
        if filled <= x <= view.width - len(text):
            line.append((" " * (x - filled) + text, role))
            filled = x + len(text)
    return line


def down_the_side(view: Viewport, cursor: Hex | None) -> list[tuple[str, str]]:
    (_, top), (_, bottom) = view.area.box
    rows = _numbers(top, bottom, view.down, 2)
    marks = {view.spot((0, row))[1]: (row, "dim") for row in rows}
    if cursor and view.shows(cursor):
        marks[view.spot(cursor)[1]] = (cursor[1], POINTED)
    numbered = (marks.get(y, ("", "dim")) for y in range(view.height))
    return [(f"{row:>{GUTTER - 1}}".ljust(GUTTER), role) for row, role in numbered]
