"""Opening, shutting and kicking in a door, and the noise that it makes."""

from msgspec.structs import replace

from actioncount.campaign import tasks
from actioncount.campaign.entry import EventKind
from actioncount.campaign.knowledge import to_player
from actioncount.campaign.phoenix.map import building, positions, walls
from actioncount.campaign.phoenix.map.walls import Piece
from actioncount.campaign.phoenix.senses import hearing
from actioncount.campaign.play import Play, World
from actioncount.campaign.records.context import Context
from actioncount.campaign.records.moves import Deed, DoorWork
from actioncount.campaign.records.senses import Noise
from actioncount.campaign.state import Figure
from actioncount.errors import Refusal
from actioncount.geometry import hexes
from actioncount.geometry.hexes import Hex
from actioncount.rules.phoenix.catalog import ACTION
from actioncount.text import listing, quoted

_ACTIONS = {"open": "open door", "shut": "open door", "kick": "kick door"}
_SOUNDS = {"open": "door opening", "shut": "door opening", "kick": "door kicked"}


def _hindrance(world: World, figure: Figure, door: Piece | None, deed: Deed) -> str | None:
    if door is None or not door.door:
        return "the door has gone"
    name, at = walls.piece_name(world, door), figure.here.hex
    if not at or not door.is_beside(at):
        return f"{name} is over a hex away"
    if (door.door == "open") != (deed == "shut"):
        return f"{name} is {'shut' if deed == 'shut' else 'open'} already"
    # A player may always try the handle again.
    is_barred = (door.door, deed) == ("locked", "open") and not world.actor
    return f"{name} would have to be kicked" if is_barred else None


def _choose(world: World, figure: Figure, deed: Deed, named: Hex | None) -> Piece:
    at = positions.required_hex(figure)
    found = [each for each in walls.nearby(world, named or at) if each.door and each.run.opening]
    if not found:
        where = hexes.text(named) if named else figure.name
        raise Refusal(f"There is no door within a hex of {where}.")
    fitting = [door for door in found if not _hindrance(world, figure, door, deed)]
    if named or not fitting:
        if hindrance := _hindrance(world, figure, found[0], deed):
            raise Refusal(f"{figure.name} can't {deed} it: {hindrance}.")
        return found[0]
    if len(fitting) > 1:
        lines = (f"`{deed} {quoted(figure.name)} {hexes.text(door.hex)}`" for door in fitting)
        raise Refusal(f"There are several doors there: {listing(lines, 'or')}.")
    return fitting[0]


def declare(play: Play, later: World, figure: Figure, deed: Deed, named: Hex | None) -> None:
    """`later` is the scene as it will be when the figure's other tasks are done."""
    door = _choose(later, later.state.figures[figure.id], deed, named)
    play.sketch.outlines.append(door.segment)
    cost = play.book[ACTION][_ACTIONS[deed]].whole("actions")
    number = door.run.opening.id if door.run.opening else 0
    tasks.enqueue(play, figure, DoorWork(f"{deed} door", cost, door=number, deed=deed, at=door.hex))


def before_action(play: Play, figure: Figure, work: DoorWork) -> None:
    door = building.piece_of(play, work.door)
    if hindrance := _hindrance(play, figure, door, work.deed):
        is_at_hand = door and figure.here.hex and door.is_beside(figure.here.hex)
        if door and is_at_hand:
            learn_if_locked(figure, door)
        found = f"it is {door.door}" if door and door.door and is_at_hand else ""
        tasks.cancel(play, figure, [work], hindrance, found)


def learn_if_locked(figure: Figure, found: Piece) -> None:
    """A locked door looks shut until it is tried."""
    if figure.is_pc and found.run.opening and found.door == "locked":
        figure.here.doors_seen[found.run.opening.id] = "locked"


def swing(world: World, work: DoorWork) -> None:
    building.set_door(world, work.door, "shut" if work.deed == "shut" else "open")


def finish(play: Play, figure: Figure, work: DoorWork) -> None:
    swing(play, work)
    hearing.sound_by_itself(play, Noise(figure.id, _SOUNDS[work.deed], Context()))


def open_in_passing(play: Play, mover: Figure, door: Piece) -> None:
    if opening := door.run.opening:
        told = to_player(mover, f"{mover.name} opens a door")
        name = walls.piece_name(play, replace(door, door=None))
        play.log(EventKind.TASK, f"{mover.name} opens {name}", mover, told=told)
        building.set_door(play, opening.id, "open")
        hearing.sound_by_itself(play, Noise(mover.id, _SOUNDS["open"], Context()))
