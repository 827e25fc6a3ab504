"""A verb as a form: a blank for each slot and option, and the line that they make together.

Nothing here knows any verb. What a blank offers and accepts is found by letting its slot read.
"""

import re
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from functools import partial
from inspect import isfunction
from itertools import takewhile
from typing import Any, NamedTuple

from actioncount.campaign.play import World
from actioncount.commands.parser.args import Args
from actioncount.commands.parser.reader import Reader, Unfinished
from actioncount.commands.parser.verb import (
    Constant,
    Slot,
    Verb,
    leads_of,
    read_option,
    read_slot,
)
from actioncount.commands.parser.words import Name, begins, split, words_of
from actioncount.errors import Refusal
from actioncount.rules.tables import Row
from actioncount.text import quoted

_LITERAL = re.compile(r"(?<!\w)[a-z]+(?: [a-z]+)*(?!\w)")
"""In a usage, small letters are typed as they stand, and capitals stand for a value."""
_PREFIX = re.compile(r"[a-z+](?=N\b)")
"""The sign that is written on to a number, as in "xN" and "+N"."""
_OPTIONAL = re.compile(r" ?\[[^][]*\]|,? ?\.\.\.")


class Pick(NamedTuple):
    label: str
    text: str
    """All that the blank holds once this is picked."""


@dataclass(eq=False)
class Blank:
    slot: Slot[Any]
    is_option: bool
    flag: str = ""
    """The one phrase of an option that is either there or not."""
    text: str = ""

    @property
    def lead(self) -> str:
        """The words that always begin it, which the form supplies: the "range" of "range HEXES"."""
        first, *others = self.slot.usage.split("|")
        words = first.split()
        lead = list(takewhile(_LITERAL.fullmatch, words))
        has_rivals = any(other[:1].islower() for other in others)
        return "" if lead == words or has_rivals else " ".join(lead)

    @property
    def label(self) -> str:
        usage = _OPTIONAL.sub("", _OPTIONAL.sub("", self.slot.usage)).strip()  # They nest.
        usage = usage or re.sub(r"[][]", "", self.slot.usage)  # All of it is optional.
        if _PREFIX.match(usage):
            return usage.replace("|", " or ")
        return (self.lead or re.sub(r" [NX]\b", "", usage).replace("|", "/")).capitalize()


class _Reading(NamedTuple):
    is_whole: bool
    wanted: str
    offers: list[tuple[int, Iterable[str]]]


def _distinct(phrases: Iterable[str], among: Iterable[str]) -> list[str]:
    """Keep one phrase for each meaning in the offer: a row's own name, or else the first."""
    if not isinstance(among, Mapping):
        return list(phrases)
    kept: dict[str, str] = {}
    for phrase in phrases:
        value = among[phrase]
        meaning = value[1] if type(value) is tuple and len(value) == 2 else value
        meaning = meaning.value if isinstance(meaning, Constant) else meaning
        meaning = meaning.name if isinstance(meaning, Row) else meaning
        # Phrases may share a function or a True and still differ.
        is_vague = isinstance(phrase, Name) or isinstance(meaning, bool | partial)
        key = phrase if is_vague or isfunction(meaning) else str(meaning)
        if key == phrase or key not in kept:
            kept[key] = phrase
    return list(kept.values())


def _joined(*words: str) -> str:
    return " ".join(filter(None, map(str.strip, words)))


