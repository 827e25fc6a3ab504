"""Verbs for what characters do on the map, beyond moving: patrols, turns and doors."""

from actioncount.campaign.phoenix import movement
from actioncount.campaign.phoenix.map import doors, facing
from actioncount.campaign.phoenix.map.journeys import Goal
from actioncount.campaign.phoenix.map.positions import Position
from actioncount.campaign.phoenix.senses import forecast
from actioncount.campaign.play import Play
from actioncount.campaign.records.moves import Deed
from actioncount.commands.parser.args import Args
from actioncount.commands.parser.reader import Reader
from actioncount.commands.parser.verb import Seated, Slot, Topic, anything_left
from actioncount.commands.phoenix.map import positions
from actioncount.commands.phoenix.map.building import MAP
from actioncount.commands.phoenix.movement import GOING, typed_going
from actioncount.commands.shared import who
from actioncount.commands.shared.who import GROUP
from actioncount.errors import Refusal

ACTIONS = Topic(MAP.name)

_STOPS = Slot(
    "A to B [to C...]",
    positions.read_spots,
    "hexes or places; one alone means there and back",
    label="Route",
)


@ACTIONS.verb(
    "patrol",
    "Walk a round until given other orders, or until the walker notices something",
    GROUP,
    _STOPS,
    options=[GOING],
    examples=["patrol rover 40,10 to 40,18 to 34,18"],
)
def _patrol(play: Play, args: Args) -> None:
    stops = [positions.goal_of(play, stop) for stop in args[_STOPS]]
    walkers = who.able(args[GROUP])
    for walker in walkers:
        movement.patrol(play, walker, stops, typed_going(play, args))
    forecast.foretell(play, walkers)


_WAY = Slot("DIRECTION|toward X|around", positions.read_way, label="Which way")


@ACTIONS.verb(
    "turn",
    "Turn to face another way, at table 7B's cost",
    GROUP,
    _WAY,
    examples=["turn rover north", "turn rover toward shed"],
    seated=Seated(["turn north", "turn toward b", "turn around"]),
)
def _turn(play: Play, args: Args) -> None:
    for figure in who.able(args[GROUP]):
        then = movement.ready_for_orders(play, figure).state.figures[figure.id]
        facing.declare_turn(play, figure, then.here.facing, args[_WAY](play, then))


def _read_door(reader: Reader) -> Position | Goal | None:
    for word in ("in", "down", "the", "door", "at"):
        reader.skip(word)
    return None if reader.done else positions.read_position(reader)


_DOOR = Slot(
    "HEX", _read_door, "which door, if there are several", fits=anything_left, label="Which door"
)


def _door_verb(deed: Deed, summary: str, example: str) -> None:
    @ACTIONS.verb(
        deed, summary, GROUP, _DOOR, examples=[example], seated=Seated([deed, f"{deed} 30,21"])
    )
    def _work_door(play: Play, args: Args) -> None:
        spot, (figure, *others) = args.get(_DOOR), who.able(args[GROUP])
        if others:
            raise Refusal(f"One is enough for a door: name {figure.name} or another.")
        named = positions.hex_of(play, spot) if spot else None
        doors.declare(play, movement.ready_for_orders(play, figure), figure, deed, named)


_door_verb("open", "Open a door within a hex, at table 7B's cost", "open rover")
_door_verb("shut", "Shut a door within a hex", "shut keeper")
_door_verb("kick", "Kick in a door within a hex, even a locked one", "kick rover 30,21")
