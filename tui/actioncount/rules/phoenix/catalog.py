"""Phoenix Command's tables, and what each of their cells may hold."""

from pathlib import Path

from actioncount import limits
from actioncount.rules.cells import (
    PHRASE,
    Cell,
    decimal,
    one_of,
    optional,
    read_whole,
    whole,
)
from actioncount.rules.tables import Table
from actioncount.text import fold

CARE = ("no aid", "first aid", "aid station", "field hospital", "trauma center")
HEIGHTS = ("standing", "kneeling", "prone")
"""The postures that tables 4B and 7B know. Table 4E's `height` column reads the others as these."""
BRACED = "braced"
REGION = optional(one_of("head", "face", "neck", "torso", "pelvis", "arm", "leg"))
PART = optional(one_of("head", "arms", "body", "legs"))
PF = decimal(0, 99_999)


def check_hits(text: str, _column: str) -> str:
    if text.startswith("*"):
        return f"*{read_whole(text[1:], 'A number of hits', 1, 9_999)}"
    return str(read_whole(text, "The roll for one hit", -99, 99))


DATA = Path(__file__).parent / "data"
MODIFIER = whole(-limits.MODIFIER, limits.MODIFIER)
ROLL = optional(whole(0, 99))
_COST = whole(0, limits.TASK_COST)
HEXES = whole(1, limits.HEXES)
DAMAGE = whole(0, limits.DAMAGE)
_SMALL = whole(1, 99)
_PHASES = whole(1, limits.TIMER_IMPULSES // 4)

BASE_SPEED = Table(
    "base speed",
    "1A",
    "Strength and load to base speed",
    DATA,
    optional(decimal(0.5, 20)),
    key=_SMALL,
)
MAX_SPEED = Table("max speed", "1B", "Agility and base speed to speed", DATA, _SMALL, key=_SMALL)
SKILL_ODDS = Table("skill odds", "1C", "Level to Skill Odds", DATA, whole(0, 99), key=whole(0, 20))
COMBAT_ACTIONS = Table(
    "combat actions",
    "1D",
    "Speed and Intelligence + Skill Odds to Combat Actions",
    DATA,
    whole(1, 24),
    key=_SMALL,
)
IMPULSES = Table(
    "impulses",
    "1E",
    "Actions in each impulse",
    DATA,
    whole(0, 12),
    # A row of zeros would leave tasks, here or in a paused scene, that could never end.
    {"impulse1": whole(1, 12)},
    key=whole(1, 24),
)
LOCATION = Table(
    "location",
    "3A",
    "Hit location, damage by damage class, and the least class that disables",
    DATA,
    DAMAGE,
    {
        "cover": ROLL,
        "open": ROLL,
        "low": optional(DAMAGE),
        "disables": optional(whole(1, 10)),
        "part": PART,
        "region": REGION,
    },
)
RANGE = Table("range", "4A", "Range in hexes", DATA, MODIFIER, key=HEXES)
STANCE = Table("stance", "4B", "Firing stance", DATA, MODIFIER)
VISIBILITY = Table(
    "visibility",
    "4C",
    "Light, weather and sights",
    DATA,
    MODIFIER,
    {"applies": optional(one_of("all", "shots"))},
)
MOVEMENT = Table(
    "movement",
    "4D",
    "Speed in hexes an impulse, by range",
    DATA,
    MODIFIER,
    {"uncapped": optional(HEXES)},
    key=decimal(0.1, 9999),
)
SIZE = Table(
    "size", "4E", "Target size by posture", DATA, MODIFIER, {"height": optional(one_of(*HEIGHTS))}
)
FEET = Table("feet", "4F", "Target size in feet", DATA, MODIFIER, key=decimal(0.01, 9999))
ODDS = Table("odds", "4G", "Total to the roll needed", DATA, ROLL, key=MODIFIER, main="burst")
BURST = Table(
    "burst",
    "5A",
    "Hits from a burst, by arc and rounds",
    DATA,
    optional(Cell(check_hits)),
    {"arc": optional(decimal(0.1, 999))},
    key=whole(-99, 99),
)
MOVE = Table(
    "move",
    "7A",
    "Actions for each hex moved",
    DATA,
    _COST,
    {
        "group": optional(
            one_of("direction", "stance", "slope", "brush", "water", "injury", "other")
        ),
        "posture": optional(one_of(*HEIGHTS, "low crouch", "hands and knees", "low prone")),
    },
)
ACTION = Table(
    "action",
    "7B",
    "Actions that a task costs, and the posture before and after it",
    DATA,
    whole(1, limits.TASK_COST),
    {"before": optional(one_of(*HEIGHTS)), "after": optional(one_of(*HEIGHTS, BRACED))},
)
RECOVERY = Table(
    "recovery",
    "8A",
    "Critical time in phases, recovery roll and days to heal",
    DATA,
    ROLL,
    {"days": whole(1, 3650)} | {f"{care} time": optional(_PHASES) for care in CARE},
    key=DAMAGE,
)
INCAPACITATION = Table(
    "incapacitation",
    "8B",
    "Phases spent down, by damage and a 0-9 die",
    DATA,
    _PHASES,
    key=DAMAGE,
)
KNOCKOUT = Table(
    "knockout",
    "",
    "Knockout chance, by multiples of Knockout Value",
    DATA,
    whole(0, 100),
    key=decimal(0, 999),
)
KNOCKOUT_EFFECT = Table("knockout effect", "", "The kind of incapacitation", DATA, whole(0, 99))
DIFFICULTY = Table("difficulty", "", "Relative difficulty", DATA, MODIFIER)
SOUND = Table(
    "sound",
    "",
    "How loud a sound is, and what a player is told that she heard",
    DATA,
    MODIFIER,
    {"heard": optional(PHRASE)},
)
BARRIER = Table("barrier", "", "What a wall or door takes from a sound", DATA, MODIFIER)
BACKGROUND = Table("background", "", "What other noise takes from a sound", DATA, MODIFIER)
HEARING = Table("hearing", "", "What distance takes from a sound", DATA, MODIFIER, key=HEXES)
WALL = Table(
    "wall",
    "",
    "Kinds of wall: what each does to sight, sound, anyone crossing it, and bullets",
    DATA,
    optional(Cell(lambda text, _column: fold(text), many_words=True)),
    {"sight": one_of("blocks", "low", "clear", "door"), "pf": optional(PF)},
)
TROOP = Table(
    "troop",
    "",
    "Stock combatants",
    DATA,
    whole(1, 24),
    {"level": whole(0, 20), "armored": optional(whole(1, 24)), "kv": whole(1, 999)},
)
TABLES = tuple(value for value in list(globals().values()) if isinstance(value, Table))
