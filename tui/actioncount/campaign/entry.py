"""The log: an entry for each command, holding the events that it caused."""

from collections.abc import Sequence

from msgspec import Struct

from actioncount.campaign.patch import Patch
from actioncount.rules.roll import Roll

PARTY = 0
"""The audience that is every player."""

COMMON_KINDS = (
    "check",
    "oppose",
    "task",
    "effect",
    "wound",
    "say",
    "note",
    "scene",
    "setup",
    "clock",
    "undo",
)


class Event(Struct, omit_defaults=True, gc=False):
    kind: str
    at: list[int]
    text: str
    """As the referee reads it."""
    about: list[int] = []
    rolls: list[Roll] = []
    secret: bool = False
    told: dict[int, str] = {}
    """The audience: what each player, by her character's id, reads instead. By default, nothing."""

    @property
    def success(self) -> bool | None:
        """Go by any listener, and not by a helper. A contest has no one outcome."""
        if not self.rolls or self.kind == "oppose":
            return None
        return any(roll.success for roll in self.rolls if roll.kind != "help")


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
    """The entry that undo (or, for an undo, redo) reaches after this one."""
    undoes: int = 0
    redoes: int = 0
    by: str = ""
    """The player's seat that sent it; empty for the referee."""

    @property
    def rolls(self) -> list[Roll]:
        return [roll for event in self.events for roll in event.rolls]

    @property
    def shown(self) -> list[Event]:
        """Its events; a count in which nothing happened is shown as its command."""
        return self.events or [Event("clock", self.at, self.command)]


def draft(events: list[Event], patches: list[Patch]) -> Entry:
    """Return an entry that the session has still to number, name and date."""
    return Entry(0, "", 0, "", 0, [], events, patches)


def time_text(clock: Sequence[int]) -> str:
    return ".".join(map(str, clock)) if len(clock) > 1 else f"turn {clock[0]}"


def period_text(clock: Sequence[int], depth: int = 3) -> str:
    """Return "Phase 2 · Impulse 3", or "Turn 4", down to the given number of units."""
    units = ("Phase", "Impulse", "Count") if len(clock) > 1 else ("Turn",)
    return " · ".join(
        f"{unit} {number}" for unit, number in zip(units[:depth], clock, strict=False)
    )
