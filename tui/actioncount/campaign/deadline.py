"""Giving up on work that nobody is committed to, such as a preview."""

import math
import threading
import time
from collections.abc import Callable, Hashable

_ECHO_SECONDS = 0.01


class TooSlow(Exception):
    """Ends work that has passed its deadline."""


class Unprepared(TooSlow):
    """Stops a command that needs slow work done first, while others are free to write."""

    def __init__(self, key: Hashable, work: Callable[[], object]) -> None:
        self.key, self.work = key, work


class Deadline:
    def __init__(self, seconds: float = math.inf) -> None:
        self._at, self._stillness = time.monotonic() + seconds, 0.0
        self._may_end = threading.Event()

    def expire(self) -> None:
        """Another thread may call this, to end the work at its next check."""
        self._at = -math.inf
        self._may_end.set()

    def give_way(self) -> None:
        """As `expire`, but the work first lies still for a key's echo, or until it is expired.

        Clearing up after it would take time from other threads.
        """
        self._stillness, self._at = _ECHO_SECONDS, -math.inf

    def check(self) -> None:
        if time.monotonic() > self._at:
            self._may_end.wait(self._stillness)
            raise TooSlow


NEVER = Deadline()
"""For work that must be finished."""
