"""Writing a file that the user named: whole or not at all, and never over a save."""

import os
import shutil
import sys
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import TextIO

from actioncount.errors import Refusal
from actioncount.storage.volume import HEAD, PREVIOUS_HEAD


def _belongs_to_a_save(file: Path) -> bool:
    heads, name, folder = (HEAD, PREVIOUS_HEAD), file.name.lower(), file.parent
    folder = folder.parent if folder.name.lower() in ("log", "scenes") else folder
    in_campaign = any((folder / mark).exists() for mark in (*heads, "log/000001.json"))
    # Anywhere else, a file with a head's name would make its folder pass for a campaign.
    return name in heads or (in_campaign and (".json" in name or name.startswith(".")))


@contextmanager
def _replacing(path: Path) -> Iterator[Path]:
    """Yield where to write, so that the file appears whole or not at all."""
    if path.exists() and not path.is_file():  # A pipe or a device.
        yield path
        return
    file = Path(os.path.realpath(path))
    if _belongs_to_a_save(file):
        raise Refusal(f"{path} would be among a campaign's own files: pick another name or folder.")
    if file.exists() and not os.access(file, os.W_OK):
        raise Refusal(f"{path} is read-only: pick another name.")
    draft = file.with_name(f".actioncount-{os.getpid()}.tmp")
    try:
        draft.touch(exist_ok=False)
        if file.exists():
            shutil.copymode(file, draft)
        yield draft
        draft.replace(file)
    except OSError as error:
        raise Refusal(f"Can't write {path}: {error.strerror}.") from error
    finally:
        with suppress(OSError):
            draft.unlink()


@contextmanager
def opened(path: Path | None, for_spreadsheet: bool) -> Iterator[TextIO]:
    if path is None or str(path) == "-":
        yield sys.stdout
        return
    # Excel takes a CSV file with no byte-order mark for a legacy encoding.
    encoding = "utf-8-sig" if for_spreadsheet else "utf-8"
    with _replacing(path) as draft, draft.open("w", encoding=encoding, newline="") as file:
        yield file
