"""Option D: skill against skill."""

from collections import Counter
from typing import NamedTuple

from actioncount.rules.target12.task import OUTCOMES, SUCCESSES, Task

_STEPS = ("success", "better outcome", "higher dice", "higher EL")


class Standing(NamedTuple):
    """Compared field by field, in the order of the rules' four steps."""

    succeeded: bool
    quality: int
    bare_dice: int
    level: int


def standing(outcome: str, bare_dice: int, level: int) -> Standing:
    return Standing(outcome in SUCCESSES, -OUTCOMES.index(outcome), bare_dice, level)


def deciding_step(first: Standing, second: Standing) -> str | None:
    """Return None for a draw."""
    return next((step for step, a, b in zip(_STEPS, first, second, strict=True) if a != b), None)


def chances_to_win(first: Task, second: Task) -> tuple[float, float]:
    """Each side's chance, out of 100; the rest is a draw."""
    ours, theirs = (
        Counter(standing(outcome, bare, task.level) for bare, outcome in task.throws())
        for task in (first, second)
    )
    pairs = [(a, b, m * n) for a, m in ours.items() for b, n in theirs.items()]
    return sum(n for a, b, n in pairs if a > b) / 100, sum(n for a, b, n in pairs if a < b) / 100
