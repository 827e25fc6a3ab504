"""Looking at a campaign's files, and running a function in a process of its own."""

import json
import multiprocessing
import shutil
from contextlib import contextmanager
from pathlib import Path

import pytest
from tinydb import TinyDB

from actioncount.session import Session

FROZEN = Path(__file__).parent / "frozen"
MAIN_TABLES = {"scenes": "paused", "terrain": "terrain", ".tables": "defined"}
SYSTEM_CALLS = ("open", "close", "fsync", "replace", "link", "unlink", "mkdir", "fchmod")

needs_fork = pytest.mark.skipif(
    "fork" not in multiprocessing.get_all_start_methods(), reason="needs fork"
)


def fork(function, *args):
    process = multiprocessing.get_context("fork").Process(target=function, args=args, daemon=True)
    process.start()
    return process


def succeeded(process):
    process.join()
    return process.exitcode == 0


def contents(folder):
    """Return every file but the locks, which hold nothing."""
    return {
        path.relative_to(folder).as_posix(): path.read_bytes()
        for path in folder.rglob("*")
        if path.is_file() and path.name not in (".lock", ".queue")
    }


def commands(folder):
    history = Session(folder).store.history
    return [
        logged.entry.command for index in range(history.volumes) for logged in history.read(index)
    ]


def thaw(system, folder, version=1):
    """Copy the frozen campaign of a system to where it may be played."""
    return Path(shutil.copytree(FROZEN / f"format{version}-{system}", folder))


def open_in_stock_tinydb(folder):
    """Check that each file has the tables for its sort; return the sorts that were found."""
    sorts = set()
    for path in folder.rglob("*.json"):
        sort = path.name if path.name.startswith("campaign.") else path.parent.name
        with TinyDB(path, access_mode="r", encoding="ascii") as database:
            tables = {
                name: {str(each.doc_id): each for each in database.table(name).all()}
                for name in database.tables()
            }
        assert tables == json.loads(path.read_bytes())
        assert list(tables[MAIN_TABLES.get(sort, "state")]) == ["1"], path
        sorts.add(sort)
    return sorts


@contextmanager
def editing(path):
    """Edit a save file's tables as a user would, with an editor that lays JSON out afresh."""
    tables = json.loads(path.read_bytes())
    yield tables
    path.write_text(json.dumps(tables, indent=1))
