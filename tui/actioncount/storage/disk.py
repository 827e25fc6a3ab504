"""What each operating system needs for a write to last, and for a rename to get through."""

import errno
import os
import sys
import time
from collections.abc import Callable
from pathlib import Path
from typing import TypeVar

T = TypeVar("T")

_UNSUPPORTED = (errno.EINVAL, errno.ENOTSUP, errno.ENOTTY)
_WINDOWS_RETRIES = 200
_RETRY_SECONDS = 0.005


class Unconfirmed(OSError):
    """The new file is in place, but the disk would not promise that it outlasts a power cut."""


def patiently(action: Callable[[], T]) -> T:
    """Windows won't rename a file that someone has open, nor open one that is being renamed."""
    for _ in range(_WINDOWS_RETRIES if sys.platform == "win32" else 0):
        try:
            return action()
        except PermissionError:
            time.sleep(_RETRY_SECONDS)
    return action()


def sync(descriptor: int) -> None:
    if sys.platform == "darwin":  # There, fsync leaves the data in the drive's own cache.
        import fcntl

        try:
            fcntl.fcntl(descriptor, fcntl.F_FULLFSYNC)
            return
        except OSError as error:
            if error.errno not in _UNSUPPORTED:  # Network shares have only fsync.
                raise
    os.fsync(descriptor)


def sync_folder(folder: Path) -> None:
    if os.name != "posix":
        return
    try:
        descriptor = os.open(folder, os.O_RDONLY)
        try:
            sync(descriptor)
        finally:
            os.close(descriptor)
    except OSError as error:
        if error.errno not in _UNSUPPORTED:  # Network shares sync no folders.
            raise Unconfirmed(error.errno, error.strerror) from error
