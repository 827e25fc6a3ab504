import pytest

from actioncount.session import Session
from actioncount.ui.review.screen import ReviewScreen
from tests.support.screens import driving


def log_of(driver):
    return driver.text.partition("The roster after")[0]


async def test_review_never_writes(finished_raid):
    def files():
        return {
            p: (p.stat().st_mtime_ns, p.read_bytes())
            for p in finished_raid.store.folder.rglob("*")
            if p.is_file()
        }

    before = files()
    async with driving(ReviewScreen(finished_raid)) as ui:
        await ui.press(
            "home", "enter", "escape", "u", "p", "escape", "ctrl+z", "tab", "enter", "d", "o"
        )
        assert "Nobody is on the roster here" in ui.text
    assert files() == before


async def test_search_answers_why_the_guard_came_looking(finished_raid):
    async with driving(ReviewScreen(finished_raid)) as ui:
        await ui.press("slash")
        await ui.type("GUARD2 twig")
        assert "Guard2 heard Josey's twig snapping" in ui.text
        assert "Truck:" not in log_of(ui)
        await ui.press("enter", "enter")
        assert all(part in ui.text for part in ("8 hexes", "an estimate", "typed"))


async def test_filters_combine_and_clear(finished_raid):
    async with driving(ReviewScreen(finished_raid), (100, 60)) as ui:
        for key, choice in (("s", "compound"), ("c", "mara"), ("k", "identify"), ("o", "success")):
            await ui.press(key)
            await ui.enter(choice)
        assert [log_of(ui).count(word) for word in ("Mara studies", "✓", "✗", "Donovan")] == [
            4,
            4,
            0,
            0,
        ]
        await ui.press("x")
        assert "✗" in log_of(ui)


async def test_undone_entries_are_struck_and_can_be_hidden(finished_raid):
    async with driving(ReviewScreen(finished_raid)) as ui:
        await ui.press("slash")
        await ui.enter("mara aim guard2")
        struck = "".join(s.text for strip in ui.strips for s in strip if s.style and s.style.strike)
        assert "(undone) Mara: aim at Guard2 (5)" in struck
        await ui.press("u")
        assert "(5)" not in log_of(ui)
        assert "Mara: aim at Guard2 (3)" in log_of(ui)


async def test_jumping_to_a_time_shows_the_roster_as_it_stood(raid):
    async with driving(ReviewScreen(raid), (80, 40)) as ui:
        assert "Truck +14" in ui.text
        for time, bonus in (("1.2", "Truck +4 "), ("1.3.2", "Truck +8 ")):
            await ui.press("t")
            await ui.enter(time)
            assert bonus in next(line for line in ui.text.splitlines() if "studying  " in line)


async def test_jumping_to_a_day_or_a_time_of_day_crosses_scenes(target12):
    target12.run("""
        add Ada pc
        time 21:00
        add Host
        wait until 06:00
        scene Road
        add Pedlar
        wait 3 hours
        scene Ford
        add Troll
        wait 2 days
        remove troll
    """)
    async with driving(ReviewScreen(target12.session), (100, 40)) as ui:
        for typed, moment in (
            ("day 2", "Day 2 06:00"),
            ("8am", "Day 2 09:00"),
            ("day 3 noon", "Day 4 09:00"),
            ("day 1 20:00", "Day 1 21:00"),
        ):
            await ui.press("t")
            await ui.enter(typed)
            assert moment in ui.text.splitlines()[0]
        await ui.press("t")
        await ui.enter("25:00")
        assert "! Type a time" in ui.text


async def test_pictures_count_the_rolls(phoenix):
    phoenix.run("add Mara pc ca 4 driving 3")
    phoenix.run(
        "\n".join(f"check mara driving easy roll {roll}" for roll in (5, 7, 60, 99)) + "\nundo"
    )
    async with driving(ReviewScreen(phoenix.session)) as ui:
        await ui.press("p")
        assert "2 of 3, expected 1.6 (+0.4)" in ui.text
        rows = {
            line[2:7]: line.strip(" │").split()[-1]
            for line in ui.text.splitlines()
            if line[4:5] == "-"
        }
        assert (rows["00-09"], rows["60-69"], rows["90-99"]) == ("2", "1", "0")


async def test_an_attempt_is_drawn_whole_from_any_of_its_rolls(raid):
    async with driving(ReviewScreen(raid), (100, 50)) as ui:
        await ui.press("slash")
        await ui.enter("mara rolled 31")
        await ui.press("enter")
        bonuses = [
            line.partition("  +")[2].split()[0]
            for line in ui.text.splitlines()
            if " rolled " in line and "●" in line
        ]
        assert bonuses == ["0", "2", "4", "6", "8", "10", "12"]


@pytest.fixture
def long_campaign(phoenix):
    lines = iter(f"note number {n} {'needle' * (n == 3)}" for n in range(1, 801))
    while phoenix.session.store.seq < 800:
        phoenix.session.execute_some(lines)
    return phoenix.folder


async def test_paging_passes_over_nothing_across_segments(long_campaign):
    async with driving(screen := ReviewScreen(Session(long_campaign)), (80, 60)) as ui:
        seen = set()
        for _ in range(4):
            seen |= {int(line.split()[3]) for line in ui.text.splitlines() if "Note:" in line}
            await ui.press("pageup")
        assert seen == set(range(min(seen), 801))
        assert min(seen) < 750
        assert f"number {screen.entries.selected.entry.seq}" in ui.text
        await ui.press("slash")
        await ui.type("needle")
        await ui.shows("number 3 needle")


async def test_a_damaged_segment_is_named_and_passed_over(long_campaign):
    (long_campaign / "log" / "000003.json").write_text("{")
    async with driving(ReviewScreen(Session(long_campaign)), (160, 50)) as ui:
        await ui.press("pageup", "pageup")
        await ui.shows("501 to 750")
        await ui.press("home")
        await ui.shows("number 3 needle")


async def test_another_writers_entries_arrive_even_across_a_seal(long_campaign):
    other = Session(long_campaign)
    lines = iter(f"note filler {n}" for n in range(198))
    while other.store.seq < 998:
        other.execute_some(lines)
    async with driving(ReviewScreen(Session(long_campaign))) as ui:
        for number in range(4):
            other.execute(f"note late {number}")
        await ui.shows("of 1,002")
        await ui.press("end")
        assert [log_of(ui).count(f"late {number}") for number in range(4)] == [1, 1, 1, 1]


async def test_an_attempts_chart_leaves_out_another_scenes(phoenix):
    phoenix.run("""
        add Mara pc ca 4
        target Truck
        watch mara truck range 900 roll 91
        next
        scene Harbour
        target Boat
        watch mara boat range 900 roll 92
        scene 1
        roll mara 93
    """)
    async with driving(ReviewScreen(phoenix.session), (100, 50)) as ui:
        await ui.press("enter")
        chart = ui.text.partition("Mara identifying Truck")[2].partition("Esc")[0]
        assert ["rolled 91" in chart, "rolled 92" in chart, "rolled 93" in chart] == [
            True,
            False,
            True,
        ]


async def test_filters_offer_paused_characters_and_only_this_systems_kinds(market):
    market.execute("scene Tavern")
    async with driving(ReviewScreen(market)) as ui:
        await ui.press("k")
        assert "expertise" in ui.text
        assert "identify" not in ui.text
        await ui.press("escape", "c")
        await ui.enter("trader")
        assert "Bram wins" in log_of(ui)
