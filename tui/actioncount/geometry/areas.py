"""A patch of ground: one hex, a rectangle, or all within a radius."""

from collections.abc import Iterator
from itertools import count

from msgspec import Struct

from actioncount.geometry import hexes
from actioncount.geometry.hexes import Hex, Point


class Area(Struct, frozen=True, omit_defaults=True, forbid_unknown_fields=True, gc=False):
    hex: Hex
    """A rectangle's north-west corner; otherwise the middle."""
    to: Hex | None = None
    """A rectangle's south-east corner."""
    radius: int = 0

    def __contains__(self, at: Hex) -> bool:
        if self.to is None:
            return hexes.distance(self.hex, at) <= self.radius
        return self.hex[0] <= at[0] <= self.to[0] and self.hex[1] <= at[1] <= self.to[1]

    def __str__(self) -> str:
        first = hexes.text(self.hex)
        if self.to:
            return f"{first} to {hexes.text(self.to)}"
        return f"{first} radius {self.radius}" if self.radius else first

    @property
    def box(self) -> tuple[Hex, Hex]:
        """The corners of a rectangle that holds it."""
        (column, row), reach = self.hex, self.radius
        return (column - reach, row - reach), self.to or (column + reach, row + reach)

    @property
    def middle(self) -> Hex:
        (left, top), (right, bottom) = self.box
        return (left + right) // 2, (top + bottom) // 2

    @property
    def size(self) -> int:
        if self.to is None:
            return 1 + 3 * self.radius * (self.radius + 1)
        return (self.to[0] - self.hex[0] + 1) * (self.to[1] - self.hex[1] + 1)

    def outline(self) -> list[Point]:
        """Return a closed line that has exactly the area's hexes inside it."""
        if self.radius:
            x, y = hexes.centre(self.hex)
            reach = self.radius * hexes.FINE + hexes.FINE // 2
            offsets = ((-2, 0), (-1, -2), (1, -2), (2, 0), (1, 2), (-1, 2), (-2, 0))
            return [(x + across * reach // 2, y + down * reach // 2) for across, down in offsets]
        (left, top), (right, bottom) = self.box
        right, bottom = right + 1, bottom + 1
        corners = ((left, top), (right, top), (right, bottom), (left, bottom), (left, top))
        return list(map(hexes.corner, corners))

    def from_the_middle(self) -> Iterator[Hex]:
        """Yield its hexes, the nearest to the middle first."""
        for radius in count():
            found = [
                at for at in hexes.ring(self.middle, radius) if at in self and hexes.is_on_grid(at)
            ]
            if not found:
                return
            yield from found

    def edge(self, bearing: int) -> Hex:
        """Return its last hex on the way from the middle along a bearing."""
        length = 0
        while hexes.travel(self.middle, bearing, length + 1) in self:
            length += 1
        return hexes.travel(self.middle, bearing, length)

    def nearest(self, at: Hex) -> Hex:
        if self.to is None:
            return at if at in self else hexes.along(self.hex, at, self.radius)
        return min(max(at[0], self.hex[0]), self.to[0]), min(max(at[1], self.hex[1]), self.to[1])

    def is_crossed(self, first: Hex, second: Hex) -> bool:
        """Say whether the straight line between two hexes has a hex in the area."""
        (left, top), (right, bottom) = self.box
        (west, east), (north, south) = map(sorted, zip(first, second, strict=True))
        if east < left - 1 or west > right + 1 or south < top or north > bottom:
            return False
        return any(at in self for at in hexes.line(first, second))


def rectangle(first: Hex, second: Hex) -> Area:
    (left, right), (top, bottom) = map(sorted, zip(first, second, strict=True))
    return Area((left, top), (right, bottom))


def overlap(first: Area, second: Area) -> Area:
    """Return the rectangle that two others share. They must meet."""
    (starts, ends) = zip(first.box, second.box, strict=True)
    (left, top), (right, bottom) = map(max, *starts), map(min, *ends)
    return Area((left, top), (right, bottom))
