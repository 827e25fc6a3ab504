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
from actioncount.campaign.roster import check_name, names_in_use
from actioncount.campaign.ruleset import Stat
from actioncount.campaign.state import Figure, Place
from actioncount.commands.shared.columns import TextColumn, text_columns
from actioncount.commands.shared.edits import sides
from actioncount.commands.shared.skills import skill_named
from actioncount.commands.shared.slots import known_skills
from actioncount.csvtext import csv_line, live_cell
from actioncount.errors import Refusal
from actioncount.rules.cells import is_number, read_decimal
from actioncount.text import clean, fold, title

_DELIMITERS = ",;\t"
_TITLE_ROWS = 50
_MOST_COLUMNS = 500
_HEADINGS = {
    **dict.fromkeys(("name", "character", "character name"), "name"),
    **dict.fromkeys(("pc", "player character"), "pc"),
    "side": "side",
}
_WORDS = frozenset(_HEADINGS.values())
_YES = ("yes", "y", "true", "1", "x", "pc")
_NO = ("no", "n", "false", "0", "npc")
_BLANK = ("", "-", "n/a")
_SUMMARIES = ("total", "totals", "sum", "average", "grand total")
_GROUPED = re.compile(r"[1-9]\d{0,2}([.,])\d{3}")
# A spreadsheet that puts semicolons between cells does so because its decimal mark is the comma.
_THOUSANDS_MARKS = {",": ",", ";": ".", "\t": ".,"}


@dataclass
class Recruit:
    row: int
    name: str = ""
    pc: bool | None = None
    side: str | None = None
    stats: dict[str, float] = field(default_factory=dict)
    skills: dict[str, int] = field(default_factory=dict)
    texts: dict[str, str] = field(default_factory=dict)
    """The cells of the rule system's own columns, by heading."""


Column = str | Stat | None
Row = tuple[int, list[str]]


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
    if not found:
        raise Refusal("No header row with a Name column was found: add one above the characters.")
    _, index, delimiter = max(found, key=lambda each: each[:2])
    return delimiter, -index


def _column(world: World, heading: str, in_play: set[str]) -> Column:
    """Return "name", "pc" or "side", a characteristic, or a skill's name; None if it is blank."""
    if not (words := _heading(heading)):
        return None
    if (skill := _tidy(heading).lower()) in in_play:
        return skill
    stat = next((stat for stat in world.ruleset.stats if words in (stat.key, stat.name)), None)
    return stat or _HEADINGS.get(words) or skill_named(world, _tidy(heading).replace("_", " "))


def _number(cell: str, what: str, low: int, high: int, decimal: bool = False) -> float:
    number = read_decimal(cell.replace(",", "."), what, low, high)
    if not decimal and not number.is_integer():
        raise Refusal(f"{what} is a whole number, not '{cell}'.")
    return number


def _check_punctuation(cell: str, delimiter: str, width: int, prose: bool) -> None:
    # Notes may well hold line breaks and commas, but hardly a whole row's worth of them.
    swallowed = cell.count(delimiter) >= (width - 1 if prose else min(1, width - 1))
    if swallowed and ("\n" in cell or "\r" in cell):
        raise Refusal("this cell runs on into the rows below: look for an unclosed quote.")
    if (grouped := _GROUPED.fullmatch(cell.strip())) and grouped[1] in _THOUSANDS_MARKS[delimiter]:
        raise Refusal(
            f"'{grouped[0]}' could be thousands or a decimal: write it with no separator, "
            "or round it."
        )


def _read_cell(world: World, recruit: Recruit, column: Column, cell: str) -> None:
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
        recruit.skills[column] = int(_number(cell, what, 0, world.ruleset.highest_level))


def _fault(row: int, index: int, heading: str, problem: object) -> Refusal:
    letters, number = "", index + 1
    while number:
        number, letter = divmod(number - 1, 26)
        letters = chr(ord("A") + letter) + letters
    return Refusal(f"Row {row}, column {letters}{f' ({heading})' if heading else ''}: {problem}")


def _read_header(world: World, row: int, headings: list[str]) -> list[Column]:
    if len(headings) > _MOST_COLUMNS:
        raise Refusal(f"A roster has at most {_MOST_COLUMNS} columns, not {len(headings):,}.")
    columns: list[Column] = []
    in_play = {skill for figure in world.figures for skill in figure.skills}
    for index, heading in enumerate(headings):
        try:
            if (column := _column(world, heading, in_play)) is not None and column in columns:
                raise Refusal("an earlier column means the same: keep one.")
        except Refusal as problem:
            raise _fault(row, index, heading, problem) from None
        columns.append(column)
    return columns


def _is_blank(world: World, column: Column, cell: str) -> bool:
    """A dash or n/a means an empty cell, unless n/a is a name or a side that is in use."""
    if fold(cell) not in _BLANK:
        return False
    return cell == "-" or not (column == "name" or (column == "side" and cell in sides(world)))


def _name_fault(
    recruit: Recruit, earlier: dict[str, Recruit], taken: dict[str, Figure | Place]
) -> str | None:
    if not recruit.name:
        return "the name is missing."
    if twin := earlier.get(fold(recruit.name)):
        return f"{twin.name} is in row {twin.row} too."
    holder = taken.get(fold(recruit.name))
    if holder and (isinstance(holder, Place) or holder.role == "target"):
        kind = "place" if isinstance(holder, Place) else "target"
        return f"{holder.name} is a {kind} in this scene: rename one of them."
    return None


