"""What a Phoenix Command campaign stores about ranges, senses, weapons, wounds and tasks."""

from typing import Annotated, Literal

from msgspec import Meta

from actioncount import limits
from actioncount.campaign.records.base import Natural, Positive, Record, Steps, Task, Trail
from actioncount.campaign.records.terrain import StoredHex
from actioncount.geometry import hexes
from actioncount.rules.roll import Disabled, Part
from actioncount.rules.tiers import Tier

DEAD, DISABLED = "dead", "disabled"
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
    """Something that can be held in the hand. A knife has no rounds."""

    weapon: str
    rounds: Natural
    silenced: bool = False
    load: str = ""
    """Its ammunition, if that is not the standard kind."""
    magazines: Natural | None = None
    """Spare ones. With no count, reloads are unlimited."""
    is_spent: bool = False
    """A pump or a bolt must be worked before the next shot."""


class Wound(Record):
    damage: Natural
    place: str = ""
    disables: Disabled = ""
    shock: Natural = 0
    by: str = ""
    """Who gave it, and with what."""
    is_new: bool = False
    """It was taken in this impulse, so its shock counts, and it does not yet disable."""


class Knockout(Record):
    """This impulse's knockout roll, which takes effect when the impulse closes."""

    roll: int
    kind: str | None = None
    die: int | None = None
    phases: Natural = 0


class Wounds(Record):
    taken: list[Wound] = []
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

    @property
    def damage(self) -> int:
        return min(sum([wound.damage for wound in self.taken]), limits.DAMAGE)


class Shift(Task, tag="shift"):
    """A change of posture, or bracing a weapon."""

    posture: str | None = None
    braces: bool = False


class Reload(Task, tag="reload"):
    load: str | None = None
    """The ammunition to change to."""


class Chamber(Task, tag="chamber"):
    """Working a pump or a bolt, as part of the shot that comes next."""

    @property
    def finish_is_news(self) -> bool:
        return False


class Draw(Task, tag="draw", kw_only=True):
    weapon: str


class Aid(Task, tag="aid", kw_only=True):
    patient: int
    care: str

    @property
    def subject(self) -> int:
        return self.patient

    def wording(self, subject: str | None) -> str:
        return f"{self.label} {subject or 'someone'}"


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
