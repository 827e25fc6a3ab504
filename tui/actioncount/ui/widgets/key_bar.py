"""The bottom line of every screen and panel: its keys, or why some input was not taken."""

from textual.widget import Widget

from actioncount.ui.widgets.canvas import Canvas, Painter
from actioncount.ui.widgets.lines import Line, fit


class KeyBar(Canvas):
    def __init__(self, painter: Painter) -> None:
        super().__init__(painter, id="keys")
        self.complaint = ""

    def draw(self, width: int, height: int) -> list[Line]:
        if self.complaint:
            return [fit([(f" ! {self.complaint}", "bad reverse")], width, "bad reverse")]
        return super().draw(width, height)


def complain(widget: Widget, text: str) -> None:
    """Show the text in place of the keys on the widget's screen. "" brings the keys back."""
    if (bar := widget.screen.query_one_optional(KeyBar)) and bar.complaint != text:
        bar.complaint = text
        bar.redraw()
