"""Sending only the cells that changed.

Textual repaints a changed row from its widget's left edge, which for a figure's step on the far
side of the map is most of the row.
"""

from rich.console import Console, RenderableType
from rich.control import Control
from rich.segment import Segment
from textual._compositor import ChopsUpdate
from textual.strip import Strip

from actioncount.ui.widgets.lines import is_narrow


def _cropped(strip: Strip, first: int, stop: int) -> Strip:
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
    return Strip(kept, stop - first)


class _NarrowUpdate(ChopsUpdate):
    def render_segments(self, console: Console) -> str:
        sequences = []
        for y, first, stop in self.spans:
            for end, (x, strip) in zip(self.chop_ends[y], self.chops[y].items(), strict=False):
                if strip is not None and (left := max(x, first)) < (right := min(end, stop)):
                    cells = _cropped(strip, left - x, right - x).render(console)
                    sequences += [Control.move_to(left, y).segment.text, cells]
        return "".join(sequences)


def narrowed(update: RenderableType | None) -> RenderableType | None:
    if isinstance(update, ChopsUpdate):
        return _NarrowUpdate(update.chops, update.spans, update.chop_ends)
    return update
