"""A player's own orders and her map, through her seat."""

import pytest

from actioncount.errors import Refusal
from actioncount.seat import Seat
from tests.support.table import cli


@pytest.fixture
def farm(phoenix):
    phoenix.run("""
        place barn 20,6 to 26,12 log wall
        door barn west
        wall 23,6 to 23,13 brick
        add Wren pc ca 4 gun combat 4 stealth 3 observation 3 akm at 10,9 facing east own orders
        add Ivo pc ca 4 at 10,12 facing east
        add Drover ca 4 wil 10 akm at 16,4 facing north
        add Lurker ca 4 wil 10 akm at 22,9
        next
    """)
    return phoenix


@pytest.fixture
def wren(farm):
    return Seat(farm.folder, "Wren")


def refusal(seat, line):
    with pytest.raises(Refusal) as refused:
        seat.enter(line)
    return str(refused.value)


def her_log(name="Wren"):
    return cli("log", "game", "--as", name).output


def her_map():
    return cli("map", "game", "--as", "Wren").output.partition("M→ a↓")[0]


def test_without_the_setting_a_seat_only_rolls(farm):
    ivo = Seat(farm.folder, "Ivo")
    assert "only rolls" in refusal(ivo, "move 2 east")
    assert (ivo.complete("m"), ivo.preview("move 2 east").lines) == ([], [])


def test_the_setting_can_be_taken_back_from_an_open_seat(farm, wren):
    farm.run("set wren no own orders")
    assert "only rolls" in refusal(wren, "hide")
    assert "no player" in farm.refused("set drover own orders")


@pytest.mark.parametrize(
    ("line", "doing"),
    [
        ("move to 14,9", "move 4 hexes to 14,9"),
        ("move Wren 3 north belly crawl", "move 3 hexes, belly crawl to 10,6"),
        ("sneak 2 toward a", "sneak 2 hexes, low crouch to 12,8"),
        ("turn west", "turn west"),
        ("shoot A aim 3", "aim at Drover"),
        ("burst a aim 2", "burst at Drover"),
        ("reload", "reload"),
        ("do tie the boat 5", "tie the boat"),
        ("do stand to prone", "stand to prone"),
    ],
)
def test_she_declares_her_own_actions(farm, wren, line, doing):
    wren.enter(line)
    farm.session.refresh()
    assert farm.show("wren")["tasks"][-1]["task"] == doing
    assert "Wren" not in her_log("Ivo").partition("gains Ivo")[2]
    wren.enter("stop")
    farm.session.refresh()
    assert farm.show("wren")["tasks"] == []


def test_she_hides_and_studies_and_is_idle_until_she_has_orders(farm, wren):
    assert "Idle: Wren" in cli("status", "game").output
    wren.enter("hide")
    wren.enter("study a until definite")
    farm.session.refresh()
    assert (farm.show("wren")["hiding"], farm.show("wren")["attempt"]["target"]) == (True, "Drover")
    assert "Idle" not in cli("status", "game").output


def test_her_preview_gives_the_number_that_she_will_need(farm, wren):
    needs = farm.roll("odds shoot wren drover aim 5")["needs"]
    assert f"needs {needs} or less" in wren.preview("shoot a aim 5").lines[0]
    assert "noticed" not in " ".join(wren.preview("sneak to 14,9").lines)


@pytest.mark.parametrize(
    "line",
    [
        "shoot a aim 3 +20",
        "shoot a aim 3 range 1",
        "shoot a aim 1 roll 00",
        "shoot drover aim 3",
        "move ivo 2 east",
        "move to barn",
        "move 2 east light brush",
        "do reload 1",
        "do stand to prone 1",
        "next",
        "undo",
        "odds spot wren lurker",
        "order wren hide",
    ],
)
def test_she_can_do_nothing_that_is_the_referees(farm, wren, line):
    before = (farm.folder / "campaign.json").read_bytes()
    assert refusal(wren, line)
    assert (farm.folder / "campaign.json").read_bytes() == before


def test_a_refusal_never_advises_a_command_that_she_lacks(farm, wren):
    farm.run("down wren")
    assert refusal(wren, "hide") == "Wren is down: ask the referee."


def test_a_route_into_the_unseen_is_planned_as_open_and_stops_where_it_is_blocked(farm, wren):
    wren.enter("move to 25,9")
    assert wren.view().tasks[0].startswith("move 15 hexes to 25,9 0/18")
    farm.run("next 5 phases")
    assert farm.show("wren")["hex"] == (22, 9)
    assert "(blocked: brick wall)" in her_log()


