"""The verb for moving."""

from functools import partial
from typing import NamedTuple

from actioncount.campaign.phoenix import movement
from actioncount.campaign.phoenix.places import place_named
from actioncount.campaign.play import Play, World
from actioncount.campaign.records.phoenix import Heading
from actioncount.campaign.state import Figure, Place
from actioncount.commands.parser.args import Args
from actioncount.commands.parser.reader import Reader
from actioncount.commands.parser.verb import Read, Slot, Topic, choice
from actioncount.commands.phoenix.characters import read_place_name
from actioncount.commands.phoenix.distances import at_distance, read_length
from actioncount.commands.shared import who
from actioncount.commands.shared.slots import row_names
from actioncount.commands.shared.tasks import TASKS
from actioncount.commands.shared.who import GROUP
from actioncount.rules.phoenix.catalog import MOVE
from actioncount.text import fold

MOVEMENT = Topic(TASKS.name)


class Goal(NamedTuple):
    heading: Heading
    where: Figure | Place | str
    """A name is that of a place, which may be new."""
    note: str = ""


def _read_bearing(heading: Heading, reader: Reader) -> Goal:
    return Goal(heading, who.read_figure_or_place(reader))


def _read_destination(reader: Reader) -> Goal:
    """Going to a character is going toward them, since that is no place to be at."""
    start = reader.index
    name, note = read_place_name(reader)
    if any(fold(figure.name) == fold(name) for figure in reader.world.figures):
        reader.index = start
        return _read_bearing("toward", reader)
    return Goal("to", name, note)


_TOWARD, _AWAY = partial(_read_bearing, "toward"), partial(_read_bearing, "away from")


def _headings(_: World) -> dict[str, Read[Goal]]:
    return {
        **dict.fromkeys(("to", "into"), _read_destination),
        **dict.fromkeys(("toward", "towards"), _TOWARD),
        "away from": _AWAY,
    }


_HEXES = Slot(
    "HEXES", read_length, "or yards, feet or metres; by default, the whole way", fits=at_distance
)
_GOING = choice(
    "HOW",
    "rows of 7A, such as backward or dense brush; a gait such as belly crawl sets the posture",
    row_names(MOVE),
    repeats=True,
)
_GOAL: Slot[Goal] = Slot(
    "to PLACE|toward X|away from X", None, "that range changes with each hex", _headings
)


@MOVEMENT.verb(
    "move",
    "Queue a move at table 7A's cost; its pace counts as speed",
    GROUP,
    options=[_HEXES, _GOING, _GOAL],
    examples=[
        "move josey to hut",
        "move josey 4 low crouch light brush toward guard1",
        "move donovan 20 yards away from hut",
    ],
)
def _move(play: Play, args: Args) -> None:
    going = [play.book[MOVE][name] for name in dict.fromkeys(args.all(_GOING))]
    heading, where, note = args.get(_GOAL) or ("to", None, "")
    goal = place_named(play, where) if isinstance(where, str) else where
    movers = [figure for figure in args[GROUP] if figure is not goal] or args[GROUP]
    for mover in who.able(movers):
        movement.declare(play, mover, movement.Order(args.get(_HEXES), going, goal, heading))
    play.events[-1].text += note
