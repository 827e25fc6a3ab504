"""The fixed facts of Target-12."""

from actioncount.campaign.entry import COMMON_KINDS, EventKind
from actioncount.campaign.ruleset import Ruleset, Stat, Switch
from actioncount.rules.target12.catalog import SKILL, TABLES
from actioncount.rules.target12.formula import CHARACTERISTICS
from actioncount.rules.target12.task import level_title


def _option(name: str, off: str, on: str) -> Switch:
    return Switch(name, {"off": off, "on": on})


_SWITCHES = {
    "a": _option("Option A", "2-4 always fails, 19-20 succeeds", "automatic results depend on EL"),
    "b": _option("Option B", "doubles are ordinary", "doubles are specials and botches"),
    "f": _option("Option F", "no expertise is counted", "successes earn expertise"),
}


RULESET = Ruleset(
    name="target12",
    title="Powers & Perils (Target-12)",
    tables=TABLES,
    switches=_SWITCHES,
    stats=tuple(Stat(key, name, 0, 999) for key, name in CHARACTERISTICS.items()),
    highest_level=99,
    periods=("turn",),
    kinds=(EventKind.EXPERTISE, *COMMON_KINDS),
    columns=("", "Skills", ""),
    skills=lambda book: [row.name.lower() for row in book[SKILL]],
    skill_text=lambda _, level: f"EL{level} ({level_title(level)})",
)
