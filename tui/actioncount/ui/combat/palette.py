"""The palette: a list to narrow by typing, and under it every verb at one click."""

from collections.abc import Callable, Sequence
from typing import TypeVar

from textual import events
from textual.app import ComposeResult

from actioncount.ui.widgets.canvas import Canvas
from actioncount.ui.widgets.dialogs import Chooser, Option
from actioncount.ui.widgets.lines import Line, rule

T = TypeVar("T")
_COLUMNS = 8
_LEAST_LIST_ROWS = 4


class _Grid(Canvas):
    """Words in alphabetical order down each column, under a heading."""

    def __init__(self, words: Sequence[str], on_choose: Callable[[str], object]) -> None:
        super().__init__()
        words, depth = sorted(words), -(-len(words) // _COLUMNS)
        self._rows, self._on_choose = [words[row::depth] for row in range(depth)], on_choose
        self.rows_wanted = self.styles.height = depth + 1

    def draw(self, width: int, height: int) -> list[Line]:
        cell = width // _COLUMNS
        rows = ("".join(f" {word}".ljust(cell) for word in row) for row in self._rows)
        return [rule(width, "Click a command for its form"), *([(row, "accent")] for row in rows)]

    def on_click(self, event: events.Click) -> None:
        row = self._rows[event.y - 1] if event.y else []
        if (column := event.x // max(1, self.size.width // _COLUMNS)) < len(row):
            self._on_choose(row[column])


class Palette(Chooser[T]):
    def __init__(
        self, title: str, options: Sequence[Option[T]], verbs: Sequence[Option[T]]
    ) -> None:
        """`verbs` are those of the options that also stand in the grid."""
        values = {verb.label: verb.value for verb in verbs}
        self._grid = _Grid(list(values), lambda name: self.finish(values[name]))
        super().__init__(title, options)
        self.field.changed = self._typed

    def contents(self) -> ComposeResult:
        yield from super().contents()
        yield self._grid
        self._share_rows()

    def _typed(self) -> None:
        self.narrow()
        self._share_rows()

    def _share_rows(self) -> None:
        """The grid gives its rows to the list once something is typed, or in a short window."""
        left = self.most_rows - self._grid.rows_wanted
        self._grid.display = shows = not self.field.value and left >= _LEAST_LIST_ROWS
        self.menu.styles.height = left if shows else self.most_rows
