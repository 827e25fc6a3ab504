"""The command line. Each subcommand imports what it needs, so only the screens load Textual."""

from __future__ import annotations

import io
import sys
from collections.abc import Callable
from pathlib import Path
from typing import Any, TypeVar

import click

from actioncount import SystemName
from actioncount.cli.group import PlainGroup
from actioncount.cli.parameters import (
    FILE,
    as_option,
    complete_name,
    complete_player,
    folder_of,
    json_option,
    name_argument,
    saves_folder,
    saves_option,
    session_of,
    system_option,
)
from actioncount.errors import Refusal
from actioncount.text import clean, listing

F = TypeVar("F", bound=Callable[..., Any])


@click.group(
    cls=PlainGroup,
    invoke_without_command=True,
    subcommand_metavar="[COMMAND] [ARGS]...",
    context_settings={"help_option_names": ["-h", "--help"]},
)
@click.version_option(package_name="actioncount")
@saves_option
@click.pass_context
def main(context: click.Context) -> None:
    """Referee Phoenix Command or Powers & Perils. With no command, pick a campaign.

    NAME is the name of a saved campaign, or its path. For shell completion, put this in
    ~/.bashrc (zsh_source and fish_source work alike):

    \b
        eval "$(_ACTIONCOUNT_COMPLETE=bash_source actioncount)"
    """
    if context.invoked_subcommand is None:
        _screens().pick(saves_folder())


def _screens() -> Any:
    if not all(stream and stream.isatty() for stream in (sys.stdin, sys.stdout, sys.stderr)):
        raise Refusal(
            "This needs a terminal: over SSH use `ssh -t`; in scripts, `run`, `status` or `log`."
        )
    from actioncount.ui import launch

    return launch


def _command(name: str) -> Callable[[F], click.Command]:
    return lambda function: main.command(name)(saves_option(function))


@_command("demo")
@system_option
@click.option("--fresh", is_flag=True, help="Start a new copy, and keep the one in play.")
def demo(system: SystemName, fresh: bool) -> None:
    """Open a night raid in mid-fight, or Target-12's market day."""
    screens = _screens()
    from actioncount import demo

    screens.play(demo.open_or_build(saves_folder(), system, fresh))


@_command("new")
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


@_command("list")
@json_option
def list_campaigns(as_json: bool) -> None:
    """List the campaigns, the latest played first."""
    from actioncount.cli import printing

    printing.campaigns(saves_folder(), as_json)


@_command("play")
@name_argument
def play(name: str) -> None:
    """Open a campaign's combat screen."""
    folder = folder_of(name)
    _screens().play(folder)


@_command("review")
@name_argument
def review(name: str) -> None:
    """Browse and search a campaign's log. It never writes."""
    folder = folder_of(name)
    _screens().review(folder)


@_command("join")
@name_argument
@as_option
def join(name: str, character: str | None) -> None:
    """Take a player's seat; without --as, show what the whole party knows."""
    folder = folder_of(name)
    _screens().join(folder, character)


_encoding = click.option(
    "--encoding",
    metavar="NAME",
    help="Of a file that is not Unicode, such as mac-roman. By default Windows-1252.",
)


@_command("run")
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


@_command("status")
@name_argument
@as_option
@json_option
def status(name: str, character: str | None, as_json: bool) -> None:
    """Print the clock and the roster."""
    from actioncount.cli import printing

    printing.status(folder_of(name), character, as_json)


@_command("map")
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


@_command("log")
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


_output = click.option("-o", "--output", type=FILE, help="Write this file.")


@_command("export")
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


@_command("import")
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


@_command("roster")
@name_argument
@_output
def roster(name: str, output: Path | None) -> None:
    """Write the scene's characters as CSV, or with -o as .xlsx or .ods, for `import` to read."""
    from actioncount.cli import printing

    printing.roster(folder_of(name), output)


@_command("table")
@name_argument
@click.argument("table")
@_output
def table(name: str, table: str, output: Path | None) -> None:
    """Write a rule table as CSV, or with -o as .xlsx or .ods, to edit and `import`."""
    from actioncount.cli import printing

    printing.table(folder_of(name), table, output)


_keys_file = click.option(
    "--file", type=FILE, help="The file to change. By default ~/.ssh/authorized_keys."
)


@_command("invite")
@name_argument
@click.argument("character", shell_complete=complete_player)
@click.argument("key", metavar="KEY.pub", type=FILE)
@click.option(
    "--install", is_flag=True, help="Put the line in the file, in place of the key's old seat."
)
@_keys_file
def invite(name: str, character: str, key: Path, install: bool, file: Path | None) -> None:
    """Print or install the authorized_keys line that drops a key into a player's seat."""
    from actioncount.cli import authorized_keys, invite

    if file and not install:
        raise click.UsageError("--file goes with --install.")
    place = invite.place_of(session_of(name), character)
    if install:
        invite.install(place, key, file or authorized_keys.default_file())
    else:
        invite.print_line(place, key)


@_command("uninvite")
@click.argument("name", required=False, shell_complete=complete_name)
@click.argument("character", required=False, shell_complete=complete_player)
@click.option("--key", metavar="KEY.pub", type=FILE, help="This key's seat, in whatever campaign.")
@_keys_file
def uninvite(name: str | None, character: str | None, key: Path | None, file: Path | None) -> None:
    """Take away a character's seat, all of a campaign's, or a key's."""
    from actioncount.cli import authorized_keys, invite

    file = file or authorized_keys.default_file()
    if key and name is None:
        invite.remove_key(key, file)
    elif name is not None and not key:
        invite.remove_seats(folder_of(name), character, file)
    else:
        raise click.UsageError("Give either a campaign's NAME or --key.")


@_command("repair")
@name_argument
def repair(name: str) -> None:
    """Recover the last good state of a damaged campaign, and keep the damaged file."""
    from actioncount.cli.printing import progress_bar
    from actioncount.storage.repair import repair

    click.echo("\n".join(map(clean, repair(folder_of(name), progress_bar))))
