"""The pictures page of a review. It fills in as the log is read, newest first."""

import time
from contextlib import suppress

from actioncount.errors import SaveError
from actioncount.report.log import Query
from actioncount.report.luck import Tally, TimedRoll
from actioncount.storage.history import History
from actioncount.ui.widgets import charts
from actioncount.ui.widgets.dialogs import Pager
from actioncount.ui.widgets.lines import Line

_SLICE_SECONDS = 0.04


class PicturesScreen(Pager[None]):
    def __init__(self, history: History, query: Query, attempt: list[TimedRoll]) -> None:
        super().__init__("Pictures", self._lines)
        self._history, self._query, self._attempt = history, query, attempt
        self._tally, self._unread = Tally(), list(range(history.volumes))
        self._read_some()

    def _read_some(self) -> None:
        deadline = time.monotonic() + _SLICE_SECONDS
        while self._unread and time.monotonic() < deadline:
            with suppress(SaveError):  # Skip a damaged segment: the review's log reports it.
                entries = map(
                    self._query.pick, self._query.entries_in(self._history, self._unread.pop())
                )
                self._tally.add(filter(None, entries), self._query.figure)
        done = 1 - len(self._unread) / self._history.volumes
        self.retitle(f"Pictures · reading the log, {done:.0%}" if self._unread else "Pictures")

    def on_mount(self) -> None:
        self._timer = self.set_interval(0.005, self._read_more, pause=not self._unread)

    def _read_more(self) -> None:
        self._read_some()
        self.page.repaint()
        self.footer.redraw()
        if not self._unread:
            self._timer.stop()

    def _lines(self, width: int) -> list[Line]:
        return [
            *charts.attempt_chart(self._attempt, width),
            *charts.luck_chart(self._tally, width),
            *charts.dice_charts(self._tally, width),
        ]
