"""Recovering a campaign whose head is damaged or gone."""

import shutil
from collections.abc import Iterator
from itertools import count
from pathlib import Path

from actioncount.errors import SaveError
from actioncount.storage.history import History
from actioncount.storage.lock import locked
from actioncount.storage.volume import HEAD, PREVIOUS_HEAD, NewerFormat, Volume


def _read(path: Path) -> Volume:
    volume = Volume(path)
    volume.read_state()
    return volume


def _sound(paths: list[Path]) -> Iterator[Volume]:
    for path in paths:
        try:
            yield _read(path)
        except NewerFormat:
            raise
        except SaveError:
            continue


def _keep_beside(path: Path) -> Path:
    names = (path.with_name(f"{path.name}.damaged{f'-{n}' * (n > 1)}") for n in count(1))
    return Path(shutil.copy2(path, next(name for name in names if not name.exists())))


def _restore_head(folder: Path) -> tuple[Volume, list[str]]:
    segments = sorted(folder.glob("log/[0-9]*.json"), reverse=True)
    candidates = [next(_sound(paths), None) for paths in ([folder / PREVIOUS_HEAD], segments)]
    best = max(filter(None, candidates), key=lambda volume: volume.ledger.seq, default=None)
    if best is None:
        raise SaveError(f"{folder} holds no earlier state that is sound. Nothing was changed.")
    # Play will write over these: the head, and any segment that is newer than the state kept.
    overtaken = [path for path in segments if path.stem > f"{len(best.ledger.segments):06}"]
    lost = [path for path in (folder / HEAD, *overtaken) if path.exists() and path != best.path]
    report = [f"Kept the damaged file as {_keep_beside(path)}." for path in lost]
    best.save(folder / HEAD)
    last = f", `{best.entries[-1].command}`" if best.entries else ""
    report.append(f"Restored from {best.path.name}, up to entry {best.ledger.seq}{last}.")
    return best, [*report, "Whatever came after that must be typed again."]


def repair(folder: Path) -> list[str]:
    """Return what was found and done. No file's contents are thrown away."""
    try:
        with locked(folder):
            try:
                head, report = _read(folder / HEAD), [f"{folder / HEAD} is sound."]
            except NewerFormat:
                raise
            except SaveError as fault:
                head, report = _restore_head(folder)
                report.insert(0, str(fault))
    except OSError as error:
        raise SaveError(f"Can't repair {folder}: {error.strerror}.") from error
    history = History(folder, head)
    for index in range(history.volumes - 1):
        try:
            history.read(index)
        except SaveError as fault:
            report.append(f"{fault} Play goes on without them; only a backup can bring them back.")
    return report
