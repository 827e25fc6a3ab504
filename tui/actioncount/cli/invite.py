"""Giving an SSH key a seat, and taking it away."""

import os
from contextlib import suppress
from pathlib import Path

import click

from actioncount.cli import authorized_keys
from actioncount.cli.authorized_keys import Line, Seating
from actioncount.cli.publickey import read_public_key
from actioncount.errors import Refusal
from actioncount.seat import find_viewer
from actioncount.session import Session
from actioncount.text import clean, fold, listing


def seating_of(session: Session, character: str) -> Seating:
    seated = session.world.state.figures.get(find_viewer(session, character))
    return Seating(session.store.folder.absolute(), seated.name if seated else None)


def _described(seating: Seating | None) -> str:
    if seating is None:
        return "a seat"
    return clean(f"{seating.character or 'the party'}'s seat in {seating.campaign.name}")


def print_line(seating: Seating, key_file: Path) -> None:
    key, file = read_public_key(key_file), authorized_keys.default_file()
    # Looked for first, since our own output may be going to that file.
    is_listed = False
    with suppress(Refusal):
        is_listed = any(line.holds(key) for line in authorized_keys.read(file))
    click.echo(authorized_keys.seat_line(seating, key, []))
    if is_listed:
        warning = f"{file} has this key already, and sshd uses only its first line: see --install."
        click.echo(clean(warning), err=True)


def install(seating: Seating, key_file: Path, file: Path) -> None:
    """sshd uses the first line that has the key, so the key is left with just one."""
    key, lines = read_public_key(key_file), authorized_keys.read(file)
    old = [line for line in lines if line.holds(key)]
    if foreign := next((line for line in old if not line.is_ours), None):
        raise Refusal(
            f"Line {lines.index(foreign) + 1} of {file} has this key already, and is not a seat. "
            "sshd uses a key's first line only: ask for another key, or delete that line."
        )
    text = authorized_keys.seat_line(seating, key, old[0].added_options if old else [])
    kept = [line for line in lines if line not in old]
    authorized_keys.write(file, [*kept, Line(f"{text}\n".encode())])
    replaced = f", in place of {_described(old[0].seating)}" if old else ""
    click.echo(clean(f"Added {_described(seating)} to {file}{replaced}."))


def _remove(file: Path, lines: list[Line], leaving: list[Line]) -> None:
    authorized_keys.write(file, [line for line in lines if line not in leaving])
    for line in leaving:
        click.echo(clean(f"Removed {_described(line.seating)} from {file}."))


def remove_key(key_file: Path, file: Path) -> None:
    key, lines = read_public_key(key_file), authorized_keys.read(file)
    if not (leaving := [line for line in lines if line.is_ours and line.holds(key)]):
        raise Refusal(f"{file} has no seat for the key in {key_file}.")
    _remove(file, lines, leaving)


def remove_seats(campaign: Path, character: str | None, file: Path) -> None:
    """The name is looked for in the lines, since the character may have gone from the campaign."""
    lines = authorized_keys.read(file)
    seats = {
        line: seating.character or "party"
        for line in lines
        if (seating := line.seating)
        and os.path.realpath(seating.campaign) == os.path.realpath(campaign)
    }
    if not seats:
        raise Refusal(f"{file} has no seat in {campaign}.")
    leaving = [
        line for line, name in seats.items() if character is None or fold(name) == fold(character)
    ]
    if not leaving:
        seated = listing(dict.fromkeys(seats.values()))
        raise Refusal(f"{file} has no seat for '{character}' in {campaign.name}, only {seated}.")
    _remove(file, lines, leaving)
