"""A chart as lines of characters. It keeps whatever the next frame can use again."""

from collections.abc import Callable
from copy import copy
from functools import cache, lru_cache, partial
from itertools import compress, count, pairwise
from operator import ne, or_

from msgspec import Struct

from actioncount.campaign.chart import Chart, Look, Sketch
from actioncount.geometry.hexes import Hex
from actioncount.report.map import backdrop, names, rulers, signs, tokens
from actioncount.report.map.backdrop import Cell, Tint
from actioncount.report.map.fixtures import fixture_signs
from actioncount.report.map.labels import is_wide, labels_of
from actioncount.report.map.signs import Sign
from actioncount.report.map.sketch import Routes, sketch_signs
from actioncount.report.map.tokens import Token
from actioncount.report.map.viewport import Spot, Viewport

Line = list[tuple[str, str]]
Wash = Callable[[Hex, Sign, str], Tint]
"""Given a hex with its sign and shade, returns those to draw instead."""

_HEXES_REMEMBERED = 100_000


class Extras(Struct, frozen=True):
    """What a screen adds to the chart."""

    sketch: Sketch | None = None
    cursor: Hex | None = None
    chosen: int | None = None
    wash: Wash | None = None
    """The ground is drawn again only when this is a different object."""


_NO_EXTRAS = Extras()


def _ground_of(chart: Chart, shows_each_hex: bool) -> backdrop.Ground:
    @cache
    def sign_of(look: Look) -> Tint:
        sign, shade = signs.ground(look, chart.darkness)
        if sign == signs.OPEN_GROUND and not shows_each_hex:
            sign = (" ", sign[1])  # The dots would no longer be the hexes' centres.
        return sign, shade

    plain_look, varied = chart.plain_ground()
    plain, masks = sign_of(plain_look), varied.rows
    looked_up = lru_cache(_HEXES_REMEMBERED)(lambda at: sign_of(chart.look(at)))

    def along(row: int, columns: list[int]) -> list[Tint]:
        if not (mask := masks.get(row)):
            return [plain] * len(columns)
        return [looked_up((column, row)) if mask >> column & 1 else plain for column in columns]

    return along


def _washed(ground: backdrop.Ground, wash: Wash, row: int, columns: list[int]) -> list[Tint]:
    tints = zip(columns, ground(row, columns), strict=True)
    return [wash((column, row), *tint) for column, tint in tints]


