"""Walking a route on the map, an action at a time."""

from itertools import pairwise

from msgspec.structs import replace

from actioncount.campaign import tasks
from actioncount.campaign.entry import EventKind
from actioncount.campaign.knowledge import to_player
from actioncount.campaign.phoenix import stance
from actioncount.campaign.phoenix.map import building, doors, edges, positions, walls
from actioncount.campaign.phoenix.map.going import going_of, next_step
from actioncount.campaign.play import Play, World
from actioncount.campaign.records.moves import Walk
from actioncount.campaign.state import Figure
from actioncount.errors import Refusal
from actioncount.geometry import hexes
from actioncount.geometry.hexes import Hex
from actioncount.rules.phoenix.postures import cost_of_change


def lay(world: World, mover: Figure, walk: Walk, route: list[Hex]) -> None:
    """Give a walk that has not begun its route, and the cost of it for the mover as it stands."""
    if route != walk.route_ahead:
        walk.start, walk.steps = route[0], hexes.to_steps(route)
    steps = going_of(world, walk).steps(walk.start, walk.steps, mover.here.facing)
    # A step that is barred now may be open when its turn comes.
    walk.costs = [step.cost for step in steps] + [1] * (len(walk.steps) - len(steps))
    walk.lead = cost_of_change(world.book, mover.here.posture, walk.posture)
    walk.cost = walk.lead + sum(walk.costs)


def _set_out(play: Play, mover: Figure, walk: Walk) -> None:
    """Since the walk was queued, an earlier one may have been stopped short of its start."""
    if walk.unscouted:
        if mover.here.hex != walk.start:
            raise Refusal("it was planned from another hex")
        walk.lead = cost_of_change(play.book, mover.here.posture, walk.posture)
        walk.cost = walk.lead + sum(walk.costs)
        return
    route = walk.route_ahead
    if (at := positions.required_hex(mover)) != walk.start:
        route = going_of(play, walk).route(at, route[-1])
    if len(route) < 2:
        raise Refusal("there already")
    lay(play, mover, walk, route)


def before_action(play: Play, mover: Figure, walk: Walk) -> None:
    """Price the coming step as things stand now, and stop if it is barred."""
    if not walk.paid:
        try:
            _set_out(play, mover, walk)
        except Refusal as reason:
            tasks.cancel(play, mover, [walk], str(reason).rstrip("."))
            return
    going, here = going_of(play, walk), mover.here
    step = going.step(here.hex or walk.start, walk.steps[walk.done], here.facing)
    # A player did not choose to open a door, or climb a wall, that she knew nothing of.
    is_surprise = walk.unscouted and step and step.crossing and step.cost > walk.costs[walk.done]
    if step is None or (is_surprise and not walk.into):
        at, onward = next_step(mover, walk)
        found = going.barring(at, onward) or going.pieces(at, onward)[0]
        doors.learn_if_locked(mover, found)
        why = f"{walls.piece_name(play, found, at)} is in the way"
        tasks.cancel(play, mover, [walk], why, f"blocked: {walls.plain_name(found)}")
    elif walk.unscouted and edges.discover(play, mover, walk, step.end):
        tasks.cancel(play, mover, [walk], "the map ends there", "blocked: the edge of the map")
    elif not walk.into:
        walk.cost += step.cost - walk.costs[walk.done]
        walk.costs[walk.done] = step.cost


def advance(play: Play, mover: Figure, walk: Walk) -> None:
    """A figure enters each hex in the count that pays for it."""
    if walk.paid >= walk.lead:
        stance.set_off(mover.here, walk)
    if walk.paid <= walk.lead:
        return
    walk.into += 1
    going, here = going_of(play, walk), mover.here
    step = going.step(here.hex or walk.start, walk.steps[walk.done], here.facing)
    assert step, "`before_action` stops a walk whose next step is barred"
    if walk.into >= walk.costs[walk.done] - step.walking:
        here.facing = step.facing
        for found in () if step.is_clear else going.pieces(step.start, step.end):
            if found.door == "shut":
                doors.open_in_passing(play, mover, found)
    if walk.into == walk.costs[walk.done]:
        walk.done, walk.into = walk.done + 1, 0
        here.walked += 1
        positions.step_into(play, mover, step.end)


def skip_to_the_end(world: World, mover: Figure, walk: Walk) -> None:
    """For a forecast: put the mover at the walk's end, with the doors on the way open."""
    going, route = going_of(world, walk), walk.route_ahead
    if steps := going.steps(route[0], walk.steps[walk.done :], mover.here.facing):
        mover.here.facing = steps[-1].facing
    for at, onward in pairwise(route):
        for found in going.pieces(at, onward):
            if found.run.opening and found.door == "shut":
                building.set_door(world, found.run.opening.id, "open")
    stance.set_off(mover.here, walk)
    mover.here.walked += len(route) - 1
    positions.step_into(world, mover, route[-1])


def go_round_again(play: Play, mover: Figure, walk: Walk) -> None:
    """Put a patrol's next leg at the head of the queue."""
    at, stops = positions.required_hex(mover), list(walk.round)
    while stops[0] == at:
        stops = [*stops[1:], stops[0]]
    leg = replace(walk, paid=0, done=0, into=0, round=[*stops[1:], stops[0]])
    leg.legs, leg.trodden = walk.legs + 1, walk.trail
    leg.destination = f"to {hexes.text(stops[0])}"
    try:
        lay(play, mover, leg, going_of(play, walk).route(at, stops[0]))
    except Refusal as reason:
        text = f"{mover.name} stops patrolling"
        play.log(
            EventKind.TASK, f"{text}. {reason}", mover, told=to_player(mover, text), alert=True
        )
        play.events[-1].trail = walk.trail
    else:
        mover.here.tasks.insert(0, leg)
