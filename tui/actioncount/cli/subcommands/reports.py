"""The subcommands that print a campaign, or write it to a file."""

from __future__ import annotations

from pathlib import Path

import click

from actioncount.cli.parameters import (
    FILE,
    as_option,
    folder_of,
    json_option,
    name_argument,
    subcommand,
)

_output = click.option("-o", "--output", type=FILE, help="Write this file.")


@subcommand("status")
@name_argument
@as_option
@json_option
def status(name: str, character: str | None, as_json: bool) -> None:
    """Print the clock and the roster."""
    from actioncount.cli import printing

    printing.status(folder_of(name), character, as_json)


@subcommand("map")
@name_argument
@click.option(
    "--width",
    type=click.IntRange(20, 1_000),
    metavar="COLUMNS",
    help="By default the terminal's, or 100.",
)
@as_option
def print_map(name: str, width: int | None, character: str | None) -> None:
    """Print the map of the present scene, with a key."""
    from actioncount.cli import printing

    printing.chart(folder_of(name), character, width)


@subcommand("log")
@name_argument
@click.option(
    "--search", default="", metavar="TEXT", help="Only the lines that hold all these words."
)
@as_option
@json_option
def log(name: str, search: str, character: str | None, as_json: bool) -> None:
    """Print the log; as JSON, one entry to a line."""
    from actioncount.cli import printing

    printing.log(folder_of(name), character, search, as_json)


@subcommand("export")
@name_argument
@click.option(
    "--format",
    "kind",
    type=click.Choice(["md", "html", "csv", "json"]),
    help="By default, from -o's ending, else md.",
)
@as_option
@_output
def export(name: str, kind: str | None, character: str | None, output: Path | None) -> None:
    """Write the log out, in the referee's edition or a player's."""
    from actioncount.cli import printing

    printing.export(folder_of(name), character, kind, output)


@subcommand("roster")
@name_argument
@_output
def roster(name: str, output: Path | None) -> None:
    """Write the scene's characters as CSV, or with -o as .xlsx or .ods, for `import` to read."""
    from actioncount.cli import printing

    printing.roster(folder_of(name), output)


@subcommand("table")
@name_argument
@click.argument("table")
@_output
def table(name: str, table: str, output: Path | None) -> None:
    """Write a rule table as CSV, or with -o as .xlsx or .ods, to edit and `import`."""
    from actioncount.cli import printing

    printing.table(folder_of(name), table, output)
