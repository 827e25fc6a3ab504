"""Verbs for weapons, shots and wounds."""

from actioncount import limits
from actioncount.campaign import clock, knowledge, tasks
from actioncount.campaign.entry import EventKind
from actioncount.campaign.phoenix.fire import aiming, shooting, weapons
from actioncount.campaign.phoenix.wounds import injury, recovery
from actioncount.campaign.play import Play
from actioncount.campaign.records.phoenix import Aim, Reload, Wounds
from actioncount.campaign.roster import check_name
from actioncount.campaign.state import Figure
from actioncount.commands.parser.args import Args
from actioncount.commands.parser.reader import Reader
from actioncount.commands.parser.verb import (
    Seated,
    Slot,
    Topic,
    anything_left,
    choice,
    flag,
    keyword,
)
from actioncount.commands.parser.words import words_of
from actioncount.commands.phoenix.arms import ARMS
from actioncount.commands.phoenix.context import CALLED, HIP_FIRE, SHOOTING, context_of
from actioncount.commands.shared import who
from actioncount.commands.shared.slots import ROLL, SECRET, use_typed_dice
from actioncount.commands.shared.who import GROUP, NAMES, TARGET, names
from actioncount.errors import Refusal
from actioncount.rules.phoenix.catalog import CARE, LOCATION

SHOTS = Topic(ARMS.name)

_BODY_WORDS = (
    *("left", "right", "lower", "face", "jaw", "ear", "scalp", "skull", "throat", "torso", "back"),
    *("side", "ribs", "lung", "stomach", "belly", "gut", "groin", "hip", "elbow", "wrist"),
    *("finger", "knee", "calf", "ankle"),
)
"""Words for a wound's place, beyond those of table 3A."""


def _read_wound_place(reader: Reader) -> str:
    in_table = (word for row in reader.world.book[LOCATION] for word in words_of(row.name))
    known = {word: word for word in (*in_table, *_BODY_WORDS)}
    words = [reader.pick("a part of the body", known)]
    while not reader.done:
        words.append(reader.pick("a part of the body", known))
    return check_name(" ".join(words))


_AIM = keyword("aim N", "actions spent, firing included", lambda reader: reader.whole("aim", 1, 99))
_ARC = keyword(
    "arc HEXES", "by default, the weapon's least", lambda r: r.decimal("an arc", 0.1, 188)
)
_THROUGH = flag("through", "fire with no line of sight, as if not looking")
_DAMAGE = Slot("DAMAGE", lambda reader: reader.whole("the damage", 1, limits.DAMAGE))
_WHERE = Slot("WHERE", _read_wound_place, "a part of the body, for the sheet", fits=anything_left)
_CARE = choice("CARE", f"{', '.join(CARE)}; by default first aid", lambda _: {c: c for c in CARE})


@SHOTS.verb(
    "reload",
    "Queue a reload at the weapon's cost",
    NAMES,
    examples=["reload josey"],
    seated=Seated(["reload"]),
)
def _reload(play: Play, args: Args) -> None:
    for figure in who.able(args[NAMES]):
        cost = weapons.armament(play, figure)[1].row.whole("reload")
        tasks.enqueue(play, figure, Reload("reload", cost))


def _fire(play: Play, args: Args, burst: bool) -> None:
    for shooter in who.able(args[GROUP]):
        shot = Aim(
            "burst at" if burst else "aim at",
            args.get(_AIM) or 1,
            secret=SECRET in args,
            target=args[TARGET].id,
            context=context_of(play, args),
            burst=burst,
            arc=args.get(_ARC),
            blind=_THROUGH in args,
        )
        aiming.take_aim(play, shooter, shot, timed=_AIM in args)
    use_typed_dice(play, args)
    if play.dice.are_in_hand((shooter := args[GROUP][0]).id):
        due = [owed for owed in shooting.owed(play) if owed.figure is shooter]
        if due and len(args[GROUP]) == len(shooter.here.tasks) == 1:
            clock.settle(play, due[0])
        elif ROLL in args:
            raise Refusal(
                "A shot is rolled in the count that it goes off: leave out `roll` until then."
            )


@SHOTS.verb(
    "shoot",
    "Aim and fire one round; the odds list every aim time",
    GROUP,
    TARGET,
    options=[_AIM, _THROUGH, *SHOOTING, SECRET, ROLL],
    examples=["shoot josey guard1 aim 3", "shoot josey guard1 aim 1 hip fire roll 04 57"],
    seated=Seated(
        ["shoot b aim 3", "shoot a aim 6 head", "shoot b aim 1 hip fire"], [_AIM, CALLED, HIP_FIRE]
    ),
)
def _shoot(play: Play, args: Args) -> None:
    _fire(play, args, burst=False)


@SHOTS.verb(
    "burst",
    "Aim and fire a burst",
    GROUP,
    TARGET,
    options=[_AIM, _ARC, _THROUGH, *SHOOTING, SECRET, ROLL],
    examples=["burst guard1 josey aim 2", "burst guard1 josey aim 1 arc 3"],
    seated=Seated(["burst b aim 2", "burst b aim 1 arc 3"], [_AIM, _ARC, HIP_FIRE]),
)
def _burst(play: Play, args: Args) -> None:
    _fire(play, args, burst=True)


@SHOTS.verb(
    "wound",
    "Give damage worked out from the book",
    GROUP,
    _DAMAGE,
    _WHERE,
    examples=["wound guard1 200", "wound guard1 35 left thigh"],
)
def _wound(play: Play, args: Args) -> None:
    for figure in args[GROUP]:
        if figure.role == "target":
            raise Refusal(f"{figure.name} is only a target and takes no wounds: `down` it instead.")
        injury.wound(play, figure, args[_DAMAGE], args.all(_WHERE), placed_by_hand=True)


def _wounded(figures: list[Figure]) -> list[tuple[Figure, Wounds]]:
    if not (wounded := [(figure, figure.wounds) for figure in figures if figure.wounds]):
        raise Refusal(f"{names(figures)}: not wounded, so there is nothing to treat.")
    return wounded


@SHOTS.verb(
    "aid",
    "Give care, which lengthens the critical time and eases the recovery roll",
    GROUP,
    options=[_CARE],
    examples=["aid guard4", "aid guard4 field hospital"],
)
def _aid(play: Play, args: Args) -> None:
    care = args.get(_CARE) or "first aid"
    for figure, wounds in _wounded(args[GROUP]):
        if figure.is_dead:
            continue
        if _CARE in args or CARE.index(care) > CARE.index(wounds.care):
            wounds.care = care
        outlook = recovery.outlook_text(play, figure).removeprefix(f"{wounds.care}: ")
        text = f"{figure.name}, {wounds.care}: {outlook}"
        play.log(EventKind.WOUND, text, figure, told=knowledge.to_player(figure, text))
    if not play.events:
        raise Refusal(f"{names(args[GROUP])}: dead, and past aid.")


@SHOTS.verb(
    "recover",
    "Make the recovery roll now, before it falls due",
    GROUP,
    options=[ROLL],
    examples=["recover guard4 roll 12"],
)
def _recover(play: Play, args: Args) -> None:
    patients = [figure for figure in args[GROUP] if recovery.prognosis(play, figure)]
    due = [recovery.roll_for(play, figure) for figure in patients or args[GROUP][:1]]
    clock.settle_each(play, due, args.get(ROLL) or [])


@SHOTS.verb("heal", "Clear someone's wounds", NAMES, examples=["heal guard4"])
def _heal(play: Play, args: Args) -> None:
    recovery.heal(play, [figure for figure, _ in _wounded(args[NAMES])])
