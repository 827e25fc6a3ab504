"""The combat screen: where its panes go, which has the focus, and what each key is bound to."""

from collections.abc import Awaitable, Callable
from functools import cached_property, partial
from typing import TYPE_CHECKING, ClassVar

from textual import events
from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.widget import Widget

from actioncount.campaign.chart import Sketch
from actioncount.campaign.system import system_of
from actioncount.errors import Refusal
from actioncount.report.feed import Feed
from actioncount.report.log import Query
from actioncount.session import Session
from actioncount.ui.combat import wording
from actioncount.ui.combat.ahead import Ahead
from actioncount.ui.combat.dispatcher import Dispatcher
from actioncount.ui.combat.panes import Panes
from actioncount.ui.combat.preview import Preview
from actioncount.ui.combat.runner import Runner
from actioncount.ui.combat.tray import Tray, most_lines
from actioncount.ui.widgets import paste
from actioncount.ui.widgets.field import KeyHandler, after_caret
from actioncount.ui.widgets.frame import POLL_SECONDS, TITLE_JOINT, Frame
from actioncount.ui.widgets.hints import overflows
from actioncount.ui.widgets.lines import Line
from actioncount.ui.widgets.log import LogPane
from actioncount.ui.widgets.prompt import Prompt
from actioncount.ui.widgets.roster import RosterPane

if TYPE_CHECKING:
    from actioncount.ui.combat.panels import Panels
    from actioncount.ui.map.pointing import PointingPane


