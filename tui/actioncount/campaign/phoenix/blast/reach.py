"""Who is within reach of an explosive, and what it would do to each."""

from collections.abc import Sequence
from typing import Any, NamedTuple

from actioncount.campaign.phoenix.between import between
from actioncount.campaign.phoenix.fire import cover
from actioncount.campaign.phoenix.map import ground, sketching
from actioncount.campaign.play import Play, World
from actioncount.campaign.records.attacks import Charge
from actioncount.campaign.state import Figure, Place
from actioncount.errors import Refusal
from actioncount.geometry import hexes
from actioncount.geometry.areas import Area
from actioncount.geometry.hexes import Hex
from actioncount.rules.phoenix import explosives, hits
from actioncount.rules.phoenix.armoury import CONCUSSION, CONTACT
from actioncount.rules.phoenix.explosives import REACH, Burst
from actioncount.rules.phoenix.hits import Layer, Shelter
from actioncount.rules.phoenix.postures import height_of
from actioncount.rules.phoenix.sight import hexes_text
from actioncount.rules.tables import Row
from actioncount.rules.working import percent
from actioncount.text import count, roll_call

_SOLID = "behind solid cover"


class Victim(NamedTuple):
    figure: Figure
    distance: float
    burst: Burst
    walls: tuple[Layer, ...]
    rows: list[Row]
    """Of table 5B."""

    @property
    def concussion(self) -> int:
        return explosives.concussion(self.burst.concussion, self.rows)

    @property
    def is_shielded(self) -> bool:
        return any(row.name == _SOLID for row in self.rows)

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

    @property
    def nearest_first(self) -> list[Victim]:
        return sorted(self.victims, key=lambda victim: victim.distance)


def explosive(world: World, name: str) -> Row:
    if (row := explosives.find(world.book, name)) is None:
        raise Refusal(
            f'There are no figures for the {name}: `define warhead "{name}" like M79 HE`, say.'
        )
    return row


def spot_at(at: Hex) -> Place:
    return Place(0, hexes.text(at), area=Area(at))


def pin(charge: Charge, figure: Figure) -> None:
    """Note how its anchor stands as it lands, so that it does not follow him about."""
    charge.walked, charge.place = figure.here.walked, figure.here.place


def _anchor(world: World, charge: Charge) -> tuple[Figure | Place, bool]:
    """Return what it lies by, and whether that has since gone elsewhere."""
    anchor = world.named(charge.anchor or 0)
    if isinstance(anchor, Place) or charge.contact or anchor.here.place == charge.place:
        has_walked = isinstance(anchor, Figure) and anchor.here.walked > charge.walked
        return anchor, has_walked and not (charge.contact or charge.place)
    return (world.scene.places[charge.place], False) if charge.place else (anchor, True)


def hex_of(world: World, charge: Charge) -> Hex | None:
    """One that touches someone goes with them."""
    bearer = world.state.figures.get(charge.anchor or 0) if charge.contact else None
    return bearer.here.hex if bearer else charge.hex


def centre_of(world: World, charge: Charge) -> Figure | Place:
    return spot_at(at) if (at := hex_of(world, charge)) else _anchor(world, charge)[0]


def _distance(world: World, charge: Charge, figure: Figure) -> float | None:
    """Off the map, a miss is known to be short or long only as its thrower sees it."""
    if charge.contact and figure.id == charge.anchor:
        return CONTACT
    if at := hex_of(world, charge):
        return hexes.distance(at, figure.here.hex) if figure.here.hex else None
    anchor, has_gone = _anchor(world, charge)
    if figure is anchor:
        return max(abs(charge.beyond), figure.here.walked - charge.walked)
    if has_gone or (length := between(world, anchor, figure).hexes) is None:
        return None
    return (
        abs(length + charge.beyond)
        if figure.id == charge.thrower
        else max(length, abs(charge.beyond))
    )


def _room(world: World, thing: Figure | Place) -> Place | None:
    at = ground.hex_of(thing)
    places = ground.places_at(world, at) if at else [world.place_of(thing)]
    kinds = ((place, cover.enclosure(world, place)) for place in places)
    return next((place for place, kind in kinds if kind and kind.cells["sight"] == "blocks"), None)


