"""Timings with no screen: saved commands, each verb, and each subcommand."""

import json
import subprocess
import sys
import time
from contextlib import chdir
from statistics import median

from tinydb import TinyDB

from actioncount import session
from actioncount.campaign.phoenix.senses import safest
from actioncount.session import Session
from tests.benchmarks.campaigns import endless, folder_of, must, scratch_copy
from tests.benchmarks.screens import PROGRAM
from tests.support.stage import STAGES

_EMPTY_MAP = '{"resolution": {"map_size": {"x": 60, "y": 40}}}'
_PARSE = """
import json, pathlib, sys
for file in pathlib.Path(sys.argv[1]).glob("log/*"):
    json.loads(file.read_bytes())
"""


def timed(action):
    started = time.perf_counter()
    action()
    return time.perf_counter() - started


def saved_command(entries, characters):
    """Return median seconds for ours, and for stock TinyDB adding one entry to a single file."""
    with scratch_copy(entries, characters) as folder:
        files = [*sorted(folder.glob("log/*")), folder / "campaign.json"]
        documents = {k: v for f in files for k, v in json.loads(f.read_text())["entries"].items()}
        single = folder / "single.json"
        single.write_text(json.dumps({"entries": documents}))
        game = Session(folder, 1)
        lines = ["next", "check josey stealth easy"] * 300
        ours = median(timed(lambda line=line: must(game, line)) for line in lines)
        with TinyDB(single) as stock:
            table, newest = stock.table("entries"), documents[str(len(documents))]
            return ours, median(timed(lambda: table.insert(newest)) for _ in range(9))


def process(*argv, runs=3):
    def run():
        subprocess.run([str(word) for word in argv], check=True, stdout=subprocess.DEVNULL)

    return median(timed(run) for _ in range(runs))


def whole_log(entries, characters):
    """Return seconds for a process that only parses the log's JSON, then for each reading of it."""
    folder = folder_of(entries, characters)
    seconds = {"parse": process(sys.executable, "-c", _PARSE, folder)}
    for word in ("xylophone", "rolled"):
        seconds[f"log --search {word}"] = process(PROGRAM, "log", folder, "--search", word)
    for kind in ("md", "html", "csv", "json"):
        seconds[f"export --format {kind}"] = process(PROGRAM, "export", folder, "--format", kind)
    seconds["export --as Mara"] = process(PROGRAM, "export", folder, "--as", "Mara")
    return seconds


def subcommands(entries, characters):
    with scratch_copy(entries, characters) as folder:
        saves = ("--saves", folder.parent)
        script, sheet = folder.parent / "script.txt", folder.parent / "roster.csv"
        lines = endless(40)
        script.write_text("\n".join(next(lines) for _ in range(10_000)))
        sheet.write_text(
            "Name,CA,STR,Stealth\n" + "".join(f"Recruit {n},4,11,2\n" for n in range(200))
        )
        seconds = {
            "python -c pass": process(sys.executable, "-c", "pass"),
            "--help": process(PROGRAM, "--help"),
        }
        seconds["list"] = process(PROGRAM, "list", *saves)
        seconds |= {name: process(PROGRAM, name, folder) for name in ("status", "roster", "repair")}
        seconds["import, 200 rows"] = process(PROGRAM, "import", folder, sheet, runs=1)
        seconds["new"] = process(PROGRAM, "new", "fresh", *saves, runs=1)
        run = [str(word) for word in (PROGRAM, "run", "fresh", script, "--keep-going", *saves)]
        seconds["run, 10,000 lines"] = timed(lambda: subprocess.run(run, capture_output=True))
        return seconds


def median_undone(game, line, runs=5):
    """Time a command several times from the same state."""
    seconds = []
    for _ in range(runs):
        before = game.store.seq
        safest._chosen.clear()  # Or only the first try would look for the route.
        seconds.append(timed(lambda: must(game, line)))
        if game.store.seq != before:
            game.execute(line.replace("undo", "redo") if line.startswith("undo") else "undo")
    return median(seconds)


def crowds():
    """Return seconds for the commands whose work grows with the roster, with 200 taking part."""
    with scratch_copy(100, 200) as folder:
        game = Session(folder, 1)
        must(game, "add Guard x4 green perception 2 at hut")
        must(game, "range hut road 600")
        must(game, "light no moon")
        seconds = {"noise, 200 listeners": median_undone(game, "noise josey rifle")}
        seconds["its preview"] = median(
            timed(lambda: game.preview("noise josey rifle")) for _ in range(5)
        )
        seconds["watch, 200 spotters"] = median_undone(game, "watch guards truck until positive")
        must(game, "watch guards truck until positive")
        for line in ("next", "next phase"):
            seconds[f"{line}, 200 attempts"] = median_undone(game, line)
        return seconds


def every_verb(system):
    """Return seconds for each verb's slowest example, with 200 more characters in the scene."""
    with scratch_copy(100, 12) as copy, chdir(copy.parent):
        session.create(folder := copy.with_name("stage"), system)
        (copy.parent / "roster.csv").write_text("Name\nNewcomer\n")
        (copy.parent / "village.dd2vtt").write_text(_EMPTY_MAP)
        game = Session(folder, 1)
        for line in [
            *filter(str.strip, STAGES[system].splitlines()),
            "add Extra x200 side bystanders",
            "note Something to undo",
            "time 21:00",
            "leave mara",
        ]:
            must(game, line)
        verbs = (v for v in game.language.verbs.values() if v.name not in ("redo", "write"))
        return {v.name: max(median_undone(game, line) for line in v.examples) for v in verbs}
