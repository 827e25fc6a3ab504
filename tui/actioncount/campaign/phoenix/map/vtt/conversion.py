"""Turning a map file's drawing into terrain."""

import math
from collections.abc import Iterable, Iterator
from itertools import pairwise
from typing import NamedTuple

from actioncount import limits
from actioncount.campaign.phoenix.map.vtt.drawing import Drawing, Spot
from actioncount.campaign.records.terrain import Lamp, Opening, Terrain, Wall
from actioncount.errors import Refusal
from actioncount.geometry import hexes, passages, segments, tracing
from actioncount.geometry.hexes import Hex, Point
from actioncount.geometry.segments import Segment, SegmentIndex
from actioncount.geometry.tracing import Line

WALL_KIND, DOOR, WINDOW = "light wall", "door", "window"
_PASSAGE = "passage"

# These are in squares.
_WIDEST_WINDOW = 2.001
_CURVE_ERROR = 0.03
_BENEATH = 0.1
"""A wall this close to a door, and running along it, lies beneath it."""
_WIDEST_CRACK = 0.12
_NARROWEST_WAY = 0.35

_LAMP_REACH = 2
"""How many hexes a lamp may be moved, to keep it on its own side of a wall."""


class Converted(NamedTuple):
    terrain: Terrain
    passages: int
    portals_without_bounds: int
    lights_walled_in: int
    too_narrow: list[Hex]


class _Sheet:
    """Lays the drawing on the grid, true to scale, with its corner at that of hex 0,0."""

    def __init__(self, drawing: Drawing, square: float) -> None:
        self.square, size = square, drawing.resolution.map_size
        self._origin = drawing.resolution.map_origin or Spot(0, 0)
        self._left, self._top = hexes.on_plane(hexes.corner((0, 0)))
        self._size = size.x, size.y
        # Every hex's centre is on the sheet, or a route could go round a wall that meets the edge.
        self.last_hex = (
            math.ceil(self._left + size.x * square - 0.5) - 1,
            math.ceil((self._top + size.y * square) / hexes.ROW_HEIGHT) - 1,
        )
        if min(self.last_hex) < 0 or max(self.last_hex) > hexes.LAST:
            raise Refusal(
                f"Its size is {size.x:,g} by {size.y:,g} squares, "
                f"and a map is from 1 to {hexes.LAST + 1:,} hexes each way."
            )

    def _point(self, x: float, y: float) -> Point:
        return hexes.from_plane(self._left + x * self.square, self._top + y * self.square)

    def _shifted(self, spot: Spot) -> tuple[float, float]:
        return spot.x - self._origin.x, spot.y - self._origin.y

    def point(self, spot: Spot) -> Point | None:
        x, y = self._shifted(spot)
        return self._point(x, y) if 0 <= x <= self._size[0] and 0 <= y <= self._size[1] else None

    def pieces(self, spots: list[Spot]) -> Iterator[Segment]:
        """Yield what is on the sheet: a cropped export still holds the whole level."""
        for start, end in pairwise(map(self._shifted, spots)):
            if kept := tracing.clipped(start, end, self._size):
                first, second = self._point(*kept[0]), self._point(*kept[1])
                if first != second:
                    yield first, second

    def lines(self, outlines: Iterable[list[Spot]]) -> list[Line]:
        pieces = (piece for outline in outlines for piece in self.pieces(outline))
        error = _CURVE_ERROR * min(self.square, 2)
        return [tracing.simplified(line, error) for line in tracing.joined(pieces)]


def _portals(drawing: Drawing, sheet: _Sheet) -> dict[Segment, str]:
    """Return the kind of each. Only `bounds` is used: exporters disagree about the other keys."""
    kinds: dict[Segment, str] = {}
    for portal in filter(None, drawing.portals or ()):
        if not portal.bounds:
            continue
        start, end = portal.bounds[0], portal.bounds[-1]
        is_wide = math.dist((start.x, start.y), (end.x, end.y)) > _WIDEST_WINDOW
        kind = DOOR if portal.closed is not False else _PASSAGE if is_wide else WINDOW
        for ends in sheet.pieces([start, end]):
            kinds.setdefault((min(ends), max(ends)), kind)
    return kinds


def _check(number: float, most: int, what: str) -> None:
    if number > most:
        raise Refusal(f"A map has at most {most:,} {what}, and this has {number:,.0f}.")


