"""Reading a Universal VTT file. It is JSON, measured in grid squares with y running down."""

from codecs import BOM_UTF8
from pathlib import Path
from typing import Annotated

import msgspec
from msgspec import Meta, Raw, Struct

from actioncount import limits
from actioncount.errors import Refusal

_Number = Annotated[float, Meta(ge=-limits.MAP_COORDINATE, le=limits.MAP_COORDINATE)]
_NULL = Raw(b"null")


class Spot(Struct, frozen=True, gc=False):
    x: _Number
    y: _Number


class Resolution(Struct):
    map_size: Spot
    map_origin: Spot | None = None


class Portal(Struct):
    bounds: list[Spot] | None = None
    closed: bool | None = None


class Light(Struct):
    position: Spot | None = None
    range: _Number | None = None


class Drawing(Struct):
    resolution: Resolution
    line_of_sight: list[list[Spot] | None] | None
    objects_line_of_sight: list[list[Spot] | None] | None
    portals: list[Portal | None] | None
    lights: list[Light | None] | None


class _Unparsed(Struct):
    """The parts that matter, still as text. The picture is passed over without being built."""

    resolution: Raw
    line_of_sight: Raw = _NULL
    objects_line_of_sight: Raw = _NULL
    portals: Raw = _NULL
    lights: Raw = _NULL


def _contents(path: Path) -> bytes:
    try:
        if path.stat().st_size > limits.MAP_FILE_BYTES:
            raise Refusal(
                f"It is over {limits.MAP_FILE_BYTES // 1_000_000} MB, which is the limit: "
                "export it with a smaller picture."
            )
        with path.open("rb") as file:
            return file.read(limits.MAP_FILE_BYTES).removeprefix(BOM_UTF8)
    except OSError as error:
        raise Refusal(f"Can't read it: {error.strerror}.") from error


def _without_picture(contents: bytes) -> bytes:
    """Measure the drawing before parsing it, since millions of points would fill the memory."""
    parts = msgspec.json.decode(contents, type=_Unparsed)
    if sum(map(len, msgspec.structs.astuple(parts))) > limits.MAP_DRAWING_BYTES:
        raise Refusal(
            f"Its walls, doors and lights take over {limits.MAP_DRAWING_BYTES // 1_000_000} MB, "
            "which is the limit."
        )
    text = msgspec.json.encode(parts)
    if max(text.count(b"{"), text.count(b"[")) > limits.MAP_FILE_POINTS:
        raise Refusal(f"It has over {limits.MAP_FILE_POINTS:,} points, which is the limit.")
    return text


def read(path: Path) -> Drawing:
    try:
        return msgspec.json.decode(_without_picture(_contents(path)), type=Drawing, strict=False)
    except (msgspec.DecodeError, UnicodeDecodeError) as error:
        raise Refusal(f"It is not a Universal VTT map: {error}.") from None
    except RecursionError:
        raise Refusal("It is not a Universal VTT map: its JSON is nested too deeply.") from None