def _room_of_burst(world: World, charge: Charge) -> Place | None:
    """Off the map, one that was thrown at a building and missed is outside it."""
    room, thrower = (
        _room(world, centre_of(world, charge)),
        world.state.figures.get(charge.thrower or 0),
    )
    return None if charge.beyond and not (thrower and _room(world, thrower) is room) else room


def _victim(world: World, charge: Charge, figure: Figure, distance: float) -> Victim:
    burst = explosives.burst_at(explosive(world, charge.explosive), distance)
    line, rooms = (
        between(world, centre_of(world, charge), figure),
        (_room_of_burst(world, charge), _room(world, figure)),
    )
    walls = cover.walls_between(line)
    if not line.ends and rooms[0] is not rooms[1]:
        walls = [
            cover.layer(kind.name, kind) for room in rooms if (kind := cover.enclosure(world, room))
        ]
    is_prone = figure.down or height_of(world.book, figure.here.posture) == "prone"
    behind = figure.here.behind if distance > 0 else None
    if behind and is_prone:
        walls.append(cover.layer(behind, cover.named(world, behind)))
    applying = {
        _SOLID: walls and sum(wall.pf for wall in walls) >= burst.pen,
        "small room": rooms[0] and rooms[0] is rooms[1],
        "prone": is_prone,
        "under partial cover": distance > 0 and (line.cover or behind),
    }
    names = dict.fromkeys([*(name for name, does in applying.items() if does), *charge.setting])
    return Victim(
        figure, distance, burst, tuple(walls), [world.book[CONCUSSION][name] for name in names]
    )


def of(world: World, charge: Charge) -> Reach:
    people = (f for f in world.figures if f.role != "target" and not f.is_dead)
    distances = [(figure, _distance(world, charge, figure)) for figure in people]
    near = (
        (figure, length) for figure, length in distances if length is not None and length <= REACH
    )
    return Reach(
        [_victim(world, charge, figure, length) for figure, length in near],
        [figure for figure, length in distances if length is None],
    )


def _prospect(victim: Victim) -> str:
    if victim.is_shielded:
        return f"{victim.figure.name} at {victim.distance:g}, shielded"
    number, chance = max(hits.hit_chances(victim.shrapnel).items())
    pieces = count(number, "piece") if chance == 1 else f"shrapnel {percent(100 * chance)}"
    where = "in contact" if victim.distance == CONTACT else f"at {victim.distance:g}"
    return f"{victim.figure.name} {where}: {victim.concussion:,}" + (
        f" and {pieces}" if chance else ""
    )


def _facts(victim: Victim) -> dict[str, Any]:
    pieces = sum(number * chance for number, chance in hits.hit_chances(victim.shrapnel).items())
    return {
        "who": victim.figure.name,
        "hexes": max(0, victim.distance),
        "concussion": victim.concussion,
        "shrapnel": round(pieces, 2),
    }


def describe(
    play: Play, world: World, charge: Charge, side: str, urgent: Sequence[str] = ()
) -> list[str]:
    """Return a preview's lines, with a warning for those of the given side; and draw the reach.

    `urgent` lines go before the list of victims, whose end a small screen cuts off.
    """
    reach = of(world, charge)
    play.fields["blast"] = [_facts(victim) for victim in reach.victims]
    if charge.hex:
        play.sketch.hexes.append(charge.hex)
        sketching.outline(play, Area(charge.hex, radius=REACH))
    at_risk = (
        v.figure for v in reach.victims if v.concussion or hits.hit_chances(v.shrapnel).get(0) != 1
    )
    friends = [figure.name for figure in at_risk if figure.side == side]
    prospects = "; ".join(map(_prospect, reach.nearest_first))
    lines = [f"Friends in reach: {roll_call(friends)}"] * bool(friends) + [*urgent]
    lines.append(
        f"Concussion: {prospects}" if prospects else f"Nobody is within {hexes_text(REACH)}"
    )
    return lines + [unplaced_text(reach)] * bool(reach.unplaced)


def unplaced_text(reach: Reach) -> str:
    return f"No distance for {roll_call([figure.name for figure in reach.unplaced])}, so left out"
