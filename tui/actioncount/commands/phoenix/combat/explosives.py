"""Verbs for grenades and charges."""

from actioncount.campaign.phoenix.blast import (
    bursting,
    charges,
    flight,
    fuses,
    preview,
    throwing,
)
from actioncount.campaign.phoenix.clock.durations import IMPULSES_IN
from actioncount.campaign.phoenix.kit import gear
from actioncount.campaign.phoenix.map import ground
from actioncount.campaign.phoenix.map.journeys import Goal
from actioncount.campaign.phoenix.map.positions import Position
from actioncount.campaign.play import Play
from actioncount.campaign.records.attacks import Charge, Throw
from actioncount.campaign.state import PARTY_SIDE, Figure
from actioncount.commands.parser.args import Args
from actioncount.commands.parser.reader import Reader
from actioncount.commands.parser.verb import Seated, Slot, Topic, choice, flag, keyword
from actioncount.commands.phoenix.combat import names
from actioncount.commands.phoenix.combat.attacking import AIM, ATTACKS, roll_at_once
from actioncount.commands.phoenix.context import DIFFICULTY, RANGE, SHOT_LIGHT, context_of
from actioncount.commands.phoenix.map import positions
from actioncount.commands.phoenix.tasks import UNITS
from actioncount.commands.shared import who
from actioncount.commands.shared.slots import MODIFIER, ROLL, SECRET, row_names, use_typed_dice
from actioncount.commands.shared.tasks import read_duration
from actioncount.commands.shared.who import GROUP
from actioncount.errors import Lacking, Refusal
from actioncount.geometry.hexes import Hex
from actioncount.rules.phoenix.armoury import CONCUSSION, GRENADE, MARK
from actioncount.text import listing, quoted

EXPLOSIVES = Topic(ATTACKS)
Mark = Position | Goal


def read_mark(reader: Reader) -> Mark:
    if reader.peek(1):
        reader.skip("at", "to", "into", "on")
    return positions.read_spot(reader)


def _where(play: Play, mark: Mark) -> tuple[Hex | None, int | None]:
    """Return its hex, if it has one, and its id, if it is a figure or a place."""
    goal = positions.goal_of(play, mark)
    return (goal, None) if isinstance(goal, tuple) else (ground.hex_of(goal), goal.id)


def aimed(play: Play, args: Args, thrower: Figure, mark: Mark, label: str, explosive: str) -> Throw:
    """On the map it goes to the hex, whoever is there by then."""
    (at, anchor), aim = _where(play, mark), args.get(AIM) or 1
    if at and not thrower.here.hex and anchor is None:
        raise Refusal(f"{thrower.name} is not on the map: name a character or a place instead.")
    if anchor == thrower.id:
        raise Refusal(f"{thrower.name} is both thrower and target: name another.")
    at, anchor = (at, None) if at and thrower.here.hex else (None, anchor)
    context = context_of(play, args)
    return Throw(
        label,
        aim,
        secret=SECRET in args,
        context=context,
        explosive=explosive,
        hex=at,
        anchor=anchor,
        aim=aim,
    )


def _read_thrown(reader: Reader) -> str:
    """Someone who carries one sort need not name it."""
    throwers = reader.args[GROUP]
    carried = {name: name for figure in throwers for name in gear.grenades(reader.world, figure)}
    reader.offers.append((reader.index, carried))
    if reader.peek(1) == "grenade":
        reader.skip("a", "the")
    if not (
        reader.skip("grenade")
        or reader.peek() in ("", "at", "to", "into")
        or positions.at_hex(reader)
    ):
        return names.read_explosive(reader, carried)
    if len(carried) > 1:
        raise Refusal(f"Say which: {listing(carried, 'or')}.")
    if not carried:
        what, fix = f"{throwers[0].name} has no grenade", f"give {quoted(throwers[0].name)}"
        asks = {"Grenade": "", "How many carried": "x"}
        choices = [row.name for row in reader.world.book[GRENADE]]
        raise Lacking(what, f"`{fix} m67 x2`, say.", fix, asks, choices=choices)
    return next(iter(carried))


def _read_fuse(reader: Reader) -> int:
    """Return impulses. With no unit it is in phases, as in the table."""
    if reader.peek(1).rstrip("s") in (*UNITS, "sec", "min", "hr"):
        return read_duration(reader, UNITS).amount
    return reader.whole("a fuse", 0, 9999) * IMPULSES_IN["phase"]


