"""The terms of a roll that come from what the campaign knows and from what was typed."""

from actioncount.campaign.effects import effect_parts
from actioncount.campaign.geography import required_distance
from actioncount.campaign.phoenix.clock.counts import speed_of
from actioncount.campaign.play import World
from actioncount.campaign.state import Context, Figure
from actioncount.errors import Refusal
from actioncount.rules.phoenix import percentile, sight
from actioncount.rules.phoenix.catalog import VISIBILITY
from actioncount.rules.roll import Part, Roll
from actioncount.rules.tables import Row
from actioncount.text import title

OBSERVATION, PERCEPTION, GUN_COMBAT = "observation", "perception", "gun combat"
SIGHT, HEARING, SHOTS = "sight", "hearing", "shots"
LIGHT_LEVELS = ("good", "dusk", "full moon", "half moon", "no moon")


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


def effects_on(figure: Figure, skill: str, *senses: str) -> list[Part]:
    seeing = skill == OBSERVATION or skill.endswith("identification")
    return effect_parts(
        figure, skill, *senses, SIGHT if seeing else HEARING * (skill == PERCEPTION)
    )


def visibility_rows(world: World, looker: Figure, context: Context) -> list[Row]:
    """Rows add, but a typed level of light stands in for the scene's."""
    names = [*world.scene.light, *looker.here.light]
    if any(name in LIGHT_LEVELS for name in context.light):
        names = [name for name in names if name not in LIGHT_LEVELS]
    return [world.book[VISIBILITY][name] for name in dict.fromkeys([*names, *context.light])]


def size_part(world: World, target: Figure | None, context: Context, column: str = "size") -> Part:
    if context.posture:
        return sight.posture_part(world.book, context.posture, column)
    if feet := context.feet or (target and target.feet):
        return sight.feet_part(world.book, feet)
    posture = (target.here.cover or target.here.posture) if target else sight.STANDING
    return sight.posture_part(world.book, posture, column)


def target_speed(target: Figure, context: Context) -> float:
    return speed_of(target) if context.speed is None else context.speed


def sight_parts(world: World, spotter: Figure, target: Figure, context: Context) -> list[Part]:
    hexes = context.hexes or required_distance(world, spotter, target)
    light = visibility_rows(world, spotter, context)
    return [
        sight.sight_range_part(world.book, hexes, world.switch("sight-range")),
        *(row.part() for row in light if row.cells["applies"] != SHOTS),
        size_part(world, target, context),
        *sight.movement_parts(world.book, hexes, speed_of(spotter), target_speed(target, context)),
        *context.parts,
    ]


def typed_parts(world: World, context: Context) -> list[Part]:
    """Return the terms of a check that takes nothing from the scene."""
    parts = [world.book[VISIBILITY][name].part() for name in context.light]
    if context.hexes:
        ruling = world.switch("sight-range")
        parts.insert(0, sight.sight_range_part(world.book, context.hexes, ruling))
    if context.posture or context.feet:
        parts.append(size_part(world, None, context))
    if context.speed:
        if not context.hexes:
            raise Refusal("Table 4D reads speed by range: add one, as in `range 40`.")
        parts += sight.movement_parts(world.book, context.hexes, 0, context.speed)
    return parts + context.parts
