"""Who is within reach of an explosive, and what it would do to each."""

from typing import NamedTuple

from actioncount.campaign.phoenix.between import between
from actioncount.campaign.phoenix.blast import charges
from actioncount.campaign.phoenix.fire import cover
from actioncount.campaign.phoenix.map import ground
from actioncount.campaign.play import World
from actioncount.campaign.records.attacks import Charge
from actioncount.campaign.state import Figure, Place
from actioncount.rules.phoenix import explosives
from actioncount.rules.phoenix.armoury import CONCUSSION, CONTACT
from actioncount.rules.phoenix.explosives import REACH, Burst
from actioncount.rules.phoenix.hits import Layer, Shelter
from actioncount.rules.phoenix.postures import is_prone
from actioncount.rules.phoenix.sight import hexes_text
from actioncount.rules.tables import Row
from actioncount.text import roll_call

_SOLID = "behind solid cover"


class Victim(NamedTuple):
    figure: Figure
    distance: float
    burst: Burst
    walls: tuple[Layer, ...]
    conditions: list[Row]
    """The rows of table 5B that multiply the concussion."""

    @property
    def concussion(self) -> int:
        return explosives.concussion(self.burst.concussion, self.conditions)

    @property
    def is_shielded(self) -> bool:
        return any(row.name == _SOLID for row in self.conditions)

    @property
    def shrapnel(self) -> str:
        return "" if self.is_shielded else self.burst.shrapnel

    @property
    def shelter(self) -> Shelter:
        return Shelter(self.walls)

    @property
    def distance_text(self) -> str:
        return "in contact" if self.distance == CONTACT else hexes_text(self.distance)


class Reach(NamedTuple):
    victims: list[Victim]
    """In the roster's order."""
    unplaced: list[Figure]
    """Those whose distance from it is not known."""

    @property
    def nearest_first(self) -> list[Victim]:
        return sorted(self.victims, key=lambda victim: victim.distance)

    @property
    def unplaced_text(self) -> str:
        return f"No distance for {roll_call([each.name for each in self.unplaced])}, so left out"


def _room(world: World, thing: Figure | Place) -> Place | None:
    at = ground.hex_of(thing)
    places = ground.places_at(world, at) if at else [world.place_of(thing)]
    kinds = ((place, cover.enclosure(world, place)) for place in places)
    return next((place for place, kind in kinds if kind and kind.cells["sight"] == "blocks"), None)


class _Site(NamedTuple):
    """What is the same for every victim of one burst."""

    explosive: Row
    centre: Figure | Place
    room: Place | None
    setting: list[str]


def _site(world: World, charge: Charge) -> _Site:
    centre = charges.centre_of(world, charge)
    room, thrower = _room(world, centre), world.state.figures.get(charge.thrower or 0)
    if charge.beyond and not (thrower and _room(world, thrower) is room):
        room = None  # Off the map, one that was thrown at a building and missed is outside it.
    return _Site(charges.explosive_row(world, charge.explosive), centre, room, charge.setting)


def _victim(world: World, site: _Site, figure: Figure, distance: float) -> Victim:
    burst = explosives.burst_at(site.explosive, distance)
    line, room = between(world, site.centre, figure), _room(world, figure)
    walls = cover.walls_between(line)
    if not line.ends and room is not site.room:
        kinds = (cover.enclosure(world, each) for each in (site.room, room))
        walls = [cover.layer(kind.name, kind) for kind in kinds if kind]
    is_lying = figure.down or is_prone(world.book, figure.here.posture)
    behind = figure.here.behind if distance > 0 else None
    if behind and is_lying:
        walls.append(cover.named_layer(world, behind))
    applying = {
        _SOLID: walls and sum(wall.pf for wall in walls) >= burst.pen,
        "small room": room and room is site.room,
        "prone": is_lying,
        "under partial cover": distance > 0 and (line.cover or behind),
    }
    names = dict.fromkeys([*(name for name, does in applying.items() if does), *site.setting])
    conditions = [world.book[CONCUSSION][name] for name in names]
    return Victim(figure, distance, burst, tuple(walls), conditions)


def of(world: World, charge: Charge) -> Reach:
    people = (f for f in world.figures if f.role != "target" and not f.is_dead)
    distances = [(figure, charges.distance(world, charge, figure)) for figure in people]
    unplaced = [figure for figure, length in distances if length is None]
    near = [(f, length) for f, length in distances if length is not None and length <= REACH]
    if not near:
        return Reach([], unplaced)
    site = _site(world, charge)
    return Reach([_victim(world, site, figure, length) for figure, length in near], unplaced)
