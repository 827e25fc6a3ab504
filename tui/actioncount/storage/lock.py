"""The lock that lets one writer at a time into a campaign."""

from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from actioncount.errors import SaveError

_PATIENCE_SECONDS = 10
_POLL_SECONDS = 0.002


@contextmanager
def locked(folder: Path) -> Iterator[None]:
    """Whoever has to wait holds `.queue` meanwhile, so a busy writer can't keep going first."""
    # Readers never come here, and so never pay for this slow import.
    from filelock import FileLock, Timeout

    if not folder.is_dir():
        raise SaveError(f"{folder} is missing: it was moved or deleted while open.")
    lock, queue = FileLock(folder / ".lock"), folder / ".queue"
    try:
        if not queue.exists():
            with suppress(Timeout):
                lock.acquire(blocking=False)
        if not lock.is_locked:
            with FileLock(queue).acquire(_PATIENCE_SECONDS, _POLL_SECONDS):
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
