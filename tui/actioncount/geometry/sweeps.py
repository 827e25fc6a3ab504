"""The wedge that a burst sweeps, and who is in line with it."""

import math
from collections.abc import Sequence
from typing import NamedTuple

from actioncount.geometry import hexes
from actioncount.geometry.hexes import Hex

_HALF_A_HEX = 0.499


def _polar(start: Hex, at: Hex) -> tuple[float, float]:
    (x, y), (to_x, to_y) = (hexes.on_plane(hexes.centre(each)) for each in (start, at))
    return math.atan2(to_y - y, to_x - x), math.hypot(to_x - x, to_y - y)


def _turn(angle: float) -> float:
    return (angle + math.pi) % math.tau - math.pi


class Sweep(NamedTuple):
    start: Hex
    ends: tuple[Hex, Hex]
    middle: float
    half_width: float
    """Both in radians."""
    hexes: int
    """How many it passes over at its furthest end; 0 if it has only one."""

    def holds(self, at: Hex) -> bool:
        """Say whether any of the wedge crosses the hex, however near or far that is."""
        angle, distance = _polar(self.start, at)
        outside = abs(_turn(angle - self.middle)) - self.half_width
        return outside <= 0 or (
            outside < math.pi / 2 and distance * math.sin(outside) < _HALF_A_HEX
        )


def across(start: Hex, marks: Sequence[Hex], least_hexes: float) -> Sweep:
    """Return the wedge that takes in all the marks, and is at least so wide at the furthest."""
    first, reach = _polar(start, marks[0])[0], max(_polar(start, at)[1] for at in marks)
    offsets = sorted((_turn(_polar(start, at)[0] - first), at) for at in marks)
    (low, left), (high, right) = offsets[0], offsets[-1]
    steps = min(hexes.distance(left, right), math.ceil(round((high - low) * reach, 6)))
    half_width = max(high - low, min(least_hexes / reach, math.pi)) / 2
    return Sweep(start, (left, right), first + (low + high) / 2, half_width, steps and steps + 1)
