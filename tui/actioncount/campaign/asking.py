"""Checks that wait for a player who throws her own dice."""

from actioncount import limits
from actioncount.campaign.entry import EventKind
from actioncount.campaign.knowledge import to_player
from actioncount.campaign.play import Play
from actioncount.campaign.state import Asked, Figure
from actioncount.errors import Refusal
from actioncount.rules.roll import Roll
from actioncount.rules.working import needs_text
from actioncount.text import title


def must_ask(play: Play, figure: Figure, secret: bool) -> bool:
    return figure.own_dice and not secret and not play.dice.are_in_hand(figure.id)


def ask(play: Play, figure: Figure, asked: Asked, odds: Roll) -> None:
    if len(figure.here.asked) >= limits.TASKS_IN_QUEUE:
        raise Refusal(f"{figure.name} owes {limits.TASKS_IN_QUEUE} checks: `roll` some first.")
    figure.here.asked.append(asked)
    text = f"{figure.name} to roll {title(odds.skill or odds.kind)}: {needs_text(odds)}"
    play.log(EventKind(odds.kind), text, figure, told=to_player(figure, text))


def withdraw(play: Play, figure: Figure) -> None:
    if figure.here.asked:
        figure.here.asked = []
        text = f"{figure.name} need not roll after all"
        play.log(EventKind.CHECK, text, figure, told=to_player(figure, text))
