"""Slow work done off the screen's thread, which gives way to every key and then starts again."""

from collections.abc import Callable
from concurrent.futures import Future, ThreadPoolExecutor
from functools import partial
from typing import Generic, TypeVar

from textual.widget import Widget

from actioncount.campaign.deadline import Deadline, TooSlow

T = TypeVar("T")
Submit = Callable[[Callable[[], T], Deadline], Future[T]]

_PAUSE_SECONDS = 0.03
_WORKER = ThreadPoolExecutor(max_workers=1)
_deadlines: set[Deadline] = set()


def make_way() -> None:
    """Call as a key arrives, on any thread: Python runs one at a time, so work slows the echo."""
    for deadline in _deadlines.copy():
        deadline.give_way()


class Background(Generic[T]):
    """One piece of work at a time. It must raise `TooSlow` soon after its deadline expires."""

    def __init__(
        self, owner: Widget, submit: Submit[T] = lambda work, _: _WORKER.submit(work)
    ) -> None:
        self._owner, self._submit = owner, submit
        self._deadline: Deadline | None = None

    @property
    def is_pending(self) -> bool:
        return self._deadline is not None

    def start(self, work: Callable[[Deadline], T], done: Callable[[Future[T]], None]) -> None:
        self.cancel()
        self._deadline = deadline = Deadline()
        _deadlines.add(deadline)
        job = self._submit(partial(work, deadline), deadline)
        ended = partial(self._ended, deadline, job, work, done)
        job.add_done_callback(lambda _: _deadlines.discard(deadline))
        job.add_done_callback(lambda _: self._owner.call_later(ended))

    def _ended(
        self,
        deadline: Deadline,
        job: Future[T],
        work: Callable[[Deadline], T],
        done: Callable[[Future[T]], None],
    ) -> None:
        def resume() -> None:
            if self._deadline is deadline:
                self.start(work, done)

        if self._deadline is not deadline:
            return
        if isinstance(job.exception(), TooSlow):
            self._owner.set_timer(_PAUSE_SECONDS, resume)
        else:
            self._deadline = None
            done(job)

    def cancel(self) -> None:
        if self._deadline:
            self._deadline.give_way()
        self._deadline = None
