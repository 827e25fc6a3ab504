"""The ground that a figure has in sight now."""

from actioncount.campaign.phoenix.between import conditions_for
from actioncount.campaign.phoenix.map import ground, views
from actioncount.campaign.phoenix.senses import situation
from actioncount.campaign.play import World
from actioncount.campaign.state import Figure
from actioncount.geometry import hexes, regions
from actioncount.geometry.areas import Area
from actioncount.geometry.hexes import Hex
from actioncount.geometry.regions import Region
from actioncount.rules.phoenix.catalog import VISIBILITY
from actioncount.rules.phoenix.sight import GOOD_LIGHT, LIGHT_LEVELS

_FURTHEST_HEXES, _POINTS_TO_HALVE = 80, 4
"""How far ground is made out in good light, and how much of table 4C halves that. Our ruling."""


def lamplit(world: World, near: Hex) -> Region:
    lamps = world.terrain.lamps
    reaching = (
        each for each in lamps if hexes.distance(each.hex, near) - each.radius <= _FURTHEST_HEXES
    )
    return views.lit_by(world, list(reaching))


def _light_enough(world: World, viewer: Figure, at: Hex) -> Region:
    """Return the hexes that are near enough to be made out, each in its own light."""
    haze = situation.visibility_parts(conditions_for(world, viewer))

    def within_reach(level: str) -> Region:
        points = sum(part.value for part in haze)
        points += world.book[VISIBILITY][level].whole("modifier") if level else 0
        reach = _FURTHEST_HEXES * 2 ** (min(0, points) / _POINTS_TO_HALVE)
        return regions.of_area(Area(at, radius=max(1, int(reach))))

    enough = within_reach(ground.light_at(world, None, [])[0])
    lit = [
        (place.area, level)
        for place in world.scene.places.values()
        for level in place.light
        if place.area and level in LIGHT_LEVELS
    ]
    for area, level in sorted(lit, key=lambda each: -each[0].size):
        inside = regions.of_area(area)
        enough = (enough - inside) | (within_reach(level) & inside)
    if lamps := lamplit(world, at):
        enough |= lamps & within_reach(GOOD_LIGHT)
    return enough


def ground_in_sight(world: World, viewer: Figure) -> Region:
    here = viewer.here
    if not (at := here.hex):
        return Region()
    if not viewer.able:
        return regions.of_hexes([at])
    enough = _light_enough(world, viewer, at)
    gaze = views.gaze_of(world, viewer, at, _FURTHEST_HEXES, enough)
    lit = views.lines_from(world, viewer, gaze) & enough
    # Whoever she has picked out beyond that comes with the ground at their feet, for its cover.
    others = (world.state.figures[key].here.hex for key in here.sees)
    return lit | regions.of_hexes(other for other in others if other)
