"""Timings of the map on a real pseudo-terminal."""

import time
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory

from actioncount import demo
from tests.benchmarks.screens import BASELINE, PROGRAM, first_frame
from tests.support.keys import DOWN, ESC, F7, F9, LEFT, RIGHT, UP
from tests.support.table import Table
from tests.support.terminal import Terminal

_QUIET = 0.06
_ERASE_LINE = "\x15"


def raid(folder):
    demo.build(folder, "phoenix")
    Table(folder).run("patrol guard3 33,12\npatrol guard4 18,11\npatrol guard6 20,4")
    return "move okafor to 19,"


def town(folder):
    """125 huts of four walls each, and 40 people who walk the streets between them."""
    table = Table.new(folder, "phoenix")
    table.run("light half moon")
    for hut in range(125):
        x, y = 2 + hut % 25 * 3, 2 + hut // 25 * 5
        table.run(f"wall {x},{y} to {x + 2},{y} to {x + 2},{y + 3} to {x},{y + 3} to {x},{y}")
    table.run("\n".join(f"lamp {4 + n * 9},{5 + n % 4 * 5} radius 4" for n in range(8)))
    table.run("add Okafor pc ca 4 at 4,1")
    for n in range(1, 41):
        x, y = n * 7 % 60 + 2, 5 + n % 10 // 2 * 5 + n % 2
        table.run(f"add Guard{n} ca 8 at {x},{y}\npatrol guard{n} {x + 14},{y}")
    return "move okafor to 19,"


def _keystrokes(terminal, begun):
    terminal.write(begun)
    replies = []
    for row in "46" * 10:
        terminal.settle(_QUIET)
        replies.append(terminal.send(row, until=f"hexes to 19,{row}", quiet=_QUIET))
        terminal.write("\x7f")
    terminal.send(_ERASE_LINE, quiet=_QUIET)
    return replies


def _whole_frame(terminal, keys):
    """Time keys until the last byte that they bring."""
    sent = time.perf_counter() - terminal.started
    reply = terminal.send(keys, quiet=_QUIET)
    return reply._replace(seconds=terminal.wait_for() - sent)


def play(build, size):
    with TemporaryDirectory() as scratch:
        begun = build(folder := Path(scratch, "game"))
        with Terminal([PROGRAM, "play", folder], cols=size[0], rows=size[1]) as terminal:
            terminal.wait_for("F7 map")
            terminal.settle(0.5)
            terminal.send(F7, until="cursor")
            moves = [RIGHT, DOWN, LEFT, UP] * 8
            replies = {"cursor": [_whole_frame(terminal, key) for key in moves]}
            terminal.send(ESC, until="F7 map")
            replies["keystroke"] = _keystrokes(terminal, begun)
            replies["step"] = [_whole_frame(terminal, "\r") for _ in range(30)]
            terminal.write(F9 + F9 + "\r")
            replies["keystroke while shading"] = _keystrokes(terminal, begun)[:5]
            terminal.settle(1, timeout=60)
            return replies, terminal.idle(1)


def first_frames(runs=9):
    """Return median seconds for the raid and for the empty app, run in turn."""
    with TemporaryDirectory() as scratch:
        raid(folder := Path(scratch, "game"))
        programs = (([PROGRAM, "play", folder], "Owed:"), ([*BASELINE, "empty"], "ready"))
        rounds = [[first_frame(*program)[0] for program in programs] for _ in range(runs)]
        return map(median, zip(*rounds, strict=True))
