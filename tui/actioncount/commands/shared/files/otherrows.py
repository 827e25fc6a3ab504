"""Telling a roster's characters from its other rows: totals, section headings and notes."""

from actioncount.campaign.play import World
from actioncount.campaign.roster import names_in_use
from actioncount.commands.shared.files.grid import Grid, Row, tidy
from actioncount.commands.shared.files.headings import plain_meaning, words_in
from actioncount.commands.shared.files.summaries import Summaries, find_summaries, holds_words
from actioncount.text import fold, listing

_SECTIONS = {
    *("party", "players", "pcs", "npcs", "characters", "heroes", "allies", "friends", "followers"),
    *("hirelings", "enemies", "enemy", "foes", "villains", "opposition", "opponents", "hostiles"),
    *("monsters", "creatures", "animals", "civilians", "neutrals", "others", "reserves", "notes"),
    *("reinforcements", "guys", "forces", "opfor", "squad", "team", "platoon", "section"),
}
"""A row with nothing but one of these, first or last in its one cell, heads the rows below it."""


def _summaries(grid: Grid, names_at: int) -> Summaries:
    """A row with a role or a side is a character's, whatever its name."""
    plain = [index for index, heading in enumerate(grid.headings) if plain_meaning(heading)]

    def has_role_or_side(row: Row) -> bool:
        cells = (row.cell(index) for index in plain if index != names_at)
        return bool(row.cell(names_at)) and any(map(holds_words, cells))

    return find_summaries(grid.body, names_at, has_role_or_side)


def _lone_cell(row: Row) -> str:
    """Return the only cell that holds something. One of several lines may be an unclosed quote."""
    first, *others = (cell for cell in row.cells if cell.strip())
    return "" if others or first.strip().splitlines()[1:] else tidy(first)


def _is_heading(cell: str) -> bool:
    """Say whether it reads as "Enemies", "-- Camp --" or "Note: …" does."""
    words = words_in(cell)
    is_marked = ":" in cell or not (cell[0].isalnum() or cell[-1].isalnum())
    return is_marked or not _SECTIONS.isdisjoint([*words[:1], *words[-1:]])


def characters_rows(world: World, grid: Grid, names_at: int, remarks: list[str]) -> list[Row]:
    """Add to `remarks` each row that is left out, and each name that may be no character's."""
    is_list_of_names, taken = all(map(_lone_cell, grid.body)), names_in_use(world)
    rows, doubtful, summaries = [], [], _summaries(grid, names_at)
    for row in grid.body:
        lone = _lone_cell(row)
        is_odd = bool(lone) and not is_list_of_names and fold(lone) not in taken
        if label := lone if is_odd and _is_heading(lone) else summaries.labels.get(row.number):
            remarks.append(f"Left out row {row.number}, {label[:40]}: it is no character.")
            continue
        rows.append(row)
        if is_odd and row.cell(names_at):
            doubtful.append(lone)
    if doubtful:
        remarks.append(
            f"Nothing but a name is given for {listing(doubtful, most=8)}: "
            "`remove` any that is a heading or a note."
        )
    remarks += [
        f"Took row {number} for a character: `remove {name}` if it only sums up the others."
        for number, name in summaries.doubtful.items()
    ]
    return rows
