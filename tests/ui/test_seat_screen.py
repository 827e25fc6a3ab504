from actioncount.seat import Seat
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
