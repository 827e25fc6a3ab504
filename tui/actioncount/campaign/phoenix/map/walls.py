"""Every wall of a scene, with its doors and windows cut out, and what a line or a step meets."""

from collections.abc import Callable, Iterable, Sequence
from functools import cached_property
from itertools import pairwise, product
from operator import attrgetter
from typing import NamedTuple, TypeVar

from msgspec import Struct
from msgspec.structs import replace

from actioncount.campaign.play import World
from actioncount.campaign.records.terrain import Lamp, Opening, Terrain
from actioncount.errors import SaveError
from actioncount.geometry import hexes, openings, segments
from actioncount.geometry.areas import Area
from actioncount.geometry.hexes import Hex, Point
from actioncount.geometry.segments import Segment, SegmentIndex
from actioncount.rules.phoenix.catalog import WALL
from actioncount.rules.tables import Row

_LAYOUTS_KEPT = 8
_STEPS_KEPT = 300_000
_BLOCK = 8
"""Lamps are sorted into squares of this many hexes a side."""
_SAME_SPOT = 0.15
"""Walls that a line crosses within this many hexes of each other are one wall, or one corner."""

T = TypeVar("T")
Enclosure = tuple[int, Area, str]


class Run(NamedTuple):
    """An unbroken stretch of wall, or one opening."""

    kind: str
    points: list[Point]
    roofed: bool = False
    place: int | None = None
    """The place that it encloses."""
    wall: int | None = None
    """Its index among the terrain's walls."""
    opening: Opening | None = None
    host: str = ""
    """For an opening, the kind of wall that it is cut in."""


