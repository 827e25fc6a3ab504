"""Giving up on work that nobody is committed to, such as a preview."""

import math
import time


class TooSlow(Exception):
    """Ends work that has passed its deadline."""


class Deadline:
    def __init__(self, seconds: float = math.inf) -> None:
        self._at = time.monotonic() + seconds

    def expire(self) -> None:
        """Another thread may call this, to stop the work at its next check."""
        self._at = -math.inf

    def check(self) -> None:
        if time.monotonic() > self._at:
            raise TooSlow


NEVER = Deadline()
"""For work that must be finished."""
