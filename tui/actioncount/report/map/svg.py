"""A chart as inline SVG, with the routes taken. `page.css` has its colours, light and dark."""

import math
from collections.abc import Iterable, Iterator
from html import escape
from itertools import groupby

from actioncount.campaign.chart import Chart, Marker
from actioncount.geometry import hexes
from actioncount.geometry.areas import Area, rectangle
from actioncount.geometry.hexes import Hex, Point
from actioncount.report.map.labels import labels_of
from actioncount.report.map.tokens import side_role
from actioncount.text import roll_call

Route = tuple[int, list[Hex]]
"""A figure's id, and the way that it went."""

_WIDTH, _MOST_HEIGHT, _MARGIN = 900, 900, 34
_LARGEST_HEX = 34
_SMALLEST_DOTTED_HEX = 9
_MOST_HEXES_SHADED = 20_000
_TOKEN_RADIUS, _LETTER_WIDTH = 10, 7
_RULER_STEPS = (5, 10, 20, 50, 100, 200, 500, 1_000)
_HEXAGON = [(0, -667), (500, -333), (500, 333), (0, 667), (-500, 333), (-500, -333)]
_KEY = (
    "Solid lines are the routes taken, and dotted ones those still queued. "
    "A pointer shows facing, and a hollow figure is down."
)


class _Sheet:
    """Fits an area to the page. Labels and lines keep their size, however large the area is."""

    def __init__(self, area: Area) -> None:
        (self.left, self.top), (self.right, self.bottom) = area.box
        across = self.right - self.left + 2
        down = (self.bottom - self.top + 2) * hexes.ROW_HEIGHT
        room = (_WIDTH - 2 * _MARGIN) / across, (_MOST_HEIGHT - 2 * _MARGIN) / down
        self.hex_size = min(_LARGEST_HEX, *room)
        self.width, self.height = (round(n * self.hex_size) + 2 * _MARGIN for n in (across, down))

    def xy(self, point: Point) -> tuple[float, float]:
        x, y = hexes.on_plane(point)
        x, y = x - self.left + 1, y - (self.top - 1) * hexes.ROW_HEIGHT
        return round(x * self.hex_size + _MARGIN, 1), round(y * self.hex_size + _MARGIN, 1)

    def path(self, kind: str, lines: Iterable[Iterable[Point]], more: str = "") -> str:
        steps = "".join(
            "M" + " ".join("{:g},{:g}".format(*self.xy(point)) for point in line) for line in lines
        )
        return f'<path class="{kind}" d="{steps}"{more}/>' if steps else ""


def _text(kind: str, x: float, y: float, words: object) -> str:
    return f'<text class="{kind}" x="{x:g}" y="{y:g}">{escape(str(words))}</text>'


