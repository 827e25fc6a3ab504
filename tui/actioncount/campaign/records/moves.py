"""What Phoenix Command stores about moving, turning, posture, doors and hiding."""

from typing import Annotated, Literal

from msgspec import Meta

from actioncount.campaign.records.base import Natural, Positive, Steps, Task, Trail
from actioncount.campaign.records.context import Hexes
from actioncount.campaign.records.terrain import StoredHex
from actioncount.geometry import hexes
from actioncount.geometry.hexes import Hex

DEFAULT_POSTURE = "standing"

Heading = Literal["to", "toward", "away from"]
Deed = Literal["open", "shut", "kick"]


class Shift(Task, tag="shift"):
    """A change of posture, or bracing a weapon."""

    posture: str | None = None
    braces: bool = False


class Move(Task, tag="move", kw_only=True):
    hexes: Positive
    posture: str | None = None
    """The gait's."""
    lead: Natural = 0
    """How many of its first actions go on taking up that posture."""
    goal: int | None = None
    heading: Heading = "to"
    span: Hexes | None = None
    """For a move to a place: the range at its start, which the hexes walked use up evenly."""
    sneaks: bool = False
    hampered: list[str] = []
    """The rows of 7A that its cost includes because of wounds."""

    @property
    def subject(self) -> int | None:
        return self.goal

    def wording(self, subject: str | None) -> str:
        return f"{self.label} {self.heading} {subject}" if subject else self.label


class Walk(Task, tag="walk", kw_only=True):
    """A move along a route on the map."""

    start: StoredHex
    steps: Steps
    costs: list[Positive]
    """Of each step. One is worked out again when its turn comes, as a door may have been shut."""
    done: Natural = 0
    into: Natural = 0
    """Actions paid toward the next step."""
    going: list[str] = []
    """Rows of 7A."""
    posture: str
    lead: Natural = 0
    """How many of its first actions go on taking up that posture."""
    destination: str = ""
    round: list[StoredHex] = []
    """For a patrol, the hexes that it makes for after this one, which comes last."""
    legs: Natural = 0
    trodden: Trail | None = None
    """The way that a patrol's earlier legs went. It stops growing after one whole round."""
    sneaks: bool = False
    hampered: list[str] = []
    """The rows of 7A that its cost includes because of wounds."""
    unscouted: bool = False
    """A player planned it from what she knew, so no step is priced again before it is reached."""

    @property
    def is_under_way(self) -> bool:
        return self.paid > self.lead or self.legs > 0

    @property
    def route_ahead(self) -> list[Hex]:
        return hexes.from_steps(self.start, self.steps)[self.done :]

    @property
    def whereabouts(self) -> str:
        return f" {self.destination}"

    @property
    def told_end(self) -> StoredHex | None:
        """Its last hex, unless it makes for a name: then that hex depends on the way there."""
        end = hexes.from_steps(self.start, self.steps)[-1]
        return end if self.destination == f"to {hexes.text(end)}" else None

    def players_wording(self, subject: str | None) -> str:
        if self.unscouted:
            return self.label + self.whereabouts
        deed = ", ".join([self.label.split()[0].rstrip(","), *self.going])
        return deed + self.whereabouts if self.told_end else deed

    @property
    def hides_cost(self) -> bool:
        return not self.unscouted

    @property
    def trail(self) -> Trail:
        start, earlier = self.trodden or (self.start, "")
        has_gone_round = self.legs > len(self.round)
        return start, earlier if has_gone_round else earlier + self.steps[: self.done]

    @property
    def gives_way(self) -> bool:
        return bool(self.round)

    @property
    def finish_is_news(self) -> bool:
        return not self.round


class Turn(Task, tag="turn", kw_only=True):
    facing: Annotated[int, Meta(ge=0, lt=360)]
    to_fire: bool = False
    """It is part of the shot that comes next."""

    @property
    def finish_is_news(self) -> bool:
        return not self.to_fire


class DoorWork(Task, tag="door", kw_only=True):
    door: int
    deed: Deed
    at: StoredHex

    @property
    def whereabouts(self) -> str:
        return f" at {hexes.text(self.at)}"


class Hide(Task, tag="hide"):
    """Hiding, once the moves and shots ahead of it are done."""
