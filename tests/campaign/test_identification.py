"""Identification. The truck's size, range and moonlight come to -8."""

import pytest

from tests.support.expect import each, pick


@pytest.fixture
def ridge(phoenix):
    phoenix.run("""
        add Donovan pc ca 4 wil 10 vehicle identification 3 at ridge
        add Mara pc ca 7 vehicle identification 5 at ridge
        target Truck kind vehicle size 8 side opposition looks party at road
        describe truck unknown a vehicle
        describe truck basic one of our trucks
        describe truck definite a two-ton cargo truck
        describe truck positive a captured truck with enemy markings
        light full moon
        range ridge road 100
    """)
    return phoenix


def bonus(table, name):
    return table.show(name)["attempt"]["bonus"]


def test_two_spotters_from_first_look_to_positive(ridge):
    def rolled(script, phrase=""):
        result = ridge.run(script)
        assert phrase in result["text"]
        return each(result, "who bonus total needs tier")[0]

    ridge.run("watch donovan truck\nstudy mara truck until positive")
    assert rolled("roll donovan 71", "a vehicle") == ("Donovan", 0, 1, 11, "none")
    assert "this count's roll" in ridge.refused("roll donovan 05")
    assert rolled("roll mara 55") == ("Mara", 0, 3, 15, "none")
    assert pick(ridge.run("next"), "clock rolls") == ([1, 1, 2], [])
    assert "no action" in ridge.refused("roll donovan 05")
    assert rolled("62") == ("Mara", 2, 5, 19, "none")
    assert rolled("next\n40") == ("Donovan", 1, 2, 13, "none")
    assert rolled("24", "one of our trucks") == ("Mara", 4, 7, 24, "basic")
    ridge.run("next\ndistract donovan\nwatch donovan truck")
    assert rolled("roll donovan 90") == ("Donovan", 0, 1, 11, "none")
    assert rolled("undo\nundo\nundo\nroll donovan 90") == ("Donovan", 2, 3, 15, "none")
    assert rolled("roll mara 06", "cargo truck") == ("Mara", 6, 9, 31, "definite")
    assert rolled("next\nroll mara 99") == ("Mara", 8, 11, 38, "none")
    assert ridge.show("mara")["knows"] == {"Truck": "definite"}
    assert rolled("next\nset donovan own dice\nroll mara 90") == ("Mara", 10, 13, 47, "none")
    assert "Waiting for Donovan" in ridge.refused("next")
    assert rolled("roll donovan 17") == ("Donovan", 3, 4, 17, "basic")
    assert rolled("next\nroll mara 07", "enemy markings") == ("Mara", 12, 15, 57, "positive")
    assert pick(ridge.run("next\nnext"), "clock rolls") == ([2, 1, 2], [])


@pytest.mark.parametrize(
    ("die", "tier", "side"),
    [
        (63, "none", ""),
        (38, "basic", "looks party"),
        (13, "definite", "looks party"),
        (12, "positive", "opposition)"),
    ],
)
def test_only_positive_shows_through_a_disguise(ridge, die, tier, side):
    result = ridge.run(f"watch donovan truck +15 roll {die}")
    assert each(result, "needs tier") == [(62, tier)]
    shown = [words for words in ("looks party", "opposition)") if words in result["text"]]
    assert shown == [side] * bool(side)


def test_a_sure_success_is_still_rolled(ridge):
    assert each(ridge.run("watch donovan truck +99\nnext"), "needs success") == [(99, True)]


def test_the_skill_goes_by_the_targets_kind(ridge):
    ridge.run("target Shape at road\ntarget Plane kind aircraft at road\nset mara int 15")
    assert ridge.roll("odds watch mara shape")["skill"] == "identification"
    assert "no Aircraft Identification: half Intelligence" in ridge.run("watch mara plane")["text"]


def test_watching_is_free_and_studying_holds_the_queue(ridge):
    ridge.run("do donovan dig 9\nwatch donovan truck -40\nnext 2 impulses")
    ridge.run("study donovan truck -40\nnext 3 impulses")
    assert bonus(ridge, "donovan") == 2 + 6
    assert pick(ridge.show("donovan")["tasks"][0], "paid ends") == (2, None)


