"""Verbs for walls, doors, windows and lamps."""

from collections.abc import Callable
from functools import partial
from typing import NamedTuple

from actioncount import limits
from actioncount.campaign.phoenix.map import building
from actioncount.campaign.phoenix.map.journeys import Goal
from actioncount.campaign.phoenix.map.positions import Position
from actioncount.campaign.play import Play
from actioncount.campaign.state import Place
from actioncount.commands.parser.args import Args
from actioncount.commands.parser.reader import Reader, Unfinished
from actioncount.commands.parser.verb import Slot, Topic, choice, keyword
from actioncount.commands.phoenix.distances import read_length
from actioncount.commands.phoenix.map import positions
from actioncount.commands.shared.slots import row_names
from actioncount.errors import Refusal
from actioncount.geometry.hexes import Hex
from actioncount.rules.phoenix.catalog import WALL
from actioncount.rules.tables import Row
from actioncount.text import fold, quoted

MAP = Topic("The map")
DEFAULT_WALL = "light wall"
_DEFAULT_RADIUS = 5
_ALL = "all"


def _is_door(row: Row) -> bool:
    return row.cells["sight"] == "door"


def _is_window(row: Row) -> bool:
    return "window" in row.name


wall_kinds = row_names(WALL, lambda row: not _is_door(row) and not _is_window(row))


def _read_corners(reader: Reader) -> list[Position | Goal] | None:
    """Return None for all of an imported map's walls."""
    return None if reader.skip(_ALL) else positions.read_spots(reader)


_CORNERS = Slot(
    "HEX [to HEX...]|all",
    _read_corners,
    "one hex changes the wall beside it; `all`, an imported map's",
    label="Corners",
)
_KIND = choice(
    "KIND",
    f"a row of the wall table, such as brick or fence; by default {DEFAULT_WALL}",
    wall_kinds,
)


@MAP.verb(
    "wall",
    "Draw a wall just north-west of the hexes named, or change one",
    _CORNERS,
    options=[_KIND],
    examples=["wall 5,0 to 5,12 brick", "wall 8,3 to 14,3 to 14,9 fence"],
)
def _wall(play: Play, args: Args) -> None:
    corners, kind = args[_CORNERS], args.get(_KIND)
    if corners and len(corners) > 1:
        building.add_wall(
            play, [positions.hex_of(play, each) for each in corners], kind or DEFAULT_WALL
        )
    elif kind is None:
        raise Unfinished("a kind of wall" if corners is None else "`to` and another hex")
    elif corners:
        building.change_wall(play, positions.hex_of(play, corners[0]), kind)
    else:
        building.change_all_walls(play, kind)


class _Site(NamedTuple):
    spot: Position | Goal
    side: int | None


def _read_site(reader: Reader) -> _Site:
    reader.skip("at", "in")
    spot = positions.read_spot(reader)
    reader.skip("on")
    side = positions.match_bearing(reader)
    if side is not None:
        reader.skip("side", "wall")
    return _Site(spot, side)


def _read_door_site(reader: Reader) -> _Site | None:
    """Return None for every window."""
    if (reader.peek(), reader.peek(1)) == (_ALL, "windows"):
        reader.index += 2
        return None
    return _read_site(reader)


def _hex_of_site(play: Play, site: _Site) -> Hex:
    spot, side = site
    if not isinstance(spot, Place) or not spot.area:
        return positions.hex_of(play, spot)
    if not spot.wall:
        raise Refusal(f"{spot.name} has no wall: `place {quoted(spot.name)} {DEFAULT_WALL}` first.")
    if side is None:
        raise Unfinished(f"the side of {spot.name}, such as west")
    return spot.area.edge(side)


_SITE_HELP = "a hex beside the wall, or a walled place and its side"
_DOOR_SITE = Slot("HEX [SIDE]|PLACE SIDE|all windows", _read_door_site, _SITE_HELP, label="Where")
_WINDOW_SITE = Slot("HEX [SIDE]|PLACE SIDE", _read_site, _SITE_HELP, label="Where")
_STATE = choice(
    "open|shut|locked",
    "a new one is shut",
    lambda _: {
        "open": "open",
        "shut": "shut",
        "closed": "shut",
        "unlocked": "shut",
        "locked": "locked",
    },
    label="State",
)
_DOOR_KIND = choice("KIND", "such as metal", row_names(WALL, _is_door))
_WINDOW_KIND = choice("KIND", "a kind of window that you have defined", row_names(WALL, _is_window))


@MAP.verb(
    "door",
    "Put a door in a wall, or set the one that is there open, shut or locked",
    _DOOR_SITE,
    options=[_STATE, _DOOR_KIND],
    examples=["door shed south", "door 30,21 open", "door shed north locked metal"],
)
def _door(play: Play, args: Args) -> None:
    site, state = args[_DOOR_SITE], args.get(_STATE)
    if site is None:
        building.windows_to_doors(play, state or "open")
        return
    at = _hex_of_site(play, site)
    building.set_opening(play, at, site.side, args.get(_DOOR_KIND), state, is_door=True)


@MAP.verb(
    "window",
    "Put a window in a wall",
    _WINDOW_SITE,
    options=[_WINDOW_KIND],
    examples=["window shed east"],
)
def _window(play: Play, args: Args) -> None:
    site = args[_WINDOW_SITE]
    building.set_opening(
        play, _hex_of_site(play, site), site.side, args.get(_WINDOW_KIND), None, is_door=False
    )


def read_radius(reader: Reader, most: int) -> int:
    if reader.skip("0"):
        return 0
    if (radius := read_length(reader)) > most:
        raise Refusal(f"That radius is at most {most:,} hexes, not {radius:,}.")
    return radius


def _read_lamp_site(reader: Reader) -> Position | Goal:
    reader.skip("at")
    return positions.read_spot(reader)


_LAMP_SITE = Slot("HEX|PLACE|WHO", _read_lamp_site, label="Where")
_RADIUS = keyword(
    "radius HEXES",
    f"in hexes; by default {_DEFAULT_RADIUS}",
    partial(read_radius, most=limits.LAMP_RADIUS),
)


@MAP.verb(
    "lamp",
    "Put up a lamp, which gives good light to the hexes that it can see",
    _LAMP_SITE,
    options=[_RADIUS],
    examples=["lamp 12,7 radius 6"],
)
def _lamp(play: Play, args: Args) -> None:
    at, radius = positions.hex_of(play, args[_LAMP_SITE]), args.get(_RADIUS)
    building.set_lamp(play, at, _DEFAULT_RADIUS if radius is None else radius)


_REMOVALS: dict[str, Callable[[Play, Hex], None]] = {
    "wall": partial(building.change_wall, kind=None),
    "door": building.remove_opening,
    "window": building.remove_opening,
    "lamp": building.remove_lamp,
}


def read_removal(reader: Reader) -> Callable[[Play], None] | None:
    """Read what `remove` takes off the map; return None, having read nothing, for anything else."""
    reader.offers.append((reader.index, [*_REMOVALS, "map"]))
    ahead = 1 if reader.peek() == "the" else 0
    word = reader.peek(ahead)
    if any(fold(figure.name) == word for figure in reader.world.figures):
        return None
    if word == "map" and not reader.peek(ahead + 1):
        reader.index += ahead + 1
        return building.remove_terrain
    if word not in _REMOVALS:
        return None
    reader.index += ahead + 1
    site = _read_site(reader)
    return lambda play: _REMOVALS[word](
        play,
        _hex_of_site(play, site) if site.side is not None else positions.hex_of(play, site.spot),
    )
