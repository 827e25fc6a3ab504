"""The knife: its odds, its wound, and whether it is done in silence."""

import math
from collections import Counter
from collections.abc import Iterator

from msgspec.structs import replace

from actioncount.campaign import knowledge, tasks
from actioncount.campaign.effects import effect_parts
from actioncount.campaign.entry import EventKind, time_text
from actioncount.campaign.phoenix import movement
from actioncount.campaign.phoenix.between import between
from actioncount.campaign.phoenix.fire import attacks
from actioncount.campaign.phoenix.kit import gear, weapons
from actioncount.campaign.phoenix.map import facing, sketching
from actioncount.campaign.phoenix.ruleset import HAND_TO_HAND
from actioncount.campaign.phoenix.senses import awareness, contacts, hearing
from actioncount.campaign.phoenix.wounds import injury, lethality
from actioncount.campaign.play import Play, World
from actioncount.campaign.records.attacks import Recover, Stab
from actioncount.campaign.records.wounds import Wound
from actioncount.campaign.state import Figure
from actioncount.campaign.system import Owed
from actioncount.errors import Lacking, Refusal
from actioncount.rules.phoenix import hits, knives, percentile
from actioncount.rules.phoenix.actions import maximum_speed
from actioncount.rules.phoenix.armoury import KNIFE, MELEE, STAB
from actioncount.rules.phoenix.hits import FACES, Outcome
from actioncount.rules.phoenix.sight import hexes_text
from actioncount.rules.roll import Part, RollKind, Sequel, ShotRoll
from actioncount.rules.tables import Row
from actioncount.rules.working import odds_text, percent, result_text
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


def _knife_in_hand(world: World, attacker: Figure) -> Row:
    found = weapons.knives_of(world, attacker)
    if not (found and attacker.arms and found[0].name == attacker.arms.weapon):
        what, fix = f"{attacker.name} has no knife in hand", f"give {quoted(attacker.name)}"
        choices = [row.name for row in world.book[KNIFE]]
        raise Lacking(what, f"`{fix} combat knife`, say.", fix, {"Knife": ""}, choices=choices)
    return found[0]


def check_reach(world: World, attacker: Figure, stab: Stab) -> None:
    _knife_in_hand(world, attacker)
    attacks.require_a_hand(attacker)
    line = between(world, attacker, target := world.state.figures[stab.target], stab.context)
    if (length := line.required_hexes()) > 1:
        move = f"sneak {quoted(attacker.name)} toward {quoted(target.name)}"
        raise Refusal(
            f"{target.name} is {hexes_text(length)} away, and a knife reaches one: `{move}` first."
        )
    line.require_sight()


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


def _prepare(world: World, attacker: Figure, stab: Stab) -> list[ShotRoll]:
    target, knife = world.state.figures[stab.target], _knife_in_hand(world, attacker)
    parts = [
        Part(title(HAND_TO_HAND), _level(attacker), "the skill's level"),
        knife.part(column="class"),
        *stab.context.parts,
        *effect_parts(attacker, HAND_TO_HAND),
    ]
    total, defence = (
        sum(p.value for p in parts),
        min(_level(target), _BEST_DEFENCE),
    )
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


def _force(world: World, attacker: Figure, stab: Stab) -> tuple[float, str]:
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
    sides, force = _knife_in_hand(world, attacker).whole("die"), _force(world, attacker, stab)[0]
    for name, times in Counter(row.name for row in hits.faces(world.book[STAB], "open")).items():
        location = world.book[STAB][name]
        is_armoured = gear.armour_over(
            world, world.state.figures[stab.target], location.cells["region"]
        )
        for die in range(1, sides + 1):
            impact = 0 if is_armoured else math.floor(die * force)
            yield knives.outcome(location, impact), times / FACES / sides


def declare(play: Play, attacker: Figure, stab: Stab) -> None:
    """It draws a knife that is carried, and turns to the target, if need be."""
    later, target = attacks.ready(play, attacker), play.state.figures[stab.target]
    if target is attacker or target.role == "target":
        raise Refusal(f"{target.name} can't be stabbed by {attacker.name}: name another.")
    contacts.require_seen(play, attacker, target)
    then = later.state.figures[attacker.id]
    for knife in weapons.knives_of(later, then)[:1]:
        if not then.arms or then.arms.weapon != knife.name:
            tasks.enqueue(
                play,
                attacker,
                replace(weapons.drawing(later, then, knife.name), secret=stab.secret),
            )
    attacks.turn_toward(play, later, attacker, target.here.hex, stab.secret)
    later = movement.after_queue(play, attacker)
    then = later.state.figures[attacker.id]
    sketching.ray(play, between(later, then, target))
    check_reach(later, then, stab)
    stab.cost, recover = knives.timing(play.book, _knife_in_hand(later, then), stab.sets)
    play.fields["ends"] = when = attacks.time_of(play, attacker, stab.cost)
    rolls = _prepare(later, then, stab)
    play.foresee(rolls, lambda: _odds_lines(play, later, then, stab, rolls[0], when))
    tasks.enqueue(play, attacker, stab)
    attacker.here.tasks.append(Recover("recover", recover, secret=stab.secret))


