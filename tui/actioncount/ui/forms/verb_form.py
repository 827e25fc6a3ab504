"""The form for any verb, made from its declaration."""

from collections.abc import Mapping
from typing import NamedTuple

from textual.app import ComposeResult
from textual.containers import Horizontal, VerticalScroll

from actioncount.commands.parser.blanks import Blank, Blanks
from actioncount.commands.parser.language import Hint
from actioncount.commands.parser.picks import picks
from actioncount.commands.parser.verb import Verb
from actioncount.session import Session
from actioncount.ui.forms.line_form import LineForm
from actioncount.ui.widgets.canvas import Canvas
from actioncount.ui.widgets.field import Field
from actioncount.ui.widgets.form import Choice
from actioncount.ui.widgets.keypad import Keypad
from actioncount.ui.widgets.lines import Line, hanging

_FIXED_ROWS = 6
"""The border, the help, the keypad and the keys."""
_OUTLOOK_ROWS = (6, 12)
_LEAST_PICK_ROWS = 20


class Filled(NamedTuple):
    line: str
    texts: Mapping[str, str]
    """What each field held, under its label."""


class VerbForm(LineForm[Filled]):
    """Closes with the line to run. If that would be refused, it stays open and says why."""

    def __init__(
        self, session: Session, verb: Verb, given: Mapping[str, str], refusal: str = ""
    ) -> None:
        """`given` fills fields by their labels. `refusal` says why that line has just failed."""
        self._blanks = Blanks(session.world, verb, session.store)
        self._blank_of: dict[Field | Choice, Blank] = {}
        for blank in self._blanks.all:
            blank.text = given.get(blank.label, "")
            ticked = "yes" if blank.text else "no"
            self._blank_of[Choice(["no", "yes"], ticked) if blank.flag else Field()] = blank
        fields = {blank.label: field for field, blank in self._blank_of.items()}
        super().__init__(f"{verb.name}: {verb.summary}", session, fields)
        self._help = Canvas(self._explain, id="help")
        if refusal:
            self.tried = (self.line(), Hint("problem", [refusal]))

    def contents(self) -> ComposeResult:
        *rows, outlook = super().contents()
        self._middle = Horizontal(VerticalScroll(*rows, can_focus=False), self.pick_list)
        self.on_resize()
        yield from (self._middle, self._help, Keypad(), outlook)

    def on_resize(self) -> None:
        room, (least, most) = self.app.size.height - _FIXED_ROWS, _OUTLOOK_ROWS
        middle = max(1, min(room - least, max(_LEAST_PICK_ROWS, len(self.fields))))
        self._middle.styles.height = middle
        self.outlook.styles.height = max(least, min(most, room - middle))

    def on_mount(self) -> None:
        # Each `put` reads every field back into its blank, so the texts are taken first.
        for field, text in [(field, blank.text) for field, blank in self._blank_of.items()]:
            if isinstance(field, Field) and text:
                field.put(text)
        self.changed()
        first, *others = self.fields.values()
        if not self._go_to_unfinished() and self._blank_of[first].text and others:
            # A sheet has said who. What comes next is a guess, which typing replaces.
            self.set_focus(others[0])
            if isinstance(others[0], Field):
                others[0].select_all()

    def key_hints(self) -> list[tuple[str, str]]:
        return [("⏎", "do it"), ("Esc", "cancel"), ("Tab ↑↓", "field"), ("PgUp PgDn", "pick")]

    @property
    def _blank(self) -> Blank | None:
        return next((b for field, b in self._blank_of.items() if field is self.focused), None)

    def line(self) -> str:
        return self._blanks.line

    def hint(self) -> Hint:
        if blank := self._blanks.unfinished:
            if not blank.text.strip():
                example = self._blanks.verb.examples[0]
                return Hint("usage", [f"Fill in “{blank.label}”. For example: {example}"])
            if wanted := self._blanks.wanted(blank):
                return Hint("usage", [f"“{blank.label}” now needs {wanted}."])
        return super().hint()

    def _explain(self, width: int) -> list[Line]:
        if not (blank := self._blank):
            return []
        text = f"{blank.help}." if blank.help else f"as in {' · '.join(self._blanks.verb.examples)}"
        return hanging([(f"{blank.label}: ", "bold")], text, width, "dim")

    def changed(self) -> None:
        for field, blank in self._blank_of.items():
            blank.text = blank.flag * (field.value == "yes") if blank.flag else field.value
        super().changed()

    def offer(self) -> None:
        blank, first = self._blank, self._blanks.unfinished
        if blank is None or blank.flag:
            self.pick_list.offer([])
        elif first and self._blanks.before(blank) is None:
            self.pick_list.offer(picks(self._blanks, blank), f"Fill in “{first.label}” first.")
        else:
            self.pick_list.offer(
                picks(self._blanks, blank), "Type here, or click the digits below."
            )
        # A list of whole commands needs more room than the number that it is picked for.
        self.pick_list.set_class(bool(blank and blank.slot.from_log and not blank.text), "wide")
        self._help.redraw()

    def picked(self, field: Field) -> None:
        blank = self._blank_of[field]
        if blank.slot.from_log and blank is not self._blanks.all[-1]:
            self.action_step(1)
        elif not blank.is_option:
            self._go_to_unfinished()

    def _go_to_unfinished(self) -> bool:
        if blank := self._blanks.unfinished:
            self.set_focus(self.fields[blank.label])
        return bool(blank)

    def submit(self) -> None:
        if self._go_to_unfinished():
            return
        hint = self.hint()
        if hint.lacking or not (hint.kind == "problem" or hint.wanted):
            self.finish(Filled(self.line(), {b.label: b.text for b in self._blanks.all}))
