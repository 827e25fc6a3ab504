"""The knife: queuing a stab, rolling it, and whether it is done in silence."""

import math

from msgspec.structs import replace

from actioncount.campaign import knowledge, tasks
from actioncount.campaign.phoenix import movement
from actioncount.campaign.phoenix.between import between
from actioncount.campaign.phoenix.fire import attacks, hitting, stab_odds
from actioncount.campaign.phoenix.kit import gear, weapons
from actioncount.campaign.phoenix.map import sketching
from actioncount.campaign.phoenix.senses import contacts, hearing
from actioncount.campaign.phoenix.wounds import injury
from actioncount.campaign.play import Play, World
from actioncount.campaign.records.attacks import Recover, Stab
from actioncount.campaign.records.wounds import Wound
from actioncount.campaign.state import Figure
from actioncount.campaign.system import Owed
from actioncount.errors import Refusal
from actioncount.rules.phoenix import hits, knives, percentile
from actioncount.rules.phoenix.armoury import STAB
from actioncount.rules.phoenix.hits import FACES
from actioncount.rules.phoenix.sight import hexes_text
from actioncount.rules.roll import RollKind, Sequel, ShotRoll
from actioncount.rules.tables import Row
from actioncount.rules.working import result_text
from actioncount.text import quoted


def check_reach(world: World, attacker: Figure, stab: Stab) -> None:
    stab_odds.knife_in_hand(world, attacker)
    attacks.require_a_hand(attacker)
    line = between(world, attacker, target := world.state.figures[stab.target], stab.context)
    if (length := line.required_hexes()) > 1:
        move = f"sneak {quoted(attacker.name)} toward {quoted(target.name)}"
        raise Refusal(
            f"{target.name} is {hexes_text(length)} away, and a knife reaches one: `{move}` first."
        )
    line.require_sight()


def declare(play: Play, attacker: Figure, stab: Stab) -> None:
    """It draws a knife that is carried, and turns to the target, if need be."""
    later, target = attacks.ready(play, attacker), play.state.figures[stab.target]
    if target is attacker or target.role == "target":
        raise Refusal(f"{target.name} can't be stabbed by {attacker.name}: name another.")
    contacts.require_seen(play, attacker, target)
    then = later.state.figures[attacker.id]
    knife = next(iter(weapons.knives_of(later, then)), None)
    if knife and not (then.arms and then.arms.weapon == knife.name):
        drawing = weapons.drawing(later, then, knife.name)
        tasks.enqueue(play, attacker, replace(drawing, secret=stab.secret))
    attacks.turn_toward(play, later, attacker, target.here.hex, stab.secret)
    later = movement.after_queue(play, attacker)
    then = later.state.figures[attacker.id]
    sketching.ray(play, between(later, then, target))
    check_reach(later, then, stab)
    stab.cost, recover = knives.timing(play.book, stab_odds.knife_in_hand(later, then), stab.sets)
    play.fields["ends"] = when = attacks.time_of(play, attacker, stab.cost)
    rolls = stab_odds.prepare(later, then, stab)
    play.foresee(rolls, lambda: stab_odds.preview_lines(play, later, then, stab, rolls[0], when))
    tasks.enqueue(play, attacker, stab)
    attacker.here.tasks.append(Recover("recover", recover, secret=stab.secret))


def owed(world: World) -> list[Owed[ShotRoll]]:
    return attacks.owed(world, Stab, RollKind.STAB, stab_odds.prepare, _strike)


def _cut(play: Play, attacker: Figure, stab: Stab, roll: ShotRoll) -> tuple[Wound, Row | None]:
    """Return the wound, and any armour that the blow met."""
    knife = stab_odds.knife_in_hand(play, attacker)
    force, working = stab_odds.force_of(play, attacker, stab)
    die, typed = play.dice.sided(attacker.id, "impact", knife.whole("die"))
    impact = math.floor(die * force)
    roll.sequels.append(
        Sequel("impact", knife.whole("die"), die, f"impact {impact}", typed, working)
    )
    die, typed = play.dice.percentile(attacker.id, f"location {stab.target}")
    location = hits.faces(play.book[STAB], "open")[die]
    armour = gear.armour_over(play, play.state.figures[stab.target], location.cells["region"])
    outcome = knives.outcome(location, 0 if armour else impact)
    harm = f"on {armour.name}" if armour else hitting.damage_text(outcome)
    roll.sequels.append(
        Sequel("location", FACES, die, f"{location.name}, {harm}", typed, location.source)
    )
    roll.location, roll.damage = location.name, None if armour else outcome.damage
    by = f"{attacker.name}'s {knife.name}"
    return Wound(outcome.damage, location.name, outcome.disables, by=by), armour


def _strike(attacker: Figure, stab: Stab, play: Play, rolls: list[ShotRoll]) -> None:
    play.dice.expect_at_most(3)
    target = play.state.figures[stab.target]
    roll = percentile.throw(rolls[0], play.dice, target.id)
    roll.hits = 1 if roll.success else 0
    stab.fired, attacker.here.hiding = True, False
    wound, armour = _cut(play, attacker, stab, roll) if roll.hits else (None, None)
    if not stab.secret:
        contacts.catch_sight(play, attacker, target)
    _log(play, attacker, stab, roll, wound, armour)
    target.here.grappled = target.able
    attacks.rouse(play, target, "attacked")
    if wound and wound.damage:
        injury.wound(play, target, [wound])


def _log(
    play: Play,
    attacker: Figure,
    stab: Stab,
    roll: ShotRoll,
    wound: Wound | None,
    armour: Row | None,
) -> None:
    target = play.state.figures[stab.target]
    result = f"{result_text(roll)}: {f'a hit, {wound.place}' if wound else 'a miss'}"
    advice = ""
    if wound and armour:
        result += ", on armour"
        impact, line = roll.sequels[0].result, f"wound {quoted(target.name)} DAMAGE {wound.place}"
        advice = f". It is {impact} against {gear.armour_text(armour)}: type `{line}`"
    deed = f"{attacker.name} stabs at"
    told = attacks.told_to_victim(target, attacker, "stabbed at")
    told |= knowledge.to_player(attacker, f"{deed} {knowledge.label(attacker, target)}: {result}")
    text = f"{deed} {target.name}: {result}{advice}"
    attacks.log(play, stab, text, attacker, target, roll=roll, told=told)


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
