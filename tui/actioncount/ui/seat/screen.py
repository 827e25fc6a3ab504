"""A player's screen. It is given a Seat and no Session, so it can show only what she knows."""

from collections.abc import Awaitable
from functools import partial
from typing import ClassVar

from textual import events
from textual.app import ComposeResult
from textual.binding import Binding, BindingType

from actioncount.campaign.chart import Sketch
from actioncount.campaign.clock import UNKNOWN
from actioncount.errors import Refusal
from actioncount.report.feed import Feed
from actioncount.report.log import Query
from actioncount.report.status import player_owed_text
from actioncount.seat import Seat
from actioncount.ui.combat.preview import QUIT_WORDS, Preview
from actioncount.ui.combat.runner import Runner
from actioncount.ui.map.presence import has_map
from actioncount.ui.seat import layout, summary
from actioncount.ui.seat.map import SeatMap
from actioncount.ui.widgets.field import KeyHandler, after_caret
from actioncount.ui.widgets.frame import POLL_SECONDS, Frame
from actioncount.ui.widgets.hints import hint_lines, overflows, whole_hint
from actioncount.ui.widgets.lines import Line, rule
from actioncount.ui.widgets.log import LogPane
from actioncount.ui.widgets.prompt import Prompt

_TRAY_LINES = 5


