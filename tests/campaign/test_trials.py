"""Checks and contests that are tried again, and contests that wait for a player's dice."""

from itertools import product

import pytest

from actioncount.errors import Refusal
from actioncount.rules.target12 import competition, helping
from actioncount.rules.target12.task import Task
from actioncount.seat import Seat
from tests.support.expect import each, pick
from tests.support.player import everything
from tests.support.table import Table, cli


@pytest.fixture
def wood(target12):
    target12.run("""
        add Oda pc tracking 2 actor 3 merchant 2
        add Wim pc tracking 5 merchant 1
        add Poacher tracking 4 merchant 3
    """)
    return target12


@pytest.fixture
def yard(phoenix):
    phoenix.run("""
        add Josey pc ca 4 stealth 6 driving 4
        add Guard x2 ca 4 perception 3 observation 3 int 10
    """)
    return phoenix


def tries(table, name):
    return [trial["tries"] for trial in table.show(name)["trying"]]


def players_log(name):
    return cli("log", "game", "--as", name).stdout


def test_each_of_a_group_tries_again_until_they_succeed(wood):
    first = wood.run("check party tracking hard every turn roll 2 3 9 8")
    assert each(first, "who success") == [("Oda", False), ("Wim", True)]
    assert (tries(wood, "oda"), tries(wood, "wim")) == ([1], [])
    assert "↻ Tracking every turn · 1 try · needs 21 (3%)" in cli("status", "game").stdout
    assert wood.roll("next")["who"] == "Oda"
    wood.run("effect oda inspired +20")
    assert wood.show("oda")["trying"][0]["chance"] == 94
    *failed, last = wood.run("next event")["rolls"]
    assert last["success"] and not any(roll["success"] for roll in failed)
    assert wood.run("next")["rolls"] == []


def test_next_event_passes_over_failed_tries(wood):
    wood.run("rule a on\ndefine skill Runes cost 90 per 5 max I/10\nset oda i 10")
    wood.run("check oda runes impossible every turn")
    assert "Stopped after 30 quiet turns" in wood.run("next event")["text"]
    assert tries(wood, "oda") == [31]


@pytest.mark.parametrize(("period", "rolls"), [("phase", 2), ("turn", 2), ("impulse", 8)])
def test_a_phoenix_check_is_tried_as_each_period_opens(yard, period, rolls):
    yard.run(f"check guard1 perception -99 every {period}")
    assert len(yard.run("wait 2 phases")["rolls"]) == rolls


def test_a_long_wait_jumps_no_try(yard):
    yard.run("check guard1 perception using int -99 every phase")
    assert len(yard.run("wait 20 phases")["rolls"]) == 20


def test_a_spot_is_tried_again_at_the_present_range(yard):
    yard.run("range guard1 josey 900\nspot guard1 josey every phase roll 99")
    far = yard.show("guard1")["trying"][0]["chance"]
    yard.run("range guard1 josey 1")
    assert yard.show("guard1")["trying"][0]["chance"] > far
    assert "Guard1 spots Josey" in yard.run("next event")["text"]


def test_a_contest_goes_on_until_the_first_side_wins(wood):
    wood.run("set oda own dice\noppose oda tracking vs poacher tracking every turn roll 2 3 9 8")
    assert "Oda to roll Tracking against Poacher" in wood.run("next")["text"]
    assert "Waiting for Oda" in wood.refused("next")
    assert wood.run("9 8 2 3")["winner"] == "Oda"
    assert tries(wood, "oda") == []


def test_a_win_by_the_smaller_failure_does_not_end_the_tries(wood):
    line = "oppose oda tracking vs poacher tracking hard every turn"
    assert "Oda wins on higher dice, though both failed" in wood.run(f"{line} roll 6 5 2 3")["text"]
    ours, theirs = Task(2, 21), Task(4, 21)
    standings = (
        [competition.standing(outcome, bare, task.level) for bare, outcome in task.throws()]
        for task in (ours, theirs)
    )
    ending = sum(a.succeeded and a > b for a, b in product(*standings)) / 100
    assert [pick(each, "tries chance") for each in wood.show("oda")["trying"]] == [(1, ending)]
    assert "Oda succeeds and wins 2.9%" in wood.run(f"odds {line}")["text"]


