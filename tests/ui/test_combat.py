import threading

import pytest

from actioncount.session import Session
from actioncount.storage.lock import locked
from actioncount.ui.combat.screen import CombatScreen
from tests.support.screens import driving


def row_of(driver, name):
    return next(line for line in driver.text.splitlines() if line[3:].startswith(f"{name} "))


async def test_a_roll_is_three_keys_and_a_step_is_one(raid):
    async with driving(CombatScreen(raid)) as ui:
        assert "Owed: Donovan 43, Mara 95" in ui.text
        await ui.press("4", "0", "enter")
        assert "Donovan watches Truck: needs 43, rolled 40" in ui.text
        assert "Owed: Mara 95" in ui.text
        await ui.press("enter")
        assert "Phase 2 · Impulse 1 · Count 2 of 2" in ui.text
    assert Session(raid.store.folder).world.scene.clock == [2, 1, 2]


async def test_odds_show_while_typing_and_change_nothing(raid):
    before = raid.store.seq
    async with driving(CombatScreen(raid)) as ui:
        await ui.type("check don ")
        assert "Next: a skill" in ui.text
        await ui.type("dri easy")
        assert "Driving 9 + easy 5 = 14 → needs 52 or less (53%)" in ui.text
    assert raid.store.seq == before


async def test_every_aim_time_that_gains_anything_fits_the_smallest_screen(phoenix):
    phoenix.run("add Vik pc ca 4 gun combat 4 m16a2 at 0,0\nadd Foe at 0,60\nadd Near at 4,0")
    async with driving(CombatScreen(phoenix.session)) as ui:
        await ui.type("shoot vik foe aim 3")
        assert all(f"{aim}: " in ui.text for aim in range(1, 12))
        await ui.press("escape")
        await ui.type("shoot vik near aim 9")
        assert ui.text.count(": 100% at") == 2 and "▸9: 100%" in ui.text


async def test_every_helper_difficulty_fits_the_smallest_screen(market):
    async with driving(CombatScreen(market)) as ui:
        await ui.type("check lira deftness hard help actor")
        assert "(best)" in ui.text
        assert "impossible" in ui.text


async def test_a_refused_line_stays_in_the_prompt(raid):
    async with driving(CombatScreen(raid)) as ui:
        await ui.enter("check donovan driving roll 100")
        assert "! A roll is 00 to 99" in ui.text
        assert ui.prompt == "check donovan driving roll 100"
        await ui.press("backspace", "enter")
        assert "rolled 10" in ui.text
        assert ui.prompt == ""


async def test_tab_completes_and_cycles_and_up_recalls(raid):
    async with driving(CombatScreen(raid)) as ui:
        await ui.type("check don")
        await ui.press("tab")
        assert ui.prompt == "check Donovan"
        await ui.type("driving very")
        await ui.press("tab", "tab")
        first = ui.prompt
        await ui.press("tab")
        assert {first, ui.prompt} == {
            f"check Donovan driving very {d}" for d in ("easy", "difficult")
        }
        line = ui.prompt
        await ui.press("enter", "up")
        assert ui.prompt == line
        await ui.press("up")
        assert ui.prompt == "next"


async def test_undo_and_redo_keys(raid):
    async with driving(CombatScreen(raid)) as ui:
        await ui.enter("distract mara")
        assert "Truck" not in row_of(ui, "Mara")
        await ui.press("ctrl+z")
        assert "Truck +14" in row_of(ui, "Mara")
        assert "Undid `distract mara`" in ui.text
        await ui.press("ctrl+y")
        assert "Truck" not in row_of(ui, "Mara")


@pytest.mark.parametrize(
    ("keys", "command"),
    [
        (["d"], "distract Donovan"),
        (["x"], "stop Donovan"),
        (["o"], "down Donovan"),
        (["s", "enter"], "study Donovan Truck until definite"),
        (["s", *"guard3", "enter"], "study Donovan guard3 until definite"),
        (["right", "w", "enter"], "watch Mara Truck until positive"),
        (["c", "pagedown", "enter"], "check Donovan gun combat"),
    ],
)
async def test_the_sheet_has_single_keys(raid, keys, command):
    async with driving(CombatScreen(raid)) as ui:
        await ui.press("down", "down", "enter")
        assert "Donovan · player character" in ui.text
        await ui.press(*keys)
        await ui.shows(f"Ran: {command}")
    assert raid.store.head.entries[-1].command == command


async def test_typing_on_the_roster_goes_to_the_prompt(raid):
    async with driving(CombatScreen(raid)) as ui:
        await ui.press("down", "d", "o")
        assert ui.prompt == "do"


async def test_a_log_line_opens_its_working(raid):
    async with driving(CombatScreen(raid)) as ui:
        await ui.enter("check donovan driving easy roll 52")
        await ui.press("pageup", "enter")
        assert all(
            part in ui.text for part in ("table 1C, level 3", "table 4G: chance 53%", "typed")
        )


