"""The values on offer for the field that has the focus."""

from collections.abc import Callable

from textual import events

from actioncount.commands.parser.blanks import Pick
from actioncount.ui.widgets.lines import Line
from actioncount.ui.widgets.menu import Menu


class PickList(Menu, can_focus=False):
    heading_rows = 1

    def __init__(self, on_pick: Callable[[Pick], None]) -> None:
        super().__init__(lambda index: on_pick(self.picks[index]))
        self.offer([])

    def offer(self, picks: list[Pick]) -> None:
        self.picks = picks
        self.rows = [[(f" {pick.label}", "accent")] for pick in picks]
        self.cursor = self.top = 0
        self.shows_cursor_unfocused = False
        self.redraw()

    def step(self, step: int) -> Pick | None:
        """Move the cursor, which first shows on the first value, and return what it is on."""
        step, self.shows_cursor_unfocused = step * self.shows_cursor_unfocused, True
        self.action_move(step)
        return self.picks[self.cursor] if self.picks else None

    def draw(self, width: int, height: int) -> list[Line]:
        rows = super().draw(width, height)
        heading: Line = [(" Click one" if rows else " Nothing to pick from", "dim")]
        if self.count > self.room:
            below = self.count - self.top - self.room
            heading += [(", or ", "dim"), (f" {below} more ↓ " if below else " top ↑ ", "key")]
        return [heading, *rows]

    def on_click(self, event: events.Click) -> None:
        if event.y < self.heading_rows:
            self.top = self.top + self.room if self.top + self.room < self.count else 0
            self.redraw()
