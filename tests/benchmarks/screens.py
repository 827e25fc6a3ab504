"""Timings of the installed program on a real pseudo-terminal, at 80x24."""

import sys
import time
from pathlib import Path
from statistics import median
from typing import NamedTuple

from actioncount.session import Session
from tests.benchmarks.campaigns import folder_of, scratch_copy
from tests.support.terminal import Terminal

PROGRAM = Path(sys.executable).with_name("actioncount")
BASELINE = (sys.executable, Path(__file__).with_name("baseline_app.py"))
_QUIET = 0.03
_F2, _HOME, _END = "\x1bOQ", "\x1b[H", "\x1b[F"


class Play(NamedTuple):
    step: float
    slow_step: float
    check: float
    keystroke: float
    step_bytes: float
    idle_bytes: int
    megabytes: float


def _peak_megabytes(terminal):
    status = Path(f"/proc/{terminal.process.pid}/status").read_text()
    return int(status.partition("VmHWM:")[2].split()[0]) / 1024


def first_frame(argv, text):
    with Terminal(argv) as terminal:
        seconds = terminal.wait_for(text)
        terminal.settle()
        return seconds, _peak_megabytes(terminal)


def first_frames(entries, characters, runs=9):
    """Return median seconds for play, review and the empty app, run in turn; and its memory."""
    folder = folder_of(entries, characters)
    programs = (
        ([PROGRAM, "play", folder], "Owed:"),
        ([PROGRAM, "review", folder], "footsteps"),
        ([*BASELINE, "empty"], "ready"),
    )
    rounds = [[first_frame(*program) for program in programs] for _ in range(runs)]
    return *(median(seconds for seconds, _ in each) for each in zip(*rounds, strict=True)), rounds[
        0
    ][2][1]


def _keystrokes(terminal, preview, times=40):
    """Time the last key of a line, until the digit shows, and with it the new odds."""
    terminal.write("check josey stealth +1")
    terminal.settle(0.1)
    seconds = []
    for index in range(times):
        digit = index % 8 + 2
        terminal.send("\x7f", quiet=_QUIET)
        until = f"= {10 + digit} " if preview else f"stealth +{digit}"
        seconds.append(terminal.send(str(digit), until=until, quiet=_QUIET).seconds)
    terminal.send("\x15", quiet=_QUIET)
    return median(seconds)


def bare_keystroke():
    """The baseline gets our frame rate, at which it is a little quicker than at Textual's."""
    with Terminal([*BASELINE, "input"], env={"TEXTUAL_FPS": "2000"}) as terminal:
        terminal.wait_for("eady")
        return _keystrokes(terminal, preview=False)


def _check(terminal, roll):
    terminal.send(f"check josey stealth roll {roll}", until="34 or less", quiet=_QUIET)
    return terminal.send("\r", until=f"Stealth: needs 34, rolled {roll:02}", quiet=_QUIET).seconds


def play(entries, characters, steps=120):
    with (
        scratch_copy(entries, characters) as folder,
        Terminal([PROGRAM, "play", folder]) as terminal,
    ):
        terminal.wait_for("Owed:")
        terminal.settle(0.5)
        keystroke = _keystrokes(terminal, preview=True)
        replies, checks = [], []
        for index in range(steps):
            replies.append(terminal.send("\r", quiet=_QUIET))
            if index % 3 == 0:
                checks.append(_check(terminal, index // 3))
        seconds = sorted(reply.seconds for reply in replies)
        return Play(
            median(seconds),
            seconds[len(seconds) * 95 // 100],
            median(checks),
            keystroke,
            median(reply.nbytes for reply in replies),
            terminal.idle(2),
            _peak_megabytes(terminal),
        )


def review(entries, characters, runs=5):
    """Return median seconds for each thing done in a review opened with F2, and peak memory."""
    rounds = []
    for _ in range(runs):
        with Terminal([PROGRAM, "play", folder_of(entries, characters)]) as terminal:
            terminal.wait_for("Owed:")
            terminal.settle(0.5)
            seconds = {"opening": terminal.send(_F2, until="The roster after").seconds}
            seconds["the state at entry 1"] = terminal.send(_HOME, until="after entry 1 ").seconds
            terminal.send(_END)
            terminal.write("/")
            terminal.settle(0.1)
            seconds["first search hits"] = terminal.send("stirs", until="the dog stirs").seconds
            terminal.send("\x15")
            seconds["a hit at the far end"] = terminal.send("xylo", until="xylophone").seconds
            rounds.append((seconds, _peak_megabytes(terminal)))
    return {name: median(each[name] for each, _ in rounds) for name in rounds[0][0]}, rounds[-1][1]


def seat_lag(entries, characters, times=30):
    """Return the longest wait, in seconds, from a saved `say` to its showing at a seat."""
    with (
        scratch_copy(entries, characters) as folder,
        Terminal([PROGRAM, "join", folder, "--as", "Mara"]) as seat,
    ):
        seat.wait_for("Party")
        referee, lags = Session(folder), []
        for index in range(times):
            seat.settle(0.037)
            sent = time.perf_counter() - seat.started
            referee.execute(f"say word {index} arrives")
            lags.append(seat.wait_for(f"word {index} arrives") - sent)
        return max(lags)
