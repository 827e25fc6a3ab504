"""Planning a move or a patrol on the map, from the referee's order."""

from collections import Counter
from typing import NamedTuple

from actioncount import limits
from actioncount.campaign import tasks
from actioncount.campaign.phoenix.map import positions, walking
from actioncount.campaign.phoenix.map.going import Going, NoRoute, Shunning, going_of
from actioncount.campaign.play import Play, World
from actioncount.campaign.records.moves import Heading, Walk
from actioncount.campaign.state import Figure, Place
from actioncount.errors import Refusal
from actioncount.geometry import hexes
from actioncount.geometry.areas import Area
from actioncount.geometry.hexes import Hex
from actioncount.rules.phoenix.sight import hexes_text
from actioncount.rules.tables import Row
from actioncount.text import count, quoted

Goal = Figure | Place | Hex
_DEPTH_AIMED_AT = 3


class MoveOrder(NamedTuple):
    """A move as the referee gives it."""

    hexes: int | None
    going: list[Row]
    """Rows of 7A."""
    goal: Goal | None = None
    heading: Heading = "to"
    bearing: int | None = None
    via: tuple[Hex, ...] = ()
    sneaks: bool = False
    shunning: Shunning | None = None

    @property
    def verb(self) -> str:
        return "sneak" if self.sneaks else "move"


def _hex_and_name(goal: Goal) -> tuple[Hex, str]:
    if isinstance(goal, tuple):
        return goal, hexes.text(goal)
    return positions.required_hex(goal), goal.name


def _spoken_for(world: World, mover: Figure) -> Counter[Hex | None]:
    """Count where the others are, or will be when they have stopped."""
    ends = {
        figure.id: task.route_ahead[-1]
        for figure in world.figures
        for task in figure.here.tasks
        if isinstance(task, Walk) and not task.round
    }
    return Counter(ends.get(f.id, f.here.hex) for f in world.figures if f.id != mover.id)


def _way_in(going: Going, start: Hex, area: Area) -> list[Hex]:
    """Return the route to the first hex inside a place."""
    nearest = area.nearest(start)
    try:
        # Aiming a little way in finds the door, where the nearest hex may lie behind a wall.
        route = going.route(start, hexes.line(nearest, area.middle)[:_DEPTH_AIMED_AT][-1])
    except NoRoute:
        route = going.route(start, nearest)
    return route[: 1 + next(index for index, at in enumerate(route) if at in area)]


def _into(going: Going, start: Hex, area: Area, taken: Counter[Hex | None]) -> list[Hex]:
    """Go into a place, and on to the nearest free hex that can be reached with no more to cross."""
    route = _way_in(going, start, area)
    ways, seen = [route], {route[-1]}
    for way in ways:
        if not taken[way[-1]]:
            return way
        for onward in hexes.neighbours(way[-1]):
            is_new = onward in area and onward not in seen and hexes.is_on_grid(onward)
            if is_new and going.crossing(way[-1], onward) == 0:
                seen.add(onward)
                ways.append([*way, onward])
    return route


def _last_leg(
    world: World, going: Going, mover: Figure, start: Hex, order: MoveOrder
) -> tuple[list[Hex], str]:
    """Return the route from `start`, and where it leads in the referee's words."""
    goal, length = order.goal, order.hexes
    if goal is None or order.heading == "away from":
        end = _dead_reckoning(mover, start, order)
        return going.route(start, positions.on_grid(end)), f"to {hexes.text(end)}"
    at, name = _hex_and_name(goal)
    if isinstance(goal, Place) and goal.area:
        route = (
            [start]
            if start in goal.area
            else _into(going, start, goal.area, _spoken_for(world, mover))
        )
    else:
        route = going.route(start, at)
    if isinstance(goal, Figure) and len(route) > 1 and going.crossing(*route[-2:]) == 0:
        route.pop()
    if length is not None and order.heading == "toward":
        route = route[: length + 1]
    elif length is not None and length < len(route) - 1:
        way = hexes_text(len(route) - 1)
        raise Refusal(
            f"It is {way} to {name}, so {length} won't get there: "
            "leave the length out, or say `toward`."
        )
    if len(route) == 1 and not order.via:
        raise Refusal(f"{mover.name} is at {name} already.")
    return route, f"{'toward' if length and order.heading == 'toward' else 'to'} {name}"


