"""The map as a pane: a view that pans and zooms, a cursor, an overlay, and a caption."""

from concurrent.futures import Future
from copy import copy
from functools import partial
from typing import ClassVar

from textual import events
from textual.binding import Binding, BindingType

from actioncount.campaign.chart import Chart, Marker, Sketch
from actioncount.campaign.play import World
from actioncount.errors import Refusal
from actioncount.geometry import hexes
from actioncount.geometry.hexes import Hex
from actioncount.report.map.picture import Extras, Picture
from actioncount.report.map.plain import scale_text
from actioncount.report.map.rulers import GUTTER
from actioncount.report.map.sketch import extent
from actioncount.report.map.tokens import precedence
from actioncount.report.map.viewport import Spot
from actioncount.ui.background import Background
from actioncount.ui.map.camera import Camera
from actioncount.ui.map.overlay import KINDS, Overlay, Values
from actioncount.ui.map.presence import chart_of
from actioncount.ui.widgets.canvas import Canvas
from actioncount.ui.widgets.lines import Line, clip, hanging, spread

_WAYS = {"left": "-1, 0", "right": "1, 0", "up": "0, -1", "down": "0, 1"}
_RULER_ROWS = _CAPTION_ROWS = 1


class MapPane(Canvas, can_focus=True):
    BINDINGS: ClassVar[list[BindingType]] = [
        *(Binding(key, f"step({way})") for key, way in _WAYS.items()),
        *(Binding(f"shift+{key},ctrl+{key}", f"pan({way})") for key, way in _WAYS.items()),
        Binding("pageup,plus,equals_sign", "zoom(-1)"),
        Binding("pagedown,minus", "zoom(1)"),
        Binding("home", "fit"),
    ]

    def __init__(self, world: World) -> None:
        super().__init__(id="map")
        self.camera, self.picture = Camera(), Picture()
        self.cursor: Hex | None = None
        self.pointed: int | None = None
        """The figure under the cursor that is meant."""
        self.chosen: int | None = None
        self.overlay: Overlay | None = None
        self._sketch: Sketch | None = None
        self._shading: Background[Values] = Background(self)
        self._prepared: tuple[World, Picture] | None = None
        self._grip: Spot | None = None
        self.was_dragged = False
        self._take(world)

    def _take(self, world: World) -> None:
        self.world = world
        self.chart, self._message = chart_of(world)
        if (prepared := self._prepared) and prepared[0] is world:
            self.picture = prepared[1]

    def prepare(self, world: World) -> None:
        """Draw, on any thread, a world that may come next."""
        if not self.overlay and (chart := chart_of(world)[0]):
            camera, picture = copy(self.camera), self.picture.copy()
            camera.stay()
            camera.frame(chart, camera.shown.width, camera.shown.height, [])
            extras = Extras(None, self._cursor_on(chart), self.chosen)
            self.expect(picture.lines(chart, camera.shown, extras))
            self._prepared = world, picture

    def _cursor_on(self, later: Chart | None) -> Hex | None:
        """A cursor that is on a figure goes along with it."""
        if later and (meant := self.marker_of(self.pointed)) and meant.hex == self.cursor:
            return next((m.hex for m in later.markers if m.figure.id == self.pointed), self.cursor)
        return self.cursor

    def show(self, world: World, sketch: Sketch | None = None) -> None:
        if world is self.world and sketch == self._sketch:
            return
        if world.scene.number != self.world.scene.number:
            self.camera.refit()
            self.cursor = self.chosen = self.overlay = None
        if world is not self.world:
            self.camera.stay()
            self.cursor = self._cursor_on(chart_of(world)[0])
            self._take(world)
        self._sketch = sketch
        self.redraw()

    def marker_of(self, figure: int | None) -> Marker | None:
        markers = self.chart.markers if self.chart else []
        return next((marker for marker in markers if marker.figure.id == figure), None)

    @property
    def under_cursor(self) -> list[Marker]:
        """Those in the cursor's cell, the one that is meant first."""
        if not (self.chart and self.cursor):
            return []
        view = self.camera.shown
        here = [m for m in self.chart.markers if view.spot(m.hex) == view.spot(self.cursor)]
        return sorted(here, key=lambda marker: precedence(marker, self.pointed))

    def must_show(self) -> list[Hex]:
        return extent(self._sketch) if self._sketch else []

    def frame(self, width: int, height: int) -> bool:
        """Settle the view for a pane of this size, and say whether there is anything to draw."""
        across, down = width - GUTTER, height - _RULER_ROWS - _CAPTION_ROWS
        if not self.chart or min(across, down) < 1:
            return False
        self.camera.frame(self.chart, across, down, self.must_show())
        return True

    def draw(self, width: int, height: int) -> list[Line]:
        if self.chart and self.frame(width, height):
            try:
                return self._map_lines(self.chart, width)
            except Refusal as fault:
                self.chart, self._message = None, str(fault)
        return (
            [[], *hanging([(" ! ", "bad")], self._message, width - 1, "bad")]
            if self._message
            else []
        )

    def _map_lines(self, chart: Chart, width: int) -> list[Line]:
        view = self.camera.shown
        if not (chosen := self.marker_of(self.chosen)):
            self.chosen = self.overlay = None
        if not (chosen and self.overlay):
            self._shading.cancel()
        elif self.overlay.aim(chart, view):
            self._shading.cancel()
            measure = partial(self.overlay.measure, chart, view, chosen.figure)
            self.call_after_refresh(
                self._shading.start, measure, partial(self._shade, self.overlay)
            )
        extras = Extras(
            self._sketch, self.cursor, self.chosen, self.overlay.wash if self.overlay else None
        )
        return [*self.picture.lines(chart, view, extras), self.caption(chart, width)]

    def caption(self, chart: Chart, width: int) -> Line:
        view, chosen = self.camera.shown, self.marker_of(self.chosen)
        words, notes = "", [scale_text(view)]
        if self.cursor:
            words = chart.describe(self.cursor, chosen.figure if chosen else None)
        if self.overlay and chosen:
            notes = [self.overlay.title(chosen.figure)]
            if self.cursor and self.overlay.kind == "exposure":
                notes[0] += f" {chart.exposure(chosen.figure, self.cursor):.0%}"
        if hidden := sum(not view.shows(m.hex) for m in chart.markers if not m.figure.down):
            notes.append(f"{hidden} out of view")
        note = clip(" · ".join(filter(None, notes)), width // 2)
        return spread(
            [(f" {words or self.idle_caption()}", "bar")], [(f" {note} ", "key")], width, "bar"
        )

    def idle_caption(self) -> str:
        return ""

    def on_unmount(self) -> None:
        self._shading.cancel()

    def _shade(self, overlay: Overlay, job: Future[Values]) -> None:
        try:
            overlay.take(job.result())
        except Refusal as fault:
            self.chart, self._message = None, str(fault)
        self.redraw()

    def choose(self, figure: int | None) -> None:
        if self.overlay and figure not in (None, self.overlay.figure):
            self.overlay = Overlay(self.overlay.kind, figure or 0)
        self.chosen = figure
        self.redraw()

    def next_overlay(self) -> None:
        """With nobody chosen, it is for the figure under the cursor, or else the first."""
        if subject := self.marker_of(self.chosen) or next(iter(self._likeliest()), None):
            kind = KINDS[
                (KINDS.index(self.overlay.kind if self.overlay else None) + 1) % len(KINDS)
            ]
            self.overlay = Overlay(kind, subject.figure.id) if kind else None
            self.choose(subject.figure.id)

    def in_turn(self) -> list[Marker]:
        markers = self.chart.markers if self.chart else []
        return sorted(markers, key=lambda marker: (not marker.figure.able, not marker.figure.is_pc))

    def _likeliest(self) -> list[Marker]:
        in_view = [marker for marker in self.in_turn() if self.camera.shown.shows(marker.hex)]
        return self.under_cursor or in_view or self.in_turn()

    def _middle(self) -> Hex:
        view = self.camera.shown
        return _on_grid(view.hex_at((view.width // 2, view.height // 2)))

    def put_cursor(self, at: Hex, figure: int | None = None) -> None:
        if self.chart is None:
            return
        self.cursor, self.pointed = _on_grid(at), figure
        self.camera.stay()
        if not self.camera.shown.shows(self.cursor):
            self.camera.steer(self.camera.shown.showing([self.cursor]))
        self.redraw()

    def start_cursor(self) -> Hex:
        """Return the cursor's hex; if it has none in view, put it on the likeliest figure."""
        if self.cursor is None or not self.camera.shown.shows(self.cursor):
            self.cursor = None
            first = next((m for m in self._likeliest() if self.camera.shown.shows(m.hex)), None)
            self.cursor, self.pointed = (
                (first.hex, first.figure.id) if first else (self._middle(), None)
            )
        return self.cursor

    def action_step(self, across: int, down: int) -> None:
        """Far out, a step is as many hexes as a cell holds."""
        (column, row), view = self.start_cursor(), self.camera.shown
        column += across * max(1, int(1 / view.across))
        self.put_cursor((column, row + down * max(1, int(1 / view.down))))

    def action_pan(self, across: int, down: int) -> None:
        view = self.camera.shown
        self.camera.steer(view.panned(across * (view.width // 4), down * (view.height // 4)))
        if self.cursor and not self.camera.shown.shows(self.cursor):
            self.cursor = self._middle()
        self.redraw_all()

    def action_zoom(self, steps: int) -> None:
        if self.chart:
            self.camera.zoom(self.chart, steps, self.start_cursor())
            self.redraw_all()

    def action_fit(self) -> None:
        self.camera.refit()
        self.redraw()

    def point_with(self, event: events.MouseEvent) -> Spot | None:
        """Put the cursor under the mouse. Return its cell, or None if that is not on the map."""
        view, spot = self.camera.shown, (event.x - GUTTER, event.y - _RULER_ROWS)
        if not (self.chart and view.holds(spot)):
            return None
        token = self.picture.token_at(spot)
        at = token.markers[0].hex if token else view.hex_at(spot)
        if not hexes.is_on_grid(at):
            return None
        if (wanted := (at, token.markers[0].figure.id if token else None)) != (
            self.cursor,
            self.pointed,
        ):
            self.cursor, self.pointed = wanted
            self.redraw()
        return spot

    def on_mouse_down(self, event: events.MouseDown) -> None:
        self._grip, self.was_dragged = (event.x, event.y), False

    def on_mouse_move(self, event: events.MouseMove) -> None:
        if not (event.button and self._grip):
            self.point_with(event)
            return
        across, down = self._grip[0] - event.x, self._grip[1] - event.y
        if self.was_dragged or max(abs(across), abs(down)) > 1:  # A click may slip by a cell.
            self._grip, self.was_dragged = (event.x, event.y), True
            self.camera.steer(self.camera.shown.panned(across, down))
            self.redraw_all()

    def on_mouse_up(self) -> None:
        self._grip = None

    def on_mouse_scroll_up(self, event: events.MouseScrollUp) -> None:
        self.point_with(event)
        self.action_zoom(-1)

    def on_mouse_scroll_down(self, event: events.MouseScrollDown) -> None:
        self.point_with(event)
        self.action_zoom(1)


def _on_grid(at: Hex) -> Hex:
    return max(0, min(at[0], hexes.LAST)), max(0, min(at[1], hexes.LAST))
