"""The edge of an imported map. It can't be seen, so a player learns it by being stopped there."""

from actioncount.campaign.phoenix.map import walls
from actioncount.campaign.play import World
from actioncount.campaign.records.moves import Walk
from actioncount.campaign.state import Figure
from actioncount.geometry import hexes
from actioncount.geometry.areas import Area
from actioncount.geometry.hexes import Hex

_LAST_OF_ALL = (hexes.LAST, hexes.LAST)


def discover(world: World, mover: Figure, walk: Walk, onward: Hex) -> bool:
    """Say whether her step strays over an edge that she did not know of, and now does."""
    last = world.terrain.last_hex
    if not last or onward in (sheet := Area((0, 0), last)):
        return False
    if walk.start not in sheet or hexes.from_steps(walk.start, walk.steps)[-1] not in sheet:
        return False
    column, row = known = mover.here.last_hex_known or _LAST_OF_ALL
    learned = (last[0] if onward[0] > last[0] else column, last[1] if onward[1] > last[1] else row)
    mover.here.last_hex_known = learned
    return learned != known


def squeezes_known(world: World, viewer: Figure) -> list[tuple[Hex, Hex]]:
    """Return the steps through tight gaps, less any that would give away an edge of the map."""
    if not (last := world.terrain.last_hex):
        return list(world.terrain.squeezes)
    sheet, layout = Area((0, 0), last), walls.layout_of(world)
    believed = Area((0, 0), viewer.here.last_hex_known or _LAST_OF_ALL)

    def has_way_round(first: Hex, second: Hex) -> bool:
        beside = set(hexes.neighbours(first)) & set(hexes.neighbours(second))
        beyond = (at for at in beside if at in believed and at not in sheet)
        return any(not (layout.on_step(first, at) or layout.on_step(at, second)) for at in beyond)

    return [step for step in world.terrain.squeezes if not has_way_round(*step)]
