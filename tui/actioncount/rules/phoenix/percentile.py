"""The percentile check: Skill Odds, table 4G, the margin, and who wins an opposed check."""

from typing import TypeVar

from actioncount.rules.dice import Dice
from actioncount.rules.phoenix.catalog import ODDS, SKILL_ODDS
from actioncount.rules.roll import Part, PercentileRoll, Roller, RollKind
from actioncount.rules.tables import Book
from actioncount.text import title

R = TypeVar("R", bound=PercentileRoll)

SKILL_COLUMN = "burst"
SINGLE_SHOT_COLUMN = "single"


def skill_odds(book: Book, level: int) -> int:
    return book[SKILL_ODDS].at_or_below(level).whole("odds")


def skill_part(book: Book, skill: str, level: int) -> Part:
    return Part(title(skill), skill_odds(book, level), f"table 1C, level {level}")


def characteristic_part(name: str, value: int) -> Part:
    return Part(title(name), value, "characteristic")


def half_characteristic_part(name: str, value: int) -> Part:
    return Part(f"half {title(name)}", value // 2, f"{value} halved, in place of the skill")


def untrained_part(book: Book, skill: str) -> Part:
    return Part(f"untrained {title(skill)}", skill_odds(book, 0), "table 1C, level 0")


def chance_of(needs: int | None) -> int:
    """A roll of 00 counts, so "needs 52" is a 53% chance."""
    return 0 if needs is None else needs + 1


def chance_at(book: Book, total: int) -> int:
    return chance_of(book[ODDS].at_or_below(total).maybe(SKILL_COLUMN))


def prepare(
    book: Book,
    sort: type[R],
    kind: RollKind,
    roller: Roller,
    parts: list[Part],
    *,
    skill: str | None = None,
    target: str | None = None,
    column: str = SKILL_COLUMN,
) -> R:
    """Add up a roll and read its odds, with no dice thrown yet."""
    total = sum(part.value for part in parts)
    row = book[ODDS].at_or_below(total)
    needs = row.maybe(column)
    source = row.source if column == SKILL_COLUMN else f"{row.source}, single shot"
    chance = chance_of(needs)
    return sort(kind, roller.name, chance, target, skill, parts, total, needs, source, roller.id)


def throw(roll: R, dice: Dice, subject: int | None = None) -> R:
    """`subject` is the id of whom it concerns, where one command may roll for several."""
    purpose = roll.kind if subject is None else f"{roll.kind} {subject}"
    die, roll.typed = dice.percentile(roll.by, str(purpose))
    return judge(roll, die)


def judge(roll: R, die: int) -> R:
    roll.roll = die
    roll.margin = None if roll.needs is None else roll.needs - roll.roll
    roll.success = roll.margin is not None and roll.margin >= 0
    return roll


def _standing(margin: int | None) -> float:
    return float("-inf") if margin is None else margin


def winner(first: PercentileRoll, second: PercentileRoll) -> PercentileRoll | None:
    """Return None for a draw. Having no chance ranks below every margin."""
    if first.margin == second.margin:
        return None
    return max(first, second, key=lambda roll: _standing(roll.margin))


def chance_to_win(side: PercentileRoll, other: PercentileRoll, must_succeed: bool = False) -> float:
    """Out of 100. With `must_succeed`, a win by the smaller failure does not count."""
    if side.needs is None:
        return 0
    dice = range(side.needs + 1 if must_succeed else 100)
    if other.needs is None:
        return len(dice)
    lead = side.needs - other.needs
    return sum(max(0, min(100, 99 - own + lead)) for own in dice) / 100
