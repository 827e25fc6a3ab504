"""The verb for the knife."""

from actioncount.campaign.phoenix.fire import stabbing
from actioncount.campaign.play import Play
from actioncount.campaign.records.attacks import Stab
from actioncount.commands.parser.args import Args
from actioncount.commands.parser.reader import Reader
from actioncount.commands.parser.verb import Constant, Seated, Slot, Topic, keyword
from actioncount.commands.phoenix.combat.attacking import ATTACKS, roll_at_once
from actioncount.commands.phoenix.context import RANGE, context_of
from actioncount.commands.shared import who
from actioncount.commands.shared.slots import MODIFIER, ROLL, SECRET
from actioncount.commands.shared.who import GROUP, TARGET
from actioncount.rules.phoenix.knives import STROKES, SURPRISED

KNIFE = Topic(ATTACKS)


def _read_parry(reader: Reader) -> int:
    return reader.whole("a parry", 1, 9)


_PARRY: Slot[int] = Slot(
    "parry N|from behind",
    None,
    "3 unarmed, 4 one-handed, 5 two-handed, 9 full; by default the map and their awareness say",
    lambda _: {
        "parry": _read_parry,
        **dict.fromkeys(("from behind", "behind"), Constant(SURPRISED)),
    },
    label="Parry",
)
_SETS = keyword(
    "sets N",
    "0 is quicker and weaker than the usual 1, and 2 slower and stronger",
    lambda reader: reader.whole("the sets", 0, len(STROKES) - 1),
    label="Wind-up",
)


@KNIFE.verb(
    "stab",
    "Knife someone within a hex, drawing it first if need be",
    GROUP,
    TARGET,
    options=[_PARRY, _SETS, MODIFIER, RANGE, SECRET, ROLL],
    examples=["stab josey guard1 range 1", "stab josey guard1 parry 4 sets 0 range 1"],
    seated=Seated(["stab a", "stab a sets 2"], [_SETS]),
)
def _stab(play: Play, args: Args) -> None:
    for attacker in who.able(args[GROUP]):
        stab = Stab(
            "stab", 1, secret=SECRET in args, context=context_of(play, args), target=args[TARGET].id
        )
        stab.parry = args.get(_PARRY)
        if _SETS in args:
            stab.sets = args[_SETS]
        stabbing.declare(play, attacker, stab)
    roll_at_once(play, args, stabbing.owed, "stab")