def _split(text: str, delimiter: str, header_index: int) -> tuple[Row, list[Row]]:
    """Return the header and the rows below it that hold something, each with its number."""
    rows = enumerate(islice(_rows(text, delimiter), header_index, None), header_index + 1)
    try:
        header = next(rows)
        filled = (row for row in rows if "".join(row[1]).strip() and row[1] != header[1])
        body = list(islice(filled, limits.FIGURES_IN_SCENE + 1))
    except csv.Error as error:
        raise Refusal(
            f"That does not read as CSV ({error}): look for an unclosed quote."
        ) from error
    if len(body) > limits.FIGURES_IN_SCENE:
        raise Refusal(f"A roster has at most {limits.FIGURES_IN_SCENE:,} characters.")
    return header, body


def _prose_columns(world: World, columns: list[Column], body: list[Row]) -> list[int]:
    """Find columns such as Notes or Player: no known skill, and words with never a number."""
    found, known = [], {*known_skills(world), *_WORDS}
    for index, column in enumerate(columns):
        if isinstance(column, str) and column not in known:
            cells = {_tidy(cells[index]) for _, cells in body if index < len(cells)}
            words = [cell for cell in cells if fold(cell) not in _BLANK]
            if words and not any(is_number(cell.replace(",", ".")) for cell in words):
                found.append(index)
    return found


def _worded_columns(world: World, headings: list[str], prose: list[int]) -> dict[int, TextColumn]:
    """Under a heading such as Weapon, numbers are still a skill."""
    found = {}
    for column in text_columns(world):
        known = (fold(column.heading), *column.aliases)
        for index in [index for index in prose if _heading(headings[index]) in known][:1]:
            found[index] = column
    return found


def _check_width(row: Row, width: int, columns: list[Column], headings: list[str]) -> None:
    """A decimal comma with no quotes pushes each later number under the wrong heading."""
    number, cells = row
    for index, column in enumerate(columns if len(cells) > width else ()):
        pair = cells[index : index + 2]
        if isinstance(column, Stat) and column.decimal and all(map(str.isdigit, pair)):
            problem = (
                f"the row has a cell too many: if {','.join(pair)} is one number, use a point."
            )
            raise _fault(number, index, headings[index], problem)


def read(world: World, text: str, remarks: list[str]) -> list[Recruit]:
    """Return the characters, and add to `remarks` whatever was left out."""
    delimiter, header_index = _find_header(text)
    (header_row, raw_headings), body = _split(text, delimiter, header_index)
    width = max(len(raw_headings), min((len(cells) for _, cells in body), default=0))
    while not raw_headings[-1].strip():
        raw_headings.pop()
    headings = [_tidy(heading) for heading in raw_headings]
    columns = _read_header(world, header_row, headings)
    prose, name_index = _prose_columns(world, columns, body), columns.index("name")
    worded = _worded_columns(world, headings, prose)
    remarks += [
        f"Left out the column {headings[i]}: it holds no numbers." for i in prose if i not in worded
    ]
    recruits: dict[str, Recruit] = {}
    taken = names_in_use(world)
    for row, cells in body:
        said = {c: _heading(cell) for c, cell in zip(columns, cells, strict=False) if c in _WORDS}
        if said.get("name") in _SUMMARIES and not (said.get("pc") or said.get("side")):
            remarks.append(f"Left out row {row}, {title(said['name'])}: it is no character.")
            continue
        recruit = Recruit(row)
        for index, (raw, column, heading) in enumerate(zip_longest(cells, columns, headings)):
            if not raw or not (cell := _tidy(raw)):
                continue
            try:
                _check_punctuation(raw, delimiter, len(columns), index in prose)
                if index not in prose and not _is_blank(world, column, cell):
                    _read_cell(world, recruit, column, cell)
            except Refusal as problem:
                raise _fault(row, index, heading or "", problem) from None
            if index in worded and fold(cell) not in _BLANK:
                try:
                    worded[index].change(world, cell)
                    recruit.texts[worded[index].heading] = cell
                except Refusal as problem:
                    remarks.append(f"Left out a cell. {_fault(row, index, heading or '', problem)}")
        if delimiter == ",":
            _check_width((row, cells), width, columns, headings)
        if recruit == Recruit(row):
            continue
        if problem_with_name := _name_fault(recruit, recruits, taken):
            raise _fault(row, name_index, headings[name_index], problem_with_name)
        recruits[fold(recruit.name)] = recruit
    if not recruits:
        raise Refusal("There is a header row, but no character below it.")
    return list(recruits.values())


def _plain_number(value: float) -> str:
    return f"{value:.6f}".rstrip("0").rstrip(".")


def _skill_heading(skill: str) -> str:
    return title(skill) if title(skill).lower() == skill else skill


def write(world: World) -> str:
    characters = [figure for figure in world.figures if figure.role != "target"]
    stats = [stat.key for stat in world.ruleset.stats]
    skills = sorted({skill for figure in characters for skill in figure.skills})
    worded = [c for c in text_columns(world) if any(c.write(world, f) for f in characters)]
    rows = [
        [
            "Name",
            "PC",
            "Side",
            *map(str.upper, stats),
            *map(_skill_heading, skills),
            *(c.heading for c in worded),
        ]
    ]
    rows += [
        [
            figure.name,
            "yes" if figure.is_pc else "no",
            figure.side,
            *(_plain_number(figure.stats[key]) if key in figure.stats else "" for key in stats),
            *(str(figure.skills.get(skill, "")) for skill in skills),
            *(column.write(world, figure) for column in worded),
        ]
        for figure in characters
    ]
    return "".join(map(csv_line, rows))