def test_her_throw_at_lamplit_ground_needs_what_the_referee_is_told(farm):
    farm.run("light half moon\nlamp 18,9 radius 2\ngive wren m67\nnext")
    line, wren = "throw{} at 17,9 aim 2", Seat(farm.folder, "Wren")
    hers, true = wren.preview(line.format("")), farm.session.preview(line.format(" wren"))
    assert hers.lines[0] == true.lines[0] and "half moon" not in true.lines[0]


def test_a_locked_door_looks_shut_until_she_tries_it(farm, wren):
    farm.run("door barn west locked")
    assert "■" in her_map()
    wren.enter("move to 21,9")
    farm.run("next 4 phases")
    assert "#" in her_map()
    assert "no route" not in wren.preview("move to 19,9").lines[0]
    wren.enter("kick")
    farm.run("next phase")
    assert "□" in her_map()


def test_contacts_are_lettered_as_met_and_leave_a_mark(farm, wren):
    farm.run("set drover at 30,9\ndoor barn west open\nnext")
    wren.refresh()
    assert [(each.letter, each.seen_as, each.where) for each in wren.view().knows] == [
        ("A", "a figure with a rifle", "last seen at 16,4 at 1.2.1"),
        ("B", "a figure with a rifle", "12 hexes east"),
    ]
    assert "a?" in her_map()
    assert "not in sight" in refusal(wren, "shoot a aim 2")
    farm.run("reveal lurker")
    wren.refresh()
    assert wren.preview("shoot b aim 2").lines == wren.preview("shoot lurker aim 2").lines


def test_she_is_told_that_she_is_shot_at_and_roughly_from_where(farm):
    farm.run("add Sniper ca 4 akm at 0,9\nshoot sniper wren aim 1 -60 roll 99\nnext")
    assert her_log().endswith("Wren is shot at from the west\n")
    assert her_log("Ivo").endswith("Ivo hears gunfire to the west\n")
    assert "♪" in her_map()


def test_the_referee_undoes_or_amends_an_order_and_later_ones_run_again(farm, wren):
    farm.run("note first")
    wren.enter("shoot a aim 4")
    note = farm.session.store.seq
    farm.run(f"amend {note} rename drover Herdsman")
    assert farm.show("wren")["tasks"][-1]["task"] == "aim at Herdsman"
    farm.run(f"amend {note + 1} order wren shoot a aim 2")
    assert farm.show("wren")["tasks"][-1]["cost"] == 2
    assert farm.run("undo 3\nshow wren")["character"]["tasks"] == []


def test_a_plan_shows_the_ground_and_nobody_on_it(farm, wren):
    before = her_map()
    farm.run("reveal barn")
    assert "barn" in her_map() != before
    wren.refresh()
    assert "no route" in wren.preview("move to 25,9").lines[0]
    assert wren.preview("move to barn").kind == "outcome"
    assert [each.letter for each in wren.view().knows] == ["A"]


def test_a_wall_drawn_after_she_is_placed_still_hides_the_ground(phoenix):
    phoenix.run("add Wren pc ca 4 at 10,9\nlamp 22,9\nplace barn 20,6 to 26,12 brick\nnext")
    assert "☼" not in her_map()
    phoenix.run("reveal map")
    assert "☼" in her_map()


def test_an_entry_holds_only_the_ground_that_it_added(farm):
    farm.run("move wren 40 south")
    sizes = []
    for _ in range(41):
        farm.run("next")
        sizes.append(
            len(str([p for p in farm.session.store.head.entries[-1].patches if "explored" in p[0]]))
        )
    assert 0 < sorted(sizes)[len(sizes) * 3 // 4] < 500
    assert len(farm.state.figures[40_000].here.explored) <= 17


def test_off_the_map_she_goes_by_the_range_at_which_she_saw_him(phoenix):
    phoenix.run("""
        add Wren pc ca 4 gun combat 4 akm at gate own orders
        add Drover at hut
        range gate hut 30
        spot wren drover +99 roll 00
    """)
    wren = Seat(phoenix.folder, "Wren")
    assert "30 hexes" in wren.preview("shoot a aim 3").lines[0]
    wren.enter("shoot a aim 3")
    assert wren.view().tasks[0].startswith("aim at a figure [A]")


def test_in_target_12_she_gives_herself_tasks(target12):
    target12.run("add Wren pc own orders")
    wren = Seat(target12.folder, "Wren")
    wren.enter("do dig 3")
    assert wren.view().tasks == ["dig 0/3, ends turn 3"]
