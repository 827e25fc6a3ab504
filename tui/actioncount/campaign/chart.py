"""A scene's map as the screens and reports draw it, and what a half-typed line would add to it."""

from abc import ABC, abstractmethod
from collections.abc import Sequence
from typing import Literal, NamedTuple

from msgspec import Struct

from actioncount.campaign.deadline import Deadline
from actioncount.campaign.records.terrain import Lamp
from actioncount.campaign.state import Figure, Place
from actioncount.geometry.areas import Area
from actioncount.geometry.hexes import Hex
from actioncount.geometry.regions import Region
from actioncount.geometry.segments import Segment

Shading = Literal["sight", "exposure"]
Style = Literal["wall", "low wall", "fence", "window", "door", "open door", "locked door"]
Surface = Literal["", "brush", "water", "slope", "other", "plot"]
"""A plot is a small place that has no wall or going of its own to show where it is."""


class Marker(Struct, frozen=True):
    figure: Figure
    hex: Hex
    height: str
    """Standing, prone, or kneeling for anything between."""
    route: list[Hex]
    """From its own hex along every move that it has queued; empty if there is none."""
    walked: list[Hex]
    """The way that its present move has taken it so far, which no event has yet recorded."""
    label: str = ""
    """By default it is made from the name."""
    is_remembered: bool = False
    """On a player's map, this is only where the figure was last seen."""


class Stroke(Struct, frozen=True):
    segment: Segment
    style: Style


class Look(NamedTuple):
    """How one hex appears."""

    surface: Surface
    darkness: int
    """What its light takes off a roll to see someone there; 0 in good light."""
    is_veiled: bool
    """Smoke or the like hangs over it."""
    is_high: bool
    known: Literal["", "now", "before", "never"] = ""
    """On a player's map, when she has seen it."""


class Order(NamedTuple):
    """A line that pointing at the map offers, and a word or two for it."""

    label: str
    line: str


class Chart(ABC):
    """It reads one state, and works each answer out when asked, so a map may be of any size."""

    markers: list[Marker]
    places: list[Place]
    """Those that have an area, the largest first."""
    lamps: tuple[Lamp, ...]
    charges: Sequence[Hex] = ()
    """Where explosives lie with their fuses running."""
    sounds: Sequence[Hex] = ()
    """On a player's map, a hex in the direction of each thing that she has heard."""
    darkness: int
    """That of a hex with no lamp or place to change it."""
    ground_key: object
    walls_key: object
    """While each is equal from one chart to the next, so is every `look`, or every stroke."""

    @property
    @abstractmethod
    def bounds(self) -> Area:
        """A rectangle round everything on it."""

    @abstractmethod
    def strokes(self, within: Area) -> list[Stroke]:
        """Return the walls, doors and windows that may lie in an area."""

    @abstractmethod
    def look(self, at: Hex) -> Look: ...

    @abstractmethod
    def plain_ground(self) -> tuple[Look, Region]:
        """Return how most hexes look, and a region that holds all that may look otherwise."""

    @abstractmethod
    def place_look(self, place: Place) -> Look:
        """Return how its hexes would appear with no lamp or other place over them."""

    @abstractmethod
    def describe_figure(self, marker: Marker) -> str: ...

    @abstractmethod
    def describe(self, at: Hex, chosen: Figure | None = None) -> str:
        """Say what is in a hex, and how it stands to the chosen figure."""

    @abstractmethod
    def orders(self, figure: Figure, target: Hex | Figure) -> list[Order]:
        """Return what the figure might be told to do there, or to them, the likeliest first."""

    @abstractmethod
    def door_orders(self, figure: Figure, at: Hex) -> list[Order]:
        """As `orders`, for the door within a hex of there, if there is one."""

    @abstractmethod
    def own_orders(self, figure: Figure) -> list[Order]:
        """As `orders`, for what the figure might do where it is."""

    @abstractmethod
    def shade(
        self, kind: Shading, figure: Figure, wanted: list[Hex], deadline: Deadline
    ) -> dict[Hex, float]:
        """For each hex: 1 if the figure would see someone standing there; or its `exposure`."""

    @abstractmethod
    def exposure(self, figure: Figure, at: Hex) -> float:
        """Return the chance, from 0 to 1, that an opponent would see the figure there."""


class Ray(Struct, frozen=True):
    start: Hex
    end: Hex
    is_clear: bool
    clear_share: float = 1
    """How far along it, from 0 to 1, sight stops."""


class Sketch(Struct):
    """What a line would do on the map. It is filled in even if the line is then refused."""

    hexes: list[Hex] = []
    """Those that the line names, and those where it puts someone."""
    routes: list[list[Hex]] = []
    rays: list[Ray] = []
    """Lines of sight or of fire."""
    outlines: list[Segment] = []
    """New walls, doors and windows, and the edges of a place or of a lamp's reach."""

    risks: list[Hex] = []
    """Where a route is likeliest to be noticed."""

    def __bool__(self) -> bool:
        return bool(self.hexes or self.routes or self.rays or self.outlines)