def test_a_shot_behind_a_study_is_not_promised_for_any_count(ridge):
    ridge.run("arm mara akm\nstudy mara truck -40")
    assert "waits on Mara's study" in ridge.session.preview("shoot mara truck aim 2").lines[-1]
    ridge.run("watch mara truck")
    assert "waits" not in ridge.session.preview("shoot mara truck aim 2").lines[-1]


def test_the_count_that_ends_a_study_is_spent_on_it(ridge):
    ridge.run("do donovan dig 1\nstudy donovan truck roll 00")
    assert ridge.show("donovan")["tasks"][0]["ends"] == [1, 2, 1]
    assert "finishes" not in ridge.run("next impulse")["text"]
    assert "finishes" in ridge.run("next")["text"]


@pytest.mark.parametrize(
    "upset",
    [
        "distract donovan",
        "wound donovan 1",
        "down donovan\nup donovan",
        "watch donovan mara",
        "stop donovan",
        "stop donovan watching",
    ],
)
def test_an_upset_loses_the_bonus_but_not_what_was_learned(ridge, upset):
    ridge.run("watch donovan truck until positive roll 00\nnext impulse")
    assert bonus(ridge, "donovan") == 1
    ridge.run(f"{upset}\nwatch donovan truck")
    assert bonus(ridge, "donovan") == 0
    assert ridge.show("donovan")["knows"]["Truck"] == "basic"


@pytest.mark.parametrize(
    ("pause", "kept"), [("next", 1), ("next impulse", 1), ("next 2 impulses", 0)]
)
def test_taking_it_up_again_by_the_next_count_keeps_the_bonus(ridge, pause, kept):
    ridge.run(f"watch donovan truck roll 00\n{pause}\nwatch donovan truck until definite")
    assert bonus(ridge, "donovan") == kept


def test_starting_again_gives_no_second_roll_in_a_count(ridge):
    ridge.run("watch donovan truck roll 99\ndistract donovan")
    assert "this count's roll" in ridge.refused("watch donovan truck roll 00")


def test_next_stops_short_for_own_dice_but_never_for_a_secret_roll(ridge):
    result = ridge.run("set donovan own dice\nwatch donovan truck roll 99\nnext phase")
    assert result["clock"] == [1, 2, 1] and "Waiting for Donovan" in result["text"]
    assert len(ridge.run("watch donovan truck -40 secret\nnext phase")["rolls"]) == 3


def test_each_roll_reads_the_conditions_of_its_moment(ridge):
    ridge.run("watch donovan truck range 100\nlight good\nrange ridge road 25")
    assert ridge.roll("roll donovan 99")["total"] == 9 - 10 + 16


def test_knowledge_is_each_spotters_own_until_shared(ridge):
    ridge.run("watch donovan truck roll 00")
    assert ridge.show("mara")["knows"] == {}
    ridge.run("share donovan truck")
    assert ridge.show("mara")["knows"] == {"Truck": "basic"}


@pytest.fixture
def lookout(phoenix):
    phoenix.run("""
        add Noor pc ca 4 int 12 akm at roof
        add Picket ca 4 at street
        target Van kind armoured car size 8 at street
        range roof street 30
    """)
    return phoenix


def test_aiming_at_someone_else_is_looking_away(lookout):
    lookout.run("watch noor van -99\nnext 2\nshoot noor van aim 2")
    assert lookout.show("noor")["attempt"]["bonus"] == 2
    assert (
        "loses track of Van and the +2"
        in lookout.run("stop noor aim\nshoot noor picket aim 2")["text"]
    )


def test_a_queued_aim_ends_the_attempt_only_when_it_begins(lookout):
    lookout.run("watch noor van -99\ndo noor dig 2\nshoot noor picket aim 3\nnext 2")
    assert lookout.show("noor")["attempt"]["bonus"] == 2
    lookout.run("next")
    assert lookout.show("noor")["attempt"] is None


@pytest.mark.parametrize(
    ("described", "die", "seen"),
    [
        ("", 75, "a large shape (looks opposition)"),
        ("", 74, "an armoured car (looks opposition)"),
        ("describe van basic a dark shape", 74, "a dark shape (armoured car, looks opposition)"),
    ],
)
def test_a_definite_identification_tells_the_kind(lookout, described, die, seen):
    assert lookout.run(f"{described}\nwatch noor van +99 roll {die}")["text"].endswith(seen)
