"""Option D: skill against skill."""

from collections import Counter
from functools import lru_cache
from typing import NamedTuple

from actioncount.rules.target12.helping import Prospects
from actioncount.rules.target12.task import OUTCOMES, SUCCESSES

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


def _standings(prospects: Prospects) -> Counter[Standing]:
    """Return each standing's chance, out of 10,000."""
    chances: Counter[Standing] = Counter()
    for task, weight in prospects:
        for bare, outcome in task.throws():
            chances[standing(outcome, bare, task.level)] += weight
    return chances


@lru_cache(maxsize=256)  # The roster asks again at every command.
def chances_to_win(
    first: Prospects, second: Prospects, must_succeed: bool = False
) -> tuple[float, float]:
    """Each side's chance, out of 100. With `must_succeed`, nobody wins when both fail."""
    ours, theirs = _standings(first), _standings(second)
    pairs = [(a, b, m * n) for a, m in ours.items() for b, n in theirs.items()]
    if must_succeed:
        pairs = [(a, b, n) for a, b, n in pairs if a.succeeded or b.succeeded]
    won, lost = sum(n for a, b, n in pairs if a > b), sum(n for a, b, n in pairs if a < b)
    return round(won / 10**6, 2), round(lost / 10**6, 2)
