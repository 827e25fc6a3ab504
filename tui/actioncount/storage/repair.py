"""Recovering a campaign whose head, or a paused scene, is damaged or gone."""

import json
import re
from collections.abc import Iterator
from contextlib import suppress
from itertools import count, takewhile
from pathlib import Path

import msgspec

from actioncount.campaign import integrity, patch, scenes
from actioncount.campaign.entry import Entry
from actioncount.campaign.state import PausedScene
from actioncount.errors import SaveError
from actioncount.storage import upgrade
from actioncount.storage.faults import NotDamage, unreadable
from actioncount.storage.history import History, Progress, patched
from actioncount.storage.jsonfile import read_bytes
from actioncount.storage.lock import locked
from actioncount.storage.savefile import keep_as_damaged
from actioncount.storage.store import Store, save_paused, scene_path
from actioncount.storage.volume import HEAD, PREVIOUS_HEAD, Volume

_ENTRY_START = re.compile(r'"\d+"\s*:\s*(?=\{\s*"(?:seq|at)")')


def _read(path: Path) -> Volume:
    volume = Volume(path)
    volume.read_state()
    return volume


def _sound(paths: list[Path]) -> Iterator[Volume]:
    for path in paths:
        try:
            yield _read(path)
        except NotDamage:
            raise
        except SaveError:
            continue


def _keep_beside(path: Path) -> str:
    return f"Kept the damaged file as {keep_as_damaged(path)}."


def _legible_documents(data: bytes) -> dict[int, patch.Plain]:
    """Pick out the entries that are still whole, from a file that may no longer be JSON."""
    documents, decoder, text = {}, json.JSONDecoder(), data.decode(errors="replace")
    for start in _ENTRY_START.finditer(text):
        with suppress(ValueError, RecursionError, KeyError, TypeError):
            document = decoder.raw_decode(text, start.end())[0]
            documents[document["seq"]] = document
    return documents


def _entries_after(restored: Volume, damaged_head: bytes) -> list[Entry]:
    """Return the damaged head's entries that carry on, with no gap, from the restored state."""
    documents = _legible_documents(damaged_head)
    numbers = takewhile(documents.__contains__, count(restored.ledger.seq + 1))
    run = [documents[seq] for seq in numbers]
    if (upgrade.format_of(damaged_head) or restored.stored_format) < upgrade.FORMAT:
        run = upgrade.entries_after(restored.state_as_stored, run)
    entries = []
    with suppress(ValueError, RecursionError):
        for document in run:
            entry = msgspec.json.decode(json.dumps(document), type=Entry)
            if integrity.entry_flaw(entry):
                break
            entries.append(entry)
    return entries


def _segments_newest_first(log: Path) -> list[Path]:
    try:
        return sorted((path for path in log.iterdir() if path.match("[0-9]*.json")), reverse=True)
    except (FileNotFoundError, NotADirectoryError):
        return []
    except OSError as error:
        raise unreadable(log, error) from error


def _restore_head(folder: Path) -> tuple[Volume, list[str]]:
    segments = _segments_newest_first(folder / "log")
    newest, previous = (next(_sound(paths), None) for paths in (segments, [folder / PREVIOUS_HEAD]))
    best = max(filter(None, [newest, previous]), key=lambda v: v.ledger.seq, default=None)
    if best is None:
        raise SaveError(f"{folder} holds no earlier state that is sound. Nothing was changed.")
    # Play will write over these: the heads, and any segment that is newer than the state kept.
    lost = [folder / HEAD, *([folder / PREVIOUS_HEAD] if previous is None else [])]
    lost += [path for path in segments if path.stem > f"{len(best.ledger.segments):06}"]
    report = [_keep_beside(path) for path in lost if path.exists() and path != best.path]
    best.save(folder / HEAD)
    return best, [*report, f"Restored from {best.path.name}, up to entry {best.ledger.seq}."]


def _replay(store: Store, entries: list[Entry]) -> list[str]:
    """Carry the restored state forward through the damaged head's own entries."""
    start = store.seq
    with store.writing():
        while entries and (entry := entries[0]).seq == store.seq + 1:
            # An amendment is several entries, which stand or fall together.
            together, entries = entries[: len(entry.span)], entries[len(entry.span) :]
            if len(together) < len(entry.span):
                break
            try:
                patches = [step for each in together for step in each.patches]
                state, _ = patched(store.head.state, patches, store.head.path)
                if entry.undoes or entry.redoes:
                    store.entry(entry.undoes or store.redo_top)
            except SaveError:
                break
            store.append(together, state)
    report = [f"Recovered the entries after it, up to {store.seq}."] if store.seq > start else []
    if store.head.entries:
        report.append(f"The last command is now `{store.head.entries[-1].command}`.")
    return [*report, "Anything later must be typed again."]


def _paused_by(history: History, entry: Entry) -> PausedScene:
    after = patch.to_plain(history.state_after(entry.seq))
    _, state = patched(after, patch.reverse(entry.patches), Path(HEAD))
    return scenes.paused_copy(state)


def _keys_paused(entry: Entry) -> Iterator[object]:
    for path, _, after in entry.patches:
        if path[:1] == ["paused"]:
            yield from after.values() if isinstance(after, dict) else [after]


def _mend_the_rest(store: Store, progress: Progress) -> list[str]:
    """Report each damaged segment, and rebuild each damaged scene from the entry that paused it."""
    report, history, broken = [], store.history, {}
    for name, key in store.head.read_state().paused.items():
        try:
            store.paused_scene(key)
        except NotDamage as fault:
            report.append(str(fault))
        except SaveError:
            broken[key] = name
    if terrain := store.head.read_state().scene.terrain:
        try:
            store.terrain(terrain)
        except SaveError as fault:
            report.append(str(fault))
    for index in progress(range(history.volumes)):
        try:
            for entry, _ in history.read(index):
                for key in [key for key in broken if key in _keys_paused(entry)]:
                    scene, path = _paused_by(history, entry), scene_path(store.folder, key)
                    with locked(store.folder):
                        report += [_keep_beside(path)] if path.exists() else []
                        save_paused(store.folder, key, scene)
                    report.append(
                        f"Rebuilt {path}, the paused scene {broken.pop(key)}, from the log."
                    )
        except NotDamage as fault:
            report.append(str(fault))
        except SaveError as fault:
            report.append(f"{fault} Play goes on without them; only a backup can bring them back.")
    return report + [
        f"{scene_path(store.folder, key)} is missing or damaged, and the log can't rebuild it. "
        f"Play goes on; only a backup can bring back the paused scene {name}."
        for key, name in broken.items()
    ]


def repair(folder: Path, progress: Progress = iter) -> list[str]:
    """Return what was found and done. No file's contents are thrown away."""
    entries = None
    try:
        with locked(folder):
            try:
                _read(folder / HEAD)
                report = [f"{folder / HEAD} is sound."]
            except NotDamage:
                raise
            except SaveError as fault:
                damaged_head = b""
                with suppress(SaveError):
                    damaged_head = read_bytes(folder / HEAD)
                restored, report = _restore_head(folder)
                entries, report = _entries_after(restored, damaged_head), [str(fault), *report]
        store = Store(folder)
        if entries is not None:
            report += _replay(store, entries)
        # A folder that can't be read is met once for each file in it.
        return list(dict.fromkeys(report + _mend_the_rest(store, progress)))
    except OSError as error:
        raise SaveError(f"Can't repair {folder}: {error.strerror}.") from error
