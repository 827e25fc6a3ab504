"""The way to a goal that keeps the chance of being noticed lowest."""

import math
from collections import defaultdict
from collections.abc import Hashable, Mapping
from contextlib import suppress

import msgspec

from actioncount.campaign.phoenix import movement
from actioncount.campaign.phoenix.map import views
from actioncount.campaign.phoenix.map.going import Shunning
from actioncount.campaign.phoenix.map.journeys import MoveOrder
from actioncount.campaign.phoenix.senses import forecast
from actioncount.campaign.phoenix.senses.awareness import Sense
from actioncount.campaign.phoenix.senses.exposure import stand_in
from actioncount.campaign.phoenix.senses.survey import SENSES, Survey
from actioncount.campaign.phoenix.senses.terms import CERTAIN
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
_ANSWERS_KEPT = 32


def _posts(world: World, watcher: Figure) -> list[Figure]:
    """Return the watcher where it is, and looking all round at a few hexes of its way ahead."""
    walks = [task for task in watcher.here.tasks if isinstance(task, Walk)]
    ahead = [at for walk in walks for at in walk.route_ahead]
    spaced = ahead[:: max(1, math.ceil(len(ahead) / _POSTS_ON_A_ROUTE))]
    stops = dict.fromkeys([*spaced, *ahead[-1:], *(at for walk in walks for at in walk.round)])
    return [watcher, *(stand_in(world, watcher, at) for at in stops)]


class _Dangers(dict[Hex, float]):
    """What each hex adds to the risk. It is worked out when a search first asks for it.

    The die is kept, so a watcher's odds at the route's ends are risked whichever way it goes.
    """

    def __init__(self, world: World, mover: Figure, route: list[Hex], bounds: Area) -> None:
        self._world, self._mover, self._survey = world, mover, Survey(world)
        self._risks: list[tuple[Sense, int, list[tuple[Figure, dict[int, int]]]]] = []
        ends = [stand_in(world, mover, at) for at in (route[0], route[-1])]
        ground = regions.of_area(bounds)
        for watcher in (each for each in self._survey.opponents(mover) if each.able):
            world.deadline.check()
            posts = _posts(world, watcher)
            for sense in SENSES:
                floor = max(self._survey.chance(sense, watcher, end) for end in ends)
                if floor < CERTAIN:
                    reaches = [(post, _reach(world, post, sense, ground).rows) for post in posts]
                    self._risks.append((sense, floor, reaches))

    def __missing__(self, at: Hex) -> float:
        (column, row), chance = at, self._survey.chance
        subject, total = stand_in(self._world, self._mover, at), 0.0
        for sense, floor, reaches in self._risks:
            self._world.deadline.check()
            worst = floor
            for post, masks in reaches:
                if masks.get(row, 0) >> column & 1:
                    worst = max(worst, chance(sense, post, subject, worst))
            total += (worst - floor) / (CERTAIN - floor)
        self[at] = total
        return total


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


def _bounds(route: list[Hex]) -> Area:
    columns, rows = zip(*route, strict=True)
    return rectangle(
        (max(0, min(columns) - _WIDEST_DETOUR), max(0, min(rows) - _WIDEST_DETOUR)),
        (
            min(hexes.LAST, max(columns) + _WIDEST_DETOUR),
            min(hexes.LAST, max(rows) + _WIDEST_DETOUR),
        ),
    )


def _shunning(dangers: Mapping[Hex, float], caution: int, bounds: Area) -> Shunning:
    return Shunning(lambda at: math.ceil(caution * dangers[at]), bounds)


def _best_shunning(play: Play, mover: Figure, order: MoveOrder) -> Shunning | None:
    """Return whichever weighting of exposure gives the best forecast; None if none helps."""
    scores: dict[tuple[Hex, ...], Score] = {}
    best, route, arrived = _try(play, mover, order, scores)
    if not best[0]:
        return None
    bounds, best_caution = _bounds(route), 0
    dangers = _Dangers(play, arrived, route, bounds)
    for caution in _CAUTIONS:
        wary = order._replace(shunning=_shunning(dangers, caution, bounds))
        with suppress(Refusal):  # Such as a detour too long to be one move.
            if (score := _try(play, mover, wary, scores)[0]) < best:
                best, best_caution = score, caution
    # The same search asks for the same hexes again, so the plain figures will serve.
    return _shunning(defaultdict(float, dangers), best_caution, bounds) if best_caution else None


_chosen: dict[Hashable, Shunning | None] = {}
"""The latest answers, so that Enter need not repeat the work of the preview."""


def choose(play: Play, mover: Figure, order: MoveOrder) -> MoveOrder:
    """Return the order, made to shun exposure as far as that lowers its chance of notice."""
    if not mover.here.hex:
        raise Refusal(f"`safest` picks a route on the map, and {mover.name} is not on it.")
    question = (msgspec.json.encode(play.state), play.actor is None, mover.id, repr(order))
    if question not in _chosen:
        answer = _best_shunning(play, mover, order)
        if len(_chosen) >= _ANSWERS_KEPT:
            _chosen.clear()
        _chosen[question] = answer
    return order._replace(shunning=_chosen[question])
