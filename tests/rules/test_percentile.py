"""The percentile tables at their edges, and opposed odds by brute force."""

from itertools import product
from types import SimpleNamespace

import pytest

from actioncount.errors import Refusal
from actioncount.rules.phoenix import actions, percentile, sight, sound
from actioncount.rules.phoenix.identification import tier_of
from actioncount.rules.roll import Part, PercentileRoll, RollKind
from actioncount.rules.tables import Book

BOOK = Book()


def roll_at(total):
    kit = SimpleNamespace(id=1, name="Kit")
    return percentile.prepare(BOOK, PercentileRoll, RollKind.CHECK, kit, [Part("", total)])


def test_skill_odds_for_every_level():
    odds = [percentile.skill_odds(BOOK, level) for level in range(21)]
    assert odds == [0, 5, 7, 9, *range(10, 27)]


@pytest.mark.parametrize(
    ("total", "needs", "chance"),
    [(999, 99, 100), (28, 99, 100), (27, 98, 99), (0, 10, 11), (-17, 0, 1), (-18, None, 0)],
)
def test_the_ends_of_table_4g(total, needs, chance):
    assert (roll_at(total).needs, roll_at(total).chance) == (needs, chance)


@pytest.mark.parametrize(("ours", "theirs"), [(3, -3), (9, 9), (28, -17), (-17, 28), (0, -30)])
def test_opposed_chances_match_all_ten_thousand_throws(ours, theirs):
    first, second = roll_at(ours), roll_at(theirs)
    margins = [
        [-1000 if side.needs is None else side.needs - die for die in range(100)]
        for side in (first, second)
    ]
    pairs = list(product(*margins))
    assert percentile.chance_to_win(first, second) == sum(a > b for a, b in pairs) / 100
    assert percentile.chance_to_win(second, first) == sum(a < b for a, b in pairs) / 100
    outright = sum(a > b and a >= 0 for a, b in pairs) / 100
    assert percentile.chance_to_win(first, second, must_succeed=True) == outright


def test_tiers_change_at_margins_of_0_25_and_50():
    tiers = [tier_of(margin) for margin in (None, -1, 0, 24, 25, 49, 50)]
    assert tiers == ["none", "none", "basic", "basic", "definite", "definite", "positive"]


@pytest.mark.parametrize(("hexes", "value"), [(1, 33), (10, 16), (25, 10), (26, 9), (9999, -27)])
def test_range_reads_the_first_row_at_or_above(hexes, value):
    assert sight.range_part(BOOK, hexes).value == value


@pytest.mark.parametrize(("feet", "value"), [(0.1, -15), (8, 16), (8.4, 17), (100, 28)])
def test_size_reads_the_largest_row_at_or_below(feet, value):
    assert sight.feet_part(BOOK, feet).value == value


@pytest.mark.parametrize(
    ("hexes", "speeds", "values"),
    [(20, (0, 0), []), (20, (0, 1), [-6]), (11, (1.5, 0), [-8]), (20, (1, 2), [-10])],
)
def test_movement_rounds_up_and_two_movers_stop_at_ten(hexes, speeds, values):
    assert [part.value for part in sight.movement_parts(BOOK, hexes, *speeds)] == values


@pytest.mark.parametrize(("hexes", "value"), [(0.5, 0), (1, -4), (5, -18), (10, -24), (100, -44)])
def test_the_hearing_curve_is_an_estimate_except_at_ten_hexes(hexes, value):
    part = sound.range_part(BOOK, hexes)
    assert (part.value, part.estimate) == (value, hexes != 10)


def test_every_action_falls_in_some_impulse():
    assert [sum(actions.spread(BOOK, n)) for n in range(1, 25)] == list(range(1, 25))


def derive(load, intelligence=13):
    return actions.derive_combat_actions(
        BOOK, strength=3, agility=7, intelligence=intelligence, gun_combat=4, load=load
    )


def test_load_takes_the_nearest_column_and_the_heavier_on_a_tie():
    # 15 lb gives base speed 2, then speed 3; 35 lb gives base speed 1, then speed 2.
    assert [derive(load) for load in (15, 32, 32.5, 35)] == [4, 4, 2, 2]


def test_intelligence_and_skill_round_down_to_a_column():
    assert [derive(15, intelligence) for intelligence in (11, 12, 13)] == [3, 3, 4]


def test_a_load_that_cannot_be_carried_is_refused():
    with pytest.raises(Refusal, match="lighten the load"):
        derive(70)
