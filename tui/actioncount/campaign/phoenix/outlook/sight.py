"""The ground that a figure has in sight now."""

from collections.abc import Callable, Hashable
from functools import cache, reduce
from operator import or_

from actioncount.campaign.phoenix.between import conditions_for, is_too_tall_for
from actioncount.campaign.phoenix.map import ground, walls
from actioncount.campaign.phoenix.ruleset import FIELD_OF_VIEW
from actioncount.campaign.phoenix.senses import situation
from actioncount.campaign.play import World
from actioncount.campaign.state import Figure
from actioncount.geometry import hexes, regions
from actioncount.geometry.areas import Area
from actioncount.geometry.hexes import Hex
from actioncount.geometry.regions import Region
from actioncount.geometry.viewshed import Gaze, viewshed
from actioncount.rules.phoenix.catalog import VISIBILITY, WALL
from actioncount.rules.phoenix.postures import height_of
from actioncount.rules.phoenix.sight import GOOD_LIGHT, LIGHT_LEVELS

_FURTHEST_HEXES, _POINTS_TO_HALVE = 80, 4
"""How far ground is made out in good light, and how much of table 4C halves that. Our ruling."""
_VIEWS_KEPT = 200

_views: dict[Hashable, Region] = {}


def _open_to(
    world: World, gaze: Gaze, heights: frozenset[int] = frozenset(), is_prone: bool = False
) -> Region:
    """Return the hexes to which there is a line, as `between` would find it."""
    layout = walls.layout_of(world)

    @cache
    def blocks(number: int) -> bool:
        found = walls.piece(world, layout, number)
        if heights and not is_too_tall_for(found, heights):
            return False
        return found.blocks_sight or (is_prone and found.is_low and found.is_beside(gaze.at))

    return _kept(world, (gaze, heights, is_prone), lambda: viewshed(layout.index, blocks, gaze))


def _kept(world: World, question: Hashable, work_out: Callable[[], Region]) -> Region:
    """Most figures and lamps stay put, so an answer is kept until the walls or the doors change."""
    kinds = repr(world.state.defined.get(WALL.name))
    key = (walls.layout_of(world), tuple(world.scene.doors.items()), kinds, question)
    if key not in _views:
        if len(_views) >= _VIEWS_KEPT:
            _views.clear()
        _views[key] = work_out()
    return _views[key]


def lamplit(world: World, near: Hex) -> Region:
    lamps = tuple(
        Gaze(lamp.hex, lamp.radius)
        for lamp in world.terrain.lamps
        if hexes.distance(lamp.hex, near) <= _FURTHEST_HEXES + lamp.radius
    )
    return _kept(world, lamps, lambda: reduce(or_, (_open_to(world, g) for g in lamps), Region()))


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
    width = 360 if here.facing is None else FIELD_OF_VIEW[world.switch("view")]
    gaze = Gaze(at, _FURTHEST_HEXES, here.facing or 0, width)
    is_prone = height_of(world.book, here.posture) == "prone"
    own_heights = frozenset(place.id for place in ground.places_at(world, at) if place.high)
    seen = _open_to(world, gaze, own_heights, is_prone)
    for place in world.scene.places.values():
        if place.high and place.area and place.id not in own_heights:
            lifted = _open_to(world, gaze, own_heights | {place.id}, is_prone)
            seen |= lifted & regions.of_area(place.area)
    lit = seen & _light_enough(world, viewer, at)
    # Whoever she has picked out beyond that comes with the ground at their feet, for its cover.
    others = (world.state.figures[key].here.hex for key in here.sees)
    return lit | regions.of_hexes(other for other in others if other)
