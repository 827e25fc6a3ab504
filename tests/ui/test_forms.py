"""Forms, the questions that a command asks, and the bottom line, with the mouse."""

import pytest

from actioncount.ui.combat.screen import CombatScreen
from actioncount.ui.start.picker import PickerScreen
from tests.support.screens import driving
from tests.support.stage import STAGES, set_stage


async def pick(ui, *labels):
    """Click values in the list on a form's right."""
    left, top = ui.find("Click one")
    for label in labels:
        rows = [row[left:].strip(" │") for row in ui.text.splitlines()]
        await ui.click((left, rows.index(label, top)))


async def tap(ui, digits):
    _, y = ui.find("erase")
    for digit in digits:
        await ui.click((ui.text.splitlines()[y].index(digit), y))


def commands(table, how_many):
    return [entry.command for entry in table.session.store.head.entries[-how_many:]]


@pytest.mark.parametrize("system", STAGES)
async def test_every_verb_has_a_form_that_fits(request, system):
    session = set_stage(request.getfixturevalue(system), system).session
    async with driving(screen := CombatScreen(session)) as ui:
        for name in session.language.verbs:
            screen.panels.form(name)
            await ui.shows(f"> {name}")
            assert all(part in ui.text for part in (f"╭─ {name}: ", "⏎ do it", "╰─")), ui.text
            await ui.app.pop_screen()


async def test_a_contest_by_mouse_with_its_odds(target12):
    set_stage(target12, "target12")
    async with driving(CombatScreen(target12.session)) as ui:
        await ui.click("commands")
        await ui.click("oppose")
        await pick(ui, "Mara", "merchant", "Guard2", "merchant")
        await ui.click("Handicap")
        await tap(ui, "2")
        assert "%" in ui.text
        await ui.click((ui.find("○ yes")[0], ui.find("Secret")[1]))
        await ui.click("do it")
        await ui.shows("Guard2")
    assert commands(target12, 1) == ["oppose Mara merchant vs Guard2 merchant handicap 2 secret"]


async def test_the_sheet_opens_any_form_and_a_missing_range_is_asked_for(phoenix):
    phoenix.run("add Ines pc ca 4 observation 3\nadd Lookout ca 4")
    async with driving(CombatScreen(phoenix.session)) as ui:
        await ui.click("Ines")
        assert "Esc" in ui.text
        await ui.click("m more")
        await ui.click("spot")
        await pick(ui, "Lookout")
        assert "No range from Ines to Lookout" in ui.text
        await ui.click("do it")
        await ui.shows("Range in hexes")
        await tap(ui, "30")
        await ui.click("carry on")
        await ui.shows("Ran: spot")
    assert commands(phoenix, 2) == ["range Ines Lookout 30", "spot Ines Lookout"]


@pytest.mark.parametrize(
    ("line", "answer", "ran"),
    [
        ("do ines dig 4", ["5"], ["set Ines ca 5", "do ines dig 4"]),
        ("check ines will", ["9"], ["set Ines wil 9", "check ines will"]),
        ("check ines sailing", ["2"], ['set Ines "sailing" 2', "check ines sailing"]),
        ("check ines sailing", ["tab", "right"], ["check ines sailing untrained"]),
    ],
)
async def test_a_typed_line_asks_and_carries_on(phoenix, line, answer, ran):
    phoenix.run("add Ines pc")
    async with driving(CombatScreen(phoenix.session)) as ui:
        await ui.enter(line)
        await ui.press(*answer, "enter")
        assert not ui.prompt
    assert commands(phoenix, len(ran)) == ran


async def test_the_clock_asks_for_will_and_moves_on(phoenix):
    phoenix.run("add Thug ca 4\nwound thug 50")
    async with driving(CombatScreen(phoenix.session)) as ui:
        await ui.press("enter")
        await ui.shows("Before: next")
        await ui.enter("11")
    assert commands(phoenix, 2) == ["set Thug wil 11", "next"]


async def test_a_wrong_answer_or_esc_changes_nothing(phoenix):
    phoenix.run("add Ines pc")
    async with driving(CombatScreen(phoenix.session)) as ui:
        await ui.enter("do ines dig 4", "99")
        assert "! Combat Actions is a whole number" in ui.text
        await ui.click("cancel")
        await ui.shows("> do ines dig 4")
    assert commands(phoenix, 1) == ["add Ines pc"]


async def test_an_unknown_skill_asks_for_all_that_it_needs_and_suggests_nothing(target12):
    target12.run("add Odo pc i 30")
    assert not any(map(str.isdigit, target12.refused("check odo basket weaving")))
    async with driving(CombatScreen(target12.session)) as ui:
        await ui.enter("check odo basket weaving", "15", "3", "(I+D)/10")
        await ui.shows("needs Odo's Dexterity")
        await ui.enter("22")
    assert commands(target12, 3) == [
        'define skill "Basket Weaving" cost 15 per 3 max (I+D)/10',
        "set Odo d 22",
        "check odo basket weaving",
    ]


async def test_the_bottom_line_presses_its_keys(raid):
    async with driving(CombatScreen(raid), (160, 50)) as ui:
        await ui.click("⏎ next")
        await ui.shows("Count 2")
        await ui.click("undo")
        await ui.shows("Count 1")
        await ui.click("Owed:")
        await ui.shows("> roll")


async def test_a_new_campaign_explains_each_choice_in_full(saves):
    async with driving(PickerScreen(saves)) as ui:
        await ui.click("n new")
        for label in ("Damage", "Range for", "Field of", "Who notices", "Ballistic", "Rules"):
            await ui.click(f"│ {label}"[2:])
            assert "later." in ui.text and "╰─" in ui.text
        await ui.click("○ ")
        await ui.click("Doubles matter")
        assert "two dice alike" in ui.text
