"""A form: labelled fields, and below them what Enter will do."""

from collections.abc import Callable, Sequence
from typing import ClassVar, TypeVar

from textual import events
from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.containers import Horizontal

from actioncount.text import fold
from actioncount.ui.widgets import paste
from actioncount.ui.widgets.canvas import Canvas
from actioncount.ui.widgets.dialogs import Dialog
from actioncount.ui.widgets.field import Field
from actioncount.ui.widgets.lines import Line, clip, span_at, width_of

T = TypeVar("T")
_FOCUSABLE = "Field, Choice"


class Choice(Canvas, can_focus=True):
    """One of a few values: the arrows step through them, and typing finds one."""

    def __init__(self, values: Sequence[str], value: str | None = None) -> None:
        super().__init__()
        self.changed: Callable[[], object] = lambda: None
        self._typed = ""
        self.offer(values, value)

    @property
    def value(self) -> str:
        return self.values[self._index] if self.values else ""

    def offer(self, values: Sequence[str], value: str | None = None) -> None:
        self.values = values
        self._index = values.index(value) if value in values else 0

    def draw(self, width: int, height: int) -> list[Line]:
        chosen = "selected" if self.has_focus else "accent"
        line: Line = []
        for value in self.values:
            line += [
                (f"● {value}", chosen) if value == self.value else (f"○ {value}", "dim"),
                ("  ", ""),
            ]
        if width_of(line) > width:
            line = [
                (f"‹ {self.value} ›", chosen),
                (f"  {self._index + 1} of {len(self.values)}", "dim"),
            ]
        if self.unmatched:
            line = [(f"{self.unmatched} ", chosen), (" ! no such choice: press ← or →", "bad")]
        return [line]

    def _step(self, step: int) -> None:
        self._index, self._typed = (self._index + step) % max(1, len(self.values)), ""

    def _find(self, typed: str) -> None:
        starts = (i for i, value in enumerate(self.values) if fold(value).startswith(fold(typed)))
        self._index, self._typed = next(starts, self._index), typed

    @property
    def unmatched(self) -> str:
        """What was typed, if no value starts with it."""
        return "" if fold(self.value).startswith(fold(self._typed)) else self._typed

    @property
    def is_flawed(self) -> bool:
        return bool(self.unmatched)

    def on_key(self, event: events.Key) -> None:
        if event.key in ("left", "right") or (event.key == "space" and not self._typed):
            self._step(-1 if event.key == "left" else 1)
        elif event.is_printable and event.character:
            self._find(self._typed + event.character)
        elif event.key == "backspace":
            self._find(self._typed[:-1])
        else:
            return
        event.stop()
        self.redraw()
        self.changed()

    def on_paste(self, event: events.Paste) -> None:
        with paste.taking(event, self):
            self._find(paste.one_line(event.text).strip())
            self.redraw()
            self.changed()

    def on_blur(self) -> None:
        self._typed = self.unmatched

    def on_click(self, event: events.Click) -> None:
        """Take the value that is clicked. If only one shows, step back from its ‹, or else on."""
        line = self.draw(*self.size)[0]
        index, column = span_at(line, event.x)
        if not line[0][0].startswith(("●", "○")):
            self._step(-1 if (index, column) == (0, 0) else 1)
        elif index is not None:
            self._step(index // 2 - self._index)
        self.redraw()
        self.changed()


class _Caption(Canvas):
    def __init__(self, label: str, field: Field | Choice) -> None:
        super().__init__(id="caption")
        self._label, self._field = label, field

    def draw(self, width: int, height: int) -> list[Line]:
        role = "accent bold" if self.screen.focused is self._field else "dim"
        return [[(clip(self._label, width - 1), role)]]

    def on_click(self) -> None:
        self._field.focus()


class Form(Dialog[T]):
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("up,shift+tab", "step(-1)", priority=True),
        Binding("down,tab", "step(1)", priority=True),
        Binding("enter", "enter"),
    ]
    AUTO_FOCUS = _FOCUSABLE

    def __init__(self, title: str, fields: dict[str, Field | Choice]) -> None:
        super().__init__(title)
        self.fields = fields
        self.rows: dict[str, Horizontal] = {}
        self.outlook = Canvas(self.describe, id="outlook")
        for field in fields.values():
            field.changed = self.changed
            if isinstance(field, Field):
                field.keys["enter"] = self.action_enter

    def describe(self, width: int) -> list[Line]:
        raise NotImplementedError

    def submit(self) -> None:
        raise NotImplementedError

    def action_enter(self) -> None:
        wrong = next((field for field in self.fields.values() if field.is_flawed), None)
        if wrong is None:
            self.submit()
            return
        self.set_focus(wrong)
        if isinstance(wrong, Field):
            wrong.show_flaw()

    def value(self, label: str) -> str:
        return self.fields[label].value.strip() if label in self.fields else ""

    def changed(self) -> None:
        self.outlook.redraw()

    def on_descendant_focus(self) -> None:
        for caption in self.query(_Caption):
            caption.redraw()

    def contents(self) -> ComposeResult:
        for label, field in self.fields.items():
            self.rows[label] = Horizontal(_Caption(label, field), field, classes="row")
            yield self.rows[label]
        yield self.outlook

    def key_hints(self) -> list[tuple[str, str]]:
        return [("⏎", "do it"), ("Tab ↑↓", "field"), ("←→", "choice"), ("Esc", "cancel")]

    def action_step(self, step: int) -> None:
        (self.focus_next if step > 0 else self.focus_previous)(_FOCUSABLE)
