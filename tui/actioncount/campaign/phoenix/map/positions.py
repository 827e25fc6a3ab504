"""Putting figures and places on the map, and keeping each figure at the place that it stands in."""

from collections import Counter
from itertools import islice
from typing import NamedTuple

from actioncount.campaign import tasks
from actioncount.campaign.entry import EventKind
from actioncount.campaign.phoenix import places
from actioncount.campaign.phoenix.map import ground
from actioncount.campaign.play import Play, World
from actioncount.campaign.records.moves import Move, Walk
from actioncount.campaign.state import Figure, Place
from actioncount.errors import Lacking, Refusal
from actioncount.geometry import hexes
from actioncount.geometry.areas import Area
from actioncount.geometry.hexes import Hex
from actioncount.text import quoted

FIRST_ANCHOR = (500, 500)
_HEXES_TRIED = 2_000


class Offset(NamedTuple):
    """A position given as, say, 10 east of the gate."""

    length: int
    bearing: int
    anchor: Figure | Place


Position = Hex | Offset


def on_grid(at: Hex) -> Hex:
    if not hexes.is_on_grid(at):
        raise Refusal(f"That is {hexes.text(at)}, off the map: hexes run from 0 to {hexes.LAST:,}.")
    return at


def required_hex(thing: Figure | Place) -> Hex:
    if at := ground.hex_of(thing):
        return at
    name = quoted(thing.name)
    fix = f"place {name}" if isinstance(thing, Place) else f"set {name} at"
    what, note = f"{thing.name} is not on the map", "A hex is its column and row, such as 12,7."
    raise Lacking(what, f"`{fix} 10,10`, say.", fix, {"Hex": ""}, note=note)


def resolve(play: Play, position: Position) -> Hex:
    if not isinstance(position, Offset):
        return position
    length, bearing, anchor = position
    if not (ground.has_map(play) or play.actor):
        _start_map_at(play, anchor)
    return on_grid(hexes.travel(required_hex(anchor), bearing, length))


def _start_map_at(play: Play, anchor: Figure | Place) -> None:
    """With no drawing to go by, the map starts from whatever is first measured from."""
    if place := play.place_of(anchor):
        shape(play, place, Area(FIRST_ANCHOR))
    elif isinstance(anchor, Figure):
        put(play, anchor, FIRST_ANCHOR)
    text = f"The map starts with {(place or anchor).name} at {hexes.text(FIRST_ANCHOR)}"
    play.log(EventKind.SETUP, text, place or anchor)


def step_into(world: World, figure: Figure, at: Hex) -> None:
    here = figure.here
    here.hex, here.outside = at, False
    place = ground.place_id_at(world, at)
    if place != here.place:
        here.place, here.arrived = place, here.walked


def _lift(play: Play, figure: Figure) -> None:
    """Take a figure up to set it down elsewhere, which ends any move that was planned from here."""
    moves = [task for task in figure.here.tasks if isinstance(task, Walk | Move)]
    tasks.cancel(play, figure, moves, "moved by hand")
    places.arrive(play, figure, None)
    figure.here.hex = None


def put(play: Play, figure: Figure, at: Hex) -> None:
    if figure.here.hex != at:
        _lift(play, figure)
        step_into(play, figure, at)
    play.sketch.hexes.append(at)


def put_at_place(play: Play, figure: Figure, place: Place | None) -> None:
    """Put a figure at a place, on the map if the place is on it and otherwise off it."""
    if place and place.area:
        if not (figure.here.hex and figure.here.place == place.id):
            put(play, figure, _emptiest(play, place, place.area))
        return
    if figure.here.hex:
        _lift(play, figure)
    places.relocate(play, figure, place.id if place else None)


def take_off_map(play: Play, figure: Figure) -> None:
    if figure.here.hex:
        put_at_place(play, figure, None)


def _emptiest(world: World, place: Place, area: Area) -> Hex:
    """Return a hex near the middle that nobody is in, and that no smaller place has a claim to."""
    crowd = Counter(figure.here.hex for figure in world.figures)
    ranked: list[tuple[bool, int, int, Hex]] = []
    for at in islice(area.from_the_middle(), _HEXES_TRIED):
        ranked.append((ground.places_at(world, at)[0] is not place, crowd[at], len(ranked), at))
        if ranked[-1][:2] == (False, 0):
            break
    return min(ranked)[-1]


def shape(play: Play, place: Place, area: Area | None) -> None:
    """Give a place its area. Those who were at it with no hex are spread over it."""
    waiting = [f for f in play.figures if play.place_of(f) is place and not f.here.hex]
    if area and area.size == 1 and place.area and place.area.size == 1:
        # A place of one hex is a marker, and takes along whoever stands at it.
        waiting += [f for f in play.figures if f.here.hex and f.here.place == place.id]
    place.area = area
    if area:
        for figure in waiting:
            put(play, figure, _emptiest(play, place, area))
    update_places(play)


def update_places(world: World) -> None:
    """Work out again which place each figure on the map is in."""
    for figure in world.figures:
        if figure.here.hex:
            step_into(world, figure, figure.here.hex)
