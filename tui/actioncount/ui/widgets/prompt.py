"""One-line text entry: the plain field, and the command prompt with recall and completion."""

from collections.abc import Awaitable, Callable, Iterable

from textual import events
from textual.containers import Horizontal
from textual.geometry import Size
from textual.widget import Widget
from textual.widgets import Input

from actioncount import limits
from actioncount.text import clean, is_command
from actioncount.ui.widgets.canvas import Canvas
from actioncount.ui.widgets.lines import common_start

KeyHandler = Callable[[], Awaitable[object] | None]


class Field(Input):
    def __init__(self, placeholder: str = "", **keys: KeyHandler) -> None:
        self.changed: Callable[[], object] = lambda: None
        """Called at once, so that what it redraws shares the keystroke's frame."""
        super().__init__("", placeholder, select_on_focus=False, max_length=limits.LINE_LENGTH)
        self.cursor_blink = False  # A blink is a steady stream of bytes over SSH.
        self.keys: dict[str, KeyHandler] = keys

    def put(self, text: str) -> None:
        self.value = text
        self.cursor_position = len(text)

    def clear_quietly(self) -> None:
        changed, self.changed = self.changed, lambda: None
        self.value, self.changed = "", changed

    def validate_value(self, value: str) -> str:
        return value if value.isprintable() else clean(value)

    def validate_virtual_size(self, size: Size) -> Size:
        """Each change of this size lays the whole screen out, so it changes only on overflow."""
        return Size(max(size.width, self.size.width), size.height)

    def watch_value(self) -> None:
        self.changed()

    async def on_key(self, event: events.Key) -> None:
        if handler := self.keys.get(event.key):
            event.stop().prevent_default()
            if pending := handler():
                await pending


class _Row(Horizontal):
    BLANK = True  # Its children cover it.


def after_caret(mark: str, *widgets: Widget) -> Horizontal:
    caret = Canvas(lambda _: [[(f" {mark}", "accent bold")]], id="caret")
    return _Row(caret, *widgets, classes="row")


class Prompt(Field):
    def __init__(
        self,
        complete: Callable[[str], list[str]],
        run_pasted: Callable[[list[str]], Awaitable[None]],
        earlier: Iterable[str],
        **keys: KeyHandler,
    ) -> None:
        super().__init__("", **keys)
        self._past_the_newest = self.keys.get("down", lambda: None)
        self.keys |= {
            "tab": self._complete,
            "up": lambda: self._recall(-1),
            "down": lambda: self._recall(1),
        }
        self._completions_for, self._run_pasted = complete, run_pasted
        self._typed: list[str] = []
        self._recalled = 0
        self._draft = ""
        self.choices: list[str] = []
        """The completions that Tab is cycling through."""
        for line in earlier:
            self.remember(line)

    def remember(self, line: str) -> None:
        if line and self._typed[-1:] != [line]:
            self._typed.append(line)
        self._recalled = len(self._typed)

    async def on_paste(self, event: events.Paste) -> None:
        """Several lines are a script, which Input would cut down to its first line."""
        first, *rest = event.text.strip().splitlines() or [""]
        if rest:
            event.stop().prevent_default()
            lines = [self.value + first, *rest]
            await self._run_pasted([line.strip() for line in lines if is_command(line)])

    def _recall(self, step: int) -> Awaitable[object] | None:
        if self._recalled == len(self._typed):
            self._draft = self.value
            if step > 0:
                return self._past_the_newest()
        self._recalled = max(0, self._recalled + step)
        self.put([*self._typed, self._draft][self._recalled])
        return None

    def _complete(self) -> None:
        if self.value in self.choices:
            self.put(self.choices[(self.choices.index(self.value) + 1) % len(self.choices)])
            return
        found = self._completions_for(self.value)
        self.choices = found if len(found) > 1 else []
        shared = common_start(found)
        if len(found) == 1:
            self.put(found[0] if found[0].endswith("/") else f"{found[0]} ")
        elif found:
            self.put(shared if len(shared) > len(self.value) and shared not in found else found[0])
