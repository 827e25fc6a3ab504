"""Asking for a figure that a command lacks."""

from typing import NamedTuple

from textual.app import ComposeResult
from textual.containers import Horizontal, Vertical

from actioncount.commands.parser.blanks import joined
from actioncount.commands.parser.language import Hint
from actioncount.commands.parser.picks import Pick, starting_with
from actioncount.errors import Lacking
from actioncount.session import Session
from actioncount.ui.forms.line_form import LineForm
from actioncount.ui.widgets.canvas import Canvas
from actioncount.ui.widgets.field import Field
from actioncount.ui.widgets.form import Choice
from actioncount.ui.widgets.keypad import Keypad
from actioncount.ui.widgets.lines import Line, paragraph

_INSTEAD, _NO = "Or, this once", "no"


class Answer(NamedTuple):
    fix: str
    """The command that supplies the figure; "" if the line goes without it."""
    line: str


class LackForm(LineForm[Answer]):
    def __init__(self, session: Session, line: str, lacking: Lacking) -> None:
        self._waiting, self._lacking = line, lacking
        fields: dict[str, Field | Choice] = {label: Field() for label in lacking.asks}
        ways = [
            way for way in lacking.ways_round if session.preview(f"{line} {way}").kind == "odds"
        ]
        if ways:
            fields[_INSTEAD] = Choice([_NO, *ways])
        super().__init__(f"Before: {line}", session, fields)

    def contents(self) -> ComposeResult:
        *rows, outlook = super().contents()
        yield Canvas(self._question, id="question")
        if self._lacking.choices:
            yield Horizontal(Vertical(*rows), self.pick_list, id="choices")
        else:
            yield from rows
        yield from (Keypad(), outlook)

    def _question(self, width: int) -> list[Line]:
        return paragraph(joined(self._lacking.what, self._lacking.note), width, "accent")

    def key_hints(self) -> list[tuple[str, str]]:
        return [
            ("⏎", "carry on"),
            ("Esc", "cancel"),
            *[("Tab ↑↓", "field")] * (len(self.fields) > 1),
            *[("PgUp PgDn", "pick")] * bool(self._lacking.choices),
        ]

    def offer(self) -> None:
        first, choices = next(iter(self.fields.values())), self._lacking.choices
        fitting = choices if first.value in choices else starting_with(first.value, choices)
        self.pick_list.offer([Pick(name, name) for name in fitting if self.focused is first])

    def picked(self, field: Field) -> None:
        self._go_to_unanswered()

    @property
    def _way_round(self) -> str:
        return "" if self.value(_INSTEAD) == _NO else self.value(_INSTEAD)

    @property
    def _unanswered(self) -> list[str]:
        labels = () if self._way_round else self._lacking.asks
        return [label for label in labels if not self.value(label)]

    def _go_to_unanswered(self) -> bool:
        if labels := self._unanswered:
            self.set_focus(self.fields[labels[0]])
        return bool(labels)

    def _spelled(self, label: str) -> str:
        """Quotes make a name mean itself: without them, M16 is short for the M16A2."""
        answer = self.value(label)
        return f'"{answer}"' if answer in self._lacking.choices else answer or "…"

    def line(self) -> str:
        if self._way_round:
            return joined(self._waiting, self._way_round)
        answers = (joined(word, self._spelled(label)) for label, word in self._lacking.asks.items())
        return joined(self._lacking.fix or self._waiting, *answers)

    def hint(self) -> Hint:
        if not self._unanswered:
            return super().hint()
        if self._lacking.fix:
            return Hint("usage", ["It is kept for next time, and then the command carries on."])
        odds = self.preview(self._waiting)  # Those of each aim time, say, to choose by.
        return odds if odds.kind != "problem" else Hint("usage", [])

    def submit(self) -> None:
        if self._go_to_unanswered():
            return
        hint = self.hint()
        if self._way_round or not self._lacking.fix:
            if hint.lacking or hint.kind != "problem":
                self.finish(Answer("", self.line()))
        elif hint.kind not in ("problem", "usage"):
            self.finish(Answer(self.line(), self._waiting))
