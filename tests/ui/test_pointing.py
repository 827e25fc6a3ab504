"""Pointing at the map, with the clicks and keys that the README counts."""

import pytest

from actioncount.ui.combat.screen import CombatScreen
from tests.support.keys import F7, LEFT, assert_runs
from tests.support.screens import driving

WIDE = (160, 50)


def last_command(table):
    return table.session.store.head.entries[-1].command


def east_of(driver, label, hexes):
    x, y = driver.find(label)
    return x + 4 * hexes, y


async def test_a_move_is_three_clicks(yard):
    async with driving(CombatScreen(yard.session), WIDE) as ui:
        goal = east_of(ui, "V→", 5)
        await ui.click("V→")
        await ui.click(goal)
        assert ui.prompt == "move Vik to 7,6" and "move 5 hexes" in ui.text
        await ui.click(goal)
        assert (ui.prompt, last_command(yard)) == ("", "move Vik to 7,6")


async def test_a_shot_with_a_chosen_aim_is_four_clicks(yard):
    async with driving(CombatScreen(yard.session), WIDE) as ui:
        await ui.click("V→")
        await ui.click("g1←")
        choice = ui.find("3  4  6")
        await ui.click(choice)
        assert ui.prompt == "shoot Vik Guard1 aim 3" and "▸3:" in ui.text
        await ui.click(choice)
    assert last_command(yard) == "shoot Vik Guard1 aim 3"


@pytest.mark.parametrize(
    ("cursor", "tabs", "command"),
    [
        (["right"] * 3, 0, "move Vik to 5,6"),
        (["right"] * 3, 1, "sneak Vik to 5,6"),
        (["right", "up"], 3, "sneak Vik to 3,5 belly crawl"),
        (["tab", "tab"], 0, "shoot Vik Guard1 aim 1"),
    ],
)
async def test_a_move_or_a_shot_is_four_keys_and_a_tab_for_each_other_choice(
    yard, cursor, tabs, command
):
    async with driving(CombatScreen(yard.session)) as ui:
        await ui.press("f7", "enter", *cursor, "enter", *["tab"] * tabs, "enter")
    assert last_command(yard) == command


async def test_the_choices_go_when_the_line_is_edited_or_cleared(yard):
    async with driving(CombatScreen(yard.session)) as ui:
        await ui.press("f7", "enter", "right", "enter")
        assert "crawl" in ui.text and "next choice" in ui.text
        await ui.type(" backward")
        assert "crawl" not in ui.text and "next choice" not in ui.text
        await ui.press(*["backspace"] * 9)
        assert "crawl" in ui.text
        await ui.press("escape")
        assert "crawl" not in ui.text and "next choice" not in ui.text


async def test_every_choice_is_a_line_that_runs(yard):
    lines = set()
    async with driving(CombatScreen(yard.session), WIDE) as ui:
        await ui.click("V→")
        for target in ("g1←", east_of(ui, "V→", 3)):
            await ui.click(target)
            while ui.prompt not in lines:
                lines.add(ui.prompt)
                await ui.press("tab")
    assert len(lines) == 20
    assert [line for line in lines if yard.session.preview(line).kind in ("problem", "usage")] == []


async def test_after_an_order_the_next_figure_clicked_is_picked_and_not_shot(yard):
    async with driving(CombatScreen(yard.session), WIDE) as ui:
        for spot in ("V→", *[east_of(ui, "V→", 2)] * 2, "g1←", east_of(ui, "g1←", -2)):
            await ui.click(spot)
        assert ui.prompt == "move Guard1 to 10,6"


async def test_a_door_is_offered_to_one_beside_it_and_a_move_to_one_who_is_not(yard):
    async with driving(CombatScreen(yard.session), WIDE) as ui:
        door, jim = ui.find("■"), (ui.find("■")[0] - 1, ui.find("■")[1])
        await ui.click("V→")
        await ui.click(door)
        assert ui.prompt.startswith("move Vik to ")
        for spot in (jim, door, door):
            await ui.click(spot)
    assert last_command(yard) == 'open "Big Jim" 13,3'


async def test_opening_a_door_beside_her_is_four_keys(yard):
    async with driving(CombatScreen(yard.session)) as ui:
        await ui.press("f7", "tab", "enter", "enter", "enter")
    assert last_command(yard) == 'open "Big Jim" 13,3'


async def test_clicking_a_crowd_again_picks_the_next_in_it(yard):
    yard.run("set guard2 at 12,6")
    async with driving(CombatScreen(yard.session), WIDE) as ui:
        await ui.click("g1+1")
        await ui.click("g1+1")
        await ui.click(east_of(ui, "g2+1", -2))
        assert ui.prompt == "move Guard2 to 10,6"


async def test_a_click_types_a_hex_or_a_name_into_a_line_under_way(yard):
    async with driving(CombatScreen(yard.session), WIDE) as ui:
        await ui.type("wall")
        await ui.click(east_of(ui, "V→", 1))
        await ui.type("to ")
        await ui.click(east_of(ui, "V→", 4))
        assert ui.prompt == "wall 3,6 to 6,6"
        await ui.press("escape")
        await ui.type("spot vik ")
        await ui.click("g1←")
        assert ui.prompt == "spot vik Guard1"
        await ui.press("escape")
        await ui.type("note look at ")
        await ui.click("g1←")
        assert ui.prompt.endswith("look at 12,6")


async def test_a_key_does_too_and_signs_then_belong_to_the_line(yard):
    async with driving(CombatScreen(yard.session)) as ui:
        await ui.type("place pit")
        await ui.press("f7", "right", "enter", "f7", "minus", "6")
        assert ui.prompt == "place pit 3,6 -6" and "a cell is" not in ui.text


async def test_the_help_and_the_palette_teach_it(yard):
    async with driving(CombatScreen(yard.session), WIDE) as ui:
        await ui.press("f1")
        assert "pick a figure" in ui.text and "a door shut" in ui.text
        await ui.press("escape", "ctrl+p")
        await ui.enter("point at")
        await ui.shows("[V→]")


def test_keys_sent_in_one_packet_point_as_slow_ones_do(terminal, raid):
    keys = f"{F7}\r{LEFT * 3}\r\t\r\r"
    assert_runs(keys, ["sneak Josey to 10,8", "next"], terminal, raid)


async def test_a_grenade_is_eight_keys_or_four_clicks(yard):
    yard.run("give vik m67 x2")
    async with driving(CombatScreen(yard.session), WIDE) as ui:
        goal = east_of(ui, "V→", 8)
        for spot in ("V→", goal):
            await ui.click(spot)
        for spot in [ui.find(" throw ")] * 2:
            await ui.click(spot)
        by_mouse = last_command(yard)
        await ui.press("ctrl+z", "escape", "f7", *["left"] * 8)
        await ui.press("enter", *["right"] * 8, "enter", *["tab"] * 4, "enter")
    assert by_mouse.startswith("throw Vik") and last_command(yard) == by_mouse
