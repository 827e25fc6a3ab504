"""A character's sheet, with single keys for the commonest commands."""

from collections.abc import Callable
from typing import ClassVar

from textual import events
from textual.binding import Binding, BindingType

from actioncount.campaign import sheet
from actioncount.campaign.play import World
from actioncount.campaign.state import Figure
from actioncount.ui.widgets.dialogs import Pager
from actioncount.ui.widgets.folding import in_order
from actioncount.ui.widgets.frame import POLL_SECONDS
from actioncount.ui.widgets.lines import Line, sections

_VERBS = {
    "d": "distract",
    "s": "study",
    "w": "watch",
    "x": "stop",
    "o": "down",
    "c": "check",
    "e": "set",
}
MORE = "more"
"""Stands for a verb that is yet to be chosen."""
_CAPTIONS = {"set": "edit"}


class SheetScreen(Pager[tuple[str, Figure]]):
    """Closes with the verb that was asked for, and the figure that was showing."""

    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("left", "turn(-1)"),
        Binding("right", "turn(1)"),
    ]

    def __init__(
        self,
        world: Callable[[], World],
        figure: Figure,
        offers: Callable[[str], bool] = lambda _: False,
    ) -> None:
        self._latest, self._world, self._figure, self._offers = world, world(), figure, offers
        super().__init__(sheet.heading(figure), self._lines)

    def _lines(self, width: int) -> list[Line]:
        lines = sections(sheet.sections(self._world, self._figure), width)
        return lines or [[("Nothing is written on this sheet yet.", "dim")]]

    def _verbs(self) -> dict[str, str]:
        verbs = _VERBS | ({"o": "up"} if self._figure.down else {})
        usable = ("down", "up", "set") if not self._figure.able else verbs.values()
        own = {key: verb for key, verb in verbs.items() if verb in usable and self._offers(verb)}
        return own | ({"m": MORE} if own else {})

    def key_hints(self) -> list[tuple[str, str]]:
        own = [(key, _CAPTIONS.get(verb, verb)) for key, verb in self._verbs().items()]
        return [*own, ("Esc", ""), *super().key_hints()[1:], ("←→", "others")]

    def on_key(self, event: events.Key) -> None:
        if verb := self._verbs().get(event.key):
            event.stop()
            self.finish((verb, self._figure))

    def action_turn(self, step: int) -> None:
        figures = in_order(self._world)
        self._show(figures[(figures.index(self._figure) + step) % len(figures)])

    def on_mount(self) -> None:
        self.set_interval(POLL_SECONDS, self._poll)

    def _poll(self) -> None:
        """A player's roll or another referee's command may change the sheet while it is open."""
        if (world := self._latest()) is self._world:
            return
        if figure := world.state.figures.get(self._figure.id):
            self._world = world
            self._show(figure)
        else:
            self.finish(None)

    def _show(self, figure: Figure) -> None:
        self._figure = figure
        self.retitle(sheet.heading(self._figure))
        self.page.repaint()
        self.footer.redraw()
