"""Digits and signs to click, so that a number, a die or a hex needs no keyboard."""

import re

from textual import events

from actioncount.ui.widgets.canvas import Canvas
from actioncount.ui.widgets.field import Field
from actioncount.ui.widgets.lines import Line, span_at

_KEYS = (*"1234567890+-x,.:", "space", "erase", "clear")


def _gap(text: str, key: str) -> str:
    """A digit carries a number on; a sign, or a digit after a name, begins a word."""
    last = text.rpartition(" ")[2]
    if not last or last.endswith(",") or key in ",.:":
        return ""
    return "" if key.isdigit() and re.fullmatch(r"x?[-+\d,.:]*", last) else " "


def _erased(text: str) -> str:
    """A number loses a digit, and a word, which was put there by one click, goes whole."""
    if re.search(r"(^|\s)x?[-+\d,.:]+\s*$", text):
        return text.rstrip()[:-1]
    return re.sub(r'("[^"]*"|\S+)?\s*$', "", text, count=1)


class Keypad(Canvas):
    def draw(self, width: int, height: int) -> list[Line]:
        return [
            [span for key in _KEYS for span in ((f" {key} ", "key"), (" " * key[1:].isalpha(), ""))]
        ]

    def on_click(self, event: events.Click) -> None:
        line, field = self.draw(*self.size)[0], self.screen.focused
        index, _ = span_at(line, event.x)
        if index is None or not isinstance(field, Field):
            return
        key = _KEYS[index // 2]
        edited = {"space": f"{field.value} ", "erase": _erased(field.value), "clear": ""}
        field.put(edited.get(key, field.value + _gap(field.value, key) + key))
