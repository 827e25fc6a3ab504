"""Throwing a grenade or firing a launcher: the odds, and where it comes to rest."""

from functools import partial

from msgspec.structs import replace

from actioncount.campaign import knowledge, tasks
from actioncount.campaign.entry import EventKind, time_text
from actioncount.campaign.phoenix import movement
from actioncount.campaign.phoenix.between import Between, between, sourced
from actioncount.campaign.phoenix.blast import bursting, reach
from actioncount.campaign.phoenix.clock import counts
from actioncount.campaign.phoenix.fire import accuracy, attacks
from actioncount.campaign.phoenix.kit import gear, pace, weapons
from actioncount.campaign.phoenix.map import facing, sketching, walls
from actioncount.campaign.phoenix.map.walls import Crossed
from actioncount.campaign.phoenix.ruleset import GUN_COMBAT
from actioncount.campaign.play import Play, World
from actioncount.campaign.records.attacks import Charge, Throw
from actioncount.campaign.state import Figure, Place
from actioncount.campaign.system import Owed
from actioncount.errors import Lacking, Refusal
from actioncount.geometry import hexes
from actioncount.geometry.hexes import Hex
from actioncount.rules.phoenix import explosives, percentile, sight
from actioncount.rules.phoenix.armoury import LAUNCHER, MARK, THROW
from actioncount.rules.roll import Part, RollKind, Sequel, ShotRoll
from actioncount.rules.working import odds_text, result_text
from actioncount.text import quoted

_LAST_SHORT = 4
"""On a die of 0 to 9."""


def _target(world: World, throw: Throw) -> Figure | Place:
    return reach.spot_at(throw.hex) if throw.hex else world.named(throw.anchor or 0)


def _line(world: World, thrower: Figure, throw: Throw) -> Between:
    return between(world, thrower, _target(world, throw), throw.context)


def _stopping(crossed: list[Crossed], throw: Throw) -> Crossed | None:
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
    line, row = _line(later, then, throw), reach.explosive(later, throw.explosive)
    sketching.ray(play, line)
    row = weapons.armament(later, then)[1].row if throw.launched else row
    if (length := line.required_hexes()) > row.whole("range"):
        raise Refusal(
            f"The {row.name} goes {row.whole('range')} hexes at most, and that is {length:g}."
        )
    if wall := _stopping(line.crossed, throw):
        name = walls.piece_name(later, wall.piece, throw.hex)
        advice = "" if wall.piece.run.roofed or throw.launched else " Add `over` to lob it."
        raise Refusal(f"{then.name} can't get it there: {name} is in the way.{advice}")


def _charge(world: World, thrower: Figure, throw: Throw) -> Charge:
    """Return it as it would lie after a hit."""
    charge = Charge(throw.explosive, throw.hex, throw.anchor)
    if anchor := world.state.figures.get(throw.anchor or 0):
        reach.pin(charge, anchor)
    charge.thrower, charge.by, charge.fuse = thrower.id, thrower.name, throw.fuse
    charge.setting, charge.is_hidden = throw.setting, throw.secret
    return charge


def declare(play: Play, thrower: Figure, throw: Throw, timed: bool) -> None:
    later = attacks.ready(play, thrower)
    then, arming = later.state.figures[thrower.id], throw.cost - throw.aim
    check_kit(later, then, throw)
    _check_way(play, later, then, throw)
    attacks.turn_toward(play, later, thrower, throw.hex, throw.secret)
    if play.previewing:
        later = movement.after_queue(play, thrower)
        then = later.state.figures[thrower.id]

        def odds(aim: int) -> tuple[ShotRoll, list[int]]:
            when = attacks.time_of(play, thrower, arming + aim)
            return prepare(later, then, replace(throw, aim=aim), when[1]), when

        roll, when = odds(throw.aim)
        play.fields["ends"] = when
        times = (
            weapons.armament(later, then)[1].aim_times if throw.launched else play.book[THROW].keys
        )
        fuse = f"; bursts at {time_text(counts.time_of_burst(when, throw.fuse))}" * bool(throw.fuse)
        lines = [odds_text(roll) + fuse] * timed
        aims = attacks.aim_options(play, thrower, times, throw.aim if timed else None, odds)
        lines += reach.describe(play, later, _charge(later, then, throw), thrower.side, [aims])
        play.foresee([roll], lambda: lines)
    attacks.require_timed(timed)
    tasks.enqueue(play, thrower, throw)