def test_a_guard_who_fails_by_less_has_noticed_nothing(yard):
    line = "oppose guard1 perception vs josey stealth every phase"
    assert "Guard1 wins, though both failed" in yard.run(f"{line} roll 40 99")["text"]
    assert tries(yard, "guard1") == [1]
    yard.run(f"{line} roll 00 99")
    assert tries(yard, "guard1") == []


@pytest.mark.parametrize("timing", ["", "takes 2"])
def test_unsure_tries_go_on_alike_whether_or_not_one_succeeded(tmp_path, timing):
    seen = []
    for hidden_die in (1, 10):
        table = Table.new(tmp_path / str(hidden_die) / "game", "target12")
        table.run("rule f on\nadd Oda pc tracking 2")
        text = table.run(f"check oda tracking unsure every turn {timing} roll 6 {hidden_die}")[
            "text"
        ]
        assert ("unsure, so again" in text) == (hidden_die == 10)
        table.run("set oda own dice\nnext 3")
        seen.append(everything(table.folder, "Oda"))
    assert seen[0] == seen[1]
    assert "You owe: Tracking" in seen[0]["status"]


def test_an_unsure_success_ends_the_tries_of_someone_with_no_player(wood):
    assert "Try 1: done" in wood.run("check poacher tracking unsure every turn roll 9 8")["text"]


def test_a_timed_task_starts_again_until_it_succeeds(wood):
    wood.run("set oda own dice\ncheck oda tracking takes 3 every turn roll 2 3\ndo oda rest 1")
    assert wood.run("next 9")["clock"] == [6]
    assert "↻ Tracking every 3 turns · 1 try · needs 12 (64%)" in cli("status", "game").stdout
    assert "Try 2: done" in wood.run("9 8")["text"]
    assert "Oda finishes: rest" in wood.run("next 2")["text"]
    assert "Nothing is pending" in wood.refused("next event")


@pytest.mark.parametrize("order", ["stop", "stop tracking"])
@pytest.mark.parametrize(
    ("system", "hopeless"), [("phoenix", "-99 every phase"), ("target12", "impossible every turn")]
)
def test_a_player_stops_her_own_open_tries_and_no_others(saves, system, hopeless, order):
    table = Table.new(saves / "game", system)
    table.run(f"""
        add Oda pc tracking 2 stealth 1 own orders {"ca 4" * (system == "phoenix")}
        add Poacher tracking 4
        check oda stealth {hopeless} secret
        oppose oda tracking -50 vs poacher tracking every turn
    """)
    seat = Seat(table.folder, "Oda")
    assert seat.complete("stop ") == []
    table.run(f"note A slip\ncheck oda tracking {hopeless}")
    seat.refresh()
    assert seat.complete("stop ") == ["stop tracking"]
    assert "-99" not in repr(seat.outlook().state)
    seat.enter(order)
    table.run("amend 5 drop")
    left = [pick(each, "skill against") for each in table.show("oda")["trying"]]
    assert left == [("stealth", None), ("tracking", "Poacher")]
    assert players_log("Oda").count("Oda stops trying: Tracking") == 1


def test_secret_tries_reach_no_player_and_never_wait(wood):
    wood.run("rule f on\nset oda own dice\nnext")
    before = everything(wood.folder, "Oda")
    wood.run("check party tracking impossible every turn secret")
    wood.run("oppose poacher tracking -20 vs oda tracking every turn secret")
    assert everything(wood.folder, "Oda") == before
    assert wood.run("next 3")["clock"] == [5]
    wood.run("stop party\ndown oda")
    assert "racking" not in players_log("Oda")


def test_a_player_reads_her_open_tries(wood):
    wood.run("check oda tracking hard every turn roll 2 3")
    assert "Tracking every turn, 1 try" in cli("status", "game", "--as", "Oda").stdout


@pytest.mark.parametrize(
    "line", ["stop oda", "stop oda tracking", "down oda", "down poacher", "remove poacher"]
)
def test_what_ends_the_tries(wood, line):
    wood.run("oppose oda tracking vs poacher tracking every turn roll 2 3 9 8")
    assert "Oda stops trying: Tracking vs Poacher" in wood.run(line)["text"]
    assert wood.run("next")["rolls"] == []
    wood.run("undo 2")
    assert tries(wood, "oda") == [1]


def test_declaring_it_again_replaces_it(wood):
    wood.run("check oda tracking hard every turn roll 2 3")
    wood.run("check oda tracking impossible every turn roll 2 3")
    assert wood.roll("next")["needs"] == 30


