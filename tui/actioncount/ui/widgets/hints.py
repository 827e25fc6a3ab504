"""A preview's lines, as the prompt and the forms show them."""

import sys
from collections.abc import Sequence

from actioncount.campaign.entry import Event
from actioncount.campaign.play import World
from actioncount.campaign.system import AnyOwed
from actioncount.errors import Refusal
from actioncount.rules.working import needs_text
from actioncount.text import count
from actioncount.ui.widgets.canvas import Painter
from actioncount.ui.widgets.lines import Line, wrap

_MARKS = {"problem": "! ", "done": "✓ "}
_NEWS = ("shot", "wound", "task", "effect")
_ROLES = {"problem": "bad", "usage": "dim", "slow": "dim", "done": "good", "notice": "accent"}


def _with_odds_marked(text: str) -> Line:
    before, arrow, odds = text.partition("→")
    return [(before, ""), (arrow + odds, "accent bold")]


def hint_lines(kind: str, texts: Sequence[str], width: int, most: int, key: str = "") -> list[Line]:
    """If there are more than `most` lines, the last counts the rest, and names a key for them."""
    # No-break spaces keep the odds, which follow the arrow, on one row when a long sum wraps.
    parts = (text.partition("→") for text in texts)
    whole = [sum_ + (arrow + odds).replace(" ", "\xa0", 5) for sum_, arrow, odds in parts]
    rows = [row for text in whole for row in wrap(_MARKS.get(kind, "") + text, width - 2)]
    shown = rows if len(rows) <= most else rows[: most - 1]
    lines = [
        _with_odds_marked(row) if kind == "odds" else [(row, _ROLES.get(kind, ""))]
        for row in (" " + row.replace("\xa0", " ") for row in shown)
    ]
    if len(shown) < len(rows):
        how = f" · {key} shows all" if key else ""
        lines.append([(f" … {count(len(rows) - len(shown), 'more line')}{how}", "accent")])
    return lines


def whole_hint(kind: str, texts: Sequence[str]) -> Painter:
    return lambda width: hint_lines(kind, texts, width, sys.maxsize)


def overflows(kind: str, texts: Sequence[str], width: int, most: int) -> bool:
    return len(whole_hint(kind, texts)(width)) > most


def missed_news(events: list[Event]) -> list[str]:
    """Of events that scrolled out of the log unseen, point to one, a shot or wound if any."""
    news = [event for event in events if event.kind in _NEWS or event.success]
    weightiest = min(news, key=lambda event: event.kind not in _NEWS[:2], default=None)
    return [f"↑ {count(len(events), 'more event')} (PgUp): {weightiest.text}"] if weightiest else []


def owed_hint(world: World, owed: list[AnyOwed]) -> tuple[str, list[str]]:
    """Return what to say while nothing is being typed."""
    if not owed:
        step = world.ruleset.periods[-1]
        return "usage", [f"Type a command (Tab completes), or press ⏎ to close this {step}."]
    first = owed[0]
    try:
        roll = first.prepare()[-1]
    except Refusal as unknown:
        return "problem", [str(unknown)]
    what = f"{roll.kind} {roll.target}" if roll.target else f"{roll.skill or roll.kind} roll"
    how = "type the dice" if first.holds_clock else "type the dice, or ⏎ rolls"
    return "notice", [f"{roll.who}, {what}: {needs_text(roll)} ({roll.chance_of_success}%) · {how}"]
