"""A rule table that comes back from a spreadsheet."""

import re
from dataclasses import dataclass

from actioncount.campaign.entry import EventKind
from actioncount.campaign.play import Play, World
from actioncount.campaign.roster import check_name
from actioncount.commands.shared.files.grid import SAME_AS_EARLIER, Grid, Row, no_heading
from actioncount.commands.shared.files.headings import words_in
from actioncount.commands.shared.files.summaries import find_summaries, holds_words
from actioncount.commands.shared.tables import apply_definitions, tables_by_name
from actioncount.errors import Refusal
from actioncount.rules.tables import ESTIMATE, Table
from actioncount.text import count, fold, listing

STATUS, YOURS = "status", "yours"


@dataclass
class Page:
    table: str
    rows: dict[str, dict[str, str] | None]
    """Each row's cells, or None for one that stands as it is shipped."""


def key_heading(table: Table) -> str:
    """The first heading names the table, so that the file can come back under any name."""
    return f"{table.key_column} ({table.name} table)"


def table_marked(world: World, headings: list[str]) -> Table | None:
    for words in (words_in(heading) for heading in headings if "table" in fold(heading)):
        for table in world.ruleset.tables:
            if words == words_in(key_heading(table)):
                return table
    return None


def columns_among(table: Table, headings: list[str]) -> dict[int, str]:
    known = {tuple(words_in(column)): column for column in (*table.columns, STATUS)}
    found = (known.get(tuple(words_in(heading))) for heading in headings)
    return {index: column for index, column in enumerate(found) if column}


def _key_index(table: Table, grid: Grid, columns: dict[int, str]) -> int:
    others = [i for i, heading in enumerate(grid.headings) if heading and i not in columns]
    if not others or not set(columns.values()) - {STATUS}:
        wanted = listing([table.key_column, *table.columns], most=6)
        raise Refusal(f"The {table.name} table's headings are {wanted}.")
    own = (words_in(key_heading(table)), words_in(table.key_column), ["name"])
    return next((i for i in others if words_in(grid.headings[i]) in own), others[0])


def _plain(text: str) -> str:
    """A spreadsheet may save the whole number 2 as 2.00."""
    return re.sub(r"^([+-]?\d+)\.0+$", r"\1", text)


def _row_name(world: World, table: Table, grid: Grid, text: str) -> str:
    if not text:
        raise Refusal(f"the row's {table.key_column} is missing.")
    rows = world.book[table]
    if table.key:
        key = table.key.check(_plain(grid.with_point(text)), table.key_column)
        return next((row.name for row in rows if float(row.name) == float(key)), key)
    alike = (row.name for phrase, row in rows.by_phrase.items() if fold(phrase) == fold(text))
    return text if text in rows else next(alike, None) or check_name(text)


def _checked(table: Table, column: str, text: str) -> str:
    cell = table.columns[column]
    if cell.optional and fold(text) in ("", "-", "none"):
        return ""
    if not text:
        raise Refusal(f"{column.capitalize()} can't be empty.")
    return cell.check(_plain(text), column)


def _read_cells(
    world: World, table: Table, grid: Grid, row: Row, name: str, columns: dict[int, str]
) -> dict[str, str] | None:
    """A column that the file lacks keeps what the campaign has."""
    rows, cells, status = world.book[table], {}, ""
    for index, column in columns.items():
        try:
            if column == STATUS:
                status = " ".join(words_in(row.cell(index)))
            else:
                cells[column] = _checked(table, column, grid.with_point(row.cell(index)))
        except Refusal as problem:
            raise grid.fault(row, index, problem) from None
    for column in (column for column in table.columns if column not in cells):
        if name not in rows and not table.columns[column].optional:
            raise Refusal(f"Row {row.number}: {name} is a new row, and so needs a column {column}.")
        cells[column] = _checked(table, column, rows[name].cells[column] if name in rows else "")
    if name not in table.shipped:
        return cells
    ours = table.shipped[name]
    is_vouched_for = status == YOURS or (ours.status == ESTIMATE and status != ESTIMATE)
    is_same = all(cells[c] == _checked(table, c, text) for c, text in ours.cells.items())
    return None if is_same and not is_vouched_for else cells


def _check_cells(grid: Grid, row: Row) -> None:
    for index, raw in enumerate(row.cells):
        try:
            grid.check_quotes(raw, prose=False)
            if row.cell(index) and not grid.header.cell(index):
                raise no_heading(row.cell(index))
        except Refusal as problem:
            raise grid.fault(row, index, problem) from None


def _summary_labels(
    world: World, table: Table, grid: Grid, key_at: int, columns: dict[int, str]
) -> dict[int, str]:
    """A row that the table has, as Average is a difficulty, or one with a status, is no summary."""
    known = {fold(row.name) for row in world.book[table]}

    def belongs(row: Row) -> bool:
        statuses = (row.cell(index) for index, column in columns.items() if column == STATUS)
        return fold(row.cell(key_at)) in known or any(map(holds_words, statuses))

    return find_summaries(grid.body, key_at, belongs).labels


def read_page(world: World, table: Table, grid: Grid, remarks: list[str]) -> Page:
    columns = columns_among(table, grid.headings)
    for index, column in columns.items():
        if any(earlier < index and other == column for earlier, other in columns.items()):
            raise grid.fault(grid.header, index, SAME_AS_EARLIER)
    key_at, page, seen = _key_index(table, grid, columns), Page(table.name, {}), dict[str, int]()
    remarks += [
        f"Left out the column {heading}: the {table.name} table has none by that name."
        for index, heading in enumerate(grid.headings)
        if heading and index != key_at and index not in columns
    ]
    summaries = _summary_labels(world, table, grid, key_at, columns)
    for row in grid.body:
        if label := summaries.get(row.number):
            remarks.append(f"Left out row {row.number}, {label}: it is no row of the table.")
            continue
        _check_cells(grid, row)
        try:
            name = _row_name(world, table, grid, row.cell(key_at))
            if (first := seen.setdefault(fold(name), row.number)) != row.number:
                raise Refusal(f"{name} is in row {first} too.")
        except Refusal as problem:
            raise grid.fault(row, key_at, problem) from None
        page.rows[name] = _read_cells(world, table, grid, row, name, columns)
    if not page.rows:
        raise Refusal("There is a header row, but nothing below it.")
    return page


def lay_over(play: Play, page: Page) -> None:
    """Rows that the page does not name stay as they are."""
    table = tables_by_name(play)[page.table]
    before, own = play.book[table], dict(play.state.defined.get(table.name, {}))
    changes: dict[str, list[str]] = {"added": [], "changed": [], "restored": []}
    for name, cells in page.rows.items():
        if cells is None:
            changes["restored"] += [name] if own.pop(name, None) else []
        elif name not in own or before[name].cells != cells:
            changes["changed" if name in before else "added"].append(name)
            own[name] = cells
    play.state.defined = {k: v for k, v in (play.state.defined | {table.name: own}).items() if v}
    apply_definitions(play)
    if done := [f"{how} {listing(names, most=12)}" for how, names in changes.items() if names]:
        play.log(EventKind.SETUP, f"The {table.name} table: {'; '.join(done)}")
    else:
        play.remarks.append(f"The {table.name} table is unchanged.")
    if guessed := [row.name for row in play.book[table] if row.status == ESTIMATE]:
        play.remarks.append(
            f"{count(len(guessed), 'row is', 'rows are')} still our estimate: "
            f"{listing(guessed, most=4)}. Where the book agrees, clear the row's status."
        )
    play.only_looking = not play.events
    play.fields |= {"table": table.name, **changes}
