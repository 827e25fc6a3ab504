"""Logging a contest, so that no player reads more than she knows, or anything false."""

from collections.abc import Sequence
from typing import NamedTuple

from actioncount.campaign import knowledge, secrets
from actioncount.campaign.entry import PARTY, EventKind
from actioncount.campaign.play import Play
from actioncount.campaign.records.base import Withheld
from actioncount.campaign.state import Figure
from actioncount.rules.roll import Roll
from actioncount.text import quoted, title


class Contestant(NamedTuple):
    figure: Figure
    roll: Roll
    text: str
    """The roll as the referee reads it."""
    public: str
    """The roll as a player reads it, once she may know of the contest."""
    awards: dict[str, int]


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
        in_the_dark = figure.is_pc and not knowledge.tier_known(figure, other.figure)
        if in_the_dark or (secret and (figure.is_pc or side.awards)):
            text = _outcome(side, knowledge.label(figure, other.figure), winner)
            secrets.withhold(play, figure, Withheld(skill, text, dict(side.awards), secret))
        else:
            secrets.add_awards(figure.expertise, side.awards)
        if secret or not figure.is_pc:
            continue
        if other.figure.is_pc:
            told = {PARTY: ". ".join([verdict, *(each.public for each in sides)])}
        else:
            told = _audience(play, side, other.figure, winner)
        if in_the_dark:
            line = f"reveal {quoted(figure.name)} {skill}"
            texts.append(f"{figure.name} reads only the dice: `{line}` tells the rest")
    play.fields["winner"] = winner
    figures, rolls = [side.figure for side in sides], [side.roll for side in sides]
    play.log(EventKind.OPPOSE, ". ".join(texts), *figures, rolls=rolls, told=told, secret=secret)