def _grid(sheet: _Sheet) -> Iterator[str]:
    step = next((n for n in _RULER_STEPS if n * sheet.hex_size >= 50), 2_000)
    for column in range(math.ceil(sheet.left / step) * step, sheet.right + 1, step):
        yield _text("ruler", sheet.xy(hexes.centre((column, 0)))[0], 14, column)
    for row in range(math.ceil(sheet.top / step) * step, sheet.bottom + 1, step):
        yield _text("ruler", 17, sheet.xy(hexes.centre((0, row)))[1], row)
    if sheet.hex_size >= _SMALLEST_DOTTED_HEX:
        ends = (
            [hexes.centre((column, row)) for column in (sheet.left, sheet.right)]
            for row in range(sheet.top, sheet.bottom + 1)
        )
        rows = ([start, (end[0] + hexes.FINE // 4, end[1])] for start, end in ends)
        yield sheet.path("dots", rows, f' stroke-dasharray="0 {sheet.hex_size:.3f}"')


def _ground(chart: Chart, sheet: _Sheet) -> Iterator[str]:
    for place in chart.places:
        if place.area:
            look = chart.place_look(place)
            kinds = [
                look.surface,
                "high" if look.is_high else "",
                "smoke" if look.is_veiled else "",
            ]
            yield sheet.path(" ".join(filter(None, ["place", *kinds])), [place.area.outline()])
    reaches = [Area(lamp.hex, radius=lamp.radius) for lamp in chart.lamps]
    if sum(area.size for area in reaches) <= _MOST_HEXES_SHADED:
        reached = sorted({at for area in reaches for at in area.from_the_middle()})
        lit = (hexes.centre(at) for at in reached if chart.look(at).darkness < chart.darkness)
        yield sheet.path("lit", ([(x + dx, y + dy) for dx, dy in _HEXAGON] for x, y in lit))
    yield sheet.path("lamp", ([hexes.centre(lamp.hex)] * 2 for lamp in chart.lamps))


def _names(chart: Chart, sheet: _Sheet) -> Iterator[str]:
    """Each goes along its place's top edge, and aside if a figure stands in the middle of that."""
    figures = [sheet.xy(hexes.centre(marker.hex)) for marker in chart.markers]
    for place in chart.places:
        if place.area:
            xs, ys = zip(*map(sheet.xy, place.area.outline()), strict=True)
            is_roomy = max(ys) - min(ys) > 4 * _TOKEN_RADIUS
            y = min(ys) + (_TOKEN_RADIUS if is_roomy else -_TOKEN_RADIUS)
            half = len(place.name) * _LETTER_WIDTH / 2 + _TOKEN_RADIUS
            level = [x for x, other_y in figures if abs(other_y - y) < 2 * _TOKEN_RADIUS]
            spots = ((min(xs) + max(xs)) / 2, min(xs) + half, max(xs) - half)
            x = next((x for x in spots if all(abs(x - each) > half for each in level)), spots[0])
            yield _text("name", round(x), round(y), place.name)


def _token(chart: Chart, sheet: _Sheet, here: list[Marker], label: str) -> str:
    figure, (x, y) = here[0].figure, sheet.xy(hexes.centre(here[0].hex))
    names = roll_call([marker.figure.name for marker in here])
    title = escape(names if here[1:] else chart.describe_figure(here[0]))
    pointer = ""
    if figure.here.facing is not None and not figure.down:
        pointer = f'<path d="M-6,-8 0,-17 6,-8" transform="rotate({figure.here.facing})"/>'
    words = _text("label", 0, 0, f"{label}+{len(here) - 1}" if here[1:] else label)
    kind = side_role(figure) + (" down" if figure.down else "")
    return (
        f'<g class="{kind}" transform="translate({x:g} {y:g})"><title>{title}</title>'
        f'{pointer}<circle r="{_TOKEN_RADIUS}"/>{words}</g>'
    )


def _drawing(chart: Chart, sheet: _Sheet, taken: list[Route]) -> Iterator[str]:
    yield from _ground(chart, sheet)
    yield from _grid(sheet)
    strokes = sorted(chart.strokes(chart.bounds), key=lambda stroke: stroke.style)
    for style, alike in groupby(strokes, lambda stroke: stroke.style):
        yield sheet.path(f"built {style.replace(' ', '-')}", (each.segment for each in alike))
    roles = {marker.figure.id: side_role(marker.figure) for marker in chart.markers}
    queued = [(marker.figure.id, marker.route) for marker in chart.markers]
    for kind, routes in (("taken", taken), ("queued", queued)):
        for mover, route in routes:
            if route[1:]:
                yield sheet.path(f"{kind} {roles.get(mover, 'gone')}", [map(hexes.centre, route)])
    yield from _names(chart, sheet)


def figure_html(chart: Chart, scene: str, taken: Iterable[Route]) -> str:
    routes = [*taken, *((marker.figure.id, marker.walked) for marker in chart.markers)]
    columns, rows = zip(*chart.bounds.box, *(at for _, way in routes for at in way), strict=True)
    sheet = _Sheet(rectangle((min(columns), min(rows)), (max(columns), max(rows))))
    labels = labels_of(chart.markers)
    sharing: dict[Hex, list[Marker]] = {}
    for marker in sorted(chart.markers, key=lambda marker: marker.figure.down):
        sharing.setdefault(marker.hex, []).append(marker)
    tokens = [_token(chart, sheet, here, labels[here[0].figure.id]) for here in sharing.values()]
    body = "\n".join(filter(None, [*_drawing(chart, sheet, routes), *reversed(tokens)]))
    who = " ".join(
        f'<span><b class="{side_role(each)}">{escape(labels[each.id])}</b> '
        f"{escape(each.name)}</span>"
        for each in (marker.figure for marker in chart.markers)
    )
    return (
        f'<figure><svg role="img" aria-label="The map of {escape(scene)}" width="{sheet.width}" '
        f'viewBox="0 0 {sheet.width} {sheet.height}">\n{body}\n</svg>\n'
        f"<figcaption>{who}<br>As the scene last stood. {_KEY}</figcaption></figure>\n"
    )
