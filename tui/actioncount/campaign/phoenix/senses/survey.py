"""The chance that each figure on the map sees or hears each opponent, as things stand.

There are many pairs, so the terms that belong to one figure are added up once. Those of the line
between two only ever hinder, and are looked up only if the pair could still matter without them.
"""

from collections.abc import Callable, Container, Iterable, Iterator
from functools import cache
from operator import itemgetter

from msgspec import Struct

from actioncount import limits
from actioncount.campaign.phoenix.between import between
from actioncount.campaign.phoenix.clock.counts import speed_of
from actioncount.campaign.phoenix.map import facing, walls
from actioncount.campaign.phoenix.senses import awareness, hearing, situation
from actioncount.campaign.phoenix.senses.awareness import Sense
from actioncount.campaign.phoenix.senses.terms import (
    CERTAIN,
    FOOTSTEPS,
    Eye,
    Mark,
    Terms,
    may_be_plain,
    scales_of,
)
from actioncount.campaign.play import World
from actioncount.campaign.records.context import Context
from actioncount.campaign.records.moves import Walk
from actioncount.campaign.records.senses import Noise
from actioncount.campaign.state import Figure
from actioncount.errors import Refusal
from actioncount.geometry import hexes
from actioncount.geometry.hexes import Hex, Point
from actioncount.rules.phoenix import catalog, sight
from actioncount.rules.roll import PercentileRoll

SENSES: tuple[Sense, ...] = ("sight", "hearing")
_NOWHERE = (0, 0)
_SHARE = itemgetter(0)
_LINE_TABLES = (catalog.BARRIER, catalog.MOVEMENT, catalog.VISIBILITY, catalog.SIZE)

Odds = tuple[Figure, Sense, int]
"""A subject, a sense, and a chance out of 100."""
Bar = Callable[[Figure, Figure, Sense], int]
"""Given a watcher, a subject and a sense, returns the chance that must be beaten to matter."""


class _Watcher(Struct, frozen=True):
    figure: Figure
    at: Hex
    footing: Point
    eye: Eye


class _Subject(Struct, frozen=True):
    figure: Figure
    at: Hex
    footing: Point
    mark: Mark
    has_fired: bool
    speed: float
    makes_footsteps: bool


def is_walking(figure: Figure) -> bool:
    walk = figure.here.tasks[0] if figure.here.tasks else None
    return isinstance(walk, Walk) and walk.is_under_way


