"""The chance that each figure on the map sees or hears each opponent, as things stand.

There are many pairs, so the terms that belong to one figure are added up once. Those of the line
between two only ever hinder, and are looked up only if the pair could still matter without them.
"""

from collections.abc import Container
from functools import cache, partial
from typing import NamedTuple

from actioncount import limits
from actioncount.campaign.phoenix.between import between, conditions_for
from actioncount.campaign.phoenix.clock.counts import speed_of
from actioncount.campaign.phoenix.map import facing, ground, walls
from actioncount.campaign.phoenix.map.walls import Piece
from actioncount.campaign.phoenix.ruleset import OBSERVATION, STEALTH
from actioncount.campaign.phoenix.senses import awareness, hearing, situation, stealth
from actioncount.campaign.phoenix.senses.awareness import Sense
from actioncount.campaign.play import World
from actioncount.campaign.records.context import Context
from actioncount.campaign.records.moves import Walk
from actioncount.campaign.records.senses import Noise
from actioncount.campaign.state import Figure
from actioncount.errors import Refusal
from actioncount.geometry import hexes
from actioncount.geometry.hexes import Hex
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
    is_high: bool


class _Subject(NamedTuple):
    sight: int
    sight_at_best: int
    """A small figure counts as larger behind a low wall."""
    hearing: int
    is_exposed: bool
    is_high: bool


def _sum(parts: list[Part]) -> int:
    return sum([part.value for part in parts])


