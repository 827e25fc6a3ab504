"""The terms of a roll that come from what the campaign knows and from what was typed."""

from actioncount.campaign.effects import effect_parts
from actioncount.campaign.phoenix.between import Between, Term, between, sourced
from actioncount.campaign.phoenix.clock.counts import speed_of
from actioncount.campaign.phoenix.ruleset import OBSERVATION, PERCEPTION
from actioncount.campaign.phoenix.senses import stealth
from actioncount.campaign.play import World
from actioncount.campaign.records.context import Context
from actioncount.campaign.state import Figure
from actioncount.errors import Refusal
from actioncount.rules.phoenix import percentile, sight, sound
from actioncount.rules.phoenix.catalog import VISIBILITY
from actioncount.rules.roll import Part, PercentileRoll, Roll, RollKind
from actioncount.rules.tables import Book
from actioncount.text import title

SIGHT, HEARING, SHOTS = "sight", "hearing", "shots"


def sense_part(world: World, figure: Figure, skill: str) -> Part:
    """Spotting, hearing and identifying fall back to half Intelligence, else level 0."""
    if skill in figure.skills:
        return percentile.skill_part(world.book, skill, figure.skills[skill])
    if "int" in figure.stats:
        return percentile.half_characteristic_part("intelligence", int(figure.stats["int"]))
    return percentile.untrained_part(world.book, skill)


def fallback_text(figure: Figure, roll: Roll) -> str:
    if roll.skill is None or roll.skill in figure.skills:
        return ""
    return (
        f" (no {title(roll.skill)}: {'half Intelligence' if 'int' in figure.stats else 'level 0'})"
    )


def effects_on(figure: Figure, skill: str) -> list[Part]:
    """Return the effects on a skill, and on the sense that it uses."""
    if skill == OBSERVATION or skill.endswith("identification"):
        return effect_parts(figure, skill, SIGHT)
    if skill == PERCEPTION:
        return effect_parts(figure, skill, HEARING)
    return effect_parts(figure, skill)


def _typed_size(book: Book, context: Context, column: str) -> Part | None:
    if context.posture:
        return sight.posture_part(book, context.posture, column)
    return sight.feet_part(book, context.feet) if context.feet else None


def posture_shown(figure: Figure) -> str:
    return "prone" if figure.down and figure.role != "target" else figure.here.posture


def size_part(line: Between, target: Figure, column: str = "size") -> Part:
    book = line.world.book
    if typed := _typed_size(book, line.context, column):
        return typed
    if target.feet:
        return sight.feet_part(book, target.feet)
    row, origin = line.cover or (posture_shown(target), "")
    return sourced(sight.posture_part(book, row, column), origin)


def target_speed(world: World, target: Figure, context: Context) -> float:
    return speed_of(world, target) if context.speed is None else context.speed


def sight_range(world: World, hexes: float) -> Part:
    return sight.sight_range_part(world.book, hexes, world.switch("sight-range"))


def visibility_parts(terms: list[Term]) -> list[Part]:
    """Leave out the rows of 4C that bear only on shots."""
    return [term.part() for term in terms if term.row.cells["applies"] != SHOTS]


def seeing_parts(
    world: World, spotter: Figure, target: Figure, skill: str, context: Context
) -> list[Part]:
    """Return every term of a roll to spot or to identify."""
    line = between(world, spotter, target, context)
    line.require_sight()
    hexes = line.required_hexes()
    return [
        sense_part(world, spotter, skill),
        line.ranged(sight_range(world, hexes)),
        *visibility_parts(line.light),
        *line.modifiers(SIGHT),
        size_part(line, target),
        *sight.movement_parts(
            world.book, hexes, speed_of(world, spotter), target_speed(world, target, context)
        ),
        *stealth.parts(world, target),
        *context.parts,
        *effects_on(spotter, skill),
    ]


def spotting_roll(
    world: World, spotter: Figure, target: Figure, context: Context
) -> PercentileRoll:
    parts = seeing_parts(world, spotter, target, OBSERVATION, context)
    return percentile.prepare(
        world.book,
        PercentileRoll,
        RollKind.SPOT,
        spotter,
        parts,
        skill=OBSERVATION,
        target=target.name,
    )


def typed_parts(world: World, skill: str, context: Context) -> list[Part]:
    """Return the terms of a check that takes nothing from the scene."""
    book, hexes, parts = world.book, context.hexes, []
    if hexes:
        parts.append(
            sound.range_part(book, hexes) if skill == PERCEPTION else sight_range(world, hexes)
        )
    parts += [book[VISIBILITY][name].part() for name in context.light]
    parts += filter(None, [_typed_size(book, context, "size")])
    if context.speed:
        if not hexes:
            raise Refusal("Table 4D reads speed by range: add one, as in `range 40`.")
        parts += sight.movement_parts(book, hexes, 0, context.speed)
    return parts + context.parts
