"""What distance does to a sound, and the chance that a group hears it."""

import math
from collections.abc import Iterable

from actioncount.rules.phoenix.catalog import HEARING
from actioncount.rules.phoenix.sight import hexes_text
from actioncount.rules.roll import Part, Roll
from actioncount.rules.tables import Book

DEFAULT_AMBIENT = "still night"
_DECIBELS_PER_TENFOLD = 20


def range_part(book: Book, hexes: float) -> Part:
    """Read the referee's own rows as far as they go; else estimate from the one known row."""
    rows, known = book[HEARING], HEARING.shipped.rising[0]
    own_rows = len(rows.keys) > 1
    if hexes in rows.keys or (own_rows and hexes <= rows.keys[-1]):
        return rows.at_or_above(hexes).part(hexes_text(hexes))
    anchor = rows.rising[-1] if own_rows else rows[known.name]
    loss = _DECIBELS_PER_TENFOLD * math.log10(hexes / float(anchor.name))
    value = min(0, round(anchor.whole("modifier") - loss))
    return Part(hexes_text(hexes), value, "hearing range curve", estimate=True)


def chance_that_any_succeeds(rolls: Iterable[Roll]) -> float:
    """Out of 100."""
    return 100 * (1 - math.prod(1 - roll.chance / 100 for roll in rolls))
