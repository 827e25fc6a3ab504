"""Cleaning the text that users type, and joining words into sentences."""

import re
import unicodedata
from collections.abc import Iterable, Sequence

# Control codes, direction overrides and lone surrogates would drive or garble a terminal.
_UNPRINTABLE = "[\x00-\x1f\x7f-\x9f\u200b\u202a-\u202e\u2066-\u2069\ud800-\udfff\ufeff\ufffe\uffff]"
# Like the one above, these are slow to compile and seldom needed, so `re` does it on first use.
_ACCENTS = "[\u0300-\u036f]"
_ODD_SPACE = r"[^\S ]"
_DASHES = "[‐‑‒–—−]"
_NUMBERED = re.compile(r"(.*\D)(\d{1,9})", re.ASCII)
_PLURAL_ENDINGS = (
    (r"(?<!hu)(?<!ger)(?<!sha)(?<!ro)man", "men"),
    ("person", "people"),
    ("child", "children"),
    ("goose", "geese"),
    ("mouse", "mice"),
    (r"\box", "oxen"),
    (r"(?:(?<=l)|(?<=thie)|(?<=dwar))f|(?:(?<=wi)|(?<=kni))fe", "ves"),
    ("(?<![aeou])y", "ies"),
    ("(?<=[sxz])|(?<=[cs]h)|(?<=hero)", "es"),
    ("", "s"),
)

SMALL_WORDS = frozenset(
    {"the", "a", "an", "this", "that", "some", "all", "both", "no", "not"}
    | {"at", "in", "on", "to", "from", "with", "for", "of", "by", "as", "up", "out", "off", "vs"}
    | {"and", "or", "but", "so", "if", "then", "now", "too", "also"}
    | {"is", "are", "was", "be", "has", "i", "me", "my", "we", "us", "you"}
    | {"he", "him", "his", "she", "her", "it", "its", "they", "them"}
)
"""Words that are never read as the start of a longer name: "the" is not Theo."""


def clean(text: str) -> str:
    """Return one printable line."""
    if not text.isprintable():
        text = re.sub(_UNPRINTABLE, "", re.sub(_ODD_SPACE, " ", text))
    return unicodedata.normalize("NFC", text)


def fold(text: str) -> str:
    """Return the form in which words are compared: no case, accents or typographic signs."""
    if text.isascii():
        return text.lower()
    letters = unicodedata.normalize("NFKD", re.sub(_DASHES, "-", text).replace("’", "'").casefold())
    return re.sub(_ACCENTS, "", letters)


def split_number(name: str) -> tuple[str, int | None]:
    """Split "Guard12" into "Guard" and 12."""
    match = _NUMBERED.fullmatch(name)
    return (match[1], int(match[2])) if match else (name, None)


def title(words: str) -> str:
    """Capitalise each word and leave the rest alone, which str.title does not."""
    return " ".join(word[:1].upper() + word[1:] for word in words.split(" "))


def count(number: float, noun: str, several: str = "") -> str:
    return f"{number:g} {noun if number == 1 else several or noun + 's'}"


def plural(noun: str) -> str:
    """Return the English plural of a lower-case noun."""
    forms = (re.subn(f"(?:{old})$", new, noun, count=1) for old, new in _PLURAL_ENDINGS)
    return next(form for form, changed in forms if changed)


def listing(items: Iterable[str], last: str = "and", most: int | None = None) -> str:
    """Join items as "a, b and c"."""
    words = list(items)
    if most is not None and len(words) > most + 1:
        words = [*words[:most], f"{len(words) - most} more"]
    return f"{', '.join(words[:-1])} {last} {words[-1]}" if len(words) > 1 else "".join(words)


def roll_call(names: Sequence[str]) -> str:
    """List names, with three or more in a numbered run shortened to "Guard4-8"."""
    runs: list[list[str]] = []
    previous: tuple[str, int | None] = ("", None)
    for name in names:
        stem, number = split_number(name)
        if number is not None and previous == (stem, number - 1):
            runs[-1].append(name)
        else:
            runs.append([name])
        previous = (stem, number)
    return listing(
        name
        for run in runs
        for name in (run if len(run) < 3 else [f"{run[0]}-{split_number(run[-1])[1]}"])
    )


def quoted(name: str) -> str:
    """Return a name as it is typed in a command."""
    is_small = len(name) > 1 and fold(name) in SMALL_WORDS
    return f'"{name}"' if " " in name or "," in name or is_small else name


def nearest(typed: str, known: Iterable[str], cutoff: float = 0.7) -> str | None:
    """Return the known name that the typed one is a slip away from."""
    from difflib import get_close_matches

    folded = {fold(name): name for name in known}
    matches = get_close_matches(fold(typed)[:100], folded, n=1, cutoff=cutoff)
    return folded[matches[0]] if matches else None


def columns(rows: Sequence[Sequence[str]]) -> list[str]:
    """Lay rows out as a plain table."""
    widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
    return ["  ".join(map(str.ljust, row, widths)).rstrip() for row in rows]


def is_command(line: str) -> bool:
    """In a script or a paste, blank lines and # lines are not."""
    return clean(line).strip()[:1] not in ("", "#")
