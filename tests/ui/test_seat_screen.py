from actioncount.seat import Seat
from actioncount.ui.combat.screen import CombatScreen
from actioncount.ui.seat.screen import SeatScreen
from tests.support.screens import driving


async def test_she_follows_the_referee_and_rolls_her_own_dice(raid):
    async with driving(SeatScreen(Seat(raid.store.folder, "Donovan"))) as ui:
        assert "needs 43" in ui.text
        await ui.enter("next")
        assert "This seat only rolls" in ui.text
        await ui.press("escape")
        await ui.enter("37")
        assert "one of our trucks" in ui.text
        raid.execute("tell donovan Headlights")
        await ui.shows("Headlights")
        raid.execute("undo")
        raid.execute("say Quiet again")
        await ui.shows("Quiet again")
        assert "Headlights" not in ui.text
    assert [entry.command for entry in raid.store.head.entries if entry.by] == ["roll Donovan 37"]


async def test_no_key_leads_out_of_the_seat(raid):
    before = raid.store.seq
    async with driving(screen := SeatScreen(Seat(raid.store.folder, "Josey")), (120, 60)) as ui:
        for key in (
            "ctrl+p",
            "ctrl+z",
            "f1",
            "escape",
            "f2",
            "f3",
            "f4",
            "f5",
            "tab",
            "pageup",
            "enter",
        ):
            await ui.press(key)
            assert not any(secret in ui.text for secret in ("Guard", "Truck", "relief", "Compound"))
        assert ui.app.screen_stack == [screen]
    raid.refresh()
    assert raid.store.seq == before


async def test_the_table_screen_has_no_prompt_and_only_common_knowledge(raid):
    async with driving(SeatScreen(Seat(raid.store.folder, None))) as ui:
        assert " >" not in ui.text
        assert "truck" not in ui.text
        raid.execute("share mara truck")
        await ui.shows("a two-ton cargo truck")


async def test_scrolling_back_says_so_and_coming_forward_follows_again(raid):
    for number in range(30):
        raid.execute(f"say line {number}.")
    async with driving(SeatScreen(Seat(raid.store.folder, "Mara"))) as ui:
        await ui.press("pageup", "pageup")
        assert "Scrolled back" in ui.text
        assert "line 29." not in ui.text
        await ui.press("pagedown", "pagedown", "pagedown")
        raid.execute("say news")
        await ui.shows("Referee: news")


async def test_she_points_at_her_own_map_to_give_orders(yard):
    yard.run("set vik own orders\nnext")
    async with driving(SeatScreen(Seat(yard.folder, "Vik")), (160, 50)) as ui:
        assert "You have no orders" in ui.text and "g1" not in ui.text
        await ui.click("a←")
        await ui.press("tab", "tab")
        assert ui.prompt == "shoot A aim 3" and "needs" in ui.text
        await ui.press("enter")
        assert "aim at a figure with a rifle [A] 0/3" in ui.text
        await ui.click("V→")
        assert ui.prompt == "stop"
        await ui.click("V→")
        await ui.shows("You have no orders")
    yard.session.refresh()
    commands = [entry.command for entry in yard.session.store.head.entries if entry.by]
    assert commands == ["order Vik shoot A aim 3", "order Vik stop"]


async def test_without_own_orders_her_map_is_only_for_reading(yard):
    yard.run("next")
    async with driving(SeatScreen(Seat(yard.folder, "Vik"))) as ui:
        await ui.click("a←")
        assert ui.prompt == "" and "a figure with a rifle [A], facing west" in ui.text
        await ui.press("f7", "f7")
        assert "a←" not in ui.text and "Party" in ui.text


async def test_the_referee_sees_who_is_still_idle(yard):
    yard.run("set party own orders")
    async with driving(CombatScreen(yard.session)) as ui:
        assert "Idle: Vik, Big Jim" in ui.text
        Seat(yard.folder, "Vik").enter("turn north")
        await ui.shows("Idle: Big Jim")


async def test_she_can_read_all_of_a_preview_that_is_cut_short(phoenix):
    phoenix.run("""light good
        add Ines pc ca 4 own orders at 5,5
        give ines m67""")
    for number in range(1, 10):
        phoenix.run(f"add Companion{number} pc ca 4 at {9 + number},5")
        phoenix.run(f"set companion{number} {'prone' if number % 2 else 'standing'}")
    async with driving(SeatScreen(Seat(phoenix.folder, "Ines"))) as ui:
        await ui.type("throw at 10,5")
        assert "PgDn shows all" in ui.text and "Companion9" not in ui.text
        await ui.press("pagedown")
        assert "Companion9" in " ".join(ui.text.replace("│", "").split())
        await ui.press("escape")
        assert ui.prompt == "throw at 10,5"


async def test_a_roll_that_lacks_a_figure_is_asked_of_the_referee_and_not_of_her(phoenix):
    phoenix.run("add Vik pc ca 4 own dice\nwound vik 50")
    async with driving(SeatScreen(Seat(phoenix.session.store.folder, "Vik"))) as ui:
        assert "Your knockout roll waits for a figure from the referee." in ui.text
        assert "needs Will" in phoenix.refused("next")
        phoenix.run("set vik wil 10")
        await ui.shows("type your roll")


async def test_a_small_seat_opens_on_what_is_round_her(yard):
    async with driving(SeatScreen(Seat(yard.session.store.folder, "Big Jim"))) as ui:
        columns = [int(number) for number in ui.text.splitlines()[1].split()]
        assert columns[-1] - columns[0] >= 30


async def test_a_shot_that_is_fired_is_no_longer_shown_as_under_way(yard):
    yard.run("next\nshoot vik guard1 aim 1\nroll vik 99")
    async with driving(SeatScreen(Seat(yard.session.store.folder, "Vik"))) as ui:
        doing = next(row for row in ui.text.splitlines() if "Doing" in row)
        assert "fired at" in doing and "ends" not in doing
