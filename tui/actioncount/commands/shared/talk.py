"""Verbs for what is written down, and what the players are told."""

from actioncount.campaign import knowledge, secrets
from actioncount.campaign.entry import PARTY
from actioncount.campaign.play import Play
from actioncount.campaign.state import Figure
from actioncount.commands.parser.args import Args
from actioncount.commands.parser.reader import Reader
from actioncount.commands.parser.verb import Slot, Topic, anything_left
from actioncount.commands.shared.addressing import read_message
from actioncount.commands.shared.who import GROUP, names
from actioncount.errors import Refusal
from actioncount.text import fold

TALK = Topic("Notes and players")


def _read_withheld(reader: Reader) -> str:
    skills = {skill: skill for figure in reader.args[GROUP] for skill in figure.withheld}
    return reader.pick(
        "a skill with an unrevealed result",
        skills,
        advice="" if skills else "nothing is held back.",
    )


_TEXT = Slot("TEXT", lambda reader: reader.text("some text"))
_MESSAGE = Slot(
    "WHO[:] TEXT", read_message, "a `:` ends the addressees; a list with commas needs one"
)
_SKILL = Slot("SKILL", _read_withheld, fits=anything_left)


@TALK.verb(
    "note",
    "Write a private note; after `NAME:` it goes on that sheet too",
    _TEXT,
    examples=["note The dog is asleep", "note Mara: owes Josey a favour"],
)
def _note(play: Play, args: Args) -> None:
    name, _, remark = args[_TEXT].partition(":")
    about = [f for f in play.figures if remark.strip() and fold(f.name) == fold(name.strip('" '))]
    for figure in about:
        figure.notes.append(remark.strip())
    play.log("note", f"Note: {args[_TEXT]}", *about)


@TALK.verb("say", "Speak to every player", _TEXT, examples=["say A dog barks somewhere"])
def _say(play: Play, args: Args) -> None:
    play.log("say", f"To all: {args[_TEXT]}", told={PARTY: f"Referee: {args[_TEXT]}"})


@TALK.verb(
    "tell",
    "Speak to one player, or a few",
    _MESSAGE,
    examples=["tell mara You smell smoke", "tell party: Get down"],
)
def _tell(play: Play, args: Args) -> None:
    addressees, text = args[_MESSAGE]
    if not (players := [figure for figure in addressees if figure.is_pc]):
        raise Refusal(f"{names(addressees)}: no player to tell. `note` writes it down instead.")
    told = {player.id: f"Referee, to you: {text}" for player in players}
    play.log("say", f"To {names(players)}: {text}", *players, told=told)


def _reveal_figure(play: Play, figure: Figure) -> None:
    figure.revealed = True
    text = f"Revealed: {knowledge.impression(figure, 'positive')}"
    play.log("say", text, figure, told={PARTY: text})


@TALK.verb(
    "reveal",
    "Show the players who someone is, or a result that was held back",
    GROUP,
    _SKILL,
    examples=["reveal guard1"],
)
def _reveal(play: Play, args: Args) -> None:
    skill = args.get(_SKILL)
    for figure in args[GROUP]:
        if not figure.is_pc and not figure.revealed and skill is None:
            _reveal_figure(play, figure)
            continue
        for held in [name for name in figure.withheld if skill in (None, name)]:
            secrets.reveal_results(play, figure, held)
    if not play.events:
        raise Refusal(f"{names(args[GROUP])}: nothing is hidden, so there is nothing to reveal.")
