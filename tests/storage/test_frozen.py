"""Campaigns that format 1 wrote. Every later release must open them whole.

Never edit or regenerate the files in frozen/: a new format adds its own beside them.
"""

import json

import msgspec
import pytest

from actioncount.campaign import state as records
from actioncount.campaign.scenes import first_state
from tests.storage.helpers import contents, thaw
from tests.support.table import Table, cli

ENTRIES = {"phoenix": 64, "target12": 38}


@pytest.fixture(params=ENTRIES)
def either(request, saves):
    return Table(thaw(request.param, saves / "game"))


def assert_holds(read, stored):
    """A later release may know more fields, but must keep each value that was stored."""
    if isinstance(stored, dict):
        for key, value in stored.items():
            assert_holds(
                getattr(read, key) if isinstance(read, msgspec.Struct) else keyed(read)[key], value
            )
    elif isinstance(stored, list):
        items = msgspec.structs.astuple(read) if isinstance(read, msgspec.Struct) else read
        for item, value in zip(items, stored, strict=True):
            assert_holds(item, value)
    else:
        assert read == stored


def keyed(mapping):
    return {str(key): value for key, value in mapping.items()}


def test_every_stored_value_is_read(either):
    store, entries = either.session.store, 0
    for path in either.folder.rglob("*.json"):
        tables = json.loads(path.read_bytes())
        if "paused" in tables:
            assert_holds(store.unshelve(path.stem), tables["paused"]["1"])
        elif "previous" not in path.name:
            seq = tables["campaign"]["1"]["seq"]
            assert_holds(store.history.state_after(seq), tables["state"]["1"])
            for key, stored in tables["entries"].items():
                assert_holds(store.entry(int(key)), stored)
                entries += 1
    assert entries == ENTRIES[either.state.system]


def test_reading_it_in_every_way_changes_nothing(either):
    before = contents(either.folder)
    for viewer in ([], ["--as", "party"]):
        for command in ("status", "log"):
            assert cli(command, "game", *viewer).exit_code == 0
        for kind in ("md", "html", "csv", "json"):
            assert cli("export", "game", "--format", kind, *viewer).exit_code == 0
    assert cli("log", "game", "--json").stdout.count("\n") == ENTRIES[either.state.system]
    assert cli("repair", "game").stdout.endswith("campaign.json is sound.\n")
    assert contents(either.folder) == before


def test_undo_to_the_beginning_and_redo_to_the_end(either):
    end, steps = either.state, {"phoenix": 56, "target12": 32}[either.state.system]
    either.run("undo\n" * steps)
    assert either.refused("undo") == "There is nothing to undo."
    assert either.state == first_state(end.system)
    either.run("redo\n" * steps)
    assert Table(either.folder).state == end


def test_what_a_save_leaves_out_keeps_its_meaning():
    def read(kind, **stored):
        return msgspec.convert(stored, kind)

    figure = read(records.Figure, id=1, name="A", role="pc", side="party")
    assert_holds(
        figure,
        {"combat_actions": 0, "own_dice": False, "down": False, "revealed": False, "kind": ""},
    )
    assert_holds(figure.here, {"posture": "standing", "braced": False, "speed": 0, "looked": False})
    assert_holds(read(records.Effect, label="a"), {"value": 0, "left": None, "unit": "count"})
    assert_holds(
        read(records.Attempt, target=1, context={}),
        {"study": False, "until": "basic", "bonus": 0, "context": {"secret": False}},
    )
    assert_holds(read(records.Wounds), {"damage": 0, "care": "no aid", "fresh": False})
    assert_holds(read(records.Task, label="a", cost=1), {"paid": 0, "secret": False})
    assert read(records.Scene, number=1, name="a", clock=[1]).ambient == "still night"


def test_the_raid_goes_on(saves):
    raid = Table(thaw("phoenix", saves / "game"))
    history = raid.session.store.history
    assert (history.entry(28).command, history.entry(28).by) == ("roll Zoë 01", "Zoë")
    assert [seq for seq in range(1, 65) if history.logged(seq).undone] == [16, 60, 63]
    assert "You smell smoke" in cli("log", "game", "--as", "zoë").stdout
    assert "You smell smoke" not in cli("log", "game", "--as", "josey").stdout
    assert "needs 38, rolled 12, made by 26" in raid.run("redo")["text"]
    assert raid.run("scene Compound")["clock"] == [1, 4, 2]
    josey = raid.show("josey")
    assert_holds(josey, {"posture": "kneeling", "weapon": "Walther P1", "rounds": 7, "damage": 16})
    assert [task["ends"] for task in josey["tasks"]] == [[2, 3, 1], [2, 4, 1], [2, 4, 2], [3, 3, 1]]
    assert_holds(raid.show("zoë")["attempt"], {"target": "Truck", "bonus": 2, "until": "positive"})
    assert_holds(raid.roll("roll zoë 10"), {"needs": 95, "tier": "positive"})
    result = raid.run("next")
    assert "Dog is down, knocked out for 21 minutes" in result["text"]
    assert result["clock"] == Table(raid.folder).state.scene.clock == [2, 1, 1]


def test_the_market_day_goes_on(saves):
    market = Table(thaw("target12", saves / "game"))
    history = market.session.store.history
    assert (history.entry(25).command, history.entry(25).by) == ("roll Lira 6 5", "Lira")
    assert [seq for seq in range(1, 39) if history.logged(seq).undone] == [34, 37]
    assert "rolled 6+7, total 17: success" in market.run("redo")["text"]
    assert market.run("scene Market")["clock"] == [3]
    lira = market.show("lira")
    assert lira["skills"] == {"deftness": 5, "actor": 3, "climbing": 2}
    assert lira["expertise"] == {"deftness": 17, "actor": 5, "lockpicking": 7, "climbing": 6}
    assert "rolled 8+9: success" in market.run("reveal björn tracking")["text"]
    market.run("next\n" * 4)
    helper, main = market.run("roll björn 9 8 5 4")["rolls"]
    assert (helper["skill"], main["skill"], main["dice"]) == ("tracking", "merchant", [5, 4])
    assert Table(market.folder).state.scene.clock == [7]


def test_checks_that_waited_for_a_players_dice_still_do(saves):
    raid = Table(thaw("phoenix-asked", saves / "raid"))
    assert_holds(raid.roll("31"), {"kind": "spot", "needs": 31, "target": "Sentry", "margin": 0})
    assert_holds(raid.roll("53"), {"skill": "driving", "needs": 52, "success": False})
    market = Table(thaw("target12-asked", saves / "market"))
    assert [roll["total"] for roll in market.run("10 9 5 3")["rolls"]] == [22, 15]
    assert market.show("lira")["unrevealed"] == ["deftness"]
