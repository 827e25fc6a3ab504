"""Reading a text file that a user hands over, whatever program saved it."""

from pathlib import Path
from typing import BinaryIO, NamedTuple

from actioncount import limits
from actioncount.errors import Refusal
from actioncount.text import clean, listing

_ASSUMED = "cp1252"


class Decoded(NamedTuple):
    text: str
    is_assumed: bool
    """It is not Unicode and no encoding was named, so its accented letters may be wrong."""


def _within_limit(file: BinaryIO, name: str) -> bytes:
    data = file.read(limits.INPUT_FILE_BYTES + 1)
    if len(data) > limits.INPUT_FILE_BYTES:
        raise Refusal(
            f"{name} is over {limits.INPUT_FILE_BYTES // 1_000_000} MB, which is the limit."
        )
    return data


def read_bytes(path: Path) -> bytes:
    try:
        with path.open("rb") as file:
            return _within_limit(file, str(path))
    except OSError as error:
        raise Refusal(f"Can't read {path}: {error.strerror}.") from error


def decode_as(data: bytes, name: str, encoding: str) -> str:
    try:
        text = data.decode(encoding).removeprefix("\ufeff")
    except UnicodeError:
        text = "\0"
    except (LookupError, ValueError):
        raise Refusal(
            f"'{encoding[:40]}' is not an encoding: try mac-roman, windows-1251 or utf-16-le."
        ) from None
    if "\0" in text:
        raise Refusal(f"{name} is not text in {encoding}: name another encoding.")
    return text


def decode(data: bytes, name: str, encoding: str | None = None) -> Decoded:
    if encoding:
        return Decoded(decode_as(data, name, encoding), False)
    from charset_normalizer import from_bytes

    # Given a sample, the library scores how tidy each reading looks, and takes UTF-8 with a
    # minus sign in it for Windows-1252. With none, the first that decodes the whole file wins.
    best = from_bytes(
        data,
        cp_isolation=["utf_8", "utf_16", _ASSUMED],
        steps=1,
        chunk_size=0,
        preemptive_behaviour=False,
    ).best()
    if best is None or "\0" in str(best):
        raise Refusal(
            f"{name} is not a text file in UTF-8 or Windows-1252: save it in UTF-8, or add "
            "`encoding mac-roman` or `utf-16-le`, say (in a shell, `--encoding`)."
        )
    return Decoded(str(best), best.encoding == _ASSUMED)


def read_stream(file: BinaryIO, name: str, encoding: str | None = None) -> Decoded:
    return decode(_within_limit(file, name), name, encoding)


def read_file(path: Path, encoding: str | None = None) -> Decoded:
    return decode(read_bytes(path), str(path), encoding)


def assumption_note(pieces: list[str]) -> str:
    """Say which encoding was taken, and show those of the file's pieces that depend on it."""
    doubtful = dict.fromkeys(clean(piece).strip()[:60] for piece in pieces if not piece.isascii())
    shown = f": {listing(doubtful, most=8)}" if doubtful else ""
    return (
        f"Not Unicode, so read as Windows-1252{shown}. If that is wrong, undo, and add "
        "`encoding mac-roman` or `windows-1251`, say (in a shell, `--encoding`)."
    )
