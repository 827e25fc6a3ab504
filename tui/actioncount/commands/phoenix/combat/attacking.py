"""What the verbs for shots, throws and stabs share."""

from collections.abc import Callable, Sequence

from actioncount.campaign import clock
from actioncount.campaign.play import Play, World
from actioncount.campaign.records.attacks import Recover
from actioncount.campaign.state import Figure
from actioncount.campaign.system import Owed
from actioncount.commands.parser.args import Args
from actioncount.commands.parser.verb import keyword
from actioncount.commands.shared.slots import ROLL, use_typed_dice
from actioncount.commands.shared.who import GROUP
from actioncount.errors import Refusal
from actioncount.rules.roll import ShotRoll

ATTACKS = "Shots, blasts and the knife"
AIM = keyword(
    "aim N",
    "actions spent, firing included",
    lambda reader: reader.whole("aim", 1, 99),
    label="Actions to aim",
)


def roll_at_once(
    play: Play, args: Args, owed: Callable[[World], Sequence[Owed[ShotRoll]]], deed: str
) -> None:
    """Make the attack now, if its dice are in hand and it falls in this very count."""
    use_typed_dice(play, args)
    if not play.dice.are_in_hand((attacker := args[GROUP][0]).id):
        return
    due = [each for each in owed(play) if each.figure is attacker]
    if due and len(args[GROUP]) == 1 and _has_one_task(attacker):
        clock.settle(play, due[0])
    elif ROLL in args:
        raise Refusal(
            f"A {deed} is rolled in the count that it goes off: leave out `roll` until then."
        )


def _has_one_task(attacker: Figure) -> bool:
    return sum(not isinstance(task, Recover) for task in attacker.here.tasks) == 1
