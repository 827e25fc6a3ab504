"""Writing one of a campaign's files: whole, durably, privately, and never through a link."""

import errno
import os
import shutil
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from functools import partial
from itertools import count
from pathlib import Path
from typing import BinaryIO

from actioncount import limits
from actioncount.errors import SaveError
from actioncount.storage.access import Access, apply_to_campaign, for_files_in
from actioncount.storage.disk import patiently, sync, sync_folder


def not_our_own(path: Path) -> OSError:
    return OSError(errno.ELOOP, f"a link or the like has taken the place of `{path.name}`")


def _prepare_folder(path: Path) -> Access:
    """Make the file's folder fit to write in, and return the access that the file should have."""
    folder = path.parent
    if path.name.startswith("campaign."):  # Only the heads lie in the campaign's folder itself.
        access = for_files_in(folder)
        apply_to_campaign(path, access)
        return access
    if folder.is_symlink():
        raise not_our_own(folder)
    access = for_files_in(folder.parent)
    if not folder.is_dir():
        access.make_folder(folder)
        sync_folder(folder.parent)
    return access


@contextmanager
def _created(path: Path, access: Access) -> Iterator[BinaryIO]:
    """Whatever has the name is removed, not opened: a killed writer's scrap, or a link."""
    patiently(partial(path.unlink, missing_ok=True))
    with open(path, "xb", opener=partial(os.open, mode=0o600)) as file:
        access.grant(file.fileno())
        yield file


def _copy(path: Path, twin: Path, access: Access) -> None:
    if path.is_symlink():  # Its target may be something that this campaign's group must not read.
        twin.unlink(missing_ok=True)
        twin.symlink_to(path.readlink())
        return
    with path.open("rb") as source, _created(twin, access) as file:
        shutil.copyfileobj(source, file)


def _duplicate(path: Path, twin: Path, access: Access) -> None:
    try:
        os.link(path, twin)
    except OSError:  # A killed writer left one, or this is a memory stick, which has no links.
        _copy(path, twin, access)


def replace(path: Path, data: bytes, previous: Path | None = None) -> None:
    """Put `data` in the file's place, and keep what it held as `previous`."""
    if len(data) > limits.SAVE_FILE_BYTES:
        raise SaveError(
            f"Not saved, so not done: {path} would be {len(data):,} bytes, and one over "
            f"{limits.SAVE_FILE_BYTES:,} can't be opened again. Do it in smaller steps."
        )
    access = _prepare_folder(path)
    temporary, outgoing = (path.with_name(f".{path.name}.{end}") for end in ("tmp", "old"))
    try:
        with _created(temporary, access) as file:
            file.write(data)
            file.flush()
            sync(file.fileno())
        if previous:
            _duplicate(path, outgoing, access)
        patiently(partial(temporary.replace, path))
    except OSError:
        for scrap in (temporary, outgoing):
            with suppress(OSError):
                scrap.unlink()
        raise
    # Only now, or `previous` could be left as a second name for the head, and share its fate.
    if previous:
        with suppress(OSError):
            patiently(partial(outgoing.replace, previous))
    sync_folder(path.parent)


def keep_as_damaged(path: Path) -> Path:
    """Copy the file to an unused name beside it, and return that."""
    names = (path.with_name(f"{path.name}.damaged{f'-{n}' if n > 1 else ''}") for n in count(1))
    kept = next(name for name in names if not os.path.lexists(name))
    _copy(path, kept, _prepare_folder(path))
    return kept
