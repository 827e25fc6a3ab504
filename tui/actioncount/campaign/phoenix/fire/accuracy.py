"""A shot's accuracy against one figure, and how many rounds it may then put into them."""

from typing import NamedTuple

from actioncount.campaign.effects import effect_parts
from actioncount.campaign.phoenix.between import Between, Term, between, sourced
from actioncount.campaign.phoenix.clock import counts
from actioncount.campaign.phoenix.fire import cover, hitting
from actioncount.campaign.phoenix.kit.weapons import armament
from actioncount.campaign.phoenix.ruleset import GUN_COMBAT
from actioncount.campaign.phoenix.senses import situation
from actioncount.campaign.phoenix.wounds import disability
from actioncount.campaign.play import World
from actioncount.campaign.records.attacks import Aim
from actioncount.campaign.records.context import Context
from actioncount.campaign.state import Figure
from actioncount.rules.phoenix import percentile, shots, sight
from actioncount.rules.phoenix.catalog import STANCE, VISIBILITY
from actioncount.rules.phoenix.hits import Round, Shelter
from actioncount.rules.phoenix.weapons import Pattern, Weapon
from actioncount.rules.roll import Part, RollKind, ShotRoll
from actioncount.rules.tables import Book

_BLIND = "not looking"


class Shot(NamedTuple):
    """All that is known of one figure's chances before any dice."""

    roll: ShotRoll
    target: Figure
    line: Between
    round: Round
    shelter: Shelter
    pattern: Pattern | None
    triple: list[int]
    """For a three-round burst, the roll for each hit."""


def useful_aim(
    world: World, shooter: Figure, aim: int, impulse: int, impulses: int | None
) -> tuple[int, str]:
    """Return the actions that count, where movement allows only so many impulses', and a label."""
    actions = counts.actions_of(world, shooter)
    cap = max(1, sum(actions[impulse - 1 - back] for back in range(impulses))) if impulses else aim
    return (cap, f"aim {cap} of {aim}, moving") if cap < aim else (aim, f"aim {aim}")


def firing_parts(
    line: Between, shooter: Figure, aim: int, target_speed: float, is_blind: bool
) -> list[Part]:
    """Return the terms for stance, visibility and movement, which a throw shares with a shot."""
    book, here, hexes = line.world.book, shooter.here, line.required_hexes()
    grips = [
        Term(book[STANCE][name]) for name in dict.fromkeys([*here.stance, *line.context.stance])
    ]
    conditions = [*grips, *line.light]
    if is_blind and (obstacle := line.obstacle) and _BLIND not in (t.row.name for t in conditions):
        conditions.append(Term(book[VISIBILITY][_BLIND], obstacle))
    return [
        shots.stance_part(book, here.posture, here.braced),
        *(term.part() for term in conditions if shots.applies(term.row.name, aim, hexes)),
        *line.modifiers(situation.SIGHT, situation.SHOTS),
        *sight.movement_parts(book, hexes, here.speed, target_speed),
    ]


def own_parts(shooter: Figure, context: Context) -> list[Part]:
    return [*context.parts, *effect_parts(shooter, GUN_COMBAT, situation.SIGHT, situation.SHOTS)]


def skill_part(world: World, shooter: Figure) -> Part:
    return percentile.skill_part(world.book, GUN_COMBAT, shooter.skills.get(GUN_COMBAT, 0))


def one_handed_parts(world: World, shooter: Figure, weapon: Weapon, context: Context) -> list[Part]:
    is_typed = any(
        name.startswith("one-handed") for name in (*shooter.here.stance, *context.stance)
    )
    if disability.hands(shooter) != 1 or is_typed:
        return []
    return [sourced(world.book[STANCE][weapon.one_handed].part(), "a disabled arm")]


