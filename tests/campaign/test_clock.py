"""The Action Count loop: counts, tasks, moves and effects."""

import pytest

from tests.support.expect import terms


@pytest.fixture
def yard(phoenix):
    phoenix.run("""
        scene Yard
        add Josey pc ca 6 observation 4 perception 4 driving 4
        add Okafor pc ca 5
        add Guard x3 ca 4
    """)
    return phoenix


def clocks(table, line, times):
    return [".".join(map(str, table.run(line)["clock"])) for _ in range(times)]


def test_the_quickest_able_character_sets_an_impulses_length(yard):
    assert clocks(yard, "next", 6) == ["1.1.2", "1.2.1", "1.3.1", "1.3.2", "1.4.1", "2.1.1"]


def test_the_fallen_add_no_counts_and_an_impulse_always_has_one(yard):
    yard.run("down party, guards")
    assert clocks(yard, "next", 4) == ["1.2.1", "1.3.1", "1.4.1", "2.1.1"]


def test_longer_steps(yard):
    assert clocks(yard, "next impulse", 2) == ["1.2.1", "1.3.1"]
    assert clocks(yard, "next phase", 2) == ["2.1.1", "3.1.1"]
    assert clocks(yard, "next 3", 1) + clocks(yard, "next 2 phases", 1) == ["3.3.1", "5.1.1"]


def test_a_fight_with_tasks_undo_and_a_paused_scene(yard):
    assert yard.run("do okafor cut fence 8")["ends"] == [2, 2, 1]
    assert yard.run("do josey open door")["ends"] == [1, 2, 1]
    assert yard.run("do josey stand to prone")["ends"] == [1, 3, 2]
    assert "open door" in yard.run("next\nnext\nnext")["text"]
    assert yard.run("add Driver ca 3")["clock"] == yard.run("down guard1")["clock"] == [1, 3, 1]
    assert "`up Guard1`" in yard.refused("do guard1 open door")
    event = yard.run("next event")
    assert event["clock"] == [1, 4, 1] and "stand to prone" in event["text"]
    assert yard.show("josey")["posture"] == "prone"
    assert clocks(yard, "undo", 1) + clocks(yard, "redo", 1) == ["1.3.1", "1.4.1"]
    assert yard.run("next phase\nscene Rooftop")["clock"] == [1, 1, 1]
    assert list(yard.show("josey")["actions"]) == [2, 1, 2, 1]
    assert yard.run("scene Yard")["clock"] == [2, 1, 1]
    assert "cut fence" in yard.run("next impulse\nnext")["text"]
    assert yard.show("g1")["down"]


def test_combat_actions_are_derived_and_follow_a_change(phoenix):
    phoenix.run("add Trent pc str 14 int 13 agi 12 gun combat 4 load 30")
    assert list(phoenix.show("trent")["actions"]) == [2, 1, 1, 1]
    phoenix.run("set trent int 17")
    assert phoenix.show("trent")["combat_actions"] == 6
    phoenix.run("set trent ca 2")
    assert phoenix.show("trent")["combat_actions"] == 2


def test_stock_troops(phoenix):
    phoenix.run("add Para crack armored\nadd Recruit ca 2 green")
    para = phoenix.show("para")
    assert (para["skills"], para["combat_actions"], para["knockout_value"]) == (
        {"gun combat": 5},
        4,
        35,
    )
    assert phoenix.show("recruit")["combat_actions"] == 2


def test_a_task_needs_combat_actions(phoenix):
    phoenix.run("add Clerk")
    assert "`set Clerk ca 4`" in phoenix.refused("do clerk type 3")


def test_unspent_actions_are_lost(yard):
    assert yard.run("next phase\ndo guard1 dig 2")["ends"] == [2, 2, 1]


@pytest.mark.parametrize("change", ["add Sprinter ca 24", "down josey", "remove josey"])
def test_a_change_of_roster_costs_nobody_an_action(yard, change):
    ends = yard.run("do okafor dig 7\nnext\ndo okafor rest 1")["ends"]
    assert yard.run(change)["clock"] == [1, 1, 2]
    assert yard.show("okafor")["tasks"][-1]["ends"] == ends == [2, 2, 1]
    yard.run("next event\nnext event")
    assert yard.session.store.entry(yard.session.store.seq).events[-1].at == ends


def test_next_event_gives_up_after_thirty_quiet_phases(yard):
    result = yard.run("do josey dig 5000\nnext event")
    assert result["clock"] == [31, 1, 1] and "30 quiet phases" in result["text"]


def test_stop_drops_one_task_or_all(yard):
    yard.run("do josey dig 5\ndo josey rest 2\ndo josey eat 1\nstop josey rest")
    assert [task["task"] for task in yard.show("josey")["tasks"]] == ["dig", "eat"]
    yard.run("stop josey")
    assert yard.show("josey")["tasks"] == []


@pytest.mark.parametrize(
    ("words", "cost"),
    [("4", 4), ("4 backward", 12), ("3 low crouch light brush", 9), ("2 oblique crawl ice", 20)],
)
def test_a_move_costs_its_direction_and_every_other_row_for_each_hex(yard, words, cost):
    yard.run(f"move josey {words}")
    assert yard.show("josey")["tasks"][0]["cost"] == cost


def test_a_move_has_a_pace_and_arrives_only_at_its_end(yard):
    yard.run("set josey at gate\nmove josey 3 to hut\nnext 2")
    assert (yard.show("josey")["place"], yard.show("josey")["speed"]) == (None, 1.5)
    yard.run("next")
    assert (yard.show("josey")["place"], yard.show("josey")["speed"]) == ("hut", 0)


def test_a_move_has_one_direction(yard):
    assert "one direction" in yard.refused("move josey 2 backward sideways")


@pytest.mark.parametrize(
    ("scope", "skills"),
    [
        ("", {"observation", "perception", "driving"}),
        ("on sight", {"observation"}),
        ("on hearing", {"perception"}),
        ("on driving", {"driving"}),
    ],
)
def test_an_effect_touches_only_its_scope(yard, scope, skills):
    yard.run(f"effect josey ill -3 {scope}")
    every = ("observation", "perception", "driving")
    assert {s for s in every if "ill" in terms(yard.roll(f"odds check josey {s}"))} == skills


@pytest.mark.parametrize(
    ("time", "over"),
    [("2 counts", [1, 2, 1]), ("2 impulses", [1, 3, 1]), ("3 seconds", [2, 3, 1])],
)
def test_an_effect_ends_on_time(yard, time, over):
    result = yard.run(f"effect josey ill -3 for {time}\nnext event")
    assert result["clock"] == over and "ill ends" in result["text"]


def test_an_effect_is_replaced_by_name_and_lifted(yard):
    yard.run("effect josey ill -3\neffect josey Ill -4\neffect josey keen +1\nlift josey keen")
    assert yard.show("josey")["effects"] == ["Ill -4"]