def is_walking(figure: Figure) -> bool:
    walk = figure.here.tasks[0] if figure.here.tasks else None
    return isinstance(walk, Walk) and walk.is_under_way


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
        self._layout, self._has_lamps = walls.layout_of(world), bool(world.terrain.lamps)
        places = world.scene.places.values()
        self._veils = [p.area for p in places if p.area and set(p.light) - set(sight.LIGHT_LEVELS)]
        self._has_barriers = any(place.barriers for place in places)
        # A campaign's own rows could make a line help, and then no pair can be ruled out early.
        self._may_prune = not any(table.name in world.state.defined for table in _LINE_TABLES)
        self._chance = cache(lambda total: percentile.chance_at(book, total))
        self._sight_range = cache(lambda length: situation.sight_range(world, length).value)
        self._sound_range = cache(lambda length: sound.range_part(book, length).value)
        self._movement = cache(lambda *motion: _sum(sight.movement_parts(book, *motion)))
        self._barrier = cache(lambda name: book[catalog.BARRIER][name].whole("modifier"))
        self._watchers: dict[object, _Watcher] = {}
        self._subjects: dict[object, _Subject] = {}
        self.update()

    def update(self, fired: Container[int] = (), stepped: Container[int] = ()) -> None:
        """Take in a count: who fired in it, and who entered a hex."""
        world = self.world
        self._fired, self._stepped = fired, stepped
        self._speeds: dict[int, float] = {}
        self._as_watcher: dict[int, tuple[Figure, _Watcher]] = {}
        self._as_subject: dict[int, tuple[Figure, _Subject]] = {}
        self._piece = cache(partial(walls.piece, world, self._layout))
        self._blocks = cache(lambda number: self._piece(number).blocks_sight)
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

    def senses_for(self, subject: Figure) -> tuple[Sense, ...]:
        return SENSES if self.makes_footsteps(subject) else SENSES[:1]

    def _watcher(self, figure: Figure) -> _Watcher:
        if known := self._as_watcher.get(id(figure)):
            return known[1]
        world, here = self.world, figure.here
        key = (figure.id, here.hex if world.scene.places else None, len(figure.effects))
        if (found := self._watchers.get(key)) is None:
            effects = _sum(situation.effects_on(figure, OBSERVATION))
            air = situation.visibility_parts(conditions_for(world, figure))
            found = self._watchers[key] = _Watcher(
                situation.sense_part(world, figure, OBSERVATION).value + effects + _sum(air),
                _sum(hearing.listener_parts(world, figure)),
                effects <= _BLINDING,
                all(part.value >= 0 for part in air),
                any(place.high for place in ground.places_around(world, figure)),
            )
        self._as_watcher[id(figure)] = figure, found
        return found

    def _subject(self, figure: Figure) -> _Subject:
        if known := self._as_subject.get(id(figure)):
            return known[1]
        here, at = figure.here, figure.here.hex or _NOWHERE
        places = ground.places_at(self.world, at)
        is_lit = self._has_lamps and ground.lamp_on(self.world, at) is not None
        hiding = here.hiding and figure.skills.get(STEALTH)
        key = (
            is_lit,
            situation.posture_shown(figure),
            here.cover,
            hiding,
            figure.feet,
            figure.down,
            *(p.id for p in places),
        )
        if (found := self._subjects.get(key)) is None:
            found = self._subjects[key] = self._measure(figure, any(place.high for place in places))
        self._as_subject[id(figure)] = figure, found
        return found

    def _measure(self, figure: Figure, is_high: bool) -> _Subject:
        book, here = self.world.book, figure.here
        own, hiding = between(self.world, figure, figure), _sum(stealth.parts(self.world, figure))
        setting = situation.visibility_parts(own.level_of_light) + own.modifiers(situation.SIGHT)
        size, covered = (
            situation.size_part(own, figure),
            sight.posture_part(book, sight.BEHIND_COVER),
        )
        steps = book[catalog.SOUND][FOOTSTEPS].whole("modifier")
        is_upright = here.posture in sight.UPRIGHT and not (here.cover or figure.down)
        return _Subject(
            _sum(setting) + hiding + size.value,
            _sum(setting) + hiding + max(size.value, covered.value),
            steps + hiding + _sum(own.modifiers(situation.HEARING)),
            is_upright and all(part.value >= 0 for part in setting),
            is_high,
        )

    def _blocker(self, watcher: Figure, subject: Figure, start: Hex, end: Hex) -> Piece | None:
        """Return some wall or shut door between two figures on level ground."""
        index, known, pair = self._layout.index, self._layout.last_blocker, (watcher.id, subject.id)
        number = known.get(pair)
        if number is None or not (index.is_crossed(number, start, end) and self._blocks(number)):
            if (number := index.any_between(start, end, self._blocks)) is None:
                return None
            known[pair] = number
        return self._piece(number)

    def at_best(self, sense: Sense, watcher: Figure, subject: Figure) -> int:
        """Return a chance that is quick to find, and no less than the true one."""
        if not self._may_prune:
            return CERTAIN
        eye, mark = self._watcher(watcher), self._subject(subject)
        length = hexes.distance(watcher.here.hex or _NOWHERE, subject.here.hex or _NOWHERE) or 1
        if sense == "hearing":
            return self._chance(eye.hearing + mark.hearing + self._sound_range(length))
        if self._may_be_plain(eye, mark, subject):
            return CERTAIN
        return self._chance(eye.sight + mark.sight_at_best + self._sight_range(length))

    def _may_be_plain(self, eye: _Watcher, mark: _Subject, subject: Figure) -> bool:
        """It takes no roll to see anyone who fires, or who is upright in the open in good light."""
        is_exposed = mark.is_exposed and eye.has_clear_air
        return not eye.is_blinded and (is_exposed or subject.id in self._fired)

    def chance(self, sense: Sense, watcher: Figure, subject: Figure, above: int = 0) -> int:
        """Return it out of 100. One that is no more than `above` may be given as 0.

        For hearing, it is that of the subject's footsteps, if it made any.
        """
        if self.at_best(sense, watcher, subject) <= above:
            return 0
        start, end = watcher.here.hex or _NOWHERE, subject.here.hex or _NOWHERE
        eye, mark = self._watcher(watcher), self._subject(subject)
        is_level = self._layout.pieces and not (eye.is_high or mark.is_high)
        wall = self._blocker(watcher, subject, start, end) if is_level else None
        if sense == "sight":
            return 0 if wall else self._sight(watcher, subject, start, end)
        total = eye.hearing + mark.hearing + self._sound_range(hexes.distance(start, end) or 1)
        one_wall = self._barrier(wall.barrier) if wall and wall.barrier else 0
        if self._may_prune and self._chance(total + one_wall) <= above:
            return 0
        if self._has_barriers or self._layout.index.between(start, end):
            total += between(self.world, watcher, subject).muffling
        return self._chance(total)

    def _sight(self, watcher: Figure, subject: Figure, start: Hex, end: Hex) -> int:
        if not facing.is_in_view(self.world, watcher, end):
            return 0
        if self._layout.index.between(start, end) or any(
            v.is_crossed(start, end) for v in self._veils
        ):
            if not between(self.world, watcher, subject).has_sight:
                return 0
            return roll.chance if (roll := self.roll("sight", watcher, subject)) else CERTAIN
        eye, mark, length = (
            self._watcher(watcher),
            self._subject(subject),
            hexes.distance(start, end) or 1,
        )
        if self._may_be_plain(eye, mark, subject):
            return CERTAIN
        moving = self._movement(length, self.speed(watcher), self.speed(subject))
        return self._chance(eye.sight + mark.sight + self._sight_range(length) + moving)

    def _is_plain(self, watcher: Figure, subject: Figure) -> bool:
        if not self._may_be_plain(self._watcher(watcher), self._subject(subject), subject):
            return False
        line = between(self.world, watcher, subject)
        is_clear = all(part.value >= 0 for part in situation.visibility_parts(line.light))
        return subject.id in self._fired or (is_clear and not line.cover)

    def roll(self, sense: Sense, watcher: Figure, subject: Figure) -> PercentileRoll | None:
        """Return the whole working for a pair that has a chance; None if it takes no roll."""
        world = self.world
        if sense == "hearing":
            return hearing.prepare(world, Noise(subject.id, FOOTSTEPS, Context()), watcher)
        if self._is_plain(watcher, subject):
            return None
        return situation.spotting_roll(world, watcher, subject, Context())
