"""Reading a roster: a row for each character, a column for each number."""

from itertools import zip_longest

from actioncount import limits
from actioncount.campaign.play import World
from actioncount.campaign.roster import check_name, names_in_use
from actioncount.campaign.ruleset import Stat
from actioncount.campaign.state import Figure, Place
from actioncount.commands.shared.columns import TextColumn
from actioncount.commands.shared.edits import sides
from actioncount.commands.shared.files.grid import Grid, Row, is_blank, no_heading
from actioncount.commands.shared.files.headings import (
    FOLLOWS,
    NAME,
    NPC,
    OWN_DICE,
    OWN_ORDERS,
    PC,
    SIDE,
    Column,
    Expertise,
    LeftOut,
    Skill,
    name_index,
)
from actioncount.commands.shared.files.layout import Layout, read_layout
from actioncount.commands.shared.files.otherrows import characters_rows
from actioncount.commands.shared.files.recruiting import Recruit
from actioncount.errors import Refusal
from actioncount.rules.cells import read_decimal
from actioncount.text import fold, title

_YES = ("yes", "y", "true", "1", "x")
_NO = ("no", "n", "false", "0")


def _number(cell: str, what: str, low: int, high: int, decimal: bool = False) -> float:
    number = read_decimal(cell, what, low, high)
    if not decimal and not number.is_integer():
        raise Refusal(f"{what} is a whole number, not '{cell}'.")
    return number


def _is_yes(cell: str, what: str) -> bool:
    if fold(cell) not in _YES + _NO:
        raise Refusal(f"{what} is yes or no, not '{cell[:20]}'.")
    return fold(cell) in _YES


def _read_role(recruit: Recruit, column: str, cell: str) -> None:
    if fold(cell) in (PC, NPC):
        is_pc = fold(cell) == PC
    else:
        is_pc = _is_yes(cell, column.upper()) == (column == PC)
    if recruit.pc not in (None, is_pc):
        raise Refusal("the PC and NPC columns disagree: clear one of the two cells.")
    recruit.pc = is_pc


def _read_cell(world: World, grid: Grid, recruit: Recruit, column: Column, cell: str) -> None:
    if column is None:
        raise no_heading(cell)
    if isinstance(column, Stat):
        recruit.stats[column.key] = _number(
            grid.with_point(cell), title(column.name), column.low, column.high, column.decimal
        )
    elif isinstance(column, Skill):
        what, highest = "This column is read as a skill, and a level", world.ruleset.highest_level
        recruit.skills[column.name] = int(_number(grid.with_point(cell), what, 0, highest))
    elif isinstance(column, Expertise):
        points = _number(grid.with_point(cell), "Expertise", 0, limits.EXPERTISE)
        recruit.expertise[column.skill] = int(points)
    elif column == NAME:
        recruit.name = check_name(cell)
    elif column == SIDE:
        recruit.side = check_name(cell).lower()
    elif column in (PC, NPC):
        _read_role(recruit, str(column), cell)
    elif column == FOLLOWS:
        recruit.follows = _is_yes(cell, "Follows")
    elif column == OWN_DICE:
        recruit.own_dice = _is_yes(cell, "Own Dice")
    elif column == OWN_ORDERS:
        recruit.own_orders = _is_yes(cell, "Own Orders")


def _says_nothing(world: World, column: Column | TextColumn, cell: str) -> bool:
    """A dash or n/a means an empty cell, unless n/a is a name or a side that is in use."""
    if fold(cell) == "n/a" and (column == NAME or (column == SIDE and cell in sides(world))):
        return False
    return is_blank(cell)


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


def _check_width(grid: Grid, row: Row, width: int, layout: Layout) -> None:
    """A decimal comma with no quotes pushes each later number under the wrong heading."""
    for index, column in enumerate(layout if len(row.cells) > width else ()):
        pair = row.cells[index : index + 2]
        if isinstance(column, Stat) and column.decimal and all(map(str.isdigit, pair)):
            problem = (
                f"the row has a cell too many: if {','.join(pair)} is one number, use a point."
            )
            raise grid.fault(row, index, problem)


def _check_upright(world: World, names: list[str], layout: Layout) -> None:
    stats = {
        word for stat in world.ruleset.stats for word in (stat.key, stat.name) if len(word) > 1
    }
    has_stat_columns = any(isinstance(column, Stat) for column in layout)
    if not has_stat_columns and len(stats.intersection(map(fold, names))) > 1:
        raise Refusal(
            "The sheet lies on its side: each character needs a row. "
            "Copy it, and paste it with Transpose."
        )


def _read_row(world: World, grid: Grid, row: Row, layout: Layout, remarks: list[str]) -> Recruit:
    recruit = Recruit(row.number)
    for index, (raw, column) in enumerate(zip_longest(row.cells, layout)):
        if _says_nothing(world, column, cell := row.cell(index)):
            continue
        try:
            grid.check_quotes(raw, prose=isinstance(column, LeftOut | TextColumn))
            if not isinstance(column, TextColumn):
                _read_cell(world, grid, recruit, column, cell)
        except Refusal as problem:
            raise grid.fault(row, index, problem) from None
        if isinstance(column, TextColumn):
            try:
                column.change(world, cell)
                recruit.texts[column.heading] = cell
            except Refusal as problem:
                remarks.append(f"Left out a cell. {grid.fault(row, index, problem)}")
    return recruit


def read_roster(world: World, grid: Grid, remarks: list[str]) -> list[Recruit]:
    """Return the characters, and add to `remarks` whatever was left out."""
    names_at = name_index(grid.headings) or 0
    rows = characters_rows(world, grid, names_at, remarks)
    layout = read_layout(world, grid, rows, remarks)
    _check_upright(world, [row.cell(names_at) for row in rows], layout)
    width = max(len(grid.header.cells), min((len(row.cells) for row in grid.body), default=0))
    recruits: dict[str, Recruit] = {}
    taken = names_in_use(world)
    for row in rows:
        recruit = _read_row(world, grid, row, layout, remarks)
        if grid.delimiter == ",":
            _check_width(grid, row, width, layout)
        if recruit == Recruit(row.number):
            continue
        if problem := _name_fault(recruit, recruits, taken):
            raise grid.fault(row, names_at, problem)
        recruits[fold(recruit.name)] = recruit
    if not recruits:
        raise Refusal("There is a header row, but no character below it.")
    return list(recruits.values())
