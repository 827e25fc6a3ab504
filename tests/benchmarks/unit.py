"""K, the unit: the time that a key takes to show in an app that has only an Input."""

import atexit
import sys
from functools import cache
from itertools import cycle
from pathlib import Path

from tests.support.keys import BACKSPACE
from tests.support.terminal import Terminal

BASELINE = (sys.executable, Path(__file__).with_name("baseline_app.py"))
QUIET = 0.1
"""The pause before and after a timed key."""
_DIGITS = cycle("23456789")
timed = []
"""Every K of this run, in seconds."""


@cache
def _bare_input():
    terminal = Terminal([*BASELINE, "input"])
    atexit.register(terminal.kill)
    terminal.wait_for("eady")
    terminal.send("check josey stealth +1")
    return terminal


def in_k(seconds):
    """Call straight after each try: K is timed afresh, because a machine's speed drifts."""
    terminal, digit = _bare_input(), next(_DIGITS)
    terminal.send(BACKSPACE, quiet=QUIET)
    timed.append(terminal.send(digit, until=f"+{digit}", quiet=QUIET).seconds)
    return seconds / timed[-1]
