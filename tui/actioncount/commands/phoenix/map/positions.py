"""Reading hexes, directions, and positions such as "10 east of gate"."""

import re
from collections.abc import Callable
from functools import partial

from actioncount.campaign.phoenix.map.journeys import Goal
from actioncount.campaign.phoenix.map.positions import (
    Offset,
    Position,
    on_grid,
    required_hex,
    resolve,
)
from actioncount.campaign.play import Play
from actioncount.campaign.state import Figure
from actioncount.commands.parser.reader import Reader
from actioncount.commands.phoenix.distances import at_distance, read_length
from actioncount.commands.shared import who
from actioncount.commands.shared.naming import directory_for
from actioncount.errors import Refusal
from actioncount.geometry import hexes
from actioncount.geometry.hexes import Hex

_HEX = re.compile(r"(-?[0-9]{1,9}),(-?[0-9]{1,9})")
BEARINGS = {
    **dict.fromkeys(("north", "n"), 0),
    **dict.fromkeys(("northeast", "north east", "ne"), 30),
    **dict.fromkeys(("east", "e"), 90),
    **dict.fromkeys(("southeast", "south east", "se"), 150),
    **dict.fromkeys(("south", "s"), 180),
    **dict.fromkeys(("southwest", "south west", "sw"), 210),
    **dict.fromkeys(("west", "w"), 270),
    **dict.fromkeys(("northwest", "north west", "nw"), 330),
}
_OFFERED = tuple(word for word in BEARINGS if len(word) > 2 and " " not in word)


def _hex_words(reader: Reader, ahead: int) -> int:
    """Count the words that a hex takes there: 12,7 is one, and 12, 7 is two."""
    if _HEX.fullmatch(reader.peek(ahead)):
        return 1
    spaced = reader.peek(ahead + 1) and reader.words[reader.index + ahead].comma
    return 2 if spaced and _HEX.fullmatch(f"{reader.peek(ahead)},{reader.peek(ahead + 1)}") else 0


def at_hex(reader: Reader, ahead: int = 0) -> bool:
    return _hex_words(reader, ahead) > 0


def read_hex(reader: Reader) -> Hex:
    if not (length := _hex_words(reader, 0)):
        word = reader.take("a hex, such as 12,7").text
        raise Refusal(f"A hex is its column and row, such as 12,7, not '{word[:20]}'.")
    column, row = map(int, ",".join(map(reader.peek, range(length))).split(","))
    reader.index += length
    reader.hexes.append(on_grid((column, row)))
    return column, row


def match_bearing(reader: Reader) -> int | None:
    """Consume a direction if one comes next. It is spelled out, or is its initials."""
    reader.offers.append((reader.index, _OFFERED))
    offers = len(reader.offers)
    bearing = reader.match("a direction", BEARINGS, exact=True)
    del reader.offers[offers:]
    return bearing


def read_bearing(reader: Reader) -> int:
    if (bearing := match_bearing(reader)) is None:
        raise reader.unknown("a direction", list(_OFFERED))
    return bearing


def at_position(reader: Reader) -> bool:
    return at_hex(reader) or (at_distance(reader) and not reader.at_signed_number())


def read_position(reader: Reader) -> Position:
    if at_hex(reader) or not reader.peek(1) or not at_distance(reader):
        return read_hex(reader)
    length, bearing = read_length(reader), read_bearing(reader)
    reader.skip("of", "from")
    return Offset(length, bearing, who.read_figure_or_place(reader))


def read_spot(reader: Reader) -> Position | Goal:
    """Read a position, or the name of a character or a place."""
    return read_position(reader) if at_position(reader) else who.read_figure_or_place(reader)


def read_spots(reader: Reader) -> list[Position | Goal]:
    """Read "A to B to C". Commas, or nothing, may stand between hexes."""
    reader.skip("from")
    spots = [read_spot(reader)]
    while reader.skip("to", "then", "and") or at_hex(reader):
        spots.append(read_spot(reader))
    return spots


def goal_of(play: Play, spot: Position | Goal) -> Goal:
    return resolve(play, spot) if isinstance(spot, Offset) else spot


def hex_of(play: Play, spot: Position | Goal) -> Hex:
    goal = goal_of(play, spot)
    return goal if isinstance(goal, tuple) else required_hex(goal)


Way = Callable[[Play, Figure], int]
"""Returns the bearing that a figure is to face."""


_TURNS = {"around": 180, "round": 180, "about": 180, "left": -90, "right": 90}


def read_way(reader: Reader) -> Way:
    """Read a direction, something to face, or a turn such as "around" or "left"."""
    is_last = not reader.peek(1) or reader.peek() not in ("left", "right")  # "left gate" is a name.
    if is_last and (degrees := _TURNS.get(reader.peek())):
        reader.take("a turn")
        return partial(_turned, degrees)
    for word in ("to", "toward", "towards", "face", "facing", "the"):
        if reader.peek(1):
            reader.skip(word)
    start = reader.index
    # "north gate" may be a place.
    reading = directory_for(reader, places=True).reading(reader)
    is_name = reading and reading.spelled_out
    if not is_name and (bearing := match_bearing(reader)) is not None:
        return lambda _play, _figure: bearing
    reader.index = start
    return partial(_bearing_to, read_spot(reader))


def _turned(degrees: int, _play: Play, figure: Figure) -> int:
    if figure.here.facing is None:
        raise Refusal(f"{figure.name} faces no way yet: give a direction.")
    return (figure.here.facing + degrees) % 360


def _bearing_to(spot: Position | Goal, play: Play, figure: Figure) -> int:
    own, other = required_hex(figure), hex_of(play, spot)
    if own == other:
        raise Refusal(f"{figure.name} is in that very hex: give a direction.")
    return hexes.bearing(own, other)
