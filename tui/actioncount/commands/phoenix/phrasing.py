"""Other ways of saying a command, each turned into the line that it means."""

import re

from actioncount.campaign.phoenix import movement
from actioncount.campaign.play import World
from actioncount.campaign.state import Figure
from actioncount.errors import Refusal
from actioncount.rules.phoenix.postures import change_of_height, height_of
from actioncount.rules.phoenix.sight import STANDING
from actioncount.text import fold

_VERBS = {
    "close": "shut",
    "face": "turn",
    "go": "move",
    "walk": "move",
    "run": "move",
    "crawl": "move belly crawl",
}
_HEIGHTS = {
    **dict.fromkeys(("prone", "go prone", "drop prone", "lie down"), "prone"),
    **dict.fromkeys(("kneel", "kneel down"), "kneeling"),
    **dict.fromkeys(("stand", "stand up", "get up"), STANDING),
}
_LETTER = re.compile(r"\[([a-z]{1,3})\]", re.IGNORECASE)
_REFEREES = (
    (re.compile(r"\s*rule senses off\s*", re.IGNORECASE), "rule senses manual"),
    (re.compile(r"\s*rule senses on\s*", re.IGNORECASE), "rule senses auto"),
    (re.compile(r'\s*set ("[^"]+"|\S+) hiding\s*', re.IGNORECASE), r"hide \1"),
)


def _change_of_posture(world: World, me: Figure, after: str) -> str:
    then = movement.after_queue(world, me).state.figures[me.id]
    if (before := height_of(world.book, then.here.posture)) == after:
        raise Refusal(
            f"{me.name} is {after} already."
            if then.here.posture == after
            else f"There is no listed change from {then.here.posture} to {after}: a move makes it."
        )
    row = change_of_height(world.book, before, after)
    return f"do {row.name}" if row else f"do {before} to {after}"


def _players(world: World, me: Figure, line: str) -> str:
    if height := _HEIGHTS.get(" ".join(fold(line).split())):
        return _change_of_posture(world, me, height)
    verb, space, rest = line.lstrip().partition(" ")
    if fold(verb) == "do":  # The rest is her own text.
        return line
    if fold(verb) in _VERBS:
        line = f"{_VERBS[fold(verb)]}{space}{rest}"
    return _LETTER.sub(r"\1", line)


def rephrase(world: World, line: str) -> str:
    if world.actor:
        return _players(world, world.actor, line)
    matches = ((pattern.fullmatch(line), meant) for pattern, meant in _REFEREES)
    return next((match.expand(meant) for match, meant in matches if match), line)
