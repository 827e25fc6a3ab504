"""What Phoenix Command stores about noises, attempts to identify, and what a figure has noticed."""

from typing import Annotated, Literal

from msgspec import Meta

from actioncount.campaign.records.base import Key, Natural, Record
from actioncount.campaign.records.context import Context, Hexes
from actioncount.campaign.records.moves import DEFAULT_POSTURE
from actioncount.campaign.records.terrain import StoredHex
from actioncount.rules.tiers import Tier

DEFAULT_AMBIENT = "still night"

Period = Literal["count", "impulse", "phase"]
Bearing = Annotated[int, Meta(ge=0, lt=360)]
"""Degrees clockwise from north."""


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


class Contact(Record):
    """How a player knows someone whose name she may not."""

    letter: str
    seems: str = ""
    """What she saw, for when the referee has written no description."""
    is_ally: bool = False
    """It was on the party's side when she last had it in sight on the map."""


class LastSeen(Record):
    at: Annotated[list[int], Meta(min_length=3, max_length=3)]
    """Here and below, a phase under 1 came before the count began afresh."""
    hex: StoredHex | None = None
    facing: Bearing | None = None
    posture: str = DEFAULT_POSTURE
    cover: str | None = None
    hexes: Hexes | None = None
    """The range, if either of them was off the map."""


class Unshown(Record):
    """The change of pose that a declaration made at once. Others see it when the count closes."""

    before: LastSeen
    after: LastSeen


class Heard(Record):
    source: int
    """Its id. It may since have left the scene, which the listener can't know."""
    sound: str
    phase: int
    bearing: Bearing | None = None
    """To the nearest of eight directions."""


class Kept(Record):
    """A die, or the seed from which all of a watcher's dice come, and the phase of the throw."""

    value: Natural
    phase: int


class Explored(Record):
    """Some hexes that a player character has seen, and the map as it then was."""

    hexes: str
    """As `regions.to_text` writes them."""
    terrain: Key | None = None
    plots: Key | None = None
