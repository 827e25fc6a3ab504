"""The form for any verb, made from its declaration."""

from collections.abc import Mapping
from typing import ClassVar

from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.containers import Horizontal, VerticalScroll

from actioncount.commands.parser.blanks import Blank, Blanks, Pick
from actioncount.commands.parser.language import Hint
from actioncount.commands.parser.verb import Verb
from actioncount.session import Session
from actioncount.ui.forms.line_form import LineForm
from actioncount.ui.forms.pick_list import PickList
from actioncount.ui.widgets.canvas import Canvas
from actioncount.ui.widgets.field import Field
from actioncount.ui.widgets.form import Choice
from actioncount.ui.widgets.keypad import Keypad
from actioncount.ui.widgets.lines import Line

_OTHER_ROWS = 11
"""The border, the help, the keypad, the outlook and the keys."""
_LEAST_ROWS = 13


class VerbForm(LineForm[str]):
    """Closes with the line to run. If that would be refused, it stays open and says why."""

    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("pagedown", "pick(1)", priority=True),
        Binding("pageup", "pick(-1)", priority=True),
    ]

    def __init__(self, session: Session, verb: Verb, given: Mapping[str, str]) -> None:
        """`given` fills some fields beforehand, each under its slot's usage."""
        self._blanks = Blanks(session.world, verb)
        self._blank_of: dict[Field | Choice, Blank] = {}
        fields: dict[str, Field | Choice] = {}
        unused = dict(given)
        for blank in self._blanks.all:
            field = Choice(["no", "yes"]) if blank.flag else Field()
            blank.text = unused.pop(blank.slot.usage, "")
            label = blank.label
            while label in fields:
                label += " "
            fields[label], self._blank_of[field] = field, blank
        super().__init__(f"{verb.name}: {verb.summary}", session, fields)
        self._picks = PickList(self._pick)
        self._help = Canvas(self._explain, classes="row")
        self._holds_picks = False

    def contents(self) -> ComposeResult:
        *rows, outlook = super().contents()
        scroll = VerticalScroll(*rows, can_focus=False)
        self._middle = Horizontal(scroll, self._picks)
        self.on_resize()
        yield from (self._middle, self._help, Keypad(), outlook)

    def on_resize(self) -> None:
        room = self.app.size.height - _OTHER_ROWS
        self._middle.styles.height = max(1, min(room, max(_LEAST_ROWS, len(self.fields))))

    def on_mount(self) -> None:
        for field, text in [(field, blank.text) for field, blank in self._blank_of.items()]:
            if isinstance(field, Field) and text:
                field.put(text)
        self.changed()
        self._go_to_unfilled()

    def key_hints(self) -> list[tuple[str, str]]:
        return [("⏎", "do it"), ("Esc", "cancel"), ("Tab ↑↓", "field"), ("PgUp PgDn", "pick")]

    @property
    def _blank(self) -> Blank | None:
        return (
            self._blank_of.get(self.focused) if isinstance(self.focused, Field | Choice) else None
        )

    def line(self) -> str:
        return self._blanks.line

    def hint(self) -> Hint:
        if (blank := self._blanks.unfilled) and not blank.text.strip():
            return Hint("usage", [f"Next: {blank.label}. As in: {self._blanks.verb.examples[0]}"])
        return super().hint()

    def _explain(self, width: int) -> list[Line]:
        if not (blank := self._blank):
            return []
        wanted = self._blanks.wanted(blank) or f"as in: {' · '.join(self._blanks.verb.examples)}"
        return [[(blank.slot.usage, "bold"), (f"  {wanted}", "dim")]]

    def changed(self) -> None:
        for field, blank in self._blank_of.items():
            blank.text = blank.flag * (field.value == "yes") if blank.flag else field.value
        self._offer()
        super().changed()

    def on_descendant_focus(self) -> None:
        self._offer()

    def _offer(self) -> None:
        if not self._holds_picks:
            blank = self._blank
            self._picks.offer(self._blanks.picks(blank) if blank and not blank.flag else [])
            self._help.redraw()

    def _pick(self, pick: Pick) -> None:
        if isinstance(field := self.focused, Field):
            field.put(pick.text)
            if not self._blank_of[field].is_option:
                self._go_to_unfilled()

    def action_pick(self, step: int) -> None:
        """Try the values in turn. The list stays as it is, so that the next is a key away."""
        if (pick := self._picks.step(step)) and isinstance(self.focused, Field):
            self._holds_picks = True
            self.focused.put(pick.text)
            self._holds_picks = False

    def _go_to_unfilled(self) -> bool:
        unfilled = self._blanks.unfilled
        for field, blank in self._blank_of.items():
            if blank is unfilled:
                self.set_focus(field)
        return bool(unfilled)

    def submit(self) -> None:
        if self._go_to_unfilled():
            return
        hint = self.hint()
        is_unfinished = hint.kind == "usage" and self._blanks.verb.previewed
        if hint.lacking or not (hint.kind == "problem" or is_unfinished):
            self.finish(self.line())
