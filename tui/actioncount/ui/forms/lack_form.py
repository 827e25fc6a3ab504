"""Asking for a figure that a command lacks."""

from typing import NamedTuple

from textual.app import ComposeResult

from actioncount.commands.parser.language import Hint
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
        yield from (Canvas(self._question, id="question"), *rows, Keypad(), outlook)

    def _question(self, width: int) -> list[Line]:
        return paragraph(f"{self._lacking.what} {self._lacking.note}".strip(), width, "accent")

    def key_hints(self) -> list[tuple[str, str]]:
        return [
            ("⏎", "carry on"),
            ("Esc", "cancel"),
            *[("Tab ↑↓", "field")] * bool(len(self.fields) > 1),
        ]

    @property
    def _way_round(self) -> str:
        return "" if self.value(_INSTEAD) == _NO else self.value(_INSTEAD)

    @property
    def _unanswered(self) -> list[str]:
        labels = () if self._way_round else self._lacking.asks
        return [label for label in labels if not self.value(label)]

    def line(self) -> str:
        if self._way_round:
            return f"{self._waiting} {self._way_round}"
        pairs = ((word, self.value(label) or "…") for label, word in self._lacking.asks.items())
        return " ".join([self._lacking.fix, *(word for pair in pairs for word in pair if word)])

    def hint(self) -> Hint:
        if self._unanswered:
            return Hint("usage", ["It is kept for next time, and then the command carries on."])
        return super().hint()

    def submit(self) -> None:
        if self._unanswered:
            self.set_focus(self.fields[self._unanswered[0]])
        elif self._way_round:
            self.finish(Answer("", self.line()))
        elif self.hint().kind not in ("problem", "usage"):
            self.finish(Answer(self.line(), self._waiting))
