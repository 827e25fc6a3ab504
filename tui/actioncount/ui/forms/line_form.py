"""What the forms that write a command share: values to click, the line, and what it would do."""

from concurrent.futures import Future
from functools import partial
from typing import ClassVar, TypeVar

from textual import events
from textual.binding import Binding, BindingType

from actioncount.campaign.deadline import Deadline
from actioncount.commands.parser.language import Hint
from actioncount.commands.parser.picks import Pick
from actioncount.session import Session
from actioncount.ui.background import Background
from actioncount.ui.combat.preview import in_full
from actioncount.ui.forms.pick_list import PickList
from actioncount.ui.widgets.dialogs import Pager
from actioncount.ui.widgets.field import Field
from actioncount.ui.widgets.form import Choice, Form
from actioncount.ui.widgets.hints import hint_lines, overflows, whole_hint
from actioncount.ui.widgets.lines import Line, paragraph, rule

T = TypeVar("T")
_QUICK_SECONDS = 0.03
_MOST_ROWS_OF_LINE = 2


class LineForm(Form[T]):
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("pagedown", "pick(1)", priority=True),
        Binding("pageup", "pick(-1)", priority=True),
        Binding("f1", "in_full"),
    ]

    def __init__(self, title: str, session: Session, fields: dict[str, Field | Choice]) -> None:
        super().__init__(title, fields)
        self.session = session
        self.pick_list = PickList(self._take)
        self._holds_picks = False
        self._slow: Background[Hint] = Background(self)
        self.tried: tuple[str, Hint] | None = None
        """The latest line to be tried out, and what came of it."""

    def line(self) -> str:
        raise NotImplementedError

    def offer(self) -> None:
        """Fill the pick list for the field that has the focus."""
        raise NotImplementedError

    def picked(self, field: Field) -> None:
        """Called after a click has put a value in a field."""
        raise NotImplementedError

    def changed(self) -> None:
        """The key is echoed first, as at the prompt."""
        self.call_after_refresh(self._catch_up, self._holds_picks)

    def _catch_up(self, keeps_picks: bool) -> None:
        if not keeps_picks:
            self.offer()
        super().changed()

    def on_descendant_focus(self) -> None:
        self.offer()

    def _take(self, pick: Pick) -> None:
        if isinstance(field := self.focused, Field):
            field.put(pick.text)
            self.picked(field)

    def action_pick(self, step: int) -> None:
        """Try the values in turn. The list stays as it is, so that the next is a key away."""
        if (pick := self.pick_list.step(step)) and isinstance(self.focused, Field):
            self._holds_picks = True
            self.focused.put(pick.text)
            self._holds_picks = False

    def preview(self, line: str) -> Hint:
        if self.tried and self.tried[0] == line:
            return self.tried[1]
        self._slow.cancel()
        # The space says that the last word is finished, so that a wrong one is called wrong.
        hint = self.session.preview(f"{line} ", Deadline(_QUICK_SECONDS))
        self.tried = (line, hint)
        if hint.kind == "slow":
            self._slow.start(
                partial(in_full, self.session, f"{line} "), partial(self._finish, line)
            )
        return hint

    def _finish(self, line: str, job: Future[Hint]) -> None:
        self.tried = (line, job.result())
        self.outlook.redraw()

    def on_unmount(self) -> None:
        self._slow.cancel()

    def hint(self) -> Hint:
        return self.preview(self.line())

    def _said(self) -> tuple[str, list[str]]:
        hint = self.hint()
        if hint.lacking:
            return "notice", [f"{hint.lacking.what} ⏎ asks for it, and carries on."]
        if hint.wanted:
            return "usage", [f"It needs {hint.wanted}."]
        return hint.kind, hint.lines

    def describe(self, width: int) -> list[Line]:
        above, room = self._above_hint(width)
        return above + hint_lines(*self._said(), width, room, "F1 or a click")

    def _above_hint(self, width: int) -> tuple[list[Line], int]:
        """Return the rows that show the line, and how many they leave."""
        rows = [rule(width), *paragraph(f"> {self.line()}", width, "bold")[:_MOST_ROWS_OF_LINE]]
        return rows, max(1, self.outlook.size.height - len(rows))

    def action_in_full(self) -> None:
        self.app.push_screen(Pager(self.line(), whole_hint(*self._said())))

    def on_click(self, event: events.Click) -> None:
        width = self.outlook.size.width
        if event.widget is self.outlook and overflows(
            *self._said(), width, self._above_hint(width)[1]
        ):
            self.action_in_full()
