"""The review screen: the whole log, searched and filtered, with the roster as it stood."""

from collections.abc import Callable
from contextlib import suppress
from typing import TYPE_CHECKING, Any, ClassVar

from msgspec.structs import replace
from textual import events
from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.containers import Horizontal

from actioncount.campaign.chart import Sketch
from actioncount.campaign.state import Figure
from actioncount.campaign.system import system_of
from actioncount.errors import SaveError
from actioncount.geometry import hexes
from actioncount.report.feed import Feed, Item
from actioncount.report.log import Query
from actioncount.report.luck import latest_attempt
from actioncount.session import Session
from actioncount.ui.map.presence import has_map
from actioncount.ui.review import filters
from actioncount.ui.review.jump import Goal, JumpForm, seeker
from actioncount.ui.review.pictures import PicturesScreen
from actioncount.ui.widgets import paste
from actioncount.ui.widgets.canvas import Canvas
from actioncount.ui.widgets.dialogs import Chooser, Option, Pager
from actioncount.ui.widgets.field import Field, after_caret
from actioncount.ui.widgets.frame import POLL_SECONDS, Frame
from actioncount.ui.widgets.key_bar import complain
from actioncount.ui.widgets.lines import Line, rule
from actioncount.ui.widgets.log import LogPane
from actioncount.ui.widgets.roster import RosterPane
from actioncount.ui.widgets.sheet import SheetScreen
from actioncount.ui.widgets.working import working_lines, working_screen

if TYPE_CHECKING:
    from actioncount.ui.map.pane import MapPane

_SIDE_PANE_FROM = 120
_MAP_BESIDE_ROSTER_FROM = 150
_MAP_ROWS = 16
_KEYS = (
    ("↑↓ PgUp", "move through the log; Home and End go to its ends"),
    ("⏎", "open the entry's whole working"),
    ("/", "search as you type; ⏎ goes back to the hits"),
    ("c k o s", "filter by character, kind, outcome or scene"),
    ("t", "jump to a time in this scene, or to a day and a time of day"),
    ("u", "hide or show what was undone"),
    ("a", "show or hide what amendments replaced"),
    ("x", "clear the search and the filters"),
    ("p", "pictures of the rolls that the filters leave"),
    ("m  F7", "show or hide the map as it stood"),
    ("Tab", "go to the roster as it stood, where ⏎ opens a sheet; or to the map"),
    ("q  Esc", "close the review, which never writes"),
)


def _main_character(item: Item) -> int | None:
    """Return the id of the first to succeed at a roll in the event, or else of its subject."""
    made = [roll.by for roll in item.event.rolls if roll.success]
    return next(iter(made or item.event.about), None)


