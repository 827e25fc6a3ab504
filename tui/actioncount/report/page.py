"""The log as one self-contained HTML page, with no script."""

from collections.abc import Iterator
from html import escape
from pathlib import Path
from typing import TextIO

from actioncount.campaign.entry import Entry, Event, time_text
from actioncount.report.export import Edition, period_of
from actioncount.rules.roll import Roll
from actioncount.rules.working import whole_working
from actioncount.storage.history import Logged
from actioncount.text import title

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
    made = {roll.success for roll in event.rolls}
    outcome = "" if not made else " made" if True in made else " failed"
    text = f"<del>{escape(event.text)}</del> <i>undone</i>" if undone else escape(event.text)
    line = f"<time>{time_text(event.at)}</time><span>{'<i>secret</i> ' * event.secret}{text}</span>"
    classes = f"event {escape(event.kind)}{outcome}"
    if not event.rolls:
        return f'<div class="{classes}">{line}</div>\n'
    working = f"<code>{escape(entry.command)}</code>{''.join(map(_working, event.rolls))}"
    return f'<details><summary class="{classes}">{line}</summary><div>{working}</div></details>\n'


def write_html(edition: Edition, entries: Iterator[Logged], out: TextIO) -> None:
    style = Path(__file__).with_name("page.css").read_text(encoding="utf-8")
    about = (
        f"{edition.system}, {edition.reader}."
        + " A roll opens to show its working." * edition.for_referee
    )
    out.write(_HEAD.format(campaign=escape(edition.campaign), style=style, about=escape(about)))
    scene = period = None
    for entry, undone in entries:
        for event in entry.events:
            if entry.scene != scene:
                scene, period = entry.scene, None
                out.write(f"<h2>{escape(scene)}</h2>\n")
            if period != period_of(event):
                out.write(f"<h3>{(period := period_of(event))}</h3>\n")
            out.write(_event(entry, event, undone))
    out.write("</html>\n")
