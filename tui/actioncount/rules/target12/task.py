"""The basic roll, with Options A, B and E's changes to it, and its exact chances."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import product
from typing import NamedTuple

OUTCOMES = ("special", "success", "failure", "botch")
SUCCESSES = OUTCOMES[:2]
_EXPERT_LEVEL = 5
_TITLES = ((8, "master"), (6, "highly skilled"), (4, "competent"), (0, "minimally capable"))


class Verdict(NamedTuple):
    outcome: str
    rule: str


@dataclass(frozen=True)
class Task:
    level: int
    target: int
    modifier: int = 0
    untrained: bool = False
    option_a: bool = False
    option_b: bool = False

    def judge(self, first: int, second: int) -> Verdict:
        success, rule = self._succeeds(first + second)
        if not self.option_b or first != second:
            return Verdict("success" if success else "failure", rule)
        if success and first == 10 and self.level < _EXPERT_LEVEL:
            return Verdict("success", f"{rule}; Option B: double ten is special only from EL5")
        return Verdict("special" if success else "botch", f"{rule}; Option B: doubles")

    def throws(self) -> Iterator[tuple[int, str]]:
        """Yield the bare sum and the outcome of each of the hundred throws."""
        for first, second in product(range(1, 11), repeat=2):
            yield first + second, self.judge(first, second).outcome

    def chances(self) -> dict[str, int]:
        counts = Counter(outcome for _, outcome in self.throws())
        return {outcome: counts[outcome] for outcome in OUTCOMES}

    def chance(self) -> int:
        return sum(outcome in SUCCESSES for _, outcome in self.throws())

    def _succeeds(self, bare: int) -> tuple[bool, str]:
        on_total = bare + self.level + self.modifier >= self.target
        if self.untrained:
            if bare <= 5:
                return False, "Option E: untrained, 2 to 5 always fails"
            if bare >= 19 and not on_total:
                return False, "Option E: untrained, nothing succeeds automatically"
            return on_total, "on the total"
        expert = self.level >= _EXPERT_LEVEL
        if self.option_a and bare == (4 if expert else 19):
            span = "from EL5" if expert else "below EL5"
            return on_total, f"Option A: {span} a {bare} goes by the total"
        if bare <= 4:
            return False, "automatic failure"
        if bare >= 19:
            return True, "automatic success"
        return on_total, "on the total"


def level_title(level: int) -> str:
    return next((name for lowest, name in _TITLES if level >= lowest), "untrained")
