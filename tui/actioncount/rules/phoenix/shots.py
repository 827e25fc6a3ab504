"""Stance, aim and bursts (tables 4B, 5A and 9B)."""

from actioncount.rules.phoenix.armoury import TRIPLE
from actioncount.rules.phoenix.catalog import (
    BURST,
    MOVEMENT,
    STANCE,
)
from actioncount.rules.phoenix.postures import height_of
from actioncount.rules.roll import Part
from actioncount.rules.tables import Book, column_at_or_above, column_at_or_below

SHORTEST_BURST = TRIPLE_ROUNDS = 3
_SLING_FROM_ACTIONS = 8
_SCOPE_FROM_HEXES = 8


def stance_part(book: Book, posture: str, braced: bool) -> Part:
    stance = height_of(book, posture)
    return book[STANCE][f"{stance} braced" if braced else stance].part()


def applies(condition: str, aim: int, hexes: float) -> bool:
    """Two rows of 4B and 4C hold only for some shots."""
    if condition == "sling support":
        return aim >= _SLING_FROM_ACTIONS
    return condition != "scope" or hexes < _SCOPE_FROM_HEXES


def useful_impulses(book: Book, hexes: float, own_speed: float, target_speed: float) -> int | None:
    """Return how many impulses of aim count, if movement caps them."""
    if own_speed:
        return 1
    if not target_speed:
        return None
    uncapped_from = book[MOVEMENT].at_or_above(target_speed).maybe("uncapped")
    return None if uncapped_from is not None and hexes >= uncapped_from else 2


def burst_cell(book: Book, rounds: int, arc: float, target_width: int) -> str:
    """Read 5A: "*3" means three hits, "44" that a single hit needs 44, and "" a miss."""
    rows = book[BURST]
    wide_enough = (
        row for row in reversed(rows.rising) if row.cells["arc"] and float(row.cells["arc"]) >= arc
    )
    index = float(next(wide_enough, rows.rising[0]).name) + target_width
    return column_at_or_below(rows.at_or_below(index).columns("rof"), rounds)


def triple_needs(book: Book, total: int, value: int) -> tuple[list[int], str]:
    """Return the roll for each hit of a three-round burst, and the source; none below 9B's end."""
    rows = book[TRIPLE]
    if total < rows.keys[0]:
        return [], ""
    row = rows.at_or_below(total)
    needs = column_at_or_above(row.columns("value"), value)
    return [int(each) for each in needs.split()], f"{row.source}, value {value}"
