"""A TinyDB storage that never invents a database and never leaves half of one."""

import codecs
import json
import re
from pathlib import Path
from typing import Annotated, Any

import msgspec
from tinydb.storages import Storage

from actioncount import limits
from actioncount.errors import SaveError
from actioncount.storage import savefile
from actioncount.storage.disk import patiently
from actioncount.storage.faults import git_conflict, unreadable

Tables = dict[str, dict[str, Any]]

_DocumentId = Annotated[str, msgspec.Meta(pattern="^[0-9]{1,18}$")]
_Table = dict[_DocumentId, dict[str, Any]]
_DECODER = msgspec.json.Decoder(dict[str, _Table])
# We write no control codes, but a save may come from anyone, and they would drive the terminal.
_ESCAPED_CONTROL = re.compile(rb"\\(?:(\\)|u00[0189][0-9a-fA-F]|u007[fF]|[bfnrt])")
_BARE_CONTROL = re.compile(rb"\x7f|\xc2[\x80-\x9f]")
_CONFLICT_MARKER = re.compile(rb"^(?:<{7}|>{7})", re.MULTILINE)


def _escape(error: UnicodeError) -> tuple[str, int]:
    assert isinstance(error, UnicodeEncodeError)
    return json.dumps(error.object[error.start : error.end])[1:-1], error.end


codecs.register_error("json-escape", _escape)


def damaged(path: Path, fault: object) -> SaveError:
    return SaveError(f"{path} is damaged: {fault}.")


def read_bytes(path: Path) -> bytes:
    """Return a save file's contents, with a space for each control code."""
    try:
        if patiently(path.stat).st_size > limits.SAVE_FILE_BYTES:
            raise damaged(path, f"it is over {limits.SAVE_FILE_BYTES:,} bytes")
        data = patiently(path.read_bytes).removeprefix(codecs.BOM_UTF8)
    except (FileNotFoundError, NotADirectoryError) as error:
        raise SaveError(f"{path} is missing.") from error
    except OSError as error:
        raise unreadable(path, error) from error
    if not data.isascii() or b"\x7f" in data:
        data = _BARE_CONTROL.sub(b" ", data)
    return _ESCAPED_CONTROL.sub(lambda match: match[0] if match[1] else b" ", data)


def _locate(data: bytes, error: Exception) -> str:
    """msgspec gives neither the line of a slip in the JSON nor the key of a misshapen table."""
    try:
        tables = json.loads(data.decode())
    except json.JSONDecodeError as slip:
        return f"{error}; see line {slip.lineno}, column {slip.colno}"
    except (ValueError, RecursionError):
        return str(error)
    for name, table in tables.items() if isinstance(tables, dict) else ():
        try:
            msgspec.convert(table, _Table)
        except ValueError:
            return f'"{name[:40]}" must be a table: an object of objects, each with a number as key'
    return str(error)


class JsonFile(Storage):
    """Reads its file once. TinyDB's writes gather in memory until `save` puts them on disk."""

    def __init__(self, path: Path, *, create: bool = False) -> None:
        self.path = path
        self._tables: Tables = {} if create else self._load()
        self._lines: dict[str, dict[str, tuple[object, bytes]]] = {}

    def read(self) -> Tables:
        return self._tables

    def write(self, data: Tables) -> None:
        self._tables = data

    def _load(self) -> Tables:
        data = read_bytes(self.path)
        try:
            return _DECODER.decode(data)
        except (ValueError, RecursionError) as error:
            if _CONFLICT_MARKER.search(data):
                raise git_conflict(self.path) from error
            fault = _locate(data, error) if data.strip() else "it is empty"
            raise damaged(self.path, fault) from error

    def _encode(self) -> bytes:
        """One document to a line. A document is encoded once, so replace one to change it."""
        pieces: list[bytes] = []
        for table, documents in sorted(self._tables.items()):
            known = self._lines.setdefault(table, {})
            for key, document in documents.items():
                if key not in known or known[key][0] is not document:
                    text = f'"{key}":{msgspec.json.encode(document).decode()}'
                    known[key] = (document, text.encode("ascii", "json-escape"))
            lines = b",\n".join([known[key][1] for key in documents])
            pieces += [
                b",\n" if pieces else b"",
                json.dumps(table).encode(),
                b":{\n",
                lines,
                b"\n}",
            ]
        return b"".join([b"{", *pieces, b"}\n"])

    def save(self, path: Path | None = None, *, previous: Path | None = None) -> None:
        """Replace the file whole, durably. Only the holder of the campaign's lock may call it."""
        savefile.replace(path or self.path, self._encode(), previous)
