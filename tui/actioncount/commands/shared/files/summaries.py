"""Finding the rows that sum up the others, such as Total and Max. Max may be somebody, too."""

import re
from collections.abc import Callable, Sequence
from itertools import dropwhile, takewhile
from typing import NamedTuple

from actioncount.commands.shared.files.grid import Row, is_blank, numbers_among
from actioncount.commands.shared.files.headings import words_in

Statistic = Callable[[list[float]], float]

_STATISTICS = {
    *("total", "totals", "subtotal", "sum", "average", "averages", "avg", "mean", "median"),
    *("maximum", "minimum", "highest", "lowest", "stdev", "stddev", "deviation", "variance"),
}
_QUALIFIERS = {"grand", "sub", "overall", "party", "group", "squad", "team", "standard"}
_ALSO_NAMES: dict[str, Statistic] = {"max": max, "min": min, "count": len}
"""A row with one of these labels sums up the others only if its figures bear that out."""
_FORMULA_OR_ERROR = re.compile(r"(of:)?=|#[A-Z]|Err:")


class Summaries(NamedTuple):
    labels: dict[int, str]
    """By the number of the row."""
    doubtful: dict[int, str]
    """The names in rows that look like a summary in part, and are not taken for one."""


def holds_words(cell: str) -> bool:
    """Say whether it holds something that a formula filled across its row would not leave."""
    return not (is_blank(cell) or numbers_among([cell]) or _FORMULA_OR_ERROR.match(cell))


def _is_label(cell: str) -> bool:
    """Party total is one, and Average Joe is not."""
    words = words_in(cell)
    own = set(words) - _QUALIFIERS
    return words == ["std", "dev"] or (bool(own) and own <= {*_STATISTICS, *_ALSO_NAMES})


def _figures(row: Row, label_at: int) -> dict[int, str]:
    cells = {index: row.cell(index) for index in range(len(row.cells)) if index != label_at}
    return {index: cell for index, cell in cells.items() if not is_blank(cell)}


def _bear_out(figures: dict[int, str], statistic: Statistic, others: Sequence[Row]) -> bool:
    """Say whether each figure is that statistic of its column, or a formula with no result."""
    for index, cell in figures.items():
        column = numbers_among(row.cell(index) for row in others)
        expected = statistic(column) if column else 0  # As a spreadsheet has it.
        if holds_words(cell) or numbers_among([cell]) not in ([], [expected]):
            return False
    return bool(figures and others)


def _last_section(rows: Sequence[Row], summaries: dict[int, str]) -> list[Row]:
    """Return the nearest run of rows at the end that no heading or summary breaks."""
    upwards = dropwhile(lambda row: row.number in summaries, reversed(rows))
    return list(takewhile(lambda r: r.number not in summaries and numbers_among(r.cells), upwards))


def find_summaries(
    rows: Sequence[Row], names_at: int, is_vouched_for: Callable[[Row], bool]
) -> Summaries:
    """A row that `is_vouched_for` is no summary, whatever it is called."""
    places = (names_at if row.cell(names_at) else 0 for row in rows)
    labelled = {
        position: label_at
        for position, (row, label_at) in enumerate(zip(rows, places, strict=True))
        if _is_label(row.cell(label_at)) and not is_vouched_for(row)
    }
    found, unlabelled = Summaries({}, {}), [r for n, r in enumerate(rows) if n not in labelled]
    for position, label_at in labelled.items():
        row, earlier = rows[position], rows[:position]
        label = row.cell(label_at)
        if statistic := _ALSO_NAMES.get(" ".join(words_in(label))):
            above = [each for each in earlier if each.number not in found.labels]
            ranges = (above or unlabelled, _last_section(earlier, found.labels))
            figures = _figures(row, label_at)
            fits = any(_bear_out(figures, statistic, others) for others in ranges)
            is_beside_another = position - 1 in labelled or position + 1 in labelled
            has_formula = row.has_formula or any(map(_FORMULA_OR_ERROR.match, figures.values()))
            if not (fits and (is_beside_another or has_formula)):
                if fits or is_beside_another:
                    found.doubtful[row.number] = label
                continue
        found.labels[row.number] = label
    return found
