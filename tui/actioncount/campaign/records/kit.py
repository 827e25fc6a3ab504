"""What Phoenix Command stores about a weapon, and the tasks that make one ready."""

from actioncount.campaign.records.base import Natural, Record, Task


class Arms(Record):
    """Something that can be held in the hand. A knife has no rounds."""

    weapon: str
    rounds: Natural
    silenced: bool = False
    load: str = ""
    """Its ammunition, if that is not the standard kind."""
    magazines: Natural | None = None
    """Spare ones. With no count, reloads are unlimited."""
    is_spent: bool = False
    """A pump or a bolt must be worked before the next shot."""


class Reload(Task, tag="reload"):
    load: str | None = None
    """The ammunition to change to."""


class Chamber(Task, tag="chamber"):
    """Working a pump or a bolt, as part of the shot that comes next."""

    @property
    def finish_is_news(self) -> bool:
        return False


class Draw(Task, tag="draw", kw_only=True):
    weapon: str
