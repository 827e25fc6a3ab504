"""Moves: their cost, and what each hex does to the mover's posture, place and ranges."""

import math

from msgspec.structs import replace

from actioncount import limits
from actioncount.campaign import tasks
from actioncount.campaign.entry import EventKind
from actioncount.campaign.phoenix import places, ranges, stance
from actioncount.campaign.phoenix.between import between
from actioncount.campaign.phoenix.kit import gear, weapons
from actioncount.campaign.phoenix.map import doors, facing, journeys, positions, walking
from actioncount.campaign.phoenix.map.journeys import Order
from actioncount.campaign.phoenix.senses import hearing
from actioncount.campaign.phoenix.wounds import disability
from actioncount.campaign.play import Play, World
from actioncount.campaign.records.attacks import Aim, Throw
from actioncount.campaign.records.kit import Chamber, Draw, Reload
from actioncount.campaign.records.moves import DoorWork, Hide, Move, Shift, Turn, Walk
from actioncount.campaign.state import Figure, Place
from actioncount.errors import Refusal
from actioncount.rules.phoenix.catalog import MOVE
from actioncount.rules.phoenix.postures import cost_of_change
from actioncount.rules.phoenix.sight import STANDING, UPRIGHT, hexes_text
from actioncount.rules.tables import Row
from actioncount.text import listing, quoted

_EXCLUSIVE_GROUPS = ("direction", "stance", "slope", "brush", "water")
_CLOSEST = 1
_MOVES = (Move, Walk)
_WITHIN_A_PLACE = 5
"""Hexes that a move with no heading can go without leaving its place. Our ruling."""


def _range_to(world: World, mover: Figure, goal: Figure | Place) -> ranges.Distance | None:
    """As `between`, but someone inside a place is no distance from it, not the nominal one hex."""
    if (
        world.place_of(mover) is goal
        and ranges.range_key(mover.id, goal.id) not in world.scene.ranges
    ):
        return ranges.Distance(0, {})
    return between(world, mover, goal).distance


def _length(world: World, mover: Figure, goal: Figure | Place | None, order: Order) -> int:
    """Return the hexes to walk, having checked a typed length against the known range."""
    hexes = order.hexes
    if goal is None or order.heading == "away from":
        if hexes is None:
            raise Refusal(f"Say how far, as in `move {quoted(mover.name)} 6`, or `to` where.")
        return hexes
    known = _range_to(world, mover, goal)
    if not known or not known.holds:
        if hexes is None:
            raise between(world, mover, goal).ask_for_range()
        return hexes
    whole_way = math.ceil(known.hexes)
    apart = f"{mover.name} is {hexes_text(known.hexes)} from {goal.name}"
    if hexes is None:
        # Going up to someone stops a hex short.
        if (hexes := whole_way - isinstance(goal, Figure)) < 1:
            raise Refusal(f"{mover.name} is at {goal.name} already.")
    elif order.heading == "to" and hexes < whole_way:
        raise Refusal(
            f"{apart}, so {hexes} won't get there: leave the length out, or say `toward`."
        )
    elif order.heading == "toward" and hexes > whole_way:
        raise Refusal(f"{apart}, so {hexes} would overshoot: leave the length out.")
    return hexes


def _gait(world: World, going: list[Row]) -> tuple[int, str]:
    """Return the actions for each hex, and the posture."""
    for group in _EXCLUSIVE_GROUPS:
        if len(rivals := [row.name for row in going if row.cells["group"] == group]) > 1:
            raise Refusal(f"A move has one {group}, not {listing(rivals)}: keep one.")
    if not any(row.cells["group"] == "direction" for row in going):
        going = [*going, world.book[MOVE]["forward"]]
    posture = next((row.cells["posture"] for row in going if row.cells["posture"]), STANDING)
    return sum(row.whole("actions") for row in going), posture


def _hampering(mover: Figure, typed: list[str]) -> list[str]:
    return [name for name in disability.hindrances(mover) if name not in typed]


def reprice(play: Play) -> None:
    """Make the moves already queued pay for a wound that has begun to disable, or has healed."""
    for mover in play.figures:
        for move in mover.here.tasks:
            if isinstance(move, _MOVES) and (mover.wounds or move.hampered):
                _reprice(play, mover, move)


