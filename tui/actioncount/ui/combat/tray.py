"""The lines above the prompt: the latest hint, or else the roll that is owed."""

from collections.abc import Callable
from functools import lru_cache

from actioncount.campaign.chart import Sketch
from actioncount.campaign.clock import owed_text
from actioncount.campaign.play import World
from actioncount.campaign.system import system_of
from actioncount.ui.widgets.hints import hint_lines, owed_hint
from actioncount.ui.widgets.lines import Line, rule

_MOST_LINES, _TALL_SCREEN = 5, 48
_OWED_TRIED = 8


class Owing:
    """The rolls that a world owes, and what the screen says of them."""

    def __init__(self, world: World) -> None:
        self.rolls = system_of(world).owed(world)
        self.hint = owed_hint(world, self.rolls)
        self.needs = [(each.figure.name, owed_text(each)) for each in self.rolls[:_OWED_TRIED]]


owing_in = lru_cache(maxsize=2)(Owing)  # The present world, and the one that Enter would bring.


def most_lines(screen_height: int) -> int:
    return _MOST_LINES if screen_height < _TALL_SCREEN else _MOST_LINES + 1


class Tray:
    def __init__(self, world: World, redraw: Callable[[], None]) -> None:
        self._redraw = redraw
        self.reset(world)

    def reset(
        self,
        world: World,
        kind: str = "",
        texts: list[str] | None = None,
        sketch: Sketch | None = None,
    ) -> None:
        """Take a new state of the game, with a hint about it. The caller redraws."""
        self.owing = owing_in(world)
        self._hint = (kind, texts) if texts else None
        self.sketch = sketch
        """What the hint would add to the map."""

    def say(self, kind: str, texts: list[str], sketch: Sketch | None = None) -> None:
        """Show a hint; with no texts, go back to showing what is owed."""
        was = (self._hint, self.sketch)
        self._hint, self.sketch = (kind, texts) if texts else None, sketch
        if (self._hint, self.sketch) != was:
            self._redraw()

    @property
    def is_idle(self) -> bool:
        return self._hint is None

    @property
    def hint(self) -> tuple[str, list[str]]:
        return self._hint or self.owing.hint

    def lines(self, width: int, screen_height: int) -> list[Line]:
        return [rule(width), *hint_lines(*self.hint, width, most_lines(screen_height), "PgDn")]