class Survey:
    """It lasts while figures move and doors swing, but not if the map or a sheet is changed."""

    def __init__(self, world: World) -> None:
        self.world = world
        self._sides: dict[bool, list[Figure]] = {True: [], False: []}
        for figure in world.figures:
            if figure.here.hex:
                self._sides[awareness.is_with_party(world, figure)].append(figure)
        self._opponents = {
            figure.id: self._sides[not side] for side, own in self._sides.items() for figure in own
        }
        self._pairs = len(self._sides[True]) * len(self._sides[False])
        self._layout, self._scales = walls.layout_of(world), scales_of(world)
        places = world.scene.places.values()
        self.veils = [p.area for p in places if p.area and set(p.light) - set(sight.LIGHT_LEVELS)]
        self._has_barriers = any(place.barriers for place in places)
        # A campaign's own rows could make a line help, and then no pair can be ruled out early.
        self._may_prune = not any(table.name in world.state.defined for table in _LINE_TABLES)
        self._half_view = facing.half_field_of_view(world)
        self._doors: object = None
        self.update()

    def update(self, fired: Container[int] = (), stepped: Container[int] = ()) -> None:
        """Take in a count: who fired in it, and who entered a hex."""
        world = self.world
        self._fired, self._stepped = fired, stepped
        self._speeds: dict[int, float] = {}
        self._watchers: dict[int, _Watcher] = {}
        self._subjects: dict[int, _Subject] = {}
        if self._doors != world.scene.doors:
            self._doors, self._terms = dict(world.scene.doors), Terms(world)
            self._muffling = cache(self._barrier_of)
            self._blocks = cache(lambda n: walls.piece(world, self._layout, n).blocks_sight)
        self._with_own_steps = {n.source for n in world.scene.noises if FOOTSTEPS in n.sound}

    def require_few_enough(self) -> None:
        if self._pairs > limits.PAIRS_SENSED:
            raise Refusal(
                f"The map has {self._pairs:,} pairs of opponents, and senses run for at most "
                f"{limits.PAIRS_SENSED:,}: take some off it, or type `rule senses manual`."
            )

    def opponents(self, figure: Figure) -> list[Figure]:
        return self._opponents.get(figure.id, [])

    def unseen(self, watcher: Figure) -> list[Figure]:
        opponents = self.opponents(watcher) if watcher.able else []
        seen = set(watcher.here.sees)
        return [figure for figure in opponents if figure.id not in seen] if seen else opponents

    def speed(self, figure: Figure) -> float:
        if not figure.here.tasks:
            return figure.here.speed
        if figure.id not in self._speeds:
            self._speeds[figure.id] = speed_of(self.world, figure)
        return self._speeds[figure.id]

    def makes_footsteps(self, figure: Figure) -> bool:
        """A typed `noise` of footsteps takes the place of these."""
        is_moving = figure.id in self._stepped or is_walking(figure)
        return is_moving and figure.id not in self._with_own_steps

    # These two are kept by `id`, since a stand-in has its model's own number.
    def _watcher(self, figure: Figure) -> _Watcher:
        if (known := self._watchers.get(id(figure))) is None:
            at = figure.here.hex or _NOWHERE
            known = _Watcher(
                figure, at, self._layout.index.footing(at), self._terms.eye(figure, at)
            )
            self._watchers[id(figure)] = known
        return known

    def _subject(self, figure: Figure) -> _Subject:
        if (known := self._subjects.get(id(figure))) is None:
            at, has_fired = figure.here.hex or _NOWHERE, figure.id in self._fired
            footing, mark = self._layout.index.footing(at), self._terms.mark(figure, at)
            motion = self.speed(figure), self.makes_footsteps(figure)
            known = _Subject(figure, at, footing, mark, has_fired, *motion)
            self._subjects[id(figure)] = known
        return known

    def _at_best(self, watcher: _Watcher, subject: _Subject) -> tuple[int, int, int]:
        """Return the range, and chances to see and to hear that are no less than the true ones."""
        length = hexes.distance(watcher.at, subject.at) or 1
        if not self._may_prune:
            return length, CERTAIN, CERTAIN
        seen, heard = self._scales.at_best(
            watcher.eye, subject.mark, subject.has_fired, subject.speed, length
        )
        return length, seen, heard

    def hopes(self, watcher: Figure, subjects: Iterable[Figure]) -> Iterator[Odds]:
        """Yield chances that are quick to find, and no less than the true ones. Most are 0."""
        own = self._watcher(watcher)
        for subject in map(self._subject, subjects):
            _, seen, heard = self._at_best(own, subject)
            if seen:
                yield subject.figure, "sight", seen
            if heard and subject.makes_footsteps:
                yield subject.figure, "hearing", heard

    def beating(self, bar: Bar, watcher: Figure, subjects: Iterable[Figure]) -> Iterator[Odds]:
        """Yield the true chances, but only those that are over the bar."""
        own = self._watcher(watcher)
        for figure in subjects:
            length, seen, heard = self._at_best(own, subject := self._subject(figure))
            if (
                seen
                and seen > (above := bar(watcher, figure, "sight"))
                and (seen := self._sight(own, subject, length)) > above
            ):
                yield figure, "sight", seen
            if (
                heard
                and subject.makes_footsteps
                and heard > (above := bar(watcher, figure, "hearing"))
                and (heard := self._hearing(own, subject, length, above)) > above
            ):
                yield figure, "hearing", heard

    def chance(self, sense: Sense, watcher: Figure, figure: Figure, above: int = 0) -> int:
        """Return it out of 100. One that is no more than `above` may be given as 0.

        For hearing, it is that of the figure's footsteps, if it made any.
        """
        own, subject = self._watcher(watcher), self._subject(figure)
        length, seen, heard = self._at_best(own, subject)
        if sense == "sight":
            return self._sight(own, subject, length) if seen > above else 0
        return self._hearing(own, subject, length, above) if heard > above else 0

    def _blocker(self, watcher: _Watcher, subject: _Subject) -> int | None:
        """Return the number of some wall or shut door between two figures on level ground."""
        if watcher.eye.is_high or subject.mark.is_high:
            return None
        known, pair = self._layout.last_blocker, (watcher.figure.id, subject.figure.id)
        number = self._layout.index.any_between(
            watcher.footing, subject.footing, self._blocks, known.get(pair)
        )
        if number is not None:
            known[pair] = number
        return number

    def _hearing(self, watcher: _Watcher, subject: _Subject, length: int, above: int) -> int:
        scales = self._scales
        total = watcher.eye.hearing + subject.mark.hearing + scales.sound_range(length)
        if self._may_prune and (wall := self._blocker(watcher, subject)) is not None:
            # One wall usually settles it. Failing that, one for each spot that the line crosses.
            if scales.chance(total + self._muffling(wall)) <= above:
                return 0
            spots = walls.spots(self._layout.index.between(watcher.at, subject.at), length, _SHARE)
            if scales.chance(total + sum([self._muffling(spot[0][1]) for spot in spots])) <= above:
                return 0
        if self._has_barriers or self._layout.index.between(watcher.at, subject.at):
            total += between(self.world, watcher.figure, subject.figure).muffling
        return scales.chance(total)

    def _barrier_of(self, wall: int) -> int:
        name = walls.piece(self.world, self._layout, wall).barrier
        return self._scales.barrier(name) if name else 0

    def _sight(self, watcher: _Watcher, subject: _Subject, length: int) -> int:
        start, end, pair = watcher.at, subject.at, (watcher.figure, subject.figure)
        if facing.degrees_off(watcher.figure, end) > self._half_view:
            return 0
        if self._blocker(watcher, subject) is not None:
            return 0
        is_veiled = any(veil.is_crossed(start, end) for veil in self.veils)
        if not (is_veiled or self._layout.index.between(start, end)):
            return self.sight_in_the_open(*pair, length)
        if not between(self.world, *pair).has_sight:
            return 0
        return roll.chance if (roll := self.roll("sight", *pair)) else CERTAIN

    def sight_in_the_open(self, watcher: Figure, figure: Figure, length: int) -> int:
        """Return the chance at a range, for a line in view that crosses nothing."""
        eye, subject, scales = self._watcher(watcher).eye, self._subject(figure), self._scales
        if may_be_plain(eye, subject.mark, subject.has_fired):
            return CERTAIN
        moving = scales.movement(length, self.speed(watcher), subject.speed)
        return scales.chance(eye.sight + subject.mark.sight + scales.sight_range(length) + moving)

    def _is_plain(self, watcher: Figure, subject: Figure) -> bool:
        mark, has_fired = self._subject(subject).mark, subject.id in self._fired
        if not may_be_plain(self._watcher(watcher).eye, mark, has_fired):
            return False
        line = between(self.world, watcher, subject)
        is_clear = all(part.value >= 0 for part in situation.visibility_parts(line.light))
        return has_fired or (is_clear and not line.cover)

    def roll(self, sense: Sense, watcher: Figure, subject: Figure) -> PercentileRoll | None:
        """Return the whole working for a pair that has a chance; None if it takes no roll."""
        world = self.world
        if sense == "hearing":
            return hearing.prepare(world, Noise(subject.id, FOOTSTEPS, Context()), watcher)
        if self._is_plain(watcher, subject):
            return None
        return situation.spotting_roll(world, watcher, subject, Context())
