"""Giving up on work that nobody is committed to, such as a preview."""

import math
import time
from collections.abc import Callable, Hashable


class TooSlow(Exception):
    """Ends work that has passed its deadline."""


class Unprepared(TooSlow):
    """Stops a command that needs slow work done first, while others are free to write."""

    def __init__(self, key: Hashable, work: Callable[[], object]) -> None:
        self.key, self.work = key, work


class Deadline:
    def __init__(self, seconds: float = math.inf) -> None:
        self._at, self._stillness = time.monotonic() + seconds, 0.0

    def expire(self, stillness: float = 0) -> None:
        """Another thread may call this, to stop the work at its next check.

        It then lies still for that many seconds, since clearing up takes time from other threads.
        """
        self._at, self._stillness = -math.inf, stillness

    def check(self) -> None:
        if time.monotonic() > self._at:
            time.sleep(self._stillness)
            raise TooSlow


NEVER = Deadline()
"""For work that must be finished."""
