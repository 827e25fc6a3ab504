"""Weapons, aim, bursts and where a bullet lands (tables 3A, 4B and 5A)."""

from dataclasses import dataclass
from functools import cached_property

from actioncount.rules.phoenix.catalog import (
    BURST,
    LIGHT_WEAPONS,
    LOCATION,
    MOVEMENT,
    STANCE,
    WEAPON_RANGES,
)
from actioncount.rules.phoenix.postures import height_of
from actioncount.rules.roll import Part
from actioncount.rules.tables import Book, Row, column_at_or_above, column_at_or_below

SHORTEST_BURST = 3
_SLING_FROM_ACTIONS = 8
_SCOPE_FROM_HEXES = 8


@dataclass(frozen=True)
class Weapon:
    row: Row

    @property
    def capacity(self) -> int:
        return self.row.whole("capacity")

    @property
    def burst_rounds(self) -> int | None:
        return self.row.maybe("burst")

    @property
    def takes_silencer(self) -> bool:
        return self.row.cells["type"] in LIGHT_WEAPONS

    @cached_property
    def aim_times(self) -> dict[float, str]:
        steps = (step.split(":") for step in self.row.cells["aim"].split())
        return {float(actions): modifier for actions, modifier in steps}

    def aim_modifier(self, actions: int) -> int:
        return int(column_at_or_below(self.aim_times, actions))

    def damage_class(self, hexes: float) -> int:
        return int(self._at_range("damage", hexes))

    def minimum_arc(self, hexes: float) -> float:
        return float(self._at_range("arc", hexes)) if self.row.cells["arc"] else 0

    def sound(self, silenced: bool) -> str:
        if not self.takes_silencer:
            return "rifle"
        return "silenced pistol" if silenced else "9mm pistol"

    def _at_range(self, column: str, hexes: float) -> str:
        values = dict(zip(map(float, WEAPON_RANGES), self.row.cells[column].split(), strict=True))
        return column_at_or_above(values, hexes)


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


def _locations(book: Book, column: str) -> list[Row]:
    return sorted((r for r in book[LOCATION] if r.cells[column]), key=lambda r: r.whole(column))


def hit_location(book: Book, roll: int, in_cover: bool) -> Row:
    column = "cover" if in_cover else "open"
    rows = _locations(book, column)
    fallback = rows[-1] if rows else next(iter(book[LOCATION]))
    return next((row for row in rows if row.whole(column) >= roll), fallback)


def location_in_part(book: Book, roll: int, part: str) -> Row | None:
    """Spread the die over one part's rows, in the shares that they have in the open.

    Return None if `part` is no part of the body.
    """
    shares: list[Row] = []
    highest = -1
    for row in _locations(book, "open"):
        shares += [row] * (row.whole("open") - highest) if row.cells["part"] == part else []
        highest = row.whole("open")
    return shares[roll * len(shares) // 100] if shares else None


def damage_of(location: Row, damage_class: int) -> int:
    return int(column_at_or_below(location.columns("dc"), damage_class))
