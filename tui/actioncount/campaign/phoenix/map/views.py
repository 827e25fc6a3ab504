"""All the hexes to which there is a line from one, as `between` would find it."""

from collections.abc import Callable, Hashable
from functools import cache

from actioncount.campaign.phoenix.between import is_too_tall_for
from actioncount.campaign.phoenix.map import ground, walls
from actioncount.campaign.phoenix.ruleset import FIELD_OF_VIEW
from actioncount.campaign.play import World
from actioncount.campaign.records.terrain import Lamp
from actioncount.campaign.state import Figure
from actioncount.geometry import hexes, regions
from actioncount.geometry.hexes import Hex
from actioncount.geometry.regions import Region
from actioncount.geometry.viewshed import Gaze, viewshed
from actioncount.rules.phoenix.catalog import WALL
from actioncount.rules.phoenix.postures import is_prone

_VIEWS_KEPT = 600

_views: dict[Hashable, Region] = {}


def _kept(world: World, question: Hashable, work_out: Callable[[], Region]) -> Region:
    """Most figures and lamps stay put, so an answer is kept until the walls or the doors change."""
    kinds = repr(world.state.defined.get(WALL.name))
    key = (walls.layout_of(world), tuple(world.scene.doors.items()), kinds, question)
    if (view := _views.get(key)) is None:
        if len(_views) >= _VIEWS_KEPT:
            _views.clear()
        view = _views[key] = work_out()
    return view


def _open_to(
    world: World, gaze: Gaze, heights: frozenset[int] = frozenset(), is_lying: bool = False
) -> Region:
    layout = walls.layout_of(world)

    @cache
    def blocks(number: int) -> bool:
        world.deadline.check()
        found = walls.piece(world, layout, number)
        if heights and not is_too_tall_for(found, heights):
            return False
        return found.blocks_sight or (is_lying and found.is_low and found.is_beside(gaze.at))

    return _kept(world, (gaze, heights, is_lying), lambda: viewshed(layout.index, blocks, gaze))


def lit_by(world: World, lamps: list[Lamp]) -> Region:
    gazes = tuple(Gaze(lamp.hex, lamp.radius) for lamp in lamps)
    return _kept(world, gazes, lambda: regions.union(_open_to(world, gaze) for gaze in gazes))


def gaze_of(world: World, viewer: Figure, at: Hex, reach: int, wanted: Region) -> Gaze:
    facing = viewer.here.facing
    width = 360 if facing is None else FIELD_OF_VIEW[world.switch("view")]
    return Gaze(at, reach, facing or 0, width, (min(wanted.rows), max(wanted.rows)))


def gaze_over(world: World, viewer: Figure, at: Hex, wanted: Region) -> Gaze:
    """Return a gaze that reaches all of a region."""
    (left, top), (right, bottom) = wanted.box
    corners = ((left, top), (right, top), (left, bottom), (right, bottom))
    return gaze_of(world, viewer, at, 1 + max(hexes.distance(at, each) for each in corners), wanted)


def lines_from(world: World, viewer: Figure, gaze: Gaze) -> Region:
    """Return where someone who stood upright could be seen, given light enough."""
    is_lying = is_prone(world.book, viewer.here.posture)
    own_heights = frozenset(place.id for place in ground.places_at(world, gaze.at) if place.high)
    seen = _open_to(world, gaze, own_heights, is_lying)
    for place in world.scene.places.values():
        if place.high and place.area and place.id not in own_heights:
            lifted = _open_to(world, gaze, own_heights | {place.id}, is_lying)
            seen |= lifted & regions.of_area(place.area)
    return seen
