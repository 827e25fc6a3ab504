"""Modifiers for seeing or hitting something: range, movement and size (tables 4A and 4D to 4F)."""

from actioncount.rules.phoenix.catalog import FEET, MOVEMENT, RANGE, SIZE
from actioncount.rules.roll import Part
from actioncount.rules.tables import Book, column_at_or_above
from actioncount.text import count

# The rules' worked example has -10 at 25 hexes, where table 4A has +10.
EXAMPLE_SHIFT = -20
WORST_MOVEMENT = -10
STANDING = "standing"
UPRIGHT = (STANDING, "running")
CROUCHED = "low crouch"
GOOD_LIGHT = "good"
LIGHT_LEVELS = (GOOD_LIGHT, "dusk", "full moon", "half moon", "no moon")
BEHIND_COVER = "firing from cover"
PEEKING = "peeking from cover"
COVER = (PEEKING, BEHIND_COVER)
PARTS = ("head", "body", "legs")
"""The rows of 4E that call a shot."""


def hexes_text(hexes: float) -> str:
    return count(hexes, "hex", "hexes")


def range_part(book: Book, hexes: float) -> Part:
    return book[RANGE].at_or_above(hexes).part(hexes_text(hexes))


def sight_range_part(book: Book, hexes: float, ruling: str) -> Part:
    printed = range_part(book, hexes)
    if ruling == "table":
        return Part(printed.label, printed.value, f"{printed.source} (sight-range table)")
    source = f"{printed.source} less {-EXAMPLE_SHIFT} (sight-range example)"
    return Part(printed.label, printed.value + EXAMPLE_SHIFT, source)


def movement_parts(book: Book, hexes: float, own_speed: float, target_speed: float) -> list[Part]:
    rows = [book[MOVEMENT].at_or_above(speed) for speed in (own_speed, target_speed) if speed]
    if not rows:
        return []
    values = [int(column_at_or_above(row.columns("range"), hexes)) for row in rows]
    if len(rows) == 2:
        return [Part("both moving", max(sum(values), WORST_MOVEMENT), rows[1].source)]
    label = f"moving {own_speed:g}" if own_speed else f"target moving {target_speed:g}"
    return [Part(label, values[0], rows[0].source)]


def posture_part(book: Book, posture: str, column: str = "size") -> Part:
    return book[SIZE][posture].part(f"target {posture}", column)


def feet_part(book: Book, feet: float) -> Part:
    return book[FEET].at_or_below(feet).part(f"size {feet:g} ft")
