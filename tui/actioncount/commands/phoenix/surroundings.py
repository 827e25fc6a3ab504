"""Verbs for what surrounds the characters: places, ranges, light and background noise."""

from actioncount.campaign.geography import place_named, range_key
from actioncount.campaign.phoenix.senses.situation import LIGHT_LEVELS
from actioncount.campaign.play import Play, World
from actioncount.campaign.state import Figure, Place
from actioncount.commands.parser.reader import Reader, Unfinished
from actioncount.commands.parser.verb import Args, Slot, Topic, choice, keyword
from actioncount.commands.phoenix import context
from actioncount.commands.phoenix.characters import read_place_name
from actioncount.commands.shared import who
from actioncount.commands.shared.slots import read_row, row_names
from actioncount.errors import Refusal
from actioncount.rules.phoenix.catalog import BACKGROUND, BARRIER, VISIBILITY
from actioncount.rules.phoenix.sight import hexes_text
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
_FROM = Slot("WHO|PLACE", who.read_figure_or_place)
_TO = Slot("WHO|PLACE", lambda reader: (reader.skip("to"), who.read_figure_or_place(reader))[1])
_HEXES = Slot("HEXES", context.read_hexes)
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
        "setup", f"{place.name}{note}: {', '.join(map(_valued, rows)) or 'open and quiet'}", place
    )


def _covers(world: World, end: Figure | Place, identifier: int) -> bool:
    figure = world.state.figures[identifier]
    return end is figure or end is world.place_of(figure)


@SURROUNDINGS.verb(
    "range",
    "Give the distance between two places or characters",
    _FROM,
    _TO,
    _HEXES,
    examples=["range gate hut 10", "range donovan guard1 25"],
)
def _range(play: Play, args: Args) -> None:
    first, second, hexes = args[_FROM], args[_TO], args[_HEXES]
    if first is second:
        raise Refusal(f"Both ends are {first.name}: name two different ones.")
    play.scene.ranges[range_key(first.id, second.id)] = hexes
    play.log("setup", f"{first.name} to {second.name}: {hexes_text(hexes)}", first, second)
    # A range typed when an attempt or an aim began must not outlive a newer one.
    for figure in play.figures:
        here = figure.here
        for aim in filter(None, [here.attempt, *(task.shot for task in here.tasks)]):
            for near, far in ((first, second), (second, first)):
                if _covers(play, near, figure.id) and _covers(play, far, aim.target):
                    aim.context.hexes = None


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
    play.log("setup", f"Light: {', '.join(_valued(play.book[VISIBILITY][name]) for name in names)}")


@SURROUNDINGS.verb(
    "ambient",
    "Set the background noise of the whole scene",
    _AMBIENT,
    examples=["ambient rain and wind", "ambient none"],
)
def _ambient(play: Play, args: Args) -> None:
    play.scene.ambient = name = args[_AMBIENT]
    play.log(
        "setup", f"Ambient: {_valued(play.book[BACKGROUND][name]) if name else 'dead silence'}"
    )
