"""What Phoenix Command stores about shots, throws and stabs, and about a live charge."""

from typing import Annotated

from msgspec import Meta

from actioncount.campaign.records.base import Natural, Positive, Record, Task
from actioncount.campaign.records.context import Context
from actioncount.campaign.records.terrain import StoredHex
from actioncount.geometry import hexes


class Attack(Task, kw_only=True):
    """Its last action strikes, and its roll is owed in that count."""

    context: Context
    fired: bool = False

    @property
    def is_spent(self) -> bool:
        return self.fired

    @property
    def finish_is_news(self) -> bool:
        return False


class Aim(Attack, tag="aim", kw_only=True):
    target: int | None = None
    """None for a burst along a stretch of hexes."""
    others: list[int] = []
    """The rest of those that a burst is swept across."""
    stretch: list[StoredHex] = []
    burst: bool = False
    triple: bool = False
    """It is a three-round burst."""
    arc: float | None = None
    blind: bool = False
    """It goes ahead with no line of sight."""

    @property
    def subject(self) -> int | None:
        return self.target

    @property
    def targets(self) -> list[int]:
        """Everyone who was named, as against those who are only in the way."""
        return [] if self.target is None else [self.target, *self.others]

    def wording(self, subject: str | None) -> str:
        mark = " to ".join(map(hexes.text, self.stretch)) or subject or "something"
        more = f" and {len(self.others)} more" if self.others else ""
        return f"{'fired at' if self.fired else self.label} {mark}{more}"

    @property
    def note_if_stopped(self) -> str:
        return ", no round spent"


class Throw(Attack, tag="throw", kw_only=True):
    """Throwing a grenade or a charge, or firing a launcher."""

    explosive: str
    hex: StoredHex | None = None
    anchor: int | None = None
    """Off the map, the figure or place that it is aimed at."""
    aim: Positive = 1
    """The actions before these go on arming it."""
    launched: bool = False
    fuse: Natural = 0
    """In impulses."""
    mark: str | None = None
    """A window or a door, where no map shows that it goes through one."""
    lobbed: bool = False
    """It goes over free-standing walls."""
    setting: list[str] = []
    """Rows of 5B that apply to everyone in reach."""

    @property
    def subject(self) -> int | None:
        return self.anchor

    def wording(self, subject: str | None) -> str:
        return f"{self.label} {hexes.text(self.hex) if self.hex else subject or 'something'}"


class Stab(Attack, tag="stab", kw_only=True):
    target: int
    sets: Annotated[int, Meta(ge=0, le=2)] = 1
    parry: Annotated[int, Meta(ge=1, le=9)] | None = None
    """The column of the melee table, if it was typed."""

    @property
    def subject(self) -> int:
        return self.target

    def wording(self, subject: str | None) -> str:
        return f"{self.label} {subject or 'someone'}"


class Recover(Task, tag="recover"):
    """Regaining balance after a stab."""

    @property
    def finish_is_news(self) -> bool:
        return False


class Charge(Record):
    """An explosive where it has come to rest."""

    explosive: str
    hex: StoredHex | None = None
    anchor: int | None = None
    """Off the map, the figure or place that it lies by."""
    beyond: int = 0
    """Off the map, how many hexes past that it went, as its thrower sees it."""
    walked: Natural = 0
    """What the anchor had walked when it landed."""
    place: int | None = None
    """Where the anchor was then."""
    thrower: int | None = None
    by: str = ""
    fuse: Natural = 0
    """Impulses left."""
    contact: bool = False
    """It touches the anchor."""
    setting: list[str] = []
    is_hidden: bool = False
