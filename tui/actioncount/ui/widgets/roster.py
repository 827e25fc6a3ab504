"""The roster pane: who acts, what each is doing, and what has their attention."""

from collections.abc import Callable, Sequence
from functools import cache, lru_cache
from typing import NamedTuple

from actioncount.campaign import sheet
from actioncount.campaign.entry import time_text
from actioncount.campaign.play import World
from actioncount.campaign.state import Figure
from actioncount.campaign.system import Attention
from actioncount.ui.widgets.folding import Row, in_order, rows_of
from actioncount.ui.widgets.lines import Line, cell_len, clip, fit, paragraph, spread, width_of
from actioncount.ui.widgets.menu import Menu

_BAR_CELLS = 5
_MOST_PIPS = 2
_WIDE, _WIDER = 110, 130


class Widths(NamedTuple):
    name: int
    actions: int
    doing: int
    attention: int
    weapon: int
    tally: int
    where: int


def _name(row: Row, width: int) -> str:
    *fuller, briefest = row.names
    return next((name for name in fuller if cell_len(name) <= width), briefest)


def _widths(world: World, rows: list[Row], width: int) -> Widths:
    figures, (has_actions, _, has_weapons) = list(world.figures), world.ruleset.columns
    longest = max(12, width // 7)
    name = min(max(4, *(cell_len(_name(row, longest)) for row in rows)), longest) + 1
    actions = (4 * (_MOST_PIPS + 1)) * bool(has_actions)
    weapon = tally = 0
    if has_weapons and any(figure.arms or figure.wounds for figure in figures):
        weapon, tally = 14 * (width >= _WIDE), 4 + 6 * any(figure.wounds for figure in figures)
    where = min(30, width // 7) if has_actions and width >= _WIDER else 0
    spare = max(0, width - 3 - name - actions - weapon - tally - where)
    doing = min(spare * 12 // 25, 48)
    return Widths(name, actions, doing, spare - doing, weapon, tally, where)


@lru_cache(maxsize=64)
def _pips(actions: tuple[int, ...], now: int = 0, count: int = 0) -> Line:
    """Draw each impulse's actions: · for one that is past, ● for one to come."""
    line: Line = []
    for impulse, total in enumerate(actions, 1):
        gone = total if impulse < now else 0 if impulse > now else min(total, count - 1)
        left = total - gone
        text = "·" * gone + "●" * left if total <= _MOST_PIPS else f"●{left}" if left else "··"
        line += [(f"{text:{_MOST_PIPS}}", "accent" if impulse == now else "dim"), (" ", "")]
    return line[:-1]


def _doing(doing: sheet.Doing, width: int) -> Line:
    more = f" +{doing.more}" if doing.more else ""
    if not doing.cost:
        return [(doing.label + more, "")]
    progress = f" {doing.paid}/{doing.cost}"
    ends = f" → {time_text(doing.ends)}" if doing.ends else ""
    tail: Line = [(progress + ends + more, "dim")]
    if cell_len(doing.label) + width_of(tail) + _BAR_CELLS + 1 <= width:
        filled = _BAR_CELLS * doing.paid // doing.cost
        tail.insert(0, (f" {'█' * filled}{'░' * (_BAR_CELLS - filled)}", "dim"))
    elif cell_len(doing.label) + width_of(tail) > width:
        tail = [(ends + more, "dim")]
    label, room = doing.label, width - width_of(tail)
    verb = label.partition(" ")[0].rstrip(",")
    for subject in (doing.subject, doing.subject.removeprefix("to ")):
        if subject and cell_len(label) > room:
            label = f"{verb} {subject}"
    return [(clip(label, room), ""), *tail]


def _attention(items: list[Attention], width: int) -> Line:
    """An item gives up its fullest wording if that lets the next one in."""
    line: Line = []
    for index, item in enumerate(items):
        joint, room = "; " * bool(index), width - width_of(line) - 2 * bool(index)
        if index and cell_len(item.subject + item.details[-1]) > room:
            return [*line, (" …", "dim")] if room >= 0 else line
        following = sum(cell_len(f"; {i.subject}{i.details[-1]}") for i in items[index + 1 :][:1])
        if any(cell_len(item.subject + detail) <= room - following for detail in item.details[:2]):
            room -= following
        line.append((joint + _fitted(item, room), "secret" if item.secret else ""))
    return line


def _fitted(item: Attention, width: int) -> str:
    """Use the fullest details that fit. If none does, shorten the subject and keep the numbers."""
    for detail in item.details:
        if cell_len(item.subject + detail) <= width:
            return item.subject + detail
    briefest = item.details[-1]
    return clip(clip(item.subject, max(4, width - cell_len(briefest))) + briefest, width)


def _row_line(world: World, row: Row, widths: Widths) -> Line:
    first = row.members[0]
    figure, glance, acting = first.figure, first.glance, first.acts
    mark = "✖" if figure.down else "◇" if figure.role == "target" else "▶" if acting else " "
    role = "bad" if figure.down else "party" if figure.is_pc else "" if figure.able else "dim"
    cells: list[Line] = [
        [(_name(row, widths.name - 1), role)],
        _pips(tuple(glance.actions), *world.scene.clock[1:]),
        _doing(first.doing, widths.doing - 1),
        _attention(glance.attention, widths.attention - 1),
        [(glance.weapon, "dim")],
        [(glance.tally, "bad" if figure.wounds else "dim")],
        [(row.situation, "dim")],
    ]
    line: Line = [
        (f" {mark}", role),
        ("-" if row.is_open else "+" if row.is_fold else " ", "accent"),
    ]
    for cell, size in zip(cells, widths, strict=True):
        line += [*fit(cell, size - 1), (" ", "")] if size else []
    return line


class _Table:
    """A world's rows at one width. Each is drawn when it is first wanted."""

    def __init__(self, world: World, opened: frozenset[int], width: int) -> None:
        rows = rows_of(world, opened)
        self.widths = _widths(world, rows, width)
        self.line = cache(lambda index: _row_line(world, rows[index], self.widths))


_table = lru_cache(maxsize=2)(_Table)  # The present world's, and the one that Enter would bring.


class RosterPane(Menu):
    heading_rows = 1
    shows_cursor_unfocused = False

    def __init__(
        self,
        world: World,
        on_choose: Callable[[Figure], object],
        empty: Sequence[str] = (),
        on_fold: Callable[[], object] = lambda: None,
    ) -> None:
        super().__init__(self._choose)
        self._empty, self._open_sheet, self._on_fold = empty, on_choose, on_fold
        self._opened: set[int] = set()
        self._size_drawn = (0, 0)
        self._take(world)

    def _take(self, world: World) -> None:
        self.world, self.figures = world, in_order(world)
        self._folded: list[Row] | None = None

    @property
    def _rows(self) -> list[Row]:
        if self._folded is None:
            self._folded = rows_of(self.world, frozenset(self._opened))
        return self._folded

    def _choose(self, index: int) -> None:
        row = self._rows[index]
        if not row.is_fold:
            self._open_sheet(row.members[0].figure)
            return
        self._opened ^= {row.members[0].figure.id}
        self._folded = None
        self.redraw()
        self._on_fold()

    def show(self, world: World) -> None:
        if world is not self.world:
            self._take(world)
            self.redraw()

    def prepare(self, world: World) -> None:
        """Draw, on any thread, the rows that would be in view in a world that may come next."""
        opened, (width, height) = frozenset(self._opened), self._size_drawn
        if rows := range(len(rows_of(world, opened))):
            shown = rows[self.top : self.top + max(0, height - self.heading_rows)]
            self.expect([[], *map(_table(world, opened, width).line, shown)])

    def bring_into_view(self, wanted: int | None) -> None:
        rows = [
            index
            for index, row in enumerate(self._rows)
            if any(each.figure.id == wanted for each in row.members)
        ]
        self.action_move(rows[-1] - self.cursor if rows else 0)

    @property
    def count(self) -> int:
        return len(self._rows)

    @property
    def wanted_height(self) -> int:
        return 1 + (self.count or len(self._empty) + 1)

    def draw(self, width: int, height: int) -> list[Line]:
        if not self.figures:
            return [[], *(line for text in self._empty for line in paragraph(f"  {text}", width))]
        self._size_drawn = (width, height)
        self._table = _table(self.world, frozenset(self._opened), width)
        rows = super().draw(width, height)
        return [self._heading(width, len(rows)), *rows]

    def _heading(self, width: int, shown: int) -> Line:
        actions, attention, weapon = self.world.ruleset.columns
        widths = self._table.widths
        titles = ("Name", actions, "Doing", attention, weapon, "Rds", "Where")
        cells = "".join(
            f"{title:{size}.{size}}" for title, size in zip(titles, widths, strict=True)
        )
        if shown == self.count:
            return [(f"   {cells}", "dim")]
        above, below = self.top, self.count - self.top - shown
        label = " ".join(filter(None, [f"↑{above}" if above else "", f"↓{below}" if below else ""]))
        gap = 3 + sum(widths[:4])
        left = spread([(f"   {cells}"[:gap].rstrip(), "dim")], [(f"{label} more  ", "accent")], gap)
        return [*left, (f"   {cells}"[gap:], "dim")]

    def row(self, index: int, width: int) -> Line:
        return self._table.line(index)
