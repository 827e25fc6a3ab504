"""Campaigns that format 2 wrote. Every later release must open them whole.

Never edit or regenerate the files in frozen/: a new format adds its own beside them.
"""

import csv
import json
import re
import shutil
from pathlib import Path

import pytest

from actioncount.campaign import story
from actioncount.campaign.scenes import first_state
from actioncount.storage.upgrade import FORMAT
from tests.storage import fields
from tests.storage.helpers import FROZEN, contents, open_in_stock_tinydb, thaw
from tests.support.table import Table, cli

CAMPAIGNS = ("phoenix", "phoenix-map", "target12")


@pytest.fixture(params=CAMPAIGNS)
def name(request):
    return request.param


@pytest.fixture
def frozen(name, saves):
    return Table(thaw(name, saves / "game", version=2))


def test_every_stored_type_and_field_is_in_a_frozen_save():
    """A new one needs a new format, and frozen saves of that format which use it."""
    used = set().union(*(fields.used(FROZEN / f"format{FORMAT}-{name}") for name in CAMPAIGNS))
    assert fields.declared() - used == fields.NEVER_SAVED


def test_what_a_save_leaves_out_keeps_its_meaning():
    then, now = json.loads((FROZEN / "format2-defaults.json").read_bytes()), fields.defaults()
    assert {name: now.get(name, "gone") for name in then} == then


def test_every_document_is_read_as_it_was_stored(frozen):
    store = frozen.session.store
    for path in frozen.folder.rglob("*.json"):
        tables = json.loads(path.read_bytes())
        last = tables.pop("campaign")["1"].get("seq")
        for table, documents in tables.items():
            for key, stored in documents.items():
                if table == "entries":
                    read = store.entry(int(key))
                elif table == "state":
                    read = store.history.state_after(last)
                else:
                    read = (store.terrain if table == "terrain" else store.paused_scene)(path.stem)
                assert fields.as_stored(read) == stored, (path.name, table, key)


@pytest.mark.parametrize("viewer", ["referee", "party"])
def test_exports_read_as_they_did(frozen, name, viewer):
    edition = [] if viewer == "referee" else ["--as", viewer]
    now = cli("export", "game", "--format", "csv", *edition).stdout
    then = (FROZEN / "exports" / f"format2-{name}-{viewer}.csv").read_text("utf-8")
    assert list(csv.reader(now.splitlines())) == list(csv.reader(then.splitlines()))


def test_reading_it_in_every_way_changes_nothing(frozen):
    before = contents(frozen.folder)
    for viewer in ([], ["--as", "party"], ["--as", frozen.session.world.players[0].name]):
        for command in (["status"], ["log"], ["export", "--format", "html"]):
            assert cli(*command, "game", *viewer).exit_code == 0
    assert cli("repair", "game").stdout.endswith("campaign.json is sound.\n")
    assert contents(frozen.folder) == before


def test_undo_to_the_beginning_and_redo_to_the_end(frozen):
    end, steps = frozen.state, 0
    while frozen.session.execute("undo").ok:
        steps += 1
    assert frozen.state == first_state(end.system)
    frozen.run(f"redo {steps}")
    assert Table(frozen.folder).state == end


def test_its_commands_can_be_amended_and_play_goes_on(frozen):
    end, oldest = frozen.state, list(story.amendable(frozen.session.store))[-1]
    frozen.run(f"amend {oldest.number} {oldest.command}")
    assert frozen.state == end
    for scene in end.paused:
        frozen.run(f"scene {scene}\nnext")


def test_a_new_campaign_takes_the_frozen_rule_tables(saves):
    shutil.copytree(FROZEN / "format2-tables", saves)
    stored = json.loads((saves / ".tables" / "target12.json").read_bytes())["defined"]["1"]
    assert stored
    assert Table.new(saves / "game", "target12").state.defined == stored


def test_every_sort_of_file_opens_in_stock_tinydb(frozen, saves, tmp_path):
    """Both as it was frozen and as it is written today."""
    system, page = frozen.state.system, tmp_path / "page.csv"
    table, row = ("sound", "hacksaw 31") if system == "phoenix" else ("help", "challenging 3")
    frozen.run(f"define {table} {row}\nadd Noémie\nscene Épilogue")
    old = Table(thaw("phoenix", saves / "old"))
    old.run("wall 1,1 to 4,1")
    assert cli("table", "game", table, "-o", page).exit_code == 0
    assert cli("import", "game", page, "--all").exit_code == 0
    assert open_in_stock_tinydb(saves) == {
        *("campaign.json", "campaign.previous.json", "campaign.format1.json"),
        *("log", "scenes", "terrain", ".tables"),
    }


def test_the_manual_names_every_field_of_an_entry():
    manual = (Path(__file__).parents[2] / "docs" / "save-format.md").read_text("utf-8")
    logged = (name.partition(".") for name in fields.declared())
    wanted = {
        field
        for kind, _, field in logged
        if field and (kind in ("Ledger", "Entry", "Event", "RollCore") or kind.endswith("Roll"))
    }
    assert wanted - set(re.findall(r"`(\w+)`", manual)) == set()
