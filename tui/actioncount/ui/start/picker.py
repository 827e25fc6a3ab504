"""The first screen: continue a campaign, review one, start one, or try a demo."""

from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import ClassVar, NamedTuple

from textual.app import ComposeResult
from textual.binding import Binding, BindingType

from actioncount import SystemName
from actioncount.errors import Refusal
from actioncount.report.campaigns import Summary, summaries
from actioncount.session import Session
from actioncount.text import clean
from actioncount.ui.widgets.canvas import Canvas
from actioncount.ui.widgets.frame import Frame
from actioncount.ui.widgets.hints import hint_lines
from actioncount.ui.widgets.lines import Line, fit, rule
from actioncount.ui.widgets.menu import Menu

_SAMPLE = "sample-"
_TAGLINE = "Phoenix Command and Powers & Perils, one Action Count at a time"


class Offer(NamedTuple):
    verb: str
    name: str
    details: tuple[str, ...]
    act: Callable[[], None]
    folder: Path | None = None


class Offers(Menu):
    offers: list[Offer]

    @property
    def count(self) -> int:
        return len(self.offers)

    def row(self, index: int, width: int) -> Line:
        offer = self.offers[index]
        name = fit([(offer.name, "")], max(16, width // 5))
        return [
            (f"  {offer.verb:9}", "accent"),
            *name,
            (" " + " · ".join(filter(None, offer.details)), "dim"),
        ]


class PickerScreen(Frame):
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("n", "new"),
        Binding("d", "demo('phoenix')"),
        Binding("r,f2", "review"),
        Binding("q,ctrl+c", "app.quit"),
    ]
    HINTS: ClassVar[list[tuple[str, str]]] = [
        ("↑↓", "move"),
        ("⏎", "open"),
        ("r", "review"),
        ("n", "new"),
        ("d", "demo"),
        ("F8", "theme"),
        ("q", "quit"),
    ]

    def __init__(self, saves: Path) -> None:
        super().__init__()
        self._saves, self._problem = saves, ""
        self.menu = Offers(lambda index: self.menu.offers[index].act())
        self.menu.offers = self._offers()
        self.tray = Canvas(self._tray, id="tray")

    def _offers(self) -> list[Offer]:
        def offer(each: Summary, verb: str, open_: Callable[[Path], None]) -> Offer:
            _, system, where, saved = each.cells()
            date = "" if verb == "Review" else saved.partition(" ")[0]
            details = (where, system.partition(" (")[0], date)
            return Offer(verb, each.name, details, partial(open_, each.path), each.path)

        try:
            found, self._problem = summaries(self._saves), ""
        except Refusal as refusal:
            found, self._problem = [], clean(str(refusal))
        own = [
            offer(each, "Continue", self._play)
            for each in found
            if not each.name.startswith(_SAMPLE)
        ]
        return [
            *own,
            Offer(
                "Demo",
                "Night raid",
                ("Phoenix Command, in mid-fight",),
                partial(self.action_demo, "phoenix"),
            ),
            Offer(
                "Demo",
                "Market day",
                ("Target-12, with every option",),
                partial(self.action_demo, "target12"),
            ),
            Offer("New", "campaign", (), self.action_new),
            *(
                offer(each, "Review", self._review)
                for each in found
                if each.name.startswith(_SAMPLE)
            ),
        ]

    def compose(self) -> ComposeResult:
        yield self.header
        yield Canvas(lambda _: [[], [(f"  {_TAGLINE}", "dim")]], id="tagline")
        yield self.menu
        yield self.tray
        yield self.footer

    def titles(self) -> tuple[str, str, str]:
        return "actioncount", "", ""

    def _tray(self, width: int) -> list[Line]:
        hint = (
            ("problem", [self._problem])
            if self._problem
            else ("usage", [clean(f"Saves are in {self._saves}")])
        )
        return [rule(width), *hint_lines(*hint, width, 4)]

    def _attempt(self, make: Callable[[], Frame]) -> None:
        try:
            self.app.push_screen(make(), lambda _: self._relist())
        except Refusal as refusal:
            self._problem = clean(str(refusal))
            self.tray.redraw()

    def _relist(self) -> None:
        self.menu.offers = self._offers()
        self.menu.redraw()
        self.tray.redraw()

    def _play(self, folder: Path | None) -> None:
        from actioncount.ui.combat.screen import CombatScreen

        if folder:
            self._attempt(lambda: CombatScreen(Session(folder)))

    def _review(self, folder: Path) -> None:
        from actioncount.ui.review.screen import ReviewScreen

        self._attempt(lambda: ReviewScreen(Session(folder)))

    def action_review(self) -> None:
        if folder := self.menu.offers[self.menu.cursor].folder:
            self._review(folder)

    def action_demo(self, system: SystemName) -> None:
        from actioncount import demo
        from actioncount.ui.combat.screen import CombatScreen

        self._attempt(
            lambda: CombatScreen(Session(demo.open_or_build(self._saves, system, fresh=True)))
        )

    def action_new(self) -> None:
        from actioncount.ui.start.new_campaign import NewCampaignForm

        self.app.push_screen(NewCampaignForm(self._saves), self._play)
