"""What a rule system says of a scene, for the shared clock, roster and screens."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Container, Iterator, Sequence
from functools import cache
from importlib import import_module
from typing import Any, Generic, TypeVar

from msgspec import Struct

from actioncount.campaign import calendar
from actioncount.campaign.chart import Chart
from actioncount.campaign.durations import length_text
from actioncount.campaign.play import Play, World
from actioncount.campaign.records.base import Task
from actioncount.campaign.records.trials import Side
from actioncount.campaign.state import Effect, Figure, Place
from actioncount.rules.roll import Roll, RollKind

R = TypeVar("R", bound=Roll)
S = TypeVar("S", bound=Side)

Section = tuple[str, list[str]]
"""A heading on a character's sheet, and the items under it."""


class PlayerDice(Struct, frozen=True):
    """The dice that a player herself throws for a roll."""

    number: int
    text: str


PERCENTILE_DICE = PlayerDice(1, "your roll")


class Owed(Struct, Generic[R], frozen=True):
    """A roll that must be made before the clock moves."""

    figure: Figure
    kind: RollKind
    prepare: Callable[[], list[R]]
    """Work out the odds, the deciding roll last; refuse if something is not known."""
    settle: Callable[[Play, list[R]], None]
    secret: bool = False
    player_dice: PlayerDice = PERCENTILE_DICE

    @property
    def holds_clock(self) -> bool:
        return self.figure.own_dice and not self.secret


AnyOwed = Owed[Any]


class TrialRule(ABC, Generic[S, R]):
    """How a system rolls a trial's sides: one for a check, and two for a contest."""

    side_type: type[S]

    @abstractmethod
    def kind(self, sides: Sequence[S]) -> RollKind: ...

    @abstractmethod
    def prepare(self, world: World, sides: Sequence[S]) -> list[list[R]]:
        """Work out each side's rolls, the deciding one last; refuse if something is not known."""

    @abstractmethod
    def chance(self, world: World, sides: Sequence[S], prepared: list[list[R]]) -> float:
        """Return the first side's chance, out of 100, of succeeding and beating any other."""

    def player_dice(self, side: S) -> PlayerDice:
        return PERCENTILE_DICE

    @abstractmethod
    def expect_dice(self, play: Play, sides: Sequence[S]) -> None:
        """Refuse typed dice that don't fit these sides, taken in order."""

    @abstractmethod
    def throw(self, play: Play, side: S, rolls: list[R]) -> None: ...

    @abstractmethod
    def conclude(self, play: Play, sides: Sequence[S], secret: bool) -> bool:
        """Log the sides' thrown rolls, and say whether the first succeeded and beat any other."""

    @abstractmethod
    def as_known(self, side: S) -> S:
        """Return a side with nothing but its roller and its skill, for her player's outlook."""


class Reference(Struct, frozen=True):
    """A field of the state that names something else, and what it may name."""

    field: str
    value: Any
    allowed: Container[Any]
    forget: Callable[[], object] | None = None
    """Drops the mention, for a figure or a place that may leave the scene."""

    @property
    def is_broken(self) -> bool:
        return self.value is not None and self.value not in self.allowed


class Attention(Struct, frozen=True):
    subject: str
    details: Sequence[str] = ("",)
    """What follows the subject, from the fullest wording to the briefest."""
    secret: bool = False

    def __str__(self) -> str:
        return self.subject + self.details[0]


class Glance(Struct):
    """What only the system can say in a figure's row of the roster."""

    actions: Sequence[int] = ()
    attention: list[Attention] = []
    weapon: str = ""
    tally: str = ""
    """Rounds and damage."""
    situation: str = ""


class System(ABC):
    task_types: Sequence[type[Task]]
    """Every sort of task that the system has."""
    trial_rule: TrialRule[Any, Any]
    has_maps = False
    no_chart_text = "These rules are played without a map."

    # The clock

    def clock_text(self, world: World, public: bool = False) -> str:
        time = calendar.known_to_players(world.state.time) if public else world.state.time
        return calendar.dated(time, self.count_text(world, public))

    @abstractmethod
    def count_text(self, world: World, public: bool) -> str:
        """With `public`, leave out whatever would tell of a hidden character."""

    @abstractmethod
    def acts(self, world: World, figure: Figure) -> bool:
        """Say whether the figure has an action in the present count."""

    @abstractmethod
    def time_of_action(self, world: World, figure: Figure, nth: int) -> list[int]:
        """Return the count of the figure's nth action from now."""

    @abstractmethod
    def owed(self, world: World) -> list[AnyOwed]:
        """Return the rolls owed in this count, those of one kind together."""

    def why_no_roll(self, world: World, figure: Figure) -> str | None:
        """Explain why a figure that might be expected to owe a roll does not."""
        return None

    def require_actions(self, world: World, figure: Figure) -> None:  # noqa: B027
        """Refuse if the figure would never get an action."""

    def actions_before_tasks(self, figure: Figure) -> int | None:
        """Return how many actions go on something else first; None if nobody can tell yet."""
        return 0

    def duration_text(self, ticks: int) -> str:
        return length_text(ticks)

    def looking_words(self, figure: Figure) -> Sequence[str]:
        """Return what `stop` may call the thing that `look_away` would end, if there is one."""
        return ()

    @abstractmethod
    def references(self, world: World) -> Iterator[Reference]:
        """Yield the references in the fields that only this system reads."""

    def has_orders(self, figure: Figure) -> bool:
        """Say whether the figure is doing something outside its queue of tasks."""
        return False

    # What is shown

    def chart(self, world: World) -> Chart | None:
        """Return the map of a scene, or of a player's outlook, if it has one."""
        return None

    def is_looking_at(self, viewer: Figure, subject: Figure) -> bool:
        return False

    def whereabouts_text(self, viewer: Figure, subject: Figure) -> str:
        """Say where someone is, as the viewer's player knows it."""
        return ""

    def situation_seen(self, world: World, figure: Figure) -> list[Section]:
        """Return what the figure's player knows of where it is, and of what it has heard."""
        return []

    def looking_text(self, world: World, figure: Figure) -> str | None:
        """Say, as its player reads it, what the figure is trying to make out."""
        return None

    @abstractmethod
    def conditions_text(self, world: World) -> str: ...

    @abstractmethod
    def time_left_text(self, effect: Effect) -> str: ...

    def idle_text(self, figure: Figure) -> str:
        """Say why the figure is not working on its tasks, if it is not."""
        return "down" if figure.down else ""

    @abstractmethod
    def glance(self, world: World, figure: Figure) -> Glance: ...

    @abstractmethod
    def own_sections(self, world: World, figure: Figure) -> list[Section]:
        """Return the part of the sheet that the character's player may read."""

    def referee_sections(self, world: World, figure: Figure) -> list[Section]:
        return []

    def group_summary(self, world: World, figures: Sequence[Figure]) -> list[str]:
        """Return the lines that head the sheets of several figures."""
        return []

    def place_sections(self, world: World, place: Place) -> list[Section]:
        return []

    @abstractmethod
    def facts(self, world: World, figure: Figure) -> dict[str, Any]:
        """Return the system's fields of the referee's JSON for a figure."""


@cache
def _system_named(name: str) -> System:
    system: System = import_module(f"actioncount.campaign.{name}.system").SYSTEM
    return system


def system_of(world: World) -> System:
    return _system_named(world.state.system)
