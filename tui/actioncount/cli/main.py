"""The command line. Each subcommand imports what it needs, so only the screens load Textual."""

from __future__ import annotations

import io
import os
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import TYPE_CHECKING, Any, TypeVar

import click

from actioncount import SYSTEM_NAMES, SystemName
from actioncount.errors import Refusal
from actioncount.text import clean

if TYPE_CHECKING:
    from actioncount.session import Session

F = TypeVar("F", bound=Callable[..., Any])

_SYSTEMS = click.Choice(SYSTEM_NAMES, case_sensitive=False)
_FILE = click.Path(dir_okay=False, path_type=Path)
_SAVES_KEY = "actioncount.saves"


class _Main(click.Group):
    def __call__(self, *args: Any, **options: Any) -> Any:
        if "_ACTIONCOUNT_COMPLETE" in os.environ:
            from click.shell_completion import add_completion_class

            from actioncount.cli.bash import QuotingBash

            add_completion_class(QuotingBash)
        return super().__call__(*args, **options)

    def parse_args(self, context: click.Context, args: list[str]) -> list[str]:
        with _one_line_errors():
            return super().parse_args(context, args)

    def invoke(self, context: click.Context) -> Any:
        with _one_line_errors():
            return super().invoke(context)


@contextmanager
def _one_line_errors() -> Iterator[None]:
    sys.stdout = sys.stdout or io.StringIO()  # None if the shell closed it.
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(encoding="utf-8", errors="replace")
    try:
        try:
            yield
        finally:
            _flush()
    except click.UsageError as error:
        advice = f" See `{error.ctx.command_path} --help`." if error.ctx else ""
        raise _Misuse(clean(error.format_message() + advice)) from None
    except Refusal as refusal:
        raise click.ClickException(clean(str(refusal))) from None
    except BrokenPipeError:
        raise  # click ends quietly.
    except OSError as error:
        where = error.filename or "output"
        raise click.ClickException(clean(f"{error.strerror or error}: {where}")) from None


class _Misuse(click.ClickException):
    exit_code = 2


def _flush() -> None:
    """Meet a full disk or a closed pipe here: at exit, Python would complain of it at length."""
    try:
        sys.stdout.flush()
    except OSError:
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        raise


def _remember_saves(context: click.Context, _: click.Parameter, value: Path | None) -> None:
    if value:
        context.meta[_SAVES_KEY] = value


def _saves(context: click.Context | None = None) -> Path:
    from actioncount.storage import library

    return library.saves_folder((context or click.get_current_context()).meta.get(_SAVES_KEY))


def _folder(name: str) -> Path:
    from actioncount.storage import library

    return library.find(_saves(), name)


def _session(name: str, seed: int | None = None) -> Session:
    from actioncount.session import Session

    return Session(_folder(name), seed)


def _complete_name(context: click.Context, _: click.Parameter, typed: str) -> list[str]:
    from actioncount.storage import library

    try:
        names = [each.name for each in library.campaigns(_saves(context))]
    except Refusal:
        return []
    return [name for name in names if name.lower().startswith(typed.lower())]


def _complete_player(context: click.Context, _: click.Parameter, typed: str) -> list[str]:
    from actioncount.session import Session
    from actioncount.storage import library

    try:
        name = context.params.get("name") or "".join(context.args[:1])
        party = Session(library.find(_saves(context), name)).world.party
    except (Refusal, OSError):
        return []
    return [figure.name for figure in party if figure.name.lower().startswith(typed.lower())]


_saves_option = click.option(
    "--saves",
    type=click.Path(file_okay=False, readable=False, path_type=Path),
    metavar="DIR",
    callback=_remember_saves,
    expose_value=False,
    help="The saves folder. By default ACTIONCOUNT_SAVES, else your data folder.",
)
_name = click.argument("name", shell_complete=_complete_name)
_as = click.option(
    "--as",
    "character",
    metavar="CHARACTER",
    shell_complete=_complete_player,
    help="Only what this player character knows; `party` for what they all know.",
)
_json = click.option("--json", "as_json", is_flag=True, help="Print JSON.")
_system = click.option(
    "--system", type=_SYSTEMS, default=SYSTEM_NAMES[0], show_default=True, help="The rules."
)