class Picture:
    def __init__(self) -> None:
        self.fixtures: dict[Spot, Sign] = {}
        self.tokens: list[Token] = []
        self.labels: dict[int, str] = {}
        self._chart: Chart | None = None
        self._view: Viewport | None = None
        self._chosen: int | None = None
        self._wash: Wash | None = None
        self._grounds: Callable[[bool], backdrop.Ground]
        self._routes = Routes([])
        self._backdrop: list[list[Cell]] = []
        self._names: list[names.Name] = []
        self._figures: dict[Spot, Sign] = {}
        self._beneath: dict[Spot, Sign] = {}
        self._lines: dict[int, tuple[list[Cell], Line]] = {}

    def lines(self, chart: Chart, view: Viewport, extras: Extras = _NO_EXTRAS) -> list[Line]:
        """Return the top ruler, and then each row of the view after its number."""
        self._catch_up(chart, view, extras)
        sketched = sketch_signs(extras.sketch, view, self.fixtures) if extras.sketch else {}
        rows = [list(row) for row in self._backdrop]
        width, height = view.width, view.height
        for layer in (self._beneath, sketched, self._brackets(extras.cursor, view), self._figures):
            for (x, y), (character, role) in layer.items():
                if 0 <= x < width and 0 <= y < height:
                    rows[y][x] = (character, role, rows[y][x][2])
        for y, row in enumerate(rows):
            if y not in self._lines or self._lines[y][0] != row:
                self._lines[y] = (row, _line(row))
        numbers = rulers.down_the_side(view, extras.cursor)
        body = ([number, *self._lines[y][1]] for y, number in enumerate(numbers))
        return [rulers.along_the_top(view, extras.cursor), *body]

    def copy(self) -> "Picture":
        twin = copy(self)
        twin._lines = dict(self._lines)
        return twin

    def token_at(self, spot: Spot) -> Token | None:
        return next((token for token in self.tokens if spot in token.spots), None)

    def _catch_up(self, chart: Chart, view: Viewport, extras: Extras) -> None:
        # Cleared until the end, so that a chart that fails half-way is not taken as drawn, and nor
        # is one in a copy that another thread makes meanwhile.
        was, self._chart = self._chart, None
        is_new_ground = was is None or was.ground_key != chart.ground_key
        if is_new_ground:
            self._grounds = cache(partial(_ground_of, chart))
        is_new_walls = was is None or was.walls_key != chart.walls_key
        is_redrawn = is_new_ground or is_new_walls or view != self._view
        if is_redrawn:
            self.fixtures = fixture_signs(chart, view)
            self._names = names.in_view(chart.places, view)
        if is_redrawn or extras.wash is not self._wash:
            ground = self._ground(view, extras.wash)
            self._backdrop = backdrop.ground_rows(view, ground, self.fixtures)
        if was is not chart:
            self._take_figures(chart)
        if is_redrawn or was is not chart or extras.chosen != self._chosen:
            self._set_figures_out(chart, view, extras.chosen)
        self._view, self._chosen, self._wash = view, extras.chosen, extras.wash
        self._chart = chart

    def _ground(self, view: Viewport, wash: Wash | None) -> backdrop.Ground:
        ground = self._grounds(view.shows_each_hex)
        return partial(_washed, ground, wash) if wash else ground

    def _take_figures(self, chart: Chart) -> None:
        self.labels = labels_of(chart.markers)
        self._routes = Routes([(m.route, tokens.side_role(m.figure)) for m in chart.markers])

    def _set_figures_out(self, chart: Chart, view: Viewport, chosen: int | None) -> None:
        self.tokens = tokens.lay_out(chart.markers, self.labels, view, self.fixtures, chosen)
        self._figures = {
            spot: (character, token.role)
            for token in self.tokens
            for spot, character in zip(token.spots, token.text, strict=True)
        }
        self._beneath = self._routes.signs(view, self.fixtures)
        self._beneath |= {view.spot(at): signs.SOUND for at in chart.sounds}
        self._beneath |= {view.spot(at): signs.CHARGE for at in chart.charges}
        self._beneath |= names.signs(
            self._names, view, self.fixtures, {*self._figures, *self._beneath}
        )

    def _brackets(self, cursor: Hex | None, view: Viewport) -> dict[Spot, Sign]:
        if cursor is None:
            return {}
        token = self.token_at(spot := view.spot(cursor))
        run = token.spots if token else [spot]
        (left, y), (right, _) = run[0], run[-1]
        return {(left - 1, y): ("[", signs.POINTED), (right + 1, y): ("]", signs.POINTED)}


def _line(row: list[Cell]) -> Line:
    characters, roles, shades = zip(*row, strict=True)
    if any(not text or is_wide(text) for text in set(characters)):
        characters = _without_halves(characters)
    changes = map(ne, roles, roles[1:])
    if any(shades):
        changes = map(or_, changes, map(ne, shades, shades[1:]))
    return [
        ("".join(characters[x:stop]), f"{shades[x]} {roles[x]}" if shades[x] else roles[x])
        for x, stop in pairwise([0, *compress(count(1), changes), len(row)])
    ]


def _without_halves(row: tuple[str, ...]) -> tuple[str, ...]:
    """Blank what is left of a wide character when something has been drawn over half of it."""
    mended = list(row)
    for x, character in enumerate(row):
        before, after = row[x - 1] if x else "", row[x + 1] if x + 1 < len(row) else " "
        if (after and is_wide(character)) if character else not (before and is_wide(before)):
            mended[x] = " "
    return tuple(mended)
