"""What each column of a roster holds, judged by its heading and then by its cells."""

from actioncount.campaign.play import World
from actioncount.campaign.ruleset import Stat
from actioncount.commands.shared.columns import TextColumn, text_columns
from actioncount.commands.shared.files.grid import (
    SAME_AS_EARLIER,
    Grid,
    Row,
    is_blank,
    numbers_among,
)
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
from actioncount.text import fold, listing, title

_NO_NUMBERS = LeftOut("no numbers there")
_ROW_NUMBERS = LeftOut("it numbers the rows")

Layout = list[Column | TextColumn]


def _counts_rows(cells: list[str]) -> bool:
    return cells in ([str(n) for n in range(first, len(cells) + first)] for first in (0, 1))


def _says_pc_or_npc(cells: list[str]) -> bool:
    """Such a column may be headed Type, Role or anything else."""
    return bool(cells) and all(fold(cell) in (PC, NPC) for cell in cells)


def _borne_out(world: World, column: Column, cells: list[str], is_before_name: bool) -> Column:
    """Leave out a column that only its heading made a skill, if its cells can't be levels."""
    is_doubtful = isinstance(column, Skill) and not column.is_sure
    numbers, highest = numbers_among(cells), world.ruleset.highest_level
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
    if len(numbers_among(cells)) == len(cells):
        return None
    phrase = " ".join(words_in(heading))
    return next((c for c in text_columns(world) if phrase in (fold(c.heading), *c.aliases)), None)


def _identity(column: Column | TextColumn) -> object:
    """Two columns of one skill are the same, whether or not both headings were sure."""
    return Skill(column.name) if isinstance(column, Skill) else column


class _Judge:
    """Decides what each column holds, from left to right."""

    def __init__(self, world: World, headings: list[str]) -> None:
        self._world, self._headings = world, headings
        in_play = [skill for figure in world.figures for skill in figure.skills]
        self._vocabulary = Vocabulary(world, in_play)
        self._names_at = name_index(headings) or 0
        self._has_role = any(plain_meaning(heading) in (PC, NPC) for heading in headings)

    def meaning(self, cells: list[str], earlier: Layout) -> Column | TextColumn:
        """Judge the column that follows the `earlier` ones."""
        index, heading = len(earlier), self._headings[len(earlier)]
        if index == self._names_at:
            return NAME
        has_role = self._has_role or PC in earlier
        if not (has_role or plain_meaning(heading)) and _says_pc_or_npc(cells):
            return PC
        if worded := _worded(self._world, heading, cells):
            return LeftOut("an earlier one means the same") if worded in earlier else worded
        by_heading = self._vocabulary.meaning(heading)
        column = _borne_out(self._world, by_heading, cells, index < self._names_at)
        if isinstance(column, Stat) and cells and not numbers_among(cells):
            return column if is_spelled_out(heading, column) else _NO_NUMBERS
        is_read = column is not None and not isinstance(column, LeftOut)
        if is_read and cells and _identity(column) in map(_identity, earlier):
            raise Refusal(SAME_AS_EARLIER)
        return column


def _remarks(filled: list[tuple[str, Column | TextColumn]]) -> list[str]:
    """Say which headings were read by another name, and which columns were left out."""
    renamed, left_out = [], dict[str, list[str]]()
    for heading, column in filled:
        if isinstance(column, LeftOut):
            left_out.setdefault(column.reason, []).append(heading or "with no heading")
        elif isinstance(column, Stat | Skill) and not is_spelled_out(heading, column):
            renamed.append(f"{heading} as {title(column.name)}")
    omissions = [
        f"Left out the {'columns' if headings[1:] else 'column'} {listing(headings)}: {reason}."
        for reason, headings in left_out.items()
    ]
    return [f"Read {listing(renamed)}.", *omissions] if renamed else omissions


def read_layout(world: World, grid: Grid, rows: list[Row], remarks: list[str]) -> Layout:
    """`rows` are the characters'. Add to `remarks` what was left out, or read by another name."""
    judge, filled = _Judge(world, grid.headings), []
    layout: Layout = []
    for index, heading in enumerate(grid.headings):
        cells = [cell for row in rows if not is_blank(cell := row.cell(index))]
        try:
            layout.append(judge.meaning(cells, layout))
        except Refusal as problem:
            if numbers_among(cells) or plain_meaning(heading):
                raise grid.fault(grid.header, index, problem) from None
            layout.append(_NO_NUMBERS)
        if cells:
            filled.append((heading, layout[-1]))
    remarks += _remarks(filled)
    return layout
