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


async def test_many_changes_open_in_a_panel_that_gives_way_to_typing(farm):
    farm.run("spot vik rider roll 36\n" * 6)
    async with driving(CombatScreen(farm.session)) as ui:
        await ui.enter("amend 3 range loft track 51")
        assert "Esc close" in ui.text and "10: Vik fails to spot" in ui.text
        await ui.press(*"note Mended", "enter")
    assert farm.session.store.head.entries[-1].command == "note Mended"


async def test_a_preview_that_is_cut_short_counts_the_rest_and_a_key_shows_it(farm):
    farm.run("spot vik rider roll 36\n" * 8)
    async with driving(CombatScreen(farm.session), (160, 24)) as ui:
        await ui.type("amend 3 range loft track 51")
        await ui.shows("… 7 more lines · PgDn shows all")
        await ui.press("pagedown")
        assert "12: Vik fails to spot" in ui.text
        await ui.press("escape")
        assert ui.prompt == "amend 3 range loft track 51"


async def test_undo_works_from_the_panel_and_the_log_then_shows_the_story_as_it_was(farm):
    farm.run("spot vik rider roll 36\n" * 6)
    async with driving(CombatScreen(farm.session), (120, 40)) as ui:
        await ui.enter("amend 3 range loft track 51")
        assert "^Z undo" in ui.text
        await ui.press("ctrl+z")
        await ui.shows("Undid `amend")
        assert (ui.text.count("Vik spots Rider"), ui.text.count("fails to spot")) == (7, 0)
        await ui.press("ctrl+y")
        assert (ui.text.count("Vik spots Rider"), ui.text.count("fails to spot")) == (0, 7)
        await ui.press("f2")
        assert (ui.text.count("Vik spots Rider"), ui.text.count("fails to spot")) == (0, 7)
        await ui.press("a")
        assert "(undone) Vik spots Rider" in ui.text


async def test_a_plain_undo_is_still_struck_out_in_the_log(farm):
    farm.run("amend 3 range loft track 51\nundo 2")
    async with driving(CombatScreen(farm.session)) as ui:
        assert "(undone) Vik spots Rider" in ui.text


async def test_review_calls_a_replayed_entry_by_the_number_that_amend_takes(farm):
    farm.run("amend 3 range loft track 51")
    async with driving(CombatScreen(farm.session), (130, 30)) as ui:
        await ui.press("f2")
        assert "Entry 4, " in ui.text and "after entry 4, as amended" in ui.text
