"""What the tables say of anything held in the hand: a firearm, a shotgun, a launcher or a knife."""

from functools import cached_property

from msgspec import Struct

from actioncount.rules.phoenix.armoury import (
    AMMUNITION,
    HANDGUNS,
    KNIFE,
    LAUNCHER,
    SHOTGUN,
    SHOTGUN_RANGES,
    SUB_MACHINEGUN,
    WARHEAD,
    WEAPON,
    WEAPON_RANGES,
)
from actioncount.rules.phoenix.hits import Round
from actioncount.rules.tables import Book, Row, Table, column_at_or_above, column_at_or_below

HELD = (WEAPON, SHOTGUN, LAUNCHER, KNIFE)
SLUG = "slug"


class Pattern(Struct, frozen=True):
    """A load of shot at some range."""

    salm: int
    pellets: str
    """BPHC: "*3" is three pellets, "44" the roll for one, and "" one solid hit."""


class Handling(Struct, frozen=True):
    """A weapon's rows of 7B."""

    taking: str
    putting_away: str


class Weapon(Struct, frozen=True, dict=True):
    book: Book
    table: Table
    row: Row

    @property
    def name(self) -> str:
        return self.row.name

    @property
    def type(self) -> str:
        return self.row.cells["type"] if self.table is WEAPON else self.table.name

    def _number(self, column: str) -> int:
        return int(self.row.cells.get(column) or 0)

    @property
    def capacity(self) -> int:
        return self._number("capacity")

    @property
    def burst_rounds(self) -> int:
        return self._number("burst")

    @property
    def chambering(self) -> int:
        """The actions between shots, for a pump or a bolt."""
        return self._number("chamber")

    @property
    def takes_silencer(self) -> bool:
        return self.type in (*HANDGUNS, SUB_MACHINEGUN)

    @property
    def one_handed(self) -> str:
        """Its row of 4B for firing with one hand."""
        sort = "pistol" if self.type in HANDGUNS else "smg" if self.takes_silencer else "rifle"
        return f"one-handed {sort}"

    @property
    def handling(self) -> Handling:
        if self.table is KNIFE:
            return Handling("knife at scabbard out", "knife at scabbard in")
        taking = "draw belt holster" if self.type in HANDGUNS else "grab slung weapon"
        return Handling(taking, "pick up or put down weapon")

    def weight(self, magazines: int) -> float:
        loaded, magazine = (float(self.row.cells.get(c) or 0) for c in ("weight", "magazine"))
        return loaded + magazines * magazine

    @cached_property
    def aim_times(self) -> dict[float, str]:
        steps = (step.split(":") for step in self.row.cells.get("aim", "").split())
        return {float(actions): modifier for actions, modifier in steps}

    def aim_modifier(self, actions: int) -> int:
        return int(column_at_or_below(self.aim_times, actions))

    def sound(self, silenced: bool) -> str:
        if not self.takes_silencer:
            return "shotgun" if self.table is SHOTGUN else "rifle"
        return "silenced pistol" if silenced else "9mm pistol"

    @property
    def loads(self) -> list[str]:
        """Its kinds of ammunition, the standard one first."""
        if self.table is SHOTGUN:
            return ["shot", SLUG]
        if self.table is KNIFE:
            return []
        named = (row.name.rpartition(" ") for row in self.book[self._rounds])
        others = [load for weapon, _, load in named if weapon == self.name]
        return sorted(others, key=len) if self.table is LAUNCHER else [self._standard, *others]

    @property
    def _rounds(self) -> Table:
        return WARHEAD if self.table is LAUNCHER else AMMUNITION

    @property
    def _standard(self) -> str:
        return self.row.cells["standard"] or "FMJ"

    def warhead(self, load: str) -> str:
        return f"{self.name} {load or next(iter(self.loads), 'HE')}"

    def at_range(self, column: str, hexes: float, row: Row | None = None) -> str:
        """Read the first column at or above the range; past the last, that one."""
        row, ranges = row or self.row, SHOTGUN_RANGES if self.table is SHOTGUN else WEAPON_RANGES
        return column_at_or_above(row.along(column, ranges), hexes) if column in row.cells else ""

    def minimum_arc(self, hexes: float) -> float:
        return float(self.at_range("arc", hexes) or 0)

    def round_at(self, load: str, hexes: float) -> Round:
        """An empty `load` is the standard one."""
        row, lead = self.row, "slug " if self.table is SHOTGUN and load == SLUG else ""
        if load and self.table is WEAPON:
            row = self.book[AMMUNITION][f"{self.name} {load}"]
        pen = self.at_range(f"{lead}penetration", hexes, row)
        damage_class = int(self.at_range(f"{lead}damage", hexes, row))
        source = f"{f'{self.name} {load}'.strip()} at {hexes:g}, {row.source}"
        return Round(float(pen) if pen else None, damage_class, source)

    def pattern(self, load: str, hexes: float) -> Pattern | None:
        if self.table is not SHOTGUN or load == SLUG:
            return None
        return Pattern(int(self.at_range("salm", hexes)), self.at_range("pellets", hexes))


def find(book: Book, name: str) -> Weapon | None:
    """It reads no table beyond the first that has the name."""
    return next((Weapon(book, t, book[t][name]) for t in HELD if name in book[t]), None)
