"""A scene's map as the screens and reports draw it, and what a half-typed line would add to it."""

from abc import ABC, abstractmethod
from dataclasses import dataclass, field
from typing import Literal, NamedTuple

from actioncount.campaign.records.terrain import Lamp
from actioncount.campaign.state import Figure, Place
from actioncount.geometry.areas import Area
from actioncount.geometry.hexes import Hex
from actioncount.geometry.segments import Segment

Style = Literal["wall", "low wall", "fence", "window", "door", "open door", "locked door"]
Surface = Literal["", "brush", "water", "slope", "other"]


class Marker(NamedTuple):
    figure: Figure
    hex: Hex
    height: str
    """Standing, kneeling or prone."""
    route: list[Hex]
    """From its own hex along every move that it has queued; empty if there is none."""


class Stroke(NamedTuple):
    segment: Segment
    style: Style


class Look(NamedTuple):
    """How one hex appears."""

    surface: Surface
    extra_cost: int
    """Actions that its ground adds to a step."""
    darkness: int
    """What its light takes off a roll to see someone there; 0 in good light."""
    is_veiled: bool
    """Smoke or the like hangs over it."""
    is_high: bool


class Chart(ABC):
    """It reads one state, and works each answer out when asked, so a map may be of any size."""

    markers: list[Marker]
    places: list[Place]
    """Those that have an area, the largest first."""
    lamps: tuple[Lamp, ...]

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
    def describe(self, at: Hex, chosen: Figure | None = None) -> str:
        """Say what is in a hex, and how it stands to the chosen figure."""

    @abstractmethod
    def door_near(self, at: Hex) -> Style | None:
        """Return the style of the door within a hex of there, if there is one."""

    @abstractmethod
    def sees(self, figure: Figure, at: Hex) -> bool:
        """Say whether the figure would have someone standing there in view."""

    @abstractmethod
    def exposure(self, figure: Figure, at: Hex) -> float:
        """Return the chance, from 0 to 1, that an opponent would see the figure there."""


class Ray(NamedTuple):
    start: Hex
    end: Hex
    is_clear: bool


@dataclass
class Sketch:
    """What a line would do on the map. It is filled in even if the line is then refused."""

    hexes: list[Hex] = field(default_factory=list)
    """Those that the line names, and those where it puts someone."""
    routes: list[list[Hex]] = field(default_factory=list)
    rays: list[Ray] = field(default_factory=list)
    """Lines of sight or of fire."""
    outlines: list[Segment] = field(default_factory=list)
    """New walls, doors and windows, and the edges of a place or of a lamp's reach."""

    def __bool__(self) -> bool:
        return bool(self.hexes or self.routes or self.rays or self.outlines)
