"""Reading a text file that a user hands over, whatever program saved it."""

from pathlib import Path
from typing import BinaryIO

from actioncount import limits
from actioncount.errors import Refusal


def read_stream(file: BinaryIO, name: str) -> str:
    from charset_normalizer import from_bytes

    data = file.read(limits.INPUT_FILE_BYTES + 1)
    if len(data) > limits.INPUT_FILE_BYTES:
        raise Refusal(
            f"{name} is over {limits.INPUT_FILE_BYTES // 1_000_000} MB, which is the limit."
        )
    # Given a sample, the library scores how tidy each reading looks, and takes UTF-8 with a
    # minus sign in it for Windows-1252. With none, the first that decodes the whole file wins.
    best = from_bytes(
        data,
        cp_isolation=["utf_8", "utf_16", "cp1252"],
        steps=1,
        chunk_size=0,
        preemptive_behaviour=False,
    ).best()
    if best is None or "\0" in str(best):
        raise Refusal(f"{name} is not a text file: save it as CSV or plain text, in UTF-8.")
    return str(best)


def read_file(path: Path) -> str:
    try:
        with path.open("rb") as file:
            return read_stream(file, str(path))
    except OSError as error:
        raise Refusal(f"Can't read {path}: {error.strerror}.") from error
