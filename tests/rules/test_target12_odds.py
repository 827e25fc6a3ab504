"""Target-12's exact chances, against an independent table and against brute force."""

import csv
from collections import Counter
from itertools import product
from pathlib import Path

import pytest

from actioncount.errors import Refusal
from actioncount.rules.tables import Book
from actioncount.rules.target12 import competition, formula, helping, training
from actioncount.rules.target12.catalog import DIFFICULTY, SKILL
from actioncount.rules.target12.task import OUTCOMES, Task

THROWS = list(product(range(1, 11), repeat=2))


def test_chances_equal_every_row_of_the_reference_table():
    text = Path(__file__).with_name("target12_odds.csv").read_text()
    rows = list(csv.DictReader(text.splitlines()))
    assert len(rows) == 1_368
    for row in rows:
        target = DIFFICULTY.shipped[row["difficulty"].lower()].whole("target")
        assert target == int(row["target"])
        task = Task(
            int(row["el"]),
            target,
            untrained=row["default_use"] == "1",
            option_a="A" in row["options"],
            option_b="B" in row["options"],
        )
        assert task.chances() == {outcome: int(row[outcome]) for outcome in OUTCOMES}, row


@pytest.mark.parametrize(
    ("bonus", "failed", "target"), [(1, 0, 12), (2, -1, 18), (3, -1, 21), (6, -3, 30)]
)
@pytest.mark.parametrize("options", [False, True])
def test_helped_chances_match_all_ten_thousand_throws(bonus, failed, target, options):
    helper = Task(3, target, option_a=options, option_b=options)
    change = {"special": bonus, "success": bonus, "failure": failed, "botch": -bonus}
    seen = Counter()
    for first in THROWS:
        modifier = 1 + change[helper.judge(*first).outcome]
        main = Task(5, 18, modifier, option_a=options, option_b=options)
        seen.update(main.judge(*second).outcome for second in THROWS)
    main = Task(5, 18, 1, option_a=options, option_b=options)
    assert helping.overall_chances(helper, bonus, main) == {o: seen[o] / 100 for o in OUTCOMES}


@pytest.mark.parametrize(("ours", "theirs"), [(5, 3), (4, 4), (0, 9)])
@pytest.mark.parametrize("doubles", [False, True])
def test_competition_chances_match_all_ten_thousand_throws(ours, theirs, doubles):
    worth = {"botch": 0, "failure": 1, "success": 2, "special": 3}
    tasks = [Task(level, 12, -2, option_b=doubles) for level in (ours, theirs)]
    ranks = [[(worth[t.judge(*d).outcome], sum(d), t.level) for d in THROWS] for t in tasks]
    pairs = list(product(*ranks))
    expected = (sum(a > b for a, b in pairs) / 100, sum(a < b for a, b in pairs) / 100)
    assert competition.chances_to_win(*(((task, 100),) for task in tasks)) == expected


def test_all_53_shipped_formulas_parse_and_print_unchanged():
    texts = [row.cells["max"] for row in SKILL.shipped]
    assert len(texts) == 53
    assert [str(formula.parse(text)) for text in texts] == texts


@pytest.mark.parametrize("text", ["__import__('os')", "(W+D)/0", "(W+Q)/10", "W*2", "(W+D)", ""])
def test_anything_else_is_no_formula(text):
    with pytest.raises(Refusal):
        formula.parse(text)


@pytest.mark.parametrize(
    ("low", "high", "bonus"),
    [(0, 5, -1), (6, 15, 0), (16, 30, 1), (31, 50, 2), (51, 75, 3), (76, 999, 4)],
)
def test_stamina_bonus_bands(low, high, bonus):
    parsed = formula.parse("(W+D)/10+StB")
    for stamina in (low, high):
        stats = {"w": 20, "d": 29, "st": stamina}
        assert training.maximum_level(Book(), parsed, stats) == 4 + bonus
