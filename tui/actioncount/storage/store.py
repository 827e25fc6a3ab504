"""An open campaign folder: follow what others write, and add to it under the lock."""

import os
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

import msgspec

from actioncount.campaign.entry import Entry
from actioncount.campaign.patch import Plain, to_plain
from actioncount.campaign.state import PausedScene
from actioncount.errors import SaveError
from actioncount.storage.history import History
from actioncount.storage.lock import locked
from actioncount.storage.volume import (
    HEAD,
    PREVIOUS_HEAD,
    NewerFormat,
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


class Store:
    def __init__(self, folder: Path) -> None:
        self.folder = folder
        self._stamp: object = None
        self._shelving: dict[str, PausedScene] = {}
        self._unsaved = False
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

    def entry(self, seq: int) -> Entry:
        return self.history.entry(seq)

    def _read_stamp(self) -> object:
        """The file opens with its sequence number; its time and size catch an edit by hand."""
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
            head.state = to_plain(head.read_state())
        except NewerFormat:
            raise
        except SaveError as error:
            advice = "`actioncount repair` recovers the last good state"
            raise SaveError(f"{error} Nothing was changed; {advice}.") from error
        if self._stamp is None:
            self.history = History(self.folder, head)
        self._follow(head)
        self._stamp = stamp
        return True

    def _follow(self, head: Volume) -> None:
        self.head = head
        self.history.follow(head)

    @contextmanager
    def writing(self) -> Iterator[None]:
        """Hold the lock over the newest state. What is appended is durable once this returns."""
        try:
            with locked(self.folder):
                self.refresh()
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
                self._unsaved, self._stamp = False, object()
                self._shelving.clear()
                self.refresh()

    def _save(self) -> None:
        self._save_shelved()
        self.head.save(previous=self.folder / PREVIOUS_HEAD)
        self._stamp, self._unsaved = self._read_stamp(), False

    def append(self, entry: Entry, state: Plain, shelved: dict[str, PausedScene]) -> None:
        self._unsaved = True
        head = self.head
        if len(head.entries) >= SEGMENT_ENTRIES or head.entry_bytes >= SEGMENT_BYTES:
            self._save_shelved()
            head.save(segment_path(self.folder, len(head.ledger.segments)))
            self._follow(head.successor(head.path))
        self._shelving |= shelved
        self._link(entry)
        self.head.append(entry, state)

    def _link(self, entry: Entry) -> None:
        """Undo and redo are stacks threaded through the entries; the head holds their tops."""
        ledger = self.head.ledger
        if entry.undoes:
            entry.beneath = ledger.redo_top
            ledger.undo_top, ledger.redo_top = self.entry(entry.undoes).beneath, entry.seq
        elif entry.redoes:
            ledger.undo_top, ledger.redo_top = entry.redoes, self.entry(ledger.redo_top).beneath
        else:
            entry.beneath, ledger.undo_top, ledger.redo_top = ledger.undo_top, entry.seq, 0
        if flipped := entry.undoes or entry.redoes:
            ledger.undone = sorted(set(ledger.undone) ^ {flipped})

    def _shelf(self, key: str) -> Path:
        return self.folder / "scenes" / f"{key}.json"

    def _save_shelved(self) -> None:
        for key, scene in self._shelving.items():
            database, file = open_database(self._shelf(key), create=True)
            database.table("paused").insert(msgspec.to_builtins(scene, str_keys=True))
            file.save()
        self._shelving.clear()

    def unshelve(self, key: str) -> PausedScene:
        path = self._shelf(key)
        if key in self._shelving:
            document = msgspec.to_builtins(self._shelving[key], str_keys=True)
        else:
            document = only_document(open_database(path)[0], "paused", path)
        return convert(document, PausedScene, path, "paused")
