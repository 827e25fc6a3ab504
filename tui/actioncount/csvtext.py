"""CSV that stays text in a spreadsheet, whether it splits on commas, semicolons or tabs."""

import re
from collections.abc import Iterable

FOR_SPREADSHEETS = "utf-8-sig"
"""Excel takes a CSV file with no byte-order mark for a legacy encoding."""

# Split on semicolons alone, our quotes fall in mid-cell and count for nothing. So a formula may
# begin after any separator, as well as at the start.
_CELL_START = r"(?<![^;\t\r\n])"
_FORMULA_AHEAD = r"""(?=['" ]*[=+@-])"""
_LIVE = re.compile(_CELL_START + _FORMULA_AHEAD)
_INERT = re.compile(f"{_CELL_START}'{_FORMULA_AHEAD}")
_NEEDS_QUOTES = re.compile(r'[,;\t\r\n"]')


def inert_cell(text: str) -> str:
    """Put an apostrophe before whatever a spreadsheet could run as a formula."""
    return _LIVE.sub("'", text)


def live_cell(text: str) -> str:
    """Undo `inert_cell`."""
    return _INERT.sub("", text)


def plain_number(value: float) -> str:
    """With no exponent, and without the long tail that a sum such as 0.1 + 0.2 has."""
    return f"{value:.6f}".rstrip("0").rstrip(".")


def _written(text: str) -> str:
    if not _NEEDS_QUOTES.search(text):  # With no separator, only its start could be a formula.
        return f"'{text}" if _LIVE.match(text) else text
    return '"' + inert_cell(text).replace('"', '""') + '"'


def csv_line(cells: Iterable[object]) -> str:
    """The csv module quotes for one separator only, and LibreOffice splits on all three."""
    texts = ["" if c is None else _written(c) if isinstance(c, str) else str(c) for c in cells]
    return ",".join(texts) + "\n"
