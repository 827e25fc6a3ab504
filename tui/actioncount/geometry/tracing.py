"""Tidying walls that another program drew: clipping, joining, simplifying, cutting and sealing."""

import math
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from itertools import pairwise

from actioncount.geometry import hexes, segments
from actioncount.geometry.hexes import Point
from actioncount.geometry.segments import Segment, SegmentIndex

Line = list[Point]
Pair = tuple[float, float]

_PARALLEL = 0.8
"""The cosine of the widest angle at which a wall still runs along an opening."""
_OVERSHOOT = 0.003
"""In hex widths: a little more than rounding can move a point."""
_PLUGS_AT_AN_END = 3


def _shares_within(start: float, end: float, low: float, high: float) -> Pair:
    """Return the stretch of the way from `start` to `end` that lies between two values."""
    if start == end:
        return (0, 1) if low <= start <= high else (1, 0)
    first, second = sorted(((low - start) / (end - start), (high - start) / (end - start)))
    return max(0, first), min(1, second)


def _shares_in_box(start: Pair, end: Pair, low: Pair, high: Pair) -> Pair | None:
    (enters_x, leaves_x), (enters_y, leaves_y) = map(_shares_within, start, end, low, high)
    enters, leaves = max(enters_x, enters_y), min(leaves_x, leaves_y)
    return (enters, leaves) if enters < leaves else None


def clipped(start: Pair, end: Pair, size: Pair) -> tuple[Pair, Pair] | None:
    """Return the part of a line that is in a rectangle at the origin."""
    if all(0 <= x <= size[0] and 0 <= y <= size[1] for x, y in (start, end)):
        return start, end
    if (shares := _shares_in_box(start, end, (0, 0), size)) is None:
        return None
    (x, y), (to_x, to_y) = start, end
    first, second = ((x + (to_x - x) * share, y + (to_y - y) * share) for share in shares)
    return first, second


def joined(pieces: Iterable[Segment]) -> list[Line]:
    """Chain pieces end to end, as far as the next fork. One that is drawn twice counts once."""
    links: dict[Point, dict[Point, None]] = defaultdict(dict)
    for start, end in pieces:
        links[start][end] = links[end][start] = None
    stops = {point for point, others in links.items() if len(others) != 2}
    lines = []
    # What is left after the lines that have ends is closed loops.
    for start in (*sorted(stops), *links):
        while links[start]:
            line = [start]
            while len(line) == 1 or (line[-1] not in stops and links[line[-1]]):
                onward, _ = links[line[-1]].popitem()
                del links[onward][line[-1]]
                line.append(onward)
            lines.append(line)
    return lines


def simplified(line: Line, error: float) -> Line:
    """Drop the points that lie within `error` hex widths of a straight way past them.

    It narrows a fan of headings from the last point kept, so it takes one pass whatever the shape.
    """
    kept, reached, ahead, fan = [line[0]], 0.0, 0.0, (-math.pi, math.pi)
    for previous, point in pairwise(line):
        length, heading = _length_and_heading(kept[-1], point)
        if reached and (length < reached or not fan[0] <= _turn(ahead, heading) <= fan[1]):
            kept.append(previous)
            reached, fan = 0.0, (-math.pi, math.pi)
            length, heading = _length_and_heading(previous, point)
        if length > error:
            ahead = ahead if reached else heading
            turn, spread = _turn(ahead, heading), math.asin(error / length)
            reached, fan = length, (max(fan[0], turn - spread), min(fan[1], turn + spread))
    return kept if kept[-1] == line[-1] else [*kept, line[-1]]


def _length_and_heading(start: Point, end: Point) -> Pair:
    x, y = hexes.on_plane((end[0] - start[0], end[1] - start[1]))
    return math.hypot(x, y), math.atan2(y, x)


def _turn(heading: float, onto: float) -> float:
    return math.remainder(onto - heading, math.tau)


def _beneath(piece: Segment, opening: Segment, reach: float) -> Pair | None:
    """Return the stretch of a piece that runs along an opening, within `reach` hex widths of it."""
    width, heading = _length_and_heading(*opening)
    polar = (_length_and_heading(opening[0], end) for end in piece)
    start, end = (
        (r * math.cos(angle - heading), r * math.sin(angle - heading)) for r, angle in polar
    )
    if abs(end[0] - start[0]) < _PARALLEL * math.dist(start, end):
        return None
    return _shares_in_box(start, end, (0, -reach), (width, reach))


def _left_of(piece: Segment, stretches: Iterable[Pair]) -> Iterator[Segment]:
    done = 0.0
    for enters, leaves in (*sorted(stretches), (1, 1)):
        start, end = segments.point_along(piece, done), segments.point_along(piece, enters)
        if done < enters and start != end:
            yield start, end
        done = max(done, leaves)


def without(lines: Sequence[Line], openings: Sequence[Segment], reach: float) -> list[Line]:
    """Take out of the lines whatever lies beneath an opening."""
    pieces = [piece for line in lines for piece in pairwise(line)]
    index, covered = SegmentIndex(pieces, cell_hexes=1), defaultdict(list)
    for opening in openings:
        for number in index.along(opening, reach):
            if stretch := _beneath(pieces[number], opening, reach):
                covered[number].append(stretch)
    return joined(part for n, piece in enumerate(pieces) for part in _left_of(piece, covered[n]))


def plug(point: Point, piece: Segment) -> Segment | None:
    """Return the shortest line from a point that is sure to touch a piece; None if it is on it."""
    (x, y), (to_x, to_y) = piece
    share = segments.nearest_share(point, piece)
    is_in_line = (to_x - x) * (point[1] - y) == (to_y - y) * (point[0] - x)
    if point in piece or (is_in_line and 0 < share < 1):
        return None
    foot = segments.point_along(piece, share)
    if near_end := next(
        (end for end in piece if segments.length(foot, end) < 2 * _OVERSHOOT), None
    ):
        return point, near_end
    # Rounding could leave the foot just short of the piece, so go a little way through it.
    _, heading = _length_and_heading(*piece)
    through = -_OVERSHOOT if segments.is_to_the_right(point, piece) else _OVERSHOOT
    across, down = hexes.from_plane(-math.sin(heading) * through, math.cos(heading) * through)
    return point, (foot[0] + across, foot[1] + down)


def sealed(
    walls: Sequence[Line], openings: Sequence[Line], crack: float, against: Sequence[Line] = ()
) -> list[Line]:
    """Return the walls, with each crack closed that is at an end of one of them or of an opening.

    A crack is up to `crack` hex widths across. Its far side may also be a line of `against`.
    """
    lines = [*walls, *openings, *against]
    owners = [number for number, line in enumerate(lines) for _ in line[1:]]
    index = SegmentIndex([piece for line in lines for piece in pairwise(line)], cell_hexes=1)
    ends = (
        end for line in (*walls, *openings) if line[0] != line[-1] for end in (line[0], line[-1])
    )
    plugs: list[Segment] = []
    for end in dict.fromkeys(ends):
        nearest: dict[int, Segment] = {}
        for number in index.near(end, crack):
            # A line's own piece at this end is passed over: the line may curl back to meet it.
            if end not in (piece := index.segments[number]):
                nearest.setdefault(owners[number], piece)
        found = (plug(end, piece) for piece in list(nearest.values())[:_PLUGS_AT_AN_END])
        plugs += filter(None, found)
    return joined([*(piece for line in walls for piece in pairwise(line)), *plugs])
