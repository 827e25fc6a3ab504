"""A quick read of a sealed segment, for searches and exports: no state and no patches.

It decodes straight to typed records, four times as fast as going through TinyDB's documents.
"""

from collections.abc import Sequence
from pathlib import Path

import msgspec

from actioncount.campaign import integrity
from actioncount.campaign.entry import Entry
from actioncount.campaign.patch import Patch
from actioncount.storage import upgrade
from actioncount.storage.jsonfile import read_bytes
from actioncount.storage.volume import Ledger
from actioncount.text import fold


class _EntryWithoutPatches(Entry):
    patches: list[Patch] = msgspec.field(default_factory=list, name="unread")


class _Outline(msgspec.Struct):
    campaign: dict[str, Ledger]


class _Contents(_Outline):
    entries: dict[str, _EntryWithoutPatches]


def _may_hold(data: bytes, words: Sequence[str]) -> bool:
    if not (plain := [word for word in words if word.isascii()]) or not data.isascii():
        return True
    escaped = b"\\" in data
    text = fold(data.replace(b"\\/", b"/").decode("unicode_escape") if escaped else data.decode())
    return all(word in text for word in plain)


def skim(
    path: Path, span: range, words: Sequence[str], system: str
) -> tuple[Sequence[Entry], Ledger] | None:
    """Return no entries if one of the folded words is nowhere in the file.

    Return None if anything is amiss, since a full read says best what it is.
    """
    data = read_bytes(path)
    wanted = _may_hold(data, words)
    if wanted and upgrade.format_of(data) == 1:
        data = upgrade.segment_for_skimming(data, system)
    try:
        # Even with no entries wanted, this notices a file that was cut short.
        read = msgspec.json.decode(data, type=_Contents if wanted else _Outline)
        ledger = read.campaign["1"]
    except (ValueError, KeyError, RecursionError):
        return None
    if ledger.format > upgrade.FORMAT or ledger.seq != span[-1]:
        return None
    if not isinstance(read, _Contents):
        return [], ledger
    entries = list(read.entries.values())
    in_order = [entry.seq for entry in entries] == list(span)
    return (entries, ledger) if in_order and not any(map(integrity.entry_flaw, entries)) else None
