"""An open campaign folder: follow what others write, and add to it under the lock."""

import os
from collections.abc import Iterator, Mapping
from contextlib import ExitStack, contextmanager, suppress
from functools import lru_cache, partial
from pathlib import Path
from types import MappingProxyType
from typing import Any

import msgspec

from actioncount.campaign import integrity
from actioncount.campaign.entry import Entry
from actioncount.campaign.patch import Plain, from_plain, to_plain
from actioncount.campaign.records.terrain import Terrain
from actioncount.campaign.state import PausedScene, State
from actioncount.errors import SaveError
from actioncount.storage import upgrade
from actioncount.storage.disk import Unconfirmed
from actioncount.storage.faults import NotDamage
from actioncount.storage.history import History
from actioncount.storage.jsonfile import damaged
from actioncount.storage.lock import Kept, locked
from actioncount.storage.terrain import read_terrain, save_terrain
from actioncount.storage.volume import (
    HEAD,
    PREVIOUS_HEAD,
    Volume,
    convert,
    only_document,
    open_database,
    segment_path,
)

SEGMENT_ENTRIES = 250
# Every command rewrites the head, so a few huge entries seal it early.
SEGMENT_BYTES = 200_000
_STAMP_BYTES = 64
_TERRAINS_CACHED = 8
_NONE: Mapping[str, Any] = MappingProxyType({})


