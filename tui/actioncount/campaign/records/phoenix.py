"""What a Phoenix Command campaign stores about ranges, senses, weapons, wounds and tasks."""

from typing import Annotated, Literal

from msgspec import Meta

from actioncount import limits
from actioncount.campaign.records.base import Natural, Positive, Record, Steps, Task, Trail
from actioncount.campaign.records.terrain import StoredHex
from actioncount.geometry import hexes
from actioncount.rules.roll import Part
from actioncount.rules.tiers import Tier

DEAD = "dead"
DEFAULT_POSTURE = "standing"
DEFAULT_AMBIENT = "still night"

Hexes = Annotated[float, Meta(gt=0, le=limits.HEXES)]
Period = Literal["count", "impulse", "phase"]
Heading = Literal["to", "toward", "away from"]
Deed = Literal["open", "shut", "kick"]
Walked = dict[int, Natural]
"""By each figure's id, the hexes that it had walked at the moment when a range was true."""


class Range(Record):
    hexes: Hexes
    walked: Walked = {}


class Context(Record):
    """What was typed for one check, over and above what the campaign knows."""

    parts: list[Part] = []
    hexes: Hexes | None = None
    walked: Walked = {}
    light: list[str] = []
    stance: list[str] = []
    posture: str | None = None
    feet: float | None = None
    speed: float | None = None
    secret: bool = False


class Attempt(Record):
    target: int
    context: Context
    study: bool = False
    until: Tier = "basic"
    bonus: Natural = 0
    tries: Natural = 0
    done: bool = False
    """The goal was reached. The bonus is held until the spotter's next count has passed."""


class Noise(Record):
    source: int
    sound: str
    context: Context
    every: Period | None = None
    listeners: list[int] | None = None
    together: bool = False
    tries: dict[int, int] = {}
    heard: list[int] = []
    ends_with_move: bool = False


class Arms(Record):
    weapon: str
    rounds: Natural
    silenced: bool = False


class Knockout(Record):
    """This impulse's knockout roll, which takes effect when the impulse closes."""

    roll: int
    kind: str | None = None
    die: int | None = None
    phases: Natural = 0


class Wounds(Record):
    damage: Natural = 0
    places: list[str] = []
    fresh: bool = False
    """There was a new wound in this impulse."""
    knockout: Knockout | None = None
    condition: str | None = None
    out_for: Natural = 0
    """Impulses until the figure comes round."""
    care: str = "no aid"
    elapsed: Natural = 0
    """Impulses of the critical time that have gone."""
    heals_in: Natural = 0
    """Impulses, once the recovery roll is made."""


class Shift(Task, tag="shift"):
    """A change of posture, or bracing a weapon."""

    posture: str | None = None
    braces: bool = False


class Reload(Task, tag="reload"):
    pass


class Aim(Task, tag="aim", kw_only=True):
    """Aiming, of which the last action fires."""

    target: int
    context: Context
    burst: bool = False
    arc: float | None = None
    fired: bool = False
    blind: bool = False
    """It goes ahead with no line of sight."""

    @property
    def subject(self) -> int:
        return self.target

    @property
    def is_spent(self) -> bool:
        return self.fired

    def wording(self, subject: str | None) -> str:
        return f"{'fired at' if self.fired else self.label} {subject or 'something'}"

    @property
    def finish_is_news(self) -> bool:
        return False

    @property
    def note_if_stopped(self) -> str:
        return ", no round spent"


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
    unscouted: bool = False
    """A player planned it from what she knew, so no step is priced again before it is reached."""

    @property
    def whereabouts(self) -> str:
        return f" {self.destination}"

    @property
    def is_players_own(self) -> bool:
        return self.unscouted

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
