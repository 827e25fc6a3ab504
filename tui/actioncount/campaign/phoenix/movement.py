"""Ordering a move or a patrol, on the map or off it, and the scene that a queue leads to."""

from msgspec.structs import replace

from actioncount.campaign import tasks
from actioncount.campaign.phoenix import hampering, places, ranged_moves, stance
from actioncount.campaign.phoenix.kit import gear, weapons
from actioncount.campaign.phoenix.map import doors, facing, journeys, positions, walking
from actioncount.campaign.phoenix.map.journeys import MoveOrder
from actioncount.campaign.phoenix.senses import hearing
from actioncount.campaign.play import Play, World
from actioncount.campaign.records.attacks import Aim, Throw
from actioncount.campaign.records.kit import Chamber, Draw, Reload
from actioncount.campaign.records.moves import DoorWork, Hide, Move, Shift, Turn, Walk
from actioncount.campaign.state import Figure
from actioncount.errors import Refusal
from actioncount.rules.phoenix.catalog import MOVE
from actioncount.rules.phoenix.sight import STANDING, UPRIGHT
from actioncount.rules.tables import Row
from actioncount.text import listing

_EXCLUSIVE_GROUPS = ("direction", "stance", "slope", "brush", "water")


def _gait(world: World, going: list[Row]) -> tuple[int, str]:
    """Return the actions for each hex, and the posture."""
    for group in _EXCLUSIVE_GROUPS:
        if len(rivals := [row.name for row in going if row.cells["group"] == group]) > 1:
            raise Refusal(f"A move has one {group}, not {listing(rivals)}: keep one.")
    if not any(row.cells["group"] == "direction" for row in going):
        going = [*going, world.book[MOVE]["forward"]]
    posture = next((row.cells["posture"] for row in going if row.cells["posture"]), STANDING)
    return sum(row.whole("actions") for row in going), posture


def declare(play: Play, mover: Figure, order: MoveOrder) -> None:
    later = ready_for_orders(play, mover)
    if order.goal is mover:
        raise Refusal(f"{mover.name} is both mover and goal: name another.")
    hampered = hampering.rows_added(mover, [row.name for row in order.going])
    order = order._replace(going=[*order.going, *(play.book[MOVE][name] for name in hampered)])
    goal = order.goal
    rate, posture = _gait(play, order.going)
    then = later.state.figures[mover.id]
    if order.sneaks and posture in UPRIGHT:
        raise Refusal("Nobody sneaks upright: leave that out for a low crouch, or use `move`.")
    if then.here.hex or isinstance(goal, tuple) or order.bearing is not None or order.via:
        journeys.move(play, later, mover, order, posture).hampered = hampered
    else:
        ranged_moves.declare(play, later, mover, goal, order, rate, posture).hampered = hampered


def ready_for_orders(play: Play, figure: Figure) -> World:
    """End any patrol, and return the scene in which a new task would begin."""
    tasks.require_able(figure)
    tasks.make_way(play, figure)
    return after_queue(play, figure)


def after_queue(world: World, figure: Figure) -> World:
    """Return the scene as it will be once the figure's tasks are done, if nobody else stirs."""
    future = replace(figure, here=replace(figure.here, tasks=[]))
    scene = replace(world.scene, ranges=dict(world.scene.ranges), doors=dict(world.scene.doors))
    later = World(
        replace(world.state, scene=scene, figures=world.state.figures | {figure.id: future}),
        world.atlas,
    )
    later.book, later.deadline, later.actor = world.book, world.deadline, world.actor
    for task in figure.here.tasks:
        future.here.bursts_in_row = weapons.bursts_after(task, future.here.bursts_in_row)
        if isinstance(task, Shift):
            stance.shift(future.here, task)
        elif isinstance(task, Reload | Chamber | Draw):
            weapons.finish(later, future, task)
        elif isinstance(task, Aim | Throw) and not task.fired:
            gear.spend(later, future, task)
        elif isinstance(task, Walk):
            walking.skip_to_the_end(later, future, task)
        elif isinstance(task, Hide):
            stance.hide(future.here)
        elif isinstance(task, Turn):
            facing.finish_turn(later, future, task)
        elif isinstance(task, DoorWork):
            doors.swing(later, task)
        elif isinstance(task, Move):
            ranged_moves.advance(
                later, future, replace(task, paid=task.cost), task.cost - task.paid
            )
            if task.goal and task.heading == "to":
                places.arrive(later, future, task.goal)
    return later


def finish(play: Play, mover: Figure, move: Move | Walk) -> None:
    if isinstance(move, Walk) and move.round:
        walking.go_round_again(play, mover, move)
    elif isinstance(move, Move) and move.goal and move.heading == "to":
        positions.put_at_place(play, mover, play.scene.places[move.goal])
    if not any(isinstance(task, Move | Walk) for task in mover.here.tasks[:1]):
        hearing.end_footsteps(play, mover)


def stop(play: Play, mover: Figure, move: Move | Walk) -> None:
    if not any(isinstance(task, Move | Walk) for task in mover.here.tasks):
        hearing.end_footsteps(play, mover)


def patrol(play: Play, mover: Figure, stops: list[journeys.Goal], going: list[Row]) -> None:
    hampered = hampering.rows_added(mover, [row.name for row in going])
    later = ready_for_orders(play, mover)
    going = [*going, *(play.book[MOVE][name] for name in hampered)]
    journeys.patrol(play, later, mover, stops, going, _gait(play, going)[1]).hampered = hampered


def keep_true(play: Play) -> None:
    """Bring the moves under way into line with a posture or a range that was just typed."""
    hampering.reprice(play)
    for mover in play.figures:
        move = mover.here.tasks[0] if mover.here.tasks else None
        if not isinstance(move, Move | Walk):
            continue
        if move.paid >= max(1, move.lead) and not stance.suits(mover.here, move.posture):
            tasks.cancel(play, mover, [move], f"{mover.here.posture} now")
        # A move saved in format 1 has no posture. It keeps its length, which could be any.
        elif isinstance(move, Move) and move.goal and move.heading == "to" and move.posture:
            ranged_moves.lengthen(play, mover, move, play.named(move.goal))