class Blanks:
    def __init__(self, world: World, verb: Verb) -> None:
        self.world, self.verb = world, verb
        self._leads = leads_of(verb.options, world)
        self._worked_out: dict[object, Any] = {}
        self.all = [Blank(slot, False) for slot in verb.slots]
        self.all += [Blank(option, True, self._flag(option)) for option in verb.options]

    def _flag(self, option: Slot[Any]) -> str:
        own = leads_of([option], self.world)
        is_flag = list(own) == [option.usage] and isinstance(own[option.usage][1], Constant)
        return option.usage if is_flag else ""

    @property
    def line(self) -> str:
        """It stops at a slot that is still needed, lest a later value be read in its place."""
        args, written = Args(), [self.verb.name]
        for blank in self.all:
            text, is_whole = self._spell(blank, args)
            written.append(text)
            if not (is_whole or blank.is_option):
                break
        return _joined(*written)

    @property
    def unfilled(self) -> Blank | None:
        """The first slot that is empty but needed, or that does not yet read."""
        return self._read_up_to(None)[1]

    def wanted(self, blank: Blank) -> str:
        """Say what goes in the blank."""
        args, earlier = self._read_up_to(blank)
        if earlier:
            return blank.slot.help or f"fill in {earlier.label} first"
        return blank.slot.help or self._read(blank, blank.lead, args).wanted

    def picks(self, blank: Blank) -> list[Pick]:
        """Return what finishes the word being typed; or else what may follow it, or replace it."""
        args, earlier = self._read_up_to(blank)
        if earlier and not blank.is_option:
            return []
        offered = partial(self._offered, blank, None if earlier else args)
        text = blank.text.strip()
        words, offers = split(text), offered(text)

        def at(index: int, phrases: Iterable[str]) -> list[Pick]:
            kept = text[: words[index].start] if index < len(words) else text
            return [
                Pick(each, _joined(kept, quoted(each) if isinstance(each, Name) else each))
                for each in dict.fromkeys(phrases)
            ]

        last = max((index for index in offers if index < len(words)), default=0)
        for index in sorted(offers):
            typed = tuple(part for word in words[index:] for part in words_of(word.text))
            fitting = [
                phrase
                for phrase in offers[index]
                if len(own := words_of(phrase)) >= len(typed) and all(map(begins, typed, own))
            ]
            if typed and fitting:
                if typed not in map(words_of, fitting) and not blank.text.endswith(" "):
                    return at(index, fitting)
                last = index
                break
        following = offers.get(len(words), [])
        may_repeat = blank.slot.repeats and not (following or earlier)
        if text and may_repeat and self._spell(blank, args)[1]:
            following = offered("").get(0, [])
        joiner = ["and"] if text and offered(f"{text} and").get(len(words) + 1) else []
        if following:
            return at(len(words), following)
        return at(len(words), joiner) + at(last, offers.get(last, []))

    def _offered(self, blank: Blank, args: Args | None, text: str) -> dict[int, list[str]]:
        """Return the phrases that could stand at each of the text's words, and after its end."""
        lead = "" if text.lower().split()[:1] == blank.lead.split()[:1] else blank.lead
        offers: list[tuple[int, Iterable[str]]] = [(0, leads_of([blank.slot], self.world))]
        if args is not None:  # Without the earlier slots' values, this one can't be read.
            offers = self._read(blank, _joined(lead, text), args).offers
            # Some slots offer nothing until they see that there is a word to read.
            offers += self._read(blank, _joined(lead, text, "?"), args, insist=True).offers
        shift = len(lead.split())
        found: dict[int, list[str]] = {}
        for index, phrases in offers:
            if shift <= index <= shift + len(split(text)):
                may_begin = not index or blank.slot.repeats
                own = self._own(blank, phrases, may_begin)
                found.setdefault(index - shift, []).extend(own)
        for index, phrase in self._literals(blank, text):
            found.setdefault(index, []).append(phrase)
        return {index: self._in_full(phrases) for index, phrases in found.items() if phrases}

    def _in_full(self, phrases: list[str]) -> list[str]:
        """Leave out a characteristic's abbreviation if its name is there."""
        short = {s.key for s in self.world.ruleset.stats if s.key != s.name and s.name in phrases}
        return [phrase for phrase in phrases if phrase not in short]

    def _own(self, blank: Blank, phrases: Iterable[str], may_begin: bool) -> list[str]:
        """Leave out the verb's other options, which have blanks, unless the usage names them."""

        def belongs(option: Slot[Any]) -> bool:
            return may_begin if option is blank.slot else f"[{option.usage}]" in blank.slot.usage

        def is_wanted(phrase: str) -> bool:
            lead = self._leads.get(phrase)
            is_lead = isinstance(phrases, Mapping) and phrases[phrase] is lead
            return not (lead and is_lead) or belongs(lead[0])

        return _distinct(filter(is_wanted, self._in_full(list(phrases))), phrases)

    def _literals(self, blank: Blank, text: str) -> list[tuple[int, str]]:
        """Return the usage's own words, which a slot may look for without offering them."""
        count, found = len(split(text)), []
        for way in blank.slot.usage.removeprefix(blank.lead).split("|"):
            for literal in _LITERAL.finditer(way):
                if literal.start() == 0:
                    found.append((0, literal[0]))
                elif count and way[0] != "[" and literal[0] not in text.lower().split()[-1:]:
                    found.append((count, literal[0]))
        return found

    def _read_up_to(self, stop: Blank | None) -> tuple[Args, Blank | None]:
        """Return the values of the slots before `stop`, and the first of them that won't read."""
        args = Args()
        for blank in takewhile(lambda each: each is not stop and not each.is_option, self.all):
            if not self._spell(blank, args)[1]:
                return args, blank
        return args, None

    def _spell(self, blank: Blank, args: Args) -> tuple[str, bool]:
        """Write the blank's text as its slot reads it, and say whether it does. Adds to `args`."""
        text = blank.text.strip()
        ways = [text]
        if text:
            led, prefix = partial(_joined, blank.lead), _PREFIX.match(blank.slot.usage)
            literals = [phrase for index, phrase in self._literals(blank, "")]
            ways = [led(text), text, *([prefix[0] + text] if prefix else [])]
            ways += [led(quoted(text)), *(_joined(literal, text) for literal in literals[:1])]
        for way in dict.fromkeys(ways):
            if self._read(blank, way, args, keep=True).is_whole:
                return way, True
        return ways[0], False

    def _read(
        self, blank: Blank, text: str, args: Args, *, keep: bool = False, insist: bool = False
    ) -> _Reading:
        """With `insist`, a slot that could be left out reads anyway, and so makes its offers."""
        reader = Reader(self.world, text)
        reader.verb, reader.leads, reader.worked_out = self.verb.name, self._leads, self._worked_out
        reader.args = values = args.copy()
        try:
            if insist and blank.slot.read:
                blank.slot.read(reader)
            elif blank.is_option:
                own = {lead: each for lead, each in self._leads.items() if each[0] is blank.slot}
                while read_option(reader, values, [blank.slot], own) and not reader.done:
                    pass
            else:
                read_slot(reader, values, blank.slot)
        except Refusal as stop:
            wanted = stop.wanted if isinstance(stop, Unfinished) else ""
            return _Reading(False, wanted, reader.offers)
        if keep and reader.done:
            args.take_from(values)
        return _Reading(reader.done, "", reader.offers)
