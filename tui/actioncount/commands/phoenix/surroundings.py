"""Verbs for what surrounds the characters: places, ranges, light and background noise."""

from actioncount.campaign.entry import EventKind
from actioncount.campaign.phoenix import ranges
from actioncount.campaign.phoenix.between import Between, between
from actioncount.campaign.phoenix.map import ground, sketching
from actioncount.campaign.phoenix.places import valued
from actioncount.campaign.play import Play
from actioncount.campaign.state import Figure, Place
from actioncount.commands.parser.args import Args
from actioncount.commands.parser.reader import Reader, Unfinished
from actioncount.commands.parser.verb import Slot, Topic, anything_left
from actioncount.commands.phoenix import context
from actioncount.commands.phoenix.distances import read_range
from actioncount.commands.phoenix.map.positions import at_hex, read_hex
from actioncount.commands.shared import who
from actioncount.commands.shared.slots import read_row
from actioncount.errors import Refusal
from actioncount.rules.phoenix.catalog import BACKGROUND, VISIBILITY
from actioncount.rules.phoenix.sight import LIGHT_LEVELS, hexes_text
from actioncount.text import listing

SURROUNDINGS = Topic("Places and light")


def _read_ambient(reader: Reader) -> str:
    if reader.match("none", {"none": True}, exact=True):
        return ""
    return read_row(reader, BACKGROUND, "a background")


def _read_ends(reader: Reader) -> list[Figure | Place]:
    if reader.peek() in ("from", "to") and at_hex(reader, 1):
        reader.take("a hex")
    if at_hex(reader):
        return [ground.spot_at(read_hex(reader))]
    return who.read_figures_or_places(reader)


_FROM = Slot("WHO|PLACE|HEX", _read_ends, label="Between")
_TO = Slot("WHO|PLACE|HEX", _read_ends, label="And")
_HEXES = Slot(
    "HEXES",
    read_range,
    "in hexes, yards, feet or metres; leave it out to be told",
    fits=anything_left,
    label="Distance",
)
_AMBIENT = Slot("BACKGROUND|none", _read_ambient)


def _answer(play: Play, line: Between) -> str:
    sketching.ray(play, line)
    length, cover = line.required_hexes(), line.cover
    words = [f"{hexes_text(length)} ({2 * length:g} yards)"]
    if line.ends:
        words.append(f"no sight: {line.obstacle}" if line.obstacle else "in sight")
    words += [cover.origin or cover.row] if cover and line.has_sight else []
    words += [valued(term.row) for term in line.light if term.origin and line.has_sight]
    if barriers := [valued(term.row) for term in line.barriers]:
        words.append(f"sound crosses {listing(barriers)}")
    play.fields |= {"hexes": length, "sight": line.has_sight, "cover": cover and cover.row}
    return f"{line.observer.name} to {line.subject.name}: {'; '.join(words)}"


@SURROUNDINGS.verb(
    "range",
    "Give the distance between two places or characters, or ask for it and for what lies between",
    _FROM,
    _TO,
    _HEXES,
    examples=[
        "range gate hut 10",
        "range donovan guard1 25",
        "range party hut 60 yards",
        "range rover keeper",
    ],
)
def _range(play: Play, args: Args) -> None:
    near, far, length = args[_FROM], args[_TO], args.get(_HEXES)
    pairs = who.pairs(near, far, "is at both ends: name two different ones")
    if length is None:
        play.only_looking = True
        play.remarks += [_answer(play, between(play, *pair)) for pair in pairs]
        return
    for first, second in pairs:
        if (line := between(play, first, second)).ends:
            raise Refusal(
                f"{first.name} and {second.name} are on the map, "
                f"{hexes_text(line.required_hexes())} apart: "
                "move one of them instead."
            )
        if not (first.id and second.id):
            raise Refusal("A range is given between characters or places, and not to a bare hex.")
    ranges.give(play, pairs, length)
    ends = {end.id for end in (*near, *far) if isinstance(end, Place)}
    set_out = (f for f in play.figures if f.here.outside and f.here.place in ends)
    if gone := [figure for figure in set_out if figure not in (*near, *far)]:
        play.remarks.append(
            f"That leaves out {who.names(gone)}, already on the way: give the range from "
            "where they are now, or `amend` the one that they set out by."
        )
    play.log(
        EventKind.SETUP, f"{who.names(near)} to {who.names(far)}: {hexes_text(length)}", *near, *far
    )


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
        f"Light: {', '.join(valued(play.book[VISIBILITY][name]) for name in names)}",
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
        f"Ambient: {valued(play.book[BACKGROUND][name]) if name else 'dead silence'}",
    )
