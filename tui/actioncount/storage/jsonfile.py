"""A TinyDB storage that never invents a database and never leaves half of one."""

import codecs
import json
import os
import re
import shutil
from contextlib import suppress
from pathlib import Path
from typing import Any

import msgspec
from tinydb.storages import Storage

from actioncount import limits
from actioncount.errors import SaveError

Tables = dict[str, dict[str, Any]]

_DECODER = msgspec.json.Decoder(dict[str, dict[str, dict[str, Any]]])
# We write no control codes, but a save may come from anyone, and they would drive the terminal.
_ESCAPED_CONTROL = re.compile(rb"\\(?:(\\)|u00[0189][0-9a-fA-F]|u007[fF]|[bfnrt])")


def _escape(error: UnicodeError) -> tuple[str, int]:
    assert isinstance(error, UnicodeEncodeError)
    return json.dumps(error.object[error.start : error.end])[1:-1], error.end


codecs.register_error("json-escape", _escape)


def damaged(path: Path, fault: object) -> SaveError:
    return SaveError(f"{path} is damaged: {fault}.")


class JsonFile(Storage):
    """Reads its file once. TinyDB's writes gather in memory until `save` puts them on disk."""

    def __init__(self, path: Path, *, create: bool = False) -> None:
        self.path = path
        self._tables: Tables = {} if create else self._load()
        self._lines: dict[tuple[str, str], tuple[object, bytes]] = {}

    def read(self) -> Tables:
        return self._tables

    def write(self, data: Tables) -> None:
        self._tables = data

    def _load(self) -> Tables:
        try:
            if self.path.stat().st_size > limits.SAVE_FILE_BYTES:
                raise damaged(self.path, f"it is over {limits.SAVE_FILE_BYTES:,} bytes")
            data = self.path.read_bytes().removeprefix(codecs.BOM_UTF8)
        except FileNotFoundError as error:
            raise SaveError(f"{self.path} is missing.") from error
        except OSError as error:
            raise SaveError(f"Can't read {self.path}: {error.strerror}.") from error
        try:
            return _DECODER.decode(_ESCAPED_CONTROL.sub(lambda m: m[0] if m[1] else b" ", data))
        except (ValueError, RecursionError) as error:
            raise damaged(self.path, error if data.strip() else "it is empty") from error

    def _encode(self) -> bytes:
        """One document to a line. A document is encoded once, so replace one to change it."""
        known, self._lines, tables = self._lines, {}, []
        for table, documents in sorted(self._tables.items()):
            lines = []
            for key, document in documents.items():
                line = known.get((table, key))
                if line is None or line[0] is not document:
                    text = f'"{key}":{msgspec.json.encode(document).decode()}'
                    line = (document, text.encode("ascii", "json-escape"))
                self._lines[table, key] = line
                lines.append(line[1])
            tables.append(b"%b:{\n%b\n}" % (json.dumps(table).encode(), b",\n".join(lines)))
        return b"{%b}\n" % b",\n".join(tables)

    def save(self, path: Path | None = None, *, previous: Path | None = None) -> None:
        """Replace the file whole, durably. Only the holder of the campaign's lock may call it."""
        path = path or self.path
        if not path.parent.is_dir():
            path.parent.mkdir()
            sync_folder(path.parent.parent)
        temporary = path.with_name(f".{path.name}.tmp")
        try:
            with temporary.open("wb") as file:
                file.write(self._encode())
                if path.exists():
                    shutil.copymode(path, temporary)
                file.flush()
                os.fsync(file.fileno())
            if previous:
                _keep(path, previous)
            temporary.replace(path)
        except OSError:
            with suppress(OSError):
                temporary.unlink()
            raise
        sync_folder(path.parent)


def _keep(path: Path, previous: Path) -> None:
    previous.unlink(missing_ok=True)
    try:
        previous.hardlink_to(path)
    except OSError:  # A memory stick's file system has no links.
        spare = previous.with_name(f".{previous.name}.tmp")
        shutil.copy(path, spare)
        spare.replace(previous)


def sync_folder(folder: Path) -> None:
    if os.name == "posix":
        descriptor = os.open(folder, os.O_RDONLY)
        try:
            os.fsync(descriptor)
        finally:
            os.close(descriptor)
