"""The values on offer for the field that has the focus."""

from collections.abc import Callable
from string import ascii_lowercase

from textual import events

from actioncount.commands.parser.picks import Pick
from actioncount.text import fold
from actioncount.ui.widgets.lines import Line, clip, paragraph
from actioncount.ui.widgets.menu import Menu

_INITIALS = f"#{ascii_lowercase}"
"""# stands for a digit, or a letter of another alphabet."""
_LONG_LIST = 30


def _initial(pick: Pick) -> str:
    first = fold(pick.label)[:1]
    return first if first in _INITIALS else _INITIALS[0]


class PickList(Menu, can_focus=False):
    """A long list has a row of initials, and a click on one shows only what begins with it."""

    def __init__(self, on_pick: Callable[[Pick], None]) -> None:
        super().__init__(lambda index: on_pick(self.shown[index]))
        self.offer([])

    def offer(self, picks: list[Pick], otherwise: str = "") -> None:
        """`otherwise` is what to say if there are none."""
        self._all, self._otherwise = picks, otherwise
        self.heading_rows = 2 if len(picks) > _LONG_LIST else 1
        self._narrow("")

    def _narrow(self, initial: str) -> None:
        self._initial = initial
        self.shown = [pick for pick in self._all if initial in ("", _initial(pick))]
        self.cursor = self.top = 0
        self.shows_cursor_unfocused = False
        self.redraw()

    def row(self, index: int, width: int) -> Line:
        return [(clip(f" {self.shown[index].label}", width), "accent")]

    @property
    def count(self) -> int:
        return len(self.shown)

    def step(self, step: int) -> Pick | None:
        """Move the cursor, which first shows on the first value, and return what it is on."""
        step, self.shows_cursor_unfocused = step * self.shows_cursor_unfocused, True
        self.action_move(step)
        return self.shown[self.cursor] if self.shown else None

    def draw(self, width: int, height: int) -> list[Line]:
        if not self._all:
            return [[(" ", ""), *row] for row in paragraph(self._otherwise, width - 1, "dim")]
        rows = super().draw(width, height)
        heading: Line = [(" Click one", "dim")]
        if self.count > self.room:
            below = self.count - self.top - self.room
            heading += [(", or ", "dim"), (f" {below} more ↓ " if below else " top ↑ ", "key")]
        return [*[heading, self._initials()][: self.heading_rows], *rows]

    def _initials(self) -> Line:
        used = set(map(_initial, self._all))
        letters: Line = [
            (each if each in used else "·", "selected" if each == self._initial else "key")
            for each in _INITIALS
        ]
        return [(" ", ""), *letters]

    def on_click(self, event: events.Click) -> None:
        if event.y == 0:
            self.top = self.top + self.room if self.top + self.room < self.count else 0
            self.redraw()
        elif event.y < self.heading_rows:
            initial = _INITIALS[event.x - 1 : event.x]
            is_new = initial != self._initial and initial in map(_initial, self._all)
            self._narrow(initial if is_new else "")
