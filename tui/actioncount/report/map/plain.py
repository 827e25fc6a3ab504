"""The whole map as plain text, with who is who and a key."""

from collections.abc import Sequence

from actioncount.campaign.chart import Chart
from actioncount.report.map.picture import Picture
from actioncount.report.map.rulers import GUTTER
from actioncount.report.map.viewport import Viewport, fitted
from actioncount.text import columns

_MOST_ROWS = 120


def scale_text(view: Viewport) -> str:
    """Say how far out the view is; nothing, if each hex has cells of its own."""
    return "" if view.shows_each_hex else f"a cell is {1 / view.across:g}×{1 / view.down:g} hexes"


def map_lines(chart: Chart, width: int, key: Sequence[tuple[str, str]]) -> list[str]:
    (left, top), (right, bottom) = chart.bounds.box
    # An odd row sits further east, and a wall just outside the hexes that it encloses.
    corners = [(max(0, left - 1), max(0, top - 1)), (right + 1, bottom + 1)]
    view = fitted(corners, width - GUTTER, _MOST_ROWS)
    (x, y), (last_x, last_y) = map(view.spot, corners)
    view = view._replace(
        left=view.left + x - 1,
        top=view.top + y,
        width=min(view.width, last_x - x + 4),
        height=last_y - y + 1,
    )
    picture = Picture()
    drawn = ["".join(text for text, _ in line).rstrip() for line in picture.lines(chart, view)]
    who = [
        (picture.labels[marker.figure.id], marker.figure.side, chart.describe_figure(marker))
        for marker in chart.markers
    ]
    scale = [("Scale", text) for text in [scale_text(view)] if text]
    figures = [*columns(who), ""] if who else []
    return [*drawn, "", *figures, *columns([*key, *scale])]
