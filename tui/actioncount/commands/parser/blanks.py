"""A verb as a form: a blank for each slot and option, and the line that they make together.

Nothing here knows any verb. What a blank accepts is found by letting its slot read.
"""

import re
from collections.abc import Iterable
from dataclasses import dataclass
from functools import partial
from itertools import takewhile
from typing import Any, NamedTuple

from actioncount.campaign.play import Journal, World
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
from actioncount.errors import Lacking, Refusal
from actioncount.text import quoted

LITERAL = re.compile(r"(?<!\w)[a-z][a-z\d]*(?: [a-z]+)*(?!\w)")
"""In a usage, small letters are typed as they stand, and capitals stand for a value."""
_SIGN = re.compile(r"[a-z+](?=N\b)")
"""What is written on to the front of a number, as in "xN" and "+N"."""


def joined(*words: str) -> str:
    return " ".join(filter(None, map(str.strip, words)))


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
        lead = list(takewhile(LITERAL.fullmatch, words))
        has_rivals = any(other[:1].islower() for other in others)
        return "" if lead == words or has_rivals else " ".join(lead)

    @property
    def label(self) -> str:
        first_word = re.split(r"\W", self.slot.usage)[0]
        return self.slot.label or (self.flag or first_word).capitalize()

    @property
    def help(self) -> str:
        return self.slot.form_help or self.slot.help

    def spellings(self, text: str) -> list[str]:
        """Return the ways in which a line might say what was put in the blank, likeliest first."""
        if not text:
            return [""]
        ways = [joined(self.lead, text), text]
        if sign := _SIGN.match(self.slot.usage):
            ways.append(sign[0] + text)
        ways.append(joined(self.lead, quoted(text)))
        openings = map(LITERAL.match, self.slot.usage.split("|"))
        ways += [joined(opening[0], text) for opening in openings if opening][:1]
        return list(dict.fromkeys(ways))


class Reading(NamedTuple):
    text: str
    is_whole: bool
    wanted: str
    """What it needs next, if it is right as far as it goes."""
    offers: list[tuple[int, Iterable[str]]]
    args: Args
    """The earlier slots' values, and its own."""


class Blanks:
    def __init__(self, world: World, verb: Verb, journal: Journal | None = None) -> None:
        self.world, self.verb, self.journal = world, verb, journal
        self.leads = leads_of(verb.options, world)
        self._worked_out: dict[object, Any] = {}
        self.all = [Blank(slot, False) for slot in verb.slots]
        self.all += [Blank(option, True, self._flag(option)) for option in verb.options]

    def _flag(self, option: Slot[Any]) -> str:
        own = leads_of([option], self.world)
        is_flag = list(own) == [option.usage] and isinstance(own[option.usage][1], Constant)
        return option.usage if is_flag else ""

    def _readings(self) -> Iterable[tuple[Blank, Reading]]:
        """It stops at a slot that does not read, lest a later value be read in its place."""
        args = Args()
        for blank in self.all:
            yield blank, (reading := self.spell(blank, blank.text, args))
            if reading.is_whole:
                args = reading.args
            elif not blank.is_option:
                return

    @property
    def line(self) -> str:
        return joined(self.verb.name, *(reading.text for _, reading in self._readings()))

    @property
    def unfinished(self) -> Blank | None:
        """The first blank that is empty but needed, or that does not yet read."""
        return next((blank for blank, reading in self._readings() if not reading.is_whole), None)

    def before(self, stop: Blank) -> Args | None:
        """Return the values of the slots before a blank; None if one of them does not read."""
        args = Args()
        for blank, reading in self._readings():
            if blank is stop or blank.is_option:
                break
            if not reading.is_whole:
                return None
            args = reading.args
        return args

    def word_before(self, stop: Blank) -> str:
        """Return the last word that the earlier blanks hold, if any."""
        earlier = joined(*(blank.text for blank in self.all[: self.all.index(stop)]))
        return earlier.rpartition(" ")[2]

    def wanted(self, blank: Blank) -> str:
        """Say what the blank needs next; "" if it is whole, or wrong."""
        if (args := self.before(blank)) is None:
            return ""
        if not blank.text.strip():
            return self.read(blank, blank.lead, args).wanted
        reading = self.spell(blank, blank.text, args)
        if reading.is_whole or reading.wanted:
            return reading.wanted
        # Only the number shows that "stealth" was a skill, or "Guard2-" the start of a run.
        numbered = f"{blank.text}1" if blank.text.endswith("-") else f"{blank.text} 1"
        return "a number" if self.spell(blank, numbered, args).is_whole else ""

    def spell(self, blank: Blank, text: str, args: Args) -> Reading:
        """Read the text in the first spelling that serves, or else in the likeliest."""
        read = partial(self.read, blank, args=args)
        ways = blank.spellings(text.strip())
        return next((each for each in map(read, ways) if each.is_whole), None) or read(ways[0])

    def read(self, blank: Blank, text: str, args: Args, *, insist: bool = False) -> Reading:
        """With `insist`, a slot that could be left out reads anyway, and so makes its offers."""
        reader = Reader(self.world, text)
        reader.verb, reader.leads, reader.worked_out = self.verb.name, self.leads, self._worked_out
        reader.args = values = args.copy()
        try:
            if insist and blank.slot.read:
                blank.slot.read(reader)
            elif blank.is_option:
                own = {lead: each for lead, each in self.leads.items() if each[0] is blank.slot}
                while read_option(reader, values, [blank.slot], own) and not reader.done:
                    pass
            else:
                read_slot(reader, values, blank.slot)
        except Lacking:
            pass  # The blank is right, and the figure is asked for when the line is run.
        except Refusal as stop:
            wanted = stop.wanted if isinstance(stop, Unfinished) else ""
            return Reading(text, False, wanted, reader.offers, values)
        return Reading(text, reader.done, "", reader.offers, values)
