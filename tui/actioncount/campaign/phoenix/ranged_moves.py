"""Moves off the map, which go by ranges: what each hex does to the mover's place and ranges."""

import math

from actioncount import limits
from actioncount.campaign import tasks
from actioncount.campaign.entry import EventKind
from actioncount.campaign.phoenix import ranges, stance
from actioncount.campaign.phoenix.between import between
from actioncount.campaign.phoenix.map.journeys import MoveOrder
from actioncount.campaign.play import Play, World
from actioncount.campaign.records.moves import Move
from actioncount.campaign.state import Figure, Place
from actioncount.errors import Refusal
from actioncount.rules.phoenix.postures import cost_of_change
from actioncount.rules.phoenix.sight import hexes_text
from actioncount.text import quoted

_CLOSEST = 1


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


def _length(world: World, mover: Figure, goal: Figure | Place | None, order: MoveOrder) -> int:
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
        hexes = whole_way - 1 if isinstance(goal, Figure) else whole_way
        if hexes < 1:
            raise Refusal(f"{mover.name} is at {goal.name} already.")
    elif order.heading == "to" and hexes < whole_way:
        raise Refusal(
            f"{apart}, so {hexes} won't get there: leave the length out, or say `toward`."
        )
    elif order.heading == "toward" and hexes > whole_way:
        raise Refusal(f"{apart}, so {hexes} would overshoot: leave the length out.")
    return hexes


def declare(
    play: Play,
    later: World,
    mover: Figure,
    goal: Figure | Place | None,
    order: MoveOrder,
    rate: int,
    posture: str,
) -> Move:
    """Queue a move at `rate` actions a hex. `later` is the scene once the mover's queue is done."""
    then = later.state.figures[mover.id]
    hexes = _length(later, then, goal, order)
    lead = cost_of_change(play.book, then.here.posture, posture)
    task = Move(
        ", ".join([f"{order.verb} {hexes_text(hexes)}", *(row.name for row in order.going)]),
        lead + max(1, hexes * rate),
        hexes=hexes,
        posture=posture,
        lead=lead,
        goal=goal.id if goal else None,
        heading=order.heading,
        sneaks=order.sneaks,
    )
    tasks.enqueue(play, mover, task)
    play.fields["cost"] = task.cost
    if lead:
        play.events[-1].text += f"; with {lead} to go from {then.here.posture} to {posture}"
    return task


def before_action(play: Play, mover: Figure, move: Move) -> None:
    """Since the move was queued, the mover's posture may have changed, or its goal come to it."""
    if not move.paid:
        lead = cost_of_change(play.book, mover.here.posture, move.posture or mover.here.posture)
        move.cost, move.lead = move.cost - move.lead + lead, lead
        return
    other = play.state.figures.get(move.goal or 0) if move.heading == "toward" else None
    if other and (between(play, mover, other).hexes or math.inf) <= _CLOSEST:
        tasks.cancel(play, mover, [move], "they have met")


def hexes_paid_for(move: Move, paid: int) -> int:
    return max(0, paid - move.lead) * move.hexes // (move.cost - move.lead)


def advance(world: World, mover: Figure, move: Move, actions: int = 1) -> None:
    """Carry out the last `actions` paid. A hex is entered once its whole cost is paid."""
    here = mover.here
    if move.paid >= move.lead:
        stance.set_off(here, move)
    before, now = (hexes_paid_for(move, paid) for paid in (move.paid - actions, move.paid))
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


def lengthen(play: Play, mover: Figure, move: Move, goal: Figure | Place) -> None:
    left = move.hexes - hexes_paid_for(move, move.paid)
    extra = math.ceil(between(play, mover, goal).hexes or 0) - left
    if extra <= 0:
        return
    move.cost += extra * max(1, (move.cost - move.lead) // move.hexes)
    move.label = move.label.replace(hexes_text(move.hexes), hexes_text(move.hexes + extra), 1)
    move.hexes, move.span = move.hexes + extra, None
    text = f"{mover.name} has {hexes_text(left + extra)} still to go to {goal.name}"
    play.log(EventKind.TASK, text, mover, goal)
