"""Logging a contest, so that no player reads more than she knows, or anything false."""

from collections.abc import Sequence

from msgspec import Struct

from actioncount.campaign import knowledge, secrets
from actioncount.campaign.entry import PARTY, EventKind
from actioncount.campaign.play import Play
from actioncount.campaign.records.base import Withheld
from actioncount.campaign.state import Figure
from actioncount.rules.roll import Roll
from actioncount.text import quoted, title


class Contestant(Struct, frozen=True):
    figure: Figure
    rolls: Sequence[Roll]
    """A helper's roll if there is one, then the deciding one."""
    text: str
    """The roll as the referee reads it."""
    public: str
    """The roll as a player reads it, once she may know of the contest."""
    awards: dict[str, int]
    own_die: str = ""
    """In an unsure contest, all that its player reads until the result is revealed."""

    @property
    def roll(self) -> Roll:
        return self.rolls[-1]


def _outcome(side: Contestant, opponent: str, winner: str | None) -> str:
    name = side.figure.name
    result = "draws" if winner is None else "wins" if winner == name else "loses"
    return f"{side.public}. {name} {result} against {opponent}"


def _dice_alone(side: Contestant) -> str:
    """The number needed would give the opponent away, and a "success" may yet have lost."""
    dice = side.roll.dice_text.replace(" ", "+")
    return f"{side.figure.name}, {title(side.roll.skill or '')}: rolled {dice}"


def _audience(play: Play, side: Contestant, opponent: Figure, winner: str | None) -> dict[int, str]:
    if opponent.revealed:
        return {PARTY: _outcome(side, opponent.name, winner)}
    told = {PARTY: _dice_alone(side)}
    if knowledge.tier_known(side.figure, opponent):
        for viewer in play.party:
            if knowledge.tier_known(viewer, opponent):
                told[viewer.id] = _outcome(side, knowledge.label(viewer, opponent), winner)
    return told


def conclude(
    play: Play, sides: Sequence[Contestant], verdict: str, winner: str | None, secret: bool
) -> None:
    """Pay or hold back each side's expertise, and log the contest."""
    texts, told = [verdict, *(side.text for side in sides)], {}
    for side, other in (sides, sides[::-1]):
        figure, skill = side.figure, side.roll.skill or ""
        is_sure = knowledge.tier_known(figure, other.figure) and not side.own_die
        in_the_dark = figure.is_pc and not is_sure
        if in_the_dark or (secret and (figure.is_pc or side.awards)):
            text = _outcome(side, knowledge.label(figure, other.figure), winner)
            secrets.withhold(play, figure, Withheld(skill, text, dict(side.awards), secret))
        else:
            secrets.add_awards(figure.expertise, side.awards)
        if secret or not figure.is_pc:
            continue
        if side.own_die:
            told = {PARTY: ". ".join(each.own_die for each in sides if each.figure.is_pc)}
        elif other.figure.is_pc:
            told = {PARTY: ". ".join([verdict, *(each.public for each in sides)])}
        else:
            told = _audience(play, side, other.figure, winner)
        if in_the_dark:
            line = f"reveal {quoted(figure.name)} {skill}"
            seen = "one die" if side.own_die else "the dice"
            texts.append(f"{figure.name} reads only {seen}: `{line}` tells the rest")
    play.fields["winner"] = winner
    figures, rolls = [side.figure for side in sides], [r for side in sides for r in side.rolls]
    play.log(EventKind.OPPOSE, ". ".join(texts), *figures, rolls=rolls, told=told, secret=secret)