_THROWN = Slot("GRENADE", _read_thrown, "it may be left out, if only one sort is carried")
_MARK = Slot("at HEX|WHO|PLACE", read_mark, label="Thrown at")
_OVER = flag("over", "lob it over a wall that has no roof", label="Lob over a wall")
_OPENING = choice(
    "window|door",
    "it must go through one, where no map shows it",
    row_names(MARK, lambda row: row.name != "hex"),
    label="Goes through",
)
_FUSE = keyword("fuse N", "in phases, or with a unit; a charge needs one", _read_fuse)
_SETTING = choice(
    "SETTING",
    "a row of 5B, such as small room, for all in reach",
    row_names(CONCUSSION),
    repeats=True,
    label="Surroundings",
)


def _fuse(play: Play, args: Args, explosive: str) -> int:
    phases = charges.explosive_row(play, explosive).maybe("fuse")
    if phases is None and _FUSE not in args:
        what = f"The {explosive} has no fuse of its own"
        raise Lacking(what, "add `fuse 3`, say, in phases.", "", {"Fuse, in phases": "fuse"})
    if phases is not None and _FUSE in args and play.actor:
        raise Refusal(f"The {explosive} has a fuse of its own: leave out `fuse`.")
    return args[_FUSE] if _FUSE in args else (phases or 0) * IMPULSES_IN["phase"]


@EXPLOSIVES.verb(
    "throw",
    "Arm and throw a grenade or a charge; the odds list everyone in reach",
    GROUP,
    _THROWN,
    _MARK,
    options=[
        AIM,
        _OVER,
        _OPENING,
        _FUSE,
        _SETTING,
        DIFFICULTY,
        MODIFIER,
        RANGE,
        SHOT_LIGHT,
        SECRET,
        ROLL,
    ],
    examples=["throw josey m67 at guard1 aim 4", "throw josey at hut aim 2 window"],
    seated=Seated(["throw at 24,10 aim 4", "throw m67 at b aim 2 over"], [AIM, _OVER, _FUSE]),
)
def _throw(play: Play, args: Args) -> None:
    name = args[_THROWN]
    for thrower in who.able(args[GROUP]):
        throw = aimed(play, args, thrower, args[_MARK], f"throw {name} at", name)
        throw.cost += charges.explosive_row(play, name).maybe("arming") or 0
        throw.fuse, throw.lobbed = _fuse(play, args, name), _OVER in args
        throw.mark, throw.setting = args.get(_OPENING), args.all(_SETTING)
        throwing.declare(play, thrower, throw, has_aim_time=AIM in args)
    roll_at_once(play, args, flight.owed, "throw")


def _read_placed(reader: Reader) -> tuple[str, Mark]:
    return names.read_explosive(reader, {}, with_warheads=True), read_mark(reader)


_PLACED = Slot(
    "EXPLOSIVE at HEX|WHO|PLACE",
    _read_placed,
    "alone, `blast` sets off the one whose fuse is shortest",
    fits=lambda reader: not (reader.done or reader.at_lead()),
    label="What and where",
)
_CONTACT = flag("contact", "it touches whoever is named", label="In contact")


def _placed(play: Play, args: Args) -> Charge:
    name, mark = args[_PLACED]
    at, anchor = _where(play, mark)
    figure = play.state.figures.get(anchor or 0)
    if _CONTACT in args and not figure:
        raise Refusal("`contact` needs someone for it to touch: name them after `at`.")
    charge = Charge(
        name, at, anchor if _CONTACT in args or not at else None, fuse=args.get(_FUSE) or 0
    )
    charge.contact = _CONTACT in args
    if figure:
        charges.pin(charge, figure)
    charge.setting, charge.is_hidden = args.all(_SETTING), True
    return charge


@EXPLOSIVES.verb(
    "blast",
    "Set off an explosive where it lies, now or on a fuse",
    _PLACED,
    options=[_CONTACT, _FUSE, _SETTING, ROLL],
    examples=["blast m67 at gate", "blast 2 lb tnt at gate fuse 30 seconds"],
)
def _blast(play: Play, args: Args) -> None:
    if _PLACED in args:
        charge = _placed(play, args)
    elif not play.scene.charges or any(each in args for each in (_CONTACT, _FUSE, _SETTING)):
        raise Refusal("Say what goes off and where, as in `blast m67 at 12,7`.")
    else:
        charge = min(play.scene.charges, key=lambda each: each.fuse)
    play.foresee([], lambda: preview.describe(play, play, charge, PARTY_SIDE))
    if _FUSE in args and ROLL in args:
        raise Refusal("Its dice are rolled when it bursts: type `blast roll …` just before then.")
    use_typed_dice(play, args)
    if _PLACED in args:
        fuses.set_down(play, charge)
    else:
        bursting.burst(play, charge)
