"""Slow previews, and lines that are worked out before Enter."""

import threading
import time

import pytest

from actioncount.campaign.phoenix.senses import forecast
from actioncount.session import Session
from actioncount.ui.combat.screen import CombatScreen
from tests.storage.helpers import contents
from tests.support.screens import driving
from tests.support.table import Table


@pytest.fixture
def forecasts_may_end(monkeypatch):
    """Until this is set, a forecast goes on for as long as its deadline lets it."""
    may_end, run = threading.Event(), forecast.run

    def held(copy, *args):
        while not may_end.is_set():
            copy.deadline.check()
            time.sleep(0.001)
        return run(copy, *args)

    monkeypatch.setattr(forecast, "run", held)
    yield may_end
    may_end.set()


@pytest.fixture
def worked_out(monkeypatch):
    """The lines that have been worked out ahead."""
    lines, work_ahead = [], Session.work_ahead

    def noted(session, line, deadline):
        world = work_ahead(session, line, deadline)
        lines.append(line)
        return world

    monkeypatch.setattr(Session, "work_ahead", noted)
    return lines


async def until(ui, test):
    for _ in range(500):
        if test():
            return
        await ui.pilot.pause(0.02)
    raise AssertionError(ui.text)


async def test_keys_are_taken_during_a_slow_preview_and_it_then_goes_on(yard, forecasts_may_end):
    async with driving(CombatScreen(yard.session)) as ui:
        await ui.pilot.press(*"move vik to 6,")
        await ui.pilot.press("6")
        await ui.shows("Working it out")
        await ui.pilot.press("backspace", "7", "left")
        await ui.shows("hexes to 6,7")
        forecasts_may_end.set()
        await ui.shows("being noticed")
        assert ui.prompt == "move vik to 6,7"


async def test_enter_does_not_wait_for_a_slow_preview(yard, forecasts_may_end):
    async with driving(CombatScreen(yard.session)) as ui:
        await ui.pilot.press(*"move vik to 6,6")
        await ui.shows("Working it out")
        await ui.press("enter")
        assert yard.show("vik")["tasks"] and "noticed" not in ui.text


async def test_a_line_worked_out_ahead_saves_nothing_and_writes_no_file_until_enter(
    yard, worked_out, tmp_path, monkeypatch
):
    monkeypatch.chdir(tmp_path)
    before = contents(yard.folder)
    async with driving(CombatScreen(yard.session)) as ui:
        await until(ui, lambda: "next" in worked_out)
        await ui.type("remove guard1")
        await until(ui, lambda: "remove guard1" in worked_out)
        await ui.press("escape")
        await ui.type("write roster party.csv")
        await ui.pilot.pause(0.1)
        assert contents(yard.folder) == before and not (tmp_path / "party.csv").exists()
        await ui.press("enter")
        assert "Guard1" in (tmp_path / "party.csv").read_text(encoding="utf-8-sig")


async def test_a_players_order_is_not_lost_to_a_step_worked_out_before_it(yard, worked_out):
    async with driving(CombatScreen(yard.session)) as ui:
        await until(ui, lambda: "next" in worked_out)
        Table(yard.folder).run("do vik pick lock 5")
        await ui.press("enter")
    assert Table(yard.folder).show("vik")["tasks"][0]["paid"] == 1


async def test_steps_drawn_ahead_look_as_they_would_drawn_afresh(yard, worked_out):
    yard.run("rule senses manual\nmove vik to 9,1\npatrol guard1 4,7")
    async with driving(CombatScreen(yard.session), (160, 50)) as ui:
        for step in range(6):
            await until(ui, lambda step=step: len(worked_out) > step)
            await ui.pilot.pause(0.05)
            await ui.press("enter")
            stepped = [list(strip) for strip in ui.strips]
            await ui.press("f8", "f8")
            assert stepped == [list(strip) for strip in ui.strips]
