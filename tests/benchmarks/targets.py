"""The figures that the program is held to, each as a ratio within one run."""

from typing import NamedTuple

from tests.benchmarks import campaigns, grounds, map_import, maps, screens
from tests.benchmarks.grounds import town
from tests.benchmarks.screens import LARGE, SMALL

ENTRIES = 100_000


class Target(NamedTuple):
    measure: str
    result: float
    unit: str
    must: float
    goal: float


def _opening():
    with grounds.moving_crowd(town, 40) as folder:
        for size in (SMALL, LARGE):
            *_, time, memory = screens.first_frames(["play", folder], "F7 map", size)
            where = f"with a map, {size[0]}x{size[1]}, against the empty app"
            yield Target(f"First frame {where}", time, "x", 1.45, 1.25)
        yield Target(f"Memory {where}", memory, "x", 1.8, 1.5)


def _in_keystrokes(measure, result, must, goal):
    return Target(measure, result, " K", must, goal)


def _stepping():
    for characters, must, goal in ((40, 2.6, 1.8), (200, 3.5, 2)):
        play = screens.play(ENTRIES, characters)
        yield _in_keystrokes(f"A step with no map, {characters} characters", play.step, must, goal)
    yield _in_keystrokes("A key's echo, as a check is previewed", play.echo, 1.6, 1.2)
    steps = {}
    for size in (SMALL, LARGE):
        for characters, must, goal in ((40, 5, 3), (200, 15, 6)):
            steps[size, characters] = found = maps.steps(town, characters, size)
            measure = f"A step on the map, {characters} moving, {size[0]}x{size[1]}"
            yield _in_keystrokes(measure, found.time, must, goal)
    for ground, what in ((grounds.city, "the walls"), (grounds.ribbon, "the width")):
        ratio = maps.steps(ground, 40).held / maps.steps(town, 40).held
        yield Target(f"A step with ten times {what}, none worked out ahead", ratio, "x", 2, 2)
    seat_bytes, seat_idle = maps.seat_steps(town, 40)
    yield Target("Bytes for a step on the map, 80x24", steps[SMALL, 40].nbytes / 1000, " kB", 5, 3)
    yield Target("Bytes for a step at a seat", seat_bytes / 1000, " kB", 4, 2)
    yield Target("Bytes in an idle second", steps[SMALL, 40].idle_bytes + seat_idle, "", 0, 0)


def _on_the_map():
    for job, time in maps.steering(town).items():
        yield _in_keystrokes(f"{job.capitalize()}, 160x50", time, 4, 2)
    route, echo = maps.routes(town, is_alone=True)
    yield _in_keystrokes("A key's echo, as `safest` is previewed", echo, 1.6, 1.2)
    yield _in_keystrokes(
        "A 100-hex route and its chance of notice, 20 watchers moving", route, 25, 8
    )
    yield _in_keystrokes("The exposure overlay, 20 watchers", maps.exposure(town), 50, 15)
    yield _in_keystrokes("A grenade among 20 people", maps.grenade(town), 6, 3)


def _long_jobs():
    with campaigns.scratch_copy(ENTRIES, 40) as folder:
        time = screens.amendment(folder, campaigns.moves(40))
    yield _in_keystrokes("`amend`, 200 commands back", time, 200, 60)
    importing, parsing = map_import.import_and_parse()
    yield Target("Importing a 100 MB map, against parsing it", importing / parsing, "x", 1.5, 1)


def measured():
    for group in (_opening, _stepping, _on_the_map, _long_jobs):
        yield from group()
