"""A scrolling list with a cursor, which draws only the rows in view."""

from collections.abc import Callable
from typing import ClassVar

from textual import events
from textual.binding import Binding, BindingType

from actioncount.ui.widgets.canvas import Canvas
from actioncount.ui.widgets.lines import Line, fit, restyled

WHEEL_ROWS = 3
MOVING_KEYS: list[BindingType] = [
    Binding("up", "move(-1)"),
    Binding("down", "move(1)"),
    Binding("pageup", "page(-1)"),
    Binding("pagedown", "page(1)"),
    Binding("home", "end(-1)"),
    Binding("end", "end(1)"),
    Binding("enter", "choose"),
]


class Menu(Canvas, can_focus=True):
    BINDINGS: ClassVar[list[BindingType]] = MOVING_KEYS
    heading_rows = 0
    shows_cursor_unfocused = True

    def __init__(self, on_choose: Callable[[int], object]) -> None:
        super().__init__()
        self.rows: list[Line] = []
        self.cursor = self.top = 0
        self._on_choose = on_choose

    @property
    def count(self) -> int:
        return len(self.rows)

    @property
    def room(self) -> int:
        return max(1, self.size.height - self.heading_rows)

    def row(self, index: int, width: int) -> Line:
        return self.rows[index]

    def draw(self, width: int, height: int) -> list[Line]:
        self.cursor = max(0, min(self.cursor, self.count - 1))
        self.top = max(0, min(self.top, self.count - self.room))
        marked = self.cursor if self.has_focus or self.shows_cursor_unfocused else None
        shown = range(self.top, min(self.count, self.top + self.room))
        rows = ((index, self.row(index, width)) for index in shown)
        return [restyled(fit(row, width), "selected") if i == marked else row for i, row in rows]

    def action_move(self, rows: int) -> None:
        self.cursor = max(0, min(self.cursor + rows, self.count - 1))
        self.top = min(max(self.top, self.cursor - self.room + 1), self.cursor)
        self.redraw()

    def action_page(self, direction: int) -> None:
        self.action_move(direction * self.room)

    def action_end(self, direction: int) -> None:
        self.action_move(direction * self.count)

    def action_choose(self) -> None:
        if self.count:
            self._on_choose(self.cursor)

    def on_click(self, event: events.Click) -> None:
        row = event.y - self.heading_rows
        if 0 <= row < self.count - self.top:
            self.action_move(self.top + row - self.cursor)
            self.action_choose()

    def on_mouse_scroll_down(self) -> None:
        self.top += WHEEL_ROWS
        self.redraw()

    def on_mouse_scroll_up(self) -> None:
        self.top -= WHEEL_ROWS
        self.redraw()
