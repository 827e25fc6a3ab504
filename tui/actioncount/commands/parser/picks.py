"""What a form's blank offers to click, learned from what its slot looks for as it reads."""

from collections.abc import Iterable, Mapping, Sequence
from itertools import pairwise
from typing import Any, NamedTuple

from actioncount.commands.parser.args import Args
from actioncount.commands.parser.blanks import LITERAL, Blank, Blanks, Reading, joined
from actioncount.commands.parser.verb import Constant, Slot, leads_of
from actioncount.commands.parser.words import Name, Plural, begins, split, words_of
from actioncount.rules.cells import is_number
from actioncount.rules.tables import Row
from actioncount.text import fold, quoted, split_number

ANOTHER, UP_TO = "and …", "up to …"
"""The labels of the picks that carry a list on, and that begin a run such as Guard2-4."""
_PROBE = "?"
"""Some slots offer nothing until they see that there is a word to read."""
_FEW = 2
"""So few words to go on with leave room for the values that could replace the last."""
_MOST_TRIED = 40
"""Trying every value of a longer list would slow each key."""


class Pick(NamedTuple):
    label: str
    text: str
    """All that the blank holds once this is picked."""


def starting_with(typed: str, phrases: Iterable[str]) -> list[str]:
    """Return the phrases that the typed words begin."""
    words = [part for word in split(typed) for part in words_of(word.text)]
    return [
        phrase
        for phrase in phrases
        if len(own := words_of(phrase)) >= len(words) and all(map(begins, words, own))
    ]


def picks(blanks: Blanks, blank: Blank) -> list[Pick]:
    """Return what finishes the word being typed; or else what may follow it, or replace it."""
    args = blanks.before(blank)
    if blank.flag or (args is None and not blank.is_option):
        return []
    found = _Offers(blanks, blank, args).picks()
    is_begun = found and blank.text.strip()
    if blank.slot.from_log and blanks.journal and args and not is_begun:
        logged = blank.slot.from_log(blanks.journal, args)
        return [Pick(label, f"{text} ") for label, text in logged.items()] + found
    return found


def _meaning(phrase: str, value: object) -> str:
    """Return what synonyms have in common, from what an offer holds for a phrase."""
    if type(value) is tuple and len(value) == 2:  # An option, and how to read the rest of it.
        value = value[1]
    if isinstance(value, Constant):
        value = value.value
    if isinstance(phrase, Name) or isinstance(value, bool):
        return phrase
    return value.name if isinstance(value, Row) else str(value)


def _one_for_each_meaning(phrases: Iterable[str], offer: Iterable[str], after: str) -> list[str]:
    """Of synonyms keep a row's own name, or else the first; a plural `after` a number like 3."""
    if not isinstance(offer, Mapping):
        return list(phrases)
    kept: dict[str, str] = {}
    are_several = is_number(after) and after != "1"
    for phrase in phrases:
        meaning = _meaning(phrase, offer[phrase])
        is_best = are_several and isinstance(phrase, Plural)
        if meaning == phrase or meaning not in kept or is_best:
            kept[meaning] = phrase
    return list(kept.values())


def _shadowed(phrases: Iterable[str]) -> set[str]:
    """Return the models that begin another's name, and so need quotes: M16 is short for M16A2."""
    models = sorted((p for p in phrases if p[:1].isupper() and not isinstance(p, Name)), key=fold)
    return {one for one, after in pairwise(models) if fold(after).startswith(fold(one))}


def _run_ends(first: str, names: Iterable[str]) -> list[str]:
    """Return the names that could end a run that begins with `first`."""
    stem, start = split_number(fold(first))
    numbered = ((name, *split_number(fold(name))) for name in names if isinstance(name, Name))
    return [
        name for name, own, number in numbered if start and own == stem and (number or 0) > start
    ]


