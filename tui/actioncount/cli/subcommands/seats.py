"""The subcommands that give and take away seats over SSH."""

from __future__ import annotations

from pathlib import Path

import click

from actioncount.cli.parameters import (
    FILE,
    complete_name,
    complete_player,
    folder_of,
    name_argument,
    session_of,
    subcommand,
)

_keys_file = click.option(
    "--file", type=FILE, help="The file to change. By default ~/.ssh/authorized_keys."
)


@subcommand("invite")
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
    seating = invite.seating_of(session_of(name), character)
    if install:
        invite.install(seating, key, file or authorized_keys.default_file())
    else:
        invite.print_line(seating, key)


@subcommand("uninvite")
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
