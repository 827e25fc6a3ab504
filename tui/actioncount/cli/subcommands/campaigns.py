"""The subcommands that make, list, change and mend campaigns, with no screen."""

from __future__ import annotations

import io
import sys
from pathlib import Path

import click

from actioncount import SystemName
from actioncount.cli.parameters import (
    FILE,
    folder_of,
    json_option,
    name_argument,
    saves_folder,
    session_of,
    subcommand,
    system_option,
)
from actioncount.errors import Refusal
from actioncount.text import clean, listing

_encoding = click.option(
    "--encoding",
    metavar="NAME",
    help="Of a file that is not Unicode, such as mac-roman. By default Windows-1252.",
)


@subcommand("new")
@click.argument("name")
@system_option
@json_option
def new(name: str, system: SystemName, as_json: bool) -> None:
    """Create a campaign."""
    import json

    from actioncount import session
    from actioncount.storage import housetables, library

    folder = library.new_folder(saves_folder(), name, allow_path=True)
    session.create(folder, system)
    created = {"name": folder.name, "system": system, "path": str(folder)}
    own = listing(housetables.read(folder.parent, system))
    said = f"Created {folder}" + (f", with your own rows for {own}" if own else "")
    click.echo(json.dumps(created) if as_json else clean(said))


@subcommand("list")
@json_option
def list_campaigns(as_json: bool) -> None:
    """List the campaigns, the latest played first."""
    from actioncount.cli import printing

    printing.campaigns(saves_folder(), as_json)


@subcommand("run")
@name_argument
@click.argument("script", type=click.File("rb"))
@json_option
@click.option("--seed", type=int, help="Roll the same dice on every run.")
@click.option(
    "--keep-going", is_flag=True, help="Carry on past a refusal; the exit code is still 1."
)
@_encoding
def run(
    name: str,
    script: io.BufferedReader,
    as_json: bool,
    seed: int | None,
    keep_going: bool,
    encoding: str | None,
) -> None:
    """Run a file of commands, or standard input (-), with no screen."""
    from actioncount.cli.script import run_script

    sys.exit(0 if run_script(session_of(name, seed), script, as_json, keep_going, encoding) else 1)


@subcommand("import")
@name_argument
@click.argument("file", type=FILE)
@click.option("--square", metavar="SIZE", help='A map\'s square, such as "5 ft". By default a hex.')
@_encoding
@click.option("--sheet", metavar="NAME", help="Of a workbook. By default the first that fits.")
@click.option("--table", metavar="TABLE", help="The rule table in the file, if it does not say.")
@click.option(
    "--all",
    "for_all",
    is_flag=True,
    help="Give a rule table to this system's other campaigns too, and to new ones.",
)
@json_option
def import_file(name: str, file: Path, for_all: bool, as_json: bool, **options: str | None) -> None:
    """Read a roster, a rule table or a map, in one undoable step.

    FILE is a spreadsheet (.csv, .xlsx or .ods), a character from Chaplain4's Phoenix-Command
    (.json), or a Universal VTT map.
    """
    import json

    from actioncount.cli.housetables import import_for_all
    from actioncount.commands.shared.importing import from_shell

    session, (line, action) = session_of(name), from_shell(file, options)
    result = import_for_all(session, line, action) if for_all else session.perform(line, action)
    if not result.ok:
        raise Refusal(result.text)
    click.echo(json.dumps(result.as_json()) if as_json else result.text)
    sys.exit(1 if result.fields.get("missed") else 0)


@subcommand("repair")
@name_argument
def repair(name: str) -> None:
    """Recover the last good state of a damaged campaign, and keep the damaged file."""
    from actioncount.cli.printing import progress_bar
    from actioncount.storage.repair import repair

    click.echo("\n".join(map(clean, repair(folder_of(name), progress_bar))))
