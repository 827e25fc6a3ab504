"""The floor beside a drawing's walls, sampled finely enough to tell what adjoins what."""

from collections import defaultdict
from collections.abc import Container, Iterator, Mapping, Sequence
from typing import NamedTuple

from actioncount.geometry import hexes, lattice
from actioncount.geometry.areas import Area
from actioncount.geometry.hexes import Hex, Point
from actioncount.geometry.segments import Segment


class Border(NamedTuple):
    """Two hexes whose shares of the floor adjoin, so that there should be a way between them."""

    first: Hex
    second: Hex
    openings: frozenset[int]
    """Those that lie between the two."""


class Rooms:
    """A room is all the points that can be reached without crossing a wall or an opening."""

    def __init__(self, barriers: Sequence[Segment], openings: Container[int], within: Area) -> None:
        crossed: dict[Segment, tuple[int, ...]] = defaultdict(tuple)
        for number, barrier in enumerate(barriers):
            for step in lattice.steps_across(barrier):
                crossed[step] += (number,)
        touched = {hexes.hex_at(point) for point in {end for step in crossed for end in step}}
        beside = touched.union(*map(hexes.neighbours, touched))
        self.hex_of = {p: at for at in sorted(beside) if at in within for p in lattice.in_hex(at)}
        self._open_steps: dict[Point, tuple[Point, ...]] = {}
        """Of `lattice.STEPS`, for each point that lacks some."""
        self._doorways: list[tuple[Point, Point, frozenset[int]]] = []
        for (start, end), met in crossed.items():
            if start in self.hex_of and end in self.hex_of:
                self._bar(start, end)
                self._bar(end, start)
                if all(number in openings for number in met):
                    self._doorways.append((start, end, frozenset(met)))
        self.room_of: dict[Point, int] = {}
        self.points: list[list[Point]] = []
        """Those of each room."""
        for point in self.hex_of:
            if point not in self.room_of:
                self._add_room(point)
        self.openings_of: dict[int, set[int]] = {}
        """For each room that has any."""
        for start, end, through in self._doorways:
            for point in (start, end):
                self.openings_of.setdefault(self.room_of[point], set()).update(through)

    def _bar(self, start: Point, end: Point) -> None:
        barred = (end[0] - start[0], end[1] - start[1])
        steps = self._open_steps.get(start, lattice.STEPS)
        self._open_steps[start] = tuple([step for step in steps if step != barred])

    def _adjoining(self, point: Point) -> list[Point]:
        (x, y), steps = point, self._open_steps.get(point, lattice.STEPS)
        return [onward for i, j in steps if (onward := (x + i, y + j)) in self.hex_of]

    def _add_room(self, start: Point) -> None:
        points, self.room_of[start] = [start], len(self.points)
        for point in points:
            for onward in self._adjoining(point):
                if onward not in self.room_of:
                    self.room_of[onward] = len(self.points)
                    points.append(onward)
        self.points.append(points)

    def share_out(self, footings: Mapping[Hex, Point]) -> tuple[dict[Point, Hex], list[Border]]:
        """Give each point to the hex whose footing is the shortest walk from it."""
        owners = {point: at for at, point in footings.items()}
        borders = list(self._spread(owners))
        for start, end, through in self._doorways:
            if start in owners and end in owners and owners[start] != owners[end]:
                borders.append(Border(*_in_order(owners[start], owners[end]), through))
        return owners, list(dict.fromkeys(borders))

    def _spread(self, owners: dict[Point, Hex]) -> Iterator[Border]:
        queue, met = list(owners), {}
        for point in queue:
            owner = owners[point]
            for onward in self._adjoining(point):
                if (other := owners.get(onward)) is None:
                    owners[onward] = owner
                    queue.append(onward)
                elif owner < other:
                    met[owner, other] = True
        return (Border(first, second, frozenset()) for first, second in met)


def _in_order(first: Hex, second: Hex) -> tuple[Hex, Hex]:
    return min(first, second), max(first, second)