class Layout:
    """A map's walls as indexed segments.

    It depends only on the terrain and the walled places, and so outlives any one command.
    """

    def __init__(self, terrain: Terrain, enclosures: tuple[Enclosure, ...]) -> None:
        self._squeezes = {*terrain.squeezes, *((b, a) for a, b in terrain.squeezes)}
        self._lamps = terrain.lamps
        self._steps: dict[tuple[Hex, Hex], list[int]] = {}
        self.last_blocker: dict[object, int] = {}
        """For each pair of figures, the segment that was last in their way: it usually still is."""
        runs = [Run(w.kind, list(w.points), w.roofed, wall=i) for i, w in enumerate(terrain.walls)]
        runs += [Run(kind, area.outline(), True, place) for place, area, kind in enclosures]
        holes = []
        for opening in terrain.openings:
            hole = Run(opening.kind, list(opening.ends), True, opening=opening, host=opening.host)
            if opening.in_wall:
                runs, host = _cut_out(runs, opening)
                if host is None:
                    continue
                hole = hole._replace(roofed=host.roofed, place=host.place, host=host.kind)
            holes.append(hole)
        self.pieces = [(run, i) for run in runs + holes for i in range(len(run.points) - 1)]
        """For each segment of the index, its run and its position in that."""
        self.opening_numbers = {
            run.opening.id: n for n, (run, _) in enumerate(self.pieces) if run.opening
        }
        self.index = SegmentIndex(
            [s for run in runs + holes for s in pairwise(run.points)], terrain.footings
        )
        self._openings = set(self.opening_numbers.values())

    @cached_property
    def corners(self) -> list[Hex]:
        """Those of a rectangle round every wall; none if there are no walls."""
        if not self.pieces:
            return []
        xs, ys = zip(*(end for segment in self.index.segments for end in segment), strict=True)
        return [hexes.hex_at((min(xs), min(ys))), hexes.hex_at((max(xs), max(ys)))]

    @cached_property
    def _lamps_in_block(self) -> dict[tuple[int, int], list[Lamp]]:
        blocks: dict[tuple[int, int], list[Lamp]] = {}
        for lamp in self._lamps:
            first, last = Area(lamp.hex, radius=lamp.radius).box
            spans = (range(a // _BLOCK, b // _BLOCK + 1) for a, b in zip(first, last, strict=True))
            for column, row in product(*spans):
                blocks.setdefault((column, row), []).append(lamp)
        return blocks

    def lamps_near(self, at: Hex) -> Sequence[Lamp]:
        """Return those that may reach a hex."""
        return self._lamps_in_block.get((at[0] // _BLOCK, at[1] // _BLOCK), ())

    @cached_property
    def _forced(self) -> dict[tuple[Hex, Hex], list[int]]:
        """The steps that are taken to go through an opening, so that every opening has one."""
        forced: dict[tuple[Hex, Hex], list[int]] = {}

        def is_taken(first: Hex, second: Hex) -> bool:
            met = self._unforced(first, second)
            return (first, second) in forced or (len(met) < 2 and self._openings.issuperset(met))

        for number in self.opening_numbers.values():
            if step := openings.forced_step(self.index, number, is_taken):
                forced[step] = forced[step[::-1]] = [number]
        return forced

    def _unforced(self, first: Hex, second: Hex) -> list[int]:
        ends = self.index.footing(first), self.index.footing(second)
        # The way round is sought afresh, because a wall may have been drawn across it since.
        if (first, second) in self._squeezes:
            bent = openings.bent_step(self.index, *ends, self._openings)
            if bent is not None:
                return bent
        return [number for _, number in self.index.between_points(*ends)]

    def on_step(self, first: Hex, second: Hex) -> list[int]:
        """Return the segments that a step between neighbours meets."""
        if (met := self._steps.get((first, second))) is None:
            if self.index.is_in_the_open(first):
                return []
            if len(self._steps) >= _STEPS_KEPT:
                self._steps.clear()
            met = self._forced.get((first, second)) or self._unforced(first, second)
            self._steps[first, second] = self._steps[second, first] = met
        return met


def _cut_out(runs: list[Run], opening: Opening) -> tuple[list[Run], Run | None]:
    """Cut it from every wall that it lies on, since two rooms may share one."""
    left, host = [], None
    for run in runs:
        if (sides := openings.cut(run.points, opening.ends)) is None:
            left.append(run)
        else:
            left += [run._replace(points=side) for side in sides]
            host = host or run
    return left, host


_layouts: dict[tuple[str | None, tuple[Enclosure, ...]], Layout] = {}


def layout_of(world: World) -> Layout:
    places = world.scene.places.values()
    enclosures = tuple((p.id, p.area, p.wall) for p in places if p.area and p.wall)
    if (layout := _layouts.get(key := (world.scene.terrain, enclosures))) is None:
        if len(_layouts) >= _LAYOUTS_KEPT:
            _layouts.clear()
        layout = _layouts[key] = Layout(world.terrain, enclosures)
    return layout


class Piece(Struct, frozen=True):
    """One straight piece of wall, or an opening, as it stands now."""

    run: Run
    segment: Segment
    kind: Row
    door: str | None
    """"open", "shut" or "locked"; None if it is no door."""

    @property
    def blocks_sight(self) -> bool:
        return self.kind.cells["sight"] == "blocks" or self.door in ("shut", "locked")

    @property
    def barrier(self) -> str:
        """Its row of the barrier table, if it takes anything from a sound."""
        return "" if self.door == "open" else self.kind.cells["sound"]

    @property
    def is_low(self) -> bool:
        return self.kind.cells["sight"] == "low"

    @property
    def hex(self) -> Hex:
        """The hex by which a command would name it."""
        if self.run.opening and self.run.opening.hex:
            return self.run.opening.hex
        x, y = segments.point_along(self.segment, 0.5)
        column, row = hexes.hex_at((x + hexes.FINE // 8, y + hexes.FINE // 4))
        return max(0, column), max(0, row)

    def is_beside(self, at: Hex) -> bool:
        return segments.gap(hexes.centre(at), self.segment) <= 1


def piece(world: World, layout: Layout, number: int) -> Piece:
    run, kinds = layout.pieces[number][0], world.book[WALL]
    if run.kind not in kinds:
        raise SaveError(f"The map has a wall of the kind '{run.kind}': `define wall` it again.")
    kind, door = kinds[run.kind], None
    if kind.cells["sight"] == "door":
        door = world.scene.doors.get(run.opening.id, "shut") if run.opening else "shut"
    return Piece(run, layout.index.segments[number], kind, door)


def plain_name(found: Piece) -> str:
    """Return, say, "shut door" or "brick wall"."""
    what = " ".join(filter(None, [found.door, found.run.kind]))
    return what if found.run.opening or what.endswith(("wall", "fence", "s")) else f"{what} wall"


def piece_name(world: World, found: Piece, near: Hex | None = None) -> str:
    """Return, say, "hut's shut door at 19,10". A long wall is placed where it passes `near`."""
    run, what = found.run, plain_name(found)
    if run.place is not None and not run.opening:
        return f"{world.scene.places[run.place].name}'s {what}"
    if near and not run.opening:
        spot = segments.point_along(
            found.segment, segments.nearest_share(hexes.centre(near), found.segment)
        )
        found = replace(found, segment=(spot, spot))
    owner = "the" if run.place is None else f"{world.scene.places[run.place].name}'s"
    return f"{owner} {what} at {hexes.text(found.hex)}"


class Crossed(NamedTuple):
    piece: Piece
    share: float
    """How far along the line."""


def on_line(world: World, first: Hex, second: Hex) -> list[Crossed]:
    layout = layout_of(world)
    return [
        Crossed(piece(world, layout, n), share) for share, n in layout.index.between(first, second)
    ]


def spots(
    crossed: Iterable[T], length: float, share_of: Callable[[T], float] = attrgetter("share")
) -> list[list[T]]:
    """Group the pieces that a line meets at one spot, such as both sides of a joint."""
    groups: list[list[T]] = []
    last = -1.0
    for each in crossed:
        if ((share := share_of(each)) - last) * length > _SAME_SPOT or not groups:
            groups.append([])
        groups[-1].append(each)
        last = share
    return groups


def nearby(world: World, at: Hex, reach: float = 1) -> list[Piece]:
    """Return the pieces within reach of a hex's centre, the nearest first."""
    layout = layout_of(world)
    return [piece(world, layout, number) for number in layout.index.near(hexes.centre(at), reach)]
