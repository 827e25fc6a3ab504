"""A program on a pseudo-terminal of its own, seen as its user sees it.

Output is stamped as it arrives and drawn afterwards, so the emulator's slowness is never timed.
"""

import fcntl
import os
import re
import select
import signal
import struct
import subprocess
import sys
import termios
import time
from collections import deque
from contextlib import suppress
from typing import NamedTuple

import pyte

ACTIONCOUNT = (sys.executable, "-m", "actioncount")

_PATIENCE = 30.0
_PAUSE, _LONGEST_BURST = 0.03, 0.25
# pyte misreads the keyboard-protocol sequences, and may be handed half of one.
_BEYOND_PYTE = re.compile(rb"\x1b\[(?:[<=>][\d;]*[a-zA-Z]|\?[\d;]*[mnu])")
_CUT_SHORT = re.compile(rb"(?:\x1b(?:\[[\d;<=>?]*)?)?\Z")
_MODE = re.compile(rb"\x1b\[\?(\d+)([hl])")
# The cursor is shown; the alternate screen, the mouse and bracketed paste are off.
_SHELL_MODES = {b"25": b"h"} | dict.fromkeys((b"1049", b"1000", b"1003", b"1006", b"2004"), b"l")


class Reply(NamedTuple):
    seconds: float
    """From the keys to the awaited screen."""
    nbytes: int
    """From the keys until the output went quiet."""


class Terminal:
    def __init__(self, argv, *, cols=80, rows=24, env=None, cwd=None, ignore_hang_up=False):
        self.raw = bytearray()
        self.screen = pyte.Screen(cols, rows)
        self._stream = pyte.ByteStream(self.screen)
        self._undrawn, self._held, self._ended = deque(), b"", False
        self._master, slave = os.openpty()
        self.resize(cols, rows)
        self._settings = termios.tcgetattr(self._master)
        inherited = {
            k: v for k, v in os.environ.items() if k not in ("COLUMNS", "LINES", "NO_COLOR")
        }

        def take_terminal():
            fcntl.ioctl(0, termios.TIOCSCTTY, 0)
            signal.signal(signal.SIGHUP, signal.SIG_IGN if ignore_hang_up else signal.SIG_DFL)

        self.started = self._drawn_at = time.perf_counter()
        try:
            self.process = subprocess.Popen(
                [str(word) for word in argv],
                stdin=slave,
                stdout=slave,
                stderr=slave,
                cwd=cwd,
                env=inherited | {"TERM": "xterm-256color", "COLORTERM": "truecolor"} | (env or {}),
                start_new_session=True,
                preexec_fn=take_terminal,
            )
        finally:
            os.close(slave)

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self.kill()
        self.hang_up()

    def text(self):
        """Return the screen as of the last wait."""
        rows = (self.screen.buffer[y] for y in range(self.screen.lines))
        across = range(self.screen.columns)
        return "\n".join("".join(row[x].data for x in across).rstrip() for row in rows)

    def wait_for(self, *texts, timeout=_PATIENCE):
        """Wait until all the texts show; return the seconds since the program started."""
        return self.wait_until(lambda shown: all(t in shown for t in texts), texts, timeout)

    def wait_until(self, test, what="the awaited screen", timeout=_PATIENCE):
        """Wait until the screen's text passes the test; return as `wait_for` does."""
        deadline = time.perf_counter() + timeout
        while not test(self.text()):
            if not (self._undrawn or self._gather(deadline - time.perf_counter())):
                why = "The terminal closed" if self._ended else "Time ran out"
                raise AssertionError(f"{why} before {what} came:\n{self.text()}")
            self._draw_next()
        return self._drawn_at - self.started

    def write(self, keys):
        data = keys if isinstance(keys, bytes) else keys.encode()
        while data:
            data = data[os.write(self._master, data) :]

    def send(self, keys, *, until=None, quiet=0.1, timeout=_PATIENCE):
        """Type the keys, and wait for the text `until`, or else for any change."""
        self.settle(0)
        before, offset = self.text(), len(self.raw)
        assert until is None or until not in before, f"{until!r} is on the screen already"
        self.sent_at = time.perf_counter() - self.started
        self.write(keys)
        self._gather(_LONGEST_BURST)  # First, or looking at the screen would slow the program.
        if until is None:
            shown = self.wait_until(lambda text: text != before, "a change", timeout)
        else:
            shown = self.wait_for(until, timeout=timeout)
        self.settle(quiet)
        return Reply(shown - self.sent_at, len(self.raw) - offset)

    def settle(self, quiet=0.2, timeout=5.0):
        """Read until the program has been silent for `quiet` seconds; return the bytes read."""
        offset = len(self.raw)
        self._read_until_quiet(quiet, timeout)
        while self._undrawn:
            self._draw_next()
        return len(self.raw) - offset

    def idle(self, seconds):
        """Type nothing for a time; return the bytes that the program sent meanwhile."""
        return self.settle(seconds, seconds)

    def resize(self, cols, rows):
        self.screen.resize(rows, cols)
        fcntl.ioctl(self._master, termios.TIOCSWINSZ, struct.pack("4H", rows, cols, 0, 0))

    def hang_up(self):
        """Take the terminal away, as a lost connection does."""
        if self._master is not None:
            os.close(self._master)
            self._master, self._ended = None, True

    def wait_for_exit(self, timeout=_PATIENCE):
        """Read the program's last words, and return its exit code."""
        self.settle(timeout, timeout)
        return self.process.wait(timeout if self._ended else 0)

    def is_restored(self):
        """Say whether a shell would find the terminal as it left it."""
        modes = _SHELL_MODES | dict(_MODE.findall(bytes(self.raw)))
        same_settings = termios.tcgetattr(self._master) == self._settings
        return same_settings and modes.items() >= _SHELL_MODES.items()

    def kill(self):
        if self.process.poll() is None:
            with suppress(ProcessLookupError):
                os.killpg(self.process.pid, signal.SIGKILL)
            self.process.wait()

    def _read(self, timeout):
        if self._ended or timeout < 0 or not select.select([self._master], [], [], timeout)[0]:
            return False
        try:
            data = os.read(self._master, 1 << 16)
        except OSError:  # Linux's end of file, on a pseudo-terminal.
            data = b""
        self._ended = not data
        if data:
            self.raw += data
            self._undrawn.append((time.perf_counter(), data))
        return bool(data)

    def _gather(self, timeout):
        """Wait for a burst of output, and say whether one came."""
        if has_come := self._read(timeout):
            self._read_until_quiet(_PAUSE, _LONGEST_BURST)
        return has_come

    def _read_until_quiet(self, quiet, timeout):
        deadline = time.perf_counter() + timeout
        while self._read(min(quiet, deadline - time.perf_counter())):
            pass

    def _draw_next(self):
        self._drawn_at, data = self._undrawn.popleft()
        data = self._held + data
        whole = _CUT_SHORT.search(data).start()
        self._held = data[whole:]
        self._stream.feed(_BEYOND_PYTE.sub(b"", data[:whole]))
