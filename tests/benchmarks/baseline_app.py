"""The least that a Textual app can be: a line of text, or a bare Input."""

import sys

from textual.app import App
from textual.widgets import Input, Static


class Baseline(App):
    def compose(self):
        if sys.argv[1] == "input":
            field = Input(placeholder="ready")
            field.cursor_blink = False
            yield field
        else:
            yield Static("ready")


if __name__ == "__main__":
    Baseline().run()
