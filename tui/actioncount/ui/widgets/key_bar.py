"""The bottom line of every screen and panel: its keys, or why some input was not taken."""

import re
from collections.abc import Callable

from textual import events
from textual.widget import Widget

from actioncount.ui.widgets.canvas import Canvas, Painter
from actioncount.ui.widgets.lines import Line, fit, span_at

_KEY_NAMES = {
    "⏎": "enter",
    "Esc": "escape",
    "Del": "delete",
    "PgUp": "pageup",
    "PgDn": "pagedown",
    "←": "left",
    "↑": "up",
    "↓": "down",
    "→": "right",
    "+": "plus",
    "-": "minus",
    "/": "slash",
}
_ONE_KEY = re.compile(r"Shift\+|\^?\w+|\S")


def _key_at(keys: str, column: int | None) -> events.Key:
    """Of a hint's keys, such as "↑↓ PgDn", return the one clicked; for its meaning, the last."""
    shown = [each for each in _ONE_KEY.finditer(keys) if each[0] != "Shift+"]
    key = next((each for each in shown if column is not None and column < each.end()), shown[-1])[0]
    name = "shift+" * ("Shift+" in keys) + _KEY_NAMES.get(key, key.lower().replace("^", "ctrl+"))
    return events.Key(name, key if len(key) == 1 and key.isascii() else None)


class KeyBar(Canvas):
    def __init__(self, painter: Painter) -> None:
        super().__init__(painter, id="keys")
        self.complaint = ""
        self.status_clicked: Callable[[str], object] = lambda _: None
        """Called with the text of anything else in the bar that is clicked."""

    def draw(self, width: int, height: int) -> list[Line]:
        if self.complaint:
            return [fit([(f" ! {self.complaint}", "bad reverse")], width, "bad reverse")]
        return super().draw(width, height)

    def on_click(self, event: events.Click) -> None:
        """A click on a key, or on what it does, presses it."""
        line = self.draw(*self.size)[0]
        index, column = span_at(line, event.x)
        if self.complaint or index is None:
            complain(self, "")
        elif line[index][1] == "key":
            self.app.post_message(_key_at(line[index][0], column))
        elif index and line[index - 1][1] == "key":
            self.app.post_message(_key_at(line[index - 1][0], None))
        else:
            self.status_clicked(line[index][0].strip())


def complain(widget: Widget, text: str) -> None:
    """Show the text in place of the keys on the widget's screen. "" brings the keys back."""
    if (bar := widget.screen.query_one_optional(KeyBar)) and bar.complaint != text:
        bar.complaint = text
        bar.redraw()
