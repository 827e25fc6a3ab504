"""What a figure sees, and how likely it would be to be seen, for a screenful of hexes at once.

Each viewer's lines are swept as one region. Only the few hexes that a sweep can't settle are asked
about one by one, and a property test holds the whole to those answers.
"""

from collections.abc import Iterator
from functools import cache, partial

from actioncount.campaign.deadline import Deadline
from actioncount.campaign.phoenix.between import between
from actioncount.campaign.phoenix.map import facing, views, walls
from actioncount.campaign.phoenix.senses.exposure import ANYBODY, stand_in
from actioncount.campaign.phoenix.senses.survey import Survey
from actioncount.campaign.phoenix.senses.terms import CERTAIN
from actioncount.campaign.play import World
from actioncount.campaign.state import Figure
from actioncount.geometry import hexes, regions
from actioncount.geometry.areas import Area
from actioncount.geometry.hexes import Hex
from actioncount.geometry.regions import Region
from actioncount.geometry.segments import SegmentIndex
from actioncount.geometry.viewshed import viewshed

_NO_WALLS = SegmentIndex([])
_SPARE_DEGREES = 4


def _sweep(world: World, viewer: Figure, wanted: Region) -> tuple[Region, Region]:
    """Return the hexes that are surely in its sight, and those at the edge of its view."""
    if not (at := viewer.here.hex):
        return Region(), Region()
    gaze = views.gaze_over(world, viewer, at, wanted)
    # The field of view is measured from the hex's centre, and lines from where it stands.
    is_centred = at not in walls.layout_of(world).index.off_centre
    wider = gaze._replace(width=gaze.width + _SPARE_DEGREES if is_centred else 360)
    lines = views.lines_from(world, viewer, wider) & wanted
    faced = viewshed(_NO_WALLS, bool, gaze) - regions.of_area(Area(at, radius=1))
    return lines & faced, lines - faced


def sight(world: World, viewer: Figure, wanted: list[Hex]) -> dict[Hex, float]:
    """Return 1 for each hex in which the viewer would have someone standing in view, else 0."""
    sure, doubtful = _sweep(world, viewer, regions.of_hexes(wanted))
    seen = sure | regions.of_hexes(
        at
        for at in doubtful
        if facing.is_in_view(world, viewer, at)
        and between(world, viewer, stand_in(world, ANYBODY, at)).has_sight
    )
    return {at: at in seen for at in wanted}


def _beside_low_walls(world: World, wanted: Region) -> Region:
    """Return the hexes in which a low wall may give cover, and a few more than need be."""
    layout = walls.layout_of(world)
    pieces = (walls.piece(world, layout, n) for n in layout.index.by_hexes(wanted.box, margin=2))
    lines = (hexes.line(*map(hexes.hex_at, each.segment)) for each in pieces if each.is_low)
    along = {at for line in lines for at in line}
    return regions.of_hexes(near for at in along for n in range(3) for near in hexes.ring(at, n))


def _settings(world: World, wanted: Region) -> list[Region]:
    """Split the ground into parts, each of one light and in the same places throughout."""
    areas = (place.area for place in world.scene.places.values() if place.area)
    parts = [wanted]
    for region in (views.lit_by(world, list(world.terrain.lamps)), *map(regions.of_area, areas)):
        parts = [side for part in parts for side in (part & region, part - region) if side]
    return parts


class _Exposure:
    def __init__(self, world: World, figure: Figure, wanted: Region, deadline: Deadline) -> None:
        self._world, self._wanted, self._deadline = world, wanted, deadline
        self.survey = Survey(world)
        self._stand_in = cache(partial(stand_in, world, figure))
        self._covered = _beside_low_walls(world, wanted)
        self._parts = [
            (part, self._stand_in(next(iter(part)))) for part in _settings(world, wanted)
        ]

    def chances(self, watcher: Figure, start: Hex) -> Iterator[tuple[Hex, int]]:
        sure, doubtful = _sweep(self._world, watcher, self._wanted)
        doubtful |= sure & self._covered
        if veils := self.survey.veils:
            veiled = (at for at in sure if any(veil.is_crossed(start, at) for veil in veils))
            doubtful |= regions.of_hexes(veiled)
        sure -= doubtful
        for part, subject in self._parts:
            self._deadline.check()
            at_range = cache(partial(self.survey.sight_in_the_open, watcher, subject))
            yield from ((at, at_range(hexes.distance(start, at))) for at in sure & part)
        for at in doubtful:
            self._deadline.check()
            yield at, self.survey.chance("sight", watcher, self._stand_in(at))


def exposure(
    world: World, figure: Figure, wanted: list[Hex], deadline: Deadline
) -> dict[Hex, float]:
    """Return for each hex the chance, from 0 to 1, that an opponent would see the figure there."""
    odds = _Exposure(world, figure, regions.of_hexes(wanted), deadline)
    unseen = dict.fromkeys(wanted, 1.0)
    for watcher in odds.survey.opponents(figure):
        if watcher.able and (start := watcher.here.hex):
            for at, chance in odds.chances(watcher, start):
                if chance:
                    unseen[at] *= 1 - chance / CERTAIN
    return {at: 1 - chance for at, chance in unseen.items()}
