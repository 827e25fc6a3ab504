"""The hex grid. A hex is (column, row) from the north-west; odd rows sit half a hex to the east.

A point is a pair of whole numbers, in thousandths of a column and of a row, so that every test of
whether two lines cross is exact.
"""

import math
from collections.abc import Iterator
from functools import lru_cache
from itertools import accumulate, pairwise

Hex = tuple[int, int]
Point = tuple[int, int]

LAST = 9_999
"""The highest column and row."""
FINE = 1_000
ROW_HEIGHT = math.sqrt(3) / 2
"""In hex widths."""

BEARINGS = (30, 90, 150, 210, 270, 330)
"""Of the six neighbours, in degrees clockwise from north. A direction is an index into this."""
_AXIAL_STEPS = ((1, -1), (1, 0), (0, 1), (-1, 1), (-1, 0), (0, -1))
_NORTH, _SOUTH = 0, 180


def _to_axial(at: Hex) -> tuple[int, int]:
    return at[0] - (at[1] >> 1), at[1]


def _from_axial(q: int, row: int) -> Hex:
    return q + (row >> 1), row


def text(at: Hex) -> str:
    return f"{at[0]},{at[1]}"


def is_on_grid(at: Hex) -> bool:
    return 0 <= at[0] <= LAST and 0 <= at[1] <= LAST


def distance(first: Hex, second: Hex) -> int:
    rows = second[1] - first[1]
    across = second[0] - (second[1] >> 1) - first[0] + (first[1] >> 1)
    return (abs(across) + abs(rows) + abs(across + rows)) // 2


def neighbours(at: Hex) -> tuple[Hex, ...]:
    """Return all six, in the order of `BEARINGS`."""
    column, row = at
    east = column + (row & 1)
    return (
        (east, row - 1),
        (column + 1, row),
        (east, row + 1),
        (east - 1, row + 1),
        (column - 1, row),
        (east - 1, row - 1),
    )


def travel(start: Hex, bearing: int, length: int) -> Hex:
    """Go along one of `BEARINGS`, or due north or south, which zigzags."""
    if bearing in (_NORTH, _SOUTH):
        return start[0], start[1] + (length if bearing == _SOUTH else -length)
    (q, row), (across, down) = _to_axial(start), _AXIAL_STEPS[BEARINGS.index(bearing)]
    return _from_axial(q + across * length, row + down * length)


def ring(middle: Hex, radius: int) -> Iterator[Hex]:
    at = travel(middle, BEARINGS[4], radius)
    if not radius:
        yield at
    for direction in range(6):
        for _ in range(radius):
            yield at
            at = neighbours(at)[direction]


def centre(at: Hex) -> Point:
    return at[0] * FINE + (at[1] & 1) * FINE // 2, at[1] * FINE


def corner(at: Hex) -> Point:
    """Return the point just north-west of a hex. Those of one column line up, on odd rows too."""
    return at[0] * FINE - FINE // 4, at[1] * FINE - FINE // 2


def on_plane(point: Point) -> tuple[float, float]:
    """Return a point in hex widths both ways, in which lengths and angles are true."""
    return point[0] / FINE, point[1] / FINE * ROW_HEIGHT


def from_plane(x: float, y: float) -> Point:
    return round(x * FINE), round(y / ROW_HEIGHT * FINE)


def _rounded(q: float, row: float) -> Hex:
    near_q, near_row, near_sum = round(q), round(row), round(q + row)
    off_q, off_row, off_sum = abs(near_q - q), abs(near_row - row), abs(near_sum - q - row)
    if off_q > off_row and off_q > off_sum:
        near_q = near_sum - near_row
    elif off_row > off_sum:
        near_row = near_sum - near_q
    return _from_axial(near_q, near_row)


def hex_at(point: Point) -> Hex:
    return _rounded((point[0] - point[1] / 2) / FINE, point[1] / FINE)


def bearing(first: Hex, second: Hex) -> int:
    return _bearing(
        2 * (second[0] - first[0]) + (second[1] & 1) - (first[1] & 1), second[1] - first[1]
    )


@lru_cache(maxsize=32_768)
def _bearing(half_hexes_east: int, rows_south: int) -> int:
    return round(math.degrees(math.atan2(half_hexes_east / 2, -rows_south * ROW_HEIGHT))) % 360


def toward(start: Hex, degrees: int, length: int) -> Hex:
    """Return the hex about that far along any bearing."""
    (x, y), angle = on_plane(centre(start)), math.radians(degrees)
    return hex_at(from_plane(x + length * math.sin(angle), y - length * math.cos(angle)))


def angle_between(first: int, second: int) -> int:
    return abs((first - second + 180) % 360 - 180)


def along(first: Hex, second: Hex, steps: int) -> Hex:
    """Return the hex that many steps along the straight line, which may run on past `second`.

    Where the line runs between two hexes it takes the one to its north, or going due north or south
    the one in its own column. So it is the same line backward, and mirrored from east to west.
    """
    (q, row), (to_q, to_row) = _to_axial(first), _to_axial(second)
    share, nudge = steps / distance(first, second), 1e-6
    across = centre(second)[0] - centre(first)[0]
    if not across:
        q_nudge, row_nudge = (-nudge if first[1] & 1 else nudge), 0.0
    else:
        # Of two hexes side by side, north of the line is the eastern if it runs down to the east.
        eastward = nudge / 10 if across * (to_row - row) > 0 else -nudge / 10
        q_nudge, row_nudge = nudge / 2 + eastward, -nudge
    return _rounded(q + (to_q - q) * share + q_nudge, row + (to_row - row) * share + row_nudge)


def line(first: Hex, second: Hex) -> list[Hex]:
    """Return the hexes of the straight line, both ends included."""
    return [first, *(along(first, second, step + 1) for step in range(distance(first, second)))]


def to_steps(route: list[Hex]) -> str:
    """Return a route as one digit for each step's direction, which is how a save holds it."""
    return "".join(str(neighbours(at).index(onward)) for at, onward in pairwise(route))


_SHIFTS = [
    {str(way): (column, row - parity) for way, (column, row) in enumerate(neighbours((0, parity)))}
    for parity in (0, 1)
]


def after_step(at: Hex, digit: str) -> Hex:
    across, down = _SHIFTS[at[1] & 1][digit]
    return at[0] + across, at[1] + down


@lru_cache(maxsize=4_096)
def from_steps(start: Hex, steps: str) -> list[Hex]:
    """The list is shared: do not change it."""
    return list(accumulate(steps, after_step, initial=start))
