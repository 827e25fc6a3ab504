"""An event's whole working: each modifier and its table, the odds, the dice and the margin."""

import time

from actioncount.campaign.entry import time_text
from actioncount.report.feed import Item
from actioncount.report.log import marks
from actioncount.report.luck import attempt_at
from actioncount.rules.roll import Roll
from actioncount.rules.working import whole_working
from actioncount.storage.history import History
from actioncount.text import title
from actioncount.ui.widgets.charts import attempt_chart
from actioncount.ui.widgets.dialogs import Pager
from actioncount.ui.widgets.lines import Line, cell_len, fit, hanging, paragraph, rule

_STRONG = ("total", "needs", "roll", "dice")


def _roll_lines(roll: Roll, width: int) -> list[Line]:
    steps = whole_working(roll)
    labels = min(width // 3, max(cell_len(label) for label, _, _ in steps))
    values = max(len(value) for _, value, _ in steps)
    mark, colour = ("✓", "good") if roll.success else ("✗", "bad")
    lines = [rule(width, f"{mark} {roll.who}: {title(roll.skill or roll.kind)}", colour)]
    for label, value, source in steps:
        role = "bold" if label in _STRONG else ""
        lines += hanging(
            [*fit([(label, role)], labels), (f" {value:>{values}}  ", role)], source, width, "dim"
        )
    return lines


def working_lines(item: Item, width: int) -> list[Line]:
    entry, event = item.entry, item.event
    when = time.strftime("%Y-%m-%d %H:%M", time.localtime(entry.when))
    seat = f", from the seat of {entry.by}" if entry.by else ""
    source = f"Entry {entry.number}, {when}{seat}: {entry.command}"
    lines = paragraph(marks(event, item.undone) + event.text, width) + paragraph(
        source, width, "dim"
    )
    for text in dict.fromkeys(event.told.values()):
        lines += paragraph(f"Players read: {text}", width, "party") if text != event.text else []
    # Failed hearing rolls go last: there can be many, and the reader wants to know who heard.
    rolls = sorted(event.rolls, key=lambda roll: roll.kind == "hear" and not roll.success)
    return lines + [line for roll in rolls for line in _roll_lines(roll, width)]


def working_screen(item: Item, history: History) -> Pager[None]:
    attempt = attempt_at(history, item)
    heading = " · ".join([item.entry.scene, *([time_text(item.event.at)] if item.event.at else [])])
    return Pager(heading, lambda width: working_lines(item, width) + attempt_chart(attempt, width))
