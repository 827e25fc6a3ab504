"""Print the benchmark's tables as Markdown. Name sections to run only those."""

import compileall
import os
import platform
import sys
from pathlib import Path
from statistics import median

import actioncount
from tests.benchmarks import campaigns, fights, headless, maps, screens

LENGTHS, ROSTERS = (100, 10_000, 100_000), (12, 40, 200)
HEADLINE = (100_000, 40)


def ms(seconds):
    return f"{seconds * 1000:,.{1 if seconds < 0.1 else 0}f} ms"


def table(title, heading, rows):
    print(f"\n### {title}\n\n| {' | '.join(heading)} |\n|{'---|' * len(heading)}")
    for row in rows:
        print(f"| {' | '.join(map(str, row))} |", flush=True)


def play():
    def rows():
        for characters in ROSTERS:
            for entries in LENGTHS:
                first, _, empty, empty_memory = screens.first_frames(entries, characters)
                bare, result = screens.bare_keystroke(), screens.play(entries, characters)
                yield (
                    f"{entries:,} x {characters}",
                    f"{ms(first)} ({first / empty:.2f}x)",
                    f"{ms(result.step)} ({ms(result.slow_step)})",
                    ms(result.check),
                    f"{ms(result.keystroke)} ({result.keystroke / bare:.2f}x)",
                    f"{result.step_bytes:,.0f}; {result.idle_bytes}",
                    f"{result.megabytes:.0f} MB ({result.megabytes / empty_memory:.2f}x)",
                )

    heading = (
        "Entries x characters",
        "First frame",
        "Step (95th centile)",
        "Check",
        "Keystroke",
        "Bytes: step; idle",
        "Memory",
    )
    table("Play", heading, rows())


def on_a_map():
    def rows():
        for build in (maps.raid, maps.town):
            for size in ((80, 24), (160, 50)):
                replies, idle = maps.play(build, size)
                times = (ms(median(reply.seconds for reply in replies[job])) for job in jobs)
                step_bytes = median(reply.nbytes for reply in replies["step"])
                yield f"{build.__name__}, {size[0]}x{size[1]}", *times, f"{step_bytes:,.0f}; {idle}"

    jobs = ("step", "cursor", "keystroke", "keystroke while shading")
    table("On a map", ("Map", *map(str.capitalize, jobs), "Bytes: step; idle"), rows())
    first, empty = maps.first_frames()
    print(f"\nThe raid's first frame takes {ms(first)} ({first / empty:.2f}x).")


def fighting():
    seconds = fights.in_town()
    unit = seconds[fights.BASELINE]
    rows = ((f"`{line}`", ms(value), f"{value / unit:.1f}x") for line, value in seconds.items())
    table("In the town, with 20 more in one street", ("Line", "Time", "Against a note"), rows)


def review():
    seconds, memory = screens.review(*HEADLINE)
    _, first, empty, empty_memory = screens.first_frames(*HEADLINE)
    rows = [(name, ms(value)) for name, value in seconds.items()]
    rows += [
        ("`actioncount review`, first frame", f"{ms(first)} ({first / empty:.2f}x)"),
        ("memory after all of these", f"{memory:.0f} MB ({memory / empty_memory:.2f}x)"),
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
        ranked = sorted(headless.every_verb(system).items(), key=lambda item: -item[1])
        slowest = ", ".join(f"`{name}` {ms(seconds)}" for name, seconds in ranked[:3])
        rows.append((system, len(ranked), ms(ranked[len(ranked) // 2][1]), slowest))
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
    for section in (play, on_a_map, fighting, review, saving, reading, commands):
        if section.__name__ in sys.argv[1:] or len(sys.argv) == 1:
            section()
