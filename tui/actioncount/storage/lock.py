"""The lock that lets one writer at a time into a campaign."""

import stat
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import TYPE_CHECKING

from actioncount.errors import SaveError
from actioncount.storage.access import for_files_in
from actioncount.storage.savefile import not_our_own

if TYPE_CHECKING:
    from filelock import BaseFileLock

Kept = dict[int, "BaseFileLock"]
"""By the mode of its file."""

_PATIENCE_SECONDS = 10
_POLL_SECONDS = 0.002


def _mode_of(lock_file: Path) -> int:
    """filelock may empty the file and set its mode, and neither must reach through a link."""
    try:
        status = lock_file.lstat()
    except FileNotFoundError:
        return for_files_in(lock_file.parent).file_mode
    # A backup made of hard links leaves an empty one, which comes to no harm.
    if not stat.S_ISREG(status.st_mode) or (status.st_nlink > 1 and status.st_size):
        raise not_our_own(lock_file)
    return stat.S_IMODE(status.st_mode)


@contextmanager
def locked(folder: Path, kept: Kept | None = None) -> Iterator[None]:
    """Take the write lock. A waiter holds `.queue`, so that a busy writer can't starve it.

    A lock is slow to make, so a frequent writer passes a dictionary in which to keep its own.
    """
    # Readers never come here, and so never pay for this slow import.
    from filelock import FileLock, Timeout

    if not folder.is_dir():
        raise SaveError(f"{folder} is missing: it was moved or deleted while open.")
    path, queue, kept = folder / ".lock", folder / ".queue", {} if kept is None else kept
    if (mode := _mode_of(path)) not in kept:
        kept[mode] = FileLock(path, mode=mode)
    lock = kept[mode]
    try:
        if not queue.exists():
            with suppress(Timeout):
                lock.acquire(blocking=False)
        if not lock.is_locked:
            with FileLock(queue, mode=_mode_of(queue)).acquire(_PATIENCE_SECONDS, _POLL_SECONDS):
                lock.acquire(_PATIENCE_SECONDS, _POLL_SECONDS)
        yield
    except Timeout as error:
        raise SaveError(
            f"Not done: another actioncount has held {folder} for {_PATIENCE_SECONDS} seconds. "
            "Resume or end it, and try again."
        ) from error
    finally:
        # What was saved is saved, and an error here must not be taken to say otherwise.
        with suppress(OSError):
            lock.release()
