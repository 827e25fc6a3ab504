"""Keeping garbage collection, which can take several frames, for the pauses between keys."""

import asyncio
import gc

_PAUSE_SECONDS = 0.2
_MOST_OBJECTS_PUT_OFF = 200_000
"""So that memory stays bounded while a key is held down."""


class Collector:
    def __init__(self) -> None:
        self._resuming: asyncio.TimerHandle | None = None

    def start(self) -> None:
        """Call after the first frame. All that was made before it is kept for good."""
        gc.freeze()
        gc.enable()

    def put_off(self) -> None:
        """Call as a key arrives."""
        if self._resuming:
            self._resuming.cancel()
        self._resuming = asyncio.get_running_loop().call_later(_PAUSE_SECONDS, gc.enable)
        if gc.get_count()[0] < _MOST_OBJECTS_PUT_OFF:
            gc.disable()
        else:
            gc.enable()
