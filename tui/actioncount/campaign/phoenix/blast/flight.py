"""Rolling a throw or a launched round, and finding where it comes to rest."""

from actioncount.campaign import knowledge
from actioncount.campaign.phoenix.between import between
from actioncount.campaign.phoenix.blast import fuses, throwing
from actioncount.campaign.phoenix.fire import attacks
from actioncount.campaign.phoenix.kit import gear, pace
from actioncount.campaign.phoenix.map import facing, ground, walls
from actioncount.campaign.phoenix.map.walls import Crossed
from actioncount.campaign.play import Play, World
from actioncount.campaign.records.attacks import Charge, Throw
from actioncount.campaign.state import Figure
from actioncount.campaign.system import Owed
from actioncount.geometry import hexes
from actioncount.geometry.hexes import Hex
from actioncount.rules.phoenix import explosives, percentile, sight
from actioncount.rules.roll import RollKind, Sequel, ShotRoll
from actioncount.rules.working import result_text

_LAST_SHORT = 4
"""On a die of 0 to 9, a miss falls short on this or less."""


def owed(world: World) -> list[Owed[ShotRoll]]:
    return attacks.owed(world, Throw, RollKind.THROW, _prepare, _let_go)


def _prepare(world: World, thrower: Figure, throw: Throw) -> list[ShotRoll]:
    return [throwing.prepare(world, thrower, throw, world.scene.clock[1])]


def _scatter(play: Play, thrower: Figure, roll: ShotRoll, charge: Charge) -> Sequel:
    """Move a charge that has missed, and return the die that says which way."""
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
    return Sequel("scatter", sides, die, f"{sight.hexes_text(length)} {way}", typed, source)


def _come_to_rest(
    play: Play, thrower: Figure, throw: Throw, bound_for: Hex
) -> tuple[Hex, Sequel | None]:
    """Return the last hex of its way to which the line is clear, and a note of any wall hit."""
    start = thrower.here.hex or bound_for
    way = [at for at in hexes.line(start, bound_for) if hexes.is_on_grid(at)]

    def wall_before(at: Hex) -> Crossed | None:
        return throwing.first_stop(between(play, thrower, ground.spot_at(at)).crossed, throw)

    stop = None
    if wall := wall_before(way[-1]):
        stop = Sequel("wall", 0, None, f"it stops at {walls.piece_name(play, wall.piece, way[-1])}")
        way = way[: 1 + int(wall.share * (len(way) - 1))]
    return next((at for at in reversed(way) if not wall_before(at)), way[0]), stop


def _let_go(thrower: Figure, throw: Throw, play: Play, rolls: list[ShotRoll]) -> None:
    if throw.fuse:  # With none, further dice are for its burst.
        play.dice.expect_at_most(2)
    roll = percentile.throw(rolls[0], play.dice)
    roll.hits = 1 if roll.success else 0
    charge = throwing.charge_on_target(play, thrower, throw)
    throw.fired, thrower.here.hiding = True, False
    gear.spend(play, thrower, throw)
    pace.reweigh(play, thrower)
    if throw.launched:
        attacks.give_away(play, thrower)
    scatter = None if roll.success else _scatter(play, thrower, roll, charge)
    stop = None
    if charge.hex:
        charge.hex, stop = _come_to_rest(play, thrower, throw, charge.hex)
    roll.sequels += filter(None, [scatter, stop])
    _log(play, thrower, throw, roll, scatter, stop)
    fuses.set_down(play, charge)


def _log(
    play: Play,
    thrower: Figure,
    throw: Throw,
    roll: ShotRoll,
    scatter: Sequel | None,
    stop: Sequel | None,
) -> None:
    """The thrower's player is not told of the wall, which she may not know of."""
    deed = f"{thrower.name} {'fires' if throw.launched else 'throws'} the {throw.explosive} at"
    result = f"{result_text(roll)}: {scatter.result if scatter else 'on target'}"
    target = throwing.target_of(play, throw)
    if isinstance(target, Figure):
        known_as = knowledge.label(thrower, target)
    else:
        known_as = target.name if throw.hex or target.revealed else "its mark"
    told = knowledge.to_player(thrower, f"{deed} {known_as}: {result}")
    text = f"{deed} {target.name}: {result}" + (f", but {stop.result}" if stop else "")
    attacks.log(play, throw, text, thrower, roll=roll, told=told)
