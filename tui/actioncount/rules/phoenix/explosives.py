"""Scatter, shrapnel and concussion (tables 5B and 5C, and each explosive's own row)."""

import math
from collections.abc import Iterable
from typing import NamedTuple

from actioncount.rules.phoenix.armoury import BLAST_RANGES, GRENADE, SCATTER, WARHEAD
from actioncount.rules.phoenix.catalog import ODDS
from actioncount.rules.phoenix.hits import Round
from actioncount.rules.phoenix.percentile import SINGLE_SHOT_COLUMN
from actioncount.rules.tables import Book, Row, column_at_or_below

REACH = BLAST_RANGES[-1]
PIECES_ROLLED = 10
"""Past this many pieces of shrapnel, one is rolled and multiplied."""


class Burst(NamedTuple):
    """What an explosive does at some distance."""

    fragment: Round | None
    shrapnel: str
    """BSHC, as `hits.hit_chances` reads it."""
    concussion: int
    source: str
    pen: float
    """What a wall must match to stop it. Where there are no fragments, the last PEN in the row."""


def find(book: Book, name: str) -> Row | None:
    return next((book[table][name] for table in (GRENADE, WARHEAD) if name in book[table]), None)


def burst_at(explosive: Row, distance: float) -> Burst:
    pen, damage_class, shrapnel, concussion = (
        column_at_or_below(explosive.along(column, BLAST_RANGES), distance)
        for column in ("penetration", "damage", "shrapnel", "concussion")
    )
    column = max(each for each in BLAST_RANGES if each <= distance)
    where = "in contact" if column < 0 else f"at {column}"
    source = f"{explosive.name} {where}, {explosive.source}"
    pens = explosive.along("penetration", BLAST_RANGES)
    last = next((float(pens[each]) for each in reversed(pens) if each <= column and pens[each]), 0)
    if not (pen and damage_class):
        return Burst(None, "", int(concussion), source, last)
    # As for a shotgun, an empty cell beside a PEN is one solid hit.
    return Burst(
        Round(float(pen), int(damage_class), source),
        shrapnel or "*1",
        int(concussion),
        source,
        last,
    )


def concussion(base: int, rows: Iterable[Row]) -> int:
    return math.floor(base * math.prod(float(row.cells["multiplier"]) for row in rows) + 0.5)


def scatter(book: Book, total: int, roll: int) -> tuple[int, str]:
    """Return how many hexes a miss goes wide, and the working."""
    odds = book[ODDS].rising
    enough = (row for row in odds if (row.maybe(SINGLE_SHOT_COLUMN) or 0) > roll)
    wanted = int(next(enough, odds[-1]).name)
    row = book[SCATTER].at_or_above(wanted - total)
    return row.whole("hexes"), f"{row.source}: it wanted accuracy {wanted}, {wanted - total} more"
