"""Dice: the physical ones that were typed come first, then rolled ones."""

from collections import deque
from collections.abc import Iterable
from random import Random
from typing import NamedTuple

from actioncount.errors import BadDice
from actioncount.text import count


class Throw(NamedTuple):
    value: int
    typed: bool


class Dice:
    def __init__(self, random: Random, typed: Iterable[int] = ()) -> None:
        self._random = random
        self._typed = deque(typed)

    def with_typed(self, typed: Iterable[int]) -> "Dice":
        return Dice(self._random, typed)

    @property
    def typed_left(self) -> int:
        return len(self._typed)

    def expect_at_most(self, most: int) -> None:
        if len(self._typed) > most:
            raise BadDice(
                f"That is {count(len(self._typed), 'number')} for {count(most, 'die', 'dice')}: "
                f"type at most {most}."
            )

    def percentile(self) -> Throw:
        return self._throw(0, 99, "A roll is 00 to 99 (00 is zero)")

    def digit(self) -> Throw:
        return self._throw(0, 9, "That die reads 0 to 9")

    def d10(self) -> Throw:
        if self._typed and self._typed[0] == 0:
            self._typed[0] = 10
        return self._throw(1, 10, "Type each d10 by itself, 1 to 10 (0 is ten)")

    def d6(self) -> Throw:
        return self._throw(1, 6, "A d6 is 1 to 6")

    def _throw(self, low: int, high: int, rule: str) -> Throw:
        if not self._typed:
            return Throw(self._random.randint(low, high), typed=False)
        value = self._typed.popleft()
        if not low <= value <= high:
            raise BadDice(f"{rule}, not {value}.")
        return Throw(value, typed=True)
