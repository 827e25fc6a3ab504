"""The verbs for moving, sneaking and hiding."""

from functools import partial
from typing import NamedTuple

from actioncount.campaign.phoenix import movement
from actioncount.campaign.phoenix.map.journeys import Goal, MoveOrder
from actioncount.campaign.phoenix.map.positions import Position
from actioncount.campaign.phoenix.places import place_named
from actioncount.campaign.phoenix.ruleset import STEALTH
from actioncount.campaign.phoenix.senses import forecast, safest, stealth
from actioncount.campaign.play import Play, World
from actioncount.campaign.records.moves import Heading
from actioncount.campaign.state import Figure
from actioncount.commands.parser.args import Args
from actioncount.commands.parser.reader import Reader
from actioncount.commands.parser.verb import Read, Seated, Slot, Topic, choice, flag, keyword
from actioncount.commands.phoenix.characters import read_place_name
from actioncount.commands.phoenix.distances import at_distance, read_length
from actioncount.commands.phoenix.map import positions
from actioncount.commands.shared import who
from actioncount.commands.shared.slots import row_names
from actioncount.commands.shared.tasks import TASKS
from actioncount.commands.shared.who import GROUP, NAMES
from actioncount.errors import Refusal
from actioncount.rules.phoenix.catalog import MOVE
from actioncount.rules.phoenix.sight import CROUCHED
from actioncount.rules.tables import Row
from actioncount.text import fold

MOVEMENT = Topic(TASKS.name)
_GAITS = ("direction", "stance")


class _Course(NamedTuple):
    heading: Heading
    where: Position | Goal | str
    """A name is that of a place, which may be new."""
    note: str = ""


def _read_course(heading: Heading, reader: Reader) -> _Course:
    return _Course(heading, positions.read_spot(reader))


def _read_destination(reader: Reader) -> _Course:
    """Going to a character is going toward them, since that is no place to be at."""
    if positions.at_position(reader):
        return _read_course("to", reader)
    start, world = reader.index, reader.world
    if not world.actor:
        reader.offers.append((start, who.figures_by_name(world)))
    if not (world.actor or all(mover.here.hex for mover in reader.args[GROUP])):
        name, note = read_place_name(reader)
        if not any(fold(figure.name) == fold(name) for figure in world.figures):
            return _Course("to", name, note)
        reader.index = start
    goal = who.read_figure_or_place(reader)
    return _Course("toward" if isinstance(goal, Figure) else "to", goal)


_TOWARD, _AWAY = partial(_read_course, "toward"), partial(_read_course, "away from")


# These are also the starts of rows of 7A, but `move ann back to hut` is not walking backward.
_LEADS = ("", "back ", "down ", "up ", "over ", "out ")


def _headings(_: World) -> dict[str, Read[_Course]]:
    return {
        **{f"{lead}{word}": _read_destination for lead in _LEADS for word in ("to", "into")},
        **{f"{lead}{word}": _TOWARD for lead in _LEADS for word in ("toward", "towards")},
        "away from": _AWAY,
    }


def _at_bare_hex(reader: Reader) -> bool:
    """On the map 12,100 is a hex, and off it a number of them."""
    return positions.at_hex(reader) and any(mover.here.hex for mover in reader.args[GROUP])


def _read_via(reader: Reader) -> list[Position | Goal]:
    stops = [positions.read_spot(reader)]
    while reader.skip("and", "then") or positions.at_hex(reader):
        stops.append(positions.read_spot(reader))
    return stops


def _ways_of_going(world: World) -> dict[str, str]:
    """A player chooses her gait, but not the ground."""
    return row_names(MOVE, lambda row: not world.actor or row.cells["group"] in _GAITS)(world)


