"""The fixed facts of Target-12."""

from actioncount.campaign.entry import COMMON_KINDS, EventKind
from actioncount.campaign.ruleset import Ruleset, Stat, Switch
from actioncount.rules.target12.catalog import SKILL, TABLES
from actioncount.rules.target12.formula import CHARACTERISTICS
from actioncount.rules.target12.task import level_title


def _option(name: str, off: str, on: str, label: str, about: str) -> Switch:
    return Switch(name, {"off": off, "on": on}, label=f"{label} ({name[-1]})", about=about)


_SWITCHES = {
    "a": _option(
        "Option A",
        "2-4 always fails, 19-20 succeeds",
        "automatic results depend on EL",
        "Skill tames luck",
        "Very low dice always fail, and very high dice always succeed. "
        "With this on, how low and how high depend on the character's level in the skill (EL).",
    ),
    "b": _option(
        "Option B",
        "doubles are ordinary",
        "doubles are specials and botches",
        "Doubles matter",
        "With this on, two dice alike make a success a special one, and a failure a botch.",
    ),
    "f": _option(
        "Option F",
        "no expertise is counted",
        "successes earn expertise",
        "Learning by doing",
        "With this on, using a skill earns points (expertise), which buy higher levels in it.",
    ),
}


RULESET = Ruleset(
    name="target12",
    title="Powers & Perils (Target-12)",
    about="Fantasy skill checks: two ten-sided dice plus a skill, to reach 12 or so.",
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
