"""Correcting an earlier command from the combat screen."""

import pytest

from actioncount.ui.combat.screen import CombatScreen
from tests.support.screens import driving


@pytest.fixture
def farm(phoenix):
    phoenix.run("""
        add Vik pc ca 4 observation 5 at loft
        add Rider at track
        range loft track 15
        spot vik rider roll 35
    """)
    return phoenix


async def test_f6_on_a_line_of_the_log_puts_it_in_the_prompt_to_be_corrected(farm):
    async with driving(CombatScreen(farm.session)) as ui:
        await ui.press("pageup", "up", "f6")
        assert "> amend 3 range loft track 15" in ui.text
        await ui.press("backspace", "backspace", "5", "1")
        await ui.shows("4: Vik fails to spot Rider")
        await ui.press("enter")
    assert farm.show("vik")["knows"] == {}


async def test_f6_at_the_prompt_takes_the_latest_command(farm):
    farm.run("note Oops\nundo")
    async with driving(CombatScreen(farm.session)) as ui:
        await ui.press("f6")
        assert "> amend 4 spot vik rider roll 35" in ui.text


async def test_del_offers_to_drop_the_selected_line_and_does_nothing_at_the_prompt(farm):
    async with driving(CombatScreen(farm.session)) as ui:
        await ui.press("delete")
        assert "amend" not in ui.text
        await ui.press("pageup", "delete")
        await ui.shows("no longer: Vik spots Rider")
        assert "> amend 4 drop" in ui.text


async def test_a_long_preview_comes_when_the_typing_pauses(farm):
    farm.run("next\n" * 150 + "check vik observation roll 1\nspot vik rider roll 36")
    async with driving(CombatScreen(farm.session)) as ui:
        await ui.type("amend 3 range loft track 51")
        await ui.shows("156: Vik fails to spot Rider")


async def test_many_changes_open_in_a_panel(farm):
    farm.run("spot vik rider roll 36\n" * 6)
    async with driving(CombatScreen(farm.session)) as ui:
        await ui.enter("amend 3 range loft track 51")
        assert "Esc close" in ui.text and "10: Vik fails to spot" in ui.text
