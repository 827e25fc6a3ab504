"""The log pane: it draws only the events in view, however long the campaign is."""

import time
from collections.abc import Callable, Iterator
from itertools import islice, takewhile
from typing import ClassVar

from textual import events
from textual.binding import BindingType
from textual.timer import Timer

from actioncount.campaign.calendar import dated, moment_text
from actioncount.campaign.entry import Entry, Event, period_text, time_text
from actioncount.report.feed import Feed, Item, Position, StillLooking
from actioncount.report.log import marks
from actioncount.ui.widgets.canvas import Canvas, Painter
from actioncount.ui.widgets.lines import Line, clip, fit, hanging, restyled, rule
from actioncount.ui.widgets.menu import MOVING_KEYS, WHEEL_ROWS

_SLICE_SECONDS = 0.015
_MOST_LINES = 5
_MARKS = {True: ("✓", "good"), False: ("✗", "bad"), None: (" ", "dim")}
_ROLES = {
    "setup": "dim",
    "clock": "dim",
    "undo": "dim",
    "scene": "bold",
    "say": "party",
    "note": "secret",
}


def item_lines(item: Item, width: int) -> list[Line]:
    event = item.event
    mark, colour = _MARKS[event.success]
    role = "dim strike" if item.undone else "secret" if event.secret else _ROLES.get(event.kind, "")
    when = time_text(event.at) if event.at else ""
    lead = [(f" {when:6}", "dim"), (f"{mark} " if len(when) < 6 else f" {mark} ", colour)]
    lines = hanging(lead, marks(event, item.undone) + event.text, width - 1, role)
    if len(lines) > _MOST_LINES:
        lines[_MOST_LINES - 1 :] = [
            [(clip(lines[_MOST_LINES - 1][0][0] + " " * width, width - 1), role)]
        ]
    return lines


def _period(item: Item) -> str:
    return " · ".join(
        filter(None, [item.entry.scene, dated(item.event.time, period_text(item.event.at, 2))])
    )


def _time_of_day(item: Item) -> str:
    return moment_text(item.event.time)


