"""One system's verbs: running, previewing and completing a line."""

from collections.abc import Callable, Iterable
from contextlib import suppress
from dataclasses import replace
from functools import cache, cached_property
from importlib import import_module
from typing import Literal, NamedTuple

from actioncount import limits
from actioncount.campaign.chart import Sketch
from actioncount.campaign.deadline import TooSlow
from actioncount.campaign.mechanics import mechanics_of
from actioncount.campaign.play import Foreseen, Play, World
from actioncount.commands.parser.args import Args
from actioncount.commands.parser.reader import Reader, Unfinished
from actioncount.commands.parser.verb import Verb, read_args, unfinished
from actioncount.commands.parser.words import Name, begins, words_of
from actioncount.errors import Lacking, Refusal
from actioncount.text import clean, listing, quoted

Command = tuple[Verb, Args]
Rephrase = Callable[[World, str], str]
"""Turns another way of saying a command into the line that it means."""

_SHELL_COMMANDS = ("export", "invite", "join", "repair", "review", "roster")


class Hint(NamedTuple):
    kind: Literal["odds", "outcome", "usage", "problem", "slow"]
    """A slow one ran out of time, and is worth asking for again with longer."""
    lines: list[str]
    sketch: Sketch | None = None
    lacking: Lacking | None = None
    wanted: str = ""
    """What an unfinished line needs next."""


class Language:
    def __init__(self, verbs: Iterable[Verb], rephrase: Rephrase | None = None) -> None:
        self._rephrase = rephrase
        self.verbs = {verb.name: verb for verb in verbs}

    @cached_property
    def seated(self) -> "Language":
        """The verbs that a player may use for her own character."""
        verbs = (
            replace(
                verb,
                summary=seated.summary or verb.summary,
                slots=verb.slots[1:],
                options=seated.options,
                examples=seated.examples,
                implied=verb.slots[0],
            )
            for verb in self.verbs.values()
            if (seated := verb.seated)
        )
        return Language(verbs, self._rephrase)

    def read_command(self, reader: Reader) -> Command:
        start = reader.index
        if reader.at_number() and "roll" in self.verbs:
            verb = self.verbs["roll"]
        elif (found := reader.match("a command", self.verbs)) is None:
            if (word := reader.peek()) in _SHELL_COMMANDS and not reader.world.actor:
                raise Refusal(f"`{word}` runs in a shell: see `actioncount {word} --help`.")
            raise reader.unknown("a command", list(self.verbs), "`help` lists them.")
        else:
            verb = found
        reader.verb = verb.name
        reader.record(start, verb.name)
        return verb, read_args(reader, verb.slots, verb.options, implied=verb.implied)

    def _reader(self, world: World, line: str) -> Reader:
        if len(line) > limits.LINE_LENGTH:
            raise Refusal(
                f"A line has at most {limits.LINE_LENGTH:,} characters, not {len(line):,}."
            )
        line = clean(line)
        return Reader(world, self._rephrase(world, line) if self._rephrase else line)

    def run(self, play: Play, line: str) -> None:
        self.run_from(play, self._reader(play, line))

    def run_from(self, play: Play, reader: Reader) -> None:
        try:
            command = self.read_command(reader)
            play.meant = reader.meant()
            carry_out(play, command)
        except Unfinished as stop:
            raise unfinished(self.verbs.get(reader.verb), stop) from None

    def preview(self, play: Play, line: str) -> Hint:
        try:
            reader = self._reader(play, line)
        except Refusal as refusal:
            return Hint("problem", [str(refusal)])
        hint = self._try_out(play, reader)
        play.sketch.hexes += reader.hexes
        return hint._replace(sketch=play.sketch or None)

    def _try_out(self, play: Play, reader: Reader) -> Hint:
        try:
            verb, args = self.read_command(reader)
            if not verb.previewed:
                return Hint("usage", [verb.summary])
            carry_out(play, (verb, args))
        except Foreseen as odds:
            return Hint("odds", odds.lines)
        except TooSlow:
            return Hint("slow", [*(event.text for event in play.events), "Working it out…"])
        except Unfinished as stop:
            begun = self.verbs.get(reader.verb)
            return Hint(
                "usage",
                [f"Next: {stop.wanted} · {begun.usage}" if begun else ""],
                wanted=stop.wanted,
            )
        except Refusal as refusal:
            # A word that is still being typed is not yet a mistake.
            if not reader.line.endswith(" ") and len(endings := self._endings(reader)) > 1:
                return Hint("usage", [listing(endings.values(), "or", most=10)])
            lacking = refusal if isinstance(refusal, Lacking) else None
            return Hint("problem", [str(refusal)], lacking=lacking)
        return Hint("outcome", [event.text for event in play.events] + play.remarks)

    def verb_begun(self, world: World, line: str) -> Verb | None:
        with suppress(Refusal):
            return self._reader(world, line).match("a command", self.verbs)
        return None

    def complete(self, world: World, line: str) -> list[str]:
        try:
            reader = self._reader(world, line)
        except Refusal:
            return []
        with suppress(Refusal):
            self.read_command(reader)
        return list(self._endings(reader))

    def _endings(self, reader: Reader) -> dict[str, str]:
        """Return each completed line, and the phrase that completes it."""
        line, words, endings = reader.line, reader.words, {}
        between_words = not words or (line[-1] in " ," and not words[-1].unclosed)
        for index, phrases in reader.offers:
            typed = [part for word in words[index:] for part in words_of(word.text)]
            if not typed and not between_words:
                continue
            start = words[index].start if typed else len(line)
            for phrase in phrases:
                own = words_of(phrase)
                if len(own) >= len(typed) + between_words and all(map(begins, typed, own)):
                    shown = quoted(phrase) if isinstance(phrase, Name) else phrase
                    endings[line[:start] + shown] = phrase
        return endings


def carry_out(play: Play, command: Command) -> None:
    verb, args = command
    play.only_looking = verb.question
    with mechanics_of(play).around_command(play):
        verb.handler(play, args)


@cache
def language_of(system: str) -> Language:
    module = import_module(f"actioncount.commands.{system}.topics")
    verbs = (verb for topic in module.TOPICS for verb in topic.verbs)
    return Language(verbs, getattr(module, "REPHRASE", None))
