"""A player's memory of the ground, rebuilt as walls and places with nothing unseen in them."""

from collections.abc import Iterator
from contextlib import suppress
from itertools import groupby
from typing import NamedTuple

from msgspec.structs import replace

from actioncount.campaign.phoenix.map import edges, walls
from actioncount.campaign.phoenix.outlook import exploring, sight
from actioncount.campaign.phoenix.outlook.exploring import Version
from actioncount.campaign.phoenix.outlook.stretches import Stretch, joined, slope_of
from actioncount.campaign.play import World
from actioncount.campaign.records.terrain import Lamp, Opening, Plot, Terrain
from actioncount.campaign.state import Figure, Place
from actioncount.errors import SaveError
from actioncount.geometry import hexes, regions
from actioncount.geometry.areas import Area
from actioncount.geometry.hexes import Hex
from actioncount.geometry.regions import Region
from actioncount.rules.phoenix.sight import GOOD_LIGHT

_UNNAMED = "the ground"


class Glimpsed(Area, frozen=True, kw_only=True):
    """The part of a place that she has seen, within its rectangle."""

    region: Region
    rank: int
    """It stands in for the size, which decides which of two places counts."""

    def __contains__(self, at: Hex) -> bool:
        return at in self.region

    @property
    def size(self) -> int:
        return self.rank


class KnownGround(NamedTuple):
    terrain: Terrain
    places: list[Place]
    hexes: Region


def _as_it_was(world: World, version: Version) -> tuple[World, tuple[Plot, ...]]:
    present, plots = exploring.present_version(world)
    if version[1] != present[1]:
        plots = world.atlas(version[1]) if version[1] else Terrain()
    places = {plot.id: Place(plot.id, "", area=plot.area, wall=plot.wall) for plot in plots.plots}
    scene = replace(world.scene, terrain=version[0], places=places)
    return World(replace(world.state, scene=scene), world.atlas), plots.plots


def _walls_seen(past: World, seen: Region, seen_since: Region) -> Iterator[Stretch | Opening]:
    """Where she has seen the ground again since, the later memory takes the place of this one."""
    layout = walls.layout_of(past)
    for number in layout.index.by_hexes(seen.box, margin=1):
        run, faces = layout.pieces[number][0], exploring.faces(past, layout, number)
        known = [
            any(at in seen for at in face.seen_from)
            and not any(at in seen_since for at in face.seen_from)
            for face in faces
        ]
        if run.opening and any(known):
            yield Opening(run.opening.id, run.kind, run.opening.ends, host=run.host)
        elif any(known):
            slope = slope_of(layout.index.segments[number])
            for is_known, group in groupby(zip(known, faces, strict=True), lambda each: each[0]):
                stretch = [face.segment for _, face in group]
                if is_known:
                    yield Stretch(run.kind, run.roofed, slope, (stretch[0][0], stretch[-1][1]))


def _glimpsed(region: Region, rank: int) -> Glimpsed:
    return Glimpsed(*region.box, region=region, rank=rank)


def _places_seen(plots: tuple[Plot, ...], seen: Region) -> Iterator[Place]:
    parts = ((plot, seen & regions.of_area(plot.area)) for plot in plots)
    # A plot with nothing but a wall is left out: she knows of walls piece by piece.
    with_features = [
        (p, part) for p, part in parts if part and replace(p, wall="") != Plot(p.id, p.area)
    ]
    ranked = sorted(with_features, key=lambda each: (each[0].area.size, -each[0].id))
    for rank, (plot, part) in enumerate(ranked, 1):
        place = Place(0, _UNNAMED, area=_glimpsed(part, rank), high=plot.high)
        place.ground, place.light = list(plot.ground), list(plot.light)
        place.modifiers = dict(plot.modifiers)
        yield place


def known_ground(world: World, viewer: Figure, in_sight: Region) -> KnownGround:
    memory = exploring.memory_of(viewer)
    if in_sight:
        memory = exploring.adding(memory, exploring.present_version(world)[0], in_sight)
    pieces: list[Stretch | Opening] = []
    places: list[Place] = []
    terrain, known = Terrain(last_hex=viewer.here.last_hex_known), Region()
    for version, seen in reversed(memory.items()):
        with suppress(SaveError):  # If an old map's file is lost, she forgets that ground.
            past, plots = _as_it_was(world, version)
            pieces += _walls_seen(past, seen, known)
            places += _places_seen(plots, seen)
            fittings = replace(past.terrain, squeezes=tuple(edges.squeezes_known(past, viewer)))
            terrain, known = _with_fittings(terrain, fittings, seen), known | seen
    if viewer.here.hex and (lit := sight.lamplit(world, viewer.here.hex) & in_sight):
        places.append(Place(0, _UNNAMED, area=_glimpsed(lit, 0), light=[GOOD_LIGHT]))
    for number, place in enumerate(places, 1):
        place.id = -number  # So that none is taken for a real place.
    plans = sorted(world.scene.plans.items())
    places += [Place(key, plan.name, area=plan.area, revealed=True) for key, plan in plans]
    openings = {piece.id: piece for piece in reversed(pieces) if isinstance(piece, Opening)}
    terrain = replace(
        terrain,
        walls=joined(piece for piece in pieces if isinstance(piece, Stretch)),
        lamps=tuple(sorted(terrain.lamps, key=lambda lamp: lamp.hex)),
        openings=tuple(sorted(openings.values(), key=lambda opening: opening.ends)),
    )
    return KnownGround(terrain, places, known)


def _with_fittings(known: Terrain, past: Terrain, seen: Region) -> Terrain:
    """Add the lamps, squeezes and footings that she has seen.

    Her lamps give no light: she knows of that only by the hexes that she sees lit.
    """
    return replace(
        known,
        lamps=(*known.lamps, *(Lamp(lamp.hex, 0) for lamp in past.lamps if lamp.hex in seen)),
        squeezes=(*known.squeezes, *(s for s in past.squeezes if s[0] in seen or s[1] in seen)),
        footings=(*known.footings, *(p for p in past.footings if hexes.hex_at(p) in seen)),
    )
