"""Faults that keep a save from opening although it is not damaged."""

import os
from pathlib import Path

from actioncount.errors import SaveError


class NotDamage(SaveError):
    """`repair` is no cure, and would do harm by setting a sound file aside."""

    label = "can't be opened"
    """The fault in a list of campaigns."""


class GitConflict(NotDamage):
    label = "git conflict"


class Unreadable(NotDamage):
    label = "can't be read"


def git_conflict(path: Path) -> GitConflict:
    return GitConflict(
        f"{path} holds a git conflict. Two lines of play can't be merged: keep one, with "
        "`git checkout --ours .` or `--theirs .` in the campaign's folder."
    )


def unreadable(path: Path, error: OSError) -> Unreadable:
    """Name what bars the way, which may be a folder above the path."""
    barrier = next(filter(os.path.lexists, (path, *path.parents)), path)
    what = f"the folder {barrier}" if os.path.isdir(barrier) else barrier  # noqa: PTH112
    return Unreadable(f"Can't read {what}: {error.strerror}.")
