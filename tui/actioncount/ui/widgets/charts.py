"""Pictures of the dice, in characters, legible without colour."""

from collections import Counter

from actioncount.campaign.entry import time_text
from actioncount.report.luck import Tally, TimedRoll
from actioncount.text import count
from actioncount.ui.widgets.lines import Line, fit, rule

_MOST_RECORDS = 40


def attempt_chart(rolls: list[TimedRoll], width: int) -> list[Line]:
    if not rolls:
        return []
    cells, first = max(10, min(50, width - 42)), rolls[0][1]
    lines = [rule(width, f"{first.who} identifying {first.target}", "accent")]
    lines.append([(f"{'':8}{'00':{cells - 2}}99  ■ succeeds  ● the roll", "dim")])
    for at, roll in rolls:
        reach, mark = round(roll.chance * cells / 100), (roll.roll or 0) * cells // 100
        bar = "■" * reach + "·" * (cells - reach)
        needs = "--" if roll.needs is None else f"{roll.needs:02}"
        lines.append(
            [
                (f"{time_text(at):8}", "dim"),
                (bar[:mark], "dim"),
                ("●", "good bold" if roll.success else "bad bold"),
                (bar[mark + 1 :], "dim"),
                (f"  +{roll.bonus or 0:<2} needs {needs} rolled {roll.roll:02} ", ""),
                (f"{roll.tier}" if roll.success else "", "good"),
            ]
        )
    return lines


def luck_chart(tally: Tally, width: int) -> list[Line]:
    records = sorted(tally.records.values(), key=lambda record: -record.rolls)
    if not records:
        return [[("No rolls here yet.", "dim")]]
    cells = max(10, min(40, width - 48))
    lines = [rule(width, "Successes ■ against those expected │", "accent")]
    for record in records[:_MOST_RECORDS]:
        made, mark = (
            round(record.made / record.rolls * cells),
            round(record.expected / record.rolls * cells),
        )
        bar, lead = "■" * made + "·" * (cells - made), record.made - record.expected
        colour = "good" if lead >= 0 else "bad"
        figures = f" {record.made} of {record.rolls}, expected {record.expected:.1f} ({lead:+z.1f})"
        lines.append(
            [
                *fit([(record.name, "")], 12),
                (f" {bar[:mark]}", colour),
                ("│", "bold"),
                (bar[mark:], colour),
                (figures, ""),
            ]
        )
    if (rest := len(records) - _MOST_RECORDS) > 0:
        lines.append([(f"and {rest} more with fewer rolls; filter by character to see one", "dim")])
    return lines


def _histogram(title: str, counts: dict[str, int], width: int) -> list[Line]:
    total, cells = sum(counts.values()), max(10, min(50, width - 16))
    if not total:
        return []
    heading = (
        f"{title}: {count(total, 'die', 'dice')}, {total / len(counts):.1f} expected in each row"
    )
    most = max(counts.values())
    return [rule(width, heading, "accent")] + [
        [(f"{label:>5} ", "dim"), ("■" * round(n / most * cells), "party"), (f" {n}", "")]
        for label, n in counts.items()
    ]


def dice_charts(tally: Tally, width: int) -> list[Line]:
    tens: Counter[int] = Counter()
    for roll, times in tally.percentiles.items():
        tens[roll // 10] += times
    return _histogram(
        "Percentile rolls", {f"{n}0-{n}9": tens[n] for n in range(10)}, width
    ) + _histogram("d10s", {str(face): tally.d10s[face] for face in range(1, 11)}, width)
