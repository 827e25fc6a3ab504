"""Print the benchmark's tables as Markdown. Name sections to run only those.

Name a Universal VTT file to time its map as well.
"""

import compileall
import os
import platform
import sys
from pathlib import Path
from statistics import median

import actioncount
from tests.benchmarks import campaigns, grounds, headless, maps, screens, targets, verbs
from tests.benchmarks.unit import timed

LENGTHS, ROSTERS = (100, 100_000), (40, 200)
HEADLINE = (100_000, 40)
MAP_FILES = [Path(word).absolute() for word in sys.argv[1:] if word.endswith("vtt")]
UNTUNED = (grounds.maze, grounds.country, *map(grounds.drawn_in, MAP_FILES))


def ms(seconds):
    return f"{seconds * 1000:,.{1 if seconds < 0.1 else 0}f} ms"


def in_k(times):
    return [f"{each:,.{1 if each < 20 else 0}f} K" for each in times]


def table(title, heading, rows):
    print(f"\n### {title}\n\n| {' | '.join(heading)} |\n|{'---|' * len(heading)}")
    for row in rows:
        print(f"| {' | '.join(map(str, row))} |", flush=True)


def against_targets():
    def rows():
        for measure, result, unit, must, goal in targets.measured():
            marks = (f"{limit:g}{unit}{', missed' * (result > limit)}" for limit in (must, goal))
            yield (
                measure,
                f"{result:.{0 if result >= 20 or not unit else 2 if unit == 'x' else 1}f}{unit}",
                *marks,
            )

    table("Against the targets", ("Measure", "Result", "Must reach", "Goal"), rows())


def play():
    def rows():
        for characters in ROSTERS:
            for entries in LENGTHS:
                folder = campaigns.folder_of(entries, characters)
                *_, first, memory = screens.first_frames(["play", folder], "Owed:", runs=7)
                found = screens.play(entries, characters)
                times = (found.step, found.slow_step, found.held_step, found.check, found.odds)
                name = f"{entries:,} x {characters}"
                yield (
                    name,
                    f"{first:.2f}x",
                    f"{memory:.2f}x",
                    *in_k(times),
                    f"{found.step_bytes:,.0f}",
                )

    steps = ("Step", "95th centile", "Unbroken", "Check", "Key to odds")
    table("With no map", ("Entries x characters", "First frame", "Memory", *steps, "Bytes"), rows())


def on_each_ground():
    def rows():
        for ground in (grounds.town, *UNTUNED):
            step, steering = maps.steps(ground, 40), maps.steering(ground)
            with grounds.moving_crowd(ground, 40) as folder:
                amendment = screens.amendment(folder, campaigns.moves(40), runs=1)
            times = (step.time, step.held, steering["zoom"], maps.routes(ground, 3)[0])
            yield (
                ground.__name__,
                *in_k((*times, maps.exposure(ground), maps.grenade(ground), amendment)),
            )

    jobs = ("Step", "Unbroken", "Zoom", "Route", "Exposure", "Grenade", "`amend`")
    table("On each map, at 160x50", ("Map", *jobs), rows())


def _ranked(times, show):
    names = sorted(times, key=times.get, reverse=True)
    middle, *worst = show([median(times.values()), *map(times.get, names[:3])])
    return middle, ", ".join(f"`{name}` {time}" for name, time in zip(names, worst, strict=False))


def fighting():
    rows = (
        (ground.__name__, where, *_ranked(times, in_k))
        for ground in UNTUNED
        for where, times in verbs.on(ground).items()
    )
    table("The verbs of a fight, 40 moving", ("Map", "Through", "Median", "Slowest"), rows)


def review():
    seconds, memory = screens.review(*HEADLINE)
    first, used, ratio, memory_ratio = screens.first_frames(
        ["review", campaigns.folder_of(*HEADLINE)], "footsteps"
    )
    rows = [(name, ms(value)) for name, value in seconds.items()]
    rows += [
        ("`actioncount review`, first frame", f"{ms(first)} ({ratio:.2f}x)"),
        ("memory after all of these", f"{memory:.0f} MB ({memory * memory_ratio / used:.2f}x)"),
        ("a seat following the referee, worst of 30", ms(screens.seat_lag(*HEADLINE))),
    ]
    table("Review and seats, at 100,000 x 40", ("Job", "Result"), rows)


def saving():
    ours, stock = headless.saved_command(10_000, 40)
    rows = [("stock TinyDB, 10,000 entries", ms(stock), "")]
    rows.append(("ours, 10,000 entries", ms(ours), f"{stock / ours:.0f}x faster"))
    table("A saved command, 40 characters", ("Store", "Time", "Ratio"), rows)


def reading():
    seconds = headless.whole_log(*HEADLINE)
    rows = (
        (f"`{name}`", ms(value), f"{value / seconds['parse']:.2f}x")
        for name, value in seconds.items()
    )
    table("The whole log, at 100,000 x 40", ("Process", "Time", "Against parsing"), rows)


def commands():
    table(
        "Subcommands, at 100,000 x 40",
        ("Process", "Time"),
        ((n, ms(s)) for n, s in headless.subcommands(*HEADLINE).items()),
    )
    table("Crowds", ("Command", "Time"), ((name, ms(s)) for name, s in headless.crowds().items()))
    rows = []
    for system in ("phoenix", "target12"):
        seconds = headless.every_verb(system)
        rows.append((system, len(seconds), *_ranked(seconds, lambda times: map(ms, times))))
    table(
        "Every verb, with 200 characters in the scene",
        ("System", "Verbs", "Median", "Slowest"),
        rows,
    )


if __name__ == "__main__":
    # Run as users run it: from compiled bytecode, with buffered output.
    compileall.compile_dir(Path(actioncount.__file__).parent, quiet=1)
    os.environ.pop("PYTHONUNBUFFERED", None)
    campaigns.CACHE.mkdir(exist_ok=True)
    print(f"Python {platform.python_version()}, {platform.machine()}, {os.cpu_count()} cores")
    sections = (against_targets, play, on_each_ground, fighting, review, saving, reading, commands)
    for section in [each for each in sections if each.__name__ in sys.argv[1:]] or sections:
        section()
    if timed:
        print(f"\nK was {ms(median(timed))}.")