class LogPane(Canvas, can_focus=True):
    """Until an event is selected or it is scrolled back, it keeps the newest event in view."""

    BINDINGS: ClassVar[list[BindingType]] = MOVING_KEYS

    def __init__(
        self,
        feed: Feed,
        on_choose: Callable[[Item], object] = lambda _: None,
        on_move: Callable[[], object] = lambda: None,
        *,
        headings: bool = False,
        tray: Painter = lambda _: [],
        empty: str = "",
    ) -> None:
        super().__init__()
        self.feed, self.empty = feed, empty
        self.selected: Item | None = None
        self.has_rule = True
        """Without its top rule, as under the map on a small screen, the tray may fill it."""
        self.raised_rows = 0
        """Its height while it lies over the map. `size` follows only at the next frame."""
        self.tray_clicked: Callable[[], object] = lambda: None
        self._on_choose, self._on_move, self._tray = on_choose, on_move, tray
        self._heading = _period if headings else _time_of_day
        self._bottom: Position | None = None
        self._in_view: list[Item | None] = []
        self._pending: Callable[[], None] | None = None
        self._timer: Timer | None = None

    def show(self, feed: Feed) -> None:
        self.feed, self.selected, self._bottom, self._in_view = feed, None, None, []

    def catch_up(self) -> None:
        self.feed.catch_up()
        if selected := self.selected:
            self.seek(lambda: next(self.feed.backward(selected.position), None))
        self.redraw()

    def rows_for_news(self, after: int, width: int, most: int) -> int:
        """Return the rows that the tray and the entries after that one need, to about `most`."""
        self.feed.deadline = time.monotonic() + _SLICE_SECONDS
        news = takewhile(lambda row: not row[1] or row[1].entry.seq > after, self._rows(width))
        try:
            rows = len(list(islice(news, most)))
        except StillLooking:
            return 0
        return rows and rows + len(self._tray(width))

    def out_of_view(self, entry: Entry) -> list[Event]:
        if self.raised_rows:
            self.draw(self.size.width, self.raised_rows)
        shown = {item.position for item in self._in_view if item}
        return [event for i, event in enumerate(entry.events) if (entry.seq, i) not in shown]

    def scroll_pages(self, direction: int) -> None:
        """Scroll a page without selecting. At the end of the log, follow new events again."""
        shown = [item for item in self._in_view if item]
        if not shown:
            return

        def step() -> None:
            if direction < 0:
                earlier = list(islice(self.feed.backward(shown[0].position), 2))
                self._bottom = earlier[1].position if len(earlier) > 1 else self._bottom
                return
            bottom = self._bottom_for(shown[-1], rows_above=0)
            self._bottom = bottom if list(islice(self.feed.forward(bottom), 1, 2)) else None

        self._pending = step
        self._resume()

    def follow(self) -> None:
        self.selected = self._bottom = self._pending = None
        self.redraw()

    def seek(self, find: Callable[[], Item | None]) -> None:
        """Select what `find` returns. A long search runs in slices, with its progress shown."""

        def step() -> None:
            if found := find():
                self._select(found)
            self._on_move()

        self._pending = step
        self._resume()

    def _resume(self) -> None:
        self.feed.deadline = time.monotonic() + _SLICE_SECONDS
        try:
            if self._pending:
                self._pending()
            self._pending = None
        except StillLooking:
            self._later()
        self.redraw()

    def _later(self) -> None:
        if self._timer:
            self._timer.stop()
        self._timer = self.set_timer(0.002, self._resume)

    def _select(self, item: Item) -> None:
        whole = [each.position for each in self._in_view[_MOST_LINES // 2 :] if each]
        if not whole or item.position > whole[-1]:
            self._bottom = item.position
        elif item.position < whole[0]:
            self._bottom = self._bottom_for(item, rows_above=_MOST_LINES // 2)
        self.selected = item

    def _bottom_for(self, top: Item, rows_above: int) -> Position:
        """Return the last item that fits when `top` is near the top."""
        width, height = self.size
        room, last = height - 1 - rows_above - len(self._tray(width)), top
        for item in self.feed.forward(top.position):
            room -= len(item_lines(item, width))
            if self._heading(item) not in ("", self._heading(last)):
                room -= 1
            if room < 0:
                break
            last = item
        return last.position

    def _rows(self, width: int) -> Iterator[tuple[Line, Item | None]]:
        """Yield rows from the bottom up."""
        below = None
        for item in self.feed.backward(self._bottom):
            if below and self._heading(below) not in ("", self._heading(item)):
                yield rule(width, self._heading(below)), None
            chosen = self.selected and self.selected.position == item.position
            for line in reversed(item_lines(item, width)):
                yield restyled(fit(line, width), "selected") if chosen else line, item
            below = item

    def draw(self, width: int, height: int) -> list[Line]:
        tray = self._tray(width)
        tray = tray[: max(0, height - 2)] if self.has_rule else tray[-height:]
        room, rows, looking = height - self.has_rule - len(tray), [], self._pending is not None
        self.feed.deadline = time.monotonic() + _SLICE_SECONDS
        try:
            for row in islice(self._rows(width), max(0, room)):
                rows.append(row)
        except StillLooking:
            looking = True
            self._later()
        rows.reverse()
        self._in_view = [item for _, item in rows]
        top = next(filter(None, self._in_view), None)
        label = self._heading(top) if top else ""
        if self.raised_rows:
            label = "Esc shows the whole map"
        if self._bottom and not self.selected:
            label = "Scrolled back · Esc for the newest"
        if looking:
            label = f"Searching… {self.feed.progress:.0%}"
        lines = [line for line, _ in rows] or ([] if looking else [[(f" {self.empty}", "dim")]])
        padding: list[Line] = [[]] * (room - len(lines))
        heading = [rule(width, label, "accent" if looking else "dim")] if self.has_rule else []
        return [*heading, *lines[: max(0, room)], *padding, *tray]

    def action_move(self, steps: int) -> None:
        start = self.selected.position if self.selected else None

        def find() -> Item | None:
            if start is None:
                return next(self.feed.backward(), None)
            items = self.feed.forward(start) if steps > 0 else self.feed.backward(start)
            passed = list(islice(items, abs(steps) + 1))
            return passed[-1] if passed else None

        self.seek(find)

    def action_page(self, direction: int) -> None:
        self.action_move(direction * max(1, len({id(item) for item in self._in_view if item}) - 1))

    def action_end(self, direction: int) -> None:
        first = Position(1, 0)
        self.seek(
            lambda: next(self.feed.backward() if direction > 0 else self.feed.forward(first), None)
        )

    def action_choose(self) -> None:
        if self.selected:
            self._on_choose(self.selected)

    def on_click(self, event: events.Click) -> None:
        row = event.y - self.has_rule
        if 0 <= row < len(self._in_view) and (item := self._in_view[row]):
            self.seek(lambda: item)
            self.action_choose()
        elif event.y >= self.size.height - len(self._tray(self.size.width)):
            self.tray_clicked()

    def on_mouse_scroll_down(self) -> None:
        self.action_move(WHEEL_ROWS)

    def on_mouse_scroll_up(self) -> None:
        self.action_move(-WHEEL_ROWS)
