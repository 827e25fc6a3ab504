"""A short label for each figure, which no other figure has."""

import unicodedata
from collections import Counter
from collections.abc import Iterator
from functools import lru_cache
from itertools import count, product
from string import ascii_lowercase

from actioncount.campaign.chart import Marker
from actioncount.campaign.state import PARTY_SIDE
from actioncount.text import fold, split_number


def is_wide(character: str) -> bool:
    return unicodedata.east_asian_width(character) in "WF"


def _abbreviations(stem: str) -> Iterator[str]:
    """Yield ever less obvious ones. Each letter takes one cell, and reads from left to right."""
    letters = [
        each
        for each in fold(stem)
        if each.isalpha()
        and not is_wide(each)
        and len(each.upper()) == 1
        and unicodedata.bidirectional(each) == "L"
    ]
    if letters:
        yield letters[0]
        initials = [word[0] for word in fold(stem).split()[1:] if word[0] in letters]
        yield from (letters[0] + other for other in (*initials, *letters[1:]))
    for length in count(1):
        yield from map("".join, product(ascii_lowercase, repeat=length))


@lru_cache(maxsize=4)
def _shorten(names: tuple[str, ...]) -> list[str]:
    """Names that differ only by number share their letters. The earliest name gets the shortest."""
    letters: dict[tuple[str, bool], str] = {}
    taken: set[tuple[str, bool]] = set()
    labels = []
    for name in names:
        stem, number = split_number(name)
        digits = name[len(stem) :]
        if (family := (stem, number is None)) not in letters:
            free = (each for each in _abbreviations(stem) if (each, family[1]) not in taken)
            letters[family] = next(free)
            taken.add((letters[family], family[1]))
        labels.append(letters[family] + digits)
    return labels


def labels_of(markers: list[Marker]) -> dict[int, str]:
    """Return them by id: J for Josey of the party, and g2 for Guard2 of another side."""
    listed = sorted((m.figure for m in markers if not m.label), key=lambda figure: not figure.is_pc)
    short = _shorten(tuple(figure.name for figure in listed))
    return {marker.figure.id: marker.label for marker in markers if marker.label} | {
        figure.id: label.upper() if figure.side == PARTY_SIDE else label
        for figure, label in zip(listed, short, strict=True)
    }


def bare_numbers(labels: dict[int, str]) -> dict[int, str]:
    """Return the numbers that would tell a figure from all others without their letters."""
    numbers = {key: label[len(split_number(label)[0]) :] for key, label in labels.items()}
    times = Counter(numbers.values())
    return {key: number for key, number in numbers.items() if number and times[number] == 1}
