"""Options E and F: levels in a skill never learned, and what experience earns and buys."""

import math
from collections.abc import Mapping

from actioncount.rules.tables import Book
from actioncount.rules.target12.catalog import BONUS
from actioncount.rules.target12.formula import Formula


def starting_level(formula: Formula, characteristics: Mapping[str, float]) -> int:
    return int(min(characteristics[term] for term in formula.terms) // formula.divisor)


def unpaid_penalty(initial_cost: int, paid: int) -> int:
    return math.ceil(max(0, initial_cost - paid) / 10)


def maximum_level(book: Book, formula: Formula, characteristics: Mapping[str, float]) -> int:
    bonuses = (book[BONUS].at_or_below(characteristics[term]) for term in formula.bonuses)
    base = int(sum(characteristics[term] for term in formula.terms) // formula.divisor)
    return base + sum(row.whole("bonus") for row in bonuses)


def cost_of_level(cost_per_level: int, level: int) -> int:
    return cost_per_level * level


def award_dice(*, unusual: bool, stress: bool, riskless: bool) -> int:
    return 1 + unusual + stress - riskless


def split(points: int) -> tuple[int, int]:
    """Return the main skill's share, which takes the odd point, and the helper's."""
    return points - points // 2, points // 2
