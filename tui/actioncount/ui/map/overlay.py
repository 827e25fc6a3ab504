"""Shading the map by what a figure sees, or by its chance of being seen."""

from functools import partial

from actioncount.campaign.chart import Chart, Shading
from actioncount.campaign.deadline import Deadline
from actioncount.campaign.state import Figure
from actioncount.geometry.hexes import Hex
from actioncount.report.map import signs
from actioncount.report.map.picture import Wash
from actioncount.report.map.signs import Sign
from actioncount.report.map.viewport import Viewport

KINDS: tuple[Shading | None, ...] = (None, "sight", "exposure")
Values = dict[Hex, float]


def _wash(kind: Shading, values: Values, at: Hex, sign: Sign, shade: str) -> tuple[Sign, str]:
    if (value := values.get(at)) is None:
        return sign, shade
    if kind == "exposure":
        return signs.exposure(value) if value else (sign, "")
    if not value:
        return (" ", "ground"), ""
    return signs.IN_SIGHT if sign[1] == "ground" else sign, "seen"


class Overlay:
    """After a step, the old shading stands until the new replaces it, so nothing flickers."""

    def __init__(self, kind: Shading, figure: int) -> None:
        self.kind, self.figure = kind, figure
        self.wash: Wash | None = None
        self.is_pending = True
        self._aimed_at: tuple[Chart, Viewport] | None = None

    def aim(self, chart: Chart, view: Viewport) -> bool:
        """Say whether the shading must be worked out afresh."""
        if self._aimed_at == (chart, view):
            return False
        self._aimed_at, self.is_pending = (chart, view), True
        return True

    def measure(self, chart: Chart, view: Viewport, figure: Figure, deadline: Deadline) -> Values:
        wanted = [(column, band.row) for band in view.bands() for column in band.columns]
        return chart.shade(self.kind, figure, wanted, deadline) if wanted else {}

    def take(self, values: Values) -> None:
        self.wash, self.is_pending = partial(_wash, self.kind, values), False

    def title(self, figure: Figure) -> str:
        subject = f"{figure.name} sees" if self.kind == "sight" else f"{figure.name}'s exposure"
        return subject + ("…" if self.is_pending else "")
