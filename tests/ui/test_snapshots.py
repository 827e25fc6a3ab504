"""Each screen's text at the smallest size. `pytest --snapshot-update` accepts a change."""

import os
from pathlib import Path

import pytest

from actioncount.seat import Seat
from actioncount.ui.combat.screen import CombatScreen
from actioncount.ui.seat.screen import SeatScreen
from actioncount.ui.start.picker import PickerScreen
from tests.generated.samples import WHEN
from tests.support.screens import driving

COMBAT = {
    "combat": [],
    "map": ["f7"],
    "map closer": ["f7", "plus"],
    "map further": ["f7", "minus"],
    "map help": ["f7", "f1"],
    "review map": ["f2", "m"],
    "sheet": ["down", "down", "down", "enter"],
    "working": ["pageup", "up", "enter"],
    "help": ["f1"],
    "palette": ["ctrl+p"],
    "add": ["f3"],
    "check": ["f4"],
    "review": ["f2"],
    "pictures": ["f2", "p"],
}


@pytest.mark.parametrize("name", COMBAT)
async def test_combat(name, raid, snapshot):
    async with driving(CombatScreen(raid)) as ui:
        await ui.press(*COMBAT[name])
        assert ui.text == snapshot


async def test_empty(phoenix, snapshot):
    async with driving(CombatScreen(phoenix.session)) as ui:
        assert ui.text == snapshot


async def test_target12(market, snapshot):
    async with driving(CombatScreen(market)) as ui:
        await ui.type("check lira deftness")
        assert ui.text == snapshot


async def test_seat(raid, snapshot):
    async with driving(SeatScreen(Seat(raid.store.folder, "Mara"))) as ui:
        assert ui.text == snapshot


@pytest.mark.parametrize("keys", [[], ["n"]], ids=["picker", "new"])
async def test_picker(keys, raid, saves, snapshot, monkeypatch):
    monkeypatch.chdir(saves.parent)
    os.utime(raid.store.folder / "campaign.json", (WHEN, WHEN))
    async with driving(PickerScreen(Path("saves"))) as ui:
        await ui.press(*keys)
        assert ui.text == snapshot
