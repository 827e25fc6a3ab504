"""Splitting a `tell` line into its addressees and its message, so that no secret goes astray."""

from typing import NamedTuple

from actioncount.campaign.state import Figure
from actioncount.commands.parser.reader import Reader, Unfinished
from actioncount.commands.shared import who
from actioncount.commands.shared.naming import Directory, Reading, Referent, directory_for
from actioncount.errors import Refusal
from actioncount.text import nearest, quoted

_MESSAGE = "some text"
_QUOTED_LETTERS = 24
_NARROWING = (
    *("except", "but", "else", "apart", "other", "without", "excluding", "besides"),
    *("minus", "bar", "save", "not", "who", "only"),
)


class Message(NamedTuple):
    addressees: list[Figure]
    text: str


def read_message(reader: Reader) -> Message:
    """Only "and" adds an addressee for certain. A name after a comma needs a `:` to settle it."""
    directory = directory_for(reader, reaches_away=True)
    colon = _first_colon(reader)
    if colon is not None and (listed := _listed_before(reader, colon, directory)):
        if not (text := reader.line[colon + 1 :].strip()):
            raise Unfinished(_MESSAGE)
        reader.index = len(reader.words)
        return Message(listed, text)
    found = [who.read_referent(reader, directory, before_text=True)]
    while True:
        if reader.skip("and"):
            _require_whole(reader, directory.reading(reader, before_text=True), found)
            found.append(who.read_referent(reader, directory, before_text=True))
        elif reader.words[reader.index - 1].comma and (other := _player_next(reader, directory)):
            raise _two_ways(reader, found, other)
        elif (word := reader.peek().rstrip(":")) in _NARROWING and len(who.figures_in(found)) > 1:
            group = ", ".join(quoted(each.name) for each in found)
            raise Refusal(
                f"'{word}' may narrow who is told: type `tell {group} except NAME: …`, "
                f"or `tell {group}: …` if it begins the message."
            )
        else:
            return Message(who.figures_in(found), reader.text(_MESSAGE))


def _first_colon(reader: Reader) -> int | None:
    bare = (word for word in reader.words[reader.index :] if not word.quoted)
    return next((word.start + word.text.index(":") for word in bare if ":" in word.text), None)


def _listed_before(reader: Reader, colon: int, directory: Directory) -> list[Figure]:
    """Return the addressees, or none if the colon is part of the message."""
    head = reader.up_to(colon)
    found = [who.read_referent(head, directory, before_text=True)]
    while not head.done:
        if who.at_exception(head, directory):
            left = who.less_exceptions(head, directory, who.figures_in(found))
            return left if head.done else []
        joined = head.skip("and") or head.words[head.index - 1].comma
        article = int(joined and head.peek() == "the" and not directory.reading(head))
        reading = directory.reading(head, article, before_text=True)
        if not reading or not _has_player(reading):
            if joined and head.index == len(head.words) - 1:
                _refuse_a_slip(head)
            return []
        if not (joined and reading.spelled_out):
            if head.index + reading.length < len(head.words):
                return []
            reader.index = head.index
            raise _two_ways(reader, found, reading)
        found.append(who.read_referent(head, directory, before_text=True))
    return who.figures_in(found)


def _has_player(reading: Reading) -> bool:
    return any(figure.is_pc for figure in who.figures_in(reading.referents))


def _player_next(reader: Reader, directory: Directory) -> Reading | None:
    reader.offers.append((reader.index, directory.singles))
    reading = directory.reading(reader, before_text=True)
    return reading if reading and _has_player(reading) else None


def _require_whole(reader: Reader, reading: Reading | None, found: list[Referent]) -> None:
    """In `tell mara and run`, "run" must not be taken for Runa."""
    if reading and not reading.spelled_out:
        raise _two_ways(reader, found, reading)


def _refuse_a_slip(reader: Reader) -> None:
    word = reader.words[reader.index].text
    if guess := nearest(word, (figure.name for figure in reader.world.players), 0.75):
        raise Refusal(
            f"'{word}' is no player's name: did you mean {guess}? "
            "If it begins the message, put a `:` before it."
        )


def _two_ways(reader: Reader, found: list[Referent], other: Reading) -> Refusal:
    """Show the line with the next word in the message, and with it among the addressees."""

    def spelling(addressees: list[Referent], start: int) -> str:
        text = reader.line[start:].lstrip(" ,:")
        text = text if len(text) <= _QUOTED_LETTERS else f"{text[:_QUOTED_LETTERS].rstrip()}…"
        return f"`tell {', '.join(quoted(each.name) for each in addressees)}: {text}`"

    first, last = reader.words[reader.index], reader.words[reader.index + other.length - 1]
    after_name = first.start + len(reader.line[first.start : last.end].partition(":")[0])
    both = spelling([*found, other.referents[0]], after_name)
    return Refusal(f"That can be read two ways: type {spelling(found, first.start)} or {both}.")
