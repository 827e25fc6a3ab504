"""Saying what the line in the prompt would do, as it is typed."""

import time
from collections.abc import Callable
from functools import partial

from actioncount.campaign.chart import Sketch
from actioncount.ui.combat.runner import Desk, Runner
from actioncount.ui.widgets.lines import common_start
from actioncount.ui.widgets.prompt import Prompt

QUIT_WORDS = ("quit", "exit")
_BURST_SECONDS = 0.01
FRAME_SECONDS = 0.008
"""A preview that takes longer than this waits for a pause in the typing."""
_PAUSE_SECONDS = 0.25


Say = Callable[[str, list[str], Sketch | None], None]
"""Shows a hint: its kind, its lines, and what it draws on the map."""


class Preview:
    def __init__(self, runner: Runner[Desk], prompt: Prompt, say: Say) -> None:
        self._runner, self._prompt, self._say = runner, prompt, say
        self._queued, self._shown_at = False, 0.0

    def show_soon(self) -> None:
        """Preview a lone key at once, to share its frame. A burst of keys gets one at its end."""
        if self._queued:
            return
        if time.monotonic() - self._shown_at < _BURST_SECONDS:
            self._queued = self._prompt.call_later(self._show_if_queued)
        else:
            self.show()
            self._shown_at = time.monotonic()

    def cancel(self) -> None:
        """Drop a queued preview, which would otherwise replace a command's result."""
        self._queued = False

    def _show_if_queued(self) -> None:
        if self._queued:
            self._queued = False
            self.show()

    def show(self) -> None:
        if self._runner.busy:
            return
        line = self._prompt.value
        kind, texts, sketch = self._hint(line)
        self._say(kind, texts, sketch)
        if kind == "slow":
            self._prompt.set_timer(_PAUSE_SECONDS, partial(self._finish, line))

    async def _finish(self, line: str) -> None:
        """Work a slow preview out in full, if the line has stood unchanged for a moment."""
        if line == self._prompt.value and not self._runner.busy:
            preview = partial(self._runner.session.preview, line)
            if hint := await self._runner.run(preview, lambda _: self._prompt.app.is_running):
                self._say(hint.kind, hint.lines, hint.sketch)

    def _hint(self, line: str) -> tuple[str, list[str], Sketch | None]:
        if line in (choices := self._prompt.choices):
            start = common_start(choices).rfind(" ") + 1
            marked = (("▸" if each == line else "") + each[start:] for each in choices)
            return "usage", ["Tab: " + ", ".join(marked)], None
        if line.strip().lower() in QUIT_WORDS:
            return "usage", ["Leave actioncount. Every command is already saved."], None
        if not line.strip():
            return "", [], None
        hint = self._runner.session.preview(line, FRAME_SECONDS)
        return hint.kind, hint.lines, hint.sketch
