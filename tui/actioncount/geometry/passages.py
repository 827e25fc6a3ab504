"""Fitting the hexes to a drawing's corridors and doors, so that what is open can be walked.

A step runs from centre to centre, so it can clip the corner of a narrow passage, or miss a door.
Such a step becomes a *squeeze*, which may bend once. A passage may even run between the centres.
Then a hex beside it gets a *footing* in the passage, which stands in for its centre. No wall is
moved, so nothing is ever seen or walked through one.
"""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from heapq import heappop, heappush
from itertools import pairwise
from typing import NamedTuple

from actioncount.geometry import hexes, segments, tracing
from actioncount.geometry.areas import Area
from actioncount.geometry.hexes import Hex, Point
from actioncount.geometry.openings import bent_step
from actioncount.geometry.rooms import Border, Rooms
from actioncount.geometry.segments import Segment, SegmentIndex

_ROUNDS = 8
_MOST_BENDS_TRIED = 30_000
_SHORT_WAY = 3
"""In steps. Two hexes with a way between them that is this short need no mending."""
_FURTHEST_FOOTING = 0.45
"""From its hex's centre, in hex widths."""
_FOOTINGS_TRIED = 2
_SMALLEST_CLOSET = 4
"""In points, of which a hex has sixteen."""
_SQUEEZE_COST, _FOOTING_COST = 1.5, 4
_SAME_TROUBLE = 3
"""Failures within one square of this many hexes a side are reported as one."""

Stand = tuple[Hex, Point]
"""A hex, and the footing that it has or might be given."""


class Fit(NamedTuple):
    squeezes: tuple[tuple[Hex, Hex], ...]
    footings: tuple[Point, ...]
    too_narrow: list[Hex]
    """Where the drawing has a way that the hexes could not be made to follow."""


def _bars(walls: Sequence[Segment], doorways: Sequence[Segment], width: float) -> Iterator[Segment]:
    """Yield a bar across each gap that is too narrow for anyone, unless it is a doorway."""
    index, doors = SegmentIndex(walls, cell_hexes=1), SegmentIndex(doorways, cell_hexes=1)
    for corner in dict.fromkeys(end for wall in walls for end in wall):
        near = [walls[number] for number in index.near(corner, width)]
        own = {end for wall in near if corner in wall for end in wall}
        for wall in [wall for wall in near if own.isdisjoint(wall)][:2]:
            bar = tracing.plug(corner, wall)
            if bar and not doors.near(segments.point_along(bar, 0.5), width / 4):
                yield bar


