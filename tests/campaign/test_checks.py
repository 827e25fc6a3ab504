"""Percentile checks: plain, opposed and spotting."""

import pytest

from tests.support.expect import each, pick, terms


@pytest.fixture
def game(phoenix):
    phoenix.run("""
        add Donovan pc ca 4 str 11 int 17 driving 3 observation 6
        add Sentry ca 4 observation 2
        add O'Brien pc ca 6 stealth 4
    """)
    return phoenix


@pytest.mark.parametrize(
    ("line", "expected"),
    [
        ("donovan driving easy roll 52", (14, 52, 52, True, 0)),
        ("don dri easy roll 53", (14, 52, 53, False, -1)),
        ("donovan observation –10 –4 +7 roll 19", (5, 19, 19, True, 0)),
        ("donovan strength roll 38", (11, 38, 38, True, 0)),
        ("donovan str difficult roll 7", (6, 21, 7, True, 14)),
        ("donovan demolitions using int roll 00", (8, 27, 0, True, 27)),
        ("donovan demolitions untrained roll 11", (0, 10, 11, False, -1)),
        ("donovan driving -25 roll 00", (-16, 0, 0, True, 0)),
        ("donovan driving -27 roll 00", (-18, None, 0, False, None)),
        ("donovan driving extremely easy +20 roll 99", (44, 99, 99, True, 0)),
        ("donovan observation range 25 full moon standing roll 20", (5, 19, 20, False, -1)),
    ],
)
def test_worked_checks(game, line, expected):
    roll = game.roll(f"check {line}")
    assert pick(roll, "total needs roll success margin") == expected
    assert pick(roll, "kind who typed") == ("check", "Donovan", True)


@pytest.mark.parametrize(
    ("words", "total", "needs"),
    [
        ("extremely easy", 24, 95),
        ("very easy", 19, 77),
        ("easy", 14, 52),
        ("average", 9, 31),
        ("difficult", 4, 17),
        ("very difficult", -1, 9),
        ("nearly impossible", -6, 4),
        ("-16", -7, 3),
    ],
)
def test_the_seven_difficulties_and_any_number(game, words, total, needs):
    roll = game.roll(f"odds check donovan driving {words}")
    assert pick(roll, "total needs chance roll") == (total, needs, needs + 1, None)


def test_a_missing_skill_names_both_ways_on(game):
    message = game.refused("check donovan demolitions")
    assert "using int" in message and "untrained" in message


def test_a_roll_of_100_is_refused(game):
    assert "00 to 99" in game.refused("check donovan driving roll 100")


def test_a_rolled_die_is_not_marked_as_typed(game):
    roll = game.roll("check donovan driving")
    assert roll["roll"] in range(100) and not roll.get("typed")


def test_a_plain_check_takes_nothing_from_the_scene(game):
    assert game.roll("light no moon\nodds check donovan observation")["total"] == 12


def test_a_group_uses_the_fallback_only_where_the_skill_is_missing(game):
    assert each(game.run("check party stealth using int roll 1 2"), "total roll") == [
        (8, 1),
        (10, 2),
    ]


def test_a_target_makes_no_checks(game):
    game.run("target Truck")
    assert "only a target" in game.refused("check truck driving untrained")


OPPOSED = "oppose o'brien stealth {} vs sentry observation {} roll {}"


def test_each_side_subtracts_the_others_unmodified_odds(game):
    assert each(game.run(OPPOSED.format("", "", "10 61")), "who total needs success") == [
        ("O'Brien", 3, 15, True),
        ("Sentry", -3, 7, False),
    ]
    assert each(game.run(OPPOSED.format("easy", "-2", "10 61")), "total") == [8, -5]


@pytest.mark.parametrize(
    ("first", "second", "dice", "winner", "both_failed"),
    [
        ("", "", "10 61", "O'Brien", False),
        ("", "", "14 00", "Sentry", False),
        ("", "", "10 02", None, False),
        ("", "", "90 20", "Sentry", True),
        ("", "-40", "99 00", "O'Brien", True),
        ("-40", "-40", "00 50", None, True),
    ],
)
def test_the_larger_margin_wins(game, first, second, dice, winner, both_failed):
    result = game.run(OPPOSED.format(first, second, dice))
    assert (result["winner"], "both failed" in result["text"]) == (winner, both_failed)


def test_spotting_asks_for_an_unknown_range(game):
    assert "`range Donovan Sentry" in game.refused("spot donovan sentry")


def test_the_observation_example_from_stored_context(game):
    roll = game.roll("light full moon\nrange donovan sentry 25\nspot donovan sentry roll 19")
    assert list(terms(roll).values()) == [12, -10, -4, 7]
    assert pick(roll, "kind target total needs success") == ("spot", "Sentry", 5, 19, True)
    assert "sight-range example" in roll["parts"][1][2]
    assert game.show("donovan")["knows"] == {"Sentry": "none"}


def test_table_range_posture_and_a_timed_effect(game):
    spot = "odds spot donovan sentry"
    roll = game.roll(f"light full moon\nrange donovan sentry 25\nrule sight-range table\n{spot}")
    assert pick(roll, "total needs") == (25, 97)
    assert "sight-range table" in roll["parts"][1][2]
    game.run("set sentry kneeling\neffect donovan dazzled -5 on sight for 1 phase")
    assert pick(game.roll(spot), "total needs") == (19, 77)
    assert "dazzled" in game.run("next phase")["text"]
    assert pick(game.roll(spot), "total needs") == (24, 95)


@pytest.mark.parametrize(
    ("setup", "typed", "total"),
    [
        ("light full moon fog", "", -1),
        ("light full moon fog", "dusk", 1),
        ("set sentry size 8", "", 18),
        ("set sentry peeking from cover", "", -2),
        ("set sentry prone", "standing", 9),
        ("set sentry speed 2", "", 3),
        ("move sentry 8", "", 4),
        ("set sentry, donovan speed 2", "", -1),
        ("set donovan scope", "", 9),
        ("light good", "range 100", -1),
    ],
)
def test_what_the_scene_adds_to_spotting(game, setup, typed, total):
    game.run(f"range donovan sentry 25\n{setup}")
    assert game.roll(f"odds spot donovan sentry {typed}")["total"] == total


def test_one_place_is_one_hex_and_a_named_range_beats_a_places(game):
    game.run("set donovan, sentry at hut")
    assert "1 hex" in terms(game.roll("odds spot donovan sentry"))
    game.run("set sentry at gate\nrange hut gate 10\nrange donovan sentry 30")
    assert "30 hexes" in terms(game.roll("odds spot donovan sentry"))
    assert "forgotten" in game.run("set sentry at hut")["text"]


def test_spotting_falls_back_by_itself_and_says_so(game):
    game.run("range o'brien sentry 25")
    assert "level 0" in game.run("spot o'brien sentry")["text"]
    result = game.run("set o'brien int 13\nspot o'brien sentry")
    assert "half Intelligence" in result["text"]
    assert each(result, "total") == [3]
