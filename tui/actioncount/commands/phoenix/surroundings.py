"""Verbs for what surrounds the characters: places, ranges, light and background noise."""

from actioncount.campaign.entry import EventKind
from actioncount.campaign.phoenix import ranges
from actioncount.campaign.phoenix.places import place_named
from actioncount.campaign.play import Play, World
from actioncount.commands.parser.args import Args
from actioncount.commands.parser.reader import Reader, Unfinished
from actioncount.commands.parser.verb import Slot, Topic, choice, keyword
from actioncount.commands.phoenix import context
from actioncount.commands.phoenix.characters import read_place_name
from actioncount.commands.phoenix.distances import read_range
from actioncount.commands.shared import who
from actioncount.commands.shared.slots import read_row, row_names
from actioncount.rules.phoenix.catalog import BACKGROUND, BARRIER, VISIBILITY
from actioncount.rules.phoenix.sight import LIGHT_LEVELS, hexes_text
from actioncount.rules.tables import Row

SURROUNDINGS = Topic("Places and light")


def _features(world: World) -> dict[str, tuple[str, str]]:
    """Return each phrase with the field of a place that it belongs to, and its row."""
    return {
        phrase: (field, name)
        for field, table in (("barriers", BARRIER), ("backgrounds", BACKGROUND))
        for phrase, name in row_names(table)(world).items()
    }


def _valued(row: Row) -> str:
    part = row.part()
    return f"{row.name} {'~' if part.estimate else ''}{part.value:+}"


def _read_ambient(reader: Reader) -> str:
    if reader.match("none", {"none": True}, exact=True):
        return ""
    return read_row(reader, BACKGROUND, "a background")


_PLACE = Slot("PLACE", read_place_name)
_FEATURE = choice(
    "BARRIER|BACKGROUND", "such as light wall, or conversation", _features, repeats=True
)
_WITHOUT = keyword(
    "no WHAT",
    "take one away",
    lambda r: r.pick("a barrier or a background", _features(r.world)),
    repeats=True,
)
_FROM = Slot("WHO|PLACE", who.read_figures_or_places)
_TO = Slot("WHO|PLACE", who.read_figures_or_places)
_HEXES = Slot("HEXES", read_range, "or a number of yards, feet or metres")
_AMBIENT = Slot("BACKGROUND|none", _read_ambient)


@SURROUNDINGS.verb(
    "place",
    "Make a place, and give it barriers and background noise",
    _PLACE,
    options=[_FEATURE, _WITHOUT],
    examples=["place hut light wall conversation", "place hut no conversation"],
)
def _place(play: Play, args: Args) -> None:
    name, note = args[_PLACE]
    place = place_named(play, name)
    for field, row in args.all(_FEATURE) + args.all(_WITHOUT):
        kept = [other for other in getattr(place, field) if other != row]
        setattr(place, field, kept + ([row] if (field, row) not in args.all(_WITHOUT) else []))
    rows = [play.book[BARRIER][row] for row in place.barriers]
    rows += [play.book[BACKGROUND][row] for row in place.backgrounds]
    play.log(
        EventKind.SETUP,
        f"{place.name}{note}: {', '.join(map(_valued, rows)) or 'open and quiet'}",
        place,
    )


@SURROUNDINGS.verb(
    "range",
    "Give the distance between two places or characters",
    _FROM,
    _TO,
    _HEXES,
    examples=["range gate hut 10", "range donovan guard1 25", "range party hut 60 yards"],
)
def _range(play: Play, args: Args) -> None:
    near, far, hexes = args[_FROM], args[_TO], args[_HEXES]
    ranges.give(play, who.pairs(near, far, "is at both ends: name two different ones"), hexes)
    text = f"{who.names(near)} to {who.names(far)}: {hexes_text(hexes)}"
    play.log(EventKind.SETUP, text, *near, *far)


@SURROUNDINGS.verb(
    "light",
    "Set the scene's visibility; its rows add",
    options=[context.LIGHT],
    examples=["light full moon", "light dusk fog", "light good"],
)
def _light(play: Play, args: Args) -> None:
    if not (names := context.one_light_level(args.all(context.LIGHT))):
        raise Unfinished("a row of table 4C")
    level = next((name for name in play.scene.light if name in LIGHT_LEVELS), None)
    if level and not any(name in LIGHT_LEVELS for name in names):
        play.remarks.append(f"That ends the {level}: `light {level} {' '.join(names)}` keeps it.")
    play.scene.light = names
    play.log(
        EventKind.SETUP,
        f"Light: {', '.join(_valued(play.book[VISIBILITY][name]) for name in names)}",
    )


@SURROUNDINGS.verb(
    "ambient",
    "Set the background noise of the whole scene",
    _AMBIENT,
    examples=["ambient rain and wind", "ambient none"],
)
def _ambient(play: Play, args: Args) -> None:
    play.scene.ambient = name = args[_AMBIENT]
    play.log(
        EventKind.SETUP,
        f"Ambient: {_valued(play.book[BACKGROUND][name]) if name else 'dead silence'}",
    )
