"""Distances as referees give them: in hexes, or in yards, feet or metres."""

import re

from actioncount import limits
from actioncount.commands.parser.reader import Reader
from actioncount.rules.cells import read_decimal

_METRES_IN_HEX = 1.8288
_IN_A_HEX = {
    **dict.fromkeys(("hex", "hexes"), 1.0),
    **dict.fromkeys(("yard", "yards", "yd", "yds"), 2.0),
    **dict.fromkeys(("foot", "feet", "ft"), 6.0),
    **dict.fromkeys(("metre", "metres", "meter", "meters", "m"), _METRES_IN_HEX),
}
_JOINED = re.compile(r"([0-9.]+)([a-z]+)")
_SHORTEST_RANGE = 0.5


def _joined_unit(reader: Reader) -> re.Match[str] | None:
    """Match a number and its unit typed as one word, such as 40yd."""
    joined = _JOINED.fullmatch(reader.peek())
    return joined if joined and joined[2] in _IN_A_HEX else None


def at_distance(reader: Reader) -> bool:
    return reader.at_number() or _joined_unit(reader) is not None


def _unit(reader: Reader) -> str | None:
    if joined := _joined_unit(reader):
        return joined[2]
    return reader.peek(1) if reader.peek(1) in _IN_A_HEX else None


def _read_converted(
    reader: Reader, unit: str, what: str, most: float, least: float = _SHORTEST_RANGE
) -> float:
    low, high = least * _IN_A_HEX[unit], most * _IN_A_HEX[unit]
    if joined := _joined_unit(reader):
        number = read_decimal(joined[1], f"{what} in {unit}".capitalize(), low, high)
    else:
        number = reader.decimal(f"{what} in {unit}", low, high)
    reader.take("a unit")
    return number / _IN_A_HEX[unit]


def read_range(reader: Reader) -> float:
    if unit := _unit(reader):
        hexes = _read_converted(reader, unit, "a range", limits.HEXES)
        return hexes if _IN_A_HEX[unit] == 1 else round(hexes, 1)
    return reader.decimal("a range in hexes", _SHORTEST_RANGE, limits.HEXES)


def read_size(reader: Reader, what: str, least: float, most: float) -> float:
    """Read a length that is not rounded. It and its bounds are in hexes."""
    if unit := _unit(reader):
        return _read_converted(reader, unit, what, most, least)
    return reader.decimal(f"{what} in hexes", least, most)


def read_length(reader: Reader) -> int:
    """Read how far a move goes. Another unit is rounded to the nearest hex, halves up."""
    unit = _unit(reader)
    if unit and (_IN_A_HEX[unit] != 1 or _joined_unit(reader)):
        return int(_read_converted(reader, unit, "a move", limits.TASK_COST) + 0.5)
    hexes = reader.whole("the number of hexes", 1, limits.TASK_COST)
    reader.skip("hex", "hexes")
    return hexes
