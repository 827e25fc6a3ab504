"""The way to a goal that keeps the chance of being noticed lowest."""

import math
from collections.abc import Callable
from contextlib import suppress
from functools import cache, partial

from actioncount.campaign.phoenix import movement
from actioncount.campaign.phoenix.map.going import Shunning
from actioncount.campaign.phoenix.map.journeys import Order
from actioncount.campaign.phoenix.senses import forecast
from actioncount.campaign.phoenix.senses.exposure import stand_in
from actioncount.campaign.phoenix.senses.survey import CERTAIN, SENSES, Survey
from actioncount.campaign.play import Play, World
from actioncount.campaign.records.moves import Walk
from actioncount.campaign.state import Figure
from actioncount.errors import Refusal
from actioncount.geometry import hexes
from actioncount.geometry.areas import rectangle
from actioncount.geometry.hexes import Hex

_CAUTIONS = (20, 1_000)
"""How many actions of detour are worth one hex of certain discovery. Each gives a route to try."""
_WIDEST_DETOUR = 25
_POSTS_ON_A_ROUTE = 2


def _posts(world: World, watcher: Figure) -> list[Figure]:
    """Return the watcher where it is, and looking all round at a few hexes of its way ahead."""
    walks = [task for task in watcher.here.tasks if isinstance(task, Walk)]
    ahead = [at for walk in walks for at in walk.route_ahead]
    spaced = ahead[:: -(-len(ahead) // _POSTS_ON_A_ROUTE) or 1]
    stops = dict.fromkeys([*spaced, *ahead[-1:], *(at for walk in walks for at in walk.round)])
    return [watcher, *(stand_in(world, watcher, at) for at in stops)]


def _danger_beyond_ends(world: World, mover: Figure, route: list[Hex]) -> Callable[[Hex], float]:
    """The die is kept, so a watcher's odds at the route's ends are risked whichever way it goes."""
    survey = Survey(world)
    watchers = [_posts(world, watcher) for watcher in survey.opponents(mover) if watcher.able]
    pairs = [(sense, posts) for posts in watchers for sense in SENSES]
    ends = [stand_in(world, mover, at) for at in (route[0], route[-1])]
    floors = [max(survey.chance(sense, posts[0], end) for end in ends) for sense, posts in pairs]

    @cache
    def danger(at: Hex) -> float:
        world.deadline.check()
        subject, total = stand_in(world, mover, at), 0.0
        for (sense, posts), floor in zip(pairs, floors, strict=True):
            worst = floor
            for post in posts:
                worst = max(worst, survey.chance(sense, post, subject, worst))
            total += (worst - floor) / (CERTAIN - floor or 1)
        return total

    return danger


def _try(play: Play, mover: Figure, order: Order) -> tuple[tuple[float, int], list[Hex], Figure]:
    """Return an order's chance of notice and its cost, its route, and the mover on arriving."""
    copy = forecast.rehearsal(play)
    goal = copy.state.figures[order.goal.id] if isinstance(order.goal, Figure) else order.goal
    movement.declare(copy, copy.state.figures[mover.id], order._replace(goal=goal))
    chance = round(forecast.combined(forecast.run(copy, [mover.id]).risks), 6)
    return (chance, copy.fields["cost"]), copy.fields["route"], copy.state.figures[mover.id]


def choose(play: Play, mover: Figure, order: Order) -> Order:
    """Return the order with whichever weighting of exposure gives the best forecast."""
    if not mover.here.hex:
        raise Refusal(f"`safest` picks a route on the map, and {mover.name} is not on it.")
    score, route, arrived = _try(play, mover, order)
    best = (score, order)
    danger = _danger_beyond_ends(play, arrived, route)
    columns, rows = zip(*route, strict=True)
    bounds = rectangle(
        (max(0, min(columns) - _WIDEST_DETOUR), max(0, min(rows) - _WIDEST_DETOUR)),
        (
            min(hexes.LAST, max(columns) + _WIDEST_DETOUR),
            min(hexes.LAST, max(rows) + _WIDEST_DETOUR),
        ),
    )
    for caution in _CAUTIONS if score[0] else ():
        wary = order._replace(shunning=Shunning(partial(_in_actions, danger, caution), bounds))
        with suppress(Refusal):  # Such as a detour too long to be one move.
            best = min(best, (_try(play, mover, wary)[0], wary), key=lambda each: each[0])
    return best[1]


def _in_actions(danger: Callable[[Hex], float], caution: int, at: Hex) -> int:
    return math.ceil(caution * danger(at))