_HEXES = Slot(
    "HEXES",
    read_length,
    "in hexes, yards, feet or metres; by default, the whole way",
    fits=lambda reader: at_distance(reader) and not _at_bare_hex(reader),
    label="Distance",
)
GOING = choice(
    "HOW",
    "rows of 7A, such as backward or dense brush; a gait such as belly crawl sets the posture",
    _ways_of_going,
    repeats=True,
    label="Gait or ground",
)
_GOAL: Slot[_Course] = Slot(
    "to X|toward X|away from X",
    partial(_read_course, "to"),
    "a place, a character or a hex",
    _headings,
    fits=_at_bare_hex,
    label="Where to",
)
_DIRECTION = choice(
    "DIRECTION", "on the map, such as north or southwest", lambda _: positions.BEARINGS
)
_VIA = keyword("via HEX...", "on the map, hexes to pass on the way", _read_via, label="By way of")


_SAFEST = flag(
    "safest", "on the map, by the route least likely to be noticed", label="Safest route"
)
_OPTIONS = (_HEXES, _DIRECTION, GOING, _GOAL, _VIA, _SAFEST)


def typed_going(world: World, args: Args) -> list[Row]:
    return [world.book[MOVE][name] for name in dict.fromkeys(args.all(GOING))]


@MOVEMENT.verb(
    "move",
    "Queue a move at table 7A's cost, by the cheapest route on the map; its pace counts as speed",
    GROUP,
    options=_OPTIONS,
    examples=[
        "move josey to hut",
        "move josey 4 low crouch light brush toward guard1",
        "move donovan 20 yards away from hut",
        "move rover to 40,12 via 33,14",
        "move rover 6 north belly crawl",
    ],
    seated=Seated(
        ["move to 12,7", "move 6 north belly crawl", "move 4 toward b"],
        _OPTIONS,
        "Move by the shortest way that you know of; unseen ground is taken to be open",
    ),
)
def _move(play: Play, args: Args) -> None:
    _go(play, args, sneaks=False)


@MOVEMENT.verb(
    "sneak",
    "Move at a low crouch or lower, with Stealth off every roll to see or hear the mover",
    GROUP,
    options=_OPTIONS,
    examples=[
        "sneak josey to hut",
        "sneak rover to 40,12 safest",
        "sneak rover 6 north belly crawl",
    ],
    seated=Seated(
        ["sneak to 12,7", "sneak to 12,7 safest", "sneak 6 north belly crawl"],
        _OPTIONS,
        "Move at a low crouch or lower, using your Stealth",
    ),
)
def _sneak(play: Play, args: Args) -> None:
    _go(play, args, sneaks=True)


@MOVEMENT.verb(
    "hide",
    "Stay put, with Stealth off every roll to be noticed, until an attack or an upright move",
    NAMES,
    examples=["hide josey"],
    seated=Seated(
        ["hide"], summary="Stay put, using your Stealth, until you attack or move upright"
    ),
)
def _hide(play: Play, args: Args) -> None:
    group = who.able(args[NAMES])
    for figure in [f for f in group if f.here.tasks or not f.here.hiding] or group[:1]:
        stealth.hide(play, figure)


def _go(play: Play, args: Args, sneaks: bool) -> None:
    if _GOAL in args and _DIRECTION in args:
        raise Refusal("A move has a direction or a goal: keep one.")
    heading, where, note = args.get(_GOAL) or _Course("to", "")
    goal: Goal | None = None
    if where:
        goal = (
            place_named(play, where) if isinstance(where, str) else positions.goal_of(play, where)
        )
    via = tuple(positions.hex_of(play, stop) for stop in args.get(_VIA) or ())
    going = typed_going(play, args)
    if sneaks and not any(row.cells["posture"] for row in going):
        going.append(play.book[MOVE][CROUCHED])
    order = MoveOrder(args.get(_HEXES), going, goal, heading, args.get(_DIRECTION), via, sneaks)
    movers = who.able([figure for figure in args[GROUP] if figure is not goal] or args[GROUP])
    for mover in movers:
        movement.declare(
            play, mover, safest.choose(play, mover, order) if _SAFEST in args else order
        )
        if sneaks and STEALTH not in mover.skills:
            play.events[-1].text += f"; {stealth.worth_text(play, mover)}"
    play.events[-1].text += note
    forecast.foretell(play, movers)
