"""Writing a file that the user named: whole or not at all, and never over a save."""

import io
import os
import sys
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from functools import partial
from pathlib import Path
from typing import BinaryIO, TextIO

from actioncount.csvtext import FOR_SPREADSHEETS
from actioncount.errors import Refusal
from actioncount.storage.disk import sync
from actioncount.storage.volume import HEAD, PREVIOUS_HEAD

_PRIVATE, _PUBLIC = 0o600, 0o666


def _belongs_to_a_save(file: Path) -> bool:
    heads, name, folder = (HEAD, PREVIOUS_HEAD), file.name.lower(), file.parent
    folder = folder.parent if folder.name.lower() in ("log", "scenes", "terrain") else folder
    in_campaign = any((folder / mark).exists() for mark in (*heads, "log/000001.json"))
    # Anywhere else, a file with a head's name would make its folder pass for a campaign.
    return name in heads or (in_campaign and (".json" in name or name.startswith(".")))


def _take_after(old: os.stat_result, descriptor: int, allowed_modes: int) -> None:
    if os.name != "posix":
        return
    for owner, group in ((-1, old.st_gid), (old.st_uid, -1)):  # Only root can give a file away.
        with suppress(OSError):
            os.fchown(descriptor, owner, group)
    os.fchmod(descriptor, old.st_mode & allowed_modes)


@contextmanager
def replacing(
    path: Path, *, public: bool = False, allowed_modes: int = 0o777
) -> Iterator[BinaryIO]:
    """A file that is there keeps its owner and mode. A new one is private, unless `public`."""
    if path.exists() and not path.is_file():  # A pipe or a device.
        with path.open("wb") as stream:
            yield stream
        return
    file = Path(os.path.realpath(path))
    if _belongs_to_a_save(file):
        raise Refusal(f"{path} would be among a campaign's own files: pick another name or folder.")
    old = file.stat() if file.exists() else None
    if old and not os.access(file, os.W_OK):
        raise Refusal(f"{path} is read-only: make it writable, or pick another name.")
    draft = file.with_name(f".actioncount-{os.getpid()}.tmp")
    create = partial(os.open, mode=_PUBLIC if public and not old else _PRIVATE)
    try:
        with open(draft, "xb", opener=create) as out:
            if old:
                _take_after(old, out.fileno(), allowed_modes)
            yield out
            out.flush()
            sync(out.fileno())
        draft.replace(file)
    except OSError as error:
        raise Refusal(f"Can't write {path}: {error.strerror}.") from error
    finally:
        with suppress(OSError):
            draft.unlink()


def write(path: Path, data: bytes) -> None:
    with replacing(path) as file:
        file.write(data)


@contextmanager
def opened(path: Path | None, for_spreadsheet: bool, public: bool = False) -> Iterator[TextIO]:
    if path is None or str(path) == "-":
        yield sys.stdout
        return
    encoding = FOR_SPREADSHEETS if for_spreadsheet else "utf-8"
    with replacing(path, public=public) as file:
        text = io.TextIOWrapper(file, encoding, newline="")
        yield text
        text.detach()  # Flushes it, and leaves the file open to be synced.
