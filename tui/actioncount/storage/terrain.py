"""A map's terrain, in a file of its own that is named by a hash of its contents."""

from pathlib import Path

import msgspec

from actioncount.campaign.records.terrain import Terrain
from actioncount.storage.upgrade import FORMAT
from actioncount.storage.volume import convert, only_document, open_database


def terrain_path(folder: Path, key: str) -> Path:
    return folder / "terrain" / f"{key}.json"


def read_terrain(folder: Path, key: str) -> Terrain:
    path = terrain_path(folder, key)
    return convert(only_document(open_database(path)[0], "terrain", path), Terrain, path, "terrain")


def save_terrain(folder: Path, key: str, terrain: Terrain) -> None:
    database, file = open_database(terrain_path(folder, key), create=True)
    database.table("campaign").insert({"format": FORMAT})
    database.table("terrain").insert(msgspec.to_builtins(terrain))
    file.save()
