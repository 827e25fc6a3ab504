"""Checks that wait for a player who throws her own dice."""

from actioncount import limits
from actioncount.campaign.entry import EventKind
from actioncount.campaign.knowledge import to_player
from actioncount.campaign.play import Play
from actioncount.campaign.state import Asked, Figure
from actioncount.errors import Refusal
from actioncount.rules.roll import Roll, RollKind
from actioncount.rules.working import needs_text
from actioncount.text import title

_EXCUSED = "need not roll after all"


def must_ask(play: Play, figure: Figure, secret: bool) -> bool:
    return figure.own_dice and not secret and not play.dice.are_in_hand(figure.id)


def ask(play: Play, figure: Figure, asked: Asked, odds: Roll) -> None:
    if len(figure.here.asked) >= limits.TASKS_IN_QUEUE:
        raise Refusal(f"{figure.name} owes {limits.TASKS_IN_QUEUE} checks: `roll` some first.")
    figure.here.asked.append(asked)
    announce(play, figure, odds)


def hides_needs(kind: RollKind) -> bool:
    """In a contest, the number needed could give the opponent away."""
    return kind == RollKind.OPPOSE


def announce(play: Play, figure: Figure, odds: Roll) -> None:
    call = f"{figure.name} to roll {title(odds.skill or odds.kind)}"
    against = f" against {odds.target}" if odds.kind == RollKind.OPPOSE else ""
    text = f"{call}{against}: {needs_text(odds)}"
    told = to_player(figure, call if hides_needs(odds.kind) else text)
    play.log(EventKind(odds.kind), text, figure, told=told)


def excused(figure: Figure) -> dict[int, str]:
    return to_player(figure, f"{figure.name} {_EXCUSED}")


def withdraw(play: Play, figure: Figure) -> None:
    if figure.here.asked:
        figure.here.asked = []
        play.log(EventKind.CHECK, f"{figure.name} {_EXCUSED}", figure, told=excused(figure))
