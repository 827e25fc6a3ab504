"""What the places on a map make of a hex: which it belongs to, its going and its light."""

from collections.abc import Iterable, Sequence

from actioncount.campaign.phoenix.map import walls
from actioncount.campaign.play import World
from actioncount.campaign.records.terrain import Lamp
from actioncount.campaign.state import Figure, Place
from actioncount.geometry import hexes
from actioncount.geometry.areas import Area
from actioncount.geometry.hexes import Hex
from actioncount.rules.phoenix.catalog import MOVE
from actioncount.rules.phoenix.sight import GOOD_LIGHT, LIGHT_LEVELS
from actioncount.rules.tables import Row

_BARE_HEX = 0
"""The id of a place that only stands for a hex."""


def hex_of(thing: Figure | Place) -> Hex | None:
    if isinstance(thing, Figure):
        return thing.here.hex
    return thing.area.middle if thing.area else None


def spot_at(at: Hex) -> Place:
    """Return a place that stands for a bare hex, and is in no scene."""
    return Place(_BARE_HEX, hexes.text(at), area=Area(at))


def has_map(world: World) -> bool:
    things: list[Figure | Place] = [*world.figures, *world.scene.places.values()]
    return world.scene.terrain is not None or any(map(hex_of, things))


def corners_drawn(world: World, places: Iterable[Place]) -> list[Hex]:
    """Return hexes whose rectangle holds those places, and every wall and lamp."""
    corners = [at for place in places if place.area for at in place.area.box]
    corners += [lamp.hex for lamp in world.terrain.lamps] + walls.layout_of(world).corners
    return [*corners, (0, 0), last] if (last := world.terrain.last_hex) else corners


def places_at(world: World, at: Hex) -> list[Place]:
    """Return the places that hold a hex, the smallest first."""
    if not world.scene.places:
        return []
    holding = [
        (p.area.size, -p.id, p) for p in world.scene.places.values() if p.area and at in p.area
    ]
    return [place for *_, place in sorted(holding, key=lambda each: each[:2])]


def place_id_at(world: World, at: Hex) -> int | None:
    """Someone who stands in several places is at the smallest."""
    return places[0].id if (places := places_at(world, at)) else None


def places_around(world: World, thing: Figure | Place) -> list[Place]:
    """As `places_at`, for something that may be off the map."""
    if (at := hex_of(thing)) and (isinstance(thing, Figure) or thing.id == _BARE_HEX):
        return places_at(world, at)
    return list(filter(None, [world.place_of(thing)]))


def going(world: World, places: Sequence[Place], typed: list[Row]) -> list[Row]:
    """Return a hex's rows of 7A. Of two kinds of brush, say, the typed or inner one counts."""
    rows: dict[str, Row] = {}
    for row in (*typed, *(world.book[MOVE][name] for place in places for name in place.ground)):
        group = row.cells["group"]
        rows.setdefault(row.name if group in ("", "other", "injury") else group, row)
    return list(rows.values())


def lamp_on(world: World, at: Hex) -> Lamp | None:
    """Return a lamp that reaches the hex, with nothing in the way."""
    for lamp in walls.layout_of(world).lamps_near(at):
        if hexes.distance(lamp.hex, at) <= lamp.radius and not any(
            crossed.piece.blocks_sight for crossed in walls.on_line(world, lamp.hex, at)
        ):
            return lamp
    return None


def light_at(world: World, at: Hex | None, places: Sequence[Place]) -> tuple[str, str]:
    """Return the level of light, a lamp's or a place's or the scene's, and whose it is."""
    if at and (lamp := lamp_on(world, at)):
        return GOOD_LIGHT, f"the lamp at {hexes.text(lamp.hex)}"
    sources = [*((place.light, f"at {place.name}") for place in places), (world.scene.light, "")]
    levels = ((name, whose) for names, whose in sources for name in names if name in LIGHT_LEVELS)
    return next(levels, ("", ""))
