"""The way to a goal that keeps the chance of being noticed lowest."""

import math
from collections.abc import Callable
from contextlib import suppress
from functools import cache, partial

from actioncount.campaign.phoenix import movement
from actioncount.campaign.phoenix.map import views
from actioncount.campaign.phoenix.map.going import Shunning
from actioncount.campaign.phoenix.map.journeys import MoveOrder
from actioncount.campaign.phoenix.senses import forecast
from actioncount.campaign.phoenix.senses.awareness import Sense
from actioncount.campaign.phoenix.senses.exposure import stand_in
from actioncount.campaign.phoenix.senses.survey import CERTAIN, SENSES, Survey
from actioncount.campaign.play import Play, World
from actioncount.campaign.records.moves import Walk
from actioncount.campaign.state import Figure
from actioncount.errors import Refusal
from actioncount.geometry import hexes, regions
from actioncount.geometry.areas import Area, rectangle
from actioncount.geometry.hexes import Hex
from actioncount.geometry.regions import Region

_CAUTIONS = (20, 1_000)
"""How many actions of detour are worth one hex of certain discovery. Each gives a route to try."""
_WIDEST_DETOUR = 25
_POSTS_ON_A_ROUTE = 2


def _posts(world: World, watcher: Figure) -> list[Figure]:
    """Return the watcher where it is, and looking all round at a few hexes of its way ahead."""
    walks = [task for task in watcher.here.tasks if isinstance(task, Walk)]
    ahead = [at for walk in walks for at in walk.route_ahead]
    spaced = ahead[:: max(1, math.ceil(len(ahead) / _POSTS_ON_A_ROUTE))]
    stops = dict.fromkeys([*spaced, *ahead[-1:], *(at for walk in walks for at in walk.round)])
    return [watcher, *(stand_in(world, watcher, at) for at in stops)]


def _danger_beyond_ends(
    world: World, mover: Figure, route: list[Hex], bounds: Area
) -> Callable[[Hex], float]:
    """The die is kept, so a watcher's odds at the route's ends are risked whichever way it goes."""
    survey, ground = Survey(world), regions.of_area(bounds)
    ends = [stand_in(world, mover, at) for at in (route[0], route[-1])]
    risks: list[tuple[Sense, int, list[tuple[Figure, Region]]]] = []
    for watcher in (each for each in survey.opponents(mover) if each.able):
        world.deadline.check()
        for sense in SENSES:
            floor = max(survey.chance(sense, watcher, end) for end in ends)
            if floor < CERTAIN:
                posts = _posts(world, watcher)
                risks.append((sense, floor, [(p, _reach(world, p, sense, ground)) for p in posts]))

    @cache
    def danger(at: Hex) -> float:
        subject, total = stand_in(world, mover, at), 0.0
        for sense, floor, posts in risks:
            world.deadline.check()
            worst = floor
            for post, reach in posts:
                if at in reach:
                    worst = max(worst, survey.chance(sense, post, subject, worst))
            total += (worst - floor) / (CERTAIN - floor)
        return total

    return danger


def _reach(world: World, post: Figure, sense: Sense, ground: Region) -> Region:
    """Return the part of the ground in which someone might be noticed from a post."""
    if sense == "hearing" or not (at := post.here.hex):
        return ground
    world.deadline.check()
    return views.lines_from(world, post, views.gaze_over(world, post, at, ground))


Score = tuple[float, int]
"""A route's chance of notice, and then its cost."""


def _try(
    play: Play, mover: Figure, order: MoveOrder, scores: dict[tuple[Hex, ...], Score]
) -> tuple[Score, list[Hex], Figure]:
    """Return an order's score and its route; and the mover on arriving, if the route is new."""
    copy = forecast.rehearsal(play)
    goal = copy.state.figures[order.goal.id] if isinstance(order.goal, Figure) else order.goal
    movement.declare(copy, copy.state.figures[mover.id], order._replace(goal=goal))
    if (route := tuple(copy.fields["route"])) not in scores:
        chance = round(forecast.combined(forecast.run(copy, [mover.id], is_alone=True).risks), 6)
        scores[route] = chance, copy.fields["cost"]
    return scores[route], list(route), copy.state.figures[mover.id]


def choose(play: Play, mover: Figure, order: MoveOrder) -> MoveOrder:
    """Return the order with whichever weighting of exposure gives the best forecast."""
    if not mover.here.hex:
        raise Refusal(f"`safest` picks a route on the map, and {mover.name} is not on it.")
    scores: dict[tuple[Hex, ...], Score] = {}
    score, route, arrived = _try(play, mover, order, scores)
    best = (score, order)
    columns, rows = zip(*route, strict=True)
    bounds = rectangle(
        (max(0, min(columns) - _WIDEST_DETOUR), max(0, min(rows) - _WIDEST_DETOUR)),
        (
            min(hexes.LAST, max(columns) + _WIDEST_DETOUR),
            min(hexes.LAST, max(rows) + _WIDEST_DETOUR),
        ),
    )
    if not score[0]:
        return order
    danger = _danger_beyond_ends(play, arrived, route, bounds)
    for caution in _CAUTIONS:
        wary = order._replace(shunning=Shunning(partial(_in_actions, danger, caution), bounds))
        with suppress(Refusal):  # Such as a detour too long to be one move.
            best = min(best, (_try(play, mover, wary, scores)[0], wary), key=lambda each: each[0])
    return best[1]


def _in_actions(danger: Callable[[Hex], float], caution: int, at: Hex) -> int:
    return math.ceil(caution * danger(at))