def size_part(line: Between, target: Figure, missile: Round, shelter: Shelter, column: str) -> Part:
    """Cover makes a target smaller only if it would stop the round."""
    book, context = line.world.book, line.context
    if context.feet or target.feet or (context.posture and context.posture not in sight.COVER):
        return situation.size_part(line, target, column)
    if not shelter.cover:
        return sight.posture_part(book, situation.posture_shown(target), column)
    names = " and ".join(layer.name for layer in shelter.cover)
    if shelter.holds_against(missile):
        origin = line.cover.origin if line.cover else ""
        origin = origin or ("" if names == "cover" else f"behind {names}")
        return sourced(sight.posture_part(book, shelter.stance, column), origin)
    part = sight.posture_part(book, situation.posture_shown(target), column)
    return sourced(part, f"PEN {missile.pen:g} goes through {names}")


def _ballistic_limit(weapon: Weapon, hexes: float, accuracy: int) -> list[Part]:
    """Return the term that brings the accuracy down to the most that the weapon allows."""
    cap = weapon.at_range("ballistic", hexes)
    if not cap or accuracy <= int(cap):
        return []
    source = f"{weapon.name}: at most {cap} before target size"
    return [Part("ballistic accuracy", int(cap) - accuracy, source)]


def _read_as_triple(book: Book, roll: ShotRoll, weapon: Weapon, hexes: float) -> list[int]:
    """Return what each hit of a three-round burst needs, and give the roll the first's odds."""
    needs, source = shots.triple_needs(
        book, roll.total or 0, int(weapon.at_range("x3", hexes) or 0)
    )
    if needs:
        roll.needs, roll.chance, roll.source = needs[0], percentile.chance_of(needs[0]), source
    return needs


def prepare(world: World, shooter: Figure, aim: Aim, target: Figure, impulse: int) -> Shot:
    """Work out a shot that goes off in the given impulse of a phase."""
    book, context, (arms, weapon) = world.book, aim.context, armament(world, shooter)
    line = between(world, shooter, target, context)
    hexes, speed = line.required_hexes(), situation.target_speed(world, target, context)
    missile, shelter = weapon.round_at(arms.load, hexes), cover.shelter(line, target, aim.blind)
    hitting.require_pen(world, weapon.name, missile, target, shelter)
    impulses = shots.useful_impulses(book, hexes, shooter.here.speed, speed)
    useful, label = useful_aim(world, shooter, aim.cost, impulse, impulses)
    size = size_part(line, target, missile, shelter, "elevation" if aim.burst else "size")
    if (pattern := weapon.pattern(arms.load, hexes)) and pattern.salm > size.value:
        size = Part("spread of shot", pattern.salm, f"SALM, {weapon.row.source}, over {size.label}")
    always_shown = [
        skill_part(world, shooter),
        Part(label, weapon.aim_modifier(useful), f"{weapon.name}, {weapon.row.source}"),
        line.ranged(sight.range_part(book, hexes)),
    ]
    others = [
        *firing_parts(line, shooter, useful, speed, aim.blind),
        *one_handed_parts(world, shooter, weapon, context),
        size,
        *own_parts(shooter, context),
    ]
    if aim.burst and (in_row := shooter.here.bursts_in_row):
        penalty = -in_row * (weapon.row.maybe("penalty") or 0)
        others.append(Part(f"burst {in_row + 1} in a row", penalty, weapon.name))
    parts = always_shown + [part for part in others if part.value]
    if world.switch("ballistic") == "on":
        parts += _ballistic_limit(weapon, hexes, sum(part.value for part in parts) - size.value)
    roll = percentile.prepare(
        book,
        ShotRoll,
        RollKind.BURST if aim.burst else RollKind.SHOT,
        shooter,
        parts,
        skill=GUN_COMBAT,
        target=target.name,
        column=percentile.SKILL_COLUMN if aim.burst else percentile.SINGLE_SHOT_COLUMN,
    )
    triple = _read_as_triple(book, roll, weapon, hexes) if aim.triple else []
    return Shot(roll, target, line, missile, shelter, pattern, triple)
