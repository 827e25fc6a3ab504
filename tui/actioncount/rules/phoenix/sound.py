"""What distance does to a sound, and the chance that a group hears it."""

import math
from collections.abc import Iterable

from actioncount.rules.phoenix.catalog import HEARING
from actioncount.rules.phoenix.sight import hexes_text
from actioncount.rules.roll import Part, Roll
from actioncount.rules.tables import Book

_DECIBELS_PER_TENFOLD = 20


def range_part(book: Book, hexes: float) -> Part:
    """Read the rows within their span; beyond either end, estimate from the row at that end."""
    rows = book[HEARING]
    anchor = rows.at_or_above(hexes)
    if rows.keys[0] <= hexes <= rows.keys[-1]:
        return anchor.part(hexes_text(hexes))
    loss = _DECIBELS_PER_TENFOLD * math.log10(hexes / float(anchor.name))
    value = min(0, round(anchor.whole("modifier") - loss))
    return Part(hexes_text(hexes), value, "hearing range curve", estimate=True)


def chance_that_any_succeeds(rolls: Iterable[Roll]) -> float:
    """Out of 100."""
    return 100 * (1 - math.prod(1 - roll.chance / 100 for roll in rolls))
