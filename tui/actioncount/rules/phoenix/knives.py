"""Enough of the Hand to Hand Combat System to stab a sentry."""

import math
from typing import NamedTuple

from actioncount.rules.phoenix.armoury import IMPACT, MELEE, STROKE
from actioncount.rules.phoenix.hits import Outcome, limb_of
from actioncount.rules.tables import Book, Row, column_at_or_below

SURPRISED, NOT_PARRYING = 1, 2
"""Columns of the melee table."""
STROKES = (0.5, 1, 2)
"""What multiplies the impact after no set, one and two."""


class Timing(NamedTuple):
    strike: int
    """With the sets before it."""
    recover: int


def timing(book: Book, knife: Row, sets: int) -> Timing:
    """Half an action takes a whole count."""
    cells = book[STROKE].at_or_below(float(knife.cells["speed"])).cells
    strike = sets * float(cells["set"]) + float(cells["strike"])
    return Timing(math.ceil(strike), math.ceil(float(cells["recover"])))


def needs(book: Book, attack: int, defence: int, parry: int) -> int:
    by_parry = column_at_or_below(book[MELEE].at_or_below(attack).columns("defender"), defence)
    return int(by_parry.split()[parry - 1])


def damage_bonus(book: Book, speed: int, factor: int) -> float:
    return float(column_at_or_below(book[IMPACT].at_or_below(speed).columns("asf"), factor))


def outcome(location: Row, impact: int) -> Outcome:
    """The row's last figure serves for any greater impact."""
    figures = location.cells["damage"].split()
    damage = int(figures[min(impact, len(figures)) - 1]) if impact else 0
    disables = impact >= (location.maybe("disables") or math.inf)
    return Outcome(damage, limb_of(location) if disables else "", reading=f"impact {impact}")
