"""Panels that open over a screen: a pager, and a list to choose from by typing."""

from collections.abc import Callable, Sequence
from pathlib import Path
from typing import ClassVar, Generic, NamedTuple, TypeVar

from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.containers import Vertical
from textual.content import Content
from textual.geometry import Size
from textual.screen import ModalScreen

from actioncount.text import fold
from actioncount.ui.widgets.canvas import Canvas, Painter
from actioncount.ui.widgets.field import Field
from actioncount.ui.widgets.key_bar import KeyBar
from actioncount.ui.widgets.lines import Line, fit, keys, width_of
from actioncount.ui.widgets.menu import MOVING_KEYS, WHEEL_ROWS, Menu

T = TypeVar("T")
T_co = TypeVar("T_co", covariant=True)
_SIDEWAYS_CELLS = 16


class Dialog(ModalScreen[T | None], Generic[T]):
    DEFAULT_CSS = Path(__file__).with_name("dialogs.tcss").read_text(encoding="utf-8")
    SCOPED_CSS = False
    BINDINGS: ClassVar[list[BindingType]] = [Binding("escape,ctrl+c", "close", priority=True)]

    def __init__(self, title: str) -> None:
        super().__init__()
        self.panel = Vertical(classes="panel")
        self.retitle(title)

    def retitle(self, title: str) -> None:
        self.panel.border_title = Content(title)

    def contents(self) -> ComposeResult:
        yield from ()

    def key_hints(self) -> list[tuple[str, str]]:
        return [("Esc", "close")]

    def compose(self) -> ComposeResult:
        self.footer = KeyBar(lambda width: [fit(keys(self.key_hints(), width), width, "bar")])
        with self.panel:
            yield from self.contents()
            yield self.footer

    def action_close(self) -> None:
        self.finish(None)

    def finish(self, result: T | None) -> None:
        if self.is_active:
            self.dismiss(result)


class Page(Canvas, can_focus=True):
    BINDINGS: ClassVar[list[BindingType]] = MOVING_KEYS[:-1]

    def __init__(self, painter: Painter, on_scroll: Callable[[], None]) -> None:
        super().__init__()
        self._paint, self._on_scroll = painter, on_scroll
        self._page: tuple[int, list[Line]] | None = None
        self.top = self.left = 0

    def lines(self, width: int) -> list[Line]:
        if self._page is None or self._page[0] != width:
            self._page = (width, self._paint(width))
        return self._page[1]

    def repaint(self) -> None:
        self._page = None
        self.redraw()
        self.refresh(layout=True)

    def get_content_height(self, container: Size, viewport: Size, width: int) -> int:
        return min(len(self.lines(width)), viewport.height - 3)

    @property
    def overflow(self) -> tuple[int, int]:
        """How many columns and rows lie outside the view."""
        lines = self.lines(self.size.width)
        widest = max(map(width_of, lines), default=0)
        return max(0, widest - self.size.width), max(0, len(lines) - self.size.height)

    def draw(self, width: int, height: int) -> list[Line]:
        across, down = self.overflow
        self.left, self.top = max(0, min(self.left, across)), max(0, min(self.top, down))
        lines = self.lines(width)[self.top : self.top + height]
        if not self.left:
            return lines
        return [[("".join(text for text, _ in line)[self.left :], "")] for line in lines]

    def action_move(self, rows: int, columns: int = 0) -> None:
        self.top, self.left = self.top + rows, self.left + columns
        self.redraw()
        self._on_scroll()

    def action_page(self, direction: int) -> None:
        self.action_move(direction * (self.size.height - 1))

    def action_end(self, direction: int) -> None:
        self.action_move(direction * self.overflow[1])

    def on_mouse_scroll_down(self) -> None:
        self.action_move(WHEEL_ROWS)

    def on_mouse_scroll_up(self) -> None:
        self.action_move(-WHEEL_ROWS)


class Pager(Dialog[T]):
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("enter,q,f1", "close"),
        Binding("space", "onward"),
        Binding("left", "sideways(-1)"),
        Binding("right", "sideways(1)"),
    ]

    def __init__(self, title: str, painter: Painter) -> None:
        super().__init__(title)
        self.page = Page(painter, lambda: self.footer.redraw())

    def contents(self) -> ComposeResult:
        yield self.page

    def key_hints(self) -> list[tuple[str, str]]:
        across, down = self.page.overflow
        below = f"{down - self.page.top} more lines" if down > self.page.top else "the end"
        return (
            [("Esc", "close")]
            + ([("↑↓ PgDn", below)] if down else [])
            + ([("←→", "more columns")] if across else [])
        )

    def action_onward(self) -> None:
        self.page.action_page(1)

    def action_sideways(self, direction: int) -> None:
        self.page.action_move(0, direction * _SIDEWAYS_CELLS)


class Option(NamedTuple, Generic[T_co]):
    label: str
    value: T_co
    detail: str = ""


class Chooser(Dialog[T]):
    def __init__(self, title: str, options: Sequence[Option[T]]) -> None:
        super().__init__(title)
        self._options = self._shown = options
        self.menu = menu = Menu(lambda index: self.finish(self._shown[index].value))
        menu.can_focus = False
        self.field = Field(
            "Type to narrow the list",
            enter=menu.action_choose,
            up=lambda: menu.action_move(-1),
            down=lambda: menu.action_move(1),
            pageup=lambda: menu.action_page(-1),
            pagedown=lambda: menu.action_page(1),
        )
        self.field.changed = self.narrow
        self.narrow()

    @property
    def most_rows(self) -> int:
        return max(1, min(len(self._options), self.app.size.height - 6))

    def contents(self) -> ComposeResult:
        self.menu.styles.height = self.most_rows
        yield self.field
        yield self.menu

    def key_hints(self) -> list[tuple[str, str]]:
        return [
            ("↑↓", "move"),
            ("⏎", "choose"),
            ("Esc", "close"),
            *[("PgUp PgDn", "more")] * (self.menu.count > self.menu.room),
        ]

    def narrow(self) -> None:
        query = fold(self.field.value).strip()
        found = [
            o
            for o in self._options
            if all(w in fold(f"{o.label} {o.detail}") for w in query.split())
        ]
        self._shown = sorted(
            found, key=lambda o: (not fold(o.label).startswith(query), query not in fold(o.label))
        )
        size = min(32, max((width_of([(option.label, "")]) for option in self._options), default=0))
        self.menu.rows = [
            [*fit([(f" {o.label}", "")], size + 3), (o.detail, "dim")] for o in self._shown
        ]
        self.menu.cursor = self.menu.top = 0
        self.menu.redraw()
