"""Running commands off the screen's thread, so that a slow one freezes nothing."""

import asyncio
import time
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor, wait
from importlib import import_module
from typing import TYPE_CHECKING, Generic, Protocol, TypeVar

if TYPE_CHECKING:
    from actioncount.commands.parser.language import Hint

T = TypeVar("T")

_PATIENCE_SECONDS = 0.08
_PROGRESS_SECONDS = 0.1


class Desk(Protocol):
    """Where lines are tried out: the referee's session, or a player's seat."""

    def complete(self, line: str) -> list[str]: ...

    def preview(self, line: str, seconds: float = ...) -> "Hint": ...


D = TypeVar("D", bound=Desk, covariant=True)


class Runner(Generic[D]):
    def __init__(self, session: D) -> None:
        self.session = session
        self._worker = ThreadPoolExecutor(max_workers=1)
        self.busy = False
        """True while a command runs on the worker thread. Nothing else may use the session then."""

    def warm_up(self, *modules: str) -> None:
        """Do the lazy imports in the background, so that the first key does not wait for them."""
        self._worker.submit(self.session.complete, "")
        for module in ("filelock", *modules):
            self._worker.submit(import_module, module)

    def close(self) -> None:
        self._worker.shutdown(wait=False)

    async def run(self, work: Callable[[], T], keep_waiting: Callable[[float], bool]) -> T | None:
        """Do some work on the session, and return its result.

        While it is slow, call `keep_waiting` with the seconds so far. If that returns False, stop
        waiting and return None.
        """
        self.busy, started = True, time.monotonic()
        job = self._worker.submit(work)
        wait([job], _PATIENCE_SECONDS)
        while not job.done():
            if not keep_waiting(time.monotonic() - started):
                return None
            await asyncio.wait([asyncio.wrap_future(job)], timeout=_PROGRESS_SECONDS)
        self.busy = False
        return job.result()
