"""The log as one self-contained HTML page, with no script."""

from collections.abc import Iterator
from html import escape
from itertools import groupby
from pathlib import Path
from typing import TextIO

from actioncount.campaign.entry import Entry, Event, time_text
from actioncount.campaign.records.base import Trail
from actioncount.campaign.system import system_of
from actioncount.errors import SaveError
from actioncount.geometry import hexes
from actioncount.report.export import Edition, period_heading
from actioncount.rules.roll import Roll
from actioncount.rules.working import whole_working
from actioncount.storage.history import Logged
from actioncount.text import title

_SETUP_LINES_SHOWN = 5
_OUTCOMES = {True: " made", False: " failed", None: ""}
_HEAD = """<!doctype html>
<html lang="en">
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'unsafe-inline'">
<title>{campaign}</title>
<style>
{style}</style>
<h1>{campaign}</h1>
<p class="about">{about}</p>
"""


def _working(roll: Roll) -> str:
    # One escape for the lot: the separators are control codes, which no user's text can hold.
    steps = escape("\n".join(map("\t".join, whole_working(roll))), quote=False)
    rows = steps.replace("\t", "<td>").replace("\n", "<tr><td>")
    caption = escape(f"{roll.who}: {title(roll.skill or roll.kind)}")
    return f"<table><caption>{caption}</caption><tr><td>{rows}</table>"


def _event(entry: Entry, event: Event, undone: bool) -> str:
    text = f"<del>{escape(event.text)}</del> <i>undone</i>" if undone else escape(event.text)
    # A turn is its own heading.
    time = f"<time>{time_text(event.at)}</time>" if len(event.at) > 1 else ""
    line = f"{time}<span>{'<i>secret</i> ' if event.secret else ''}{text}</span>"
    classes = f"event {escape(event.kind)}{_OUTCOMES[event.success]}"
    if not event.rolls:
        return f'<div class="{classes}">{line}</div>\n'
    working = f"<code>{escape(entry.command)}</code>{''.join(map(_working, event.rolls))}"
    summary = f'<summary class="{classes}">{line}</summary>'
    return f'<details>{summary}<div class="working">{working}</div></details>\n'


def _folded(setup: list[str]) -> str:
    """Put a long run of set-up behind one line, so that the page opens on the story."""
    if len(setup) <= _SETUP_LINES_SHOWN:
        return "".join(setup)
    summary = f'<summary class="event setup">Set-up, {len(setup):,} lines</summary>'
    return f"<details>{summary}\n{''.join(setup)}</details>\n"


class _Maps:
    """Notes where each scene ends and who went where, as the entries pass on their way out."""

    def __init__(self, edition: Edition) -> None:
        self._world_after = edition.world_after
        self._last_entry: dict[str, int] = {}
        self._trails: dict[int, dict[tuple[int, Trail], None]] = {}

    def noting(self, entries: Iterator[Logged]) -> Iterator[tuple[Entry, Event, bool]]:
        for entry, undone in entries:
            self._last_entry[entry.scene] = entry.seq
            for event in entry.events:
                if event.trail and not undone:
                    trails = self._trails.setdefault(entry.scene_number, {})
                    trails[event.about[0], event.trail] = None
                yield entry, event, undone

    def html(self, scene: str) -> str:
        if self._world_after is None:
            return ""
        try:
            world = self._world_after(self._last_entry[scene])
            if world is None or (chart := system_of(world).chart(world)) is None:
                return ""
            from actioncount.report.map.svg import figure_html

            trails = self._trails.get(world.scene.number, {})
            return figure_html(chart, scene, [(who, hexes.from_steps(*way)) for who, way in trails])
        except SaveError as error:
            return f'<figure class="about">No map can be drawn: {escape(str(error))}</figure>\n'


def write_html(edition: Edition, entries: Iterator[Logged], out: TextIO) -> None:
    style = Path(__file__).with_name("page.css").read_text(encoding="utf-8")
    about = f"{edition.system}, {edition.reader}." + (
        " A roll opens to show its working." if edition.for_referee else ""
    )
    out.write(_HEAD.format(campaign=escape(edition.campaign), style=style, about=escape(about)))
    maps = _Maps(edition)
    for scene, in_scene in groupby(maps.noting(entries), lambda each: each[0].scene):
        out.write(f"<h2>{escape(scene)}</h2>\n<section><div>\n")
        for period, in_period in groupby(in_scene, lambda each: period_heading(each[1])):
            out.write(f"<h3>{period}</h3>\n")
            for is_setup, run in groupby(in_period, lambda each: each[1].kind == "setup"):
                lines = (_event(*each) for each in run)
                out.writelines([_folded(list(lines))] if is_setup else lines)
        # The map is known only once the scene has been read; the style sheet puts it first.
        out.write(f"</div>{maps.html(scene)}</section>\n")
    out.write("</html>\n")
