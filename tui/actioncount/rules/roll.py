"""A roll and its whole working, as the log keeps it."""

from typing import Annotated

from msgspec import Meta, Struct


class Part(Struct, array_like=True, frozen=True, gc=False):
    """One term of a roll's sum, and the table or rule that it comes from."""

    label: str
    value: int
    source: str = ""
    estimate: bool = False


class Sequel(Struct, omit_defaults=True, gc=False):
    """A die that follows from a roll, such as a hit's location."""

    label: str
    sides: int
    roll: int
    result: str
    typed: bool = False
    source: str = ""


class Roll(Struct, omit_defaults=True, gc=False):
    kind: str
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
    roll: Annotated[int, Meta(ge=0, le=99)] | None = None
    typed: bool = False
    success: bool | None = None
    margin: int | None = None
    sequels: list[Sequel] = []
    by: int | None = None
    """The roller's id, which outlasts a change of name."""

    # Percentile rolls
    bonus: int | None = None
    tier: str | None = None
    hits: int | None = None
    location: str | None = None
    damage: int | None = None
    incapacitated: bool | None = None

    # Target-12 rolls
    level: int | None = None
    modifier: int | None = None
    untrained: bool = False
    chances: dict[str, int] | None = None
    dice: list[int] | None = None
    outcome: str | None = None
    rule: str | None = None
    awards: dict[str, int] | None = None

    @property
    def chance_of_success(self) -> int:
        """Out of 100. To succeed at a knockout roll is to stay up."""
        return 100 - self.chance if self.kind == "knockout" else self.chance
