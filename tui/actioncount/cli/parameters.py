"""The arguments and options that subcommands share, and how the shell completes them."""

from __future__ import annotations

from collections.abc import Callable
from pathlib import Path
from typing import TYPE_CHECKING

import click

from actioncount import SYSTEM_NAMES
from actioncount.errors import Refusal

if TYPE_CHECKING:
    from actioncount.session import Session

FILE = click.Path(dir_okay=False, path_type=Path)
_SYSTEMS = click.Choice(SYSTEM_NAMES, case_sensitive=False)
_SAVES_KEY = "actioncount.saves"


def _remember_saves(context: click.Context, _: click.Parameter, value: Path | None) -> None:
    if value:
        context.meta[_SAVES_KEY] = value


def saves_folder(context: click.Context | None = None) -> Path:
    from actioncount.storage import library

    return library.saves_folder((context or click.get_current_context()).meta.get(_SAVES_KEY))


def folder_of(name: str) -> Path:
    from actioncount.storage import library

    return library.find(saves_folder(), name)


def session_of(name: str, seed: int | None = None) -> Session:
    from actioncount.session import Session

    return Session(folder_of(name), seed)


def complete_name(context: click.Context, _: click.Parameter, typed: str) -> list[str]:
    from actioncount.storage import library

    try:
        names = [each.name for each in library.campaigns(saves_folder(context))]
    except Refusal:
        return []
    return [name for name in names if name.lower().startswith(typed.lower())]


def complete_player(context: click.Context, _: click.Parameter, typed: str) -> list[str]:
    from actioncount.session import Session
    from actioncount.storage import library

    try:
        name = context.params.get("name") or "".join(context.args[:1])
        party = Session(library.find(saves_folder(context), name)).world.players
    except (Refusal, OSError):
        return []
    return [figure.name for figure in party if figure.name.lower().startswith(typed.lower())]


saves_option = click.option(
    "--saves",
    type=click.Path(file_okay=False, readable=False, path_type=Path),
    metavar="DIR",
    callback=_remember_saves,
    expose_value=False,
    help="The saves folder. By default ACTIONCOUNT_SAVES, else your data folder.",
)
name_argument = click.argument("name", shell_complete=complete_name)
as_option = click.option(
    "--as",
    "character",
    metavar="CHARACTER",
    shell_complete=complete_player,
    help="Only what this player character knows; `party` for what they all know.",
)
json_option = click.option("--json", "as_json", is_flag=True, help="Print JSON.")
system_option = click.option(
    "--system", type=_SYSTEMS, default=SYSTEM_NAMES[0], show_default=True, help="The rules."
)


def subcommand(name: str) -> Callable[[Callable[..., None]], click.Command]:
    """As `click.command`, with `--saves`, which may come before the subcommand or after it."""
    return lambda function: click.command(name)(saves_option(function))
