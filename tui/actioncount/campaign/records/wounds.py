"""What Phoenix Command stores about wounds, knockouts and aid."""

from actioncount import limits
from actioncount.campaign.records.base import Natural, Record, Task
from actioncount.rules.roll import Disabled

DEAD, DISABLED = "dead", "disabled"


class Wound(Record):
    damage: Natural
    place: str = ""
    disables: Disabled = ""
    shock: Natural = 0
    by: str = ""
    """Who gave it, and with what."""
    is_new: bool = False
    """It was taken in this impulse, so its shock counts, and it does not yet disable."""


class Knockout(Record):
    """This impulse's knockout roll, which takes effect when the impulse closes."""

    roll: int
    kind: str | None = None
    die: int | None = None
    phases: Natural = 0


class Wounds(Record):
    taken: list[Wound] = []
    fresh: bool = False
    """There was a new wound in this impulse."""
    knockout: Knockout | None = None
    condition: str | None = None
    out_for: Natural = 0
    """Impulses until the figure comes round."""
    care: str = "no aid"
    elapsed: Natural = 0
    """Impulses of the critical time that have gone."""
    heals_in: Natural = 0
    """Impulses, once the recovery roll is made."""

    @property
    def damage(self) -> int:
        return min(sum([wound.damage for wound in self.taken]), limits.DAMAGE)


class Aid(Task, tag="aid", kw_only=True):
    patient: int
    care: str

    @property
    def subject(self) -> int:
        return self.patient

    def wording(self, subject: str | None) -> str:
        return f"{self.label} {subject or 'someone'}"