def _reprice(play: Play, mover: Figure, move: Move | Walk) -> None:
    rows = move.going if isinstance(move, Walk) else move.label.split(", ")
    typed = [name for name in rows if name not in move.hampered]
    if (hampered := _hampering(mover, typed)) == move.hampered:
        return
    was, now = (
        sum(play.book[MOVE][n].whole("actions") for n in names)
        for names in (move.hampered, hampered)
    )
    words = [word for word in move.label.split(", ") if word not in move.hampered]
    move.label, move.hampered = ", ".join([*words, *hampered]), hampered
    if isinstance(move, Walk):
        move.going = [*typed, *hampered]
        move.costs[move.done :] = [max(1, cost + now - was) for cost in move.costs[move.done :]]
        lost = max(0, move.into - move.costs[move.done] + 1)
        move.cost, move.into, move.paid = (
            move.lead + sum(move.costs),
            move.into - lost,
            move.paid - lost,
        )
    else:
        rate, walked = (
            max(1, (move.cost - move.lead) // move.hexes + now - was),
            _hexes_paid_for(move, move.paid),
        )
        move.cost, move.paid = (
            move.lead + move.hexes * rate,
            min(move.paid, move.lead) + walked * rate,
        )


def declare(play: Play, mover: Figure, order: Order) -> None:
    later = ready_for_orders(play, mover)
    if order.goal is mover:
        raise Refusal(f"{mover.name} is both mover and goal: name another.")
    hampered = _hampering(mover, [row.name for row in order.going])
    order = order._replace(going=[*order.going, *(play.book[MOVE][name] for name in hampered)])
    goal, (rate, posture) = order.goal, _gait(play, order.going)
    then = later.state.figures[mover.id]
    if order.sneaks and posture in UPRIGHT:
        raise Refusal("Nobody sneaks upright: leave that out for a low crouch, or use `move`.")
    if then.here.hex or isinstance(goal, tuple) or order.bearing is not None or order.via:
        journeys.move(play, later, mover, order, posture).hampered = hampered
        return
    hexes = _length(later, then, goal, order)
    lead = cost_of_change(play.book, then.here.posture, posture)
    move = Move(
        ", ".join([f"{order.verb} {hexes_text(hexes)}", *(row.name for row in order.going)]),
        lead + max(1, hexes * rate),
        hexes=hexes,
        posture=posture,
        lead=lead,
        goal=goal.id if goal else None,
        heading=order.heading,
        sneaks=order.sneaks,
        hampered=hampered,
    )
    tasks.enqueue(play, mover, move)
    play.fields["cost"] = move.cost
    if lead:
        play.events[-1].text += f"; with {lead} to go from {then.here.posture} to {posture}"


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
            advance(later, future, replace(task, paid=task.cost), task.cost - task.paid)
            if task.goal and task.heading == "to":
                places.arrive(later, future, task.goal)
    return later


def before_action(play: Play, mover: Figure, move: Move) -> None:
    """Since the move was queued, the mover's posture may have changed, or its goal come to it."""
    if not move.paid:
        lead = cost_of_change(play.book, mover.here.posture, move.posture or mover.here.posture)
        move.cost, move.lead = move.cost - move.lead + lead, lead
        return
    other = play.state.figures.get(move.goal or 0) if move.heading == "toward" else None
    if other and (between(play, mover, other).hexes or math.inf) <= _CLOSEST:
        tasks.cancel(play, mover, [move], "they have met")


def _hexes_paid_for(move: Move, paid: int) -> int:
    return max(0, paid - move.lead) * move.hexes // (move.cost - move.lead)


def advance(world: World, mover: Figure, move: Move, actions: int = 1) -> None:
    """Carry out the last `actions` paid. A hex is entered once its whole cost is paid."""
    here = mover.here
    if move.paid >= move.lead:
        stance.set_off(here, move)
    before, now = (_hexes_paid_for(move, paid) for paid in (move.paid - actions, move.paid))
    if now == before:
        return
    goal = None if move.goal is None else world.named(move.goal)
    known = goal and _range_to(world, mover, goal)
    if goal and (move.heading == "away from" or world.place_of(goal) is not world.place_of(mover)):
        here.outside = here.place is not None
    here.walked += now - before
    if not goal and here.walked - here.arrived > _WITHIN_A_PLACE:
        here.outside = here.place is not None
    if not goal or not known:
        return
    if not before and isinstance(goal, Place):
        ranges.merge_with_place(world, mover, goal, known.hexes)
    if move.heading != "to":
        step = now - before if move.heading == "away from" else before - now
        hexes = min(max(_CLOSEST, round(known.hexes + step, 6)), limits.HEXES)
        ranges.follow(world, mover, goal, hexes, known.drift)
    elif known.hexes and known.holds:
        if move.span is None or _range_left(move, before) != known.hexes:  # Or it was retyped.
            move.span = min(known.hexes * move.hexes / (move.hexes - before), limits.HEXES)
        ranges.follow(world, mover, goal, _range_left(move, now), {})


def _range_left(move: Move, walked: int) -> float:
    return max(_CLOSEST, round((move.span or 0) * (move.hexes - walked) / move.hexes, 1))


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
    hampered = _hampering(mover, [row.name for row in going])
    later, going = ready_for_orders(play, mover), [*going, *(play.book[MOVE][n] for n in hampered)]
    journeys.patrol(play, later, mover, stops, going, _gait(play, going)[1]).hampered = hampered


def keep_true(play: Play) -> None:
    """Bring the moves under way into line with a posture or a range that was just typed."""
    reprice(play)
    for mover in play.figures:
        move = mover.here.tasks[0] if mover.here.tasks else None
        if not isinstance(move, Move | Walk):
            continue
        if move.paid >= max(1, move.lead) and not stance.suits(mover.here, move.posture):
            tasks.cancel(play, mover, [move], f"{mover.here.posture} now")
        # A move saved in format 1 has no posture. It keeps its length, which could be any.
        elif isinstance(move, Move) and move.goal and move.heading == "to" and move.posture:
            _lengthen(play, mover, move, play.named(move.goal))


def _lengthen(play: Play, mover: Figure, move: Move, goal: Figure | Place) -> None:
    left = move.hexes - _hexes_paid_for(move, move.paid)
    extra = math.ceil(between(play, mover, goal).hexes or 0) - left
    if extra <= 0:
        return
    move.cost += extra * max(1, (move.cost - move.lead) // move.hexes)
    move.label = move.label.replace(hexes_text(move.hexes), hexes_text(move.hexes + extra), 1)
    move.hexes, move.span = move.hexes + extra, None
    text = f"{mover.name} has {hexes_text(left + extra)} still to go to {goal.name}"
    play.log(EventKind.TASK, text, mover, goal)
