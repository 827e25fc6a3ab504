"""Shading the map by what a figure sees, or by its chance of being seen, a few hexes at a time."""

import time
from functools import partial
from typing import Literal

from actioncount.campaign.chart import Chart
from actioncount.campaign.state import Figure
from actioncount.geometry.hexes import Hex
from actioncount.report.map import signs
from actioncount.report.map.picture import Wash
from actioncount.report.map.signs import Sign
from actioncount.report.map.viewport import Viewport

Kind = Literal["sight", "exposure"]
KINDS: tuple[Kind | None, ...] = (None, "sight", "exposure")
_SLICE_SECONDS = 0.001
_SECONDS_BETWEEN_PAINTS = 0.3


def _wash(
    kind: Kind, values: dict[Hex, float], at: Hex, sign: Sign, shade: str
) -> tuple[Sign, str]:
    if (value := values.get(at)) is None:
        return sign, shade
    if kind == "exposure":
        return signs.exposure(value) if value else (sign, "")
    if not value:
        return (" ", "ground"), ""
    return signs.IN_SIGHT if sign[1] == "ground" else sign, "seen"


class Overlay:
    """After a step, the old shading stands until the new replaces it, so nothing flickers."""

    def __init__(self, kind: Kind, figure: int) -> None:
        self.kind, self.figure = kind, figure
        self.wash: Wash | None = None
        self._chart: Chart | None = None
        self._view: Viewport | None = None
        self._values: dict[Hex, float] = {}
        self._fresh: set[Hex] = set()
        self._waiting: list[Hex] | None = None
        self._is_changed, self._painted_at = False, time.monotonic()

    @property
    def is_pending(self) -> bool:
        return self._waiting != []

    def aim(self, chart: Chart, view: Viewport) -> None:
        if chart is not self._chart:
            self._fresh = set()
        if chart is not self._chart or view != self._view:
            self._chart, self._view, self._waiting = chart, view, None

    def work(self, figure: Figure) -> bool:
        """Do one short slice of the work. Say whether there is something new to draw."""
        if self._chart is None or self._view is None:
            return False
        if self._waiting is None:
            in_view = [at for at, _ in self._view.patches()]
            self._values = {at: self._values[at] for at in in_view if at in self._values}
            self._fresh &= self._values.keys()
            self._waiting = [at for at in reversed(in_view) if at not in self._fresh]
        measure = self._chart.sees if self.kind == "sight" else self._chart.exposure
        deadline = time.monotonic() + _SLICE_SECONDS
        while self._waiting:
            value = measure(figure, at := self._waiting.pop())
            self._is_changed |= value != self._values.get(at)
            self._values[at] = value
            self._fresh.add(at)
            if time.monotonic() > deadline:
                break
        is_due = time.monotonic() > self._painted_at + _SECONDS_BETWEEN_PAINTS
        if self._is_changed and (is_due or not self._waiting):
            self.wash = partial(_wash, self.kind, dict(self._values))
            self._is_changed, self._painted_at = False, time.monotonic()
            return True
        return not self._waiting

    def title(self, figure: Figure) -> str:
        subject = f"{figure.name} sees" if self.kind == "sight" else f"{figure.name}'s exposure"
        return subject + ("…" if self.is_pending else "")