class ReviewScreen(Frame):
    AUTO_FOCUS = "LogPane"
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("slash,ctrl+f", "search"),
        Binding("c", "characters"),
        Binding("k", "kinds"),
        Binding("o", "outcomes"),
        Binding("s", "scenes"),
        Binding("t", "jump"),
        Binding("u", "undone"),
        Binding("a", "replaced"),
        Binding("x", "clear"),
        Binding("p", "pictures"),
        Binding("m,f7", "map"),
        Binding("f1,question_mark", "help"),
        Binding("q,escape,f2,ctrl+c", "app.leave"),
    ]
    HINTS: ClassVar[list[tuple[str, str]]] = [
        ("⏎", "working"),
        ("/", "search"),
        ("c k o s", "filter"),
        ("t", "time"),
        ("p", "pictures"),
        ("F1", "help"),
        ("q", "close"),
        ("u", "undone"),
        ("x", "clear"),
        ("Tab", "roster"),
    ]

    def __init__(self, session: Session) -> None:
        super().__init__()
        self.session, self.history = session, session.store.history
        self._latest = session.world
        self._filters: dict[str, str] = {}
        self._shown_seq, self._fault = self.history.last, ""
        self._map: MapPane | None = None
        self._map_is_wanted: bool | None = None
        feed = Feed(self.history, Query())
        self.entries = LogPane(
            feed,
            self._explain,
            self._moved,
            headings=True,
            tray=self._tray,
            empty="Nothing to show.",
        )
        self.roster = RosterPane(session.world, self._sheet, ["Nobody is on the roster here."])
        self._lower = Horizontal(self.roster)
        self.side = Canvas(self._side, id="side")
        self.chips = Canvas(
            lambda _: [[(" · ".join(filter(None, self._filters.values())), "accent")]], id="chips"
        )
        self.search = Field(
            "search", **dict.fromkeys(("enter", "down", "up", "escape"), self._to_entries)
        )
        self.search.changed = lambda: self._narrow(text=self.search.value)

    def compose(self) -> ComposeResult:
        self._arrange()
        yield self.header
        yield after_caret("/", self.search, self.chips)
        yield Horizontal(self.entries, self.side)
        yield self._lower
        yield self.footer

    def on_mount(self) -> None:
        self.entries.action_end(1)
        self.set_interval(POLL_SECONDS, self._poll)

    def _poll(self) -> None:
        with suppress(SaveError):  # If the save can't be read now, keep showing what was read.
            self.session.refresh()
        if self.session.world is not self._latest:
            self._latest = self.session.world
            self.entries.catch_up()
            self.header.redraw()

    def on_resize(self) -> None:
        self._arrange()

    def _arrange(self) -> None:
        """The map shows beside the roster where there is room, and elsewhere in its place."""
        (width, height), world = self.app.size, self.roster.world
        is_wide = width >= _MAP_BESIDE_ROSTER_FROM
        is_wanted = is_wide if self._map_is_wanted is None else self._map_is_wanted
        with_map = is_wanted and has_map(world) and self._lower.is_attached
        if with_map and self._map is None:
            from actioncount.ui.map.pane import MapPane

            self._map = MapPane(world)
            self._lower.mount(self._map, before=self.roster)
        if self._map:
            self._map.display = with_map
            event = self.entries.selected and self.entries.selected.event
            routes = [hexes.from_steps(*event.trail)] if event and event.trail else []
            if with_map:
                self._map.show(world, Sketch(routes=routes))
        self.side.display = width >= _SIDE_PANE_FROM
        self.roster.display = is_wide or not with_map
        share = height * 3 // 8 - 1
        self._lower.styles.height = max(2, share, min(_MAP_ROWS, height - 8) if with_map else 0)

    def action_map(self) -> None:
        if has_map(self.roster.world):
            self._map_is_wanted = not (self._map and self._map.display)
            self._to_entries()
            self._arrange()
            self.entries.redraw()
        else:
            complain(self, "There was no map at this entry.")

    def key_hints(self) -> list[tuple[str, str]]:
        if self.focused and self.focused is self._map:
            return [
                ("←↑↓→", "cursor"),
                ("+ -", "zoom"),
                ("Home", "fit"),
                ("Tab", "on"),
                *self.HINTS[5:7],
            ]
        return [*self.HINTS[:3], *[("m", "map")] * has_map(self.roster.world), *self.HINTS[3:]]

    def titles(self) -> tuple[str, str, str]:
        world = self.roster.world
        place = f"{self._shown_seq:,} of {self.history.last:,}"
        return f"Review · {self.session.name}", system_of(world).clock_text(world), place

    def _tray(self, width: int) -> list[Line]:
        item, what = self.entries.selected, "roster" if self.roster.display else "map"
        number = item.entry.number if item else self._shown_seq
        label = f"The {what} after entry {number}"
        if item and item.entry.stands_for:
            label += ", as amended"
        elif item and item.entry.replaces:
            label = f"The {what} before the amended entry · press a for what was replaced"
        return [rule(width, self._fault, "bad") if self._fault else rule(width, label)]

    def _side(self, width: int) -> list[Line]:
        item = self.entries.selected
        lines = [rule(width - 1, "Working"), *(working_lines(item, width - 2) if item else ())]
        return [[(" ", ""), *line] for line in lines]

    def _moved(self) -> None:
        item = self.entries.selected
        if item and item.position.seq != self._shown_seq:
            self._shown_seq, self._fault = item.position.seq, ""
            try:
                self.roster.show(self.session.world_after(self._shown_seq))
            except SaveError:
                self._fault = "The roster at this entry can't be read"
        self._arrange()
        self.roster.bring_into_view(item and _main_character(item))
        self.footer.redraw()
        self.header.redraw()
        self.side.redraw()

    def _narrow(self, **changes: Any) -> None:
        self._apply(replace(self.entries.feed.query, **changes), keep_place="text" not in changes)

    def _apply(self, query: Query, keep_place: bool) -> None:
        """Filter the log. Select the hit nearest the old selection, or else the newest hit."""
        start = self.entries.selected.position if self.entries.selected and keep_place else None
        self.entries.show(feed := Feed(self.history, query))

        def nearest() -> Item | None:
            later = feed.forward(start) if start else iter(())
            return next(feed.backward(start), None) or next(later, None)

        self.entries.seek(nearest)
        self.chips.redraw()

    def _choose(self, field: str, title: str, choices: filters.Choices) -> None:
        def chosen(option: Option[Callable[[], object]] | None) -> None:
            if option is None:
                return
            try:
                value = option.value()
            except SaveError as error:
                self._fault = str(error)
                self.entries.redraw()
                return
            self._filters[field] = "" if value is None else option.label
            self._narrow(**{field: value})

        offered: filters.Choices = [Option("any", lambda: None), *choices]
        self.app.push_screen(
            Chooser(title, [Option(o.label, o, o.detail) for o in offered]), chosen
        )

    def action_characters(self) -> None:
        self._choose("figure", "Character", filters.characters(self.session, self.roster.figures))

    def action_kinds(self) -> None:
        self._choose("kind", "Kind of entry", filters.kinds(self.session))

    def action_outcomes(self) -> None:
        self._choose("outcome", "Outcome", filters.outcomes())

    def action_scenes(self) -> None:
        self._choose("scene", "Scene", filters.scenes(self.session))

    def action_undone(self) -> None:
        shown = not self.entries.feed.query.undone
        self._filters["undone"] = "" if shown else "undone hidden"
        self._narrow(undone=shown)

    def action_replaced(self) -> None:
        shown = not self.entries.feed.query.replaced
        self._filters["replaced"] = "with what was replaced" if shown else ""
        self._narrow(replaced=shown)

    def action_clear(self) -> None:
        self._filters.clear()
        self.search.clear_quietly()
        self._apply(Query(), keep_place=True)

    def action_jump(self) -> None:
        def jump(goal: Goal | None) -> None:
            if goal and self.entries.selected:
                self.entries.seek(seeker(self.entries.feed, self.entries.selected, goal))

        if item := self.entries.selected:
            self.app.push_screen(JumpForm(item, self.session.world), jump)

    def action_pictures(self) -> None:
        query, item = self.entries.feed.query, self.entries.selected
        attempt = latest_attempt(self.history, item, query.figure) if item else []
        self.app.push_screen(PicturesScreen(self.history, query, attempt))

    def action_help(self) -> None:
        from actioncount.ui.widgets.help import VIEWING_KEYS, map_signs, table

        def page(width: int) -> list[Line]:
            on_map = [rule(width, "On the map"), *table(VIEWING_KEYS, width), *map_signs(width)]
            return table(_KEYS, width) + (on_map if has_map(self.roster.world) else [])

        self.app.push_screen(Pager("Review", page))

    def action_search(self) -> None:
        self.set_focus(self.search)

    def on_paste(self, event: events.Paste) -> None:
        paste.redirect(event, self.search)

    def _to_entries(self) -> None:
        self.set_focus(self.entries)

    def _explain(self, item: Item) -> None:
        self.app.push_screen(working_screen(item, self.history))

    def _sheet(self, figure: Figure) -> None:
        self.app.push_screen(SheetScreen(lambda: self.roster.world, figure))