class _Offers:
    def __init__(self, blanks: Blanks, blank: Blank, args: Args | None) -> None:
        """`args` is None while an earlier slot is unfilled: then only an option's leads show."""
        self._blanks, self._blank, self._args = blanks, blank, args
        self._text = blank.text.strip()
        self._words = split(self._text)

    def picks(self) -> list[Pick]:
        text, end = self._text, len(self._words)
        if text.endswith("-") and (runs := self._runs(text[:-1])):
            return runs
        offers = self._by_word(text)
        last, endings = self._last_phrase(offers)
        if endings:
            return self._placed(last, endings)
        onward = [Pick(ANOTHER, f"{text} and ")] if self._takes_another() else []
        onward += [Pick(UP_TO, f"{text}-")] if self._runs(text) else []
        following = self._placed(end, offers.get(end) or self._repeated())
        if not text or len(following) > _FEW:
            return onward + following
        if following and not self._reading(text).is_whole:
            return onward + following
        instead = self._by_word(self._before(last)).get(last, [])
        return onward + following + self._placed(last, instead)

    def _last_phrase(self, offers: Mapping[int, list[str]]) -> tuple[int, list[str]]:
        """Return the word at which the last phrase begins, and its endings if it is half typed."""
        starts = sorted(index for index in offers if index < len(self._words))
        for index in starts:
            typed = self._text[self._words[index].start :]
            if fitting := starting_with(typed, offers[index]):
                is_spelled_out = words_of(typed.replace('"', "")) in map(words_of, fitting)
                return index, [] if is_spelled_out or self._blank.text.endswith(" ") else fitting
        return max(starts, default=0), []

    def _takes_another(self) -> bool:
        text = f"{self._text} and"
        is_offered = self._text and len(self._words) + 1 in self._by_word(text)
        return bool(is_offered) and self._is_right_so_far(text)

    def _repeated(self) -> list[str]:
        """Return what would begin an option again, if it may be given again now."""
        if not (self._text and self._blank.slot.repeats and self._reading(self._text).is_whole):
            return []
        return [self._blank.lead] if self._blank.lead else self._by_word("").get(0, [])

    def _before(self, index: int) -> str:
        return self._text[: self._words[index].start].strip() if self._words[index:] else self._text

    def _placed(self, index: int, phrases: Iterable[str]) -> list[Pick]:
        """Put each phrase in the place of the words from that one on."""
        kept, phrases = self._before(index), list(dict.fromkeys(phrases))
        shadowed = _shadowed(phrases)
        chosen = {word.text for word in self._words[:index]}
        found = []
        for phrase in phrases:
            if not (isinstance(phrase, Name) and phrase in chosen):
                spelled = quoted(phrase) if isinstance(phrase, Name) else phrase
                text = joined(kept, f'"{phrase}"' if phrase in shadowed else spelled)
                # A folder's name is carried on, and anything else is followed by a new word.
                found.append(Pick(phrase, text if text.endswith("/") else f"{text} "))
        if self._args is None or len(found) > _MOST_TRIED:
            return found
        return [pick for pick in found if self._leads_on(pick.text)]

    def _runs(self, text: str) -> list[Pick]:
        """Return the runs that the text's last name could begin."""
        words = split(text)
        if not (words and words[-1].text[-1:].isdigit()):
            return []
        names = dict.fromkeys(self._by_word(text).get(len(words) - 1, []))
        ends = _run_ends(words[-1].text, names)
        runs = [Pick(name, f"{text}-{split_number(name)[1]} ") for name in ends]
        return runs if runs and self._is_right_so_far(runs[0].text) else []

    def _reading(self, text: str) -> Reading:
        if self._args is None:
            return Reading(text, False, "", [], Args())
        return self._blanks.spell(self._blank, text, self._args)

    def _is_right_so_far(self, text: str) -> bool:
        return (reading := self._reading(text)).is_whole or bool(reading.wanted)

    def _leads_on(self, text: str) -> bool:
        """Say whether it is not a dead end, as a group is where only one name will do."""
        return (
            self._is_right_so_far(text)
            or self._is_right_so_far(f"{text} 1")
            or len(split(text)) in self._by_word(text.strip())
        )

    def _by_word(self, text: str) -> dict[int, list[str]]:
        """Return the phrases that could stand at each of the text's words, and after its end."""
        blanks, blank, end = self._blanks, self._blank, len(split(text))
        lead = "" if text.lower().split()[:1] == blank.lead.split()[:1] else blank.lead
        offers: list[tuple[int, Iterable[str]]] = [(0, leads_of([blank.slot], blanks.world))]
        if self._args is not None:
            offers += blanks.read(blank, joined(lead, text), self._args).offers
            offers += blanks.read(blank, joined(lead, text, _PROBE), self._args, insist=True).offers
        shift = len(lead.split())
        preceding = [blanks.word_before(blank), *(word.text for word in split(text))]
        found: dict[int, list[str]] = {}
        for index, offer in offers:
            if 0 <= (at := index - shift) <= end:
                phrases = _one_for_each_meaning(self._own(offer, index), offer, preceding[at])
                found.setdefault(at, []).extend(phrases)
        for index, phrase in self._literals(text):
            found.setdefault(index, []).append(phrase)
        return {index: self._in_full(phrases) for index, phrases in found.items() if phrases}

    def _in_full(self, phrases: Sequence[str]) -> list[str]:
        """Leave out a characteristic's abbreviation if its name is there."""
        stats = self._blanks.world.ruleset.stats
        short = {stat.key for stat in stats if stat.key != stat.name and stat.name in phrases}
        return [phrase for phrase in phrases if phrase not in short]

    def _own(self, offer: Iterable[str], index: int) -> list[str]:
        """Leave out the verb's other options, which have blanks, unless the usage names them."""
        slot = self._blank.slot

        def belongs(option: Slot[Any]) -> bool:
            if option is slot:
                return index == 0 or slot.repeats
            return f"[{option.usage}]" in slot.usage

        def is_wanted(phrase: str) -> bool:
            lead = self._blanks.leads.get(phrase)
            is_lead = isinstance(offer, Mapping) and offer[phrase] is lead
            return not (lead and is_lead) or belongs(lead[0])

        return list(filter(is_wanted, self._in_full(list(offer))))

    def _literals(self, text: str) -> list[tuple[int, str]]:
        """Return the usage's own words, which a slot may look for without offering them."""
        end, found = len(split(text)), []
        for way in self._blank.slot.usage.removeprefix(self._blank.lead).split("|"):
            for literal in LITERAL.finditer(way):
                if literal.start() == 0:
                    found.append((0, literal[0]))
                elif end and self._is_right_so_far(joined(text, literal[0])):
                    found.append((end, literal[0]))
        return found
