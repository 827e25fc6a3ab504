"""The types and fields that can be stored, and which of them a campaign really holds."""

import enum
import json

import msgspec
from msgspec import inspect

from actioncount.campaign.entry import Entry
from actioncount.campaign.records.terrain import Terrain
from actioncount.campaign.state import PausedScene, State
from actioncount.storage.store import Store
from actioncount.storage.volume import Ledger

NEVER_SAVED = {"Opening.host", "Place.revealed"}
"""Only a player's outlook sets these, and that is never written."""


def as_stored(value):
    return json.loads(msgspec.json.encode(value))


def _name(kind, field):
    """A field that several types inherit goes by the one that declares it."""
    declarer = next(each for each in reversed(kind.__mro__) if hasattr(each, field))
    return f"{declarer.__name__}.{field}"


def _types():
    seen, left = {}, list(inspect.multi_type_info([Ledger, State, Entry, PausedScene, Terrain]))
    while left:
        if id(node := left.pop()) not in seen:
            seen[id(node)] = node
            for part in msgspec.structs.astuple(node):
                parts = part if isinstance(part, tuple) else [part]
                left += [each for each in parts if isinstance(each, inspect.Type | inspect.Field)]
    return seen.values()


def declared():
    """Return the name of every type, field and enumerated value."""
    names = set()
    for node in _types():
        if isinstance(node, inspect.StructType):
            names |= {node.cls.__name__, *(_name(node.cls, field.name) for field in node.fields)}
        elif isinstance(node, inspect.EnumType):
            names |= {f"{node.cls.__name__}.{each.name}" for each in node.cls}
    return names


def defaults():
    """Return what each field means when it is left out."""
    return {
        f"{node.cls.__name__}.{field.name}": as_stored(
            field.default if field.default_factory is msgspec.NODEFAULT else field.default_factory()
        )
        for node in _types()
        if isinstance(node, inspect.StructType) and node.cls is not Ledger
        for field in node.fields
        if not field.required
    }


def _used_in(read, stored):
    """Walk a value beside its JSON, which leaves out each field that has its default."""
    pairs = ()
    if isinstance(read, msgspec.Struct):
        kind, fields = type(read), read.__struct_fields__
        held = stored if isinstance(stored, dict) else dict(zip(fields, stored, strict=False))
        yield kind.__name__
        yield from (_name(kind, field) for field in fields if field in held)
        pairs = ((getattr(read, field), held[field]) for field in fields if field in held)
    elif isinstance(read, enum.Enum):
        yield f"{type(read).__name__}.{read.name}"
    elif isinstance(read, dict):
        pairs = zip(read.values(), stored.values(), strict=True)
    elif isinstance(read, list | tuple):
        pairs = zip(read, stored, strict=True)
    for pair in pairs:
        yield from _used_in(*pair)


def used(folder):
    """Return the names that a campaign holds, in a file's state or in an entry's patches."""
    store = Store(folder)
    numbers = range(1, store.seq + 1)
    records = [
        store.head.ledger,
        *map(store.entry, numbers),
        *map(store.history.state_after, numbers),
        *(store.terrain(path.stem) for path in folder.glob("terrain/*.json")),
        *(store.paused_scene(path.stem) for path in folder.glob("scenes/*.json")),
    ]
    return set(_used_in(records, as_stored(records)))
