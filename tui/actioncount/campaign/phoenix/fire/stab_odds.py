"""A stab's odds: of landing, and of what it then does."""

import math
from collections import Counter
from collections.abc import Iterator

from actioncount.campaign.effects import effect_parts
from actioncount.campaign.entry import time_text
from actioncount.campaign.phoenix.kit import gear, weapons
from actioncount.campaign.phoenix.map import facing
from actioncount.campaign.phoenix.ruleset import HAND_TO_HAND
from actioncount.campaign.phoenix.senses import awareness
from actioncount.campaign.phoenix.wounds import lethality
from actioncount.campaign.play import Play, World
from actioncount.campaign.records.attacks import Stab
from actioncount.campaign.state import Figure
from actioncount.errors import Lacking
from actioncount.rules.phoenix import hits, knives, percentile
from actioncount.rules.phoenix.actions import maximum_speed
from actioncount.rules.phoenix.armoury import KNIFE, MELEE, STAB
from actioncount.rules.phoenix.hits import FACES, Outcome
from actioncount.rules.roll import Part, RollKind, ShotRoll
from actioncount.rules.tables import Row
from actioncount.rules.working import odds_text, percent
from actioncount.text import quoted, title

_BEST_DEFENCE = 5


def _level(figure: Figure) -> int:
    """Sheets also call the skill Hand-to-Hand, or Hand to Hand Combat."""
    named = (
        level
        for skill, level in figure.skills.items()
        if skill.replace("-", " ").startswith(HAND_TO_HAND)
    )
    return max(named, default=0)


def knife_in_hand(world: World, attacker: Figure) -> Row:
    found = weapons.knives_of(world, attacker)
    if not (found and attacker.arms and found[0].name == attacker.arms.weapon):
        what, fix = f"{attacker.name} has no knife in hand", f"give {quoted(attacker.name)}"
        choices = [row.name for row in world.book[KNIFE]]
        raise Lacking(what, f"`{fix} combat knife`, say.", fix, {"Knife": ""}, choices=choices)
    return found[0]


def _parry(world: World, attacker: Figure, target: Figure, stab: Stab) -> tuple[int, str]:
    if stab.parry:
        return (
            stab.parry,
            "from behind" if stab.parry == knives.SURPRISED else f"parry {stab.parry}",
        )
    if (at := attacker.here.hex) and not facing.is_in_view(world, target, at):
        return knives.SURPRISED, "from behind"
    # A player can't know whether he is unaware, so her own odds are for someone who is not.
    if target.down or (not world.actor and awareness.awareness_of(world, target) == "unaware"):
        return knives.SURPRISED, "unaware"
    return knives.NOT_PARRYING, "not parrying"


def prepare(world: World, attacker: Figure, stab: Stab) -> list[ShotRoll]:
    target, knife = world.state.figures[stab.target], knife_in_hand(world, attacker)
    parts = [
        Part(title(HAND_TO_HAND), _level(attacker), "the skill's level"),
        knife.part(column="class"),
        *stab.context.parts,
        *effect_parts(attacker, HAND_TO_HAND),
    ]
    total = sum(p.value for p in parts)
    defence = min(_level(target), _BEST_DEFENCE)
    column, reason = _parry(world, attacker, target, stab)
    needs = knives.needs(world.book, total, defence, column)
    source = f"{MELEE.source}, against skill {defence}, {reason}"
    chance, name = percentile.chance_of(needs), attacker.name
    return [
        ShotRoll(
            RollKind.STAB,
            name,
            chance,
            target.name,
            HAND_TO_HAND,
            parts,
            total,
            needs,
            source,
            attacker.id,
        )
    ]


def force_of(world: World, attacker: Figure, stab: Stab) -> tuple[float, str]:
    """Return what multiplies the knife's die, and the working."""
    stats, load, stroke = attacker.stats, gear.load_of(world, attacker), knives.STROKES[stab.sets]
    is_known = "str" in stats and "agi" in stats and load is not None
    speed = is_known and maximum_speed(world.book, int(stats["str"]), int(stats["agi"]), load or 0)
    if not speed:
        return stroke, f"stroke {stroke:g} x bonus 1, with no Maximum Speed known"
    factor = int(stats["agi"]) + percentile.skill_odds(world.book, _level(attacker))
    bonus = knives.damage_bonus(world.book, speed, factor)
    return (
        stroke * bonus,
        f"stroke {stroke:g} x bonus {bonus:g}, for Maximum Speed {speed} and factor {factor}",
    )


def _outcomes(world: World, attacker: Figure, stab: Stab) -> Iterator[tuple[Outcome, float]]:
    """A blow that meets armour is the referee's to judge, and counts as nothing here."""
    sides, force = knife_in_hand(world, attacker).whole("die"), force_of(world, attacker, stab)[0]
    for name, times in Counter(row.name for row in hits.faces(world.book[STAB], "open")).items():
        location = world.book[STAB][name]
        is_armoured = gear.armour_over(
            world, world.state.figures[stab.target], location.cells["region"]
        )
        for die in range(1, sides + 1):
            impact = 0 if is_armoured else math.floor(die * force)
            yield knives.outcome(location, impact), times / FACES / sides


def preview_lines(
    play: Play, later: World, then: Figure, stab: Stab, roll: ShotRoll, when: list[int]
) -> list[str]:
    target, hit = later.state.figures[stab.target], roll.chance / 100
    down = lethality.chance_down(later, target, {0: 1 - hit, 1: hit}, _outcomes(later, then, stab))
    play.fields["targets"] = [{"who": target.name, "hit": hit, "down": down and round(down, 4)}]
    line = f"{target.name}, {_parry(later, then, target, stab)[1]}, at {time_text(when)}"
    if down is not None:
        line += f": down in silence {percent(100 * down)}"
        if target.worn:
            line += ", not counting a blow on armour"
    return [odds_text(roll), line]
