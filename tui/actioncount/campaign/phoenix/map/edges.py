"""The edge of an imported map. It can't be seen, so a player learns it by being stopped there."""

from actioncount.campaign.play import World
from actioncount.campaign.records.phoenix import Walk
from actioncount.campaign.state import Figure
from actioncount.geometry import hexes
from actioncount.geometry.areas import Area
from actioncount.geometry.hexes import Hex


def discover(world: World, mover: Figure, walk: Walk, onward: Hex) -> bool:
    """Say whether her step strays over an edge that she did not know of, and now does."""
    last = world.terrain.last_hex
    if not (last and walk.unscouted) or onward in (sheet := Area((0, 0), last)):
        return False
    if walk.start not in sheet or hexes.from_steps(walk.start, walk.steps)[-1] not in sheet:
        return False
    column, row = known = mover.here.last_hex_known or (hexes.LAST, hexes.LAST)
    learned = (last[0] if onward[0] > last[0] else column, last[1] if onward[1] > last[1] else row)
    mover.here.last_hex_known = learned
    return learned != known
