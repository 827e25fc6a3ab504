"""What a rule system supplies to the shared clock, roster and screens."""

from __future__ import annotations

from abc import ABC, abstractmethod
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from importlib import import_module
from typing import TYPE_CHECKING, Any, NamedTuple

from actioncount import SystemName
from actioncount.campaign.state import Figure, Place, Task
from actioncount.rules.roll import Roll
from actioncount.rules.tables import Book, Table

if TYPE_CHECKING:
    from actioncount.campaign.play import Play, World


Section = tuple[str, list[str]]
"""A heading on a character's sheet, and the items under it."""


class Stat(NamedTuple):
    key: str
    name: str
    low: int
    high: int
    rollable: bool = True
    decimal: bool = False


class Switch(NamedTuple):
    title: str
    choices: Mapping[str, str]
    """Each setting and what it means. The first is the default."""


@dataclass(frozen=True)
class Owed:
    """A roll that must be made before the clock moves."""

    figure: Figure
    kind: str
    prepare: Callable[[], list[Roll]]
    """Work out the odds, the deciding roll last; refuse if something is not known."""
    settle: Callable[[Play, list[Roll]], None]
    secret: bool = False
    player_dice: int = 1
    """How many dice the player herself throws."""

    @property
    def holds_clock(self) -> bool:
        return self.figure.own_dice and not self.secret


class Attention(NamedTuple):
    subject: str
    details: Sequence[str] = ("",)
    """What follows the subject, from the fullest wording to the briefest."""
    secret: bool = False

    def __str__(self) -> str:
        return self.subject + self.details[0]


@dataclass
class Glance:
    """What only the system can say in a figure's row of the roster."""

    actions: Sequence[int] = ()
    attention: list[Attention] = field(default_factory=list)
    weapon: str = ""
    tally: str = ""
    """Rounds and damage."""
    situation: str = ""


class System(ABC):
    name: SystemName
    title: str
    tables: Sequence[Table]
    switches: Mapping[str, Switch]
    stats: Sequence[Stat]
    highest_level: int
    start: Sequence[int]
    periods: Sequence[str]
    """The clock's units, longest first."""
    kinds: Sequence[str]
    """The kinds of event that its log can hold."""
    columns: tuple[str, str, str]
    """Roster headings for a Glance's actions, attention and weapon; empty where there is none."""

    @abstractmethod
    def skills(self, book: Book) -> Sequence[str]:
        """Return the skills that the rules themselves name."""

    @abstractmethod
    def clock_text(self, world: World, public: bool = False) -> str:
        """With `public`, leave out whatever would tell of a hidden character."""

    @abstractmethod
    def conditions_text(self, world: World) -> str: ...

    @abstractmethod
    def acts(self, world: World, figure: Figure) -> bool:
        """Say whether the figure has an action in the present count."""

    @abstractmethod
    def time_of_action(self, world: World, figure: Figure, nth: int) -> list[int]:
        """Return the count of the figure's nth action from now."""

    @abstractmethod
    def owed(self, world: World) -> list[Owed]:
        """Return the rolls owed in this count, those of one kind together."""

    @abstractmethod
    def close_count(self, play: Play) -> None: ...

    @abstractmethod
    def glance(self, world: World, figure: Figure) -> Glance: ...

    @abstractmethod
    def own_sections(self, world: World, figure: Figure) -> list[Section]:
        """Return the part of the sheet that the character's player may read."""

    @abstractmethod
    def referee_sections(self, world: World, figure: Figure) -> list[Section]: ...

    @abstractmethod
    def facts(self, world: World, figure: Figure) -> dict[str, Any]:
        """Return the system's fields of the referee's JSON for a figure."""

    def skill_text(self, book: Book, level: int) -> str:
        return str(level)

    def refresh(self, play: Play, figure: Figure) -> str:
        """Recompute what derives from a figure's numbers; return anything worth saying."""
        return ""

    def copy_traits(self, play: Play, model: Figure, figure: Figure) -> None:  # noqa: B027
        """Make a figure like another in whatever only this system knows of."""

    def place_sections(self, world: World, place: Place) -> list[Section]:
        return []

    def require_actions(self, world: World, figure: Figure) -> None:  # noqa: B027
        """Refuse if the figure would never get an action."""

    def finish_task(self, play: Play, figure: Figure, task: Task) -> None:  # noqa: B027
        """Carry out what a task does, beyond taking time."""

    def why_no_roll(self, world: World, figure: Figure) -> str | None:
        """Explain why a figure that might be expected to owe a roll does not."""
        return None

    def is_pending(self, world: World) -> bool:
        """Say whether time alone will bring something about, apart from tasks and effects."""
        return False


def system_named(name: str) -> System:
    # Imported on demand, so that a campaign pays to load only its own rules.
    system: System = import_module(f"actioncount.campaign.{name}.system").SYSTEM
    return system
