"""What a rule system does to a scene. Showing a scene needs none of it, so it loads later."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager
from functools import cache
from importlib import import_module
from typing import Any, Generic, TypeVar

from msgspec import Struct

from actioncount import limits
from actioncount.campaign.play import Play, World
from actioncount.campaign.records.base import Task
from actioncount.campaign.state import AnyTask, Figure, Presence

T = TypeVar("T", bound=Task)


def _nothing(play: Play, figure: Figure, task: Task) -> None:
    pass


class TaskRule(Struct, Generic[T], frozen=True):
    """What one sort of task does, beyond taking time."""

    before_action: Callable[[Play, Figure, T], None] = _nothing
    """It may change the task's cost, or cancel it."""
    on_action: Callable[[Play, Figure, T], None] = _nothing
    """After each action is paid."""
    on_finish: Callable[[Play, Figure, T], None] = _nothing
    on_stop: Callable[[Play, Figure, T], None] = _nothing
    """After it is dropped unfinished."""


class Mechanics(ABC):
    task_rules: Mapping[type[Task], TaskRule[Any]]

    @abstractmethod
    def close_count(self, play: Play) -> None: ...

    def is_pending(self, world: World) -> bool:
        """Say whether time alone will bring something about, apart from tasks and effects."""
        return False

    @abstractmethod
    def leap(self, play: Play, ticks_left: int) -> None:
        """Jump as far as nothing would happen, stopping short of the end of a wait."""

    @abstractmethod
    def why_no_leap(self, world: World) -> str:
        """Say what makes a wait go count by count, if anything does."""

    def most_stepped_in_wait(self, world: World) -> int:
        return limits.PHASES_IN_ONE_STEP

    def renumber(self, world: World, periods: int) -> None:  # noqa: B027
        """Adjust whatever holds a reading of the clock, which is about to go back that far."""

    @abstractmethod
    def pass_unseen(self, play: Play, figures: list[Figure], ticks: int) -> None:
        """Run the timers of those who have been in a paused scene."""

    def standstill_text(self, world: World) -> str:
        """Warn of anything that the referee may expect to run on while this scene is paused."""
        return ""

    def refresh(self, play: Play, figure: Figure) -> str:
        """Recompute what derives from a figure's numbers; return anything worth saying."""
        return ""

    def copy_traits(self, play: Play, model: Figure, figure: Figure) -> None:  # noqa: B027
        """Make a figure like another in whatever only this system knows of."""

    def look_away(self, play: Play, figure: Figure, why: str) -> None:  # noqa: B027
        """End whatever the figure is doing outside its queue of tasks."""

    def after_falls(self, play: Play, fallen: list[Figure]) -> None:  # noqa: B027
        """End what those who have just gone down were doing, and what was aimed at them."""

    def after_rising(self, figure: Figure) -> None:  # noqa: B027
        """Clear whatever was keeping the figure down."""

    def before_leaving(self, play: Play, ids: set[int]) -> None:  # noqa: B027
        """Break off, with a word in the log, whatever concerns those about to be removed."""

    @contextmanager
    def around_command(self, play: Play) -> Iterator[None]:
        """Afterwards, break off whatever the command has made impossible."""
        yield

    @abstractmethod
    def outlook(self, world: World, me: Figure) -> World:
        """Return a world made of what her character knows."""

    @abstractmethod
    def adopt(
        self, play: Play, me: Figure, added: list[AnyTask], before: Presence, after: Presence
    ) -> None:
        """Queue the tasks that an order added in her outlook, and make its other changes real."""


@cache
def _mechanics_named(name: str) -> Mechanics:
    mechanics: Mechanics = import_module(f"actioncount.campaign.{name}.mechanics").MECHANICS
    return mechanics


def mechanics_of(world: World) -> Mechanics:
    return _mechanics_named(world.state.system)
