"""Verbs for identification."""

from actioncount.campaign.entry import EventKind
from actioncount.campaign.phoenix.senses import attempts
from actioncount.campaign.play import Play
from actioncount.campaign.records.senses import Attempt
from actioncount.commands.parser.args import Args
from actioncount.commands.parser.verb import Seated, Slot, Topic, keyword
from actioncount.commands.phoenix.context import SEEING, context_of
from actioncount.commands.shared import who
from actioncount.commands.shared.slots import ROLL, SECRET, use_typed_dice
from actioncount.commands.shared.who import GROUP, NAMES, TARGET, TARGETS, names
from actioncount.errors import Refusal
from actioncount.rules.tiers import TIERS, Tier
from actioncount.rules.working import odds_lines
from actioncount.text import quoted

IDENTIFY = Topic("Identification")

_SUCCESSES: dict[str, Tier] = {tier: tier for tier in TIERS[1:]}
_EVERY_TIER: dict[str, Tier] = {"unknown": "none", **_SUCCESSES}
_UNTIL = keyword(
    "until TIER",
    "go on until definite or positive",
    lambda r: r.pick("a tier", _SUCCESSES),
    label="Go on until",
)
_TIER = Slot(
    "TIER",
    lambda r: r.pick("a tier", _EVERY_TIER),
    "unknown, basic, definite or positive",
    label="How well seen",
)
_TEXT = Slot("TEXT", lambda reader: reader.text("what is seen"))
_OPTIONS = (_UNTIL, *SEEING, SECRET, ROLL)


def _begin(play: Play, args: Args, study: bool) -> None:
    target, until = args[TARGET], args.get(_UNTIL) or "basic"
    spotters = who.able([figure for figure in args[GROUP] if figure is not target] or [target])
    rolls = [
        attempts.begin(play, spotter, Attempt(target.id, context_of(play, args), study, until))
        for spotter in spotters
    ]
    play.foresee(rolls, lambda: odds_lines(rolls))
    dice = args.get(ROLL) or []
    use_typed_dice(play, args)
    play.dice.expect_at_most(len(spotters))
    owing = {owed.figure.id: owed for owed in attempts.owed(play)}
    for index, spotter in enumerate(spotters):
        play.dice = play.dice.with_typed(dice[index : index + 1])
        if play.dice.are_in_hand(spotter.id) and spotter.id in owing:
            owing[spotter.id].settle(play, owing[spotter.id].prepare())
        elif play.dice.typed_left:
            raise Refusal(attempts.why_no_roll(play, spotter))


@IDENTIFY.verb(
    "watch",
    "Try to identify a target while doing something else: +1 a count",
    GROUP,
    TARGET,
    options=_OPTIONS,
    examples=["watch donovan truck", "watch donovan guard1 until definite"],
    seated=Seated(["watch a", "watch b until definite"], [_UNTIL]),
)
def _watch(play: Play, args: Args) -> None:
    _begin(play, args, study=False)


@IDENTIFY.verb(
    "study",
    "Spend every action on identifying a target: +2 a count",
    GROUP,
    TARGET,
    options=_OPTIONS,
    examples=["study donovan truck until positive"],
    seated=Seated(["study b until positive"], [_UNTIL]),
)
def _study(play: Play, args: Args) -> None:
    _begin(play, args, study=True)


@IDENTIFY.verb(
    "distract", "End an attempt to identify, and lose its bonus", NAMES, examples=["distract mara"]
)
def _distract(play: Play, args: Args) -> None:
    if not (looking := [figure for figure in args[NAMES] if figure.here.attempt]):
        raise Refusal(f"{names(args[NAMES])}: not identifying anything. `watch` or `study` starts.")
    for figure in looking:
        if not attempts.live_attempt(figure):
            play.log(
                EventKind.IDENTIFY, f"{figure.name} looks away, and loses the bonus held", figure
            )
        attempts.break_off(play, figure, "distracted")


@IDENTIFY.verb(
    "describe",
    "Write what a spotter sees at one tier",
    GROUP,
    _TIER,
    _TEXT,
    examples=["describe truck basic one of our trucks", "describe guards unknown a man with a gun"],
)
def _describe(play: Play, args: Args) -> None:
    for figure in args[GROUP]:
        figure.descriptions[args[_TIER]] = args[_TEXT]
    tier = "unknown" if args[_TIER] == "none" else args[_TIER]
    play.log(EventKind.SETUP, f"{names(args[GROUP])}, {tier}: {args[_TEXT]}", *args[GROUP])


@IDENTIFY.verb(
    "share",
    "Pass what someone knows of a target to their whole side",
    GROUP,
    TARGETS,
    examples=["share mara truck"],
)
def _share(play: Play, args: Args) -> None:
    tellers, targets = args[GROUP], args[TARGETS]
    known = [(a, b) for a in tellers for b in targets if b.id in a.here.knows]
    if not known:
        fix = f"`spot {quoted(tellers[0].name)} {quoted(targets[0].name)}`"
        knows = "knows" if len(tellers) == 1 else "know"
        raise Refusal(f"{names(tellers)} {knows} nothing of {names(targets)} yet: {fix} first.")
    for teller, target in known:
        attempts.share(play, teller, target)
