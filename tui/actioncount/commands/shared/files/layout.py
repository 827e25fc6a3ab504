"""What each column of a roster holds, judged by its heading and then by its cells."""

from actioncount.campaign.play import World
from actioncount.campaign.ruleset import Stat
from actioncount.commands.shared.columns import TextColumn, text_columns
from actioncount.commands.shared.files.grid import Grid, Row, plain_decimal
from actioncount.commands.shared.files.headings import (
    NAME,
    NPC,
    PC,
    Column,
    LeftOut,
    Skill,
    Vocabulary,
    is_spelled_out,
    name_index,
    plain_meaning,
    words_in,
)
from actioncount.errors import Refusal
from actioncount.rules.cells import is_number
from actioncount.text import fold, listing, title

BLANK = ("", "-", "n/a")
_NO_NUMBERS = LeftOut("no numbers there")
_ROW_NUMBERS = LeftOut("it numbers the rows")

Layout = list[Column | TextColumn]


def _numbers(cells: list[str]) -> list[float]:
    pointed = (plain_decimal(fold(cell).replace(",", ".")) for cell in cells)
    return [float(cell) for cell in pointed if is_number(cell)]


def _counts_rows(cells: list[str]) -> bool:
    return cells in ([str(n) for n in range(first, len(cells) + first)] for first in (0, 1))


def _says_pc_or_npc(cells: list[str]) -> bool:
    """Such a column may be headed Type, Role or anything else."""
    return bool(cells) and all(fold(cell) in (PC, NPC) for cell in cells)


def _judged(world: World, column: Column, cells: list[str], is_before_name: bool) -> Column:
    """Leave out a column that only its heading made a skill, if its cells can't be levels."""
    is_doubtful = isinstance(column, Skill) and not column.is_sure
    numbers, highest = _numbers(cells), world.ruleset.highest_level
    if is_before_name and cells and _counts_rows(cells) and (column is None or is_doubtful):
        return _ROW_NUMBERS if column is None or len(cells) > 2 else column
    if cells and not numbers and (is_doubtful or isinstance(column, LeftOut)):
        return _NO_NUMBERS
    if is_doubtful and (odd := [n for n in numbers if n not in range(highest + 1)]):
        return LeftOut(
            f"a skill's level is a whole number up to {highest}, and it holds {odd[0]:g}"
        )
    return column


def _worded(world: World, heading: str, cells: list[str]) -> TextColumn | None:
    """Under a heading such as Gun, numbers alone are still a skill."""
    if len(_numbers(cells)) == len(cells):
        return None
    phrase = " ".join(words_in(heading))
    return next((c for c in text_columns(world) if phrase in (fold(c.heading), *c.aliases)), None)


def _identity(column: Column | TextColumn) -> object:
    return Skill(column.name) if isinstance(column, Skill) else column


def read_layout(world: World, grid: Grid, rows: list[Row], remarks: list[str]) -> Layout:
    """`rows` are the characters'. Add to `remarks` what was left out, or read by another name."""
    vocabulary = Vocabulary(world, [skill for figure in world.figures for skill in figure.skills])
    names_at = name_index(grid.headings) or 0
    has_role = any(plain_meaning(heading) in (PC, NPC) for heading in grid.headings)
    layout: Layout = []
    renamed: list[str] = []
    left_out: dict[str, list[str]] = {}
    for index, heading in enumerate(grid.headings):
        cells = [cell for row in rows if fold(cell := row.cell(index)) not in BLANK]
        column: Column | TextColumn
        try:
            if index == names_at:
                column = NAME
            elif not (has_role or plain_meaning(heading)) and _says_pc_or_npc(cells):
                column, has_role = PC, True
            elif worded := _worded(world, heading, cells):
                column = LeftOut("an earlier one means the same") if worded in layout else worded
            else:
                column = _judged(world, vocabulary.meaning(heading), cells, index < names_at)
                if isinstance(column, Stat) and cells and not _numbers(cells):
                    column = column if is_spelled_out(heading, column) else _NO_NUMBERS
            is_read = column is not None and not isinstance(column, LeftOut)
            if is_read and cells and _identity(column) in map(_identity, layout):
                raise Refusal("an earlier column means the same: keep one.")
        except Refusal as problem:
            if _numbers(cells) or plain_meaning(heading):
                raise grid.fault(grid.header, index, problem) from None
            column = _NO_NUMBERS
        layout.append(column)
        if cells and isinstance(column, LeftOut):
            left_out.setdefault(column.reason, []).append(heading or "with no heading")
        elif cells and isinstance(column, Stat | Skill) and not is_spelled_out(heading, column):
            renamed.append(f"{heading} as {title(column.name)}")
    remarks += [f"Read {listing(renamed)}."] if renamed else []
    remarks += [
        f"Left out the column{'s' * (len(headings) > 1)} {listing(headings)}: {reason}."
        for reason, headings in left_out.items()
    ]
    return layout
