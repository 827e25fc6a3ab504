"""How the combat screen's rows are shared between the map, the roster and the log."""

from collections.abc import Callable
from typing import NamedTuple

BARS = 3
"""The title, the prompt and the keys."""
BARS_BELOW = 2
_LOG_LINES = 5
_LEAST_MAP_ROWS = 16
_MAP_ROWS_NEVER_COVERED = 5
_SIDE_BY_SIDE_FROM = (150, 30)
_STACKED_FROM_ROWS = 36


class Layout(NamedTuple):
    """The rows of each pane, or 0 if it is hidden. The log has what is left."""

    map: int
    roster: int
    roster_is_beside_log: bool = False
    raised_log: int = 0
    """The log's rows while it lies over the foot of the map, and otherwise 0."""


def has_room_for_map(width: int, height: int) -> bool:
    """Say whether the map can show without hiding the roster."""
    return _is_wide(width, height) or height >= _STACKED_FROM_ROWS


def _is_wide(width: int, height: int) -> bool:
    return width >= _SIDE_BY_SIDE_FROM[0] and height >= _SIDE_BY_SIDE_FROM[1]


def with_log_raised(shares: Layout, height: int, wanted: int) -> Layout:
    """Give the log the rows that it wants, over the map, which keeps its size and its view."""
    rows = height - BARS
    granted = min(wanted + 1, rows - _MAP_ROWS_NEVER_COVERED)  # One more, for a rule at its top.
    is_needed = min(wanted, granted) > rows - shares.map
    return shares._replace(raised_log=granted) if is_needed else shares


def share(width: int, height: int, with_map: bool, wanted: Callable[[], tuple[int, int]]) -> Layout:
    """`wanted` returns the rows that the roster and the tray would like, which takes some work.

    When the tray grows, the roster gives way, so that the log keeps its lines and the map its size.
    """
    rows = height - BARS
    if with_map and _is_wide(width, height):
        lower = max(12, rows * 2 // 7)
        return Layout(rows - lower, lower, roster_is_beside_log=True)
    if with_map and not has_room_for_map(width, height):
        return Layout(max(1, rows - max(_LOG_LINES, rows // 4)), 0)
    roster, tray = wanted()
    least_log = 1 + _LOG_LINES + max(tray, 2)
    if not with_map:
        return Layout(0, min(roster, max(2, rows - max(least_log, rows // 3))))
    lower = rows - max(_LEAST_MAP_ROWS, rows // 2)
    return Layout(rows - lower, min(roster, max(2, lower - least_log)))
