"""Everything that a campaign knows at one moment. `records` has the parts that it is built from."""

from typing import Annotated, Literal

from msgspec import Meta, field

from actioncount import SystemName
from actioncount.campaign.records.attacks import Aim, Charge, Recover, Stab, Throw
from actioncount.campaign.records.base import (
    Chore,
    Clock,
    Key,
    Moment,
    Natural,
    Positive,
    Record,
    Withheld,
)
from actioncount.campaign.records.context import Range
from actioncount.campaign.records.kit import Arms, Chamber, Draw, Reload
from actioncount.campaign.records.moves import (
    DEFAULT_POSTURE,
    DoorWork,
    Hide,
    Move,
    Shift,
    Turn,
    Walk,
)
from actioncount.campaign.records.senses import (
    DEFAULT_AMBIENT,
    Attempt,
    Bearing,
    Contact,
    Explored,
    Heard,
    Kept,
    LastSeen,
    Noise,
    Unshown,
)
from actioncount.campaign.records.target12 import Check, TimedCheck
from actioncount.campaign.records.terrain import DoorState, StoredHex
from actioncount.campaign.records.trials import Trial
from actioncount.campaign.records.wounds import DEAD, Aid, Wounds
from actioncount.geometry.areas import Area
from actioncount.rules.roll import PercentileRoll
from actioncount.rules.tables import Definitions
from actioncount.rules.tiers import Tier

PARTY_SIDE = "party"
OPPOSITION_SIDE = "opposition"
MAP_FIELDS = ("hex", "area", "terrain")
"""A scene has a map only if one of these is stored, in a `Presence`, a `Place` or the `Scene`."""

Role = Literal["pc", "npc", "target"]
_Moving = Shift | Move | Walk | Turn | DoorWork | Hide
_Fighting = Reload | Chamber | Draw | Aim | Throw | Stab | Recover | Aid
AnyTask = Chore | _Moving | _Fighting | TimedCheck
TimerUnit = Literal["count", "impulse"]
"""In Target-12 a count is a turn. An impulse is half a second in either system."""


class Effect(Record):
    label: str
    value: int = 0
    scope: str = ""
    left: Positive | None = None
    unit: TimerUnit = "count"


class Asked(Record):
    """A check that waits for its player's dice: a percentile roll's odds, or a Target-12 check."""

    odds: PercentileRoll | None = None
    target: int | None = None
    check: Check | None = None


class Departed(Record):
    """What a player knew of someone who was removed while out of her sight."""

    name: str
    role: Role
    side: str
    tier: Tier
    last_seen: LastSeen
    contact: Contact | None = None
    down: bool = False
    kind: str = ""
    looks: str | None = None
    descriptions: dict[Tier, str] = {}


