"""Sending only the cells that changed, and only the colours that change between them.

Textual repaints a changed row from its widget's left edge, which for a figure's step on the far
side of the map is most of the row. It also resets the style after each run, and states it in full.
"""

from collections.abc import Iterable, Iterator
from functools import lru_cache
from itertools import chain

from rich.color import ColorSystem
from rich.console import COLOR_SYSTEMS, Console, RenderableType
from rich.segment import Segment
from rich.style import Style
from textual._compositor import ChopsUpdate, LayoutUpdate
from textual.strip import Strip

from actioncount.ui.widgets.lines import is_narrow

Stretch = tuple[int, int, Iterable[Segment]]
"""A column, a row, and what to write from there."""
_PLAIN = Style.null()


@lru_cache(maxsize=1_024)
def _restyling(was: Style, style: Style, system: ColorSystem) -> str:
    """Return the escape code that changes one style to another."""
    if was.without_color == style.without_color and style.color and style.bgcolor:
        colours = ((was.color, style.color, True), (was.bgcolor, style.bgcolor, False))
        codes = [
            code
            for old, new, is_text in colours
            if old != new
            for code in new.downgrade(system).get_ansi_codes(is_text)
        ]
    else:
        codes = ["0", *filter(None, [Strip.render_ansi(style, system)])]
    return f"\x1b[{';'.join(codes)}m" if codes else ""


def _encoded(stretches: Iterable[Stretch], console: Console) -> str:
    system = COLOR_SYSTEMS[console.color_system or "truecolor"]
    pieces, was = [], _PLAIN
    for x, y, segments in stretches:
        pieces.append(f"\x1b[{y + 1};{x + 1}H")
        for text, style, _ in segments:
            pieces += _restyling(was, was := style or _PLAIN, system), text
    return "".join(pieces) + _restyling(was, _PLAIN, system)


def _cropped(strip: Strip, first: int, stop: int) -> Iterable[Segment]:
    """As `Strip.crop`, which is slow because it measures every character."""
    if stop - first == strip.cell_length:
        return strip
    if not is_narrow(strip.text):
        return strip.crop(first, stop)
    kept, x = [], 0
    for text, style, _ in strip:
        if x < stop and x + len(text) > first:
            kept.append(Segment(text[max(0, first - x) : stop - x], style))
        x += len(text)
    return kept


class _SomeCells(ChopsUpdate):
    def _stretches(self) -> Iterator[Stretch]:
        for y, first, stop in self.spans:
            for end, (x, strip) in zip(self.chop_ends[y], self.chops[y].items(), strict=False):
                if strip is not None and (left := max(x, first)) < (right := min(end, stop)):
                    yield left, y, _cropped(strip, left - x, right - x)

    def render_segments(self, console: Console) -> str:
        return _encoded(self._stretches(), console)


class _WholeScreen(LayoutUpdate):
    def render_segments(self, console: Console) -> str:
        rows = enumerate(self.strips, self.region.y)
        return _encoded(((self.region.x, y, chain(*strips)) for y, strips in rows), console)


def shortened(update: RenderableType | None) -> RenderableType | None:
    if isinstance(update, ChopsUpdate):
        return _SomeCells(update.chops, update.spans, update.chop_ends)
    if isinstance(update, LayoutUpdate):
        return _WholeScreen(update.strips, update.region)
    return update
