"""Everything that a campaign knows at one moment.

Values that equal their default are left out of the save, so a default is part of the format.
"""

from typing import Annotated, Literal

from msgspec import Meta, Struct, field

from actioncount import SystemName, limits
from actioncount.rules.phoenix.catalog import Care
from actioncount.rules.phoenix.identification import Tier
from actioncount.rules.phoenix.sight import STANDING
from actioncount.rules.phoenix.sound import DEFAULT_AMBIENT
from actioncount.rules.roll import Part, Roll
from actioncount.rules.tables import Definitions

PARTY_SIDE = "party"
OPPOSITION_SIDE = "opposition"
DEAD = "dead"

Natural = Annotated[int, Meta(ge=0)]
Positive = Annotated[int, Meta(ge=1)]
Hexes = Annotated[float, Meta(gt=0, le=limits.HEXES)]
Clock = Annotated[list[Positive], Meta(min_length=1, max_length=3)]
"""Phase, impulse and count; in Target-12, the turn alone."""
Period = Literal["count", "impulse", "phase"]
Role = Literal["pc", "npc", "target"]


class Record(Struct, omit_defaults=True, forbid_unknown_fields=True, gc=False):
    pass


class Context(Record):
    """What was typed for one check, over and above what the campaign knows."""

    parts: list[Part] = []
    hexes: Hexes | None = None
    light: list[str] = []
    stance: list[str] = []
    posture: str | None = None
    feet: float | None = None
    speed: float | None = None
    secret: bool = False


class Effect(Record):
    label: str
    value: int = 0
    scope: str = ""
    left: Positive | None = None
    unit: Literal["count", "impulse"] = "count"


class Shot(Record):
    target: int
    context: Context
    burst: bool = False
    arc: float | None = None
    fired: bool = False


class Check(Record):
    """A Target-12 check as declared."""

    skill: str
    difficulty: str
    parts: list[Part] = []
    helper: str | None = None
    helper_difficulty: str | None = None
    unusual: bool = False
    stress: bool = False
    riskless: bool = False
    unsure: bool = False
    secret: bool = False


class Asked(Record):
    """A check that waits for its player's dice: a percentile roll's odds, or a Target-12 check."""

    odds: Roll | None = None
    target: int | None = None
    check: Check | None = None


class Task(Record):
    label: str
    cost: Positive
    paid: Natural = 0
    hexes: float = 0
    place: int | None = None
    posture: str | None = None
    braces: bool = False
    reloads: bool = False
    secret: bool = False
    shot: Shot | None = None
    check: Check | None = None
    """Still to be rolled, in the task's last turn."""


class Attempt(Record):
    target: int
    context: Context
    study: bool = False
    until: Tier = "basic"
    bonus: Natural = 0
    tries: Natural = 0
    done: bool = False
    """The goal was reached. The bonus is held until the spotter's next count has passed."""


class Presence(Record):
    """The part of a figure that belongs to one scene."""

    place: int | None = None
    posture: str = STANDING
    cover: str | None = None
    braced: bool = False
    speed: float = 0
    light: list[str] = []
    stance: list[str] = []
    tasks: list[Task] = []
    asked: list[Asked] = []
    attempt: Attempt | None = None
    looked: bool = False
    """An identification roll has been made in this count."""
    knows: dict[int, Tier] = {}
    bursts_in_row: Natural = 0
    report: str | None = None
    """The sound of a shot fired in this count."""
    heard_by: list[int] = []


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
    knockout: Knockout | None = None
    condition: str | None = None
    out_for: Natural = 0
    care: Care = "no aid"
    elapsed: Natural = 0
    """Impulses of the critical time that have gone."""
    heals_in: Natural = 0
    """Impulses, once the recovery roll is made."""


class Withheld(Record):
    """Results in one skill that the player has not been told, and what they earned."""

    texts: list[str] = []
    awards: dict[str, int] = {}


class Figure(Record):
    """A character, or a target that can only be looked at, heard or shot."""

    id: int
    name: Annotated[str, Meta(min_length=1)]
    role: Role
    side: str
    stats: dict[str, Annotated[float, Meta(ge=0, le=9999)]] = {}
    skills: dict[str, Natural] = {}
    combat_actions: Annotated[int, Meta(ge=0, le=24)] = 0
    own_dice: bool = False
    down: bool = False
    effects: list[Effect] = []
    notes: list[str] = []
    kind: str = ""
    feet: float | None = None
    looks: str | None = None
    descriptions: dict[Tier, str] = {}
    revealed: bool = False
    arms: Arms | None = None
    wounds: Wounds | None = None
    expertise: dict[str, Natural] = {}
    withheld: dict[str, Withheld] = {}
    here: Presence = field(default_factory=Presence)

    @property
    def is_pc(self) -> bool:
        return self.role == "pc"

    @property
    def is_dead(self) -> bool:
        return self.wounds is not None and self.wounds.condition == DEAD

    @property
    def able(self) -> bool:
        return self.role != "target" and not self.down


class Place(Record):
    id: int
    name: str
    barriers: list[str] = []
    backgrounds: list[str] = []


class Noise(Record):
    source: int
    sound: str
    context: Context
    every: Period | None = None
    listeners: list[int] | None = None
    together: bool = False
    tries: dict[int, int] = {}
    heard: list[int] = []


class Scene(Record):
    number: Positive
    name: str
    clock: Clock
    light: list[str] = []
    ambient: str = DEFAULT_AMBIENT
    """Empty for dead silence."""
    places: dict[int, Place] = {}
    ranges: dict[str, Hexes] = {}
    """By the ids of the two ends, as in "3001-4000"."""
    noises: list[Noise] = []
    numbered: dict[str, int] = {}
    """The highest number given to each name, so that none is given twice."""


class PausedScene(Record):
    scene: Scene
    figures: dict[int, Figure] = {}
    party: dict[int, Presence] = {}


class State(Record):
    system: SystemName
    scene: Scene
    figures: dict[int, Figure] = {}
    paused: dict[str, Annotated[str, Meta(pattern="^[0-9a-f]{16}$")]] = {}
    """Each paused scene's name, and the key that it is shelved under."""
    switches: dict[str, str] = {}
    defined: Definitions = {}
