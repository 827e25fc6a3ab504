"""Verbs for weapons, shots and wounds."""

from actioncount import limits
from actioncount.campaign import clock, knowledge, tasks
from actioncount.campaign.phoenix.fire import aiming, shooting
from actioncount.campaign.phoenix.wounds import injury, recovery
from actioncount.campaign.play import Play
from actioncount.campaign.state import Arms, Figure, Shot, Task, Wounds
from actioncount.commands.parser.verb import Args, Slot, Topic, choice, flag, keyword
from actioncount.commands.phoenix.context import SHOOTING, context_of
from actioncount.commands.shared import who
from actioncount.commands.shared.roster import names
from actioncount.commands.shared.slots import ROLL, SECRET, read_row, use_typed_dice
from actioncount.commands.shared.who import GROUP, NAMES, ONE, TARGET
from actioncount.errors import Refusal
from actioncount.rules.phoenix.catalog import CARE, WEAPON
from actioncount.rules.phoenix.shots import Weapon
from actioncount.text import count

SHOTS = Topic("Shots and wounds")

_WEAPON = Slot("WEAPON", lambda reader: read_row(reader, WEAPON, "a weapon"))
_SILENCED = flag("silenced", "for a pistol or a sub-machinegun")
_ROUNDS = keyword("rounds N", "by default, full", lambda reader: reader.whole("the rounds", 0, 999))
_AIM = keyword("aim N", "actions spent, firing included", lambda reader: reader.whole("aim", 1, 99))
_ARC = keyword(
    "arc HEXES", "by default, the weapon's least", lambda r: r.decimal("an arc", 0.1, 188)
)
_DAMAGE = Slot("DAMAGE", lambda reader: reader.whole("the damage", 1, limits.DAMAGE))
_CARE = choice("CARE", f"{', '.join(CARE)}; by default first aid", lambda _: {c: c for c in CARE})


@SHOTS.verb(
    "arm",
    "Give someone a loaded weapon",
    GROUP,
    _WEAPON,
    options=[_SILENCED, _ROUNDS],
    examples=["arm donovan m16a2", "arm josey walther p1 silenced", "arm guards akm rounds 12"],
)
def _arm(play: Play, args: Args) -> None:
    name, weapon = args[_WEAPON], Weapon(play.book[WEAPON][args[_WEAPON]])
    rounds = next(iter(args.all(_ROUNDS)), weapon.capacity)
    if rounds > weapon.capacity:
        raise Refusal(f"The {name} holds {count(weapon.capacity, 'round')}, not {rounds}.")
    if _SILENCED in args and not weapon.takes_silencer:
        raise Refusal(
            f"Only pistols and sub-machineguns have a silenced sound: leave it off the {name}."
        )
    kit = f"{name}{', silenced' if _SILENCED in args else ''}, {count(rounds, 'round')}"
    for figure in args[GROUP]:
        if figure.role == "target":
            tasks.require_able(figure)
        if figure.arms and figure.arms.weapon != name:
            begun = [t for t in figure.here.tasks if t.reloads or (t.shot and not t.shot.fired)]
            tasks.cancel(play, figure, begun, "another weapon")
            figure.here.bursts_in_row = 0
        figure.arms = Arms(name, rounds, _SILENCED in args)
    told = {figure.id: f"{figure.name}: {kit}" for figure in args[GROUP] if figure.is_pc}
    play.log("setup", f"{names(args[GROUP])}: {kit}", *args[GROUP], told=told)


@SHOTS.verb("reload", "Queue a reload at the weapon's cost", NAMES, examples=["reload josey"])
def _reload(play: Play, args: Args) -> None:
    for figure in who.able(args[NAMES]):
        cost = aiming.armament(play, figure)[1].row.whole("reload")
        tasks.enqueue(play, figure, Task("reload", cost, reloads=True))


def _fire(play: Play, args: Args, burst: bool) -> None:
    for shooter in who.able(args[GROUP]):
        shot = Shot(args[TARGET].id, context_of(play, args), burst, args.get(_ARC))
        aiming.take_aim(play, shooter, shot, args.get(_AIM))
    if ROLL in args:
        shooter = args[GROUP][0]
        due = [owed for owed in shooting.owed(play) if owed.figure is shooter]
        if len(args[GROUP]) > 1 or len(shooter.here.tasks) > 1 or not due:
            raise Refusal(
                "A shot is rolled in the count that it goes off: leave out `roll` until then."
            )
        use_typed_dice(play, args)
        clock.settle(play, due[0])


@SHOTS.verb(
    "shoot",
    "Aim and fire one round; the odds list every aim time",
    GROUP,
    TARGET,
    options=[_AIM, *SHOOTING, SECRET, ROLL],
    examples=["shoot josey guard1 aim 3", "shoot josey guard1 aim 1 hip fire roll 04 57"],
)
def _shoot(play: Play, args: Args) -> None:
    _fire(play, args, burst=False)


@SHOTS.verb(
    "burst",
    "Aim and fire a burst",
    GROUP,
    TARGET,
    options=[_AIM, _ARC, *SHOOTING, SECRET, ROLL],
    examples=["burst guard1 josey aim 2", "burst guard1 josey aim 1 arc 3"],
)
def _burst(play: Play, args: Args) -> None:
    _fire(play, args, burst=True)


@SHOTS.verb(
    "wound", "Give damage worked out from the book", GROUP, _DAMAGE, examples=["wound guard1 200"]
)
def _wound(play: Play, args: Args) -> None:
    for figure in args[GROUP]:
        if figure.role == "target":
            raise Refusal(f"{figure.name} is only a target and takes no wounds: `down` it instead.")
        injury.wound(play, figure, args[_DAMAGE], [])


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
        play.log("wound", text, figure, told=knowledge.to_player(figure, text))
    if not play.events:
        raise Refusal(f"{names(args[GROUP])}: dead, and past aid.")


@SHOTS.verb(
    "recover",
    "Make the recovery roll now, before it falls due",
    ONE,
    options=[ROLL],
    examples=["recover guard4 roll 12"],
)
def _recover(play: Play, args: Args) -> None:
    use_typed_dice(play, args)
    clock.settle(play, recovery.roll_for(play, args[ONE]))


@SHOTS.verb("heal", "Clear someone's wounds", NAMES, examples=["heal guard4"])
def _heal(play: Play, args: Args) -> None:
    recovery.heal(play, [figure for figure, _ in _wounded(args[NAMES])])
