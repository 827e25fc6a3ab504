"""A map's walls, doors, windows and lamps. They stay out of the state, in a file by hash."""

from typing import Annotated, Literal

from msgspec import Meta, Struct

from actioncount import limits
from actioncount.geometry import hexes
from actioncount.geometry.areas import Area
from actioncount.geometry.hexes import Hex

_FURTHEST = (hexes.LAST + 2) * hexes.FINE
_Fine = Annotated[int, Meta(ge=-2 * hexes.FINE, le=_FURTHEST)]
_Coordinate = Annotated[int, Meta(ge=0, le=hexes.LAST)]

StoredPoint = tuple[_Fine, _Fine]
StoredHex = tuple[_Coordinate, _Coordinate]
DoorState = Literal["open", "locked"]
"""A door that has neither is shut."""


class _Frozen(Struct, frozen=True, omit_defaults=True, forbid_unknown_fields=True, gc=False):
    pass


class Wall(_Frozen, frozen=True):
    kind: str
    points: Annotated[tuple[StoredPoint, ...], Meta(min_length=2)]
    roofed: bool = False
    """It is part of a building, so nobody sees over it from high ground."""


class Opening(_Frozen, frozen=True):
    """A door or a window."""

    id: int
    kind: str
    ends: tuple[StoredPoint, StoredPoint]
    hex: StoredHex | None = None
    """The hex by which it was named when it was made."""
    in_wall: bool = False
    """It is cut out of whatever wall it lies on, and is there only while that wall is."""
    host: str = ""
    """If it is not `in_wall`, the kind of wall round it, where that is known."""


class Lamp(_Frozen, frozen=True):
    hex: StoredHex
    radius: Annotated[int, Meta(ge=0, le=limits.LAMP_RADIUS)]


class Plot(_Frozen, frozen=True):
    """What can be seen of a place on the map."""

    id: int
    area: Area
    wall: str = ""
    ground: tuple[str, ...] = ()
    light: tuple[str, ...] = ()
    modifiers: tuple[tuple[str, int], ...] = ()
    high: bool = False


class Terrain(_Frozen, frozen=True):
    walls: tuple[Wall, ...] = ()
    openings: tuple[Opening, ...] = ()
    lamps: tuple[Lamp, ...] = ()
    squeezes: tuple[tuple[Hex, Hex], ...] = ()
    """Steps that are allowed although they clip a wall, as round the corner of a narrow passage."""
    footings: tuple[StoredPoint, ...] = ()
    """Each replaces its hex's centre, to bring the hex into a passage that is too narrow for it."""
    last_hex: StoredHex | None = None
    """The south-east corner of an imported map. Routes within it do not leave it."""

    plots: tuple[Plot, ...] = ()
    """The places as a player saw them. They are kept in a terrain that has nothing else."""
