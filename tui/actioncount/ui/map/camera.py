"""Which part of the map the pane shows: it follows the figures until the referee takes over."""

from actioncount.campaign.chart import Chart
from actioncount.geometry.hexes import Hex
from actioncount.report.map.viewport import CLOSEST, Viewport, fitted

_LONG_SHOT_ZOOM = 5
"""Far enough out that 200 hexes fit from north to south on the smallest screen."""
_LEAST_HEX_ROWS = 10
"""A view of fewer shows too little of what is round the figures."""


def _who_matter(chart: Chart) -> list[Hex]:
    standing = [marker.hex for marker in chart.markers if not marker.figure.down]
    return standing or [marker.hex for marker in chart.markers] or list(chart.bounds.box)


def _opening_view(chart: Chart, width: int, height: int) -> Viewport:
    """Fit the figures; and centre the whole map instead, if that fits as well."""
    view, whole = fitted(_who_matter(chart), width, height), chart.bounds.box
    if view.height / view.down < _LEAST_HEX_ROWS and view.zoom == CLOSEST:
        view = view._replace(zoom=CLOSEST + 1).centred(_who_matter(chart))
    return view.centred(whole).showing(_who_matter(chart)) if view.has_room_for(whole) else view


class Camera:
    def __init__(self) -> None:
        self._view: Viewport | None = None
        self._is_steered = False
        self._chart: Chart | None = None
        self.shown = Viewport(0, 0, 0, 1, 1)
        """The view last drawn, which may have strayed to take in a sketch."""

    def refit(self) -> None:
        self._view, self._is_steered = None, False

    def steer(self, view: Viewport) -> None:
        if self._chart:  # Before the first frame there is no view to steer from.
            self._view, self.shown, self._is_steered = view, view, True

    def stay(self) -> None:
        """Keep the view that a sketch has led to, once the sketch has gone."""
        self._view = self._view and self.shown

    def zoom(self, chart: Chart, steps: int, about: Hex) -> None:
        view = self.shown
        furthest = max(_LONG_SHOT_ZOOM, view.zoom, fitted(chart.bounds.box, *view[-2:]).zoom)
        self.steer(view.zoomed(min(view.zoom + steps, furthest), about))

    def frame(self, chart: Chart, width: int, height: int, also: list[Hex]) -> None:
        """Settle the view to draw, which for now must `also` show some hexes."""
        view, was = self._view, self._chart
        if view and view[-2:] != (width, height):
            middle = view.hex_at((view.width // 2, view.height // 2))
            resized = view._replace(width=width, height=height).centred([middle])
            view = resized if self._is_steered else None
        if view is None:
            view = _opening_view(chart, width, height)
        elif chart is not was and not self._is_steered:
            view = view.showing(_who_matter(chart))
        elif chart is not was and was:
            view = _keeping_up(view, was, chart)
        self._view, self._chart = view, chart
        self.shown = view.showing(also)


def _keeping_up(view: Viewport, was: Chart, chart: Chart) -> Viewport:
    """Pan after those who have walked out of view, if that loses nobody else who was in it."""
    watched = {marker.figure.id for marker in was.markers if view.shows(marker.hex)}
    now = [m.hex for m in chart.markers if m.figure.id in watched and not m.figure.down]
    return view.showing(now) if now and view.has_room_for(now) else view
