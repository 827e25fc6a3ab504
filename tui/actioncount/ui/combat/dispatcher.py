"""Running a line from the prompt, a key, a panel or a paste, and showing its result."""

import asyncio
from collections.abc import Awaitable, Callable
from functools import partial

from msgspec import Struct

from actioncount.errors import Lacking
from actioncount.session import Result, Session
from actioncount.text import count
from actioncount.ui.combat.ahead import Ahead, line_entered
from actioncount.ui.combat.preview import QUIT_WORDS, Preview
from actioncount.ui.combat.runner import Runner
from actioncount.ui.combat.tray import Tray
from actioncount.ui.widgets.hints import missed_news
from actioncount.ui.widgets.log import LogPane
from actioncount.ui.widgets.prompt import Prompt

RunLine = Callable[[str], Awaitable[object]]


def _may_want_a_panel(result: Result) -> bool:
    """The log has all that most commands say, but not a question, a correction or an import."""
    entry = result.entry
    return not entry or bool(entry.replaces) or entry.imported is not None


class Dispatcher(Struct):
    """Await these in the prompt's handlers: in the screen's, they would hold up its drawing."""

    runner: Runner[Session]
    prompt: Prompt
    preview: Preview
    tray: Tray
    transcript: LogPane
    redraw_panes: Callable[[], None]
    ahead: Ahead
    open_answer: Callable[[str, Result], bool]
    """Shows a question's answer in a panel, and says whether it did."""
    emptied: Callable[[], None]
    """Called when the prompt's line has run, and gone."""
    ask: Callable[[str, Lacking, Callable[[str, str], object]], None]
    """Asks for what a line lacks, and calls back with the command that gives it and the line."""

    async def run_typed(self) -> None:
        line = self.prompt.value.strip()
        if line.lower() in QUIT_WORDS:
            self.prompt.app.exit()
        elif (
            result := await self.run_asking(line_entered(self.prompt), self._retype)
        ) and result.ok:
            self.prompt.remember(line)
            self.prompt.clear_quietly()
            self.emptied()
        elif line[:1].isdigit() or line.lower().startswith("next"):
            # After refused dice or a refused `next` come new dice, which should replace the line.
            self.prompt.select_all()

    async def _retype(self, line: str) -> None:
        self.prompt.put(line if self.prompt.value else "")
        await self.run_typed()

    async def run_asking(self, line: str, again: RunLine | None = None) -> Result | None:
        """Run a line. If it lacks a figure, ask for that, and then hand the line to `again`.

        If the clock stopped part-way for one, ask likewise, and then run it the rest of the way.
        """
        result = await self.run(line)
        if result and result.lacking:
            self.ask(line, result.lacking, partial(self._carry_on, again or self.run_asking))
        elif result and (stop := result.interruption):
            self.ask(stop.rest, stop.lacking, partial(self._carry_on, self.run_asking))
        return result

    async def _carry_on(self, run: RunLine, fix: str, line: str) -> None:
        if not fix or ((fixed := await self.run(fix)) and fixed.ok):
            await run(line)

    async def run_from_panel(self, line: str, refused: Callable[[str], object] | None) -> None:
        """Run a line that a form or a menu wrote, and show it, so that the referee can learn it.

        If it is turned down, call `refused` with the reason.
        """
        result = await self.run_asking(line, partial(self.run_from_panel, refused=refused))
        if result and result.entry:
            self.prompt.remember(line)
            self.tray.say("done", [f"Ran: {line}", *result.remarks])
        elif result and refused and not (result.ok or result.lacking):
            refused(result.text)

    async def run_pasted(self, lines: list[str]) -> None:
        """Run the lines in turn. One that is refused stops the rest, and stays to be edited."""
        self.prompt.clear_quietly()
        for done, line in enumerate(lines, 1):
            if (result := await self.run(line)) is None:
                return
            if not result.ok:
                self.prompt.put(line)
                self.preview.cancel()
                left = count(len(lines) - done, "line")
                self.tray.say(
                    "problem", [f"{result.text} The paste stopped here, with {left} after it."]
                )
                return
            self.prompt.remember(line)
            await asyncio.sleep(0)  # Lets the screen draw between lines.

    async def run(self, line: str) -> Result | None:
        """Return None if the app is closing."""

        def keep_waiting(seconds: float) -> bool:
            self.tray.say("notice", [f"Working on `{line}`… {seconds:.1f} s"])
            return self.prompt.app.return_code is None

        self.preview.cancel()
        execute = partial(self.runner.session.execute, line)
        if (result := await self.runner.run(execute, keep_waiting)) is None:
            return None
        self._show(line, result)
        self.ahead.begin()
        return result

    def _show(self, line: str, result: Result) -> None:
        kind, texts = "notice", result.remarks
        if not result.ok:
            kind, texts = "problem", result.lines
        elif _may_want_a_panel(result) and self.open_answer(line, result):
            texts = []
        elif result.rolls and not result.entry:
            kind, texts = "odds", result.lines
        # A refused line stays in the prompt, and so its sketch stays on the map.
        sketch = None if result.ok else self.tray.sketch
        self.tray.reset(self.runner.session.world, kind, texts, sketch)
        self.redraw_panes()
        if result.entry and not texts:
            for _ in range(2):  # A notice of two lines pushes more out of view.
                self.tray.say("notice", missed_news(self.transcript.out_of_view(result.entry)))