async def test_forms_start_an_empty_campaign_and_show_their_lines(phoenix):
    async with driving(CombatScreen(phoenix.session)) as ui:
        assert "Nobody is here yet" in ui.text
        await ui.press("f3")
        await ui.type("Big Jim")
        await ui.click("Characteristics")
        await ui.enter("ca 40")
        assert "! Combat Actions is a whole number from 1 to 24" in ui.text
        await ui.press("backspace", "tab")
        await ui.enter("driving 3")
        await ui.shows('Ran: add "Big Jim" pc ca 4 driving 3')
        await ui.press("f4", "pagedown", "tab", "pagedown", "tab")
        await ui.type("easy")
        await ui.press(*["shift+tab"] * 3)  # Round to the last field, which is out of view.
        await ui.enter("52")
        await ui.shows('Ran: check "Big Jim" driving easy roll 52')
        assert "needs 52, rolled 52" in ui.text


async def test_the_palette_knows_the_campaign(raid):
    async with driving(CombatScreen(raid)) as ui:
        await ui.press("ctrl+p")
        assert "Roll for Donovan" in ui.text
        await ui.enter("noise")
        assert "> noise" in ui.text
        await ui.press("escape")
        await ui.type("noise")
        await ui.press("f1")
        assert "every PERIOD" in ui.text
        await ui.press("escape", "escape", "ctrl+p")
        await ui.enter("next phase")
        await ui.shows("Phase 3 · Impulse 1")


async def test_target12_offers_only_its_own_commands(market):
    async with driving(CombatScreen(market), (120, 140)) as ui:
        await ui.press("f1")
        assert "train" in ui.text
        assert not any(word in ui.text for word in ("noise", "shoot", "study"))
        await ui.press("escape", "down", "enter")
        assert "competent" in ui.text
        assert "distract" not in ui.text


async def test_long_answers_open_a_page(raid):
    async with driving(CombatScreen(raid)) as ui:
        await ui.enter("table weapon")
        assert "more columns" in ui.text
        await ui.press("end")
        assert "M1924/29" in ui.text


async def test_a_roster_of_200_scrolls(phoenix):
    phoenix.run("add Guard x200 ca 4")
    async with driving(CombatScreen(phoenix.session)) as ui:
        await ui.press("down", "enter")
        assert "↓189 more" in ui.text
        await ui.press("end")
        assert row_of(ui, "Guard200")
        await ui.press("pageup", "enter")
        assert "Guard188 · character" in ui.text


@pytest.mark.parametrize("name", ["[/]", "[@click=app.quit]x[/]", "[Fire] \\ $a", "山田 太郎"])
async def test_names_stay_text_on_every_screen(phoenix, name):
    name = f"Z {name}"
    phoenix.run(f'add "{name}" pc ca 4 driving 2\ncheck z driving')
    async with driving(CombatScreen(phoenix.session), (160, 50)) as ui:
        for keys in (
            [],
            ["down", "enter"],
            ["escape", "f4"],
            ["escape", "ctrl+p", "z"],
            ["escape", "f2", "enter"],
        ):
            await ui.press(*keys)
            assert name in ui.text


async def test_a_co_referees_commands_appear(raid):
    async with driving(CombatScreen(raid)) as ui:
        Session(raid.store.folder).execute("note from the other chair")
        await ui.shows("from the other chair")


async def test_a_slow_command_shows_progress_and_then_lands(raid):
    held, release = threading.Event(), threading.Event()

    def hold_the_lock():
        with locked(raid.store.folder):
            held.set()
            release.wait(8)

    threading.Thread(target=hold_the_lock).start()
    held.wait()
    async with driving(screen := CombatScreen(raid)) as ui:
        screen.run_worker(screen.dispatcher.run("note at last"))
        await ui.shows("Working on `note at last`")
        release.set()
        await ui.shows("Note: at last")


async def test_a_failed_save_shows_what_was_really_saved(raid, monkeypatch):
    def full(_):
        raise OSError(28, "No space left on device")

    async with driving(CombatScreen(raid)) as ui:
        with monkeypatch.context() as patch:
            patch.setattr("os.fsync", full)
            await ui.press("enter")
            await ui.pilot.pause(0.3)
            assert "No space left on device" in ui.text
            assert "Impulse 1 · Count 1 of 2" in ui.text
        await ui.press("enter")
        assert "Impulse 1 · Count 2 of 2" in ui.text


@pytest.mark.parametrize("size", [(20, 6), (40, 12), (250, 70)])
async def test_odd_sizes_still_play(raid, size):
    async with driving(CombatScreen(raid), size) as ui:
        await ui.press("f1", "escape", "f2", "p", "escape", "q", "down", "enter", "escape", "enter")
    assert raid.world.scene.clock == [2, 1, 2]


async def test_a_shot_that_scrolls_out_of_the_log_is_pointed_to(raid):
    assert raid.execute("shoot donovan guard2 aim 1 -50").ok
    async with driving(CombatScreen(raid)) as ui:
        await ui.enter("next phase")
        assert "(PgUp): Donovan shoots at Guard2" in ui.text


async def test_an_open_sheet_follows_another_writer(raid):
    async with driving(CombatScreen(raid)) as ui:
        await ui.enter("show mara")
        Session(raid.store.folder).execute("down mara")
        await ui.shows("Mara · player character · party · down")


async def test_a_form_does_not_pass_over_a_choice_it_lacks(raid):
    before = raid.store.seq
    async with driving(CombatScreen(raid)) as ui:
        await ui.press("f4", "pagedown", "tab", "pagedown", "tab", *"hard", "tab", "enter")
        assert "! 'hard' after" in ui.text
    assert raid.store.seq == before
