"""What the dice did: an attempt's rolls count by count, successes against odds, and a tally."""

from collections import Counter
from collections.abc import Iterable, Iterator
from contextlib import suppress
from dataclasses import dataclass, field
from itertools import islice

from actioncount.errors import SaveError
from actioncount.report.feed import Item
from actioncount.rules.roll import IdentifyRoll, TwoDiceRoll
from actioncount.storage.history import History, Logged

_ENTRIES_SEARCHED = 600
_ROLLS_EACH_WAY = 40

TimedRoll = tuple[list[int], IdentifyRoll]


@dataclass
class Record:
    name: str
    rolls: int = 0
    made: int = 0
    expected: float = 0


@dataclass
class Tally:
    records: dict[int, Record] = field(default_factory=dict)
    percentiles: Counter[int] = field(default_factory=Counter)
    d10s: Counter[int] = field(default_factory=Counter)

    def add(self, entries: Iterable[Logged], figure: int | None = None) -> None:
        for roll in (r for entry, undone in entries if not undone for r in entry.rolls):
            if figure not in (None, roll.by) or getattr(roll, "automatic", False):
                continue
            record = self.records.setdefault(roll.by, Record(roll.who))
            record.rolls += 1
            record.made += bool(roll.success)
            record.expected += roll.chance_of_success / 100
            if isinstance(roll, TwoDiceRoll):
                self.d10s.update(roll.dice)
            elif roll.roll is not None:
                self.percentiles[roll.roll] += 1


def _identifications(history: History, start: Item, step: int) -> Iterator[TimedRoll]:
    """Yield the scene's live identification rolls, going back or on from just beside an event."""
    seq = start.position.seq
    with suppress(SaveError, ValueError):  # The event may be a stand-in, or gone.
        for other in islice(
            range(seq, history.last + 1 if step > 0 else 0, step), _ENTRIES_SEARCHED
        ):
            entry, undone = history.logged(other)
            events = entry.events
            if other == seq:
                index = events.index(start.event)
                events = events[index + 1 :] if step > 0 else events[:index]
            if not undone and entry.scene_number == start.entry.scene_number:
                for event in events[::step]:
                    yield from (
                        (event.at, roll) for roll in event.rolls if isinstance(roll, IdentifyRoll)
                    )


def _rest_of_attempt(
    rolls: Iterable[TimedRoll], known: IdentifyRoll, step: int
) -> Iterator[TimedRoll]:
    """Within an attempt the bonus grows at every roll, so it ends where that stops."""
    for at, roll in rolls:
        if roll.by == known.by:
            if roll.target != known.target or ((roll.bonus or 0) - (known.bonus or 0)) * step <= 0:
                return
            yield at, roll
            known = roll


def attempt_at(history: History, item: Item) -> list[TimedRoll]:
    """Return every roll of the attempt that the event is a roll of, if it is one."""
    roll = next((roll for roll in item.event.rolls if isinstance(roll, IdentifyRoll)), None)
    if roll is None or item.undone:
        return []
    earlier, later = (
        list(
            islice(
                _rest_of_attempt(_identifications(history, item, step), roll, step), _ROLLS_EACH_WAY
            )
        )
        for step in (-1, 1)
    )
    return [*reversed(earlier), (item.event.at, roll), *later]


def latest_attempt(history: History, item: Item, spotter: int | None) -> list[TimedRoll]:
    """Return the event's own attempt, or else the scene's last one up to this event."""
    if own := attempt_at(history, item):
        return own
    rolls = _identifications(history, item, -1)
    if (last := next((each for each in rolls if spotter in (None, each[1].by)), None)) is None:
        return []
    return [*reversed(list(islice(_rest_of_attempt(rolls, last[1], -1), _ROLLS_EACH_WAY))), last]