@click.group(
    cls=_Main,
    invoke_without_command=True,
    subcommand_metavar="[COMMAND] [ARGS]...",
    context_settings={"help_option_names": ["-h", "--help"]},
)
@click.version_option(package_name="actioncount")
@_saves_option
@click.pass_context
def main(context: click.Context) -> None:
    """Referee Phoenix Command or Powers & Perils. With no command, pick a campaign.

    NAME is the name of a saved campaign, or its path. For shell completion, put this in
    ~/.bashrc (zsh_source and fish_source work alike):

    \b
        eval "$(_ACTIONCOUNT_COMPLETE=bash_source actioncount)"
    """
    if context.invoked_subcommand is None:
        _screens().pick(_saves())


def _screens() -> Any:
    if not all(stream and stream.isatty() for stream in (sys.stdin, sys.stdout, sys.stderr)):
        raise Refusal(
            "This needs a terminal: over SSH use `ssh -t`; in scripts, `run`, `status` or `log`."
        )
    from actioncount.ui import launch

    return launch


def _command(name: str) -> Callable[[F], click.Command]:
    return lambda function: main.command(name)(_saves_option(function))


@_command("demo")
@_system
@click.option("--fresh", is_flag=True, help="Start a new copy, and keep the one in play.")
def demo(system: SystemName, fresh: bool) -> None:
    """Open a night raid in mid-fight, or Target-12's market day."""
    screens = _screens()
    from actioncount import demo

    screens.play(demo.open_or_build(_saves(), system, fresh))


@_command("new")
@click.argument("name")
@_system
@_json
def new(name: str, system: SystemName, as_json: bool) -> None:
    """Create a campaign."""
    import json

    from actioncount import session
    from actioncount.storage import library

    folder = library.new_folder(_saves(), name, allow_path=True)
    session.create(folder, system)
    created = {"name": folder.name, "system": system, "path": str(folder)}
    click.echo(json.dumps(created) if as_json else clean(f"Created {folder}"))


@_command("list")
@_json
def list_campaigns(as_json: bool) -> None:
    """List the campaigns, the latest played first."""
    from actioncount.cli import printing

    printing.campaigns(_saves(), as_json)


@_command("play")
@_name
def play(name: str) -> None:
    """Open a campaign's combat screen."""
    folder = _folder(name)
    _screens().play(folder)


@_command("review")
@_name
def review(name: str) -> None:
    """Browse and search a campaign's log. It never writes."""
    folder = _folder(name)
    _screens().review(folder)


@_command("join")
@_name
@_as
def join(name: str, character: str | None) -> None:
    """Take a player's seat; without --as, show what the whole party knows."""
    folder = _folder(name)
    _screens().join(folder, character)


@_command("run")
@_name
@click.argument("script", type=click.File("rb"))
@_json
@click.option("--seed", type=int, help="Roll the same dice on every run.")
@click.option(
    "--keep-going", is_flag=True, help="Carry on past a refusal; the exit code is still 1."
)
def run(
    name: str, script: io.BufferedReader, as_json: bool, seed: int | None, keep_going: bool
) -> None:
    """Run a file of commands, or standard input (-), with no screen."""
    from actioncount.cli.script import run_script

    sys.exit(0 if run_script(_session(name, seed), script, as_json, keep_going) else 1)


@_command("status")
@_name
@_as
@_json
def status(name: str, character: str | None, as_json: bool) -> None:
    """Print the clock and the roster."""
    from actioncount.cli import printing

    printing.status(_folder(name), character, as_json)


