"""The combat screen: roster, log and prompt. Every key and form ends in a line for the session."""

import asyncio
import time
from functools import cached_property, partial
from typing import TYPE_CHECKING, ClassVar

from textual import events
from textual.app import ComposeResult
from textual.binding import Binding, BindingType

from actioncount.campaign.clock import owed_text
from actioncount.campaign.system import system_of
from actioncount.errors import Refusal
from actioncount.report.feed import Feed
from actioncount.report.log import Query
from actioncount.session import Result, Session
from actioncount.text import count, is_command
from actioncount.ui.combat.runner import Runner
from actioncount.ui.widgets.frame import POLL_SECONDS, Frame
from actioncount.ui.widgets.hints import hint_lines, missed_news, owed_hint
from actioncount.ui.widgets.lines import Line, clip, common_start, rule
from actioncount.ui.widgets.log import LogPane
from actioncount.ui.widgets.prompt import Prompt, after_caret
from actioncount.ui.widgets.roster import RosterPane

if TYPE_CHECKING:
    from actioncount.ui.combat.panels import Panels

_BURST_SECONDS = 0.01
_LEAST_LOG_ROWS = 8
_LEAVING = ("quit", "exit")
_WELCOME = (
    "Nobody is here yet. To begin:",
    "",
    "F3  adds a character with a form; or type `add` and follow the hints",
    "F4  makes a check",
    "F1  lists the keys and commands; `import roster.csv` reads a spreadsheet",
)
_PROMPT_KEYS = [
    ("⏎", "next"),
    ("F1", "help"),
    ("^Z", "undo"),
    ("F2", "review"),
    ("^P", "commands"),
    ("↓", "roster"),
    ("PgUp", "log"),
    ("F3", "add"),
    ("F4", "check"),
    ("F5", "next event"),
    ("^Q", "quit"),
]


