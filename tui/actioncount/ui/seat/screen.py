"""A player's screen. It is given a Seat and no Session, so it can show only what she knows."""

from typing import ClassVar

from textual.app import ComposeResult
from textual.binding import Binding, BindingType

from actioncount.errors import Refusal
from actioncount.report.feed import Feed
from actioncount.report.log import Query
from actioncount.report.status import player_owed_text, player_sections
from actioncount.seat import Seat
from actioncount.ui.widgets.canvas import Canvas
from actioncount.ui.widgets.field import Field, after_caret
from actioncount.ui.widgets.frame import POLL_SECONDS, Frame
from actioncount.ui.widgets.hints import hint_lines
from actioncount.ui.widgets.lines import Line, rule, sections
from actioncount.ui.widgets.log import LogPane


class SeatScreen(Frame):
    AUTO_FOCUS = "Field"
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("pageup", "log(-1)", priority=True),
        Binding("pagedown", "log(1)", priority=True),
        Binding("escape", "newest"),
        Binding("f1", "sheet"),
        Binding("ctrl+c", "app.quit", priority=True),
    ]

    def __init__(self, seat: Seat) -> None:
        super().__init__()
        self._seat, self._view, self._problem = seat, seat.view(), ""
        self.summary = Canvas(self._summary)
        feed = Feed(seat.history, Query(seat.viewer))
        self.entries = LogPane(
            feed, tray=self._tray, empty="Nothing has happened that you know of."
        )
        self.entries.can_focus = False
        self.dice = Field(enter=self._roll, escape=self.action_newest)

    def compose(self) -> ComposeResult:
        self.on_resize()
        yield self.header
        yield self.summary
        yield self.entries
        if self._view.seat:
            yield after_caret(">", self.dice)
        yield self.footer

    def on_mount(self) -> None:
        self.set_interval(POLL_SECONDS, self._poll)

    def on_resize(self) -> None:
        width, height = self.app.size
        self.summary.styles.height = max(1, min(len(self._sections(width)), height // 2 - 1))

    def titles(self) -> tuple[str, str, str]:
        return self._seat.name, self._view.clock_text, self._view.seat or "the party"

    def key_hints(self) -> list[tuple[str, str]]:
        roll = [("⏎", "roll")] if self._view.owed else []
        return [
            *roll,
            ("PgUp", "earlier"),
            ("Esc", "newest"),
            ("F1", "all you know"),
            ("F8", "theme"),
            ("^Q", "leave"),
        ]

    def _sections(self, width: int) -> list[Line]:
        return [[(" ", ""), *line] for line in sections(player_sections(self._view), width - 2)]

    def _summary(self, width: int) -> list[Line]:
        lines, room = self._sections(width), self.summary.size.height
        return (
            lines if len(lines) <= room else [*lines[: room - 1], [(" F1 shows the rest", "dim")]]
        )

    def _tray(self, width: int) -> list[Line]:
        if self._problem:
            kind, text = "problem", self._problem
        elif self._view.owed:
            kind, text = (
                "notice",
                f"Your {player_owed_text(self._view)}: type {self._dice_wanted()}, or ⏎ rolls.",
            )
        elif self._view.seat:
            kind, text = "usage", "You owe no roll."
        else:
            return []
        return [rule(width), *hint_lines(kind, [text], width, 2)]

    def _dice_wanted(self) -> str:
        dice = self._view.owed[0].dice
        return "your roll" if dice == 1 else f"your {dice} dice"

    def _show(self) -> None:
        self._view = self._seat.view()
        self.entries.catch_up()
        self.on_resize()
        for pane in (self.header, self.summary, self.entries, self.footer):
            pane.redraw()

    def _poll(self) -> None:
        try:
            if self._seat.refresh():
                self._problem = ""
                self._show()
        except Refusal as fault:
            self._problem = str(fault)
            self.entries.redraw()

    def _roll(self) -> None:
        try:
            self._seat.roll(self.dice.value)
            self.dice.value = self._problem = ""
        except Refusal as refusal:
            self._problem = str(refusal)
            self.dice.select_all()
        self._show()
        self.entries.follow()

    def action_log(self, direction: int) -> None:
        self.entries.scroll_pages(direction)

    def action_newest(self) -> None:
        self.dice.value = self._problem = ""
        self.entries.follow()

    def action_sheet(self) -> None:
        from actioncount.ui.widgets.dialogs import Pager

        self.app.push_screen(Pager(self._view.seat or "The party", self._sections))