def _dead_reckoning(mover: Figure, start: Hex, order: MoveOrder) -> Hex:
    """Return the end of a move that is given by its length and its direction."""
    name, bearing = quoted(mover.name), order.bearing
    if order.hexes is None:
        raise Refusal(
            f"Say where or how far, as in `move {name} to 12,7` or `move {name} 6 north`."
        )
    if order.goal is not None:
        feared, what = _hex_and_name(order.goal)
        if feared == start:
            raise Refusal(f"{mover.name} is in the same hex as {what}: give a direction instead.")
        return hexes.along(feared, start, hexes.distance(feared, start) + order.hexes)
    if bearing is None and (facing := mover.here.facing) is not None:
        if any(row.name == "backward" for row in order.going):
            facing += 180
        bearing = min((0, 180, *hexes.BEARINGS), key=lambda each: hexes.angle_between(each, facing))
    if bearing is None:
        raise Refusal(
            f"{mover.name} faces no way yet: say which, as in `move {name} {order.hexes} north`."
        )
    return hexes.travel(start, bearing, order.hexes)


def _extras(going: Going, mover: Figure, walk: Walk) -> list[str]:
    steps = going.steps(walk.start, walk.steps, mover.here.facing)
    crossed = [going.pieces(step.start, step.end) for step in steps if step.crossing]
    doors = sum(any(found.door for found in pieces) for pieces in crossed)
    rough = sum(step.walking > going.least for step in steps)
    turning = sum(step.turning for step in steps)
    counted = (
        (doors, f"{count(doors, 'door')} to open"),
        (len(crossed) - doors, count(len(crossed) - doors, "climb")),
        (rough, f"{hexes_text(rough)} of hard going"),
        (turning, f"{count(turning, 'action')} of turning"),
    )
    return [text for number, text in counted if number]


def _queue(play: Play, later: World, mover: Figure, walk: Walk, route: list[Hex]) -> None:
    if len(route) - 1 > limits.ROUTE_HEXES:
        raise Refusal(f"A move goes at most {limits.ROUTE_HEXES:,} hexes, not {len(route) - 1:,}.")
    then = later.state.figures[mover.id]
    walking.lay(later, then, walk, route)
    tasks.enqueue(play, mover, walk)
    play.fields |= {"cost": walk.cost, "route": route}
    change = [f"{walk.lead} to go from {then.here.posture} to {walk.posture}"] if walk.lead else []
    if extras := change + _extras(going_of(later, walk), then, walk):
        play.events[-1].text += f"; with {', '.join(extras)}"


def _unplanned(label: str, going: list[Row], posture: str, destination: str) -> Walk:
    names = [row.name for row in going]
    return Walk(
        ", ".join([label, *names]),
        1,
        start=(0, 0),
        steps="",
        costs=[],
        going=names,
        posture=posture,
        destination=destination,
    )


def move(play: Play, later: World, mover: Figure, order: MoveOrder, posture: str) -> Walk:
    """`later` is the scene as it will be when the mover's other tasks are done."""
    if any(isinstance(task, Walk) and not task.destination for task in mover.here.tasks):
        raise Refusal("You don't know where your present move ends: `stop` it, or let it finish.")
    then, going = later.state.figures[mover.id], Going(later, order.going, order.shunning)
    route = [positions.required_hex(then)]
    play.sketch.routes.append(route)
    for stop in order.via:
        route += going.route(route[-1], stop)[1:]
    leg, destination = _last_leg(later, going, then, route[-1], order)
    route += leg[1:]
    if len(route) == 1:
        raise Refusal(f"{mover.name} is there already.")
    walk = _unplanned(
        f"{order.verb} {hexes_text(len(route) - 1)}", order.going, posture, destination
    )
    walk.sneaks, walk.unscouted = order.sneaks, play.actor is not None
    _queue(play, later, mover, walk, route)
    return walk


def patrol(
    play: Play, later: World, mover: Figure, stops: list[Goal], rows: list[Row], posture: str
) -> Walk:
    """Walk from stop to stop and round again. One stop means there and back."""
    start, going = positions.required_hex(later.state.figures[mover.id]), Going(later, rows)
    points = [_hex_and_name(stop)[0] for stop in stops] + ([start] if len(stops) == 1 else [])
    if len(set(points)) < 2:
        raise Refusal("A patrol needs two different hexes, as in `patrol guard1 4,2 to 9,2`.")
    circuit = [points[0]]
    for stop in (*points[1:], points[0]):
        circuit += going.route(circuit[-1], stop)[1:]
    play.sketch.routes.append(circuit)
    while points[0] == start:
        points = [*points[1:], points[0]]
    walk = _unplanned("patrol", rows, posture, f"to {hexes.text(points[0])}")
    walk.round = [*points[1:], points[0]]
    play.sketch.routes.append(first_leg := going.route(start, points[0]))
    _queue(play, later, mover, walk, first_leg)
    play.events[-1].text += f"; then to {' to '.join(map(hexes.text, walk.round))}, and round again"
    return walk
