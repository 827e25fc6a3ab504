"""Dice: the physical ones that were typed come first, then kept ones, then rolled ones."""

from _blake2 import blake2s  # As in hashlib, which would load all of OpenSSL.
from collections import deque
from collections.abc import Iterable
from functools import lru_cache
from random import Random
from typing import NamedTuple

from actioncount.errors import BadDice
from actioncount.text import count


class Throw(NamedTuple):
    value: int
    typed: bool


class Die(NamedTuple):
    """A die as an entry records it, so that the command can be run again with the same one."""

    roller: int
    purpose: str
    """One word, then the id of whom it concerns if the roller may have several such rolls."""
    value: int
    typed: bool


_SEEDS = 10**9
_FAMILIES = {"oppose": "check", "spot": "check", "identify": "check", "burst": "shot"}


def _family(purpose: str) -> str:
    sort = purpose.split()[0]
    return _FAMILIES.get(sort, sort)


class Cup:
    """Where one command's dice come from, and the record of those thrown."""

    def __init__(
        self, random: Random, kept: Iterable[Die] = (), *, any_subject: bool = False
    ) -> None:
        """With `any_subject`, a kept die also serves a like roll, or one at a new target."""
        self._random, self._any_subject = random, any_subject
        self._kept: dict[int, list[Die]] = {}
        for die in kept:
            self._kept.setdefault(die.roller, []).append(die)
        self.thrown: list[Die] = []
        self.fresh: list[Die] = []
        """Those of `thrown` that were neither typed nor kept."""

    def refilled(self, kept: Iterable[Die], *, any_subject: bool) -> "Cup":
        return Cup(self._random, kept, any_subject=any_subject)

    def take_kept(self, roller: int, purpose: str) -> Die | None:
        own = self._kept.get(roller, [])
        fitting = [die for die in own if die.purpose == purpose]
        if self._any_subject:
            fitting += [die for die in own if _family(die.purpose) == _family(purpose)]
        if fitting:
            own.remove(fitting[0])
        return fitting[0] if fitting else None

    def holds_typed(self, roller: int) -> bool:
        """Say whether the line being corrected had physical dice for this roller."""
        return self._any_subject and any(die.typed for die in self._kept.get(roller, ()))

    def roll(self, roller: int, purpose: str, low: int, high: int) -> Die:
        self.fresh.append(Die(roller, purpose, self._random.randint(low, high), typed=False))
        return self.fresh[-1]


class Dice:
    def __init__(self, cup: Cup, typed: Iterable[int] = ()) -> None:
        self.cup = cup
        self._typed = deque(typed)

    def with_typed(self, typed: Iterable[int]) -> "Dice":
        return Dice(self.cup, typed)

    @property
    def typed_left(self) -> int:
        return len(self._typed)

    def are_in_hand(self, roller: int) -> bool:
        """Say whether the roller's physical dice are known, so that the roll need not wait."""
        return bool(self._typed) or self.cup.holds_typed(roller)

    def expect_at_most(self, most: int) -> None:
        if len(self._typed) > most:
            raise BadDice(
                f"That is {count(len(self._typed), 'number')} for {count(most, 'die', 'dice')}: "
                f"type at most {most}."
            )

    def percentile(self, roller: int, purpose: str) -> Throw:
        return self._throw(roller, purpose, 0, 99, "A roll is 00 to 99 (00 is zero)")

    def digit(self, roller: int, purpose: str) -> Throw:
        return self._throw(roller, purpose, 0, 9, "That die reads 0 to 9")

    def d10(self, roller: int, purpose: str) -> Throw:
        if self._typed and self._typed[0] == 0:
            self._typed[0] = 10
        return self._throw(roller, purpose, 1, 10, "Type each d10 by itself, 1 to 10 (0 is ten)")

    def d6(self, roller: int, purpose: str) -> Throw:
        return self.sided(roller, purpose, 6)

    def sided(self, roller: int, purpose: str, sides: int) -> Throw:
        return self._throw(roller, purpose, 1, sides, f"A d{sides} is 1 to {sides}")

    def seed(self, purpose: str) -> int:
        """Return a number from which many dice can be derived. It is never a typed one."""
        return Dice(self.cup)._throw(0, purpose, 0, _SEEDS - 1, "That is no seed").value

    def _throw(self, roller: int, purpose: str, low: int, high: int, rule: str) -> Throw:
        die = self.cup.take_kept(roller, purpose)
        if self._typed:
            die = Die(roller, purpose, self._typed.popleft(), typed=True)
        die = die or self.cup.roll(roller, purpose, low, high)
        if not low <= die.value <= high:
            raise BadDice(f"{rule}, not {die.value}.")
        self.cup.thrown.append(die._replace(purpose=purpose))
        return Throw(die.value, die.typed)


@lru_cache(maxsize=16_384)  # A watcher reads the same dice in count after count.
def derived_percentile(seed: int, *purpose: int | str) -> int:
    """Return 0 to 99: always the same for one seed and purpose, and independent of any other."""
    return int.from_bytes(blake2s(repr((seed, purpose)).encode(), digest_size=8).digest()) % 100
