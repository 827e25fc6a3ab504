"""What the dice did: an attempt's rolls count by count, successes against odds, and a tally."""

from collections import Counter
from collections.abc import Iterable, Iterator
from contextlib import suppress
from dataclasses import dataclass, field
from itertools import islice

from actioncount.errors import SaveError
from actioncount.rules.roll import Roll
from actioncount.storage.history import History, Logged

_ENTRIES_SEARCHED = 600
_ROLLS_EACH_WAY = 40

TimedRoll = tuple[list[int], Roll]


@dataclass
class Record:
    name: str
    rolls: int = 0
    made: int = 0
    expected: float = 0


@dataclass
class Tally:
    records: dict[int | None, Record] = field(default_factory=dict)
    percentiles: Counter[int] = field(default_factory=Counter)
    d10s: Counter[int] = field(default_factory=Counter)

    def add(self, entries: Iterable[Logged], figure: int | None = None) -> None:
        for roll in (r for entry, undone in entries if not undone for r in entry.rolls):
            if figure not in (None, roll.by):
                continue
            record = self.records.setdefault(roll.by, Record(roll.who))
            record.rolls += 1
            record.made += bool(roll.success)
            record.expected += roll.chance_of_success / 100
            if roll.dice:
                self.d10s.update(roll.dice)
            elif roll.roll is not None:
                self.percentiles[roll.roll] += 1


def _identifications(history: History, seqs: range) -> Iterator[TimedRoll]:
    with suppress(SaveError):
        for seq in islice(seqs, _ENTRIES_SEARCHED):
            entry, undone = history.logged(seq)
            for event in [] if undone else entry.events[:: seqs.step]:
                yield from ((event.at, roll) for roll in event.rolls if roll.kind == "identify")


def attempt_around(history: History, seq: int, spotter: int | None = None) -> list[TimedRoll]:
    """Return the rolls of the attempt in that entry, or else of the last one before it."""
    earlier: list[TimedRoll] = []
    for at, roll in _identifications(history, range(seq, 0, -1)):
        if (spotter := spotter or roll.by) != roll.by:
            continue
        if earlier and (roll.bonus or 0) >= (earlier[-1][1].bonus or 0):
            break
        earlier.append((at, roll))
        if not roll.bonus or len(earlier) == _ROLLS_EACH_WAY:
            break
    rolls = earlier[::-1]
    for at, roll in _identifications(history, range(seq + 1, history.last + 1)) if rolls else ():
        if roll.by != spotter:
            continue
        if (roll.bonus or 0) <= (rolls[-1][1].bonus or 0) or len(rolls) == 2 * _ROLLS_EACH_WAY:
            break
        rolls.append((at, roll))
    return rolls
