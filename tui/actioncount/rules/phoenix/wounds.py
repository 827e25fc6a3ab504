"""Knockout, incapacitation and recovery (the knockout tables, 8A and 8B)."""

from msgspec import Struct

from actioncount.rules.phoenix.catalog import INCAPACITATION, KNOCKOUT, KNOCKOUT_EFFECT, RECOVERY
from actioncount.rules.tables import Book, Row, column_at_or_below

FATAL_DAMAGE = 1_000_000
_GRAVE_DAMAGE = 200


class Prognosis(Struct, frozen=True):
    damage_total: float
    critical_phases: int | None
    """None where the care given leaves no time limit."""
    needs: int | None
    days: int
    source: str


def knockout_value(will: int, gun_combat: int) -> int:
    return (will * max(gun_combat, 1) + 1) // 2


def knockout_row(book: Book, damage: int, value: int) -> Row:
    """Return the highest row that the damage exceeds."""
    rows = book[KNOCKOUT].rising
    exceeded = [row for row in rows if damage > round(float(row.name) * value, 6)]
    return exceeded[-1] if exceeded else rows[0]


def incapacitation_kind(book: Book, row: Row, damage: int, roll: int) -> str:
    bands = book[KNOCKOUT_EFFECT]
    band = f"PD {_GRAVE_DAMAGE} or more" if damage >= _GRAVE_DAMAGE else f"over {row.name} KV"
    limits = (bands[band] if band in bands else next(iter(bands))).cells
    kind = next((kind for kind, most in limits.items() if roll <= int(most)), "disoriented")
    return "knocked out" if kind == "out" else kind


def phases_down(book: Book, damage: int, die: int) -> int:
    return int(column_at_or_below(book[INCAPACITATION].at_or_below(damage).columns("roll"), die))


def prognosis(book: Book, damage: int, health: int, care: str) -> Prognosis | None:
    """Return None for a wound too slight for table 8A."""
    total = damage * 10 / health
    if total < book[RECOVERY].keys[0]:
        return None
    row = book[RECOVERY].at_or_below(total)
    phases, needs = row.maybe(f"{care} time"), row.maybe(f"{care} roll")
    return Prognosis(total, phases, needs, row.whole("days"), f"{row.source}, row {row.name}")