class CombatScreen(Frame):
    AUTO_FOCUS = "Prompt"
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("ctrl+z", "line('undo')"),
        Binding("ctrl+y", "line('redo')"),
        Binding("f5", "line('next event')"),
        Binding("f1", "open('help')"),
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
        self._unreadable = self._preview_due = False
        self._previewed_at = 0.0
        self._hint: tuple[str, list[str]] | None = None
        history = session.store.history
        self.roster = RosterPane(session.world, partial(self.action_open, "sheet"), _WELCOME)
        self.transcript = LogPane(
            Feed(history, Query(quiet=False)), partial(self.action_open, "working"), tray=self._tray
        )
        self.prompt = Prompt(
            lambda line: [] if self._runner.busy else session.complete(line),
            self._run_pasted,
            (entry.command for entry in session.store.head.entries if not entry.by),
            enter=self._submit,
            down=self._to_roster,
            pageup=self._to_log,
            escape=self._clear,
        )
        self.prompt.changed = self._preview_soon
        self.prompt.keys["ctrl+c"] = self._clear
        self._owed = system_of(session.world).owed(session.world)

    @cached_property
    def panels(self) -> "Panels":
        # Imported late: none of it is needed for the first frame.
        from actioncount.ui.combat.panels import Panels

        return Panels(self.app, self.session, self.prompt, self.run_from_panel)

    def compose(self) -> ComposeResult:
        self._share_rows()
        yield self.header
        yield self.roster
        yield self.transcript
        yield after_caret(">", self.prompt)
        yield self.footer

    def on_mount(self) -> None:
        self.set_interval(POLL_SECONDS, self._poll)
        self.call_after_refresh(self._runner.warm_up)

    def on_unmount(self) -> None:
        self._runner.close()

    def on_resize(self) -> None:
        self._share_rows()

    def _share_rows(self) -> None:
        rows = self.app.size.height - 3
        most = max(2, rows - max(_LEAST_LOG_ROWS, rows // 3))
        self.roster.styles.height = min(self.roster.wanted_height, most)

    def titles(self) -> tuple[str, str, str]:
        world = self.roster.world
        system = system_of(world)
        return (
            f"{self.session.name} · {world.scene.name}",
            system.clock_text(world),
            system.conditions_text(world),
        )

    def key_hints(self) -> list[tuple[str, str]]:
        if self.focused is self.roster:
            return [("↑↓", "move"), ("⏎", "sheet"), ("Tab", "back to the prompt")]
        if self.focused is self.transcript:
            return [
                ("↑↓", "move"),
                ("⏎", "working"),
                ("Tab", "back to the prompt"),
                ("F2", "search"),
            ]
        return _PROMPT_KEYS

    def status(self, width: int) -> Line:
        shown: list[str] = []
        for owed in self._owed:
            text = f"{clip(owed.figure.name, 14)} {owed_text(owed)}"
            if shown and len(", ".join([*shown, text])) > width // 2 - 12:
                break
            shown.append(text)
        more = f" +{len(self._owed) - len(shown)}" if len(shown) < len(self._owed) else ""
        return [(f" Owed: {', '.join(shown)}{more} ", "bar bold")] if shown else []

    def _tray(self, width: int) -> list[Line]:
        kind, texts = self._hint or owed_hint(self.roster.world, self._owed)
        return [rule(width), *hint_lines(kind, texts, width, max(5, self.app.size.height // 6))]

    def _say(self, kind: str, texts: list[str]) -> None:
        was, self._hint = self._hint, (kind, texts) if texts else None
        if self._hint != was:
            self.transcript.redraw()

    def _preview_soon(self) -> None:
        """A key gets its preview in its own frame; those hard behind it share a later one."""

        def preview_unless_run() -> None:
            if self._preview_due:
                self._preview_due = False
                self._preview()

        if self._preview_due:
            return
        if time.monotonic() - self._previewed_at < _BURST_SECONDS:
            self._preview_due = self.prompt.call_later(preview_unless_run)
        else:
            self._preview()
            self._previewed_at = time.monotonic()

    def _preview(self) -> None:
        line = self.prompt.value
        if self._runner.busy:
            return
        if line in self.prompt.choices:
            start = common_start(self.prompt.choices).rfind(" ") + 1
            marked = (("▸" if each == line else "") + each[start:] for each in self.prompt.choices)
            self._say("usage", ["Tab: " + ", ".join(marked)])
        elif line.strip().lower() in _LEAVING:
            self._say("usage", ["Leave actioncount. Every command is already saved."])
        else:
            self._say(*(self.session.preview(line) if line.strip() else ("", [])))

    async def _submit(self) -> None:
        line = self.prompt.value.strip()
        if line.lower() in _LEAVING:
            self.app.exit()
        elif (result := await self.run(line or "next")) and result.ok:
            self.prompt.remember(line)
            self.prompt.clear_quietly()
        elif line[:1].isdigit() or line.lower().startswith("next"):
            self.prompt.select_all()  # Nobody edits these; the dice that come next replace them.

    async def _run_pasted(self, lines: list[str]) -> None:
        commands = [line.strip() for line in lines if is_command(line)]
        self.prompt.clear_quietly()
        for done, line in enumerate(commands, 1):
            if (result := await self.run(line)) is None:
                return
            if not result.ok:
                self.prompt.put(line)
                self._preview_due = False
                rest = (
                    f"The paste stopped here, with {count(len(commands) - done, 'line')} after it."
                )
                self._say("problem", [f"{result.text} {rest}"])
                return
            self.prompt.remember(line)
            await asyncio.sleep(0)

    def action_line(self, line: str) -> None:
        """Every line runs in the prompt's own turn, so the screen stays free to show progress."""
        self.action_to_prompt()
        self.prompt.call_later(self.run, line)

    def run_from_panel(self, line: str) -> None:
        async def run_and_show() -> None:
            if (result := await self.run(line)) and result.entry:
                self.prompt.remember(line)
                self._say("done", [f"Ran: {line}", *result.remarks])

        self.action_to_prompt()
        self.prompt.call_later(run_and_show)

    async def run(self, line: str) -> Result | None:
        """Return None if the app is closing."""

        def keep_waiting(seconds: float) -> bool:
            self._say("notice", [f"Working on `{line}`… {seconds:.1f} s"])
            return self.app.return_code is None

        self._preview_due = False
        if self._runner.busy or (result := await self._runner.run(line, keep_waiting)) is None:
            return None
        self._hint = ("notice", result.remarks) if result.remarks else None
        if not result.ok:
            self._hint = ("problem", result.lines)
        elif not result.entry and self.panels.answer(line, result):
            self._hint = None
        elif result.rolls and not result.entry:
            self._hint = ("odds", result.lines)
        self._show()
        if result.entry and not self._hint:
            self._say("notice", missed_news(self.transcript.out_of_view(result.entry)))
        return result

    def _show(self) -> None:
        world = self.session.world
        self._owed = system_of(world).owed(world)
        self.roster.show(world)
        self._share_rows()
        self.transcript.catch_up()
        self.header.redraw()
        self.footer.redraw()

    def _poll(self) -> None:
        if self._runner.busy:
            return
        try:
            self.session.refresh()
        except Refusal as fault:
            self._unreadable = True
            self._say("problem", [str(fault)])
            return
        if self._unreadable or self.session.world is not self.roster.world:
            self._unreadable, self._hint = False, None
            self._show()
            self._preview()

    def action_open(self, panel: str, *subject: object) -> None:
        if not self._runner.busy:  # Keys wait their turn, but a click does not.
            getattr(self.panels, panel)(*subject)

    def _clear(self) -> None:
        self.prompt.value = ""
        self.prompt.remember("")
        self._say("", [])

    def _to_roster(self) -> None:
        if self.roster.count:
            self.set_focus(self.roster)

    def _to_log(self) -> None:
        self.set_focus(self.transcript)
        self.transcript.action_move(-1)

    def action_to_prompt(self) -> None:
        self.set_focus(self.prompt)

    def on_descendant_focus(self) -> None:
        if self.focused is self.prompt:
            self.transcript.follow()

    def on_key(self, event: events.Key) -> None:
        """Typing in the roster or the log goes to the prompt, so no keystroke is lost."""
        if event.is_printable and event.character:
            self.action_to_prompt()
            self.prompt.insert_text_at_cursor(event.character)
