"""Campaigns that format 1 wrote. Every later release must open them whole.

Never edit or regenerate the files in frozen/: a new format adds its own beside them.
"""

import csv
import json
from collections import Counter
from pathlib import Path

import msgspec
import pytest

from actioncount.campaign import state as records
from actioncount.campaign.records.base import Chore
from actioncount.campaign.records.senses import Attempt
from actioncount.campaign.records.wounds import Wounds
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


def test_every_stored_event_is_read(either):
    store, entries = either.session.store, 0
    for path in either.folder.rglob("*.json"):
        if "previous" not in path.name:
            for key, stored in json.loads(path.read_bytes()).get("entries", {}).items():
                assert_holds(
                    store.entry(int(key)), stored | {"patches": store.entry(int(key)).patches}
                )
                entries += 1
    assert entries == ENTRIES[either.state.system]


def values_in(stored):
    if isinstance(stored, dict | list | tuple):
        items = stored.values() if isinstance(stored, dict) else stored
        return sum(map(values_in, items), Counter())
    return Counter([stored])


def test_every_stored_value_of_a_state_is_kept(either):
    store = either.session.store
    for path in either.folder.rglob("*.json"):
        tables = json.loads(path.read_bytes())
        if "paused" in tables:
            stored, read = tables["paused"]["1"], store.paused_scene(path.stem)
        else:
            stored = tables["state"]["1"]
            read = store.history.state_after(tables["campaign"]["1"]["seq"])
        # The flag that marked a reload is now its type.
        reloads = Counter({True: json.dumps(stored).count('"reloads"')})
        assert values_in(stored) - reloads <= values_in(msgspec.to_builtins(read))


@pytest.mark.parametrize("viewer", ["referee", "party"])
@pytest.mark.parametrize("kind", ["md", "csv"])
def test_exports_read_as_the_first_release_wrote_them(either, viewer, kind):
    released = (
        Path(__file__).parent / "frozen" / "exports" / f"{either.state.system}-{viewer}.{kind}"
    )
    edition = [] if viewer == "referee" else ["--as", viewer]
    texts = (cli("export", "game", "--format", kind, *edition).stdout, released.read_text("utf-8"))
    now, then = (list(csv.reader(t.splitlines())) if kind == "csv" else t for t in texts)
    assert now == then


def test_the_first_write_stamps_the_head_and_keeps_the_old_one(either):
    before = contents(either.folder)
    either.run("note One\nnote Two")
    after = contents(either.folder)
    assert after.pop("campaign.format1.json") == before["campaign.json"]
    assert json.loads(after["campaign.json"])["campaign"]["1"]["format"] == 2
    assert {name for name in after if after[name] != before[name]} == {
        "campaign.json",
        "campaign.previous.json",
    }


def test_undo_and_redo_cross_old_files_and_new(either, short_segments):
    old_end, old_steps = either.state, {"phoenix": 56, "target12": 32}[either.state.system]
    either.run("add Late pc\nscene Afterwards\n" + "next\n" * 10)
    end = either.state
    either.run("undo 12")
    assert Table(either.folder).state == old_end
    either.run(f"undo {old_steps}")
    assert Table(either.folder).state == first_state(end.system)
    either.run(f"redo {old_steps + 12}")
    assert Table(either.folder).state == end


@pytest.mark.parametrize("played_on", [False, True])
def test_repair_recovers_old_entries_from_a_damaged_head(either, played_on):
    if played_on:
        either.run("add Late pc")
    head, end = either.folder / "campaign.json", either.state
    head.write_bytes(head.read_bytes().replace(b'"state":{', b'"state":{{'))
    (either.folder / "campaign.previous.json").unlink()
    assert "Recovered the entries after it" in cli("repair", "game").stdout
    assert Table(either.folder).state == end


def test_an_old_entry_is_not_amended(either):
    number = either.session.store.undo_top
    either.run("note Later")
    assert "earlier release" in either.refused(f"amend {number} drop")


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
        read(Attempt, target=1, context={}),
        {"study": False, "until": "basic", "bonus": 0, "context": {"secret": False}},
    )
    assert_holds(read(Wounds), {"damage": 0, "care": "no aid", "fresh": False})
    assert_holds(read(Chore, label="a", cost=1), {"paid": 0, "secret": False})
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
    assert "is a secret one" in market.refused("reveal björn tracking")
    assert "rolled 8+9: success" in market.run("reveal björn tracking secret")["text"]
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
