"""The roster as a spreadsheet holds it: a row for each character, a column for each number."""

import csv
import io
import re
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass, field
from itertools import islice, zip_longest

from actioncount import limits
from actioncount.campaign.play import World
from actioncount.campaign.roster import check_name
from actioncount.campaign.system import Stat
from actioncount.commands.edits import skill_named
from actioncount.errors import Refusal
from actioncount.rules.cells import read_decimal
from actioncount.text import clean, fold, inert_cell, live_cell, title

_DELIMITERS = ",;\t"
_TITLE_ROWS = 50
_MOST_COLUMNS = 500
_HEADINGS = {
    **dict.fromkeys(("name", "character", "character name"), "name"),
    **dict.fromkeys(("pc", "player character"), "pc"),
    "side": "side",
}
_YES = ("yes", "y", "true", "1", "x", "pc")
_NO = ("no", "n", "false", "0", "npc")
_BLANK = ("", "-", "n/a")
_GROUPED = re.compile(r"[1-9]\d{0,2}[.,]\d{3}")


@dataclass
class Recruit:
    row: int
    name: str = ""
    pc: bool | None = None
    side: str | None = None
    stats: dict[str, float] = field(default_factory=dict)
    skills: dict[str, int] = field(default_factory=dict)


def _tidy(cell: str) -> str:
    return live_cell(" ".join(clean(cell).split()))


def _heading(cell: str) -> str:
    return " ".join(fold(_tidy(cell)).replace("_", " ").rstrip("?:").split())


def _rows(text: str, delimiter: str) -> Iterator[list[str]]:
    return csv.reader(io.StringIO(text, newline=""), delimiter=delimiter, skipinitialspace=True)


def _find_header(text: str) -> tuple[str, int]:
    """Return the delimiter and the row that give the widest header with a Name column."""
    found = []
    for delimiter in _DELIMITERS:
        with suppress(csv.Error):
            for index, cells in enumerate(islice(_rows(text, delimiter), _TITLE_ROWS)):
                if any(_HEADINGS.get(_heading(cell)) == "name" for cell in cells[:_MOST_COLUMNS]):
                    found.append((sum(map(bool, cells)), -index, delimiter))
                    break
    if not found:
        raise Refusal("No header row with a Name column was found: add one above the characters.")
    _, index, delimiter = max(found, key=lambda each: each[:2])
    return delimiter, -index


def _column(world: World, heading: str) -> str | Stat | None:
    """Return "name", "pc" or "side", a characteristic, or a skill's name; None if it is blank."""
    if not (words := _heading(heading)):
        return None
    stat = next((stat for stat in world.system.stats if words in (stat.key, stat.name)), None)
    return stat or _HEADINGS.get(words) or skill_named(world, _tidy(heading).replace("_", " "))


def _number(cell: str, what: str, low: int, high: int, decimal: bool = False) -> float:
    if _GROUPED.fullmatch(cell) and not cell.endswith("00"):
        raise Refusal(
            f"'{cell}' could be thousands or a decimal: write it with no separator, or round it."
        )
    number = read_decimal(cell.replace(",", "."), what, low, high)
    if not decimal and not number.is_integer():
        raise Refusal(f"{what} is a whole number, not '{cell}'.")
    return number


def _read_cell(world: World, recruit: Recruit, column: str | Stat | None, cell: str) -> None:
    if column is None:
        raise Refusal(
            f"'{cell[:20]}' has no heading: give the column one, or quote a name with a comma."
        )
    if isinstance(column, Stat):
        what = title(column.name)
        recruit.stats[column.key] = _number(cell, what, column.low, column.high, column.decimal)
    elif column == "name":
        recruit.name = check_name(cell)
    elif column == "side":
        recruit.side = check_name(cell).lower()
    elif column == "pc":
        if fold(cell) not in _YES + _NO:
            raise Refusal(f"PC is yes or no, not '{cell[:20]}'.")
        recruit.pc = fold(cell) in _YES
    else:
        what = "This column is read as a skill, and a level"
        recruit.skills[column] = int(_number(cell, what, 0, world.system.highest_level))


def _fault(row: int, index: int, heading: str, problem: object) -> Refusal:
    letters, number = "", index + 1
    while number:
        number, letter = divmod(number - 1, 26)
        letters = chr(ord("A") + letter) + letters
    return Refusal(f"Row {row}, column {letters}{f' ({heading})' * bool(heading)}: {problem}")


def _read_header(world: World, row: int, headings: list[str]) -> list[str | Stat | None]:
    if len(headings) > _MOST_COLUMNS:
        raise Refusal(f"A roster has at most {_MOST_COLUMNS} columns, not {len(headings):,}.")
    columns: list[str | Stat | None] = []
    for index, heading in enumerate(headings):
        try:
            if (column := _column(world, heading)) is not None and column in columns:
                raise Refusal("an earlier column means the same: keep one.")
        except Refusal as problem:
            raise _fault(row, index, heading, problem) from None
        columns.append(column)
    return columns


def read(world: World, text: str) -> list[Recruit]:
    delimiter, header_index = _find_header(text)
    rows = enumerate(islice(_rows(text, delimiter), header_index, None), header_index + 1)
    recruits: dict[str, Recruit] = {}
    try:
        header_row, raw_headings = next(rows)
        while not raw_headings[-1].strip():
            raw_headings.pop()
        headings = [_tidy(heading) for heading in raw_headings]
        columns = _read_header(world, header_row, headings)
        name_index = columns.index("name")
        for row, cells in rows:
            if not "".join(cells).strip() or [_tidy(c) for c in cells[: len(headings)]] == headings:
                continue
            recruit = Recruit(row)
            for index, (cell, column, heading) in enumerate(zip_longest(cells, columns, headings)):
                try:
                    if fold(cell := _tidy(cell or "")) not in _BLANK:
                        _read_cell(world, recruit, column, cell)
                except Refusal as problem:
                    raise _fault(row, index, heading or "", problem) from None
            if (
                twin := recruits.setdefault(fold(recruit.name), recruit)
            ) is not recruit or not twin.name:
                why = (
                    f"{twin.name} is in row {twin.row} too."
                    if twin.name
                    else "the name is missing."
                )
                raise _fault(row, name_index, headings[name_index], why)
            if len(recruits) > limits.FIGURES_IN_SCENE:
                raise Refusal(f"A roster has at most {limits.FIGURES_IN_SCENE:,} characters.")
    except csv.Error as error:
        raise Refusal(
            f"That does not read as CSV ({error}): look for an unclosed quote."
        ) from error
    if not recruits:
        raise Refusal("There is a header row, but no character below it.")
    return list(recruits.values())


def write(world: World) -> str:
    characters = [figure for figure in world.figures if figure.role != "target"]
    stats = [stat.key for stat in world.system.stats]
    skills = sorted({skill for figure in characters for skill in figure.skills})
    rows = [["Name", "PC", "Side", *map(str.upper, stats), *map(title, skills)]]
    rows += [
        [
            figure.name,
            "yes" if figure.is_pc else "no",
            figure.side,
            *(f"{figure.stats[key]:.10g}" if key in figure.stats else "" for key in stats),
            *(str(figure.skills.get(skill, "")) for skill in skills),
        ]
        for figure in characters
    ]
    output = io.StringIO()
    csv.writer(output, lineterminator="\n").writerows([inert_cell(c) for c in row] for row in rows)
    return output.getvalue()
