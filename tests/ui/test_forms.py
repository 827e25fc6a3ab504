"""Forms, the questions that a command asks, and the bottom line, with the mouse."""

import pytest

from actioncount.ui.combat.screen import CombatScreen
from actioncount.ui.start.picker import PickerScreen
from tests.support.mouse import open_form, pick, press_hint, tap
from tests.support.screens import driving
from tests.support.stage import STAGES, set_stage
from tests.support.table import Table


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
        await open_form(ui, "oppose")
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
        await ui.click("spot  ")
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


FIGHT = "add Ines pc ca 4 wil 10 gun combat 3\nadd Thug ca 4 wil 10\nrange ines thug 1"


@pytest.mark.parametrize(
    ("kit", "line", "answers", "ran"),
    [
        ("", "shoot ines thug", ["M16", 2], ['arm Ines "M16"', "shoot ines thug aim 2"]),
        ("", "stab ines thug", ["bowie knife"], ['give Ines "bowie knife"', "stab ines thug"]),
        ("", "throw ines at thug aim 1", [("M67", 2)], ['give Ines "M67" x 2', ...]),
        ("", "throw ines m67 at thug aim 1", [3], ["give Ines M67 x 3", ...]),
        (
            "give ines 2 lb tnt",
            "throw ines at thug aim 1",
            [4],
            ["throw ines at thug aim 1 fuse 4"],
        ),
        ("", "wait until 06:00", ["05:00"], ["time 05:00", ...]),
        ("", "turn ines toward 9,9", ["4,4"], ["set Ines at 4,4", ...]),
    ],
)
async def test_kit_and_the_time_of_day_are_asked_for_by_mouse(phoenix, kit, line, answers, ran):
    phoenix.run(f"{FIGHT}\n{kit}")
    async with driving(CombatScreen(phoenix.session)) as ui:
        await ui.enter(line)
        for answer in answers:
            await ui.shows("Before: ")
            for part in map(str, answer if isinstance(answer, tuple) else [answer]):
                await (tap if part[0].isdigit() else pick)(ui, part)
            await press_hint(ui, "carry on")
        assert not ui.prompt
    assert commands(phoenix, len(ran)) == [line if each is ... else each for each in ran]


async def test_a_form_lets_a_missing_grenade_through_to_be_asked_for(phoenix):
    phoenix.run(FIGHT)
    async with driving(CombatScreen(phoenix.session)) as ui:
        await open_form(ui, "throw")
        await pick(ui, "Ines", "Thug")
        await press_hint(ui, "do it")
        assert "Before: throw Ines at Thug" in ui.text and "Ines has no grenade" in ui.text


@pytest.mark.parametrize("line", ["next 3 phases", "next event", "wait 70 seconds"])
async def test_a_clock_that_stops_part_way_asks_and_ends_where_it_would_have(saves, line):
    """The shot falls in the second phase, and the knockout roll then needs Will."""
    setup = """add Ines pc ca 4 gun combat 9 m16a2
        add Thug ca 4 hlt 18 {}
        range ines thug 2
        shoot ines thug aim 6"""
    asked, told = (Table.new(saves / name, "phoenix") for name in ("asked", "told"))
    asked.run(setup.format(""))
    told.run(f"{setup.format('wil 1')}\n{line}")
    async with driving(CombatScreen(asked.session)) as ui:
        await ui.enter(line)
        assert "Thug" in ui.text and "Before: " in ui.text
        await ui.enter("1")
        assert not ui.prompt
    assert commands(asked, 3)[:2] == [line, "set Thug wil 1"]
    assert asked.state.scene.clock == told.state.scene.clock


async def test_a_form_whose_line_is_refused_opens_again_as_it_was(phoenix):
    async with driving(CombatScreen(phoenix.session)) as ui:
        await open_form(ui, "next")
        await ui.click("Step")
        await pick(ui, "event")
        await press_hint(ui, "do it")
        assert "> next event" in ui.text and "! Nothing is pending" in ui.text
        await ui.click("Step")
        await pick(ui, "phase")
        await press_hint(ui, "do it")
        assert "Phase 2" in ui.text


async def test_erase_takes_a_digit_or_a_whole_word(raid):
    async with driving(CombatScreen(raid)) as ui:
        await open_form(ui, "wait")
        await tap(ui, "25")
        await pick(ui, "minutes")
        for left in ("25", "2", ""):
            await ui.click("erase")
            assert ui.app.focused.value.strip() == left


async def test_a_preview_too_long_to_show_opens_at_a_click(raid):
    async with driving(CombatScreen(raid), (60, 24)) as ui:
        await ui.type("throw okafor at 24,10")
        assert "Friends in reach" in ui.text and "Aim" in ui.text and "Guard8" not in ui.text
        await ui.click("shows all")
        assert "Guard8" in ui.text


async def test_a_throws_odds_friends_and_victims_fit_a_small_screen(phoenix):
    phoenix.run("""light half moon
        add Ilse pc ca 6 gun combat 5 at 4,10
        add Oskar pc at 12,8
        add Watch x5 green at 18,7
        give ilse m67""")
    async with driving(CombatScreen(phoenix.session), (80, 24)) as ui:
        await ui.type("throw ilse at 12,9 aim 2")
        await ui.shows("(40%) at 1.3.2; bursts at 3.3.1")
        assert "Friends in reach: Ilse and Oskar" in ui.text and "Watch1-5 at 7: 12" in ui.text
        assert "PgDn" not in ui.text


async def test_amend_lists_the_commands_that_stand_and_offers_the_old_line_to_edit(phoenix):
    phoenix.run("add Ilse pc\nwound ilse 15\nnote a slip\nundo\nnote [/]done")
    async with driving(CombatScreen(phoenix.session)) as ui:
        await open_form(ui, "amend")
        assert "5  note [/]done" in ui.text and "3  note" not in ui.text
        await pick(ui, "2  wound ilse 15", "wound ilse 15")
        await ui.click("erase")
        await tap(ui, "2")
        await press_hint(ui, "do it")
        await ui.shows("Ilse takes 12")


async def test_a_fields_help_is_headed_by_its_label(raid):
    async with driving(CombatScreen(raid)) as ui:
        await open_form(ui, "wait")
        assert "How long: a number and then its unit" in ui.text and "HH:MM" not in ui.text


async def test_a_long_import_result_opens_in_full(phoenix, tmp_path):
    (path := tmp_path / "party.csv").write_text(
        "name,price,age,weight,height,sailing,cooking\nIn\xe9s,1,30,60,170,2,1\n", "cp1252"
    )
    async with driving(CombatScreen(phoenix.session), (60, 24)) as ui:
        await ui.enter(f"import {path}")
        assert "Esc close" in ui.text and "more line" not in ui.text


async def test_a_narrow_header_cuts_the_campaign_before_the_scene(saves):
    table = Table.new(saves / "The Long Retreat from Kalisz", "phoenix")
    table.run("scene The Broken Bridge")
    async with driving(CombatScreen(table.session)) as ui:
        assert "… · The Broken Bridge" in ui.text.splitlines()[0]


async def test_an_amendment_asks_for_nothing_that_would_come_too_late(phoenix):
    phoenix.run("add Ines pc\nnote Later")
    async with driving(CombatScreen(phoenix.session)) as ui:
        await ui.enter("amend 2 check ines will")
        assert "Before:" not in ui.text and "how things stood at entry 2" in ui.text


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
        assert not any(map(str.isdigit, target12.refused("check odo basket weaving")))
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
