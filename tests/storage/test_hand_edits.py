"""Whatever is done to a field of a save, it opens and plays, or the message says where to look."""

import io
import json
import random
import shutil
from contextlib import redirect_stdout, suppress

import pytest

from actioncount.cli import printing
from actioncount.errors import Refusal, SaveError
from actioncount.rules.working import whole_working
from actioncount.session import Session
from tests.storage.helpers import contents, editing, thaw

GONE, MISSPELT = object(), object()
VALUES = (
    *(GONE, GONE, MISSPELT, None, True, "", "nonsense", "7", [], {}, [0], ["nonsense"], {"1": 1}),
    *(-1, 0, 1, 5, 2.5, -0.5, 1e-9, 100, 10**6, 10**30, 1e300),
)
PLAY = {
    "phoenix": "show josey|show zoë|show guard1|show guard3|roll|next|next phase|undo",
    "target12": "show lira|show björn|roll|next|reveal björn|next|check lira deftness|undo",
}
PAUSED = {"phoenix": "Compound", "target12": "Market"}


def paths_in(node, path=()):
    children = node.items() if isinstance(node, dict) else enumerate(node)
    for key, child in children:
        yield (*path, key)
        if isinstance(child, dict | list):
            yield from paths_in(child, (*path, key))


def edit(file, path, value):
    with editing(file) as node:
        for key in path[:-1]:
            node = node[key]
        if value is GONE or value is MISSPELT:
            old = node.pop(path[-1])
            if value is MISSPELT and isinstance(node, dict):
                node[f"{path[-1]}x"] = old
        else:
            node[path[-1]] = value


def use(folder, lines):
    """Read it in every way, and play; whatever is saved on the way must open again."""
    session = Session(folder, seed=1)
    for line in lines:
        session.execute(line)
    Session(folder)
    with redirect_stdout(io.StringIO()), suppress(Refusal):
        printing.status(folder, None, as_json=False)
        printing.status(folder, "party", as_json=True)


def use_the_log(folder):
    history = Session(folder).store.history
    for entry, _ in history.read(history.volumes - 1):
        for roll in entry.rolls:
            whole_working(roll)
    with suppress(SaveError):
        history.state_after(history.span(history.volumes - 1)[0])
    with redirect_stdout(io.StringIO()), suppress(SaveError):
        printing.export(folder, None, "html", None)
        printing.export(folder, None, "csv", None)


def random_edits(original, name, table, how_many):
    """Yield a copy of the campaign with one field edited, and what was done to it."""
    tables, chance = json.loads((original / name).read_bytes()), random.Random(1)
    paths = [(table,), *paths_in(tables[table], (table,))]
    for _ in range(how_many):
        path, value = chance.choice(paths), chance.choice(VALUES)
        copy = shutil.copytree(original, original.with_name("edited"))
        edit(copy / name, path, value)
        print("Edited", path, "to", value)
        yield copy, path
        shutil.rmtree(copy)


@pytest.mark.parametrize("system", PLAY)
@pytest.mark.parametrize(
    ("table", "quick", "full"), [("campaign", 10, 150), ("state", 50, 1500), ("entries", 20, 600)]
)
def test_an_edited_head(system, table, quick, full, saves, size):
    original, refused = thaw(system, saves / "original"), 0
    assert Session(original).execute(f"scene {PAUSED[system]}").ok
    for folder, path in random_edits(original, "campaign.json", table, size(quick, full)):
        before = contents(folder)
        try:
            Session(folder)
        except SaveError as error:
            message, refused = str(error).replace(str(folder), ""), refused + 1
            assert message.startswith("/campaign.json is") and "\n" not in message
            names = [key for key in path if isinstance(key, str)] + ["entry", "`seq`"] * (
                table != "state"
            )
            assert "is in format" in message or any(name in message for name in names)
            assert table != "state" or "state: " in message or '"state"' in message
            assert contents(folder) == before
        else:
            if table == "state":
                use(folder, PLAY[system].split("|"))
            else:
                use_the_log(folder)
                use(folder, ["redo", "undo", "undo", "undo", "redo"])
    assert refused


@pytest.mark.parametrize("system", PLAY)
def test_an_edited_scene_never_spoils_the_head(system, saves, size):
    original = thaw(system, saves / "original")
    (key,) = Session(original).world.state.paused.values()
    resumed = set()
    for folder, _ in random_edits(original, f"scenes/{key}.json", "paused", size(30, 600)):
        resumed.add(Session(folder).execute(f"scene {PAUSED[system]}").ok)
        use(folder, ["next"])
    assert resumed == {True, False}
