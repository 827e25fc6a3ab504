"""A spreadsheet's header and the rows below it, from CSV or from a workbook."""

import csv
import io
import re
from collections.abc import Callable, Container, Iterable, Iterator
from contextlib import suppress
from dataclasses import dataclass
from itertools import islice
from pathlib import Path
from typing import NamedTuple

from actioncount import limits
from actioncount.commands.shared.files import workbook
from actioncount.csvtext import live_cell, plain_number
from actioncount.errors import Refusal
from actioncount.rules.cells import is_number
from actioncount.text import clean, fold, listing
from actioncount.textfile import assumption_note, decode

_DELIMITERS = ",;\t"
_TITLE_ROWS = 50
_MOST_COLUMNS = 500
_LONG_OR_SCIENTIFIC = re.compile(r"[+-]?\d{1,12}(\.\d{7,20}|(\.\d{1,20})?[eE][+-]?\d\d?)", re.ASCII)
_GROUPED = re.compile(r"[1-9]\d{0,2}([.,])\d{3}")
# A spreadsheet that puts semicolons between cells does so because its decimal mark is the comma.
# A workbook has no delimiter, and its true numbers come with a point.
_THOUSANDS_MARKS = {",": ",", ";": ".", "\t": ".,", "": ","}

IsHeader = Callable[[list[str]], bool]


class Source(NamedTuple):
    path: Path
    encoding: str | None = None
    sheet: str | None = None


class Row(NamedTuple):
    number: int
    cells: list[str]
    has_formula: bool = False

    def cell(self, index: int) -> str:
        return tidy(self.cells[index]) if index < len(self.cells) else ""


class NoHeader(Refusal):
    """The caller knows what sort of header was wanted, and says so."""


def tidy(cell: str) -> str:
    return live_cell(" ".join(clean(cell).split()))


def plain_decimal(cell: str) -> str:
    """Write 2.25E+01 or 22.4999999999 as it would be typed, and leave any other text as it is."""
    return plain_number(float(cell)) if _LONG_OR_SCIENTIFIC.fullmatch(cell) else cell


def is_blank(cell: str) -> bool:
    return fold(cell) in ("", "-", "n/a")


def numbers_among(cells: Iterable[str]) -> list[float]:
    """For judging what a row or a column holds. `Grid.with_point` reads a number to keep."""
    pointed = (plain_decimal(fold(cell).strip().replace(",", ".")) for cell in cells)
    return [float(cell) for cell in pointed if is_number(cell)]


@dataclass
class Grid:
    header: Row
    body: list[Row]
    """The rows that hold something."""
    delimiter: str = ""

    def __post_init__(self) -> None:
        self.headings = [tidy(heading) for heading in self.header.cells]
        while not self.headings[-1]:
            self.headings.pop()
        if len(self.headings) > _MOST_COLUMNS:
            raise Refusal(
                f"A sheet has at most {_MOST_COLUMNS} columns, not {len(self.headings):,}."
            )

    def fault(self, row: Row, index: int, problem: object) -> Refusal:
        letters, number = "", index + 1
        while number:
            number, letter = divmod(number - 1, 26)
            letters = chr(ord("A") + letter) + letters
        heading = f" ({name})" if (name := self.header.cell(index)) else ""
        return Refusal(f"Row {row.number}, column {letters}{heading}: {problem}")

    def check_quotes(self, cell: str, prose: bool) -> None:
        """Refuse a cell that holds a line break and delimiters, as after an unclosed quote."""
        # Notes may well hold line breaks and commas, but hardly a whole row's worth of them.
        in_a_row = len(self.headings) - 1
        swallowed = cell.count(self.delimiter) >= (in_a_row if prose else min(1, in_a_row))
        if self.delimiter and swallowed and ("\n" in cell or "\r" in cell):
            raise Refusal("this cell runs on into the rows below: look for an unclosed quote.")

    def with_point(self, cell: str) -> str:
        """Return a number with its decimal comma made a point, and any other text as it is."""
        if (grouped := _GROUPED.fullmatch(cell)) and grouped[1] in _THOUSANDS_MARKS[self.delimiter]:
            raise Refusal(
                f"'{cell}' could be thousands or a decimal: write it with no separator, "
                "or round it."
            )
        return plain_decimal(re.sub(r"^([+−-]?\d*),(\d+([eE][+-]?\d+)?)$", r"\1.\2", cell))


