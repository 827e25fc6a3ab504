"""The widget behind every pane: it draws lines, and repaints only those that changed."""

from collections.abc import Callable
from itertools import zip_longest

from rich.segment import Segment
from textual.geometry import Region
from textual.strip import Strip
from textual.widget import Widget

from actioncount.ui import theme
from actioncount.ui.lines import Line, fit

Painter = Callable[[int], list[Line]]
"""Given a width, return the lines."""


class Canvas(Widget):
    ALLOW_SELECT = False

    def __init__(self, painter: Painter | None = None, *, id: str | None = None) -> None:
        super().__init__(id=id)
        self._painter = painter
        self._lines: list[Line] = []
        self._drawn_at: tuple[int, int] | None = None

    def draw(self, width: int, height: int) -> list[Line]:
        return self._painter(width) if self._painter else []

    def redraw(self) -> None:
        """Call when what the pane shows may have changed."""
        if self._drawn_at is None or self._drawn_at != self.size:
            self._drawn_at = None
            self.refresh()
            return
        width, height = self._drawn_at
        before, self._lines = self._lines, self.draw(width, height)[:height]
        pairs = enumerate(zip_longest(before, self._lines))
        if changed := [Region(0, y, width, 1) for y, (old, new) in pairs if old != new]:
            self.refresh(*changed)

    def render_line(self, y: int) -> Strip:
        width, height = size = self.size
        if self._drawn_at != size:
            self._drawn_at, self._lines = size, self.draw(width, height)
        runs: Line = []
        for text, role in fit(self._lines[y] if y < len(self._lines) else [], width):
            # Each run costs an escape code, and a plain space looks the same in any colour.
            if runs and (runs[-1][1] == role or (not text.strip() and _is_bare(role, runs[-1][1]))):
                runs[-1] = (runs[-1][0] + text, runs[-1][1])
            else:
                runs.append((text, role))
        name = self.app.theme
        return Strip([Segment(text, theme.style(name, role)) for text, role in runs], width)

    def on_focus(self) -> None:
        self.call_later(self.redraw)

    def on_blur(self) -> None:
        self.call_later(self.redraw)


def _is_bare(*roles: str) -> bool:
    return not any(mark in role for role in roles for mark in ("bar", "key", "selected", "strike"))
