"""Running a screen on a real terminal, and exiting after a crash, a signal or a hang-up."""

import gc
import os
import sys
from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from actioncount.ui.app import ActionCount
    from actioncount.ui.widgets.frame import Frame

_FAILED = 1
_SIGNAL_EXIT = 128
_THREAD_TURN_SECONDS = 0.0001
"""At Python's usual 5 ms, a key would wait that long, several times over, for a busy worker."""


def pick(saves: Path) -> None:
    def screen() -> "Frame":
        from actioncount.ui.start.picker import PickerScreen

        return PickerScreen(saves)

    _run(screen)


def play(folder: Path) -> None:
    def screen() -> "Frame":
        from actioncount.session import Session
        from actioncount.ui.combat.screen import CombatScreen

        return CombatScreen(Session(folder))

    _run(screen)


def review(folder: Path) -> None:
    def screen() -> "Frame":
        from actioncount.session import Session
        from actioncount.ui.review.screen import ReviewScreen

        return ReviewScreen(Session(folder))

    _run(screen)


def join(folder: Path, character: str | None) -> None:
    def screen() -> "Frame":
        from actioncount.seat import Seat
        from actioncount.ui.seat.screen import SeatScreen

        return SeatScreen(Seat(folder, character))

    _run(screen, for_player=True)


def _run(screen: Callable[[], "Frame"], for_player: bool = False) -> None:
    # Textual reads these settings as it is imported. At its usual 60 frames a second, a key would
    # wait up to 16 ms for its frame; nothing is drawn while idle, so a higher rate costs nothing.
    os.environ.setdefault("TEXTUAL_FPS", "2000")
    if os.environ.get("COLORTERM"):  # The themes need only 256 colours, whose codes are shorter.
        os.environ.setdefault("TEXTUAL_COLOR_SYSTEM", "256")
    sys.setswitchinterval(_THREAD_TURN_SECONDS)
    gc.disable()  # Until the first frame: starting up makes many objects and no garbage.
    # asyncio loads TLS if it can, which takes a twentieth of the start-up, and is never used.
    sys.modules["ssl"] = None  # type: ignore[assignment]
    from actioncount.ui.app import ActionCount

    del sys.modules["ssl"]
    app: ActionCount = ActionCount(screen(), lambda: _watch_for_the_end(app), on_terminal=True)
    app.run()
    if app.crash and not for_player:
        import traceback

        traceback.print_exception(app.crash)
    # Textual sets no code when it gives up by itself, as it does if its input thread dies.
    code = _FAILED if app.return_code is None else app.return_code
    if code == _FAILED:
        print("actioncount failed. Every command that it acknowledged is saved.", file=sys.stderr)
    sys.stderr.flush()
    # A normal exit would wait for the worker thread, and so run a command still waiting for the
    # lock. Writes are atomic, so stopping dead can't damage the save.
    os._exit(code)


def _watch_for_the_end(app: "ActionCount") -> None:
    if sys.platform == "win32":
        return
    import asyncio
    import signal
    import threading

    for number in (signal.SIGINT, signal.SIGTERM):
        leave = partial(app.exit, return_code=_SIGNAL_EXIT + number)
        asyncio.get_running_loop().add_signal_handler(number, leave)
    threading.Thread(target=_exit_on_hang_up, daemon=True).start()


def _exit_on_hang_up() -> None:
    """Exit as soon as the terminal is gone: there is nothing to restore, and nothing unsaved."""
    import select
    import signal

    watcher = select.poll()
    watcher.register(0, select.POLLHUP)
    if not any(events & select.POLLNVAL for _, events in watcher.poll()):
        os._exit(_SIGNAL_EXIT + signal.SIGHUP)
