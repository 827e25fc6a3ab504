"""A line of text entry, as every screen and form uses it."""

from collections.abc import Awaitable, Callable

from textual import events
from textual.geometry import Size
from textual.widget import Widget
from textual.widgets import Input

from actioncount import limits
from actioncount.text import clean
from actioncount.ui.widgets import paste
from actioncount.ui.widgets.canvas import Canvas
from actioncount.ui.widgets.key_bar import complain

KeyHandler = Callable[[], Awaitable[object] | None]


class Field(Input, inherit_css=False):  # Input's own rules are many, and slow to parse.
    COMPONENT_CLASSES = Input.COMPONENT_CLASSES
    DEFAULT_CSS = """
    Field {
        width: 1fr;
        height: 1;
        color: $foreground;
        background: $background;
        pointer: text;
        & > .input--placeholder { color: $text-muted; }
        & > .input--cursor, & > .input--selection { text-style: reverse; }
    }
    """

    def __init__(self, placeholder: str = "", **keys: KeyHandler) -> None:
        self.changed: Callable[[], object] = lambda: None
        """Called on each edit. Unlike a message, it is in time to redraw in the key's own frame."""
        # One past the limit, so that a line too long is refused, and not entered cut short.
        super().__init__("", placeholder, select_on_focus=False, max_length=limits.LINE_LENGTH + 1)
        self.cursor_blink = False  # A blink is a steady stream of bytes over SSH.
        self.keys: dict[str, KeyHandler] = keys
        """Handlers by key name, which take the place of Input's own."""

    def put(self, text: str) -> None:
        self.value = text
        self.cursor_position = len(text)

    def clear_quietly(self) -> None:
        """Empty the field without calling `changed`."""
        changed, self.changed = self.changed, lambda: None
        self.value, self.changed = "", changed

    def validate_value(self, value: str) -> str:
        return value if value.isprintable() else clean(value)

    def validate_virtual_size(self, size: Size) -> Size:
        """Keep this size fixed while the text fits: each change lays the whole screen out again."""
        return Size(max(size.width, self.size.width), size.height)

    def watch_value(self) -> None:
        self.changed()
        if self.is_mounted:
            self.show_flaw()

    def restricted(self) -> None:
        """Textual calls this for a key that the full field has no room for."""
        self.show_flaw()

    @property
    def is_flawed(self) -> bool:
        return bool(paste.flaw(self.value))

    def show_flaw(self) -> None:
        flaw = paste.flaw(self.value)
        complain(self, flaw and f"Can't enter a line that {flaw}.")

    async def on_key(self, event: events.Key) -> None:
        if handler := self.keys.get(event.key):
            event.stop().prevent_default()
            if event.key == "enter" and self.is_flawed:
                self.show_flaw()
            elif pending := handler():
                await pending

    async def on_paste(self, event: events.Paste) -> None:
        with paste.taking(event, self):
            await self.take_paste(event.text)

    async def take_paste(self, text: str) -> None:
        kept = len(self.value) - len(self.selected_text)
        self.replace(paste.one_line(text, kept), *self.selection)


class _Row(Widget, inherit_css=False):
    BLANK = True  # Its children cover it, so Textual need not draw it behind them.


def after_caret(mark: str, *widgets: Widget) -> Widget:
    caret = Canvas(lambda _: [[(f" {mark}", "accent bold")]], id="caret")
    return _Row(caret, *widgets, classes="row")