class Store:
    def __init__(self, folder: Path) -> None:
        self.folder = folder
        self._stamp: object = None
        self._pausing: dict[str, PausedScene] = {}
        self._new_terrains: dict[str, Terrain] = {}
        self._saved_terrain = lru_cache(_TERRAINS_CACHED)(partial(read_terrain, folder))
        self._locks: Kept = {}
        self._unsaved = False
        self._barred: OSError | None = None
        self.warning = ""
        """About the last write, if it was saved but not as safely as usual."""
        self.refresh()

    @property
    def seq(self) -> int:
        return self.head.ledger.seq

    @property
    def undo_top(self) -> int:
        return self.head.ledger.undo_top

    @property
    def redo_top(self) -> int:
        return self.head.ledger.redo_top

    @property
    def full(self) -> bool:
        """The next entry will seal the head."""
        return len(self.head.entries) >= SEGMENT_ENTRIES or self.head.entry_bytes >= SEGMENT_BYTES

    def entry(self, seq: int) -> Entry:
        return self.history.entry(seq)

    def _read_stamp(self) -> object:
        """Return something that changes whenever the head does.

        Its first bytes hold the newest entry's number, and its time and size catch a hand edit.
        """
        try:
            with (self.folder / HEAD).open("rb", buffering=0) as file:
                status = os.fstat(file.fileno())
                return file.read(_STAMP_BYTES), status.st_mtime_ns, status.st_size
        except OSError:
            return object()

    def refresh(self) -> bool:
        """Reread the head if it has changed, taking no lock; say whether it had."""
        if (stamp := self._read_stamp()) == self._stamp:
            return False
        try:
            head = Volume(self.folder / HEAD)
            head.state = to_plain(state := head.read_state())
        except NotDamage:
            raise
        except SaveError as error:
            advice = "`actioncount repair` recovers the last good state"
            raise SaveError(f"{error} Nothing was changed; {advice}.") from error
        if self._stamp is None:
            self.history = History(self.folder, head)
        self._follow(head)
        self._stamp, self._last_read = stamp, (head.state, state)
        return True

    def state_to_read(self) -> State:
        """Return the newest state. It may be shared, so it must not be changed."""
        plain, state = self._last_read
        return state if plain is self.head.state else from_plain(self.head.state)

    def _follow(self, head: Volume) -> None:
        self.head = head
        self.history.follow(head)

    @contextmanager
    def writing(self) -> Iterator[None]:
        """Hold the lock over the newest state. What is appended is durable once this returns."""
        self._barred, self.warning = None, ""
        with ExitStack() as stack:
            try:
                stack.enter_context(locked(self.folder, self._locks))
            except OSError as error:  # A read-only campaign still answers questions.
                self._barred = error
            self.refresh()
            head = self.head
            ledger, state, length = (
                msgspec.structs.replace(head.ledger),
                head.state,
                len(head.entries),
            )
            try:
                yield
                if self._unsaved:
                    self._save()
            except OSError as error:
                raise SaveError(
                    f"Not saved, so not done: {error.strerror or error} in {self.folder}. "
                    "The campaign is as it was; put that right and try again."
                ) from error
            finally:
                if self._unsaved:
                    # Roll back from memory first, since rereading the disk may fail too.
                    head.ledger, head.state, head.entries = ledger, state, head.entries[:length]
                    self._follow(head)
                    self._unsaved, self._stamp = False, object()
                    self._pausing.clear()
                    self._new_terrains.clear()
                    with suppress(SaveError):
                        self.refresh()

    def _save(self) -> None:
        self._save_side_files()
        try:
            self.head.save(previous=self.folder / PREVIOUS_HEAD)
        except Unconfirmed as error:
            self.warning = (
                f"Saved, but a power cut could lose it: {error.strerror} in {self.folder}."
            )
        self._stamp, self._unsaved = self._read_stamp(), False

    def append(
        self,
        entries: list[Entry],
        state: Plain,
        paused: Mapping[str, PausedScene] = _NONE,
        terrains: Mapping[str, Terrain] = _NONE,
    ) -> None:
        """Add one command's entries. They share a file, so that all are saved or none."""
        if self._barred:
            raise self._barred
        self._unsaved = True
        head = self.head
        if self.full:
            self._save_side_files()
            head.save(segment_path(self.folder, len(head.ledger.segments)))
            self.head = self.history.head = head.successor(head.path)
        self._pausing |= paused
        self._new_terrains |= terrains
        for entry in entries:
            self._link(entry)
            self.head.append(entry, state)

    def _link(self, entry: Entry) -> None:
        """Update the undo and redo stacks, which are linked lists through `Entry.beneath`."""
        ledger = self.head.ledger
        if entry.undoes:
            entry.beneath = ledger.redo_top
            ledger.undo_top, ledger.redo_top = self.entry(entry.undoes).beneath, entry.seq
        elif entry.redoes:
            ledger.undo_top, ledger.redo_top = entry.redoes, self.entry(ledger.redo_top).beneath
        elif not entry.stands_for:  # An amendment's entries are undone together, by its first.
            entry.beneath, ledger.undo_top, ledger.redo_top = ledger.undo_top, entry.seq, 0
        if retraced := entry.undoes or entry.redoes:
            target = self.entry(retraced)
            flipped = {*target.span, *target.replaces}
        else:
            flipped = set(entry.replaces)
        if flipped:
            ledger.undone = sorted(set(ledger.undone) ^ flipped)

    def _save_side_files(self) -> None:
        """These go before the head that names them."""
        for key, terrain in self._new_terrains.items():
            save_terrain(self.folder, key, terrain)
        self._new_terrains.clear()
        for key, scene in self._pausing.items():
            save_paused(self.folder, key, scene)
        self._pausing.clear()

    def terrain(self, key: str) -> Terrain:
        try:
            return self._new_terrains.get(key) or self._saved_terrain(key)
        except NotDamage:
            raise
        except SaveError as error:
            advice = "Restore it from a backup; or `remove map` plays on without its walls."
            raise SaveError(f"{error} {advice}") from error

    def paused_scene(self, key: str) -> PausedScene:
        path = scene_path(self.folder, key)
        try:
            if key in self._pausing:
                document = msgspec.to_builtins(self._pausing[key], str_keys=True)
            else:
                database = open_database(path)[0]
                document = only_document(database, "paused", path)
                if "campaign" not in database.tables():  # Format 1 gave no version here.
                    document = upgrade.state(document)
            paused = convert(document, PausedScene, path, "paused")
            try:
                integrity.check_paused(paused, from_plain(self.head.state))
            except integrity.Flaw as flaw:
                raise damaged(path, f"paused: {flaw}") from flaw
        except NotDamage:
            raise
        except SaveError as error:
            raise SaveError(f"{error} `actioncount repair` rebuilds it from the log.") from error
        return paused


def scene_path(folder: Path, key: str) -> Path:
    return folder / "scenes" / f"{key}.json"


def save_paused(folder: Path, key: str, scene: PausedScene) -> None:
    database, file = open_database(scene_path(folder, key), create=True)
    database.table("campaign").insert({"format": upgrade.FORMAT})
    database.table("paused").insert(msgspec.to_builtins(scene, str_keys=True))
    file.save()
