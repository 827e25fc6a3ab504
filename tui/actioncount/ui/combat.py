"""The combat screen: roster, log and prompt. Every key and form ends in a line for the session."""

import asyncio
import time
from concurrent.futures import Future, ThreadPoolExecutor, wait
from functools import cached_property
from importlib import import_module
from typing import TYPE_CHECKING, ClassVar

from textual import events
from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.containers import Horizontal

from actioncount.campaign.clock import owed_text
from actioncount.errors import Refusal
from actioncount.report.feed import Feed, Item
from actioncount.report.log import Query
from actioncount.session import Result, Session
from actioncount.ui.canvas import Canvas
from actioncount.ui.frame import POLL_SECONDS, Frame
from actioncount.ui.hints import hint_lines, missed_news, owed_hint
from actioncount.ui.lines import Line, clip, common_start, rule
from actioncount.ui.log import LogPane
from actioncount.ui.prompt import Prompt
from actioncount.ui.roster import RosterPane

if TYPE_CHECKING:
    from actioncount.ui.panels import Panels

_PATIENCE_SECONDS = 0.08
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
        self._worker = ThreadPoolExecutor(max_workers=1)
        self._busy = self._unreadable = False
        self._hint: tuple[str, list[str]] | None = None
        history = session.store.history
        self.roster = RosterPane(session.world, lambda figure: self.panels.sheet(figure), _WELCOME)
        self.transcript = LogPane(Feed(history, Query(quiet=False)), self._explain, tray=self._tray)
        self.prompt = Prompt(
            lambda line: [] if self._busy else session.complete(line),
            (entry.command for entry in session.store.head.entries if not entry.by),
            enter=self._submit,
            down=self._to_roster,
            pageup=self._to_log,
            escape=self._clear,
        )
        self.prompt.changed = self._preview
        self.prompt.keys |= {
            "ctrl+c": self._clear,
            "ctrl+z": lambda: self.run("undo"),
            "ctrl+y": lambda: self.run("redo"),
        }
        self._owed = session.world.system.owed(session.world)

    @cached_property
    def panels(self) -> "Panels":
        # Imported late: none of it is needed for the first frame.
        from actioncount.ui.panels import Panels

        return Panels(self.app, self.session, self.prompt, self.run_from_panel)

    def compose(self) -> ComposeResult:
        self._share_rows()
        yield self.header
        yield self.roster
        yield self.transcript
        yield Horizontal(
            Canvas(lambda _: [[(" >", "accent bold")]], id="caret"), self.prompt, classes="row"
        )
        yield self.footer

    def on_mount(self) -> None:
        self.set_interval(POLL_SECONDS, self._poll)
        self.call_after_refresh(self._worker.submit, self._warm_up)

    def _warm_up(self) -> None:
        """Load what the first frame did without, so that the first key does not wait for it."""
        for module in ("filelock", "actioncount.ui.panels"):
            import_module(module)
        self.session.complete("")

    def on_unmount(self) -> None:
        self._worker.shutdown(wait=False)

    def on_resize(self) -> None:
        self._share_rows()

    def _share_rows(self) -> None:
        rows = self.app.size.height - 3
        most = max(2, rows - max(_LEAST_LOG_ROWS, rows // 3))
        self.roster.styles.height = min(self.roster.wanted_height, most)

    def titles(self) -> tuple[str, str, str]:
        world = self.roster.world
        system = world.system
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
        more = f" +{len(self._owed) - len(shown)}" * (len(shown) < len(self._owed))
        return [(f" Owed: {', '.join(shown)}{more} ", "bar bold")] if shown else []

    def _tray(self, width: int) -> list[Line]:
        kind, texts = self._hint or owed_hint(self.roster.world, self._owed)
        return [rule(width), *hint_lines(kind, texts, width, max(5, self.app.size.height // 6))]

    def _say(self, kind: str, texts: list[str]) -> None:
        was, self._hint = self._hint, (kind, texts) if texts else None
        if self._hint != was:
            self.transcript.redraw()

    def _preview(self) -> None:
        line = self.prompt.value
        if self._busy:
            return
        if line in self.prompt.choices:
            start = common_start(self.prompt.choices).rfind(" ") + 1
            marked = ("▸" * (each == line) + each[start:] for each in self.prompt.choices)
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

    async def action_line(self, line: str) -> None:
        await self.run(line)

    async def run_from_panel(self, line: str) -> None:
        self.action_to_prompt()
        if (result := await self.run(line)) and result.ok and result.entry:
            self.prompt.remember(line)
            self._say("done", [f"Ran: {line}", *result.remarks])

    async def run(self, line: str) -> Result | None:
        """Run a line off the screen's thread, so that a slow one freezes nothing."""
        if self._busy:
            return None
        self._busy = True
        job = self._worker.submit(self.session.execute, line)
        if not wait([job], _PATIENCE_SECONDS).done:
            await self._wait_for(job, line)
        self._busy, result = False, job.result()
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

    async def _wait_for(self, job: Future[Result], line: str) -> None:
        started = time.monotonic()
        while not job.done():
            self._say("notice", [f"Working on `{line}`… {time.monotonic() - started:.1f} s"])
            await asyncio.wait([asyncio.wrap_future(job)], timeout=POLL_SECONDS)

    def _show(self) -> None:
        world = self.session.world
        self._owed = world.system.owed(world)
        self.roster.show(world)
        self._share_rows()
        self.transcript.feed.catch_up()
        for pane in (self.header, self.transcript, self.footer):
            pane.redraw()

    def _poll(self) -> None:
        if self._busy:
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

    def action_open(self, panel: str) -> None:
        if not self._busy:
            getattr(self.panels, panel)()

    def _explain(self, item: Item) -> None:
        self.panels.working(item)

    def _clear(self) -> None:
        self.prompt.value = ""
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
