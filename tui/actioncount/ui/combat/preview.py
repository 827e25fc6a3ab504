"""Saying what the line in the prompt would do, as it is typed."""

from collections.abc import Callable
from concurrent.futures import Future
from functools import partial
from typing import TYPE_CHECKING

from actioncount.campaign.chart import Sketch
from actioncount.campaign.deadline import Deadline, TooSlow
from actioncount.ui.background import Background
from actioncount.ui.combat.runner import Desk, Runner
from actioncount.ui.widgets.lines import common_start
from actioncount.ui.widgets.prompt import Prompt

if TYPE_CHECKING:
    from actioncount.commands.parser.language import Hint

QUIT_WORDS = ("quit", "exit")
FRAME_SECONDS = 0.003
"""A preview that takes longer than this goes to the worker thread."""
_UNNOTICED_SECONDS = 0.15
"""If it ends within this, to say that it is being worked out would only flicker."""

Say = Callable[[str, list[str], Sketch | None], None]
"""Shows a hint: its kind, its lines, and what it draws on the map."""


def in_full(desk: Desk, line: str, deadline: Deadline) -> "Hint":
    """Preview a line as `Background` work."""
    if (hint := desk.preview(line, deadline)).kind == "slow":
        raise TooSlow
    return hint


class Preview:
    def __init__(self, runner: Runner[Desk], prompt: Prompt, say: Say) -> None:
        self._runner, self._prompt, self._say = runner, prompt, say
        self._is_queued = False
        self._slow: Background[Hint] = Background(prompt, runner.in_spare_time)

    def show_soon(self) -> None:
        """The key is echoed first, so that typing is as quick whatever the line would do."""
        self._slow.cancel()
        if not self._is_queued:
            self._is_queued = self._prompt.call_after_refresh(self._show_if_queued)

    def cancel(self) -> None:
        """Drop any preview that is on its way, which would otherwise replace a command's result."""
        self._slow.cancel()
        self._is_queued = False

    def _show_if_queued(self) -> None:
        if self._is_queued:
            self.show()

    def show(self) -> None:
        self.cancel()
        if not self._runner.claim():
            return
        line = self._prompt.value
        kind, texts, sketch = self._hint(line)
        if kind != "slow":
            self._say(kind, texts, sketch)
            return
        self._slow.start(partial(in_full, self._runner.session, line), self._finish)

        def say_so_far() -> None:
            if self.is_pending and line == self._prompt.value:
                self._say(kind, texts, sketch)

        self._prompt.set_timer(_UNNOTICED_SECONDS, say_so_far)

    @property
    def is_pending(self) -> bool:
        return self._slow.is_pending

    def _finish(self, job: "Future[Hint]") -> None:
        hint = job.result()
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
        hint = self._runner.session.preview(line, Deadline(FRAME_SECONDS))
        return hint.kind, hint.lines, hint.sketch
