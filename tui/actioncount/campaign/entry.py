"""The log: an entry for each command, holding the events that it caused."""

from collections.abc import Sequence
from enum import StrEnum
from typing import Any, Literal

from msgspec import Struct

from actioncount.campaign.patch import Patch
from actioncount.campaign.records.base import Moment, Trail
from actioncount.rules.dice import Die
from actioncount.rules.roll import Roll, RollKind

PARTY = 0
"""The audience that is every player."""


class EventKind(StrEnum):
    SPOT = "spot"
    IDENTIFY = "identify"
    HEAR = "hear"
    SHOT = "shot"
    EXPERTISE = "expertise"
    CHECK = "check"
    OPPOSE = "oppose"
    TASK = "task"
    EFFECT = "effect"
    WOUND = "wound"
    SAY = "say"
    NOTE = "note"
    SCENE = "scene"
    SETUP = "setup"
    CLOCK = "clock"
    UNDO = "undo"


COMMON_KINDS = tuple(EventKind)[list(EventKind).index(EventKind.CHECK) :]
"""The kinds that both systems log."""


class Event(Struct, omit_defaults=True, gc=False):
    kind: EventKind
    at: list[int]
    text: str
    """As the referee reads it."""
    about: list[int] = []
    rolls: list[Roll] = []
    secret: bool = False
    told: dict[int, str] = {}
    """The audience: what each player, by her character's id, reads instead. By default, nothing.

    Empty words keep from one player what the rest of the party reads.
    """
    trail: Trail | None = None
    """The way that the first of `about` went, for drawing on a map."""
    time: Moment | None = None
    afar: list[int] = []
    """Those told of it while left in another scene, who are not to learn this one's clock."""

    @property
    def success(self) -> bool | None:
        """Say whether it came off for anyone. A contest has no one outcome."""
        return None if self.kind == EventKind.OPPOSE else max(self.outcomes(), default=None)

    def outcomes(self, roller: int | None = None) -> set[bool]:
        """Return how its rolls went, or one roller's. A helper's roll does not count."""
        own = (roll for roll in self.rolls if roller in (None, roll.by))
        results = {roll.achieved for roll in own if roll.kind != RollKind.HELP}
        # A noise is a success if anyone heard it.
        return {True} if self.kind == EventKind.HEAR and True in results else results


class Named(Struct, array_like=True, omit_defaults=True, frozen=True, gc=False):
    """Whom a word of a command meant when it was typed."""

    sort: Literal["figure", "place", "group", "run"]
    name: str
    id: int = 0
    ends: tuple[tuple[int, int], ...] = ()
    """For a run, the id and the number of its lowest member and of its highest."""


class Entry(Struct, omit_defaults=True, gc=False):
    seq: int
    command: str
    when: int
    """Seconds since 1970."""
    scene: str
    scene_number: int
    at: list[int]
    events: list[Event] = []
    patches: list[Patch] = []
    beneath: int = 0
    """The entry under this one on the undo stack, or for an undo on the redo stack.

    For an entry that `stands_for` another, it is the command before it in the corrected story.
    """
    undoes: int = 0
    redoes: int = 0
    by: str = ""
    """The player's seat that sent it; empty for the referee."""
    meant: list[str | Named] = []
    """The command with its shortened words spelled out. Empty if it can't be run again."""
    dice: list[Die] = []
    imported: Any = None
    """What the command read from a file, or picked from a list, which may since have changed."""
    replaces: list[int] = []
    """For an amendment, the entries that it strikes out."""
    replays: int = 0
    """For an amendment, how many of the entries after it stand in their place."""
    stands_for: int = 0
    """For one of those, the number under which its command was first entered."""
    time: Moment | None = None

    @property
    def number(self) -> int:
        """What `amend` calls it. An earlier amendment does not change it."""
        return self.stands_for or self.seq

    @property
    def span(self) -> range:
        """The entries that are undone with this one."""
        return range(self.seq, self.seq + 1 + self.replays)

    @property
    def rolls(self) -> list[Roll]:
        return [roll for event in self.events for roll in event.rolls]

    @property
    def shown(self) -> list[Event]:
        """Its events; a count in which nothing happened is shown as its command."""
        return self.events or [Event(EventKind.CLOCK, self.at, self.command, time=self.time)]


def draft(events: list[Event], patches: list[Patch]) -> Entry:
    """Return an entry that the session has still to number, name and date."""
    return Entry(0, "", 0, "", 0, [], events, patches)


def time_text(clock: Sequence[int]) -> str:
    return ".".join(map(str, clock)) if len(clock) > 1 else f"turn {clock[0]}"


def past_time_text(clock: Sequence[int]) -> str:
    return f"at {time_text(clock)}" if clock[0] > 0 else "before the wait"


def period_text(clock: Sequence[int], depth: int = 3) -> str:
    """Return "Phase 2 · Impulse 3", or "Turn 4", down to the given number of units."""
    units = ("Phase", "Impulse", "Count") if len(clock) > 1 else ("Turn",)
    return " · ".join(
        f"{unit} {number}" for unit, number in zip(units[:depth], clock, strict=False)
    )
