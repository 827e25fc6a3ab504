"""Who may use a campaign's files: its owner alone, or the group too if its folder is setgid.

Modes are set as far as the disk allows. A memory stick has none, and play must go on there.
"""

import os
import stat
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

_PRIVATE = 0o700
_WITH_GROUP = stat.S_ISGID | 0o070
_ROOT = 0
_UNCHANGED = -1
_SUBFOLDERS = ("log", "scenes", "terrain")
_OWN_FILES = (
    "campaign.json",
    "campaign.previous.json",
    "campaign.format",
    ".campaign.",
    ".lock",
    ".queue",
)


class Access(NamedTuple):
    folder_mode: int
    owner: int = _UNCHANGED
    group: int = _UNCHANGED

    @property
    def file_mode(self) -> int:
        return self.folder_mode & 0o666

    def mode_for(self, status: os.stat_result) -> int:
        """The owner's own bits stay, so that what was made read-only remains so."""
        mode = self.folder_mode if stat.S_ISDIR(status.st_mode) else self.file_mode
        return mode & ~stat.S_IRWXU | status.st_mode & stat.S_IRWXU

    def fits(self, status: os.stat_result) -> bool:
        return (
            self.owner in (_UNCHANGED, status.st_uid)
            and self.group in (_UNCHANGED, status.st_gid)
            and stat.S_IMODE(status.st_mode) == self.mode_for(status)
        )

    def grant(self, descriptor: int) -> None:
        if os.name != "posix":
            return
        with suppress(OSError):
            os.fchown(descriptor, self.owner, self.group)
        with suppress(OSError):
            os.fchmod(descriptor, self.mode_for(os.fstat(descriptor)))

    def grant_path(self, path: Path) -> None:
        """Links are passed over, hard ones too, since the file may lie outside the campaign."""
        if os.name != "posix":
            return
        with suppress(OSError):
            if self.fits(path.lstat()):
                return
            descriptor = os.open(path, os.O_RDONLY | os.O_NOFOLLOW | os.O_NONBLOCK)
            try:
                status = os.fstat(descriptor)
                if stat.S_ISDIR(status.st_mode) or status.st_nlink == 1:
                    self.grant(descriptor)
            finally:
                os.close(descriptor)

    def make_folder(self, folder: Path) -> None:
        folder.mkdir(_PRIVATE)
        self.grant_path(folder)


def for_new_folder_in(parent: Path) -> Access:
    status = parent.stat()
    if status.st_mode & stat.S_ISGID:
        return Access(_PRIVATE | status.st_mode & _WITH_GROUP, group=status.st_gid)
    return Access(_PRIVATE)


def for_files_in(campaign: Path) -> Access:
    access, status = for_new_folder_in(campaign), campaign.stat()
    if os.name != "posix" or os.geteuid() == status.st_uid:
        return access
    # The writer is a guest, whose private files would lock the campaign's owner out.
    if os.geteuid() == _ROOT:
        return access._replace(owner=status.st_uid)
    if status.st_mode & stat.S_ISGID:
        return access
    return Access(_PRIVATE | status.st_mode & 0o077, group=status.st_gid)


def _own_paths(campaign: Path) -> Iterator[Path]:
    for path in campaign.iterdir():
        if path.name.startswith(_OWN_FILES):
            yield path
        elif path.name in _SUBFOLDERS and not path.is_symlink():
            yield path
            yield from path.glob("*.json*")


def apply_to_campaign(head: Path, access: Access) -> None:
    """Give older files this access too. The folder and the head show whether there is need."""
    campaign = head.parent
    with suppress(OSError):
        status = campaign.stat()
        # A shared folder's own mode is its owner's choice.
        if not status.st_mode & stat.S_ISGID and not access.fits(status):
            campaign.chmod(access.mode_for(status))
            if not access.fits(campaign.stat()):  # This disk keeps no modes.
                return
        elif head.exists() and access.fits(head.lstat()):
            return
        for path in _own_paths(campaign):
            access.grant_path(path)
