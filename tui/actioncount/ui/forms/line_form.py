"""What the forms that write a command share: the line, and what it would do."""

from functools import partial
from typing import TypeVar

from actioncount.campaign.deadline import NEVER, Deadline
from actioncount.commands.parser.language import Hint
from actioncount.session import Session
from actioncount.ui.widgets.field import Field
from actioncount.ui.widgets.form import Choice, Form
from actioncount.ui.widgets.hints import hint_lines
from actioncount.ui.widgets.lines import Line, paragraph, rule

T = TypeVar("T")
_QUICK_SECONDS = 0.03
_PAUSE_SECONDS = 0.25
_ROWS = 5


class LineForm(Form[T]):
    def __init__(self, title: str, session: Session, fields: dict[str, Field | Choice]) -> None:
        super().__init__(title, fields)
        self.session = session
        self._tried: tuple[str, Hint] | None = None

    def line(self) -> str:
        raise NotImplementedError

    def _try_out(self, line: str, deadline: Deadline = NEVER) -> Hint:
        # The space says that the last word is finished, so that a wrong one is called wrong.
        self._tried = (line, self.session.preview(f"{line} ", deadline))
        return self._tried[1]

    def hint(self) -> Hint:
        line = self.line()
        if self._tried and self._tried[0] == line:
            return self._tried[1]
        if (hint := self._try_out(line, Deadline(_QUICK_SECONDS))).kind == "slow":
            self.set_timer(_PAUSE_SECONDS, partial(self._work_out, line))
        return hint

    def _work_out(self, line: str) -> None:
        if self.is_active and line == self.line():
            self._try_out(line)
            self.outlook.redraw()

    def describe(self, width: int) -> list[Line]:
        shown = paragraph(f"> {self.line()}", width, "bold")[:2]
        hint = self.hint()
        kind, texts = str(hint.kind), hint.lines
        if hint.lacking:
            kind, texts = "notice", [f"{hint.lacking.what} ⏎ asks for it, and carries on."]
        return [rule(width), *shown, *hint_lines(kind, texts, width, _ROWS - len(shown))]