@_command("map")
@_name
@click.option(
    "--width",
    type=click.IntRange(20, 1_000),
    metavar="COLUMNS",
    help="By default the terminal's, or 100.",
)
def print_map(name: str, width: int | None) -> None:
    """Print the referee's map of the present scene, with a key."""
    from actioncount.cli import printing

    printing.chart(_folder(name), width)


@_command("log")
@_name
@click.option(
    "--search", default="", metavar="TEXT", help="Only the lines that hold all these words."
)
@_as
@_json
def log(name: str, search: str, character: str | None, as_json: bool) -> None:
    """Print the log; as JSON, one entry to a line."""
    from actioncount.cli import printing

    printing.log(_folder(name), character, search, as_json)


_output = click.option("-o", "--output", type=_FILE, help="Write this file.")


@_command("export")
@_name
@click.option(
    "--format",
    "kind",
    type=click.Choice(["md", "html", "csv", "json"]),
    help="By default, from -o's ending, else md.",
)
@_as
@_output
def export(name: str, kind: str | None, character: str | None, output: Path | None) -> None:
    """Write the log out, in the referee's edition or a player's."""
    from actioncount.cli import printing

    printing.export(_folder(name), character, kind, output)


@_command("import")
@_name
@click.argument("file", type=_FILE)
@click.option("--square", metavar="SIZE", help='A map\'s square, such as "5 ft". By default a hex.')
@_json
def import_file(name: str, file: Path, square: str | None, as_json: bool) -> None:
    """Read a spreadsheet's CSV or a Universal VTT map, in one undoable step."""
    import json

    from actioncount.commands.shared.importing import from_shell

    result = _session(name).perform(*from_shell(file, square))
    if not result.ok:
        raise Refusal(result.text)
    click.echo(json.dumps(result.as_json()) if as_json else result.text)


@_command("roster")
@_name
@_output
def roster(name: str, output: Path | None) -> None:
    """Write the scene's characters as CSV, in the form that `import` reads."""
    from actioncount.cli import printing

    printing.roster(_folder(name), output)


_keys_file = click.option(
    "--file", type=_FILE, help="The file to change. By default ~/.ssh/authorized_keys."
)


@_command("invite")
@_name
@click.argument("character", shell_complete=_complete_player)
@click.argument("key", metavar="KEY.pub", type=_FILE)
@click.option(
    "--install", is_flag=True, help="Put the line in the file, in place of the key's old seat."
)
@_keys_file
def invite(name: str, character: str, key: Path, install: bool, file: Path | None) -> None:
    """Print or install the authorized_keys line that drops a key into a player's seat."""
    from actioncount.cli import authorized_keys, invite

    if file and not install:
        raise click.UsageError("--file goes with --install.")
    place = invite.place_of(_session(name), character)
    if install:
        invite.install(place, key, file or authorized_keys.default_file())
    else:
        invite.print_line(place, key)


@_command("uninvite")
@click.argument("name", required=False, shell_complete=_complete_name)
@click.argument("character", required=False, shell_complete=_complete_player)
@click.option("--key", metavar="KEY.pub", type=_FILE, help="This key's seat, in whatever campaign.")
@_keys_file
def uninvite(name: str | None, character: str | None, key: Path | None, file: Path | None) -> None:
    """Take away a character's seat, all of a campaign's, or a key's."""
    from actioncount.cli import authorized_keys, invite

    file = file or authorized_keys.default_file()
    if key and name is None:
        invite.remove_key(key, file)
    elif name is not None and not key:
        invite.remove_seats(_folder(name), character, file)
    else:
        raise click.UsageError("Give either a campaign's NAME or --key.")


@_command("repair")
@_name
def repair(name: str) -> None:
    """Recover the last good state of a damaged campaign, and keep the damaged file."""
    from actioncount.cli.printing import progress_bar
    from actioncount.storage.repair import repair

    click.echo("\n".join(map(clean, repair(_folder(name), progress_bar))))
