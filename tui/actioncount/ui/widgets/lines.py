"""Screen lines as plain data: runs of text, each with a role. No text is ever read as markup."""

import re
import textwrap
from collections.abc import Iterable, Sequence
from functools import lru_cache

from rich import cells
from rich.cells import chop_cells, set_cell_size

from actioncount.campaign.system import Section

Span = tuple[str, str]
"""Text, and its roles from the theme, separated by spaces."""
Line = list[Span]


_NARROW = re.compile("[ -~¡-¬®-ſ–—•…←-↙∘≤⏎‹›▸✱─│═║█░▒▓■□▶◆◇●☼♪✓✖✗✚⠀-⣿]*")


def is_narrow(text: str) -> bool:
    """Say whether each character is known to be one cell wide."""
    return text.isascii() or bool(_NARROW.fullmatch(text))


def cell_len(text: str) -> int:
    """Return the width on screen. Skip Rich's slow count if each character is one cell wide."""
    return len(text) if is_narrow(text) else cells.cell_len(text)


def width_of(line: Line) -> int:
    return cell_len("".join([text for text, _ in line]))


def span_at(line: Line, column: int) -> tuple[int | None, int]:
    """Return the index of the span that covers a column, and how far into it the column is."""
    for index, (text, _) in enumerate(line):
        if column < cell_len(text):
            return index, column
        column -= cell_len(text)
    return None, column


def common_start(texts: list[str]) -> str:
    first, last = min(texts, default=""), max(texts, default="")
    differing = (i for i, (a, b) in enumerate(zip(first, last, strict=False)) if a != b)
    return first[: next(differing, None)]


def clip(text: str, width: int) -> str:
    if cell_len(text) <= width:
        return text
    return set_cell_size(text, width - 1) + "…" if width > 0 else ""


def fit(line: Line, width: int, role: str = "") -> Line:
    """Cut or pad a line to exactly this width."""
    if (room := width - width_of(line)) >= 0:
        return [*line, (" " * room, role)] if room else list(line)
    fitted: Line = []
    for text, own_role in line:
        if cell_len(text) >= width:
            return [*fitted, (clip(f"{text} ", width), own_role)]
        fitted.append((text, own_role))
        width -= cell_len(text)
    return fitted


def spread(left: Line, right: Line, width: int, role: str = "") -> Line:
    return fit(left, max(0, width - width_of(right)), role) + right


def restyled(line: Line, role: str) -> Line:
    return [("".join(text for text, _ in line), role)]


@lru_cache(maxsize=1024)
def wrap(text: str, width: int) -> Sequence[str]:
    width = max(width, 8)
    if cell_len(text) <= width:
        return [text]
    lines = textwrap.wrap(text, width, break_on_hyphens=False)
    return [piece for line in lines for piece in chop_cells(line, width)]


def paragraph(text: str, width: int, role: str = "") -> list[Line]:
    return [[(line, role)] for line in wrap(text, width)]


def hanging(lead: Line, text: str, width: int, role: str = "") -> list[Line]:
    indent = width_of(lead)
    first, *rest = wrap(text, width - indent) or [""]
    return [[*lead, (first, role)], *([(" " * indent + line, role)] for line in rest)]


def rule(width: int, label: str = "", role: str = "dim") -> Line:
    if not label:
        return [("─" * width, "rule")]
    label = f" {clip(label, width - 4)} "
    return [("─", "rule"), (label, role), ("─" * (width - 1 - cell_len(label)), "rule")]


def keys(pairs: Iterable[tuple[str, str]], width: int) -> Line:
    """Return as many of the keys and their meanings as fit."""
    line: Line = []
    for key, meaning in pairs:
        spans = [(f" {key}", "key"), (f" {meaning}".rstrip() + " ", "bar")]
        if width_of(line + spans) <= width:
            line += spans
    return line


def sections(sheet: Sequence[Section], width: int) -> list[Line]:
    """Lay out headings with their items, breaking lines between items where that is possible."""
    indent = max((len(name) for name, _ in sheet), default=0) + 2
    lines: list[Line] = []
    for name, items in sheet:
        rows = [items[0]]
        for item in items[1:]:
            if cell_len(joined := f"{rows[-1]} · {item}") <= width - indent:
                rows[-1] = joined
            else:
                rows.append(item)
        for index, row in enumerate(rows):
            lines += hanging([(f"{'' if index else name:{indent}}", "accent")], row, width)
    return lines