class _Fitter:
    def __init__(self, barriers: Sequence[Segment], openings: range, within: Area) -> None:
        self._index, self._openings = SegmentIndex(barriers, cell_hexes=2), openings
        self._within, self._rooms = within, Rooms(barriers, openings, within)
        self._straight: dict[Segment, frozenset[int]] = {}
        self._bent: dict[Segment, list[int] | None] = {}
        self._is_last_round = False
        self.footings: dict[Hex, Point] = {}
        """A hex is given one only once, so two passages can't keep taking it from each other."""
        self.squeezes: set[tuple[Hex, Hex]] = set()

    def _stand(self, at: Hex) -> Stand:
        return at, self.footings.get(at) or hexes.centre(at)

    def _is_lived_in(self, point: Point) -> bool:
        """Tell a room from solid rock, which in a map file differs only by having no door."""
        rooms = self._rooms
        return not self._openings or rooms.room_of.get(point) in rooms.openings_of

    def _meets(self, start: Point, end: Point) -> frozenset[int]:
        if (line := (min(start, end), max(start, end))) not in self._straight:
            self._straight[line] = frozenset(n for _, n in self._index.between_points(*line))
        return self._straight[line]

    def _can_bend(self, start: Point, end: Point, through: frozenset[int]) -> bool:
        if (line := (min(start, end), max(start, end))) not in self._bent:
            if len(self._bent) >= _MOST_BENDS_TRIED:
                return False
            self._bent[line] = bent_step(self._index, *line, self._openings)
        return (met := self._bent[line]) is not None and through.issuperset(met)

    def _can_step(self, first: Hex, second: Hex, through: frozenset[int]) -> bool:
        start, end = self._stand(first)[1], self._stand(second)[1]
        if (min(first, second), max(first, second)) in self.squeezes:
            return self._can_bend(start, end, through)
        return second in self._within and self._meets(start, end) <= through

    def _has_short_way(self, border: Border) -> bool:
        first, second, through = border
        if hexes.distance(first, second) == 1 and self._can_step(*border):
            return True
        edge = {first}
        for left in reversed(range(_SHORT_WAY)):
            edge = {
                onward
                for at in edge
                for onward in hexes.neighbours(at)
                if hexes.distance(onward, second) <= left and self._can_step(at, onward, through)
            }
            if second in edge:
                return True
        return False

    def _footing_cost(self, at: Hex, point: Point) -> float | None:
        """It is best to take a hex from rock, and next best from a room with space to spare."""
        centre = hexes.centre(at)
        if self._is_last_round or at in self.footings or not self._is_lived_in(point):
            return None
        if (offset := segments.length(centre, point)) > _FURTHEST_FOOTING:
            return None
        if not self._is_lived_in(centre):
            return _FOOTING_COST + offset
        shut = sum(not self._can_step(at, each, frozenset()) for each in hexes.neighbours(at))
        return _FOOTING_COST + offset + 1 + shut * shut

    def _choices(self, shares: Sequence[list[Point]]) -> dict[Hex, dict[Point, float]]:
        """Return the hexes on and beside two shares of floor, and the cost of each footing."""
        choices: dict[Hex, dict[Point, float]] = defaultdict(dict)
        for share in shares:
            offers = defaultdict(list)
            for point in share:
                at = self._rooms.hex_of[point]
                choices[at][self._stand(at)[1]] = 0
                if point not in choices[at] and (cost := self._footing_cost(at, point)) is not None:
                    offers[at].append((cost, point))
            for at, offered in offers.items():
                choices[at] |= {point: cost for cost, point in sorted(offered)[:_FOOTINGS_TRIED]}
        for beside in {each for at in choices for each in hexes.neighbours(at)}:
            if beside in self._within:
                choices[beside][self._stand(beside)[1]] = 0
        return dict(choices)

    def _best_way(self, border: Border, choices: dict[Hex, dict[Point, float]]) -> list[Stand]:
        """Return the way that changes least; an empty one if there is none."""
        start, goal = self._stand(border.first), self._stand(border.second)
        rooms = {self._rooms.room_of[point] for _, point in (start, goal)}
        frontier, done = [(0.0, False, [start])], set()
        while frontier:
            spent, must_bend, way = heappop(frontier)
            at, point = way[-1]
            # Bends are slow to find, so each is sought only when its turn has come.
            if way[-1] in done or (
                must_bend and not self._can_bend(way[-2][1], point, border.openings)
            ):
                continue
            if way[-1] == goal:
                return way
            done.add(way[-1])
            for onward in set(hexes.neighbours(at)).difference(each for each, _ in way):
                for footing, cost in choices.get(onward, {}).items():
                    if self._rooms.room_of.get(footing) in rooms and (onward, footing) not in done:
                        bends = not self._meets(point, footing) <= border.openings
                        cost += 1 + (_SQUEEZE_COST if bends else 0)
                        heappush(frontier, (spent + cost, bends, [*way, (onward, footing)]))
        return []

    def _give_footing(self, at: Hex, point: Point) -> None:
        self.footings[at] = point
        self.squeezes -= {(min(at, each), max(at, each)) for each in hexes.neighbours(at)}

    def _mend(self, border: Border, shares: Sequence[list[Point]]) -> bool:
        way = self._best_way(border, self._choices(shares))
        for at, point in way:
            if (at, point) != self._stand(at):
                self._give_footing(at, point)
        for (first, start), (second, end) in pairwise(way):
            if not self._meets(start, end) <= border.openings:
                self.squeezes.add((min(first, second), max(first, second)))
        return bool(way)

    def _furnish_closets(self) -> Iterator[Hex]:
        """Give a hex to each room that has a door and no hex. Yield where none can be spared."""
        rooms = self._rooms
        for room, openings in rooms.openings_of.items():
            stands = [(rooms.hex_of[point], point) for point in rooms.points[room]]
            is_sliver = len(stands) < _SMALLEST_CLOSET and len(openings) < 2
            if is_sliver or any(stand == self._stand(stand[0]) for stand in stands):
                continue
            if offers := [
                (cost, stand) for stand in stands if (cost := self._footing_cost(*stand))
            ]:
                self._give_footing(*min(offers)[1])
            else:
                yield stands[0][0]

    def _round(self) -> list[Hex]:
        """Mend each border that has no way across it, and return where that failed."""
        failures = list(self._furnish_closets())
        footings = dict(map(self._stand, dict.fromkeys(self._rooms.hex_of.values())))
        owners, borders = self._rooms.share_out(footings)
        shares = defaultdict(list)
        for point, owner in owners.items():
            shares[owner].append(point)
        for border in borders:
            ends = border.first, border.second
            has_moved = any(self._stand(at)[1] != footings[at] for at in ends)
            if has_moved or self._has_short_way(border):
                continue
            is_mended = self._mend(border, [shares[at] for at in ends])
            if not is_mended and self._is_lived_in(footings[border.first]):
                failures.append(border.first)
        return failures

    def run(self) -> list[Hex]:
        """Taking a hex can break the passage that it was in, so go on until none is taken."""
        for number in range(1, _ROUNDS + 1):
            self._is_last_round, before = number == _ROUNDS, len(self.footings)
            failures = self._round()
            if len(self.footings) == before:
                break
        return failures


def fit(walls: Sequence[Segment], doorways: Sequence[Segment], last: Hex, narrowest: float) -> Fit:
    """`last` is the map's south-east hex. A gap under `narrowest` hex widths is not a way."""
    barriers = [*doorways, *walls, *_bars(walls, doorways, narrowest)]
    fitter = _Fitter(barriers, range(len(doorways)), Area((0, 0), last))
    failures = {(at[0] // _SAME_TROUBLE, at[1] // _SAME_TROUBLE): at for at in fitter.run()}
    return Fit(
        tuple(sorted(fitter.squeezes)),
        tuple(sorted(fitter.footings.values())),
        sorted(failures.values()),
    )
