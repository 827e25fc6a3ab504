"""The log as Markdown, CSV and JSON; `page` has the HTML. In each, users' text stays text."""

import re
from collections.abc import Callable, Iterator
from typing import Any, NamedTuple, TextIO

import msgspec

from actioncount.campaign.calendar import dated, moment_text
from actioncount.campaign.entry import Event, period_text, time_text
from actioncount.campaign.play import World
from actioncount.csvtext import csv_line
from actioncount.report.log import marks
from actioncount.rules.roll import PercentileRoll, Roll
from actioncount.rules.working import odds_text, sum_text
from actioncount.storage.history import Logged


class Edition(NamedTuple):
    campaign: str
    system: str
    reader: str
    """Whose edition it is, in words."""
    for_referee: bool
    world_after: Callable[[int], World | None] | None = None
    """Returns the state at an entry, if it may have a map to draw. A player's edition has none."""


Writer = Callable[[Edition, Iterator[Logged], TextIO], None]

# The second group is what GitHub's Markdown would turn into a link, a mention or an emoji.
_MARKUP = re.compile(r"[\\`*_\[\]<>&|~$#!@]|(?<=www)\.|:(?=\S)", re.IGNORECASE)
_CSV_COLUMNS = (
    "entry",
    "scene",
    "time",
    "kind",
    "text",
    "secret",
    "undone",
    "command",
    "who",
    "target",
    "skill",
    "sum",
    "total",
    "needs",
    "chance",
    "dice",
    "typed",
    "success",
    "margin",
)
_PLAYER_COLUMNS = slice(1, 5)


def _plain(text: str) -> str:
    return _MARKUP.sub(r"\\\g<0>", text)


def period_heading(event: Event) -> str:
    return dated(event.time, period_text(event.at, 1))


def write_markdown(edition: Edition, entries: Iterator[Logged], out: TextIO) -> None:
    out.write(f"# {_plain(edition.campaign)}\n\n{edition.system}, {_plain(edition.reader)}\n")
    scene = period = None
    for entry, undone in entries:
        for event in entry.events:
            if entry.scene != scene:
                scene, period = entry.scene, None
                out.write(f"\n## {_plain(scene)}\n")
            if period != (heading := period_heading(event)):
                out.write(f"\n### {(period := heading)}\n\n")
            text = f"{marks(event, False)}{_plain(event.text)}"
            out.write(f"- `{time_text(event.at)}` {f'~~{text}~~ (undone)' if undone else text}\n")
            for roll in event.rolls:
                dice = f"{'typed' if roll.typed else 'rolled'} {roll.dice_text}"
                out.write(f"  - Roll for {_plain(f'{roll.who}: {odds_text(roll)}')}, {dice}\n")


def _roll_cells(roll: Roll) -> list[object]:
    words = (roll.who, roll.target or "", roll.skill or "", sum_text(roll))
    odds = (roll.total, roll.needs, roll.chance, roll.dice_text)
    margin = roll.margin if isinstance(roll, PercentileRoll) else None
    return [*words, *odds, roll.typed, roll.success, margin]


def write_csv(edition: Edition, entries: Iterator[Logged], out: TextIO) -> None:
    """A row for each roll, or for an event that has none."""
    shown = slice(None) if edition.for_referee else _PLAYER_COLUMNS
    out.write(csv_line(_CSV_COLUMNS[shown]))
    for entry, undone in entries:
        for event in entry.shown:
            # The "at" stops a spreadsheet from reading 1.2.1 as a date.
            what = [dated(event.time, f"at {time_text(event.at)}"), event.kind, event.text]
            cells = [entry.seq, entry.scene, *what, event.secret, undone, entry.command]
            blanks: list[object] = [None] * (len(_CSV_COLUMNS) - len(cells))
            for rest in [_roll_cells(roll) for roll in event.rolls] or [blanks]:
                out.write(csv_line((cells + rest)[shown]))


def entry_json(logged: Logged, for_referee: bool) -> str:
    entry, undone = logged
    fields: dict[str, Any] = {"scene": entry.scene, "at": entry.at, "events": entry.events}
    if time := entry.shown[0].time:
        fields["time"] = moment_text(time)
    if for_referee:
        fields |= {"seq": entry.seq, "when": entry.when, "command": entry.command, "undone": undone}
        fields |= {"by": entry.by} if entry.by else {}
    return msgspec.json.encode(fields).decode()


def write_json(edition: Edition, entries: Iterator[Logged], out: TextIO) -> None:
    about = {"campaign": edition.campaign, "system": edition.system, "edition": edition.reader}
    out.write(f'{msgspec.json.encode(about).decode().removesuffix("}")},"entries":[')
    for index, logged in enumerate(entries):
        out.write(f"{',' if index else ''}\n{entry_json(logged, edition.for_referee)}")
    out.write("\n]}\n")
