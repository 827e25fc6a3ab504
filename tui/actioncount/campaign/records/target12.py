"""What a Target-12 campaign stores about checks that are not yet finished."""

from actioncount.campaign.records.base import Natural, Record, Task, Withheld
from actioncount.rules.roll import Part


class Check(Record):
    """A check as declared."""

    skill: str
    difficulty: str
    parts: list[Part] = []
    helper: str | None = None
    helper_difficulty: str | None = None
    unusual: bool = False
    stress: bool = False
    riskless: bool = False
    unsure: bool = False
    secret: bool = False


class TimedCheck(Task, tag="check"):
    check: Check | None = None
    """Still to be rolled, in the task's last turn."""
    result: Withheld | None = None
    """Rolled early, with typed dice. It is told, and earns its expertise, when the task ends."""
    unsure: bool = False
    """Even then the result waits for `reveal`."""
    repeats: Check | None = None
    """With `every`: what is tried again if this try fails."""
    tries: Natural = 0
    """Those that ended before this one."""
    goes_on: bool = False
    """Its roll has been made, and another try follows."""
