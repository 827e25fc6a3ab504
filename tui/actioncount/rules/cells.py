"""The kinds of value that a table's cell holds, and how typed text is checked against them."""

import re
from collections.abc import Callable

from msgspec import Struct
from msgspec.structs import replace

from actioncount.errors import Refusal
from actioncount.text import fold, listing

_WHOLE = re.compile(r"[+-]?[0-9]{1,12}")
_DECIMAL = re.compile(r"[+-]?([0-9]{1,12}(\.[0-9]{0,6})?|\.[0-9]{1,6})")


def is_number(text: str) -> bool:
    return _DECIMAL.fullmatch(fold(text)) is not None


def read_whole(text: str, what: str, low: int, high: int) -> int:
    if not _WHOLE.fullmatch(fold(text)) or not low <= int(fold(text)) <= high:
        raise Refusal(f"{what} is a whole number from {low} to {high:,}, not '{text}'.")
    return int(fold(text))


def read_decimal(text: str, what: str, low: float, high: float) -> float:
    if not is_number(text) or not low <= float(fold(text)) <= high:
        raise Refusal(f"{what} is a number from {low:g} to {high:,g}, not '{text}'.")
    return float(fold(text)) + 0  # Adding 0 turns -0 into 0.


class Cell(Struct, frozen=True):
    check: Callable[[str, str], str]
    """Given the text and the column's name, return the text to store or refuse it."""
    optional: bool = False
    many_words: bool = False


PHRASE = Cell(lambda text, _: " ".join(text.split()), many_words=True)


def whole(low: int, high: int) -> Cell:
    return Cell(lambda text, column: str(read_whole(text, column.capitalize(), low, high)))


def decimal(low: float, high: float) -> Cell:
    def check(text: str, column: str) -> str:
        # Never with an exponent, which could not be read back.
        number = read_decimal(text, column.capitalize(), low, high)
        return f"{number:f}".rstrip("0").rstrip(".")

    return Cell(check)


def optional(cell: Cell) -> Cell:
    return replace(cell, optional=True)


def one_of(*choices: str) -> Cell:
    def check(text: str, column: str) -> str:
        if fold(text) not in choices:
            raise Refusal(f"{column.capitalize()} is {listing(choices, 'or')}, not '{text}'.")
        return fold(text)

    return Cell(check, many_words=any(" " in choice for choice in choices))


def series(cell: Cell, length: int) -> Cell:
    """A fixed number of values; the last one typed stands for the rest."""

    def check(text: str, column: str) -> str:
        values = [cell.check(word, column) for word in text.split()]
        if not 0 < len(values) <= length:
            raise Refusal(f"{column.capitalize()} takes 1 to {length} numbers.")
        return " ".join(values + values[-1:] * (length - len(values)))

    return Cell(check, many_words=True)


def gapped(cell: Cell) -> Cell:
    """For a series in which a dash stands for no value."""
    return Cell(lambda text, column: text if text == "-" else cell.check(text, column))
