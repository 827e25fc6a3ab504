"""What one hit does, whether by a bullet, a pellet or a fragment (tables 3A, 6A and 6D)."""

import math
from collections.abc import Mapping
from functools import lru_cache
from typing import NamedTuple

from msgspec import Struct

from actioncount.rules.phoenix.armoury import ADVANCED, EFFECTIVE_PF
from actioncount.rules.phoenix.sight import PEEKING
from actioncount.rules.roll import Disabled
from actioncount.rules.tables import Book, Row, Rows, Table, column_at_or_below

FACES = 100
SOLID = math.inf
"""The PF of cover that nobody has named."""
_LAST_ROLL_PEEKING = 22


class Round(Struct, frozen=True):
    pen: float | None
    """None for a campaign's own weapon that was defined without one."""
    damage_class: int
    source: str


class Layer(NamedTuple):
    name: str
    pf: float


class Shelter(Struct, frozen=True):
    """What stands between a weapon and its target."""

    walls: tuple[Layer, ...] = ()
    """Every hit passes through these."""
    cover: tuple[Layer, ...] = ()
    """The target shows over or round these."""
    stance: str = ""
    """Its row of 4E while that cover holds."""
    called: str = ""
    """The part of the body aimed at."""

    def holds_against(self, missile: Round) -> bool:
        pf = sum(layer.pf for layer in (*self.walls, *self.cover))
        return bool(self.cover) and (missile.pen is None or pf >= missile.pen)

    def crossed(self, location: Row) -> tuple[Layer, ...]:
        last = _LAST_ROLL_PEEKING if self.stance == PEEKING else FACES
        is_exposed = (roll := location.maybe("cover")) is not None and roll <= last
        return self.walls if is_exposed else self.walls + self.cover


@lru_cache(maxsize=32)
def faces(rows: Rows, column: str, part: str = "", last: int = FACES - 1) -> list[Row]:
    """Return the location for each roll. Those of a part, or up to `last`, share the whole die."""
    listed = sorted((r for r in rows if r.cells[column]), key=lambda r: r.whole(column))
    fallback = listed[-1] if listed else next(iter(rows))
    by_roll = [next((r for r in listed if r.whole(column) >= n), fallback) for n in range(FACES)]
    shares = [r for r in by_roll[: last + 1] if not part or r.cells["part"] == part] or by_roll
    return [shares[roll * len(shares) // FACES] for roll in range(FACES)]


def locations(book: Book, table: Table, missile: Round, shelter: Shelter) -> tuple[list[Row], str]:
    """Return the location for each roll, and how the table is being read."""
    if shelter.called:
        return faces(book[table], "open", shelter.called), f"{shelter.called} only"
    if not shelter.holds_against(missile):
        return faces(book[table], "open"), "in the open"
    if shelter.stance == PEEKING:
        return faces(book[table], "cover", last=_LAST_ROLL_PEEKING), "peeking, so 00 to 22"
    return faces(book[table], "cover"), "in cover"


def effective_pfs(book: Book, pf: float) -> tuple[list[float], str]:
    """Return the EPF for each roll of 0 to 9, from the nearest row, or the higher on a tie."""
    row = min(book[EFFECTIVE_PF], key=lambda r: (abs(float(r.name) - pf), -float(r.name)))
    return [float(epf) for epf in row.columns("roll").values()], f"{row.source}, row {row.name}"


class Outcome(Struct, frozen=True):
    damage: int = 0
    disables: Disabled = ""
    shock: int = 0
    epen: float | None = None
    reading: str = ""
    """Where in the table the damage was found; empty if the round was stopped."""


def limb_of(location: Row) -> Disabled:
    limbs: Mapping[str, Disabled] = {"arm": "arm", "leg": "leg"}
    return limbs.get(location.cells["region"], "body")


def outcome(table: Table, location: Row, missile: Round, epf: float, cover_pf: float) -> Outcome:
    epen = None if missile.pen is None else round(missile.pen - epf - cover_pf, 2)
    if (epf or cover_pf) and (epen is None or epen <= 0):
        return Outcome(epen=epen)
    is_slowed = epen is not None and epen < epf
    damage_class = 1 if is_slowed else missile.damage_class
    if table is ADVANCED:
        return _advanced(location, damage_class, epen or 0)
    slow = location.maybe("low") if is_slowed else None
    damage = int(column_at_or_below(location.columns("dc"), damage_class)) if slow is None else slow
    disables = damage_class >= (location.maybe("disables") or math.inf)
    reading = "low velocity" if is_slowed else f"class {damage_class}"
    return Outcome(damage, limb_of(location) if disables else "", 0, epen, reading)


def _advanced(location: Row, damage_class: int, epen: float) -> Outcome:
    pairs = (step.split(":") for step in location.cells[f"dc{damage_class}"].split())
    steps = {float(column): cell for column, cell in pairs}
    cell = steps[column := max((each for each in steps if each <= epen), default=min(steps))]
    reading = f"class {damage_class}, EPEN {column:g}"
    if not cell.endswith("*"):
        return Outcome(int(cell), epen=epen, reading=reading)
    return Outcome(int(cell[:-1]), limb_of(location), location.whole("shock"), epen, reading)


def hit_chances(cell: str) -> dict[int, float]:
    """Read a cell of 5A, or a BPHC or BSHC: "*3" is three hits, and "44" the roll for one."""
    if cell.startswith("*"):
        return {int(cell[1:]): 1}
    chance = max(0, int(cell or -1) + 1) / FACES
    return {1: chance, 0: 1 - chance}
