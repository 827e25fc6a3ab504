"""Showing, hiding and sizing the combat screen's panes. The map loads when it first shows."""

from collections.abc import Callable
from typing import TYPE_CHECKING

from textual.widget import AwaitMount

from actioncount.campaign.play import World
from actioncount.ui.combat import layout
from actioncount.ui.combat.tray import Tray, owing_in
from actioncount.ui.map.presence import has_map
from actioncount.ui.widgets.frame import Frame
from actioncount.ui.widgets.log import LogPane
from actioncount.ui.widgets.prompt import Prompt
from actioncount.ui.widgets.roster import RosterPane

if TYPE_CHECKING:
    from actioncount.ui.map.pointing import PointingPane


class Panes:
    def __init__(
        self,
        screen: Frame,
        roster: RosterPane,
        log: LogPane,
        tray: Tray,
        make_map: Callable[[], "PointingPane"],
    ) -> None:
        self._screen, self._roster, self._log, self._tray = screen, roster, log, tray
        self._make_map = make_map
        self._layout: tuple[layout.Layout, int, int] | None = None
        self._tray_rows = 0
        self._news_after: int | None = None
        """Entries after this one are news, for which a small screen's log rises over the map."""
        self._mounting: AwaitMount | None = None
        self.map: PointingPane | None = None
        self.has_map = has_map(roster.world)
        self.map_is_wanted: bool | None = None
        """None until the referee has said: then it shows wherever there is room."""
        self.is_browsing = False
        """The roster or the log has the keys, and on a small screen needs the map's rows."""

    @property
    def shown_map(self) -> "PointingPane | None":
        return self.map if self._layout and self._layout[0].map else None

    def show(self, world: World) -> None:
        if world is not (was := self._roster.world):
            had_map, self.has_map = self.has_map, has_map(world)
            if self.has_map and not had_map and world.scene.number == was.scene.number:
                self.map_is_wanted = True  # Whoever begins a map wants to see it.
            self._news_after = self._log.feed.last
        self._log.catch_up()
        self._roster.show(world)
        self._tray_rows = 0
        self.arrange()

    def lower_log(self) -> None:
        """Call when the referee has turned from the news to something else."""
        self._news_after = None
        if self._log.raised_rows:
            self.arrange()

    def prepare(self, world: World) -> None:
        """Work out, on any thread, what the panes would say of a world that may come next."""
        has_map(world)
        owing_in(world)
        self._roster.prepare(world)
        if pane := self.shown_map:
            pane.prepare(world)

    async def settled(self) -> None:
        if mounting := self._mounting:
            self._mounting = None
            await mounting

    def _shows_map(self, has_room: bool) -> bool:
        is_wanted = has_room if self.map_is_wanted is None else self.map_is_wanted
        return self.has_map and is_wanted and (has_room or not self.is_browsing)

    def _rows_wanted(self) -> tuple[int, int]:
        """The tray keeps its tallest size while a line is typed, so the roster does not bounce."""
        kept = 0 if self._tray.is_idle else self._tray_rows
        self._tray_rows = max(kept, len(self._tray.lines(*self._screen.app.size)))
        return self._roster.wanted_height, self._tray_rows

    def arrange(self) -> None:
        """Call when anything that the panes' sizes depend on may have changed."""
        width, height = self._screen.app.size
        with_map = self._shows_map(layout.has_room_for_map(width, height))
        shares = layout.share(width, height, with_map, self._rows_wanted)
        if with_map and not shares.roster and self._news_after is not None:
            wanted = self._log.rows_for_news(self._news_after, width, height)
            shares = layout.with_log_raised(shares, height, wanted)
        if with_map and self.map is None:
            self.map = self._make_map()
            if self._screen.header.is_attached:
                self._mounting = self._screen.mount(self.map, after=self._screen.header)
        if self.map and with_map:
            self.map.show(self._roster.world, self._tray.sketch)
        if (shares, width, height) != self._layout:
            self._layout = (shares, width, height)
            self._apply(shares, width, height)

    def _apply(self, shares: layout.Layout, width: int, height: int) -> None:
        if self.map:
            self.map.display, self.map.styles.height = bool(shares.map), shares.map
            self.map.frame(width, shares.map)  # Keys typed ahead may come before it is drawn.
        roster, log = self._roster.styles, self._log.styles
        self._roster.display, roster.height = bool(shares.roster), shares.roster
        if (focused := self._screen.focused) and not focused.display:
            self._screen.set_focus(self._screen.query_one(Prompt))
        self._log.has_rule = bool(shares.roster or shares.raised_log)
        if shares.roster_is_beside_log:
            log.width, roster.width = width // 2, width - width // 2
            log.height = shares.roster
            roster.position, roster.offset = "absolute", (width // 2, 1 + shares.map)
        else:
            log.width = log.height = roster.width = "1fr"
            roster.position, roster.offset = "relative", (0, 0)
        self._raise_log(shares, height)

    def _raise_log(self, shares: layout.Layout, height: int) -> None:
        rows, log = shares.raised_log, self._log.styles
        self._log.raised_rows = rows
        if rows:
            log.height = rows
        top = height - layout.BARS_BELOW - rows
        log.position, log.offset = ("absolute", (0, top)) if rows else ("relative", (0, 0))