def follow(play: Play, thrower: Figure, throw: Throw) -> None:
    facing.follow(thrower, throw.hex)


def owed(world: World) -> list[Owed[ShotRoll]]:
    def prepared(thrower: Figure, throw: Throw) -> list[ShotRoll]:
        return [prepare(world, thrower, throw, world.scene.clock[1])]

    return [
        Owed(
            figure,
            RollKind.THROW,
            partial(prepared, figure, throw),
            partial(_let_go, figure, throw),
            throw.secret,
        )
        for figure, throw in attacks.due(world, Throw)
    ]


def _scatter(play: Play, thrower: Figure, roll: ShotRoll, charge: Charge) -> None:
    length, source = explosives.scatter(play.book, roll.total or 0, roll.roll or 0)
    own, aimed = thrower.here.hex, charge.hex
    if length == 1:
        (die, typed), sides = play.dice.d6(thrower.id, "scatter"), 6
        way, beyond = facing.facing_text(hexes.BEARINGS[die - 1]), 1 if die > sides // 2 else -1
    else:
        (die, typed), sides = play.dice.digit(thrower.id, "short-or-long"), 10
        way, beyond = ("short", -length) if die <= _LAST_SHORT else ("long", length)
    if not (own and aimed):
        way, charge.beyond = "short" if beyond < 0 else "long", beyond
    elif length == 1 or own == aimed:
        charge.hex = hexes.neighbours(aimed)[(die - 1) % 6]
    else:
        charge.hex = hexes.along(own, aimed, max(0, hexes.distance(own, aimed) + beyond))
    roll.sequels.append(
        Sequel("scatter", sides, die, f"{sight.hexes_text(length)} {way}", typed, source)
    )


def _come_to_rest(play: Play, thrower: Figure, throw: Throw, roll: ShotRoll, bound: Hex) -> Hex:
    """It stops at a wall: in the last hex of its way to which the line is clear."""
    way = [at for at in hexes.line(thrower.here.hex or bound, bound) if hexes.is_on_grid(at)]

    def wall_before(at: Hex) -> Crossed | None:
        return _stopping(between(play, thrower, reach.spot_at(at)).crossed, throw)

    if wall := wall_before(way[-1]):
        name = walls.piece_name(play, wall.piece, way[-1])
        roll.sequels.append(Sequel("wall", 0, None, f"it stops at {name}"))
        way = way[: 1 + int(wall.share * (len(way) - 1))]
    return next((at for at in reversed(way) if not wall_before(at)), way[0])


def _let_go(thrower: Figure, throw: Throw, play: Play, rolls: list[ShotRoll]) -> None:
    if throw.fuse:
        play.dice.expect_at_most(2)
    roll, charge, throw.fired = (
        percentile.throw(rolls[0], play.dice),
        _charge(play, thrower, throw),
        True,
    )
    roll.hits, thrower.here.hiding = int(bool(roll.success)), False
    gear.spend(play, thrower, throw)
    pace.reweigh(play, thrower)
    if throw.launched:
        attacks.give_away(play, thrower)
    if not roll.success:
        _scatter(play, thrower, roll, charge)
    if charge.hex:
        charge.hex = _come_to_rest(play, thrower, throw, roll, charge.hex)
    deed = f"{thrower.name} {'fires' if throw.launched else 'throws'} the {throw.explosive} at"
    result = f"{result_text(roll)}: {roll.sequels[0].result if not roll.success else 'on target'}"
    target = _target(play, throw)
    known_as = knowledge.label(thrower, target) if isinstance(target, Figure) else target.name
    is_named = isinstance(target, Figure) or throw.hex or target.revealed
    told = knowledge.to_player(thrower, f"{deed} {known_as if is_named else 'its mark'}: {result}")
    stopped = (
        f", but {roll.sequels[-1].result}" if roll.sequels and roll.sequels[-1].roll is None else ""
    )
    play.log(
        EventKind.SHOT,
        f"{deed} {target.name}: {result}{stopped}",
        thrower,
        rolls=rolls,
        told=None if throw.secret else told,
        secret=throw.secret,
        alert=True,
    )
    bursting.set_down(play, charge)
