"""The cheapest route between two hexes, and the straightest among equals."""

from collections.abc import Callable
from heapq import heappop, heappush
from itertools import pairwise
from typing import NamedTuple

from actioncount.geometry import hexes
from actioncount.geometry.areas import Area
from actioncount.geometry.hexes import Hex

MOST_HEXES_SEARCHED = 60_000


class TooWinding(Exception):
    """The search gave up, so there may be a route or not."""


class Costs(NamedTuple):
    entering: Callable[[Hex], int]
    crossing: Callable[[Hex, Hex], int | None]
    """What a step between neighbours adds, the same both ways; None if it can't be taken."""
    least: int
    """No hex costs less than this to enter."""
    within: Area
    """The route stays inside this."""


def cheapest(start: Hex, goal: Hex, costs: Costs) -> list[Hex] | None:
    """Return the route with both its ends, or None if there is none.

    It is always searched for from the northern end, so the way back is the same way.
    """
    if (start[1], start[0]) > (goal[1], goal[0]):
        back = cheapest(goal, start, costs)
        return back and back[::-1]
    straight = hexes.line(start, goal)
    is_open = all(costs.crossing(*step) == 0 for step in pairwise(straight))
    if is_open and all(
        costs.entering(at) == costs.least and at in costs.within for at in straight[1:-1]
    ):
        return straight
    return _search(start, goal, costs)


def _straying(start: Hex, goal: Hex) -> Callable[[Hex], int]:
    """Return a measure of how far a hex is off the line, with ties as in `hexes.line`."""
    (x, y), (to_x, to_y) = (_doubled(start), _doubled(goal))
    across, down = to_x - x, to_y - y
    # With this sign, a positive offset is to the south, or going due south away from the column.
    sign = (1 if across > 0 else -1) if across else (-1 if start[1] & 1 else 1)

    def measure(at: Hex) -> int:
        offset = sign * (across * (at[1] - y) - down * (2 * at[0] + (at[1] & 1) - x))
        return 2 * offset * offset + (offset > 0)

    return measure


def _doubled(at: Hex) -> tuple[int, int]:
    return 2 * at[0] + (at[1] & 1), at[1]


class _Flood:
    """Spreads from the goal, a hex at a time, to find out early if the goal is shut in."""

    def __init__(self, goal: Hex, costs: Costs) -> None:
        self._costs, self._reached, self._edge = costs, {goal}, [goal]
        self._done = 0

    def is_shut_off_from(self, reached: dict[Hex, Hex]) -> bool:
        if self._done < 0:
            return False
        if self._done == len(self._edge):
            return True
        at = self._edge[self._done]
        self._done = -1 if at in reached else self._done + 1
        for onward in hexes.neighbours(at):
            fresh = onward not in self._reached and onward in self._costs.within
            if fresh and self._costs.crossing(at, onward) is not None:
                self._reached.add(onward)
                self._edge.append(onward)
        return False


def _search(start: Hex, goal: Hex, costs: Costs) -> list[Hex] | None:
    """A*, ordered by cost and then by straying. Any last tie goes the same way when mirrored."""
    straying, flood = _straying(start, goal), _Flood(goal, costs)
    toward_goal = -1 if _doubled(goal)[0] < _doubled(start)[0] else 1
    came_from: dict[Hex, Hex] = {}
    best = {start: (0, 0)}
    frontier = [(0, 0, 0, 0, 0, start, start)]
    while frontier:
        _, strayed, _, _, spent, at, previous = heappop(frontier)
        if at in came_from:
            continue
        came_from[at] = previous
        if at == goal:
            route = [goal]
            while route[-1] != start:
                route.append(came_from[route[-1]])
            return route[::-1]
        if len(came_from) > MOST_HEXES_SEARCHED:
            raise TooWinding
        if flood.is_shut_off_from(came_from):
            return None
        for onward in hexes.neighbours(at):
            if onward in came_from or onward not in costs.within:
                continue
            if (extra := costs.crossing(at, onward)) is None:
                continue
            # Every route enters the goal, so what that costs need not be searched around.
            entry = costs.least if onward == goal else costs.entering(onward)
            score = (spent + extra + entry, strayed + straying(onward))
            if onward not in best or score < best[onward]:
                best[onward] = score
                estimate = score[0] + costs.least * hexes.distance(onward, goal)
                tie = (onward[1], toward_goal * _doubled(onward)[0])
                heappush(frontier, (estimate, score[1], *tie, score[0], onward, at))
    return None