def test_tries_stay_in_their_scene(wood):
    wood.run("oppose oda tracking vs poacher tracking every turn roll 2 3 9 8\nscene Inn")
    assert wood.run("next")["rolls"] == []
    wood.run("down oda\nscene 1")
    assert "stops trying" in wood.run("next")["text"]


def test_an_amendment_keeps_the_later_tries_dice(wood):
    wood.run("check oda tracking impossible every turn roll 2 3")
    dice = [roll["dice"] for roll in wood.run("next 2")["rolls"]]
    wood.run("amend 4 check oda tracking formidable every turn")
    log = cli("log", "game").stdout
    assert all(f"needs 27, rolled {a}+{b}" in log for a, b in [[2, 3], *dice])


@pytest.mark.parametrize(
    ("line", "reason"),
    [
        ("check oda tracking every fortnight", "not a period"),
        ("check party tracking every turn roll 1 2 3", "both dice"),
        ("check party tracking takes 2 roll 1 2", "everyone's dice"),
        ("oppose oda merchant help actor vs wim merchant unsure roll 1", "both dice"),
    ],
)
def test_refusals(wood, line, reason):
    assert reason in wood.refused(line)


def test_either_side_may_have_a_helper(wood):
    line = "oppose poacher merchant vs oda merchant help actor hard"
    result = wood.run(f"{line} roll 5 4 10 9 4 3")
    assert each(result, "kind total") == [("oppose", 12), ("help", 22), ("oppose", 12)]
    assert pick(result, "winner decided_by") == ("Poacher", "higher dice")
    assert "twice as long" in result["text"]


def test_a_helped_contests_odds_match_every_throw(wood):
    wood.run("rule b on")
    helper, theirs = Task(3, 21, option_b=True), Task(3, 12, option_b=True)
    wins = 0
    for _, helped in helper.throws():
        ours = Task(2, 12, helping.modifier_from(helped, 3), option_b=True)
        for (a, x), (b, y) in product(ours.throws(), list(theirs.throws())):
            wins += competition.standing(x, a, 2) > competition.standing(y, b, 3)
    odds = wood.run("odds oppose oda merchant help actor hard vs poacher merchant")
    assert odds["chances_to_win"]["Oda"] == round(wins / 10_000, 2)


def test_an_unsure_contest_shows_her_one_die_until_it_is_revealed(wood):
    wood.run("rule f on\nreveal poacher")
    wood.run("oppose oda merchant vs poacher merchant unsure roll 8 9 2 3 d6 4")
    assert players_log("Oda").endswith("Oda, Merchant: your die shows 8\n")
    assert "Expertise" not in cli("status", "game", "--as", "Oda").stdout
    wood.run("reveal oda merchant")
    assert "Oda wins against Poacher" in players_log("Oda")


def test_a_contest_waits_for_both_players_and_names_their_dice(wood):
    wood.run("set party own dice\noppose oda merchant help actor vs wim merchant unsure")
    oda, wim = Seat(wood.folder, "Oda"), Seat(wood.folder, "Wim")
    with pytest.raises(Refusal, match="two d10 for Actor, then one d10 for Merchant"):
        oda.roll("5 5")
    wim.roll("2")
    assert "Waiting for Oda" in wood.refused("next")
    wood.run("rename wim Willem")
    oda.roll("9 8 7")
    assert "Oda, Merchant: your die shows 7. Willem, Merchant: your die shows 2" in players_log(
        "Willem"
    )
    assert wood.run("next")["rolls"] == []


def test_being_asked_for_a_contests_dice_tells_nothing_of_the_opponent(yard):
    yard.run("set josey own dice")
    seen = []
    for level in (1, 15):
        yard.run(f"set guard1 perception {level}\noppose guard1 perception vs josey stealth")
        seen.append((cli("status", "game", "--as", "Josey").stdout, players_log("Josey")))
        yard.run("undo")
    assert seen[0] == seen[1]
    assert "You owe: Stealth roll\n" in seen[0][0]


def test_stop_calls_off_a_contest_that_waits(wood):
    wood.run("set oda own dice\noppose poacher merchant vs oda merchant\nstop oda")
    assert players_log("Oda").endswith("Oda need not roll after all\n")
    assert wood.run("next")["rolls"] == []
