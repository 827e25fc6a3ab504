"""Routes, and what a half-typed line would add to the map, as cells."""

from collections.abc import Mapping
from functools import cache

from actioncount.campaign.chart import Sketch
from actioncount.geometry import hexes, segments
from actioncount.geometry.hexes import Hex
from actioncount.report.map import signs
from actioncount.report.map.braille import Dots, is_braille
from actioncount.report.map.signs import Sign
from actioncount.report.map.viewport import Spot, Viewport

_ROLE = "accent bold"


class Routes:
    """Draws routes on one view of one map. Many cross the same hexes, in step after step."""

    def __init__(self, view: Viewport, fixtures: Mapping[Spot, Sign]) -> None:
        self._view, self._fixtures = view, fixtures
        (self._left, self._top), (self._right, self._bottom) = view.area.box
        self._spot = cache(self._free_spot)

    def _free_spot(self, at: Hex) -> Spot | None:
        """Up close, a step may cover part of a wall that it runs beside. None covers a door."""
        is_near = self._left <= at[0] <= self._right and self._top <= at[1] <= self._bottom
        if not (is_near and self._view.holds(spot := self._view.spot(at))):
            return None
        fixture = self._fixtures.get(spot)
        return (
            spot if not fixture or (self._view.shows_each_hex and is_braille(fixture[0])) else None
        )

    def signs(self, route: list[Hex], role: str) -> dict[Spot, Sign]:
        steps = dict.fromkeys(filter(None, map(self._spot, route)), (signs.STEP, role))
        if len(route) > 1:
            steps[self._view.spot(route[-1])] = (signs.ROUTE_END, role)
        return steps


def sketch_signs(sketch: Sketch, view: Viewport, fixtures: Mapping[Spot, Sign]) -> dict[Spot, Sign]:
    dots, marks = Dots(view), {}
    for ray in sketch.rays:
        line = (hexes.centre(ray.start), hexes.centre(ray.end))
        stop = segments.point_along(line, ray.clear_share)
        dots.draw((line[0], stop), signs.CLEAR_LINE)
        if not ray.is_clear:
            dots.draw((stop, line[1]), signs.BLOCKED_LINE)
            marks[view.spot_of_point(stop)] = signs.BLOCKED
    cells = {spot: sign for spot, sign in dots.signs().items() if spot not in fixtures}
    dots = Dots(view)
    for segment in sketch.outlines:
        dots.draw(segment, signs.OUTLINE)
    cells |= dots.signs()
    for route in sketch.routes:
        cells |= Routes(view, fixtures).signs(route, _ROLE)
    marks |= {view.spot(at): signs.RISK for at in sketch.risks}
    return cells | {view.spot(at): (signs.NAMED_HEX, _ROLE) for at in sketch.hexes} | marks


def extent(sketch: Sketch) -> list[Hex]:
    """Return the hexes that a view must show to show the whole sketch."""
    reached = [*sketch.hexes, *(at for route in sketch.routes for at in route)]
    reached += [at for ray in sketch.rays for at in (ray.start, ray.end)]
    reached += [hexes.hex_at(end) for segment in sketch.outlines for end in segment]
    return list(filter(hexes.is_on_grid, reached))
