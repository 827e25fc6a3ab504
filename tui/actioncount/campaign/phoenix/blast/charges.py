"""Where a charge lies, how far that is from each figure, and who sees it there."""

from actioncount.campaign.phoenix.between import between
from actioncount.campaign.phoenix.map import facing, ground
from actioncount.campaign.play import World
from actioncount.campaign.records.attacks import Charge
from actioncount.campaign.state import Figure, Place
from actioncount.errors import Refusal
from actioncount.geometry import hexes
from actioncount.geometry.hexes import Hex
from actioncount.rules.phoenix import explosives
from actioncount.rules.phoenix.armoury import CONTACT
from actioncount.rules.tables import Row
from actioncount.text import count


def explosive_row(world: World, name: str) -> Row:
    if (row := explosives.find(world.book, name)) is None:
        raise Refusal(
            f'There are no figures for the {name}: `define warhead "{name}" like M79 HE`, say.'
        )
    return row


def pin(charge: Charge, figure: Figure) -> None:
    """Note where the figure that it lands by is now, so that it stays put if they walk off."""
    charge.walked, charge.place = figure.here.walked, figure.here.place


def _anchor(world: World, charge: Charge) -> tuple[Figure | Place, bool]:
    """Return what it lies by, and whether that has since gone elsewhere."""
    anchor = world.named(charge.anchor or 0)
    if isinstance(anchor, Place) or charge.contact:
        return anchor, False
    if anchor.here.place == charge.place:
        return anchor, not charge.place and anchor.here.walked > charge.walked
    return (world.scene.places[charge.place], False) if charge.place else (anchor, True)


def hex_of(world: World, charge: Charge) -> Hex | None:
    """A charge that is in contact with someone moves with them."""
    bearer = world.state.figures.get(charge.anchor or 0) if charge.contact else None
    return bearer.here.hex if bearer else charge.hex


def centre_of(world: World, charge: Charge) -> Figure | Place:
    return ground.spot_at(at) if (at := hex_of(world, charge)) else _anchor(world, charge)[0]


def distance(world: World, charge: Charge, figure: Figure) -> float | None:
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
    if figure.id == charge.thrower:
        return abs(length + charge.beyond)
    return max(length, abs(charge.beyond))


def where_text(world: World, charge: Charge) -> str:
    name = centre_of(world, charge).name
    if not charge.beyond:
        return f"at {name}"
    way = "past" if charge.beyond > 0 else "short of"
    return f"{count(abs(charge.beyond), 'hex', 'hexes')} {way} {name}"


def is_seen_by(world: World, charge: Charge, viewer: Figure) -> bool:
    """Something that lands within a hex is noticed even from behind."""
    if charge.is_hidden or not viewer.able:
        return False
    if not (charge.hex and viewer.here.hex):
        return charge.anchor in (viewer.id, viewer.here.place) and charge.anchor is not None
    is_near = hexes.distance(charge.hex, viewer.here.hex) <= 1
    is_faced = is_near or facing.is_in_view(world, viewer, charge.hex)
    return is_faced and between(world, viewer, ground.spot_at(charge.hex)).has_sight


def told_to_onlookers(world: World, charge: Charge, deed: str) -> dict[int, str]:
    where = f"at {hexes.text(charge.hex)}" if charge.hex else "close by"
    return {pc.id: f"{deed} {where}" for pc in world.party if is_seen_by(world, charge, pc)}
