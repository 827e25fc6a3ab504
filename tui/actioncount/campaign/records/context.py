"""What Phoenix Command stores about ranges, and about the circumstances of one check."""

from typing import Annotated

from msgspec import Meta

from actioncount import limits
from actioncount.campaign.records.base import Natural, Record
from actioncount.rules.roll import Part

Hexes = Annotated[float, Meta(gt=0, le=limits.HEXES)]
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
