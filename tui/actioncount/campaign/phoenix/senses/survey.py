"""The chance that each figure on the map sees or hears each opponent, as things stand.

There are many pairs, so the terms that belong to one figure are added up once. Those of the line
between two only ever hinder, and are looked up only if the pair could still matter without them.
"""

from collections.abc import Container
from functools import cache
from typing import NamedTuple

from actioncount import limits
from actioncount.campaign.phoenix.between import Between, between
from actioncount.campaign.phoenix.clock.counts import speed_of
from actioncount.campaign.phoenix.map import facing, walls
from actioncount.campaign.phoenix.ruleset import OBSERVATION
from actioncount.campaign.phoenix.senses import awareness, hearing, situation, stealth
from actioncount.campaign.phoenix.senses.awareness import Sense
from actioncount.campaign.play import World
from actioncount.campaign.records.phoenix import Context, Noise, Walk
from actioncount.campaign.state import Figure
from actioncount.errors import Refusal
from actioncount.geometry import hexes
from actioncount.rules.phoenix import catalog, percentile, sight, sound
from actioncount.rules.roll import Part, PercentileRoll

CERTAIN = 100
FOOTSTEPS = "footsteps"
SENSES: tuple[Sense, ...] = ("sight", "hearing")
_BLINDING = -10
"""Effects on a watcher's sight that add up to this call for a roll, however plain the subject."""
_NOWHERE = (0, 0)
_LINE_TABLES = (catalog.BARRIER, catalog.MOVEMENT, catalog.VISIBILITY, catalog.SIZE)


class _Watcher(NamedTuple):
    sight: int
    hearing: int
    is_blinded: bool
    has_clear_air: bool


class _Subject(NamedTuple):
    sight: int
    in_cover: int
    """What `sight` would be behind a low wall, which for a small figure is more."""
    hearing: int
    is_exposed: bool


def _sum(parts: list[Part]) -> int:
    return sum([part.value for part in parts])


def is_walking(figure: Figure) -> bool:
    walk = figure.here.tasks[0] if figure.here.tasks else None
    return isinstance(walk, Walk) and (walk.paid > walk.lead or walk.legs > 0)