class SeatScreen(Frame):
    AUTO_FOCUS = "Prompt"
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("pageup", "log(-1)", priority=True),
        Binding("pagedown", "log(1)", priority=True),
        Binding("escape", "to_prompt"),
        Binding("f1", "help"),
        Binding("f7", "map"),
        Binding("ctrl+c", "app.quit", priority=True),
    ]

    def __init__(self, seat: Seat) -> None:
        super().__init__()
        self._seat, self._runner = seat, Runner(seat)
        self._view, self._outlook = seat.view(), seat.outlook()
        self._hint: tuple[str, list[str]] = ("", [])
        self._sketch: Sketch | None = None
        self._is_unreadable, self._is_map_wanted = False, True
        self.summary = summary.Summary(self._view)
        feed = Feed(seat.history, Query(seat.viewer))
        self.entries = LogPane(
            feed, tray=self._tray, empty="Nothing has happened that you know of."
        )
        self.entries.can_focus = False
        self.entries.tray_clicked = self._show_whole_hint
        self.prompt = Prompt(
            lambda line: seat.complete(line) if self._runner.claim() else [],
            None,
            (),
            enter=self._enter,
            escape=self._clear,
        )
        self._preview = Preview(self._runner, self.prompt, self._say)
        self.prompt.changed = self._edited
        self.prompt.keys |= {
            "tab": partial(self._next_choice, 1, self.prompt.keys["tab"]),
            "shift+tab": partial(self._next_choice, -1, lambda: None),
        }
        known, redraw = self._outlook, self.footer.redraw
        self.map = SeatMap(known, self.prompt, self._runner, redraw) if known else None

    def compose(self) -> ComposeResult:
        self.on_resize()
        yield self.header
        yield from filter(None, [self.map])
        yield self.summary
        yield self.entries
        if self._view.seat:
            yield after_caret(">", self.prompt)
        yield self.footer

    def on_mount(self) -> None:
        self.set_interval(POLL_SECONDS, self._poll)

    def on_unmount(self) -> None:
        self._runner.close()

    @property
    def _has_map(self) -> bool:
        return self._outlook is not None and has_map(self._outlook)

    @property
    def _shown_map(self) -> SeatMap | None:
        return self.map if self._has_map and self._is_map_wanted else None

    def on_resize(self) -> None:
        (width, height), pane = self.app.size, self._shown_map
        lines = summary.whole(self._view, layout.summary_width(width, pane is not None))
        shares, styles = (
            layout.share(width, height, pane is not None, len(lines)),
            self.summary.styles,
        )
        beside = width - shares.summary_width
        self.summary.is_under_map = pane is not None and not beside
        styles.height, styles.width = shares.summary_rows, shares.summary_width
        styles.position, styles.offset = (
            ("absolute", (beside, 1)) if beside else ("relative", (0, 0))
        )
        self.entries.styles.height = shares.log_rows + (not self._view.seat)
        if self.map:
            self.map.display = pane is not None
            self.map.styles.height, self.map.styles.width = shares.map_rows, beside or width
        if pane and self._outlook:
            pane.show(self._outlook, self._sketch)
            pane.frame(beside or width, shares.map_rows)
        elif self.is_attached and self.focused and self.focused is self.map:
            self.action_to_prompt()

    def titles(self) -> tuple[str, str, str]:
        return self._seat.name, self._view.clock_text, self._view.seat or "the party"

    def key_hints(self) -> list[tuple[str, str]]:
        if (pane := self._shown_map) and (self.focused is pane or pane.offered is not None):
            return pane.key_hints()
        return [
            *[("⏎", "roll")] * bool(self._view.owed),
            ("F1", "help" if self._view.own_orders else "all you know"),
            *[("F7", "map")] * self._has_map,
            ("PgUp", "earlier"),
            ("Esc", "newest"),
            ("F8", "theme"),
            ("^Q", "leave"),
        ]

    def _standing_hint(self) -> tuple[str, list[str]]:
        view = self._view
        if view.owed and view.owed[0].needs == UNKNOWN:
            return "usage", [f"Your {view.owed[0].kind} roll waits for a figure from the referee."]
        if view.owed:
            dice = view.owed[0].dice_text
            return "notice", [f"Your {player_owed_text(view)}: type {dice}, or ⏎ rolls."]
        if not view.own_orders:
            return "usage", ["You owe no roll."] if view.seat else []
        if view.tasks or view.attempt:
            return "usage", ["A new order waits its turn; `stop` drops those that you have given."]
        return "notice", ["You have no orders: type one (Tab completes, F1 lists them)."]

    def _tray(self, width: int) -> list[Line]:
        kind, texts = self._hint if self._hint[1] else self._standing_hint()
        return [rule(width), *hint_lines(kind, texts, width, _TRAY_LINES, "PgDn")] if texts else []

    def _say(self, kind: str, texts: list[str], sketch: Sketch | None = None) -> None:
        self._hint, self._sketch = (kind, texts), sketch
        # A long preview takes the log's top rule too.
        self.entries.has_rule = len(self._tray(self.app.size.width)) < self.entries.size.height - 1
        self.entries.redraw()
        if (pane := self._shown_map) and self._outlook:
            pane.show(self._outlook, sketch)

    def _edited(self) -> None:
        self._preview.show_soon()
        if self.map:
            self.map.follow_prompt()

    def _next_choice(self, step: int, otherwise: KeyHandler) -> Awaitable[object] | None:
        pane = self._shown_map
        return None if pane and pane.next_choice(step) else otherwise()

    def _catch_up(self) -> bool:
        """Say whether anything that she knows has changed. If not, nothing on the screen may."""
        view, outlook = self._seat.view(), self._seat.outlook()
        self.entries.catch_up()
        if view == self._view and outlook is self._outlook:
            return False
        self.summary.view = self._view = view
        self._outlook = outlook
        self.on_resize()
        for pane in (self.header, self.summary, self.entries, self.footer):
            pane.redraw()
        return True

    def _poll(self) -> None:
        if not self._runner.is_idle:
            return
        try:
            if self._seat.refresh() and (self._catch_up() or self._is_unreadable):
                self._is_unreadable = False
                self._preview.show()
        except Refusal as fault:
            self._is_unreadable = True
            self._say("problem", [str(fault)])

    def _try_line(self, line: str) -> str:
        try:
            self._seat.enter(line)
        except Refusal as refusal:
            return str(refusal)
        return ""

    async def _enter(self) -> None:
        line = self.prompt.value.strip()
        if line.lower() in QUIT_WORDS:
            self.app.exit()
            return
        if line.lower().split()[:1] == ["help"]:
            self.action_help()
            self._clear()
            return
        self._preview.cancel()
        work = partial(self._try_line, line)
        if (problem := await self._runner.run(work, self._is_open)) is None:
            return
        if problem:
            self._say("problem", [problem], self._sketch)
            if line[:1].isdigit() or not self._view.own_orders:
                self.prompt.select_all()
        else:
            self.prompt.remember("" if line[:1].isdigit() else line)
            self._clear()
        try:
            self._catch_up()
        except Refusal as fault:
            self._say("problem", [str(fault)])
        self.entries.follow()

    def _is_open(self, _seconds: float) -> bool:
        return self.app.return_code is None

    def _clear(self) -> None:
        self.prompt.clear_quietly()
        self._say("", [])
        self.entries.follow()
        if self.map:
            self.map.forget_orders()

    def action_to_prompt(self) -> None:
        self.entries.follow()
        if self._view.seat:
            self.set_focus(self.prompt)

    def action_log(self, direction: int) -> None:
        if direction < 0 or not self._show_whole_hint():
            self.entries.scroll_pages(direction)

    def _show_whole_hint(self) -> bool:
        """Open a panel if the hint is too long for the tray, and say whether it was."""
        from actioncount.ui.widgets.dialogs import Pager

        if is_cut := overflows(*self._hint, self.app.size.width, _TRAY_LINES):
            self.app.push_screen(Pager(self.prompt.value.strip(), whole_hint(*self._hint)))
        return is_cut

    def action_map(self) -> None:
        if not self._has_map:
            return
        self._is_map_wanted = self.focused is not self.map
        self.on_resize()
        self.set_focus(self._shown_map or self.prompt)

    def action_help(self) -> None:
        from actioncount.ui.seat.help import map_help, orders_help
        from actioncount.ui.widgets.dialogs import Pager
        from actioncount.ui.widgets.help import verb_page

        language = self._seat.language if self._runner.claim() else None
        line = self.prompt.value.strip().lower().removeprefix("help")
        if language and self._outlook and (verb := language.verb_begun(self._outlook, line)):
            self.app.push_screen(Pager(verb.name, partial(verb_page, verb)))
            return

        def page(width: int) -> list[Line]:
            orders = orders_help(language, width) if language else []
            signs = map_help(language is not None, width) if self._has_map else []
            return [*summary.whole(self._view, width), *orders, *signs]

        self.app.push_screen(Pager(self._view.seat or "The party", page))

    def on_key(self, event: events.Key) -> None:
        """Typing on the map goes to the prompt, so no keystroke is lost."""
        if event.is_printable and event.character and self._view.seat:
            self.action_to_prompt()
            self.prompt.insert_text_at_cursor(event.character)
