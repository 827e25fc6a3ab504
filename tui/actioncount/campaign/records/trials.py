"""What is stored about a check or contest that is tried again, or that waits for dice."""

from typing import Annotated

from msgspec import Meta

from actioncount.campaign.records.base import Natural, Record
from actioncount.campaign.records.context import Context
from actioncount.campaign.records.target12 import Check
from actioncount.rules.roll import PercentileRoll, TwoDiceRoll


class Side(Record, tag_field="type", kw_only=True):
    """One roller's part in a trial. Its `rolls` are those thrown so far in the present try."""

    who: int
    waiting: bool = False
    """Its player has been asked for her dice."""
    target: int | None = None
    """Whom it is trying to spot."""


class TwoDiceSide(Side, tag="2d10"):
    check: Check
    rolls: list[TwoDiceRoll] = []

    @property
    def skill(self) -> str:
        return self.check.skill


class PercentileSide(Side, tag="percentile"):
    skill: str
    context: Context
    stat: str = ""
    """The key of the characteristic that is rolled, whole or in place of the skill."""
    rolls: list[PercentileRoll] = []


AnySide = TwoDiceSide | PercentileSide


class Trial(Record):
    """A check has one side, and a contest two. The first side's figure holds it."""

    sides: Annotated[list[AnySide], Meta(min_length=1, max_length=2)]
    secret: bool = False
    every: str | None = None
    """The period at whose start it is tried again, until the first side succeeds and wins."""
    tries: Natural = 0
    unsure: bool = False
    """A player is not told how a try went, and so goes on trying until she is stopped."""

    @property
    def skill(self) -> str:
        return self.sides[0].skill

    @property
    def other(self) -> int | None:
        """The opponent, or the one to be spotted."""
        return self.sides[1].who if self.sides[1:] else self.sides[0].target

    @property
    def is_waiting(self) -> bool:
        return any(side.waiting for side in self.sides)
