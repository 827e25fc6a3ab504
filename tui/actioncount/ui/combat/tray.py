"""The lines above the prompt: the latest hint, or else the roll that is owed."""

from collections.abc import Callable

from actioncount.campaign.play import World
from actioncount.campaign.system import system_of
from actioncount.ui.widgets.hints import hint_lines, owed_hint
from actioncount.ui.widgets.lines import Line, rule


class Tray:
    def __init__(self, world: World, redraw: Callable[[], None]) -> None:
        self._redraw = redraw
        self.reset(world)

    def reset(self, world: World, kind: str = "", texts: list[str] | None = None) -> None:
        """Take a new state of the game, with a hint about it. The caller redraws."""
        self._world, self.owed = world, system_of(world).owed(world)
        self._hint = (kind, texts) if texts else None

    def say(self, kind: str, texts: list[str]) -> None:
        """Show a hint; with no texts, go back to showing what is owed."""
        was, self._hint = self._hint, (kind, texts) if texts else None
        if self._hint != was:
            self._redraw()

    def lines(self, width: int, most: int) -> list[Line]:
        kind, texts = self._hint or owed_hint(self._world, self.owed)
        return [rule(width), *hint_lines(kind, texts, width, most)]