class CombatScreen(Frame):
    AUTO_FOCUS = "Prompt"
    # Docked, so that they stay put while the log is lifted over the map.
    DEFAULT_CSS = """
    CombatScreen > #keys { dock: bottom; }
    CombatScreen > .row { dock: bottom; margin-bottom: 1; }
    """
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("ctrl+z", "line('undo')"),
        Binding("ctrl+y", "line('redo')"),
        Binding("f5", "line('next event')"),
        Binding("f6", "amend"),
        Binding("delete", "amend('drop')"),
        Binding("f7", "map"),
        Binding("f9", "overlay"),
        Binding("f1", "help"),
        Binding("f2", "open('review')"),
        Binding("f3", "open('add')"),
        Binding("f4", "open('check')"),
        Binding("ctrl+p", "open('palette')"),
        Binding("escape,ctrl+c,tab", "to_prompt"),
    ]

    def __init__(self, session: Session) -> None:
        super().__init__()
        self.session = session
        self._runner = Runner(session)
        self._unreadable = False
        self.roster = RosterPane(
            session.world,
            partial(self.action_open, "sheet"),
            wording.welcome(session.world),
            self.on_resize,
        )
        self.transcript = LogPane(
            Feed(session.store.history, Query(quiet=False)),
            partial(self.action_open, "working"),
            tray=lambda width: self._tray.lines(width, self.app.size.height),
        )
        self._tray: Tray = Tray(session.world, self._redraw_hint)
        self._panes: Panes = Panes(self, self.roster, self.transcript, self._tray, self._make_map)
        self.prompt = Prompt(
            lambda line: session.complete(line) if self._runner.claim() else [],
            lambda lines: self.dispatcher.run_pasted(lines),
            (
                entry.command
                for entry in session.store.head.entries
                if not (entry.by or entry.stands_for)
            ),
            enter=lambda: self.dispatcher.run_typed(),
            down=self._to_roster,
            pageup=self._to_log,
            pagedown=self._show_whole_hint,
            escape=self._clear,
        )
        self._ahead = Ahead(self._runner, self.prompt, self._panes.prepare)
        self._preview = Preview(self._runner, self.prompt, self._show_hint)
        self.prompt.changed = self._edited
        self.prompt.keys |= {
            "ctrl+c": self._clear,
            "tab": partial(self._next_choice, 1, self.prompt.keys["tab"]),
            "shift+tab": partial(self._next_choice, -1, lambda: self.app.action_focus_previous()),
        }
        self.dispatcher: Dispatcher = Dispatcher(
            self._runner,
            self.prompt,
            self._preview,
            self._tray,
            self.transcript,
            self._redraw_panes,
            self._ahead,
            lambda line, result: self.panels.answer(line, result),
            self._forget_orders,
            lambda *lack: self.panels.ask(*lack),
        )
        self.transcript.tray_clicked = self._tray_clicked
        self.footer.status_clicked = self._status_clicked

    @cached_property
    def panels(self) -> "Panels":
        # Imported late: none of it is needed for the first frame.
        from actioncount.ui.combat.panels import Panels

        return Panels(
            self.app, self.session, self.prompt, self._run_from_panel, lambda: self._panes.has_map
        )

    def _make_map(self) -> "PointingPane":
        from actioncount.ui.map.pointing import PointingPane

        return PointingPane(self.roster.world, self.prompt, self._runner, self.footer.redraw)

    def compose(self) -> ComposeResult:
        self._panes.arrange()
        yield self.header
        yield from filter(None, [self._panes.map])
        yield self.roster
        yield self.transcript
        yield after_caret(">", self.prompt)
        yield self.footer

    def on_mount(self) -> None:
        self.set_interval(POLL_SECONDS, self._poll)
        self.call_after_refresh(self._runner.warm_up, "actioncount.ui.combat.panels")
        self._ahead.begin()

    def before_key(self, key: str) -> None:
        self._ahead.before_key(key)

    def on_unmount(self) -> None:
        self._runner.close()

    def on_resize(self) -> None:
        self._panes.arrange()

    def titles(self) -> tuple[str, str, str]:
        world = self.roster.world
        system = system_of(world)
        return (
            f"{self.session.name}{TITLE_JOINT}{world.scene.name}",
            system.clock_text(world),
            system.conditions_text(world),
        )

    def key_hints(self) -> list[tuple[str, str]]:
        if (pane := self._panes.shown_map) and (self.focused is pane or pane.offered is not None):
            return pane.key_hints()
        if self.focused is self.roster:
            return wording.ROSTER_KEYS
        if self.focused is self.transcript:
            return wording.LOG_KEYS
        return wording.prompt_keys(self._panes.has_map)

    def status(self, width: int) -> Line:
        if self.focused and self.focused is self._panes.map:
            return []  # The map's keys need the room.
        return wording.waiting_for(self.roster.world, self._tray.owing, width)

    def _status_clicked(self, text: str) -> None:
        if text.startswith("Owed"):
            self.action_open("form", "roll")

    def _show_whole_hint(self) -> None:
        self.action_open("hint", *self._tray.hint)

    def _tray_clicked(self) -> None:
        width, height = self.app.size
        if overflows(*self._tray.hint, width, most_lines(height)):
            self._show_whole_hint()

    def action_line(self, line: str) -> None:
        self.action_to_prompt()
        self.prompt.call_later(self.dispatcher.run_asking, line)

    def action_amend(self, replacement: str = "") -> None:
        """Begin correcting the log's selected line, or else the latest command."""
        selected = self.transcript.selected
        if self._runner.claim() and (selected or not replacement):
            self.panels.amend(selected.entry if selected else None, replacement)

    def _run_from_panel(self, line: str, refused: Callable[[str], object] | None = None) -> None:
        self.action_to_prompt()
        self.prompt.call_later(self.dispatcher.run_from_panel, line, refused)

    def _redraw_panes(self) -> None:
        self._panes.show(self.session.world)
        self.header.redraw()
        self.footer.redraw()

    def _edited(self) -> None:
        if self.prompt.value:
            self._panes.lower_log()
        self._preview.show_soon()
        if self._panes.map:
            self._panes.map.follow_prompt()

    def _show_hint(self, kind: str, texts: list[str], sketch: Sketch | None) -> None:
        self._tray.say(kind, texts, sketch)
        if kind in ("", "odds", "outcome"):
            self._ahead.begin_at_a_pause()

    def _redraw_hint(self) -> None:
        self._panes.arrange()
        self.transcript.redraw()

    def _poll(self) -> None:
        """Show what a player or another referee has saved since the last look."""
        if not self._runner.is_idle:
            return
        try:
            self.session.refresh()
        except Refusal as fault:
            self._unreadable = True
            self._tray.say("problem", [str(fault)])
            return
        if self._unreadable or self.session.world is not self.roster.world:
            self._unreadable = False
            self._tray.reset(self.session.world)
            self._redraw_panes()
            self._preview.show()
            self._ahead.begin()

    def action_open(self, panel: str, *subject: object) -> None:
        if self._runner.claim():  # Keys wait for a running command, but a click does not.
            getattr(self.panels, panel)(*subject)

    def action_help(self) -> None:
        self.action_open("map_help" if self.focused and self.focused is self._panes.map else "help")

    async def _show_map(self) -> "PointingPane | None":
        if not self._panes.has_map:
            self._tray.say("notice", [system_of(self.roster.world).no_chart_text])
            return None
        self._panes.map_is_wanted, self._panes.is_browsing = True, False
        self._panes.arrange()
        await self._panes.settled()
        return self._panes.map

    async def action_map(self) -> None:
        if self.focused and self.focused is self._panes.map:
            self._panes.map_is_wanted = False
            self.action_to_prompt()
            self._panes.arrange()
        elif pane := await self._show_map():
            self.set_focus(pane)

    async def action_overlay(self) -> None:
        if self.focused is not self._panes.map:
            self.action_to_prompt()
        if pane := await self._show_map():
            pane.next_overlay()

    def _next_choice(self, step: int, otherwise: KeyHandler) -> Awaitable[object] | None:
        pane = self._panes.shown_map
        return None if pane and pane.next_choice(step) else otherwise()

    def _forget_orders(self) -> None:
        if self._panes.map:
            self._panes.map.forget_orders()

    def _clear(self) -> None:
        self._panes.lower_log()
        if self._panes.map and not self.prompt.value:
            self._panes.map.let_go()
        self.prompt.value = ""
        self.prompt.remember("")
        self._tray.say("", [])

    def _to_roster(self) -> None:
        if self.roster.count:
            self._browse(self.roster)

    def _browse(self, pane: Widget) -> None:
        self._panes.is_browsing = True
        self._panes.arrange()
        self.set_focus(pane)

    def _to_log(self) -> None:
        self._browse(self.transcript)
        self.transcript.action_move(-1)

    def action_to_prompt(self) -> None:
        self.set_focus(self.prompt)

    def on_click(self, event: events.Click) -> None:
        if event.screen_y < self.transcript.region.y:
            self._panes.lower_log()

    def on_descendant_focus(self) -> None:
        if self.focused is not self.prompt:
            self._panes.lower_log()
        else:
            self._panes.is_browsing = False
            self._panes.arrange()
            self.transcript.follow()

    def on_key(self, event: events.Key) -> None:
        """Typing in any pane goes to the prompt, so no keystroke is lost."""
        if event.is_printable and event.character:
            self.action_to_prompt()
            self.prompt.insert_text_at_cursor(event.character)

    def on_paste(self, event: events.Paste) -> None:
        paste.redirect(event, self.prompt)
