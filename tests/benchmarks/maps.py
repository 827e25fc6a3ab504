"""Timings of the map on a real pseudo-terminal. Each is the median of its tries, in K."""

from contextlib import contextmanager
from statistics import mean, median
from typing import NamedTuple

from actioncount.geometry import hexes
from actioncount.session import Session
from tests.benchmarks.campaigns import must
from tests.benchmarks.grounds import moving_crowd
from tests.benchmarks.screens import LARGE, PROGRAM, SMALL, shown_in, unbroken, whole_frame
from tests.benchmarks.unit import QUIET, in_k
from tests.support.keys import BACKSPACE, DOWN, ESC, F7, F9, LEFT, RIGHT, UP
from tests.support.terminal import Terminal

WATCHED = 24
"""The party, and 20 watchers."""
_ERASE_LINE, _UNDO = "\x15", "\x1a"
_PAN_RIGHT, _PAN_LEFT = "\x1b[1;2C", "\x1b[1;2D"
_ROUTE_HEXES = 100


@contextmanager
def opened(folder, size=LARGE, seat=None):
    """Yield a terminal with the map showing, and the prompt ready."""
    argv = ["join", folder, "--as", seat] if seat else ["play", folder]
    with Terminal([PROGRAM, *argv], cols=size[0], rows=size[1]) as terminal:
        terminal.wait_for("F7 map")
        terminal.settle(0.7)
        if not seat:
            terminal.send(F7, until="cursor")
            terminal.send(ESC, until="F7 map")
        yield terminal


class Steps(NamedTuple):
    time: float
    nbytes: float
    held: float
    idle_bytes: int


def steps(ground, characters, size=LARGE, times=25):
    with moving_crowd(ground, characters) as folder, opened(folder, size) as terminal:
        replies = [whole_frame(terminal, "\r") for _ in range(times)]
        times_taken, sizes = zip(*replies, strict=True)
        return Steps(median(times_taken), mean(sizes), unbroken(terminal), terminal.idle(1))


def seat_steps(ground, characters, times=20):
    """Return the bytes that a seat is sent for a step, and for an idle second."""
    with moving_crowd(ground, characters) as folder, opened(folder, SMALL, "Mara") as seat:
        referee, sent = Session(folder, 1), []
        for _ in range(times):
            must(referee, "next")
            sent.append(seat.settle(0.3))
        return mean(sent), seat.idle(1)


def steering(ground):
    with moving_crowd(ground, 40) as folder, opened(folder) as terminal:
        terminal.send(F7, until="cursor")
        terminal.write("+" * 6)
        terminal.settle()
        keys = {
            "cursor": [RIGHT, DOWN, LEFT, UP] * 5,
            "zoom": ["-", "-", "+", "+"] * 4 + ["-"],
            "pan": [_PAN_RIGHT, _PAN_RIGHT, _PAN_LEFT, _PAN_LEFT] * 4,
        }
        return {
            job: median(whole_frame(terminal, key).time for key in pressed)
            for job, pressed in keys.items()
        }


def _goals(folder, how_many):
    """Stop Josey, and return hexes about 100 steps from her, on her way to the furthest corner."""
    game = Session(folder)
    must(game, "stop josey")
    (right, bottom), start = game.world.terrain.last_hex, must(game, "show josey").fields
    corners = [(x, y) for x in (0, right) for y in (0, bottom)]
    far = max(corners, key=lambda at: hexes.distance(at, tuple(start["character"]["hex"])))
    near = sorted(corners, key=lambda at: hexes.distance(at, far))[-1]
    must(game, f"set josey at {hexes.text(near)}")
    route = must(game, f"odds move josey to {hexes.text(far)}").fields["route"]
    return route[: _ROUTE_HEXES + 1 + how_many // 2][-how_many:]


def routes(ground, times=11, is_alone=False):
    """Return the time for a long move's chance of notice, and for a key typed over its preview.

    Unless she is alone, the chance for the rest of the party is worked out too.
    """
    with moving_crowd(ground, WATCHED) as folder:
        if is_alone:
            must(Session(folder), "remove donovan, mara, okafor")
        goals, forecasts, echoes = _goals(folder, times), [], []
        with opened(folder) as terminal:
            for column, row in goals:
                terminal.send(f"move josey to {column},", quiet=QUIET)
                forecasts.append(shown_in(terminal, str(row), "noticed"))
                terminal.write(" safest")
                seconds = []
                for typed in "123":  # Each comes while the slowest preview of all is being made.
                    terminal.idle(QUIET)
                    seconds.append(terminal.send(typed, until=f"safest{typed}", quiet=0).seconds)
                    terminal.write(BACKSPACE)
                terminal.send(_ERASE_LINE, quiet=QUIET)
                echoes += map(in_k, seconds)  # Only now: a busy program would slow K too.
    return median(forecasts), median(echoes)


def exposure(ground, times=5):
    """Each try follows a step, so that the watchers have moved."""
    with moving_crowd(ground, WATCHED) as folder, opened(folder) as terminal:
        tries = []
        for _ in range(times):
            terminal.send("\r", quiet=QUIET)
            terminal.send(F9, quiet=0.3)
            tries.append(shown_in(terminal, F9, "'s exposure "))
            terminal.send(F9, quiet=QUIET)
        return median(tries)


def grenade(ground, times=9):
    with moving_crowd(ground, 40) as folder:
        game = Session(folder)
        middle = tuple(must(game, "show guard1").fields["character"]["hex"])
        around = [at for radius in (1, 2, 3, 4) for at in hexes.ring(middle, radius)]
        for number, at in zip(range(2, 21), filter(hexes.is_on_grid, around), strict=False):
            must(game, f"set guard{number} at {hexes.text(at)}")
        with opened(folder) as terminal:
            tries = []
            for _ in range(times):
                terminal.send(f"blast m67 at {hexes.text(middle)}", quiet=0.3)
                tries.append(whole_frame(terminal, "\r").time)
                terminal.send(_UNDO, quiet=QUIET)
            return median(tries)
