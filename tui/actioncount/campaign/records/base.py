"""What every stored record has in common.

Values that equal their default are left out of the save, so a default is part of the format.
"""

from typing import Annotated

from msgspec import Meta, Struct

from actioncount.geometry.hexes import Hex

Natural = Annotated[int, Meta(ge=0)]
Positive = Annotated[int, Meta(ge=1)]
Clock = Annotated[list[Positive], Meta(min_length=1, max_length=3)]
"""Phase, impulse and count; in Target-12, the turn alone."""
Key = Annotated[str, Meta(pattern="^[0-9a-f]{16}$")]
"""A hash of a file's contents, which is also its name."""
Steps = Annotated[str, Meta(pattern="^[0-5]*$")]
Trail = tuple[Hex, Steps]
"""A route: its first hex, and a digit for the direction of each step."""


class Record(Struct, omit_defaults=True, forbid_unknown_fields=True, gc=False):
    pass


class Moment(Record):
    """A day and a time of day."""

    seconds: Annotated[float, Meta(ge=0, le=1e15)]
    """Since the midnight that began day 1."""
    secret: bool = False
    assumed: bool = False
    """The referee has set no time, so it is counted from the start of the first long wait."""


class Withheld(Record):
    """A result that its player has not been told, and the expertise that it earned."""

    skill: str
    text: str
    awards: dict[str, Natural] = {}
    secret: bool = False
    """She does not know that the roll was made at all."""
    entry: Natural = 0
    """The number of the command that held it back."""


class Task(Record, tag_field="type"):
    """Something that takes actions. Each system says what its own sorts do as they are paid for."""

    label: str
    cost: Positive
    paid: Natural = 0
    secret: bool = False

    @property
    def subject(self) -> int | None:
        """The id of the figure or place that it refers to."""
        return None

    @property
    def is_spent(self) -> bool:
        """Its work is done, and it remains only to use up this count's action."""
        return False

    def wording(self, subject: str | None) -> str:
        """Describe it, given the name by which the reader knows its subject, if any."""
        return self.label

    @property
    def whereabouts(self) -> str:
        """What the referee reads after the wording, such as the hex that it leads to."""
        return ""

    def players_wording(self, subject: str | None) -> str:
        """Describe it to its figure's player."""
        return self.wording(subject)

    @property
    def hides_cost(self) -> bool:
        """Its cost comes from ground that its player may not have seen."""
        return False

    @property
    def trail(self) -> Trail | None:
        """The way that it has taken its figure so far."""
        return None

    @property
    def gives_way(self) -> bool:
        """It would never end, so any new task stops it."""
        return False

    @property
    def finish_is_news(self) -> bool:
        return True

    @property
    def note_if_stopped(self) -> str:
        return ""


class Chore(Task, tag="chore"):
    """It takes time, and does nothing else."""
