"""The widget behind every pane: it draws lines, and repaints only what changed."""

import re
from collections.abc import Callable
from itertools import compress, count
from operator import gt, ne

from msgspec import Struct
from rich.segment import Segment
from textual.geometry import Region, Size
from textual.strip import Strip
from textual.widget import Widget

from actioncount.ui import theme
from actioncount.ui.widgets.lines import Line, cell_len, common_start, fit, is_narrow

Painter = Callable[[int], list[Line]]
"""Given a width, return the lines."""
_STRETCH = re.compile(rb"\x01(?:\x00{0,23}\x01)*")
"""Changed cells, with short gaps: to jump a gap takes more bytes than to send it again."""


def _runs(line: Line, width: int, look: theme.Look) -> Line:
    """Merge neighbouring spans that would look the same, since each costs an escape code."""
    runs: Line = []
    for text, role in fit(line, width):
        last = runs[-1][1] if runs else None
        if last == role or (
            last is not None and not text.strip() and theme.spaces_match(look, last, role)
        ):
            runs[-1] = (runs[-1][0] + text, runs[-1][1])
        elif text:
            runs.append((text, role))
    return runs


def _unchanged_tail(old: Line, new: Line) -> int:
    """Return how many cells at the end of a line look as they did."""
    cells = 0
    for (was, was_role), (now, role) in zip(reversed(old), reversed(new), strict=False):
        if was_role != role:
            break
        if was != now:
            return cells + cell_len(common_start([was[::-1], now[::-1]]))
        cells += cell_len(now)
    return cells


def _cells(line: Line) -> tuple[str, list[str]] | None:
    """Return the cells' characters and roles; None unless every character is one cell wide."""
    if not is_narrow(characters := "".join([text for text, _ in line])):
        return None
    roles: list[str] = []
    for text, role in line:
        roles += [role] * len(text)
    return characters, roles


def _changes(old: Line, new: Line, y: int, width: int, look: theme.Look) -> list[Region]:
    """Return the stretches of a row that must be sent again."""
    before, after = _cells(old), _cells(new)
    if before is None or after is None:
        return [Region(0, y, width - _unchanged_tail(old, new), 1)]
    (was, were), (now, roles) = before, after
    differs = bytearray(map(ne, was, now))
    for x in compress(count(), map(gt, map(ne, were, roles), differs)) if were != roles else ():
        differs[x] = now[x] != " " or not theme.spaces_match(look, were[x], roles[x])
    return [Region(run.start(), y, len(run[0]), 1) for run in _STRETCH.finditer(differs)]


def _strip(runs: Line, width: int, look: theme.Look) -> Strip:
    return Strip([Segment(text, theme.style(look, role)) for text, role in runs], width)


class _Repaint(Struct):
    """What it takes to turn one row into another."""

    shown: Line
    asked: Line
    runs: Line
    strip: Strip
    regions: list[Region]


def _repaint(shown: Line, asked: Line, y: int, width: int, look: theme.Look) -> _Repaint:
    runs = _runs(asked, width, look)
    regions = _changes(shown, runs, y, width, look) if runs != shown else []
    return _Repaint(shown, asked, runs, _strip(runs, width, look), regions)


class Canvas(Widget, inherit_css=False):
    """For speed it bypasses Textual's styling, so CSS borders, padding and colours do nothing."""

    ALLOW_SELECT = False
    DEFAULT_CSS = "Canvas { width: 1fr; height: 1fr; }"

    def __init__(
        self, painter: Painter | None = None, *, id: str | None = None, classes: str | None = None
    ) -> None:
        super().__init__(id=id, classes=classes)
        self._painter = painter
        self._asked: list[Line] = []
        self._lines: list[Line] = []
        self._strips: dict[int, Strip] = {}
        self._expected: dict[int, _Repaint] = {}
        self._drawn_for: tuple[Size, theme.Look] | None = None

    def draw(self, width: int, height: int) -> list[Line]:
        return self._painter(width) if self._painter else []

    @property
    def _look(self) -> theme.Look:
        app = self.app
        return theme.Look(app.theme, bool(app.ansi_color), app.no_color)

    def _drawn(self, size: Size) -> list[Line]:
        lines = self.draw(*size)[: size.height]
        return lines + [[]] * (size.height - len(lines))

    def redraw(self) -> None:
        """Call when what the pane shows may have changed."""
        if self._drawn_for is None:
            return
        size, look = self.size, self._look
        if self._drawn_for != (size, look):
            self.redraw_all()
            return
        before, self._asked, changed = self._asked, self._drawn(size), []
        for y, (was, line) in enumerate(zip(before, self._asked, strict=True)):
            if was == line:
                continue
            row = self._expected.pop(y, None)
            if not (row and row.shown is self._lines[y] and row.asked == line):
                row = _repaint(self._lines[y], line, y, size.width, look)
            self._lines[y], self._strips[y] = row.runs, row.strip
            changed += row.regions
        if changed:
            self.refresh(*changed)

    def redraw_all(self) -> None:
        """When most cells change, this is quicker than finding which."""
        self._drawn_for = None
        self.refresh()

    def expect(self, lines: list[Line]) -> None:
        """Get ready for lines that may be drawn next. It is safe on any thread."""
        if drawn_for := self._drawn_for:
            rows = enumerate(zip(self._lines, self._asked, lines, strict=False))
            self._expected = {
                y: _repaint(shown, line, y, drawn_for[0].width, drawn_for[1])
                for y, (shown, was, line) in rows
                if was != line
            }

    def render_lines(self, crop: Region) -> list[Strip]:
        size, look = wanted = (self.size, self._look)
        if self._drawn_for != wanted:
            self._drawn_for, self._asked, self._strips = wanted, self._drawn(size), {}
            self._lines = [_runs(line, size.width, look) for line in self._asked]
        rows = range(crop.y, min(crop.bottom, size.height))
        for y in rows:
            if y not in self._strips:
                self._strips[y] = _strip(self._lines[y], size.width, look)
        return [self._strips[y].crop(crop.x, crop.right) for y in rows]

    def on_focus(self) -> None:
        self.call_later(self.redraw)

    def on_blur(self) -> None:
        self.call_later(self.redraw)
