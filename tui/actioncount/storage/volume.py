"""One file of the log: a ledger, the state at its end, and its entries.

The head of the log and its sealed segments have this one shape, since a segment is the head as
it stood when it was sealed.
"""

from contextlib import suppress
from functools import cached_property
from pathlib import Path
from typing import Any, TypeVar

import msgspec
from tinydb import TinyDB
from tinydb.table import Document

from actioncount.campaign import integrity
from actioncount.campaign.entry import Entry
from actioncount.campaign.patch import Plain
from actioncount.campaign.records.base import Natural, Positive
from actioncount.campaign.state import State
from actioncount.storage import upgrade
from actioncount.storage.disk import Unconfirmed
from actioncount.storage.faults import NotDamage
from actioncount.storage.jsonfile import JsonFile, damaged
from actioncount.storage.upgrade import FORMAT

HEAD = "campaign.json"
PREVIOUS_HEAD = "campaign.previous.json"
FORMAT_1_HEAD = "campaign.format1.json"

T = TypeVar("T")


class NewerFormat(NotDamage):
    """The campaign is sound, but a later release wrote it."""


class Ledger(msgspec.Struct, forbid_unknown_fields=True):
    format: Positive = FORMAT
    seq: Natural = 0
    """The newest entry."""
    undo_top: Natural = 0
    redo_top: Natural = 0
    undone: list[int] = []
    """This file's undone entries; and earlier ones undone or redone since their file was sealed."""
    segments: list[Positive] = []
    """The last entry of each sealed segment."""


def segment_path(folder: Path, index: int) -> Path:
    return folder / "log" / f"{index + 1:06}.json"


def open_database(path: Path, *, create: bool = False) -> tuple[TinyDB, JsonFile]:
    database = TinyDB(path, storage=JsonFile, create=create)
    assert isinstance(database.storage, JsonFile)
    return database, database.storage


def only_document(database: TinyDB, table: str, path: Path) -> dict[str, Any]:
    document = database.table(table).get(doc_id=1)
    if not isinstance(document, Document):
        raise damaged(path, f'it has no "{table}" table with a document 1')
    return dict(document)


def convert(document: object, kind: type[T], path: Path, where: str) -> T:
    try:
        return msgspec.convert(document, kind, str_keys=True)
    except msgspec.ValidationError as error:
        raise damaged(path, f"{where}: {error}") from error


class Volume:
    def __init__(self, path: Path, state: Plain | None = None) -> None:
        """Read the file; or, given a state, begin one that is not yet on disk."""
        self.path = path
        self._database, self._file = open_database(path, create=state is not None)
        self.ledger = Ledger() if state else self._read_ledger()
        self.state = state or only_document(self._database, "state", path)
        self.stored_format, self.state_as_stored = self.ledger.format, self.state
        self._outdated_file: JsonFile | None = None
        if self.ledger.format < FORMAT:
            self._upgrade()
        self.entries = [] if state else self._read_entries()

    def _upgrade(self) -> None:
        """Go on with a database in memory, in the present format. The file is left as it is."""
        documents = self._database.table("entries").all()
        entries = upgrade.entries(list(map(dict, documents)), self.state)
        self.state, self.ledger.format = upgrade.state(self.state), FORMAT
        self._outdated_file = self._file
        self._database, self._file = open_database(self.path, create=True)
        self._database.table("entries").insert_multiple(
            Document(entry, old.doc_id) for entry, old in zip(entries, documents, strict=True)
        )

    @property
    def first(self) -> int:
        return (self.ledger.segments or [0])[-1] + 1

    @cached_property
    def entry_bytes(self) -> int:
        return sum(len(msgspec.json.encode(entry)) for entry in self.entries)

    def read_state(self) -> State:
        try:
            return integrity.read_state(self.state)
        except integrity.Flaw as flaw:
            raise damaged(self.path, f"state: {flaw}") from flaw

    def _read_ledger(self) -> Ledger:
        document = only_document(self._database, "campaign", self.path)
        if isinstance(version := document.get("format"), int) and version > FORMAT:
            raise NewerFormat(
                f"{self.path} is in format {version}, and this actioncount reads up to {FORMAT}: "
                "upgrade actioncount to open it."
            )
        if missing := set(Ledger.__struct_fields__) - document.keys():
            raise damaged(self.path, f"campaign: the field `{min(missing)}` is missing")
        ledger = convert(document, Ledger, self.path, "campaign")
        for field in ("undo_top", "redo_top"):
            if getattr(ledger, field) > ledger.seq:
                raise damaged(self.path, f"campaign: `{field}` is past the last entry")
        if ledger.segments != sorted({end for end in ledger.segments if end <= ledger.seq}):
            raise damaged(self.path, "campaign: `segments` must rise, and end by `seq`")
        return ledger

    def _read_entries(self) -> list[Entry]:
        documents = self._database.table("entries").all()
        entries = [convert(doc, Entry, self.path, f"entry {doc.doc_id}") for doc in documents]
        first, last = self.first, self.ledger.seq
        numbers = ((doc.doc_id, entry.seq) for doc, entry in zip(documents, entries, strict=True))
        in_order = all(key == seq == first + i for i, (key, seq) in enumerate(numbers))
        if not in_order or len(entries) != last - first + 1:
            raise damaged(self.path, f"entries: by `seq` they should run from {first} to {last}")
        for entry in entries:
            if flaw := integrity.entry_flaw(entry):
                raise damaged(self.path, f"entry {entry.seq}: {flaw}")
        return entries

    def append(self, entry: Entry, state: Plain) -> None:
        self.entry_bytes += len(msgspec.json.encode(entry))
        self.entries.append(entry)
        self.state, self.ledger.seq = state, entry.seq
        document = msgspec.to_builtins(entry, str_keys=True)
        self._database.table("entries").insert(Document(document, entry.seq))

    def save(self, path: Path | None = None, *, previous: Path | None = None) -> None:
        if self._outdated_file and self.path.name == HEAD:
            # Callers take `Unconfirmed` to mean that the head is written. Its write syncs this too.
            with suppress(Unconfirmed):
                self._outdated_file.save(self.path.with_name(FORMAT_1_HEAD))
            self._outdated_file = None
        for table, document in (
            ("campaign", msgspec.to_builtins(self.ledger)),
            ("state", self.state),
        ):
            self._database.table(table).truncate()
            self._database.table(table).insert(document)
        self._file.save(path, previous=previous)

    def successor(self, path: Path) -> "Volume":
        """Return the empty head that follows this volume once it is sealed."""
        head = Volume(path, self.state)
        head.ledger = msgspec.structs.replace(
            self.ledger,
            undone=[seq for seq in self.ledger.undone if seq < self.first],
            segments=[*self.ledger.segments, self.ledger.seq],
        )
        return head
