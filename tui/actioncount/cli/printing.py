"""The subcommands that only read a campaign and print it."""

import json
import shutil
import sys
from collections.abc import Iterator
from contextlib import contextmanager, nullcontext
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING

import click
import msgspec

from actioncount.campaign.entry import PARTY
from actioncount.campaign.mechanics import mechanics_of
from actioncount.campaign.system import system_of
from actioncount.campaign.view import world_seen_by
from actioncount.errors import Refusal, SaveError
from actioncount.report import campaigns as saved
from actioncount.report import export as exports
from actioncount.report import page
from actioncount.report import status as statuses
from actioncount.report.log import Query, plain_lines, walk
from actioncount.seat import discreet, find_viewer
from actioncount.session import Session
from actioncount.storage import outfile
from actioncount.storage.history import Logged, Progress
from actioncount.text import clean, columns, listing

if TYPE_CHECKING:
    from actioncount.commands.shared.files.newbook import Rows

_LONG_READ_VOLUMES = 100
_NARROWEST_MAP, _PIPE_SIZE = 20, (100, 24)
_WRITERS: dict[str, exports.Writer] = {
    "md": exports.write_markdown,
    "html": page.write_html,
    "htm": page.write_html,
    "csv": exports.write_csv,
    "json": exports.write_json,
}
_WHOLE_RECORDS = ("csv", "json")
"""These keep what amendments replaced. The others are for reading, and tell the story once."""


@contextmanager
def _opened(folder: Path, character: str | None) -> Iterator[tuple[Session, int | None]]:
    """Yield the campaign and its viewer, who is None for the referee."""
    with nullcontext() if character is None else discreet():
        session = Session(folder)
        yield session, None if character is None else find_viewer(session, character)


@contextmanager
def _entries(session: Session, query: Query, to_file: bool = False) -> Iterator[Iterator[Logged]]:
    """What can be read is printed first; then any damage is reported, and the command fails."""
    faults: list[SaveError] = []
    # On a terminal, the lines scrolling by are the progress.
    progress: Progress = progress_bar if to_file or not sys.stdout.isatty() else iter
    yield walk(session.store.history, query, faults.append, progress)
    if faults:
        raise SaveError(" ".join(map(str, faults[:3])) + " The rest of the log was read.")


def progress_bar(volumes: range) -> Iterator[int]:
    """Show a long read's progress, if someone is watching."""
    quiet = len(volumes) < _LONG_READ_VOLUMES or not sys.stderr.isatty()
    with click.progressbar(volumes, label="Reading the log", file=sys.stderr, hidden=quiet) as bar:
        yield from bar


def campaigns(saves: Path, as_json: bool) -> None:
    found = saved.summaries(saves)
    if as_json:
        print(json.dumps([each._asdict() for each in found], default=str))
        return
    lines = columns([each.cells() for each in found])
    lines += [clean(each.problem) for each in found if each.problem]
    print("\n".join(lines) or f"No campaigns in {saves}: `new` or `demo` makes one.")


def status(folder: Path, character: str | None, as_json: bool) -> None:
    with _opened(folder, character) as (session, viewer):
        name, world = session.name, session.world
        if viewer is None:
            facts, lines = statuses.referee_json(name, world), statuses.referee_lines(name, world)
        else:
            view = world_seen_by(viewer, world)
            facts, lines = msgspec.to_builtins(view), statuses.player_lines(name, view)
        print(json.dumps(facts) if as_json else "\n".join(lines))


def chart(folder: Path, character: str | None, width: int | None) -> None:
    from actioncount.report.map import signs
    from actioncount.report.map.plain import map_lines

    with _opened(folder, character) as (session, viewer):
        world, system = session.world, system_of(session.world)
        title, missing = world.scene.name, system.no_chart_text
        if viewer is not None:
            if viewer in world.state.away:
                raise Refusal("That character is away from the party, and has no map just now.")
            if (me := world.state.figures.get(viewer)) is None:
                raise Refusal("Each player has a map of her own: name one after --as.")
            world = mechanics_of(world).outlook(world, me)
            title, missing = me.name, f"{me.name} has no map."
        if (found := system.chart(world)) is None:
            raise Refusal(missing)
        heading = f"{session.name} · {title} · {system.clock_text(world, viewer is not None)}"
        width = width or max(_NARROWEST_MAP, shutil.get_terminal_size(_PIPE_SIZE).columns)
        key = signs.KEY if viewer is None else signs.PLAYERS_KEY
        print("\n".join([heading, *map_lines(found, width, key)]))


def log(folder: Path, character: str | None, search: str, as_json: bool) -> None:
    with (
        _opened(folder, character) as (session, viewer),
        _entries(session, Query(viewer, search, replaced=as_json)) as entries,
    ):
        as_objects = (exports.entry_json(logged, viewer is None) for logged in entries)
        sys.stdout.writelines(
            f"{line}\n" for line in (as_objects if as_json else plain_lines(entries))
        )


def export(folder: Path, character: str | None, kind: str | None, path: Path | None) -> None:
    ending = path.suffix.lower().removeprefix(".") if path else ""
    kind = kind or (ending if ending in _WRITERS else "md")
    query = partial(Query, replaced=kind in _WHOLE_RECORDS)
    with (
        _opened(folder, character) as (session, viewer),
        _entries(session, query(viewer), to_file=path is not None) as entries,
        outfile.opened(path, for_spreadsheet=kind == "csv", public=viewer == PARTY) as out,
    ):
        seated = next((figure for figure in session.world.players if figure.id == viewer), None)
        reader = seated.name if seated else "the referee" if viewer is None else "the party"
        edition = exports.Edition(
            session.name,
            session.world.ruleset.title,
            f"{reader}'s edition",
            viewer is None,
            session.mapped_world_after if viewer is None else None,
        )
        _WRITERS[kind](edition, entries, out)


def roster(folder: Path, path: Path | None) -> None:
    from actioncount.commands.shared.files.writing import roster_rows

    _write_sheet(roster_rows(Session(folder).world), path, "roster")


def table(folder: Path, name: str, path: Path | None) -> None:
    from actioncount.commands.parser.reader import Reader
    from actioncount.commands.shared.files.writing import table_rows
    from actioncount.commands.shared.tables import tables_by_name

    world = Session(folder).world
    tables = tables_by_name(world)
    advice = f"try {listing([each.name for each in world.ruleset.tables], 'or')}."
    found = Reader(world, f'"{clean(name).strip() or "?"}"').pick("a table", tables, advice=advice)
    _write_sheet(table_rows(world, found), path, found.name)


def _write_sheet(rows: "Rows", path: Path | None, sheet: str) -> None:
    from actioncount.commands.shared.files.writing import csv_text, file_bytes

    if path is None or str(path) == "-":
        sys.stdout.write(csv_text(rows))
    else:
        outfile.write(path, file_bytes(rows, path, sheet))