SAME_AS_EARLIER = "an earlier column means the same: keep one."


def no_heading(cell: str) -> Refusal:
    return Refusal(
        f"'{cell[:20]}' has no heading: give the column one, or quote a cell with a comma."
    )


class _Header(NamedTuple):
    """A row that may be the header."""

    position: int
    width: int

    def merit(self) -> tuple[int, int]:
        """The widest is the best, and of those the first."""
        return self.width, -self.position


def _headers(rows: Iterable[list[str]], is_header: IsHeader) -> Iterator[_Header]:
    with suppress(csv.Error):
        for index, cells in enumerate(islice(rows, _TITLE_ROWS)):
            if is_header([tidy(cell) for cell in cells[:_MOST_COLUMNS]]):
                yield _Header(index, sum(map(bool, cells)))


def _below(
    rows: Iterable[list[str]], top: _Header, delimiter: str = "", formula_rows: Container[int] = ()
) -> Grid:
    rest = islice(enumerate(rows), top.position, None)
    numbered = (Row(index + 1, cells, index in formula_rows) for index, cells in rest)
    try:
        header = next(numbered)
        filled = (r for r in numbered if "".join(r.cells).strip() and r.cells != header.cells)
        body = list(islice(filled, limits.FIGURES_IN_SCENE + 1))
    except csv.Error as error:
        raise Refusal(
            f"That does not read as CSV ({error}): look for an unclosed quote."
        ) from error
    if len(body) > limits.FIGURES_IN_SCENE:
        raise Refusal(f"A sheet has at most {limits.FIGURES_IN_SCENE:,} rows below its header.")
    return Grid(header, body, delimiter)


def _from_text(text: str, is_header: IsHeader) -> Grid:
    def rows(delimiter: str) -> Iterator[list[str]]:
        return csv.reader(io.StringIO(text, newline=""), delimiter=delimiter, skipinitialspace=True)

    found = [(header, mark) for mark in _DELIMITERS for header in _headers(rows(mark), is_header)]
    if not found:
        raise NoHeader
    header, delimiter = max(found, key=lambda each: each[0].merit())
    return _below(rows(delimiter), header, delimiter)


def _as_typed(sheet_name: str) -> str:
    """No typed name can hold a double quote."""
    return fold(tidy(sheet_name.replace('"', "")))


def _from_workbook(
    sheets: dict[str, workbook.Sheet], wanted: str | None, is_header: IsHeader, remarks: list[str]
) -> Grid:
    names = [name for name in sheets if wanted is None or _as_typed(name) == _as_typed(wanted)]
    if wanted and not names:
        raise Refusal(f"There is no sheet '{wanted[:40]}': try {listing(sheets, 'or', most=8)}.")
    for name in names:
        if best := max(_headers(sheets[name].rows, is_header), key=_Header.merit, default=None):
            if others := [other for other in names if other != name and sheets[other].rows]:
                remarks.append(
                    f"Read the sheet {name}, and not {listing(others, 'or', most=8)}: "
                    "`sheet NAME` reads another (in a shell, `--sheet`)."
                )
            return _below(sheets[name].rows, best, formula_rows=sheets[name].formula_rows)
    raise NoHeader


def read_grid(source: Source, data: bytes, is_header: IsHeader, remarks: list[str]) -> Grid:
    """Add to `remarks` whatever had to be chosen or assumed."""
    if (ending := source.path.suffix.lower()) in workbook.READERS:
        return _from_workbook(workbook.read_sheets(data, ending), source.sheet, is_header, remarks)
    if source.sheet:
        raise Refusal(f"Only a workbook has sheets: {listing(workbook.READERS, 'or')}.")
    text, is_assumed = decode(data, "That", source.encoding)
    grid = _from_text(text, is_header)
    if is_assumed:
        remarks.append(assumption_note([c for row in (*grid.body, grid.header) for c in row.cells]))
    return grid
