"""The referee's own rows that each new campaign in a saves folder starts with."""

import os
from pathlib import Path

from actioncount.errors import SaveError
from actioncount.rules.tables import Definitions
from actioncount.storage.upgrade import FORMAT
from actioncount.storage.volume import convert, only_document, open_database


def path_of(saves: Path, system: str) -> Path:
    return saves / ".tables" / f"{system}.json"


def read(saves: Path, system: str) -> Definitions:
    if not os.path.lexists(path := path_of(saves, system)):
        return {}
    document = only_document(open_database(path)[0], "defined", path)
    return convert(document, Definitions, path, "defined")


def save(saves: Path, system: str, defined: Definitions) -> None:
    database, file = open_database(path := path_of(saves, system), create=True)
    database.table("campaign").insert({"format": FORMAT})
    database.table("defined").insert({name: rows for name, rows in defined.items() if rows})
    try:
        file.save()
    except OSError as error:
        raise SaveError(f"Can't write {path}: {error.strerror}.") from error
