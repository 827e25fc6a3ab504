"""A roll and its whole working, as the log keeps it."""

from enum import StrEnum
from typing import Annotated, Literal, Protocol

from msgspec import Meta, Struct

from actioncount.rules.tiers import Tier

Disabled = Literal["", "arm", "leg", "body"]
"""The part that a wound disables, if any."""


class Part(Struct, array_like=True, frozen=True, gc=False):
    """One term of a roll's sum, and the table or rule that it comes from."""

    label: str
    value: int
    source: str = ""
    estimate: bool = False


class Sequel(Struct, omit_defaults=True, gc=False):
    """A die that follows from a roll, such as a hit's location; or a step that takes none."""

    label: str
    sides: int
    roll: int | None
    result: str
    typed: bool = False
    source: str = ""


class RollKind(StrEnum):
    CHECK = "check"
    OPPOSE = "oppose"
    HELP = "help"
    SPOT = "spot"
    IDENTIFY = "identify"
    HEAR = "hear"
    SHOT = "shot"
    BURST = "burst"
    THROW = "throw"
    BLAST = "blast"
    STAB = "stab"
    KNOCKOUT = "knockout"
    RECOVERY = "recovery"


class Roller(Protocol):
    id: int
    name: str


class RollCore(Struct, tag_field="type", omit_defaults=True, gc=False):
    """What every roll has. Each subclass adds its own details, in the same JSON object."""

    kind: RollKind
    who: str
    chance: Annotated[int, Meta(ge=0, le=100)]
    """Out of 100: of success, or for a knockout roll of being incapacitated."""
    target: str | None = None
    skill: str | None = None
    parts: list[Part] = []
    total: int | None = None
    needs: int | None = None
    source: str = ""
    """The table or rule that turns the total into the number needed."""
    by: int = 0
    """The roller's id, which outlasts a change of name."""
    typed: bool = False
    success: bool | None = None
    sequels: list[Sequel] = []

    @property
    def chance_of_success(self) -> int:
        return self.chance

    @property
    def achieved(self) -> bool:
        """Say whether the roll did what it was for, follow-up dice included."""
        return bool(self.success)


class PercentileRoll(RollCore, tag="percentile"):
    roll: Annotated[int, Meta(ge=0, le=99)] | None = None
    margin: int | None = None
    automatic: bool = False
    """It is no measure of luck: it is logged only if it succeeds, or has no die of its own."""

    @property
    def dice_text(self) -> str:
        return "" if self.roll is None else f"{self.roll:02}"


class IdentifyRoll(PercentileRoll, tag="identification"):
    bonus: int | None = None
    tier: Tier | None = None


class ShotRoll(PercentileRoll, tag="shot"):
    hits: int | None = None
    location: str | None = None
    damage: int | None = None
    rule: str | None = None
    """How a burst's hits were read, where no die decided them."""

    @property
    def achieved(self) -> bool:
        return bool(self.hits)


class BlastRoll(ShotRoll, tag="blast"):
    """What a burst does to one person. Its dice are all sequels, and there may be none."""

    concussion: int | None = None

    @property
    def dice_text(self) -> str:
        return "-"

    @property
    def achieved(self) -> bool:
        return bool(self.damage)


class KnockoutRoll(PercentileRoll, tag="knockout"):
    incapacitated: bool | None = None
    outcome: str | None = None

    @property
    def chance_of_success(self) -> int:
        """To succeed at a knockout roll is to stay up."""
        return 100 - self.chance


class TwoDiceRoll(RollCore, tag="2d10", kw_only=True):
    level: int
    modifier: int
    chances: dict[str, int]
    untrained: bool = False
    dice: list[int] = []
    outcome: str = ""
    rule: str = ""
    awards: dict[str, int] | None = None

    @property
    def dice_text(self) -> str:
        return " ".join(map(str, self.dice))


Roll = PercentileRoll | IdentifyRoll | ShotRoll | BlastRoll | KnockoutRoll | TwoDiceRoll
