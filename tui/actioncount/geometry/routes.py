"""The cheapest route between two hexes, and the straightest among equals."""

from collections.abc import Callable, Iterable, Iterator
from heapq import heappop, heappush
from itertools import pairwise

from msgspec import Struct

from actioncount.geometry import hexes
from actioncount.geometry.areas import Area
from actioncount.geometry.hexes import Hex

MOST_HEXES_SEARCHED = 60_000
_OPEN_HEX_COUNTS = 3
"""Open country uses up a search sooner, since following the walls does nearly as well there."""
_MOST_HEXES_FOLLOWED = 8_000
_FLOOD_PACE = 4
"""The flood from the goal takes one hex for this many of the search's."""


class TooWinding(Exception):
    """The search gave up, so there may be a route or not."""


class Costs(Struct, frozen=True):
    entering: Callable[[Hex], int]
    crossing: Callable[[Hex, Hex], int | None]
    """What a step between neighbours adds, the same both ways; None if it can't be taken."""
    least: int
    """No hex costs less than this to enter."""
    within: Area
    """The route stays inside this."""
    is_in_the_open: Callable[[Hex], bool] = lambda _: False
    """A short cut: where it holds, `crossing` is 0 for all six steps."""


Exits = Callable[[Hex], Iterable[tuple[Hex, int]]]
"""Returns the neighbours to try from a hex, and what crossing to each adds."""


def cheapest(start: Hex, goal: Hex, costs: Costs) -> list[Hex] | None:
    """Return the route with both its ends, or None if there is none.

    It is always searched for from the northern end, so the way back is the same way. If the search
    uses up `MOST_HEXES_SEARCHED`, the route is a direct one that may not be the very cheapest.
    """
    if (start[1], start[0]) > (goal[1], goal[0]):
        back = cheapest(goal, start, costs)
        return back and back[::-1]
    straight = hexes.line(start, goal)
    if _price(straight, costs) == costs.least * len(straight[1:-1]):
        return straight
    try:
        return _search(start, goal, costs, _every_exit(costs), MOST_HEXES_SEARCHED)
    except TooWinding:
        rough = _search(start, goal, costs, _along_walls(straight, costs), _MOST_HEXES_FOLLOWED)
        return rough and _pulled_taut(rough, costs)


def _price(route: list[Hex], costs: Costs) -> int | None:
    """Leave out the cost of entering the goal, which every route pays. None if it is barred."""
    total = 0
    for at, onward in pairwise(route):
        if onward not in costs.within or (extra := costs.crossing(at, onward)) is None:
            return None
        total += extra
    return total + sum(map(costs.entering, route[1:-1]))


def _every_exit(costs: Costs) -> Exits:
    (left, top), (right, bottom) = costs.within.box
    within, crossing, is_in_the_open = costs.within, costs.crossing, costs.is_in_the_open

    def exits(at: Hex) -> list[tuple[Hex, int]]:
        around = hexes.neighbours(at)
        if not (within.to and left < at[0] < right and top < at[1] < bottom):
            around = tuple(onward for onward in around if onward in within)
        if is_in_the_open(at):
            return [(onward, 0) for onward in around]
        return [(onward, extra) for onward in around if (extra := crossing(at, onward)) is not None]

    return exits


def _along_walls(straight: list[Hex], costs: Costs) -> Exits:
    """Keep to the straight line, and to the walls that lead off it.

    Going round whatever is in the way leads back to the line, so this finds a route if there is
    one. Its work grows with the length of the walls, and not with the ground between them.
    """
    on_line, every_exit = set(straight), _every_exit(costs)

    def exits(at: Hex) -> Iterator[tuple[Hex, int]]:
        around, passable = hexes.neighbours(at), dict(every_exit(at))
        for direction, onward in enumerate(around):
            flanks = (
                each
                for each in (around[direction - 1], around[direction - 5])
                if each in costs.within
            )
            if onward in passable and (
                onward in on_line
                or any(
                    each not in passable or costs.crossing(onward, each) is None for each in flanks
                )
            ):
                yield onward, passable[onward]

    return exits


def _pulled_taut(route: list[Hex], costs: Costs) -> list[Hex]:
    """Put a straight line in place of each stretch that costs no less, trying long ones first."""
    taut, done, last = route[:1], 0, len(route) - 1
    while done < last:
        reach = 1
        # Doubling and then halving finds a far end in a few tries.
        while done + reach < last and _cuts(route[done : done + 2 * reach + 1], costs):
            reach = min(2 * reach, last - done)
        extra = reach // 2
        while extra:
            end = done + reach + extra
            if end <= last and _cuts(route[done : end + 1], costs):
                reach += extra
            extra //= 2
        taut += hexes.line(route[done], route[done + reach])[1:]
        done += reach
    return _without_loops(taut)


def _without_loops(route: list[Hex]) -> list[Hex]:
    leaves_for, direct = dict(pairwise(route)), route[:1]
    while direct[-1] != route[-1]:
        direct.append(leaves_for[direct[-1]])
    return direct


def _cuts(stretch: list[Hex], costs: Costs) -> bool:
    """Say whether a straight line between the stretch's ends would cost no more."""
    direct = _price(hexes.line(stretch[0], stretch[-1]), costs)
    return direct is not None and direct <= (_price(stretch, costs) or 0)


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
        self._exits, self._reached, self._edge = _every_exit(costs), {goal}, [goal]
        self._done, self._has_met = 0, False

    def is_shut_off_from(self, reached: dict[Hex, Hex]) -> bool:
        if self._has_met or self._done == len(self._edge):
            return not self._has_met
        at = self._edge[self._done]
        self._done, self._has_met = self._done + 1, at in reached
        fresh = [onward for onward, _ in self._exits(at) if onward not in self._reached]
        self._reached.update(fresh)
        self._edge += fresh
        return False


def _search(start: Hex, goal: Hex, costs: Costs, exits: Exits, allowance: int) -> list[Hex] | None:
    """A*, ordered by cost and then by straying. Any last tie goes the same way when mirrored."""
    straying, flood = _straying(start, goal), _Flood(goal, costs)
    toward_goal = -1 if _doubled(goal)[0] < _doubled(start)[0] else 1
    entering, least = costs.entering, costs.least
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
        allowance -= _OPEN_HEX_COUNTS if costs.is_in_the_open(at) else 1
        if allowance < 0:
            raise TooWinding
        if len(came_from) % _FLOOD_PACE == 0 and flood.is_shut_off_from(came_from):
            return None
        for onward, extra in exits(at):
            if onward in came_from:
                continue
            # Every route enters the goal, so what that costs need not be searched around.
            entry = least if onward == goal else entering(onward)
            score = (spent + extra + entry, strayed + straying(onward))
            if onward not in best or score < best[onward]:
                best[onward] = score
                estimate = score[0] + least * hexes.distance(onward, goal)
                across = toward_goal * (2 * onward[0] + (onward[1] & 1))
                heappush(frontier, (estimate, score[1], onward[1], across, score[0], onward, at))
    return None
