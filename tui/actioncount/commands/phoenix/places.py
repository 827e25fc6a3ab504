"""The verb that makes a place, and gives it an area, walls, ground and light."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import partial

from actioncount import limits
from actioncount.campaign.entry import EventKind
from actioncount.campaign.phoenix import places
from actioncount.campaign.phoenix.map import positions, sketching
from actioncount.campaign.phoenix.map.positions import Position
from actioncount.campaign.phoenix.senses.situation import HEARING, SHOTS, SIGHT
from actioncount.campaign.play import Play, World
from actioncount.campaign.state import Place
from actioncount.commands.parser.args import Args
from actioncount.commands.parser.reader import Reader
from actioncount.commands.parser.verb import Slot, Topic, choice, keyword
from actioncount.commands.phoenix.characters import read_place_name
from actioncount.commands.phoenix.context import general_light
from actioncount.commands.phoenix.map.building import read_radius, wall_kinds
from actioncount.commands.phoenix.map.positions import at_hex, at_position, read_position
from actioncount.commands.phoenix.surroundings import SURROUNDINGS
from actioncount.commands.shared.slots import row_names
from actioncount.errors import Refusal
from actioncount.geometry import hexes
from actioncount.geometry.areas import Area, rectangle
from actioncount.rules.phoenix.catalog import BACKGROUND, BARRIER, MOVE
from actioncount.rules.phoenix.sight import LIGHT_LEVELS

PLACES = Topic(SURROUNDINGS.name)
_SENSES = {sense: sense for sense in (SIGHT, HEARING, SHOTS)}
_ground = row_names(MOVE, lambda row: row.cells["group"] not in ("direction", "stance", "injury"))


@dataclass(frozen=True)
class Feature:
    """A row of some table, and the field of a place that holds it."""

    field: str
    row: str


def _features(world: World) -> dict[str, Feature]:
    """Where a phrase is both a barrier and a kind of wall, it is the wall."""
    sources = (
        ("barriers", row_names(BARRIER)),
        ("backgrounds", row_names(BACKGROUND)),
        ("ground", _ground),
        ("light", general_light),
        ("wall", wall_kinds),
    )
    rows = {
        phrase: Feature(field, row)
        for field, names in sources
        for phrase, row in names(world).items()
    }
    return rows | {"high": Feature("high", "")}


def _rivals(world: World, feature: Feature) -> list[str]:
    """Return the rows that a new one takes the place of."""
    if feature.field == "light" and feature.row in LIGHT_LEVELS:
        return list(LIGHT_LEVELS)
    group = world.book[MOVE][feature.row].cells["group"] if feature.field == "ground" else ""
    if group not in ("", "other"):
        return [row.name for row in world.book[MOVE] if row.cells["group"] == group]
    return [feature.row]


def _give(world: World, place: Place, feature: Feature, wanted: bool) -> None:
    if feature.field == "high":
        place.high = wanted
    elif feature.field == "wall":
        place.wall = feature.row if wanted else ""
        place.barriers = [name for name in place.barriers if name != feature.row]
    else:
        gone = _rivals(world, feature) if wanted else [feature.row]
        kept = [name for name in getattr(place, feature.field) if name not in gone]
        setattr(place, feature.field, [*kept, feature.row] if wanted else kept)


def _wall_from_barrier(world: World, place: Place) -> None:
    """A barrier that is also a kind of wall becomes the place's wall once it is on the map."""
    kinds = wall_kinds(world)
    barrier = next((name for name in place.barriers if name in kinds), None)
    if barrier and not place.wall:
        _give(world, place, Feature("wall", barrier), wanted=True)


Change = Callable[[Play, Place], None]


def _read_removal(reader: Reader) -> Change:
    if reader.skip("hex", "area"):
        return lambda play, place: positions.shape(play, place, None)
    if reader.skip("modifier", "modifiers"):
        return lambda _, place: place.modifiers.clear()
    feature = reader.pick("something that a place has", _features(reader.world))
    return partial(_give, feature=feature, wanted=False)


def _read_modifier(reader: Reader) -> Change:
    value = reader.whole("a modifier", -limits.MODIFIER, limits.MODIFIER)
    sense = reader.pick("sight, hearing or shots", _SENSES)

    def change(_: Play, place: Place) -> None:
        others = {other: n for other, n in place.modifiers.items() if other != sense}
        place.modifiers = others | ({sense: value} if value else {})

    return change


def _at_extent(reader: Reader) -> bool:
    ahead = reader.peek() in ("at", "from") and (at_hex(reader, 1) or reader.at_number(1))
    return ahead or at_position(reader)


def _read_extent(reader: Reader) -> tuple[Position, Position | None]:
    reader.skip("at", "from")
    first = read_position(reader)
    return first, read_position(reader) if reader.skip("to") else None


def _area(play: Play, place: Place, args: Args) -> Area | None:
    """Return the area that the line gives, if it gives one."""
    extent, radius = args.get(_EXTENT), args.get(_RADIUS)
    if extent is None:
        return None if radius is None else Area(positions.required_hex(place), radius=radius)
    first, second = extent
    if second is None:
        return Area(positions.resolve(play, first), radius=radius or 0)
    if radius is not None:
        raise Refusal("A place is a rectangle or has a radius: keep one.")
    return rectangle(positions.resolve(play, first), positions.resolve(play, second))


_PLACE = Slot("PLACE", read_place_name)
_EXTENT = Slot(
    "HEX [to HEX]",
    _read_extent,
    "such as 12,7, a rectangle 19,8 to 22,12, or 10 east of gate",
    fits=_at_extent,
    label="Hex or rectangle",
)
_RADIUS = keyword(
    "radius HEXES", "all within so many hexes of its own", partial(read_radius, most=hexes.LAST)
)
_FEATURE = choice(
    "FEATURE",
    "a kind of wall (`table wall`), a barrier, a background, ground from 7A, "
    "light or smoke from 4C, or high",
    _features,
    repeats=True,
    label="Features",
)
_MODIFIER = Slot(
    "+N|-N on SENSE",
    _read_modifier,
    "on rolls against those in it",
    fits=Reader.at_signed_number,
    repeats=True,
    label="Modifier",
)
_WITHOUT = keyword(
    "no WHAT",
    "take away a feature, its `hex` or its `modifiers`",
    _read_removal,
    repeats=True,
    label="Take away",
)


@PLACES.verb(
    "place",
    "Make a place or change it: where it is, its walls, ground, light and noise",
    _PLACE,
    options=[_EXTENT, _RADIUS, _FEATURE, _MODIFIER, _WITHOUT],
    examples=[
        "place hut light wall conversation",
        "place hut no conversation",
        "place barn 19,8 to 22,12 log wall no moon",
        "place thicket 10 east of shed radius 3 dense brush -6 on sight",
    ],
)
def _place(play: Play, args: Args) -> None:
    name, note = args[_PLACE]
    place = places.place_named(play, name)
    for feature in args.all(_FEATURE):
        _give(play, place, feature, wanted=True)
    for change in args.all(_MODIFIER, _WITHOUT):
        change(play, place)
    if area := _area(play, place, args):
        _wall_from_barrier(play, place)
        positions.shape(play, place, area)
    if place.area:
        sketching.outline(play, place.area)
    features = ", ".join(places.features(play, place)) or "open and quiet"
    play.log(EventKind.SETUP, f"{place.name}{note}: {features}", place)
