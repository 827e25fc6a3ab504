"""Importing a spreadsheet, which holds either characters or a rule table."""

from collections.abc import Callable

import msgspec

from actioncount.campaign.play import Play, World
from actioncount.commands.shared.files import tablefile
from actioncount.commands.shared.files.grid import NoHeader, Source, read_grid
from actioncount.commands.shared.files.headings import name_index
from actioncount.commands.shared.files.recruiting import Recruit, take_in
from actioncount.commands.shared.files.rosterfile import read_roster
from actioncount.commands.shared.files.tablefile import Page
from actioncount.errors import Refusal
from actioncount.rules.tables import Table
from actioncount.text import listing
from actioncount.textfile import assumption_note, decode, read_bytes

Contents = list[Recruit] | Page
ReadCharacter = Callable[[World, str, list[str]], Recruit]
"""Given a JSON file's text, return its character, and add to the remarks what was left out."""


def _read_sheet(play: Play, source: Source, data: bytes, table: Table | None) -> Contents:
    def is_header(cells: list[str]) -> bool:
        if table:
            return bool(tablefile.columns_among(table, cells))
        return name_index(cells) is not None or tablefile.table_marked(play, cells) is not None

    try:
        grid = read_grid(source, data, is_header, play.remarks)
    except NoHeader:
        if table:
            wanted = listing(table.columns, "or", most=6)
            raise Refusal(f"No header row with a column {wanted} was found.") from None
        raise Refusal(
            "No header row with a Name column was found: add one above the characters. "
            "For a rule table, add `table NAME` (in a shell, `--table`)."
        ) from None
    marked = tablefile.table_marked(play, grid.headings)
    if table and marked and marked is not table:
        raise Refusal(f"That is the {marked.name} table, not the {table.name} table.")
    if table := table or marked:
        return tablefile.read_page(play, table, grid, play.remarks)
    return read_roster(play, grid, play.remarks)


def _read_json(play: Play, source: Source, data: bytes, read: ReadCharacter | None) -> Contents:
    if read is None:
        raise Refusal("Only a Phoenix Command campaign reads a character from JSON.")
    text, is_assumed = decode(data, "That", source.encoding)
    recruit = read(play, text, play.remarks)
    if is_assumed:
        play.remarks.append(assumption_note([recruit.name]))
    return [recruit]


def import_sheet(
    play: Play, source: Source, table: Table | None, read_character: ReadCharacter | None
) -> None:
    """What was read is kept in the entry, so that `amend` does not need the file."""
    data = read_bytes(source.path) if play.imported is None else b""
    try:
        if play.imported is None:
            is_json = source.path.suffix.lower() == ".json" and not (table or source.sheet)
            play.imported = msgspec.to_builtins(
                _read_json(play, source, data, read_character)
                if is_json
                else _read_sheet(play, source, data, table)
            )
        contents: Contents = msgspec.convert(play.imported, Contents)
        if isinstance(contents, Page):
            tablefile.lay_over(play, contents)
        else:
            take_in(play, contents)
    except Refusal as problem:
        raise Refusal(f"{source.path.name}: {problem} Nothing was imported.") from None
