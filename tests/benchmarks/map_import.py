"""Importing a map file of 100 MB, against only parsing its JSON."""

import json
from base64 import b64encode
from pathlib import Path
from random import Random
from statistics import median
from tempfile import TemporaryDirectory
from timeit import repeat

from actioncount import session
from tests.support import maps

_PICTURE_BYTES = 75_000_000
"""In base 64, that is 100 MB."""
_RUNS = 5


def import_and_parse() -> tuple[float, float]:
    """Return seconds for `import`, saving included, and for `json.loads` of the same file."""
    random = Random(1)
    dungeon = maps.Dungeon(random)
    drawing = maps.drawing(dungeon.size, dungeon.walls, dungeon.doors, lights=[(6, 6, 4)])
    drawing["image"] = b64encode(random.randbytes(_PICTURE_BYTES)).decode()
    with TemporaryDirectory() as scratch:
        path = maps.write(Path(scratch, "dungeon.dd2vtt"), drawing)
        session.create(folder := Path(scratch, "game"), "phoenix")
        game = session.Session(folder)

        def run_import() -> None:
            result = game.execute(f"import {path}")
            assert result.ok, result.text

        def parse() -> None:
            json.loads(path.read_bytes())

        # timeit turns the collector off, which a real import would not.
        importing, parsing = (
            median(repeat(each, "import gc; gc.enable()", repeat=_RUNS, number=1))
            for each in (run_import, parse)
        )
        return importing, parsing
