"""The ranges that the referee has given, and how far each still holds as people walk.

A range serves while its two ends have walked at most a tenth of it since it was given.
"""

from collections.abc import Callable, Iterable
from itertools import product

from msgspec import Struct

from actioncount.campaign.play import World
from actioncount.campaign.records.attacks import Aim
from actioncount.campaign.records.context import Context, Range, Walked
from actioncount.campaign.records.senses import Attempt
from actioncount.campaign.state import Figure, Place

SAME_PLACE_HEXES = 1
_HEXES_FOR_EACH_WALKED = 10

End = Figure | Place


class Distance(Struct, frozen=True):
    hexes: float
    drift: dict[int, int]
    """By each end's id, the hexes that it has walked since the distance was true."""

    @property
    def walked(self) -> int:
        return sum(self.drift.values())

    @property
    def holds(self) -> bool:
        return self.walked * _HEXES_FOR_EACH_WALKED <= self.hexes


def range_key(first: int, second: int) -> str:
    return f"{min(first, second)}-{max(first, second)}"


def range_ends(key: str) -> list[int]:
    return [int(end) for end in key.split("-")]


def _anchor(end: End) -> int | None:
    return end.id if isinstance(end, Place) else end.here.place


def _distance(hexes: float, then: Walked, ends: Iterable[End], named: Iterable[int]) -> Distance:
    """An end that is not `named` by the range has it from its place, and so only since arriving."""
    return Distance(
        hexes,
        {
            end.id: end.here.walked
            - max(then.get(end.id, 0), 0 if end.id in named else end.here.arrived)
            for end in ends
            if isinstance(end, Figure)
        },
    )


def last_known(world: World, first: End, second: End) -> Distance | None:
    """Return the range that applies, even if stale. A figure's own beats its place's."""
    here, there, ends = _anchor(first), _anchor(second), (first, second)
    stored_ranges = world.scene.ranges

    def given(near: int | None, far: int | None) -> Distance | None:
        if not (near and far and (found := stored_ranges.get(range_key(near, far)))):
            return None
        return _distance(found.hexes, found.walked, ends, (near, far))

    if own := given(first.id, second.id):
        return own
    ours, theirs = given(first.id, there), given(here, second.id)
    if ours and theirs:
        return min(ours, theirs, key=lambda each: (each.walked, each.hexes))
    if found := ours or theirs or given(here, there):
        return found
    return _distance(SAME_PLACE_HEXES, {}, ends, ()) if here and here == there else None


def as_typed(context: Context, first: End, second: End) -> Distance | None:
    """Return the range that was typed with an attempt, an aim or a noise."""
    if context.hexes is None:
        return None
    return _distance(context.hexes, context.walked, (first, second), (first.id, second.id))


def walked_so_far(figures: Iterable[Figure]) -> Walked:
    return {figure.id: figure.here.walked for figure in figures if figure.here.walked}


def follow(world: World, mover: Figure, goal: End, hexes: float, drift: dict[int, int]) -> None:
    """Store the range that a move has just changed. Any earlier `drift` still counts against it."""
    figures = (end for end in (mover, goal) if isinstance(end, Figure))
    then = {figure.id: figure.here.walked - drift.get(figure.id, 0) for figure in figures}
    world.scene.ranges[range_key(mover.id, goal.id)] = Range(
        hexes, {k: n for k, n in then.items() if n}
    )


def merge_with_place(world: World, mover: Figure, place: Place, hexes: float) -> None:
    """Drop the mover's own ranges to those at a place that only repeat the range to the place."""
    for other in world.figures:
        own = world.scene.ranges.get(key := range_key(mover.id, other.id))
        if (
            own
            and world.place_of(other) is place
            and abs(own.hexes - hexes) * _HEXES_FOR_EACH_WALKED <= hexes
        ):
            del world.scene.ranges[key]


def _self_and_place(world: World, end: End) -> set[int]:
    return {end.id, (world.place_of(end) or end).id}


def give(world: World, pairs: list[tuple[End, End]], hexes: float) -> None:
    """Store ranges, and drop the older ones that would wrongly overrule them."""
    at: dict[int, list[Figure]] = {}
    for figure in world.figures:
        for holder in _self_and_place(world, figure):
            at.setdefault(holder, []).append(figure)
    given = set()
    for first, second in pairs:
        given.add(key := range_key(first.id, second.id))
        walked = walked_so_far([*at.get(first.id, ()), *at.get(second.id, ())])
        world.scene.ranges[key] = Range(hexes, walked)

    def is_covered(first: End, second: End) -> bool:
        ends = product(_self_and_place(world, first), _self_and_place(world, second))
        return any(range_key(near, far) in given for near, far in ends)

    for key in [key for key in world.scene.ranges if key not in given]:
        first, second = map(world.named, range_ends(key))
        if is_covered(first, second) and not stored(world, key).holds:
            del world.scene.ranges[key]
    _drop_typed_ranges(world, is_covered)


def _drop_typed_ranges(world: World, is_covered: Callable[[End, End], bool]) -> None:
    """A range that was typed with an attempt, an aim or a noise gives way to a newer one."""
    for figure in world.figures:
        for deed in (figure.here.attempt, *figure.here.tasks):
            if not (isinstance(deed, Attempt | Aim) and deed.target):
                continue
            if is_covered(figure, world.named(deed.target)):
                deed.context.hexes, deed.context.walked = None, {}
    for noise in world.scene.noises:
        source = world.named(noise.source)
        typed = ((as_typed(noise.context, source, other), other) for other in world.figures)
        if any(each and not each.holds and is_covered(source, other) for each, other in typed):
            noise.context.hexes, noise.context.walked = None, {}


def stored(world: World, key: str) -> Distance:
    given, ids = world.scene.ranges[key], range_ends(key)
    return _distance(given.hexes, given.walked, map(world.named, ids), ids)
