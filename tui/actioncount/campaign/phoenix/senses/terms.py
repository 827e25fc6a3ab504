"""The terms of a roll to notice, added up: a watcher's own, a subject's own, and the tables'."""

from functools import cache, lru_cache

import msgspec
from msgspec import Struct

from actioncount.campaign.phoenix.between import between, conditions_for
from actioncount.campaign.phoenix.map import ground
from actioncount.campaign.phoenix.ruleset import OBSERVATION, PERCEPTION, STEALTH
from actioncount.campaign.phoenix.senses import hearing, situation, stealth
from actioncount.campaign.play import World
from actioncount.campaign.state import Figure, Place
from actioncount.geometry.hexes import Hex
from actioncount.rules.phoenix import catalog, percentile, sight, sound
from actioncount.rules.roll import Part
from actioncount.rules.tables import Book, Definitions

FOOTSTEPS = "footsteps"
CERTAIN = 100
_BOUNDS_KEPT = 20_000
_BLINDING = -10
"""Effects on a watcher's sight that add up to this call for a roll, however plain the subject."""


def _sum(parts: list[Part]) -> int:
    return sum([part.value for part in parts])


class Eye(Struct, frozen=True):
    """A watcher's terms."""

    sight: int
    hearing: int
    is_blinded: bool
    has_clear_air: bool
    is_high: bool


class Mark(Struct, frozen=True):
    """A subject's terms."""

    sight: int
    sight_at_best: int
    """A small figure counts as larger behind a low wall."""
    hearing: int
    is_exposed: bool
    is_high: bool


def may_be_plain(eye: Eye, mark: Mark, has_fired: bool) -> bool:
    """It takes no roll to see anyone who fires, or who is upright in the open in good light."""
    return not eye.is_blinded and (has_fired or (mark.is_exposed and eye.has_clear_air))


class Scales:
    """What the tables give, as plain numbers, each looked up once."""

    def __init__(self, book: Book, ruling: str) -> None:
        self.chance = cache(lambda total: percentile.chance_at(book, total))
        self.sight_range = cache(lambda length: sight.sight_range_part(book, length, ruling).value)
        self.sound_range = cache(lambda length: sound.range_part(book, length).value)
        self.movement = cache(lambda *motion: _sum(sight.movement_parts(book, *motion)))
        self.barrier = cache(lambda name: book[catalog.BARRIER][name].whole("modifier"))
        self.at_best = lru_cache(_BOUNDS_KEPT)(self._at_best)

    def _at_best(
        self, eye: Eye, mark: Mark, has_fired: bool, speed: float, length: int
    ) -> tuple[int, int]:
        """Return the chances to see and to hear a subject, if the line between does not hinder."""
        heard = self.chance(eye.hearing + mark.hearing + self.sound_range(length))
        if may_be_plain(eye, mark, has_fired):
            return CERTAIN, heard
        total = eye.sight + mark.sight_at_best + self.sight_range(length)
        return self.chance(total) and self.chance(total + self.movement(length, 0, speed)), heard


@lru_cache(maxsize=2)
def _scales(defined: bytes, ruling: str) -> Scales:
    return Scales(Book(msgspec.json.decode(defined, type=Definitions)), ruling)


def scales_of(world: World) -> Scales:
    return _scales(msgspec.json.encode(world.state.defined), world.switch("sight-range"))


class Terms:
    """Alike figures share one sum. It lasts while figures only move, and effects run out."""

    def __init__(self, world: World) -> None:
        self._world, self._has_places = world, bool(world.scene.places)
        self._is_lit = cache(lambda at: ground.lamp_on(world, at) is not None)
        self._eyes: dict[object, Eye] = {}
        self._marks: dict[object, Mark] = {}
        self._place_ids = cache(lambda at: tuple(p.id for p in ground.places_at(world, at)))

    def eye(self, figure: Figure, at: Hex) -> Eye:
        own = (figure.id, self._place_ids(at) if self._has_places else (), len(figure.effects))
        if (found := self._eyes.get(own)) is None:
            found = self._eyes[own] = self._shared_eye(figure, at)
        return found

    def _shared_eye(self, figure: Figure, at: Hex) -> Eye:
        key = (
            figure.skills.get(OBSERVATION),
            figure.skills.get(PERCEPTION),
            figure.stats.get("int"),
            self._place_ids(at),
            *figure.here.light,
            *[(effect.value, effect.scope) for effect in figure.effects],
        )
        if (found := self._eyes.get(key)) is None:
            found = self._eyes[key] = self._add_eye(figure, ground.places_at(self._world, at))
        return found

    def _add_eye(self, figure: Figure, places: list[Place]) -> Eye:
        world = self._world
        effects = _sum(situation.effects_on(figure, OBSERVATION))
        air = situation.visibility_parts(conditions_for(world, figure))
        return Eye(
            situation.sense_part(world, figure, OBSERVATION).value + effects + _sum(air),
            _sum(hearing.listener_parts(world, figure)),
            effects <= _BLINDING,
            all(part.value >= 0 for part in air),
            any(place.high for place in places),
        )

    def mark(self, figure: Figure, at: Hex) -> Mark:
        here = figure.here
        key = (
            self._is_lit(at),
            here.posture,
            here.cover,
            figure.skills.get(STEALTH) if here.hiding else None,
            figure.feet,
            figure.down and figure.role,
            self._place_ids(at),
        )
        if (found := self._marks.get(key)) is None:
            found = self._marks[key] = self._add_mark(figure, ground.places_at(self._world, at))
        return found

    def _add_mark(self, figure: Figure, places: list[Place]) -> Mark:
        book, here = self._world.book, figure.here
        own, hiding = between(self._world, figure, figure), _sum(stealth.parts(self._world, figure))
        setting = situation.visibility_parts(own.level_of_light) + own.modifiers(situation.SIGHT)
        size = situation.size_part(own, figure).value
        covered = sight.posture_part(book, sight.BEHIND_COVER).value
        steps = book[catalog.SOUND][FOOTSTEPS].whole("modifier")
        is_upright = here.posture in sight.UPRIGHT and not (here.cover or figure.down)
        return Mark(
            _sum(setting) + hiding + size,
            _sum(setting) + hiding + max(size, covered),
            steps + hiding + _sum(own.modifiers(situation.HEARING)),
            is_upright and all(part.value >= 0 for part in setting),
            any(place.high for place in places),
        )
