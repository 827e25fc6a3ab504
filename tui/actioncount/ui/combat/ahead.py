"""Running the prompt's line in spare time, so that Enter has only to save it and show it."""

from collections.abc import Callable
from functools import partial

from textual.timer import Timer

from actioncount.campaign.deadline import Deadline
from actioncount.campaign.play import World
from actioncount.session import Session
from actioncount.ui.combat.runner import Runner
from actioncount.ui.widgets.prompt import Prompt

_PAUSE_SECONDS = 0.03
_SENDING_SECONDS = 0.002
"""Time for the thread that writes to the terminal to send a frame."""


def line_entered(prompt: Prompt) -> str:
    """Enter alone takes a step."""
    return prompt.value.strip() or "next"


class Ahead:
    def __init__(
        self, runner: Runner[Session], prompt: Prompt, prepare_panes: Callable[[World], None]
    ) -> None:
        """`prepare_panes` is called on the worker thread, with the world that Enter would bring."""
        self._runner, self._prompt, self._prepare_panes = runner, prompt, prepare_panes
        self._deadline = Deadline()
        self._timer: Timer | None = None

    def begin(self) -> None:
        """Call when the scene has changed. The frame that shows it comes first."""
        self._prompt.call_after_refresh(self._begin_step)

    def _begin_step(self) -> None:
        if not self._prompt.value:
            self._start_after(_SENDING_SECONDS)

    def begin_at_a_pause(self) -> None:
        """Call when the line that is being typed could be run."""
        self._start_after(_PAUSE_SECONDS)

    def _start_after(self, seconds: float) -> None:
        self._stop_waiting()
        self._timer = self._prompt.set_timer(
            seconds, partial(self._start, line_entered(self._prompt))
        )

    def before_key(self, key: str) -> None:
        self._stop_waiting()
        if key != "enter":
            self._deadline.give_way()

    def _stop_waiting(self) -> None:
        if self._timer:
            self._timer.stop()

    def _start(self, line: str) -> None:
        if line == line_entered(self._prompt) and not self._runner.is_running:
            self._deadline = deadline = Deadline()
            self._runner.in_spare_time(partial(self._work, line, deadline), deadline)

    def _work(self, line: str, deadline: Deadline) -> None:
        if world := self._runner.session.work_ahead(line, deadline):
            deadline.check()
            self._prepare_panes(world)
