"""The cells of the walls, doors, windows and lamps."""

from actioncount.campaign.chart import Chart, Stroke
from actioncount.geometry import segments
from actioncount.report.map import signs
from actioncount.report.map.braille import Dots
from actioncount.report.map.signs import Sign
from actioncount.report.map.viewport import Spot, Viewport


def _opening_sign(stroke: Stroke) -> Sign | None:
    if stroke.style != "window":
        return signs.DOORS.get(stroke.style)
    (x, y), (to_x, to_y) = stroke.segment
    return signs.WINDOW_ACROSS if abs(to_x - x) > abs(to_y - y) else signs.WINDOW_DOWN


def fixture_signs(chart: Chart, view: Viewport) -> dict[Spot, Sign]:
    strokes, dots = chart.strokes(view.area), Dots(view)
    for style, pen in signs.PENS.items():
        dots.draw([stroke.segment for stroke in strokes if stroke.style == style], pen)
    if not view.shows_detail:  # Doors and lamps would hide the walls.
        return dots.signs()
    marks = {view.spot(lamp.hex): signs.LAMP for lamp in chart.lamps}
    for stroke in strokes:
        if stroke.style != "wall" and (sign := _opening_sign(stroke)):
            marks[view.spot_of_point(segments.point_along(stroke.segment, 0.5))] = sign
    return dots.signs() | {spot: sign for spot, sign in marks.items() if view.holds(spot)}
