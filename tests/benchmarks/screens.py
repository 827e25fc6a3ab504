"""Timings of the installed program on a real pseudo-terminal, in K unless they say otherwise."""

import sys
import time
from pathlib import Path
from statistics import mean, median
from typing import NamedTuple

from actioncount.session import Session
from tests.benchmarks.campaigns import folder_of, scratch_copy
from tests.benchmarks.unit import BASELINE, QUIET, in_k
from tests.support.terminal import Terminal

PROGRAM = Path(sys.executable).with_name("actioncount")
SMALL, LARGE = (80, 24), (160, 50)
_COMMANDS_BACK = 200
_F2, _HOME, _END = "\x1bOQ", "\x1b[H", "\x1b[F"


class Play(NamedTuple):
    step: float
    slow_step: float
    held_step: float
    check: float
    echo: float
    odds: float
    step_bytes: float
    idle_bytes: int


def _peak_megabytes(terminal):
    status = Path(f"/proc/{terminal.process.pid}/status").read_text()
    return int(status.partition("VmHWM:")[2].split()[0]) / 1024


def _first_frame(argv, text, size):
    with Terminal(argv, cols=size[0], rows=size[1]) as terminal:
        seconds = terminal.wait_for(text)
        terminal.settle(0.4)
        return seconds, _peak_megabytes(terminal)


def first_frames(argv, text, size=SMALL, runs=21):
    """Return seconds and peak megabytes, and then each against the empty app, run in turn."""
    programs = (([PROGRAM, *argv], text), ([*BASELINE, "empty"], "ready"))
    rounds = [[_first_frame(*program, size) for program in programs] for _ in range(runs)]
    figures = ((*ours, ours[0] / empty[0], ours[1] / empty[1]) for ours, empty in rounds)
    return [*map(median, zip(*figures, strict=True))]


def _keystrokes(terminal, preview, times=30):
    """Time the last key of a line, until the digit shows; with `preview`, until the new odds do."""
    terminal.write("check josey stealth +1")
    terminal.settle(0.1)
    tries = []
    for index in range(times):
        digit = index % 8 + 2
        terminal.send("\x7f", quiet=QUIET)
        until = f"= {10 + digit} " if preview else f"stealth +{digit}"
        tries.append(shown_in(terminal, str(digit), until))
    terminal.send("\x15", quiet=QUIET)
    return median(tries)


def shown_in(terminal, keys, text):
    return in_k(terminal.send(keys, until=text, quiet=QUIET).seconds)


class Frame(NamedTuple):
    time: float
    nbytes: int


def whole_frame(terminal, keys, until=lambda shown: "Working on" not in shown, quiet=QUIET):
    """Time keys until the last byte that they bring."""
    reply = terminal.send(keys, quiet=quiet)
    return Frame(in_k(terminal.wait_until(until) - terminal.sent_at), reply.nbytes)


def unbroken(terminal, steps=20):
    """Return the time a step for a burst of them, when none can be worked out ahead."""
    return whole_frame(terminal, "\r" * steps, quiet=1).time / steps


def _check(terminal, roll):
    terminal.send(f"check josey stealth roll {roll}", until="34 or less", quiet=QUIET)
    return shown_in(terminal, "\r", f"Stealth: needs 34, rolled {roll:02}")


def play(entries, characters, steps=60):
    with (
        scratch_copy(entries, characters) as folder,
        Terminal([PROGRAM, "play", folder]) as terminal,
    ):
        terminal.wait_for("Owed:")
        terminal.settle(0.5)
        echo, odds = (_keystrokes(terminal, preview) for preview in (False, True))
        replies = [whole_frame(terminal, "\r") for _ in range(steps)]
        times = sorted(reply.time for reply in replies)
        return Play(
            median(times),
            times[len(times) * 95 // 100],
            unbroken(terminal),
            median(_check(terminal, roll) for roll in range(15)),
            echo,
            odds,
            mean(reply.nbytes for reply in replies),
            terminal.idle(1),
        )


def amendment(folder, moves, size=SMALL, runs=5):
    """Time correcting a command that 200 others follow. Enter comes with the line, unforeseen."""
    game = Session(folder, 1)
    assert game.execute("effect donovan dazed -1").ok
    number = game.store.seq
    while game.store.seq < number + _COMMANDS_BACK:
        game.execute(next(moves))
    with Terminal([PROGRAM, "play", folder], cols=size[0], rows=size[1]) as terminal:
        terminal.wait_for("F1 help")
        tries = []
        for value in range(2, runs + 2):
            terminal.settle(0.5)
            line = f"amend {number} effect donovan dazed -{value}"
            tries.append(shown_in(terminal, f"{line}\r", f"-{value}`;"))
            terminal.write("\x1b")
        return median(tries)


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