class Presence(Record):
    """The part of a figure that belongs to one scene."""

    place: int | None = None
    """Where its ranges are measured from."""
    hex: StoredHex | None = None
    facing: Bearing | None = None
    """With none, it looks all round."""
    outside: bool = False
    """It has walked out of that place."""
    walked: Natural = 0
    """Hexes, in all of this scene."""
    arrived: Natural = 0
    """What `walked` read when it came to the place."""
    posture: str = DEFAULT_POSTURE
    cover: str | None = None
    behind: str | None = None
    """What that cover is: a kind of wall, or a row of 7C."""
    braced: bool = False
    speed: float = 0
    light: list[str] = []
    stance: list[str] = []
    tasks: list[AnyTask] = []
    asked: list[Asked] = []
    trials: list[Trial] = []
    attempt: Attempt | None = None
    looked: bool = False
    """An identification roll has been made in this count."""
    knows: dict[int, Tier] = {}
    seen_down: list[int] = []
    """Those who were down when it last saw them."""
    glimpsed: list[int] = []
    """Those whom it has seen or shot at in this impulse, if either is off the map."""
    sees: list[int] = []
    """Those whom it has in sight on the map."""
    last_seen: dict[int, LastSeen] = {}
    contacts: dict[int, Contact] = {}
    departed: dict[int, Departed] = {}
    met: Natural = 0
    """How many letters it has given to contacts, so that none is given twice."""
    sounds: list[Heard] = []
    alert: bool = False
    wary_until: Natural = 0
    """The phase in which it stops being wary."""
    dice: Kept | None = None
    spot_dice: dict[int, Kept] = {}
    """By subject, the die of a typed `spot`, which takes the place of the one from `dice`."""
    hiding: bool = False
    unshown: Unshown | None = None
    explored: dict[int, Explored] = {}
    """Numbered from the oldest, so that an entry's patch holds only the one that it added."""
    doors_seen: dict[int, DoorState] = {}
    last_hex_known: StoredHex | None = None
    """An imported map's last column and row, each once she has been stopped there or told it."""
    bursts_in_row: Natural = 0
    report: str | None = None
    """The sound of a shot fired in this count."""
    grappled: bool = False
    """It was struck at with a knife in this impulse, which is heard unless it goes down."""
    heard_by: list[int] = []
    """Those who have heard it fire."""
    heard: dict[int, str] = {}
    """By its source's id, the last single noise that it heard, other than a shot."""
    stays: bool = False
    """It will be left behind when the party leaves."""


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
    own_orders: bool = False
    follows: bool = False
    down: bool = False
    effects: list[Effect] = []
    notes: list[str] = []
    kind: str = ""
    feet: float | None = None
    looks: str | None = None
    descriptions: dict[Tier, str] = {}
    revealed: bool = False
    arms: Arms | None = None
    """What is in its hands."""
    stowed: list[Arms] = []
    worn: list[str] = []
    carried: dict[str, Positive] = {}
    """Grenades and equipment, and how many of each."""
    wounds: Wounds | None = None
    expertise: dict[str, Natural] = {}
    withheld: list[Withheld] = []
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
    area: Area | None = None
    wall: str = ""
    """The kind of wall that encloses it."""
    ground: list[str] = []
    """Rows of 7A."""
    light: list[str] = []
    """Rows of 4C."""
    modifiers: dict[str, int] = {}
    """By the sense that each bears on."""
    high: bool = False
    revealed: bool = False
    """In a player's outlook, she knows it by name."""


class Plan(Record):
    """A place's name and extent when it was revealed, which later changes to it leave alone."""

    name: str
    area: Area


class Scene(Record):
    number: Positive
    name: str
    clock: Clock
    light: list[str] = []
    ambient: str = DEFAULT_AMBIENT
    """Empty for dead silence."""
    places: dict[int, Place] = {}
    ranges: dict[str, Range] = {}
    """By the ids of the two ends, as in "3001-4000"."""
    noises: list[Noise] = []
    charges: list[Charge] = []
    terrain: Key | None = None
    doors: dict[int, DoorState] = {}
    plans: dict[int, Plan] = {}
    """By the id of the place, which may since have been removed."""
    numbered: dict[str, int] = {}
    """The highest number given to each name, so that none is given twice."""


class PausedScene(Record):
    scene: Scene
    figures: dict[int, Figure] = {}
    party: dict[int, Presence] = {}
    """For those who follow the party too."""
    waited: Natural = 0
    """What `State.waited` read when it was paused."""


class Away(Record):
    """Someone who was left in a scene that is now paused."""

    figure: Figure
    scene: str
    waited: Natural = 0


class State(Record):
    system: SystemName
    scene: Scene
    figures: dict[int, Figure] = {}
    paused: dict[str, Key] = {}
    """Each paused scene's name, and the key that its file is named by."""
    switches: dict[str, str] = {}
    defined: Definitions = {}
    time: Moment | None = None
    waited: Natural = 0
    """All the ticks that `wait` has let pass. They pass in the paused scenes too."""
    away: dict[int, Away] = {}
    fetched: dict[str, list[int]] = {}
    """By a paused scene's name, those in its file who have since been brought out."""
