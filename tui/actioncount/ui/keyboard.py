"""Keys handled strictly in the order typed.

Textual posts each key to whatever has the focus as it arrives. Over SSH several arrive at once, so
the Enter after a PgUp would reach the prompt, and move the clock, before the focus had left it.
"""

import asyncio
from collections.abc import Awaitable, Callable

from textual.app import App
from textual.events import Callback, Event, Key
from textual.message_pump import MessagePump
from textual.widgets import Input

# When no key is waiting, pause this long so that the screen is drawn before `_settle` takes time.
_PAINT_SECONDS = 0.005


class _Mark:
    """Textual reads a callback's signature, which is slow; but a method's it reads only once."""

    def __init__(self) -> None:
        self.reached: asyncio.Future[None] = asyncio.get_running_loop().create_future()

    def reach(self) -> None:
        self.reached.set_result(None)


async def _caught_up(node: MessagePump) -> None:
    """Wait until the node has handled every message that it has now, or has closed."""
    mark = _Mark()
    if node.is_running and node.post_message(Callback(mark.reach)):
        ends = [mark.reached] if isinstance(node, App) else [mark.reached, node.task]
        await asyncio.wait(ends, return_when=asyncio.FIRST_COMPLETED)


class Keyboard:
    def __init__(self, app: App[None], deliver: Callable[[Event], Awaitable[None]]) -> None:
        self._app, self._deliver = app, deliver
        self.waiting: asyncio.Queue[Event] = asyncio.Queue()

    async def run(self) -> None:
        while True:
            event = await self.waiting.get()
            path = self._path()
            await self._deliver(event)
            if not self._is_plain_typing(event):
                await _caught_up(path[0])
                if self.waiting.empty():
                    await asyncio.sleep(_PAINT_SECONDS)
                await self._settle(path)
            self.waiting.task_done()

    def _is_plain_typing(self, event: Event) -> bool:
        """A letter typed into a field can't move the focus, so the next key need not wait."""
        return (
            isinstance(event, Key) and event.is_printable and isinstance(self._app.focused, Input)
        )

    def _path(self) -> list[MessagePump]:
        """Return the way that a key takes, from the focused widget up to the app."""
        return list((self._app.focused or self._app.screen).ancestors_with_self)

    async def _settle(self, path: list[MessagePump]) -> None:
        """Wait until a key has had its whole effect, following the focus wherever it moves."""
        while True:
            for node in path:
                await _caught_up(node)
            before, path = path, self._path()
            if path == before:
                # A key that bubbled up may have handed work back down, such as a line to run.
                await _caught_up(path[0])
                if self._path() == path:
                    return
