"""A roll's arithmetic in words: in one line, or whole."""

import re
from collections.abc import Sequence
from functools import lru_cache
from operator import attrgetter

from actioncount.rules.roll import (
    BlastRoll,
    IdentifyRoll,
    KnockoutRoll,
    Part,
    PercentileRoll,
    Roll,
    Sequel,
    ShotRoll,
    TwoDiceRoll,
)

_IS_ESTIMATE = attrgetter("estimate")
_BARE_NUMBER = re.compile(r"(?<!\S)[\d.]+(?![^\s,])")


@lru_cache(maxsize=1024)
def _term(part: Part) -> str:
    """A label with a number of its own is bracketed, or "aim 3" worth 9 would read "aim 3 9"."""
    label = f"({part.label})" if _BARE_NUMBER.search(part.label) else part.label
    amount = f"~{abs(part.value)}" if part.estimate else str(abs(part.value))
    return " ".join(filter(None, ["-" if part.value < 0 else "+", label, amount]))


def sum_text(roll: Roll) -> str:
    """Return, say, "Driving 9 + easy 5"."""
    first, *rest = roll.parts
    return " ".join([f"{first.label} {first.value}", *map(_term, rest)])


def needs_text(roll: Roll) -> str:
    if isinstance(roll, KnockoutRoll):
        return f"needs {roll.chance:02} or more"
    if roll.needs is None:
        return "no chance"
    mark = "~" if any(map(_IS_ESTIMATE, roll.parts)) else ""
    return f"needs {mark}{roll.needs:{'' if isinstance(roll, TwoDiceRoll) else '02'}}"


def odds_text(roll: Roll) -> str:
    """Return the sum and the chance, before any dice."""
    chance = f"({roll.chance_of_success}%)"
    if isinstance(roll, TwoDiceRoll):
        return f"2d10 + {sum_text(roll)} → {needs_text(roll)} {chance}"
    if isinstance(roll, KnockoutRoll):
        return f"{sum_text(roll)} → {needs_text(roll)} to stay up {chance}"
    odds = "no chance" if roll.needs is None else f"{needs_text(roll)} or less {chance}"
    total = f" = {roll.total}" if len(roll.parts) > 1 else ""
    return f"{sum_text(roll)}{total} → {odds}"


def odds_lines(rolls: Sequence[Roll]) -> list[str]:
    """Return each roll's odds, named if there are several."""
    if len(rolls) == 1:
        return [odds_text(rolls[0])]
    several_targets = len({roll.target for roll in rolls}) > 1
    return [
        f"{roll.who}{f' at {roll.target}' if several_targets else ''}: {odds_text(roll)}"
        for roll in rolls
    ]


def result_text(roll: PercentileRoll) -> str:
    """Return a percentile roll's result, with none of the modifiers behind it."""
    text = f"{needs_text(roll)}, rolled {roll.roll:02}"
    if roll.margin is None:
        return text
    if roll.margin == 0:
        return f"{text}, made exactly"
    return f"{text}, {'made' if roll.success else 'failed'} by {abs(roll.margin)}"


def percent(chance: float) -> str:
    """Never round an uncertain chance to 100% or to 0%."""
    if 99.9 < chance < 100:
        return "over 99.9%"
    return f"{round(chance, 2 if chance < 1 else 1):g}%"


@lru_cache(maxsize=1024)
def _step(part: Part) -> tuple[str, str, str]:
    source = f"{part.source or 'typed'}{', an estimate' if part.estimate else ''}"
    return part.label or "modifier", f"{'~' if part.estimate else ''}{part.value:+}", source


def whole_working(roll: Roll) -> list[tuple[str, str, str]]:
    """Return each step as a label, a value, and the table or rule behind it."""
    steps = list(map(_step, roll.parts))
    if isinstance(roll, BlastRoll):
        return [
            ("distance", roll.parts[0].label, roll.parts[0].source),
            *map(_sequel, roll.sequels),
        ]
    origin = "typed" if roll.typed else "rolled"
    needed = ("needs", needs_text(roll).removeprefix("needs "))
    odds = (*needed, f"{roll.source}: chance {roll.chance_of_success}%")
    if isinstance(roll, TwoDiceRoll):
        steps += [("dice", " + ".join(map(str, roll.dice)), origin), ("total", f"{roll.total}", "")]
        steps += [odds, ("outcome", roll.outcome, roll.rule)]
    else:
        steps += ([("total", f"{roll.total}", "")] if roll.total is not None else []) + [odds]
        if roll.roll is not None:
            steps.append(("roll", roll.dice_text, origin))
        if roll.margin is not None:
            steps.append(("margin", f"{roll.margin:+}", "success" if roll.success else "failure"))
    if isinstance(roll, ShotRoll) and roll.rule:
        steps.append(("hits", f"{roll.hits}", roll.rule))
    if isinstance(roll, IdentifyRoll) and roll.tier:
        steps.append(("identified", roll.tier, "0 basic, 25 definite, 50 positive"))
    return [*steps, *map(_sequel, roll.sequels)]


def _sequel(sequel: Sequel) -> tuple[str, str, str]:
    source = f" ({sequel.source})" if sequel.source else ""
    if sequel.roll is None:
        return sequel.label, "", sequel.result + source
    return (
        sequel.label,
        f"{sequel.roll}",
        f"{'typed' if sequel.typed else 'rolled'}: {sequel.result}{source}",
    )
