"""Reading the whole log, a few segments in memory at a time."""

from bisect import bisect_left
from collections.abc import Callable, Iterable, Sequence
from contextlib import suppress
from functools import lru_cache
from pathlib import Path
from typing import NamedTuple

from actioncount.campaign import integrity, patch
from actioncount.campaign.entry import Entry
from actioncount.campaign.patch import Patch, Plain
from actioncount.campaign.state import State
from actioncount.errors import SaveError
from actioncount.storage.jsonfile import damaged, read_bytes
from actioncount.storage.volume import Volume, segment_path

_SEGMENTS_CACHED = 3

Progress = Callable[[range], Iterable[int]]
"""Yields the numbers of the volumes to be read, and may show how far it has got."""


class Logged(NamedTuple):
    entry: Entry
    undone: bool


class History:
    """Volumes are numbered from 0, the head last."""

    def __init__(self, folder: Path, head: Volume) -> None:
        self._folder = folder
        self.head = head
        self.rewrites = 0
        """How often the log was replaced by one that does not carry on from it, as by a backup."""
        self._segment = lru_cache(_SEGMENTS_CACHED)(self._read_segment)

    def follow(self, head: Volume) -> None:
        old, self.head = self.head, head
        if not self._carries_on_from(old):
            self._segment.cache_clear()
            self.rewrites += 1

    def _carries_on_from(self, old: Volume) -> bool:
        if not old.entries:
            return old.ledger.seq <= self.last
        try:
            was, now = old.entries[-1], self.entry(old.ledger.seq)
        except SaveError:
            return False
        return (was.when, was.command) == (now.when, now.command)

    @property
    def last(self) -> int:
        return self.head.ledger.seq

    @property
    def undone_marks(self) -> list[int]:
        """Compare this to tell whether anything has been undone, redone or amended."""
        return self.head.ledger.undone

    @property
    def volumes(self) -> int:
        return len(self.head.ledger.segments) + 1

    def volume_of(self, seq: int) -> int:
        return bisect_left(self.head.ledger.segments, seq)

    def span(self, index: int) -> range:
        ends = self.head.ledger.segments
        first = ends[index - 1] + 1 if index else 1
        return range(first, (ends[index] if index < len(ends) else self.last) + 1)

    def _read_segment(self, index: int) -> Volume:
        volume, span = Volume(segment_path(self._folder, index)), self.span(index)
        if (volume.first, volume.ledger.seq) != (span[0], span[-1]):
            raise damaged(volume.path, f"by `seq` its entries should be {span[0]} to {span[-1]}")
        return volume

    def _volume(self, index: int) -> Volume:
        if index == self.volumes - 1:
            return self.head
        try:
            return self._segment(index)
        except SaveError as error:
            span = self.span(index)
            raise type(error)(f"{error} It held entries {span[0]} to {span[-1]}.") from error

    def _undone(self, volume: Volume) -> set[int]:
        flipped = set(self.head.ledger.undone)
        return flipped if volume is self.head else flipped ^ set(volume.ledger.undone)

    def read(self, index: int) -> list[Logged]:
        volume = self._volume(index)
        undone = self._undone(volume)
        return [Logged(entry, entry.seq in undone) for entry in volume.entries]

    def skim(self, index: int, words: Sequence[str] = ()) -> list[Logged]:
        """As `read`, but entries may lack their patches, or be left out if they lack a word."""
        from actioncount.storage.skim import skim  # Play needs none of it.

        skimmed = None
        if index < self.volumes - 1:
            with suppress(SaveError):
                path, system = segment_path(self._folder, index), self.head.state["system"]
                skimmed = skim(path, self.span(index), words, system)
        if skimmed is None:
            return self.read(index)
        undone = set(self.head.ledger.undone) ^ set(skimmed[1].undone)
        return [Logged(entry, entry.seq in undone) for entry in skimmed[0]]

    def logged(self, seq: int) -> Logged:
        if not 1 <= seq <= self.last:
            raise damaged(self.head.path, f"`undoes`, `redoes` or `beneath` names no entry: {seq}")
        volume = self._volume(self.volume_of(seq))
        return Logged(volume.entries[seq - volume.first], seq in self._undone(volume))

    def entry(self, seq: int) -> Entry:
        return self.logged(seq).entry

    def may_store(self, seq: int, fields: Iterable[str]) -> bool:
        """Say, without parsing, whether the state after an entry could hold any of the fields."""
        if (index := self.volume_of(seq)) == self.volumes - 1:
            return True
        data = read_bytes(segment_path(self._folder, index))
        return any(f'"{name}"'.encode() in data for name in fields)

    def state_after(self, seq: int) -> State:
        """Return the state as that entry left it, working back from its volume's end."""
        volume = self._volume(self.volume_of(seq))
        later = reversed(volume.entries[seq - volume.first + 1 :])
        patches = [step for entry in later for step in patch.reverse(entry.patches)]
        return patched(volume.state, patches, volume.path)[1]


def patched(state: Plain, patches: list[Patch], path: Path) -> tuple[Plain, State]:
    try:
        return integrity.patched(state, patches)
    except integrity.Flaw as error:
        raise damaged(path, f"an entry's `patches` do not fit the state ({error})") from error