def _refuse_excess(lines: list[Line], portals: list[Segment]) -> None:
    """Check before the slow work, whose time grows with each of these."""
    pieces = [piece for line in lines for piece in pairwise(line)]
    _check(len(pieces), limits.WALL_SEGMENTS, "straight pieces of wall")
    _check(len(portals), limits.OPENINGS, "doors and windows")
    pieces += portals
    _check(sum(segments.length(*each) for each in pieces), limits.MAP_WALL_HEXES, "hexes of wall")
    crowd = SegmentIndex(pieces, cell_hexes=1).most_in_a_cell
    _check(crowd, limits.MAP_PIECES_IN_HEX, "pieces of wall in one hex")


def _refuse_sprawl(pieces: list[Segment]) -> None:
    """Fitting samples the floor round every piece, so scattered specks cost as long walls do."""
    touched = set()
    for piece in pieces:
        steps = 1 + int(segments.length(*piece))
        touched |= {hexes.hex_at(segments.point_along(piece, n / steps)) for n in range(steps + 1)}
    beside = touched.union(*map(hexes.neighbours, touched))
    _check(len(beside), limits.MAP_HEXES_BY_WALLS, "hexes on or beside a wall")


def _lights(drawing: Drawing, sheet: _Sheet) -> list[tuple[Point, int]]:
    lights = [
        (point, min(limits.LAMP_RADIUS, max(1, round(light.range * sheet.square))))
        for light in filter(None, drawing.lights or ())
        if light.position and light.range and light.range > 0
        if (point := sheet.point(light.position))
    ]
    _check(len(lights), limits.LAMPS, "lamps")
    return lights


def _hex_of_lamp(point: Point, index: SegmentIndex, last: Hex) -> Hex | None:
    """Return the nearest hex with nothing between it and the light."""
    around = (at for n in range(_LAMP_REACH + 1) for at in hexes.ring(hexes.hex_at(point), n))
    lit = (
        at
        for at in around
        if 0 <= at[0] <= last[0] and 0 <= at[1] <= last[1]
        if not index.between_points(point, index.footing(at))
    )
    return min(lit, key=lambda at: segments.length(point, index.footing(at)), default=None)


def _walls(drawing: Drawing, sheet: _Sheet, portals: dict[Segment, str]) -> list[Wall]:
    built = sheet.lines(filter(None, drawing.line_of_sight or ()))
    objects = sheet.lines([*each, each[0]] for each in drawing.objects_line_of_sight or () if each)
    _refuse_excess(built + objects, list(portals))
    built, objects = (
        tracing.without(lines, list(portals), _BENEATH * sheet.square) for lines in (built, objects)
    )
    openings = [list(ends) for ends, kind in portals.items() if kind != _PASSAGE]
    crack = _WIDEST_CRACK * sheet.square
    built = tracing.sealed(built, openings, crack)
    objects = tracing.sealed(objects, [], crack, against=built + openings)
    _refuse_excess(built + objects, list(portals))
    return [
        *(Wall(WALL_KIND, tuple(line), roofed=True) for line in built),
        *(Wall(WALL_KIND, tuple(line)) for line in objects),
    ]


def convert(drawing: Drawing, square: float) -> Converted:
    """`square` is the side of a square, in hexes."""
    sheet = _Sheet(drawing, square)
    portals, lights = _portals(drawing, sheet), _lights(drawing, sheet)
    walls = _walls(drawing, sheet, portals)
    framed = [(ends, kind) for ends, kind in portals.items() if kind != _PASSAGE]
    openings = [Opening(number, kind, ends) for number, (ends, kind) in enumerate(framed, 1)]
    pieces = [piece for wall in walls for piece in pairwise(wall.points)]
    doorways = [opening.ends for opening in openings]
    _refuse_sprawl(pieces + doorways)
    ways = passages.fit(pieces, doorways, sheet.last_hex, _NARROWEST_WAY * min(square, 1))
    index = SegmentIndex(pieces + doorways, ways.footings)
    placed = [(_hex_of_lamp(point, index, sheet.last_hex), radius) for point, radius in lights]
    # Of two lights in one hex, the brighter comes later and is kept.
    lamps = {at: Lamp(at, radius) for at, radius in sorted(placed, key=lambda p: p[1]) if at}
    terrain = Terrain(
        walls=tuple(walls),
        openings=tuple(openings),
        lamps=tuple(lamps.values()),
        squeezes=ways.squeezes,
        footings=ways.footings,
        last_hex=sheet.last_hex,
    )
    boundless = [each for each in drawing.portals or () if each and len(each.bounds or ()) < 2]
    walled_in = sum(at is None for at, _ in placed)
    return Converted(
        terrain, len(portals) - len(openings), len(boundless), walled_in, ways.too_narrow
    )
