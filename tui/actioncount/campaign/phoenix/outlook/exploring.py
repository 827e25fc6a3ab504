"""A player character's memory of the ground.

It names the map as it was when she saw each hex, so a later change out of her sight tells nothing.
"""

from functools import lru_cache

from actioncount.campaign.entry import PARTY, EventKind
from actioncount.campaign.phoenix.map import walls
from actioncount.campaign.phoenix.outlook import sight
from actioncount.campaign.phoenix.outlook.wall_faces import Face, faces_of
from actioncount.campaign.phoenix.senses import situation
from actioncount.campaign.play import Play, World, key_of
from actioncount.campaign.records.senses import Explored
from actioncount.campaign.records.terrain import DoorState, Plot, Terrain
from actioncount.campaign.state import Figure, Place, Plan
from actioncount.errors import Refusal
from actioncount.geometry import regions
from actioncount.geometry.areas import Area
from actioncount.geometry.regions import Region
from actioncount.rules.phoenix.catalog import WALL
from actioncount.text import fold

Version = tuple[str | None, str | None]
"""The keys of a map's terrain and of its plots."""
Memory = dict[Version, Region]
"""The oldest version first. Each hex is under the last in which it was seen."""

_ADDITIONS_KEPT_APART = 16


@lru_cache(maxsize=8)
def _keyed(plots: tuple[Plot, ...]) -> tuple[str | None, Terrain]:
    terrain = Terrain(plots=plots)
    return key_of(terrain) if plots else None, terrain


def is_visible(place: Place) -> bool:
    """Say whether there is anything there to draw. A modifier alone is not."""
    return bool(place.wall or place.ground or place.light or place.high)


def _felt_modifiers(place: Place) -> tuple[tuple[str, int], ...]:
    """Return those that go into the odds that a player is shown, which are never for hearing."""
    return tuple(each for each in place.modifiers.items() if each[0] != situation.HEARING)


def present_version(world: World) -> tuple[Version, Terrain]:
    """Return the map's version now, and its places as plots, less any with nothing to see."""
    key, plots = _keyed(
        tuple(
            Plot(
                p.id,
                p.area,
                p.wall,
                tuple(p.ground),
                tuple(p.light),
                _felt_modifiers(p),
                p.high,
            )
            for p in world.scene.places.values()
            if p.area and (is_visible(p) or _felt_modifiers(p))
        )
    )
    return (world.scene.terrain, key), plots


def adding(memory: Memory, version: Version, seen: Region) -> Memory:
    older = {
        other: left
        for other, known in memory.items()
        if other != version and (left := known - seen)
    }
    return older | {version: memory.get(version, Region()) | seen}


@lru_cache(maxsize=256)
def _folded(additions: tuple[tuple[Version, str], ...]) -> Memory:
    if not additions:
        return {}
    version, text = additions[-1]
    return adding(_folded(additions[:-1]), version, regions.from_text(text))


def memory_of(figure: Figure) -> Memory:
    additions = (each for _, each in sorted(figure.here.explored.items()))
    return _folded(tuple(((each.terrain, each.plots), each.hexes) for each in additions))


def faces(world: World, layout: walls.Layout, number: int) -> list[Face]:
    opaque = (row.name for row in world.book[WALL] if row.cells["sight"] in ("blocks", "door"))
    return faces_of(layout, number, frozenset(opaque))


def doors_known(world: World, viewer: Figure, in_sight: Region) -> dict[int, DoorState]:
    """Return her memory of the doors, with those that she can see as they are now."""
    known, layout = dict(viewer.here.doors_seen), walls.layout_of(world)
    own, others = viewer.here.hex, (world.state.figures[key].here.hex for key in viewer.here.sees)
    lines = [(own, other) for other in others if own and other]
    for door in {*known, *world.scene.doors} & layout.opening_numbers.keys():
        is_open = world.scene.doors.get(door) == "open"
        if is_open == (known.get(door) == "open"):
            continue
        number = layout.opening_numbers[door]
        is_beside = any(at in in_sight for f in faces(world, layout, number) for at in f.seen_from)
        if is_beside or any(layout.index.is_crossed(number, *line) for line in lines):
            known.pop(door, None)
            known |= {door: "open"} if is_open else {}
    return dict(sorted(known.items()))


def _remember(play: Play, figure: Figure, seen: Region) -> None:
    (version, plots), memory, here = present_version(play), memory_of(figure), figure.here
    if not (new := seen - memory.get(version, Region())):
        return
    if version[1] and all(other[1] != version[1] for other in memory):
        play.terrains[version[1]] = plots
    number, additions = max(here.explored, default=0) + 1, {version: new}
    if len(here.explored) >= len(memory) + _ADDITIONS_KEPT_APART:
        here.explored, additions = {}, adding(memory, version, new)
    for offset, (keys, region) in enumerate(additions.items()):
        here.explored[number + offset] = Explored(regions.to_text(region), *keys)


def look_around(play: Play) -> None:
    """Add what each player sees to her memory.

    It is called only as the clock moves, so the referee may place her first and draw walls after.
    """
    for figure in play.party:
        if figure.here.hex:
            _remember(play, figure, seen := sight.ground_in_sight(play, figure))
            figure.here.doors_seen = doors_known(play, figure, seen)


def hand_over(play: Play, area: Area, place: Place | None = None) -> None:
    """Give every player a plan of some ground, and the name of the place that it is, if any."""
    if not play.party:
        raise Refusal("There is no player to give a plan to: `add NAME pc` makes one.")
    for figure in play.party:
        _remember(play, figure, regions.of_area(area))
    if place:
        plans = play.scene.plans.items()
        play.scene.plans = {key: plan for key, plan in plans if fold(plan.name) != fold(place.name)}
        play.scene.plans[place.id] = Plan(place.name, area)
    text = f"Revealed: a plan of {place.name if place else 'the ground'}"
    play.log(EventKind.SAY, text, *filter(None, [place]), told={PARTY: text})
