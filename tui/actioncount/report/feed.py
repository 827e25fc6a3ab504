"""The events that a query picks, read a segment at a time as a screen scrolls through them."""

import time
from bisect import bisect_left, bisect_right
from collections.abc import Iterator
from typing import NamedTuple

from actioncount.campaign.entry import Entry, Event, EventKind
from actioncount.errors import SaveError
from actioncount.report.log import Query
from actioncount.storage.history import History, Logged

_ENTRIES_KEPT = 600


class Position(NamedTuple):
    seq: int
    event: int


class Item(NamedTuple):
    position: Position
    entry: Entry
    event: Event
    undone: bool


class StillLooking(Exception):
    """The time allowed ran out. What was read is remembered, so asking again gets further."""


class Feed:
    def __init__(self, history: History, query: Query) -> None:
        self.history, self.query = history, query
        self.deadline = float("inf")
        self._last, self._undone = history.last, history.undone_marks
        self._reading, self._rewrites = history.head, history.rewrites
        self._hits: dict[int, list[int]] = {}
        self._picked: dict[int, Logged] = {}

    @property
    def last(self) -> int:
        """The newest entry that it has taken in."""
        return self._last

    @property
    def progress(self) -> float:
        return len(self._hits) / self.history.volumes

    def catch_up(self) -> None:
        """Take in what has changed. Until this is called, newer entries are not shown."""
        history, head = self.history, self.history.volumes - 1
        same_undone = (self._undone, self._rewrites) == (history.undone_marks, history.rewrites)
        if same_undone and self._reading is history.head and head in self._hits:
            # The usual case: this process has added to the head that was read.
            added, self._last = range(self._last + 1, history.last + 1), history.last
            self._hits[head] += self._keep([history.logged(seq) for seq in added])
            return
        self._reading, self._rewrites = history.head, history.rewrites
        # Only an undo, a redo, an amendment or a restored backup changes how a sealed entry reads.
        unchanged = history.volume_of(min(self._last, history.last)) if same_undone else 0
        first_changed = history.span(unchanged).start
        self._last, self._undone = history.last, history.undone_marks
        self._hits = {volume: seqs for volume, seqs in self._hits.items() if volume < unchanged}
        self._picked = {seq: seen for seq, seen in self._picked.items() if seq < first_changed}

    def _keep(self, entries: list[Logged]) -> list[int]:
        saved = (each for each in entries if each.entry.seq <= self._last)
        picked = {each.entry.seq: seen for each in saved if (seen := self.query.pick(each))}
        if len(self._picked) > 2 * _ENTRIES_KEPT:
            self._picked = dict(list(self._picked.items())[-_ENTRIES_KEPT:])
        self._picked |= picked
        return list(picked)

    def _scan(self, volume: int) -> list[int]:
        if time.monotonic() > self.deadline:
            raise StillLooking
        try:
            self._hits[volume] = self._keep(self.query.entries_in(self.history, volume))
        except SaveError as error:
            seq, notice = self.history.span(volume).start, Event(EventKind.UNDO, [], str(error))
            self._picked[seq] = Logged(Entry(seq, "", 0, "Damaged", 0, [], [notice]), False)
            self._hits[volume] = [seq]
        return self._hits[volume]

    def _items(self, seq: int) -> list[Item]:
        if seq not in self._picked:
            self._scan(self.history.volume_of(seq))
        if seq not in self._picked:
            return []
        entry, undone = self._picked[seq]
        return [Item(Position(seq, i), entry, event, undone) for i, event in enumerate(entry.shown)]

    def _seqs(self, volume: int) -> list[int]:
        return self._hits[volume] if volume in self._hits else self._scan(volume)

    def backward(self, start: Position | None = None) -> Iterator[Item]:
        """Yield items from `start`, or from the newest, to the oldest."""
        start = start or Position(self.history.last + 1, 0)
        for volume in range(self.history.volume_of(start.seq), -1, -1):
            seqs = self._seqs(volume)
            for seq in reversed(seqs[: bisect_right(seqs, start.seq)]):
                yield from (item for item in reversed(self._items(seq)) if item.position <= start)

    def forward(self, start: Position) -> Iterator[Item]:
        for volume in range(self.history.volume_of(start.seq), self.history.volumes):
            seqs = self._seqs(volume)
            for seq in seqs[bisect_left(seqs, start.seq) :]:
                yield from (item for item in self._items(seq) if item.position >= start)
