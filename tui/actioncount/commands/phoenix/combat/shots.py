"""Verbs for firing."""

from actioncount.campaign.phoenix import movement
from actioncount.campaign.phoenix.blast import flight, throwing
from actioncount.campaign.phoenix.fire import aiming, shooting
from actioncount.campaign.phoenix.kit import weapons
from actioncount.campaign.play import Play, World
from actioncount.campaign.records.attacks import Aim
from actioncount.campaign.state import Figure
from actioncount.commands.parser.args import Args
from actioncount.commands.parser.reader import Reader
from actioncount.commands.parser.verb import Seated, Slot, Topic, flag, keyword
from actioncount.commands.phoenix.combat import explosives
from actioncount.commands.phoenix.combat.attacking import AIM, ATTACKS, roll_at_once
from actioncount.commands.phoenix.combat.explosives import Mark
from actioncount.commands.phoenix.context import CALLED, HIP_FIRE, SHOOTING, context_of
from actioncount.commands.phoenix.map import positions
from actioncount.commands.shared import who
from actioncount.commands.shared.slots import ROLL, SECRET
from actioncount.commands.shared.who import GROUP
from actioncount.errors import Refusal
from actioncount.geometry.hexes import Hex
from actioncount.rules.phoenix.armoury import LAUNCHER

SHOTS = Topic(ATTACKS)


def _warhead(world: World, shooter: Figure) -> str | None:
    """Return the round of the launcher that will be in hand, if one will."""
    if shooter.here.tasks:
        shooter = movement.after_queue(world, shooter).state.figures[shooter.id]
    if shooter.arms and (weapon := weapons.model(world, shooter.arms.weapon)).table is LAUNCHER:
        return weapon.warhead(shooter.arms.load)
    return None


def _at_hexes(reader: Reader) -> bool:
    if positions.at_hex(reader, 1):
        reader.skip("at", "from", "across")
    return positions.at_hex(reader)


def _read_target(reader: Reader) -> Mark:
    if _at_hexes(reader) or any(_warhead(reader.world, each) for each in reader.args[GROUP]):
        return explosives.read_mark(reader)
    return who.read_figure(reader)


def _read_swept(reader: Reader) -> tuple[list[Figure], list[Hex]]:
    if not _at_hexes(reader):
        reader.skip("across")
        group = who.read_group(reader)
        return [figure for figure in group if not figure.down] or group, []
    first = positions.read_hex(reader)
    return [], [first, positions.read_hex(reader)] if reader.skip("to") else [first]


_TARGET = Slot("TARGET", _read_target, "for a launcher, also a hex or a place")
_SWEPT = Slot(
    "TARGET...|HEX [to HEX]", _read_swept, "one or several; or a stretch of hexes", label="Targets"
)
_ARC = keyword(
    "arc HEXES",
    "in hexes; by default, the least that covers them",
    lambda r: r.decimal("an arc", 0.1, 188),
    label="Width of arc",
)
_THROUGH = flag("through", "fire with no line of sight, as if not looking", label="Fire blind")
_TRIPLE = flag("x3", "a three-round burst, for a weapon that has one", label="Three rounds")


def _aim(play: Play, args: Args, label: str) -> Aim:
    return Aim(
        label,
        args.get(AIM) or 1,
        secret=SECRET in args,
        context=context_of(play, args),
        blind=_THROUGH in args,
    )


@SHOTS.verb(
    "shoot",
    "Aim and fire one round; the odds list every aim time",
    GROUP,
    _TARGET,
    options=[AIM, _TRIPLE, _THROUGH, *SHOOTING, SECRET, ROLL],
    examples=["shoot josey guard1 aim 3", "shoot josey guard1 aim 1 hip fire roll 04 57"],
    seated=Seated(
        ["shoot b aim 3", "shoot a aim 6 head", "shoot b aim 1 hip fire"],
        [AIM, _TRIPLE, CALLED, HIP_FIRE],
    ),
)
def _shoot(play: Play, args: Args) -> None:
    target = args[_TARGET]
    for shooter in who.able(args[GROUP]):
        if warhead := _warhead(play, shooter):
            if _TRIPLE in args or _THROUGH in args:
                raise Refusal("A launcher fires one round along a clear line: leave that word out.")
            throw = explosives.aimed(play, args, shooter, target, f"fire {warhead} at", warhead)
            throw.launched = True
            throwing.declare(play, shooter, throw, has_aim_time=AIM in args)
        elif isinstance(target, Figure):
            aim = _aim(play, args, "aim at")
            aim.target, aim.triple = target.id, _TRIPLE in args
            aiming.take_aim(play, shooter, aim, has_aim_time=AIM in args)
        else:
            raise Refusal("A single shot needs someone to aim at: name them, or `burst` at a hex.")
    roll_at_once(play, args, lambda world: [*shooting.owed(world), *flight.owed(world)], "shot")


@SHOTS.verb(
    "burst",
    "Aim and fire a burst, at one target or across several",
    GROUP,
    _SWEPT,
    options=[AIM, _ARC, _THROUGH, *SHOOTING, SECRET, ROLL],
    examples=["burst guard1 josey aim 2", "burst guard1 donovan, mara aim 1"],
    seated=Seated(
        ["burst b aim 2", "burst a, b aim 1", "burst 20,8 to 20,12 aim 1"], [AIM, _ARC, HIP_FIRE]
    ),
)
def _burst(play: Play, args: Args) -> None:
    targets, stretch = args[_SWEPT]
    for shooter in who.able(args[GROUP]):
        aim = _aim(play, args, "burst at")
        aim.burst, aim.arc, aim.stretch = True, args.get(_ARC), list(stretch)
        if targets:
            aim.target, *aim.others = (target.id for target in targets)
        aiming.take_aim(play, shooter, aim, has_aim_time=AIM in args)
    roll_at_once(play, args, shooting.owed, "shot")
