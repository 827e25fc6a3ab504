"""Cutting a line into words, and matching typed words against known phrases."""

import re
from collections.abc import Iterable, Sequence
from functools import lru_cache
from typing import NamedTuple

from actioncount.text import fold, split_number

_WORD = re.compile(
    r"""(?:["“](?P<quoted>[^"“”]*)(?P<closed>["”])?|(?P<bare>(?:[^\s,]|(?<=\d),(?=\d))+))
        (?P<comma>\s*,)?""",
    re.VERBOSE,
)
_PUNCTUATION = re.compile(r"[,()]|(?<=[a-z])-(?=[a-z])")
# These alone never pick a phrase, or the "at" of "at dusk" would be read as "at muzzle flash".
_EMPTY_OPENINGS = frozenset(("at", "in", "on", "no", "not"))


class Name(str):
    """A phrase that is a name, and so is completed in quotes if it has spaces."""


class Plural(str):
    """A unit as it is written after any number but 1."""


def unit_words(units: Iterable[str]) -> dict[str, str]:
    """Return each unit under its singular and its plural."""
    return {word: unit for unit in units for word in (unit, Plural(f"{unit}s"))}


class Word(NamedTuple):
    text: str
    start: int
    end: int
    quoted: bool = False
    unclosed: bool = False
    comma: bool = False
    """A comma follows it."""


def split(line: str) -> list[Word]:
    return [
        Word(
            match["bare"] or match["quoted"],
            match.start(),
            match.start("comma") if match["comma"] else match.end(),
            quoted=match["bare"] is None,
            unclosed=match["bare"] is None and not match["closed"],
            comma=bool(match["comma"]),
        )
        for match in _WORD.finditer(line)
    ]


@lru_cache(maxsize=8192)
def words_of(phrase: str) -> tuple[str, ...]:
    return tuple(_PUNCTUATION.sub(" ", fold(phrase)).split()) or (fold(phrase),)


def word_fits(typed: str, word: str) -> bool:
    """A prefix serves, but a trailing number matches whole: g1 is Guard1, never Guard10."""
    if not typed[-1:].isdigit():
        return bool(typed) and word.startswith(typed)
    if word.startswith(typed):
        return not word[len(typed) : len(typed) + 1].isdigit()
    (stem, number), (own_stem, own_number) = split_number(typed), split_number(word)
    return number is not None and number == own_number and own_stem.startswith(stem)


def begins(typed: str, word: str) -> bool:
    """As `word_fits`, for a word that is still being typed: guard1 may become Guard10."""
    return word.startswith(typed) or word_fits(typed, word)


class Fit(NamedTuple):
    """Of two fits the greater is better: more words, and then the whole phrase spelled out."""

    length: int
    exact: bool


def best_fits(typed: Sequence[str], phrases: Iterable[str], skip: int = 0) -> tuple[Fit, list[str]]:
    """Return the phrases that best fit the start of `typed`, after `skip` of their own words."""
    best, found = Fit(0, False), []
    # The first letter and the trailing number rule out most of a long roster cheaply.
    initial = typed[0][:1] if typed else None
    number = str(split_number(typed[0])[1] or "") if typed else ""
    for phrase in phrases:
        words = words_of(phrase)[skip:]
        if not words or number not in words[0] or words[0][:1] != initial:
            continue
        length = 0
        while length < min(len(typed), len(words)) and word_fits(typed[length], words[length]):
            length += 1
        fit = Fit(length, length == len(words) and tuple(typed[:length]) == words)
        if fit == (1, False) and words[0] in _EMPTY_OPENINGS and phrase.islower():
            continue
        if length and fit > best:
            best, found = fit, [phrase]
        elif length and fit == best:
            found.append(phrase)
    return best, found
