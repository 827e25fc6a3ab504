"""What a round must pass through on its way to a figure."""

from actioncount.campaign.phoenix.between import Between
from actioncount.campaign.phoenix.map import walls
from actioncount.campaign.phoenix.map.walls import Piece
from actioncount.campaign.play import World
from actioncount.campaign.state import Figure, Place
from actioncount.rules.phoenix import sight
from actioncount.rules.phoenix.armoury import COVER
from actioncount.rules.phoenix.catalog import WALL
from actioncount.rules.phoenix.hits import SOLID, Layer, Shelter
from actioncount.rules.tables import Row

_UNNAMED = Layer("cover", SOLID)


def layer(name: str, row: Row | None) -> Layer:
    pf = row.amount("pf") if row else None
    return Layer(name, SOLID if pf is None else pf)


def row_named(world: World, name: str) -> Row | None:
    return next((world.book[t][name] for t in (WALL, COVER) if name in world.book[t]), None)


def named_layer(world: World, name: str) -> Layer:
    """Return a kind of wall, or a row of 7C."""
    return layer(name, row_named(world, name))


def _wall_layer(world: World, found: Piece) -> Layer:
    """Someone at a window is behind the wall that it is in."""
    if found.is_low and not found.kind.cells["pf"] and found.run.host:
        return layer(f"the {found.run.host} round the window", row_named(world, found.run.host))
    return layer(walls.plain_name(found), found.kind)


def enclosure(world: World, place: Place | None) -> Row | None:
    """Return the wall round a place, unless it is only a fence."""
    kind = world.book[WALL][place.wall] if place and place.wall else None
    return kind if kind and kind.cells["sight"] != "clear" else None


def walls_between(line: Between) -> list[Layer]:
    """Return those that hide the subject altogether. Two pieces at one spot are one wall."""
    if not line.ends:
        return []
    spots = walls.spots([each for each in line.crossed if each.piece.blocks_sight], line.hexes or 0)
    layers = [
        max((_wall_layer(line.world, c.piece) for c in spot), key=lambda w: w.pf) for spot in spots
    ]
    return layers + [_wall_layer(line.world, each.piece) for each in line.walls_lain_behind]


def shelter(line: Between, target: Figure, is_blind: bool = False) -> Shelter:
    """A posture or a size typed with the shot overrules the cover that the campaign knows of."""
    world, here, typed = line.world, target.here, line.context.posture
    whole = walls_between(line)
    partial: list[Layer] = []
    place = None if line.ends else world.place_of(target)
    if (kind := enclosure(world, place)) and place is not world.place_of(line.observer):
        (whole if is_blind else partial).append(layer(kind.name, kind))
    if here.behind:
        partial.append(named_layer(world, here.behind))
    if (low := line.low_wall) and low not in line.walls_lain_behind:
        partial.append(_wall_layer(world, low.piece))
    stance = typed if typed in sight.COVER else here.cover
    if typed in sight.PARTS:
        return Shelter(tuple(whole), tuple(partial), stance or "", typed or "")
    if line.context.feet or (typed and typed not in sight.COVER):
        return Shelter(tuple(whole))
    if not (partial or stance):
        return Shelter(tuple(whole))
    return Shelter(tuple(whole), tuple(partial or [_UNNAMED]), stance or sight.BEHIND_COVER)
