"""Verbs for what is written down, and what the players are told."""

from collections.abc import Callable, Sequence
from functools import partial

from actioncount.campaign import knowledge, secrets
from actioncount.campaign.entry import PARTY, EventKind
from actioncount.campaign.play import Play
from actioncount.campaign.records.base import Withheld
from actioncount.campaign.state import Figure
from actioncount.commands.parser.args import Args
from actioncount.commands.parser.reader import Reader
from actioncount.commands.parser.verb import Slot, Topic, anything_left, flag, read_args
from actioncount.commands.shared.addressing import read_message
from actioncount.commands.shared.who import GROUP, names
from actioncount.errors import Refusal
from actioncount.text import fold, quoted

TALK = Topic("Notes and players")


def _read_withheld(reader: Reader) -> str | int:
    """Return a skill, or a result's number on the sheet."""
    held = [result for figure in reader.args[GROUP] for result in figure.withheld]
    if not held:
        raise Refusal(f"{names(reader.args[GROUP])}: no result is held back.")
    if reader.at_number():
        return reader.whole("a result's number", 1, len(held))
    skills = {result.skill: result.skill for result in held}
    return reader.pick("a skill with an unrevealed result", skills)


_TEXT = Slot("TEXT", lambda reader: reader.text("some text"))
_MESSAGE = Slot(
    "WHO[:] TEXT",
    read_message,
    "a `:` ends the addressees; a list with commas needs one",
    label="Who, then text",
)
_RESULT = Slot(
    "SKILL|N",
    _read_withheld,
    "the latest result in a skill, or one by its number on the sheet; by default the latest",
    fits=lambda reader: anything_left(reader) and not reader.at_lead(),
)
_SECRET = flag("secret", "a secret roll's result, which is never revealed otherwise")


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
    play.log(EventKind.NOTE, f"Note: {args[_TEXT]}", *about)


@TALK.verb("say", "Speak to every player", _TEXT, examples=["say A dog barks somewhere"])
def _say(play: Play, args: Args) -> None:
    play.log(EventKind.SAY, f"To all: {args[_TEXT]}", told={PARTY: f"Referee: {args[_TEXT]}"})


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
    play.log(EventKind.SAY, f"To {names(players)}: {text}", *players, told=told)
    play.events[-1].afar = [player.id for player in players if player.id in play.state.away]


def _reveal_figure(play: Play, figure: Figure) -> None:
    figure.revealed = True
    text = f"Revealed: {knowledge.impression(figure, 'positive')}"
    play.log(EventKind.SAY, text, figure, told={PARTY: text})


def _held_back(figure: Figure, wanted: str | int | None, secret: bool) -> Withheld | None:
    if isinstance(wanted, int):
        return figure.withheld[wanted - 1]
    fitting = [r for r in figure.withheld if wanted in (None, r.skill) and r.secret == secret]
    return fitting[-1] if fitting else None


def _identity(figure: Figure, result: Withheld) -> list[int]:
    """Return what tells a result from the others however an amendment renumbers them."""
    same_command = [each for each in figure.withheld if each.entry == result.entry]
    return [result.entry, same_command.index(result)]


def _picked_again(figure: Figure, identity: list[int] | None) -> Withheld | None:
    found = next(
        (result for result in figure.withheld if _identity(figure, result) == identity), None
    )
    if identity and not found:
        raise Refusal(
            f"The result that it revealed, from entry {identity[0]}, would not be held back."
        )
    return found


def _nothing_to_reveal(group: list[Figure], wanted: str | int | None, secret: bool) -> Refusal:
    for figure in group:
        if other := _held_back(figure, wanted, not secret):
            line = f"reveal {quoted(figure.name)} {other.skill}{' secret' if other.secret else ''}"
            sort = "a secret one" if other.secret else "not secret"
            return Refusal(f"{figure.name}'s result is {sort}: `{line}` shows '{other.text}'.")
    return Refusal(f"{names(group)}: nothing is hidden, so there is nothing to reveal.")


Revelation = Callable[[Play], None]


def reveal_verb(
    read_other: Callable[[Reader], Revelation | None] = lambda _: None,
    usage: str = "",
    examples: Sequence[str] = (),
) -> Topic:
    """Declare `reveal`. `read_other` reads what else the system can reveal, as in `usage`."""
    topic = Topic(TALK.name)

    def read(reader: Reader) -> Revelation:
        if other := read_other(reader):
            return other
        return partial(_reveal, args=read_args(reader, (GROUP, _RESULT), [_SECRET]))

    help = f"{_RESULT.usage}: {_RESULT.help}. {_SECRET.usage}: {_SECRET.help}"
    shown = Slot(
        f"WHO [{_RESULT.usage}] [{_SECRET.usage}]{usage}",
        read,
        help,
        label="Who or what",
        form_help="a name. For a result that was held back, add its skill or its number on the "
        "sheet, and `secret` if the roll was",
    )

    @topic.verb(
        "reveal",
        f"Show the players who someone is, {'a plan, ' if usage else ''}or a result held back",
        shown,
        examples=["reveal guard1", *examples],
    )
    def _run(play: Play, args: Args) -> None:
        args[shown](play)

    return topic


def _reveal(play: Play, args: Args) -> None:
    group, wanted, secret = args[GROUP], args.get(_RESULT), _SECRET in args
    if len(group) > 1 and (secret or isinstance(wanted, int)):
        raise Refusal("That reveals one character's result: name one.")
    # The entry keeps which results were picked, so that `amend` reveals the same ones again.
    picked_before, play.imported = play.imported, {}
    for figure in group:
        if not (figure.is_pc or figure.revealed or wanted or secret):
            _reveal_figure(play, figure)
            continue
        if picked_before is None:
            result = _held_back(figure, wanted, secret)
        else:
            result = _picked_again(figure, picked_before.get(str(figure.id)))
        if result:
            play.imported[str(figure.id)] = _identity(figure, result)
            secrets.reveal(play, figure, result)
            if more := len(figure.withheld):
                play.remarks.append(f"{figure.name}'s sheet lists {more} more held back.")
    if not play.events:
        raise _nothing_to_reveal(group, wanted, secret)
