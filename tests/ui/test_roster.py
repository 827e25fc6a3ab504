"""The roster makes room: it folds, the fallen sink, and the log keeps its rows."""

from actioncount.ui.combat.screen import CombatScreen
from tests.support.screens import driving


def names(driver):
    rows = driver.text.partition("─")[0].splitlines()[2:]
    return [row[2:].split("  ")[0].split(" ●")[0].strip() for row in rows]


async def test_alike_characters_share_a_row_until_they_differ(phoenix):
    phoenix.run("add Guard x6 ca 4 akm\nadd Vik1 pc ca 4\nadd Vik2 pc ca 4")
    async with driving(CombatScreen(phoenix.session)) as ui:
        assert names(ui) == ["Vik1", "Vik2", "+Guard1-6"]
        await ui.enter("do guard3 smoke 9", "effect guard6 dozing -10")
        assert names(ui) == ["Vik1", "Vik2", "+Guard1-2,4-5", "Guard3", "Guard6"]


async def test_a_fold_opens_to_reach_each_sheet_and_shuts_again(phoenix):
    phoenix.run("add Guard x3 ca 4")
    async with driving(CombatScreen(phoenix.session)) as ui:
        await ui.press("down", "enter")
        assert names(ui) == ["-Guard1-3", "Guard1", "Guard2", "Guard3"]
        await ui.press("down", "down", "enter")
        assert "Guard2 · character" in ui.text
        await ui.press("escape")
        await ui.click("Guard1-3")
        assert names(ui) == ["+Guard1-3"]


async def test_the_fallen_sink(phoenix):
    phoenix.run("add Vik pc ca 4\nadd Guard x3 ca 4\nadd Cook ca 4\ndown vik, guard1")
    async with driving(CombatScreen(phoenix.session)) as ui:
        assert names(ui) == ["+Guard2-3", "Cook", "Vik", "Guard1"]


async def test_the_log_keeps_five_rows_however_full_the_roster_and_the_tray(raid):
    for line in ("add Cook", "add Clerk", "add Dog", *["note hush"] * 9):
        assert raid.execute(line).ok
    async with driving(CombatScreen(raid)) as ui:
        assert ui.text.count("Note: hush") == 5
        await ui.type("shoot donovan guard2 aim 3")
        assert "▸3: " in ui.text and ui.text.count("Note: hush") == 5


async def test_a_move_that_is_cut_short_keeps_where_it_leads(yard):
    yard.run("sneak vik to 9,8\npatrol guard1 12,10 to 20,10\nwound guard2 5")
    async with driving(CombatScreen(yard.session)) as ui:
        assert "sneak to 9,8 → " in ui.text and "patrol 12,10 → " in ui.text