class Survey:
    """It lasts while figures move and doors swing, but not if the map or a sheet is changed."""

    def __init__(self, world: World) -> None:
        self.world, book = world, world.book
        self._sides: dict[bool, list[Figure]] = {True: [], False: []}
        for figure in world.figures:
            if figure.here.hex:
                self._sides[awareness.is_with_party(world, figure)].append(figure)
        self._opponents = {
            figure.id: self._sides[not side] for side, own in self._sides.items() for figure in own
        }
        self._pairs = len(self._sides[True]) * len(self._sides[False])
        self._layout = walls.layout_of(world)
        places = world.scene.places.values()
        self._veils = [p.area for p in places if p.area and set(p.light) - set(sight.LIGHT_LEVELS)]
        self._has_barriers = any(place.barriers for place in places)
        # A campaign's own rows could make a line help, and then no pair can be ruled out early.
        self._may_prune = not any(table.name in world.state.defined for table in _LINE_TABLES)
        self._chance = cache(lambda total: percentile.chance_at(book, total))
        self._sight_range = cache(lambda length: situation.sight_range(world, length).value)
        self._sound_range = cache(lambda length: sound.range_part(book, length).value)
        self._watchers: dict[object, _Watcher] = {}
        self._subjects: dict[object, _Subject] = {}
        self.update()

    def update(self, fired: Container[int] = (), stepped: Container[int] = ()) -> None:
        """Take in a count: who fired in it, and who entered a hex."""
        world = self.world
        self._fired, self._stepped = fired, stepped
        self._speeds: dict[int, float] = {}
        self._lighting = tuple(world.scene.doors.items()) if world.terrain.lamps else ()
        self._with_own_steps = {n.source for n in world.scene.noises if FOOTSTEPS in n.sound}

    @property
    def is_few_enough(self) -> bool:
        return self._pairs <= limits.PAIRS_SENSED

    def require_few_enough(self) -> None:
        if not self.is_few_enough:
            raise Refusal(
                f"The map has {self._pairs:,} pairs of opponents, and senses run for at most "
                f"{limits.PAIRS_SENSED:,}: take some off it, or type `rule senses manual`."
            )

    def opponents(self, figure: Figure) -> list[Figure]:
        return self._opponents.get(figure.id, [])

    def unseen(self, watcher: Figure) -> list[Figure]:
        seen = set(watcher.here.sees)
        return [f for f in self.opponents(watcher) if f.id not in seen] if watcher.able else []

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

    def _watcher(self, figure: Figure) -> _Watcher:
        world, here = self.world, figure.here
        key = (figure.id, here.hex if world.scene.places else None, len(figure.effects))
        if (found := self._watchers.get(key)) is None:
            effects = _sum(situation.effects_on(figure, OBSERVATION))
            air = situation.visibility_parts(between(world, figure, figure).conditions)
            found = self._watchers[key] = _Watcher(
                situation.sense_part(world, figure, OBSERVATION).value + effects + _sum(air),
                _sum(hearing.listener_parts(world, figure)),
                effects <= _BLINDING,
                all(part.value >= 0 for part in air),
            )
        return found

    def _subject(self, figure: Figure) -> _Subject:
        world, here = self.world, figure.here
        key = (figure.id, here.hex, here.posture, here.cover, here.hiding, self._lighting)
        if (found := self._subjects.get(key)) is None:
            own, hiding = between(world, figure, figure), _sum(stealth.parts(world, figure))
            setting = situation.visibility_parts(own.level_of_light) + own.modifiers(
                situation.SIGHT
            )
            steps = world.book[catalog.SOUND][FOOTSTEPS].whole("modifier")
            is_upright = here.posture in sight.UPRIGHT and not (here.cover or figure.down)
            found = self._subjects[key] = _Subject(
                _sum(setting) + hiding + situation.size_part(own, figure).value,
                _sum(setting) + hiding + sight.posture_part(world.book, sight.BEHIND_COVER).value,
                steps + hiding + _sum(own.modifiers(situation.HEARING)),
                is_upright and all(part.value >= 0 for part in setting),
            )
        return found

    def chance(self, sense: Sense, watcher: Figure, subject: Figure, above: int = 0) -> int:
        """Return it out of 100. One that is no more than `above` may be given as 0."""
        if sense == "sight":
            return self.sight(watcher, subject, above)
        return self.hearing(watcher, subject, above) if self.makes_footsteps(subject) else 0

    def sight(self, watcher: Figure, subject: Figure, above: int = 0) -> int:
        start, end = watcher.here.hex or _NOWHERE, subject.here.hex or _NOWHERE
        eye, mark = self._watcher(watcher), self._subject(subject)
        length = hexes.distance(start, end) or 1
        total = eye.sight + self._sight_range(length)
        is_plain = not eye.is_blinded and (
            subject.id in self._fired or (mark.is_exposed and eye.has_clear_air)
        )
        at_best = CERTAIN if is_plain else self._chance(total + max(mark.sight, mark.in_cover))
        if (self._may_prune and at_best <= above) or not facing.is_in_view(
            self.world, watcher, end
        ):
            return 0
        if self._layout.index.between(start, end) or any(
            veil.is_crossed(start, end) for veil in self._veils
        ):
            if not between(self.world, watcher, subject).has_sight:
                return 0
            return roll.chance if (roll := self.roll("sight", watcher, subject)) else CERTAIN
        if is_plain:
            return CERTAIN
        speeds = self.speed(watcher), self.speed(subject)
        moving = _sum(sight.movement_parts(self.world.book, length, *speeds))
        return self._chance(total + mark.sight + moving)

    def hearing(self, watcher: Figure, subject: Figure, above: int = 0) -> int:
        """Return the chance of hearing the subject's footsteps, if it makes any."""
        start, end = watcher.here.hex or _NOWHERE, subject.here.hex or _NOWHERE
        total = self._watcher(watcher).hearing + self._subject(subject).hearing
        total += self._sound_range(hexes.distance(start, end) or 1)
        if self._may_prune and self._chance(total) <= above:
            return 0
        if self._has_barriers or self._layout.index.between(start, end):
            barriers = between(self.world, watcher, subject).barriers
            total += sum(term.row.whole("modifier") for term in barriers)
        return self._chance(total)

    def _is_plain(self, line: Between, watcher: Figure, subject: Figure) -> bool:
        """It takes no roll to see anyone who fires, or who is upright in the open in good light."""
        if self._watcher(watcher).is_blinded:
            return False
        is_clear = all(part.value >= 0 for part in situation.visibility_parts(line.light))
        is_exposed = self._subject(subject).is_exposed and is_clear and not line.cover
        return is_exposed or subject.id in self._fired

    def roll(self, sense: Sense, watcher: Figure, subject: Figure) -> PercentileRoll | None:
        """Return the whole working for a pair that has a chance; None if it takes no roll."""
        world = self.world
        if sense == "hearing":
            return hearing.prepare(world, Noise(subject.id, FOOTSTEPS, Context()), watcher)
        if self._is_plain(between(world, watcher, subject), watcher, subject):
            return None
        return situation.spotting_roll(world, watcher, subject, Context())
