"""The saves folder: finding, listing and creating campaigns."""

import os
import re
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from functools import partial
from pathlib import Path
from typing import NamedTuple

from actioncount import limits
from actioncount.campaign.patch import to_plain
from actioncount.campaign.state import State
from actioncount.errors import Refusal, SaveError
from actioncount.storage.access import for_new_folder_in
from actioncount.storage.disk import Unconfirmed, patiently, sync_folder
from actioncount.storage.faults import unreadable
from actioncount.storage.volume import HEAD, PREVIOUS_HEAD, Volume
from actioncount.text import clean, fold, nearest

_UNFIT_FOR_A_FOLDER = re.compile(r'[<>:"/\\|?*]')


class Listed(NamedTuple):
    folder: Path
    saved: float

    @property
    def name(self) -> str:
        return clean(self.folder.name)


def _expanded(path: str | Path) -> Path:
    return Path(os.path.expanduser(path))  # noqa: PTH111 - Path's version raises on ~nobody


def saves_folder(chosen: Path | None = None) -> Path:
    if named := chosen or os.environ.get("ACTIONCOUNT_SAVES"):
        return _expanded(named)
    from platformdirs import user_data_path

    return user_data_path("actioncount", appauthor=False) / "saves"


def _is_campaign(folder: Path) -> bool:
    """One that has lost its head still counts, so that it is repaired and not replaced."""
    marks = (HEAD, PREVIOUS_HEAD, "log/000001.json")
    return any(os.path.lexists(folder / mark) for mark in marks)


def _barred(folder: Path) -> PermissionError | None:
    """Return the error, if we may not look inside to see whether this is a campaign."""
    try:
        (folder / HEAD).lstat()
    except (OSError, ValueError) as error:
        return error if isinstance(error, PermissionError) else None
    return None


def _last_saved(folder: Path) -> float:
    try:
        return (folder / HEAD).stat().st_mtime
    except OSError:
        return folder.lstat().st_mtime


def campaigns(saves: Path) -> list[Listed]:
    """Return the campaigns, the latest played first. A folder that can't be read may be one."""
    try:
        folders = [f for f in saves.iterdir() if not f.name.startswith(".")]
        listed = [Listed(f, _last_saved(f)) for f in folders if _is_campaign(f) or _barred(f)]
    except FileNotFoundError:
        return []
    except OSError as error:
        raise unreadable(saves, error) from error
    return sorted(listed, key=lambda each: (-each.saved, each.name))


def find(saves: Path, name: str) -> Path:
    folder = _folder_named(saves, name)
    if error := _barred(folder):
        raise unreadable(folder, error)
    return folder


def _folder_named(saves: Path, name: str) -> Path:
    if "/" in name or os.sep in name or name in (".", ".."):
        path = _expanded(name)
        folder = path.parent if path.name == HEAD else path
        if not (_is_campaign(folder) or _barred(folder)):
            raise Refusal(f"There is no campaign at {clean(name)}: it holds no {HEAD}.")
        return Path(os.path.abspath(folder))  # noqa: PTH100 - a link keeps its own name
    if name and _is_campaign(saves / name):
        return saves / name
    known = {each.name: each.folder for each in campaigns(saves)}
    for other, folder in known.items():
        if fold(other) == fold(name):
            return folder
    if name and _is_campaign(Path(name)):
        return Path(name).absolute()
    # That is where `make run` keeps them.
    guess = f"saves/{name}" if name and _is_campaign(Path("saves", name)) else nearest(name, known)
    advice = f"did you mean {guess}?" if guess else "`list` shows them, and `new` makes one."
    raise Refusal(
        f"There is no campaign '{clean(name)[: limits.NAME_LENGTH]}' in {saves}: {advice}"
    )


def new_folder(saves: Path, name: str, *, allow_path: bool = False) -> Path:
    """Return where a new campaign goes. Only a path that is plainly one leaves `saves`."""
    path = Path(name)
    is_path = (
        allow_path and (path.is_absolute() or name.startswith("./")) and ".." not in path.parts
    )
    own_name = path.name if is_path else name.strip()
    if not 0 < len(own_name) <= limits.NAME_LENGTH:
        raise Refusal(f"A campaign's name has 1 to {limits.NAME_LENGTH} letters.")
    if _UNFIT_FOR_A_FOLDER.search(own_name) or own_name[0] in ".-" or not own_name.isprintable():
        elsewhere = " To save elsewhere, give a path from / or ./." if allow_path else ""
        raise Refusal(
            "A campaign's name can't start with . or -, "
            f'or hold a control code or any of < > : " / \\ | ? *.{elsewhere}'
        )
    folder = path if is_path else saves / own_name
    for other in folder.parent.glob("*"):
        if fold(other.name) == fold(own_name):
            raise Refusal(f"{other} exists already: pick another name.")
    return folder


def unused_name(saves: Path, name: str) -> str:
    taken = {fold(path.name) for path in saves.glob("*")}
    names = (name if n == 1 else f"{name}-{n}" for n in range(1, len(taken) + 2))
    return next(candidate for candidate in names if fold(candidate) not in taken)


def _make_missing(folder: Path) -> None:
    if not folder.is_dir():
        folder.parent.mkdir(parents=True, exist_ok=True)
        with suppress(FileExistsError):
            for_new_folder_in(folder.parent).make_folder(folder)


@contextmanager
def creating(folder: Path, state: State) -> Iterator[Path]:
    """Yield a new campaign under a hidden name, and move it into place when it is whole."""
    from tempfile import TemporaryDirectory

    try:
        _make_missing(folder.parent)
        with TemporaryDirectory(prefix=".new-", dir=folder.parent) as scratch:
            draft = Path(scratch) / folder.name
            for_new_folder_in(folder.parent).make_folder(draft)
            Volume(draft / HEAD, to_plain(state)).save()
            yield draft
            patiently(partial(draft.rename, folder))
        with suppress(Unconfirmed):  # It exists by now, and holds no play that could be lost.
            sync_folder(folder.parent)
    except OSError as error:
        raise SaveError(f"Can't create {folder}: {error.strerror}.") from error
