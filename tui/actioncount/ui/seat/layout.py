"""How a seat's rows and columns are shared between the map, her summary and the log."""

from typing import NamedTuple

_BARS = 3
"""The title, the prompt and the keys."""
_SIDE_BY_SIDE_FROM = 110
_WIDEST_SUMMARY = 60
_LEAST_LOG_ROWS = 6


class Layout(NamedTuple):
    map_rows: int
    log_rows: int
    summary_rows: int
    summary_width: int
    """Less than the screen's if it stands beside the map."""


def summary_width(width: int, with_map: bool) -> int:
    return min(_WIDEST_SUMMARY, width // 3) if with_map and width >= _SIDE_BY_SIDE_FROM else width


def share(width: int, height: int, with_map: bool, summary_lines: int) -> Layout:
    rows, across = height - _BARS, summary_width(width, with_map)
    if not with_map:
        summary = max(1, min(summary_lines, height // 2 - 1))
        return Layout(0, max(0, rows - summary), summary, across)
    upper = max(2, rows - max(_LEAST_LOG_ROWS, rows // 4))
    log = max(0, rows - upper)
    if across < width:
        return Layout(upper, log, upper, across)
    # It keeps one height, or each new contact would move the map from under the mouse.
    summary = max(1, upper // 4)
    return Layout(upper - summary, log, summary, across)