def _odds_lines(
    play: Play, later: World, then: Figure, stab: Stab, roll: ShotRoll, when: list[int]
) -> list[str]:
    target, hit = later.state.figures[stab.target], roll.chance / 100
    down = lethality.chance_down(later, target, {0: 1 - hit, 1: hit}, _outcomes(later, then, stab))
    play.fields["targets"] = [{"who": target.name, "hit": hit, "down": down and round(down, 4)}]
    line = f"{target.name}, {_parry(later, then, target, stab)[1]}, at {time_text(when)}"
    if down is not None:
        line += (
            f": down in silence {percent(100 * down)}"
            + ", not counting a blow on armour" * bool(target.worn)
        )
    return [odds_text(roll), line]


def owed(world: World) -> list[Owed[ShotRoll]]:
    return attacks.owed(world, Stab, RollKind.STAB, _prepare, _strike)


def _cut(play: Play, attacker: Figure, stab: Stab, roll: ShotRoll) -> tuple[Wound, Row | None]:
    """Return the wound, and any armour that the blow met."""
    knife, (force, working) = _knife_in_hand(play, attacker), _force(play, attacker, stab)
    die, typed = play.dice.sided(attacker.id, "impact", knife.whole("die"))
    impact = math.floor(die * force)
    roll.sequels.append(
        Sequel("impact", knife.whole("die"), die, f"impact {impact}", typed, working)
    )
    die, typed = play.dice.percentile(attacker.id, f"location {stab.target}")
    location = hits.faces(play.book[STAB], "open")[die]
    piece = gear.armour_over(play, play.state.figures[stab.target], location.cells["region"])
    outcome = knives.outcome(location, 0 if piece else impact)
    harm = (
        f"on {piece.name}"
        if piece
        else f"{outcome.damage:,} damage" + ", disabling" * bool(outcome.disables)
    )
    roll.sequels.append(
        Sequel("location", FACES, die, f"{location.name}, {harm}", typed, location.source)
    )
    roll.location, roll.damage = location.name, None if piece else outcome.damage
    return Wound(
        outcome.damage, location.name, outcome.disables, by=f"{attacker.name}'s {knife.name}"
    ), piece


def _strike(attacker: Figure, stab: Stab, play: Play, rolls: list[ShotRoll]) -> None:
    play.dice.expect_at_most(3)
    target = play.state.figures[stab.target]
    roll, stab.fired = percentile.throw(rolls[0], play.dice, target.id), True
    roll.hits, attacker.here.hiding = int(bool(roll.success)), False
    wound, piece = _cut(play, attacker, stab, roll) if roll.hits else (None, None)
    result = f"{result_text(roll)}: " + (
        f"a hit, {wound.place}{', on armour' * bool(piece)}" if wound else "a miss"
    )
    text = f"{attacker.name} stabs at {target.name}: {result}"
    if wound and piece:
        line = f"wound {quoted(target.name)} DAMAGE {wound.place}"
        text += f". It is {roll.sequels[0].result} against {gear.armour_text(piece)}: type `{line}`"
    if not stab.secret:
        contacts.catch_sight(play, attacker, target)
    told = attacks.told_to_victim(target, attacker, "stabbed at")
    told |= knowledge.to_player(
        attacker, f"{attacker.name} stabs at {knowledge.label(attacker, target)}: {result}"
    )
    play.log(
        EventKind.SHOT,
        text,
        attacker,
        target,
        rolls=rolls,
        told=None if stab.secret else told,
        secret=stab.secret,
        alert=True,
    )
    target.here.grappled = target.able
    attacks.rouse(play, target, "attacked")
    if wound and wound.damage:
        injury.wound(play, target, [wound])


def drop_recovery(play: Play, attacker: Figure, stab: Stab) -> None:
    """A stab that is stopped leaves nothing to recover from."""
    queue = attacker.here.tasks
    attacker.here.tasks = [
        task
        for before, task in zip([None, *queue], queue, strict=False)
        if not isinstance(task, Recover) or isinstance(before, Stab) or task.paid
    ]


def sound_struggles(play: Play) -> None:
    """Anyone whom a knife has not put down by the end of the impulse makes the noise of a brawl."""
    for victim in [figure for figure in play.figures if figure.here.grappled]:
        victim.here.grappled = False
        if victim.able:
            hearing.sound_to_all(play, victim, "brawl")
