"""Queuing a throw or a launcher's shot, and working out its odds."""

from msgspec.structs import replace

from actioncount.campaign import tasks
from actioncount.campaign.entry import time_text
from actioncount.campaign.phoenix import movement
from actioncount.campaign.phoenix.between import Between, between, sourced
from actioncount.campaign.phoenix.blast import charges, preview
from actioncount.campaign.phoenix.clock import counts
from actioncount.campaign.phoenix.fire import accuracy, attacks
from actioncount.campaign.phoenix.kit import weapons
from actioncount.campaign.phoenix.map import facing, ground, sketching, walls
from actioncount.campaign.phoenix.map.walls import Crossed
from actioncount.campaign.phoenix.ruleset import GUN_COMBAT
from actioncount.campaign.play import Play, World
from actioncount.campaign.records.attacks import Charge, Throw
from actioncount.campaign.state import Figure, Place
from actioncount.errors import Lacking, Refusal
from actioncount.rules.phoenix import percentile, sight
from actioncount.rules.phoenix.armoury import LAUNCHER, MARK, THROW
from actioncount.rules.roll import Part, RollKind, ShotRoll
from actioncount.rules.working import odds_text
from actioncount.text import quoted


def target_of(world: World, throw: Throw) -> Figure | Place:
    return ground.spot_at(throw.hex) if throw.hex else world.named(throw.anchor or 0)


def _line(world: World, thrower: Figure, throw: Throw) -> Between:
    return between(world, thrower, target_of(world, throw), throw.context)


def first_stop(crossed: list[Crossed], throw: Throw) -> Crossed | None:
    """Return the first wall that it can't pass. A lob clears any that has no roof."""
    solid = (each for each in crossed if each.piece.blocks_sight)
    return next((each for each in solid if each.piece.run.roofed or not throw.lobbed), None)


def check_kit(world: World, thrower: Figure, throw: Throw) -> None:
    attacks.require_a_hand(thrower)
    name = quoted(thrower.name)
    if not throw.launched:
        if throw.explosive not in thrower.carried:
            what, fix = f"{thrower.name} has no {throw.explosive}", f"give {name} {throw.explosive}"
            raise Lacking(what, f"`{fix}`.", fix, {"How many carried": "x"})
        return
    arms, weapon = weapons.armament(world, thrower)
    if weapon.table is not LAUNCHER or weapon.warhead(arms.load) != throw.explosive:
        raise Refusal(f"{thrower.name} has the {weapons.arms_name(arms)} in hand.")
    if not arms.rounds:
        raise Refusal(f"{thrower.name}'s {arms.weapon} is empty: `reload {name}` first.")


def _size(line: Between, throw: Throw) -> Part:
    """A line through a window or a doorway is aimed at that, unless a nearer wall hides it."""
    hidden_from = min((each.share for each in line.crossed if each.piece.blocks_sight), default=1)
    openings = [c.piece for c in line.crossed if c.piece.run.opening and c.share <= hidden_from]
    marks = ["door" if found.door else "window" for found in openings] or [throw.mark or "hex"]
    part = min(
        (line.world.book[MARK][name].part(f"a {name}") for name in marks), key=lambda p: p.value
    )
    return sourced(part, "the line goes through it" if openings else "")


def prepare(world: World, thrower: Figure, throw: Throw, impulse: int) -> ShotRoll:
    book, line = world.book, _line(world, thrower, throw)
    useful, label = accuracy.useful_aim(
        world, thrower, throw.aim, impulse, 1 if thrower.here.speed else None
    )
    aim, grip = book[THROW].at_or_below(useful).part(label), []
    if throw.launched:
        weapon = weapons.armament(world, thrower)[1]
        aim = Part(label, weapon.aim_modifier(useful), f"{weapon.name}, {weapon.row.source}")
        grip = accuracy.one_handed_parts(world, thrower, weapon, throw.context)
    others = [
        *accuracy.firing_parts(line, thrower, useful, 0, is_blind=throw.lobbed),
        *grip,
        _size(line, throw),
        *accuracy.own_parts(thrower, throw.context),
    ]
    ranged = line.ranged(sight.range_part(book, line.required_hexes()))
    return percentile.prepare(
        book,
        ShotRoll,
        RollKind.THROW,
        thrower,
        [
            accuracy.skill_part(world, thrower),
            aim,
            ranged,
            *(part for part in others if part.value),
        ],
        skill=GUN_COMBAT,
        target=line.subject.name,
        column=percentile.SINGLE_SHOT_COLUMN,
    )


def _check_way(play: Play, later: World, then: Figure, throw: Throw) -> None:
    line, row = _line(later, then, throw), charges.explosive_row(later, throw.explosive)
    sketching.ray(play, line)
    if throw.launched:
        row = weapons.armament(later, then)[1].row
    if (length := line.required_hexes()) > row.whole("range"):
        raise Refusal(
            f"The {row.name} goes {row.whole('range')} hexes at most, and that is {length:g}."
        )
    if wall := first_stop(line.crossed, throw):
        name = walls.piece_name(later, wall.piece, throw.hex)
        advice = "" if wall.piece.run.roofed or throw.launched else " Add `over` to lob it."
        raise Refusal(f"{then.name} can't get it there: {name} is in the way.{advice}")


def charge_on_target(world: World, thrower: Figure, throw: Throw) -> Charge:
    charge = Charge(throw.explosive, throw.hex, throw.anchor)
    if anchor := world.state.figures.get(throw.anchor or 0):
        charges.pin(charge, anchor)
    charge.thrower, charge.by, charge.fuse = thrower.id, thrower.name, throw.fuse
    charge.setting, charge.is_hidden = throw.setting, throw.secret
    return charge


def _foresee(play: Play, thrower: Figure, throw: Throw, has_aim_time: bool) -> None:
    later = movement.after_queue(play, thrower)
    then, arming = later.state.figures[thrower.id], throw.cost - throw.aim

    def odds(aim: int) -> tuple[ShotRoll, list[int]]:
        when = attacks.time_of(play, thrower, arming + aim)
        return prepare(later, then, replace(throw, aim=aim), when[1]), when

    roll, when = odds(throw.aim)
    play.fields["ends"] = when
    heading = f"{odds_text(roll)} at {time_text(when)}"
    if throw.fuse:
        heading += f"; bursts at {time_text(counts.time_of_burst(when, throw.fuse))}"
    times = weapons.armament(later, then)[1].aim_times if throw.launched else play.book[THROW].keys
    aims = attacks.aim_options(play, thrower, times, throw.aim if has_aim_time else None, odds)
    # Once an aim time is chosen, the others give their rows to those in reach.
    urgent = [] if has_aim_time else [aims]
    lines = preview.describe(
        play, later, charge_on_target(later, then, throw), thrower.side, urgent
    )
    play.foresee([roll], lambda: [heading, *lines] if has_aim_time else lines)


def declare(play: Play, thrower: Figure, throw: Throw, has_aim_time: bool) -> None:
    """Queue a throw. With no aim time its cost is a stand-in, and only a preview can go on."""
    later = attacks.ready(play, thrower)
    then = later.state.figures[thrower.id]
    check_kit(later, then, throw)
    _check_way(play, later, then, throw)
    attacks.turn_toward(play, later, thrower, throw.hex, throw.secret)
    if play.previewing:
        _foresee(play, thrower, throw, has_aim_time)
    attacks.require_aim_time(has_aim_time)
    tasks.enqueue(play, thrower, throw)


def follow(play: Play, thrower: Figure, throw: Throw) -> None:
    facing.follow(thrower, throw.hex)
