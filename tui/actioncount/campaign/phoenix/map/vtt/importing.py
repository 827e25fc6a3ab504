"""Making a map file the scene's terrain, and saying what came of it."""

from collections.abc import Iterator
from contextlib import contextmanager
from functools import partial
from pathlib import Path

import msgspec
from msgspec import Struct

from actioncount.campaign.deadline import Unprepared
from actioncount.campaign.entry import EventKind
from actioncount.campaign.phoenix.map import ground
from actioncount.campaign.phoenix.map.vtt import conversion, drawing
from actioncount.campaign.phoenix.map.vtt.conversion import DOOR, WALL_KIND, WINDOW, Converted
from actioncount.campaign.play import Play
from actioncount.campaign.records.base import Key
from actioncount.campaign.records.terrain import Terrain
from actioncount.campaign.state import Figure, Place
from actioncount.errors import Refusal, SaveError
from actioncount.geometry import hexes
from actioncount.geometry.areas import Area
from actioncount.text import clean, count, listing, quoted, roll_call

_FEET_IN_HEX = 6


class _Kept(Struct):
    """What the entry keeps, so that `amend` can run it again without the file."""

    terrain: Key
    summary: str


def _tally(terrain: Terrain) -> dict[str, int]:
    return {
        "wall": sum(wall.roofed for wall in terrain.walls),
        "object": sum(not wall.roofed for wall in terrain.walls),
        DOOR: sum(opening.kind == DOOR for opening in terrain.openings),
        WINDOW: sum(opening.kind == WINDOW for opening in terrain.openings),
        "lamp": len(terrain.lamps),
    }


def _summary(name: str, made: Converted, square: float) -> str:
    tally = _tally(made.terrain) | {"open passage": made.passages}
    things = listing(count(number, noun) for noun, number in tally.items() if number)
    scale = "one hex" if square == 1 else f"{square * _FEET_IN_HEX:.3g} ft"
    extent = Area((0, 0), made.terrain.last_hex)
    return f"Imported {name} as hexes {extent}, at {scale} to a square: {things or 'open ground'}"


def _warnings(play: Play, made: Converted) -> Iterator[str]:
    if number := made.portals_without_bounds:
        yield f"Left out {count(number, 'portal')} with no `bounds`."
    if number := made.lights_walled_in:
        yield f"Left out {count(number, 'light')} walled in, with no hex to shine on."
    if made.too_narrow:
        spots = listing(map(hexes.text, made.too_narrow), most=5)
        yield (
            f"The way is too narrow for hexes near {spots}: "
            "import it again with a larger `square`, or add a `door`."
        )
    things: list[Figure | Place] = [*play.figures, *play.scene.places.values()]
    sheet = Area((0, 0), made.terrain.last_hex)
    if outside := [each.name for each in things if (at := ground.hex_of(each)) and at not in sheet]:
        yield f"Beyond the map's edge: {roll_call(outside)}."


def _advice(play: Play, terrain: Terrain) -> Iterator[str]:
    tally = _tally(terrain)
    if tally["wall"]:
        yield f"Every wall is a {WALL_KIND}: `wall all brick`, say, changes that."
    if tally[WINDOW]:
        yield "If the windows are really open doors, type `door all windows open`."
    middle = hexes.text(Area((0, 0), terrain.last_hex).middle)
    first = next(iter(play.figures), None)
    line = f"set {quoted(first.name)} at {middle}" if first else f"add Guard at {middle}"
    yield f"Put people on it with `{line}`, say."


@contextmanager
def _blaming(path: Path) -> Iterator[None]:
    try:
        yield
    except Refusal as problem:
        raise Refusal(f"{path.name}: {problem} Nothing was imported.") from None


def _converted(path: Path, square: float) -> Converted:
    with _blaming(path):
        return conversion.convert(drawing.read(path), square)


def _from_file(play: Play, path: Path, square: float) -> str:
    if (made := play.prepared.get((path, square))) is None:
        raise Unprepared((path, square), partial(_converted, path, square))
    with _blaming(path):
        play.set_terrain(made.terrain)
    summary = _summary(clean(path.name), made, square)
    play.imported = msgspec.to_builtins(_Kept(play.scene.terrain or "", summary))
    play.remarks += [*_warnings(play, made), *_advice(play, made.terrain)]
    play.fields |= {f"{noun}s": number for noun, number in _tally(made.terrain).items()}
    play.fields |= {"last_hex": made.terrain.last_hex, "too_narrow": made.too_narrow}
    return summary


def _from_entry(play: Play) -> str:
    try:
        kept = msgspec.convert(play.imported, _Kept)
    except msgspec.ValidationError as error:
        raise SaveError(f"The log's `imported` does not name a map ({error}).") from error
    play.set_terrain(play.atlas(kept.terrain))
    return kept.summary


def import_map(play: Play, path: Path, square: float) -> None:
    """`square` is the side of the file's squares, in hexes."""
    had_terrain = play.scene.terrain is not None
    summary = _from_file(play, path, square) if play.imported is None else _from_entry(play)
    # Doors are numbered from 1 on every map, so the old states would fall to the new doors.
    play.scene.doors = {}
    play.log(EventKind.SETUP, summary)
    if had_terrain:
        play.log(EventKind.SETUP, "It replaces the scene's earlier walls, doors, windows and lamps")
        play.remarks.insert(0, "`undo` brings the earlier ones back.")
