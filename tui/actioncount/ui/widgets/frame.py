"""What the full screens share: a title bar at the top, and keys at the bottom."""

from typing import ClassVar

from textual.screen import Screen

from actioncount.ui.widgets.canvas import Canvas
from actioncount.ui.widgets.key_bar import KeyBar
from actioncount.ui.widgets.lines import Line, cell_len, clip, fit, keys, spread, width_of

POLL_SECONDS = 0.1
"""How often a screen looks for commands that another process has saved."""
TITLE_JOINT = " · "
_SHORTEST_PART = 6


def _shortened(title: str, width: int) -> str:
    first, joint, second = title.partition(TITLE_JOINT)
    if not second or cell_len(title) <= width:
        return title
    spare = width - cell_len(joint + second)
    return clip(first, spare) + joint + second if spare >= _SHORTEST_PART else second


def top_bar(title: str, middle: str, right: str, width: int) -> Line:
    """When the bar is too narrow, the sides are cut first: the middle holds the clock.

    Of a title in two parts the first is cut first, since the second says what is showing now.
    """
    centre: Line = [(f" {middle} ", "key")] if middle else []
    room = width - width_of(centre)
    right = clip(right, max(room // 3, room - cell_len(f" {title} ") - 2))
    end: Line = [(f" {right} ", "bar")] if right else []
    left = min(room - width_of(end), max(room // 2, cell_len(f" {title} ")))
    title = _shortened(title, left - 2)
    return spread([*fit([(f" {title}", "bar bold")], left, "bar"), *centre], end, width, "bar")


def tally(label: str, items: list[str], total: int, room: int) -> Line:
    """For the bottom line: as many items as fit, and how many more there are."""
    shown = items[:1]
    for item in items[1:]:
        if len(", ".join([*shown, item])) > room - len(label) - 2:
            break
        shown.append(item)
    more = f" +{total - len(shown)}" if len(shown) < total else ""
    return [(f" {label}: {', '.join(shown)}{more} ", "bar bold")] if shown else []


class Frame(Screen[None], inherit_css=False):
    BLANK = True  # Its panes cover it, so Textual need not draw it behind them.
    HINTS: ClassVar[list[tuple[str, str]]] = []

    def __init__(self) -> None:
        super().__init__()
        self.header = Canvas(lambda width: [top_bar(*self.titles(), width)], id="bar")
        self.footer = KeyBar(self._footer)

    def titles(self) -> tuple[str, str, str]:
        raise NotImplementedError

    def before_key(self, key: str) -> None:
        """Called as a key arrives, before it waits its turn."""

    def status(self, width: int) -> Line:
        """Return the text for the bottom line, to the left of the keys."""
        return []

    def key_hints(self) -> list[tuple[str, str]]:
        return self.HINTS

    def _footer(self, width: int) -> list[Line]:
        status = self.status(width)
        hints = keys(self.key_hints(), width - width_of(status))
        return [spread(status, hints, width, "bar") if status else fit(hints, width, "bar")]

    def on_descendant_focus(self) -> None:
        self.footer.redraw()
