"""Running commands and slow previews off the screen's thread, so that they freeze nothing."""

import asyncio
import time
from collections.abc import Callable
from concurrent.futures import Future, ThreadPoolExecutor, wait
from importlib import import_module
from typing import TYPE_CHECKING, Any, Generic, Protocol, TypeVar

from actioncount.campaign.deadline import Deadline

if TYPE_CHECKING:
    from actioncount.commands.parser.language import Hint

T = TypeVar("T")

_PATIENCE_SECONDS = 0.08
_PROGRESS_SECONDS = 0.1


class Desk(Protocol):
    """Where lines are tried out: the referee's session, or a player's seat."""

    def complete(self, line: str) -> list[str]: ...

    def preview(self, line: str, deadline: Deadline = ...) -> "Hint": ...


D = TypeVar("D", bound=Desk, covariant=True)


class Runner(Generic[D]):
    def __init__(self, session: D) -> None:
        self.session = session
        self._worker = ThreadPoolExecutor(max_workers=1)
        self.is_running = False
        """A command is, on the worker thread."""
        self._spare: dict[Future[Any], Deadline] = {}

    @property
    def is_idle(self) -> bool:
        """Nothing is using the session on the worker thread."""
        return not self.is_running and all(job.done() for job in self._spare)

    def claim(self) -> bool:
        """Call before using the session. It stops spare work, but is False while a command runs."""
        if self.is_running:
            return False
        for deadline in self._spare.values():
            deadline.expire()
        wait(self._spare)
        self._spare = {}
        return True

    def in_spare_time(self, work: Callable[[], T], deadline: Deadline) -> Future[T]:
        """Begin work that anything else may cut short, by making its deadline expire."""
        self._spare = {job: own for job, own in self._spare.items() if not job.done()}
        self._spare[job := self._worker.submit(work)] = deadline
        return job

    def warm_up(self, *modules: str) -> None:
        """Do the lazy imports in the background, so that the first key does not wait for them."""
        self._worker.submit(self.session.complete, "")
        for module in ("filelock", *modules):
            self._worker.submit(import_module, module)

    def close(self) -> None:
        for deadline in self._spare.values():
            deadline.expire()
        self._worker.shutdown(wait=False)

    async def run(self, work: Callable[[], T], keep_waiting: Callable[[float], bool]) -> T | None:
        """Do some work on the session, and return its result.

        While it is slow, call `keep_waiting` with the seconds so far. If that returns False, stop
        waiting and return None. It is None too if another command is running.
        """
        if self.is_running:
            return None
        self.is_running, started = True, time.monotonic()
        job = self._worker.submit(work)
        wait([job], _PATIENCE_SECONDS)
        while not job.done():
            if not keep_waiting(time.monotonic() - started):
                return None
            await asyncio.wait([asyncio.wrap_future(job)], timeout=_PROGRESS_SECONDS)
        self.is_running = False
        return job.result()
