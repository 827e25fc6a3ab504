"""Routes, and what a half-typed line would add to the map, as cells."""

from collections.abc import Mapping

from actioncount.campaign.chart import Sketch
from actioncount.geometry import hexes, segments
from actioncount.geometry.hexes import Hex
from actioncount.report.map import signs
from actioncount.report.map.braille import Dots, is_braille
from actioncount.report.map.signs import Sign
from actioncount.report.map.viewport import Spot, Viewport


class Routes:
    """Routes, each in its role, merged once for every view: many cross the same hexes."""

    def __init__(self, routes: list[tuple[list[Hex], str]]) -> None:
        self._steps: dict[Hex, Sign] = {}
        for route, role in routes:
            self._steps |= dict.fromkeys(route, (signs.STEP, role))
        self._ends = {way[-1]: (signs.ROUTE_END, role) for way, role in routes if len(way) > 1}

    def signs(self, view: Viewport, fixtures: Mapping[Spot, Sign]) -> dict[Spot, Sign]:
        """An end may cover part of a wall, and so may a step up close. Neither covers a door."""
        (left, top), (right, bottom) = view.area.box
        near = [at for at in self._steps if left <= at[0] <= right and top <= at[1] <= bottom]
        drawn = dict(zip(view.spots(near), map(self._steps.__getitem__, near), strict=True))
        ends = dict(zip(view.spots(self._ends), self._ends.values(), strict=True))
        is_close = view.shows_each_hex
        for spot in drawn.keys() & fixtures.keys():
            if not (is_close and is_braille(fixtures[spot][0])):
                del drawn[spot]
        for spot, sign in ends.items():
            if spot not in fixtures or is_braille(fixtures[spot][0]):
                drawn[spot] = sign
        return drawn


def sketch_signs(sketch: Sketch, view: Viewport, fixtures: Mapping[Spot, Sign]) -> dict[Spot, Sign]:
    dots, marks = Dots(view), {}
    for ray in sketch.rays:
        line = (hexes.centre(ray.start), hexes.centre(ray.end))
        stop = segments.point_along(line, ray.clear_share)
        dots.draw([(line[0], stop)], signs.CLEAR_LINE)
        if not ray.is_clear:
            dots.draw([(stop, line[1])], signs.BLOCKED_LINE)
            marks[view.spot_of_point(stop)] = signs.BLOCKED
    cells = {spot: sign for spot, sign in dots.signs().items() if spot not in fixtures}
    dots = Dots(view)
    dots.draw(sketch.outlines, signs.OUTLINE)
    cells |= dots.signs()
    cells |= Routes([(route, signs.POINTED) for route in sketch.routes]).signs(view, fixtures)
    marks |= {view.spot(at): signs.RISK for at in sketch.risks}
    return cells | {view.spot(at): (signs.NAMED_HEX, signs.POINTED) for at in sketch.hexes} | marks


def extent(sketch: Sketch) -> list[Hex]:
    """Return the hexes that a view must show to show the whole sketch."""
    reached = [*sketch.hexes, *(at for route in sketch.routes for at in route)]
    reached += [at for ray in sketch.rays for at in (ray.start, ray.end)]
    reached += [hexes.hex_at(end) for segment in sketch.outlines for end in segment]
    return list(filter(hexes.is_on_grid, reached))
