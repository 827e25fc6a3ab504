"""Phoenix Command's tables, and what each of their cells may hold."""

from pathlib import Path

from actioncount import limits
from actioncount.errors import Refusal
from actioncount.rules.cells import (
    PHRASE,
    Cell,
    decimal,
    one_of,
    optional,
    read_whole,
    series,
    whole,
)
from actioncount.rules.tables import Table
from actioncount.text import fold

CARE = ("no aid", "first aid", "aid station", "field hospital", "trauma center")
HEIGHTS = ("standing", "kneeling", "prone")
"""The postures that tables 4B and 7B know. Table 4E's `height` column reads the others as these."""
BRACED = "braced"
WEAPON_RANGES = (10, 20, 40, 70, 100, 200, 300, 400)
LIGHT_WEAPONS = ("pistol", "automatic pistol", "revolver", "sub-machinegun")
_LONG_WEAPONS = (
    "rifle",
    "assault rifle",
    "battle rifle",
    "sniper rifle",
    "machine gun",
    "light machine gun",
    "heavy machine gun",
)


def _check_aim(text: str, _column: str) -> str:
    steps = {}
    for word in text.split():
        actions, colon, modifier = word.partition(":")
        if not colon:
            raise Refusal(f"Aim is pairs of actions and modifier, such as 1:-22, not '{word}'.")
        steps[read_whole(actions, "Aim time", 1, 99)] = read_whole(modifier, "Aim", -99, 99)
    if 1 not in steps:
        raise Refusal("Aim starts at one action, as in: aim 1:-22 2:-12 3:-9.")
    return " ".join(f"{actions}:{modifier}" for actions, modifier in sorted(steps.items()))


def _check_hits(text: str, _column: str) -> str:
    if text.startswith("*"):
        return f"*{read_whole(text[1:], 'A number of hits', 1, 200)}"
    return str(read_whole(text, "The roll for one hit", 0, 99))


_DATA = Path(__file__).parent / "data"
_MODIFIER = whole(-limits.MODIFIER, limits.MODIFIER)
_ROLL = optional(whole(0, 99))
_COST = whole(0, limits.TASK_COST)
_HEXES = whole(1, limits.HEXES)
_DAMAGE = whole(0, limits.DAMAGE)
_SMALL = whole(1, 99)
_PHASES = whole(1, limits.TIMER_IMPULSES // 4)

BASE_SPEED = Table(
    "base speed",
    "1A",
    "Strength and load to base speed",
    _DATA,
    optional(decimal(0.5, 20)),
    key=_SMALL,
)
MAX_SPEED = Table("max speed", "1B", "Agility and base speed to speed", _DATA, _SMALL, key=_SMALL)
SKILL_ODDS = Table("skill odds", "1C", "Level to Skill Odds", _DATA, whole(0, 99), key=whole(0, 20))
COMBAT_ACTIONS = Table(
    "combat actions",
    "1D",
    "Speed and Intelligence + Skill Odds to Combat Actions",
    _DATA,
    whole(1, 24),
    key=_SMALL,
)
IMPULSES = Table(
    "impulses",
    "1E",
    "Actions in each impulse",
    _DATA,
    whole(0, 12),
    # A row of zeros would leave tasks, here or in a paused scene, that could never end.
    {"impulse1": whole(1, 12)},
    key=whole(1, 24),
)
LOCATION = Table(
    "location",
    "3A",
    "Hit location, and damage by damage class",
    _DATA,
    _DAMAGE,
    {"cover": _ROLL, "open": _ROLL, "part": optional(one_of("head", "arms", "body", "legs"))},
)
RANGE = Table("range", "4A", "Range in hexes", _DATA, _MODIFIER, key=_HEXES)
STANCE = Table("stance", "4B", "Firing stance", _DATA, _MODIFIER)
VISIBILITY = Table(
    "visibility",
    "4C",
    "Light, weather and sights",
    _DATA,
    _MODIFIER,
    {"applies": optional(one_of("all", "shots"))},
)
MOVEMENT = Table(
    "movement",
    "4D",
    "Speed in hexes an impulse, by range",
    _DATA,
    _MODIFIER,
    {"uncapped": optional(_HEXES)},
    key=decimal(0.1, 9999),
)
SIZE = Table(
    "size", "4E", "Target size by posture", _DATA, _MODIFIER, {"height": optional(one_of(*HEIGHTS))}
)
FEET = Table("feet", "4F", "Target size in feet", _DATA, _MODIFIER, key=decimal(0.01, 9999))
ODDS = Table("odds", "4G", "Total to the roll needed", _DATA, _ROLL, key=_MODIFIER, main="burst")
BURST = Table(
    "burst",
    "5A",
    "Hits from a burst, by arc and rounds",
    _DATA,
    optional(Cell(_check_hits)),
    {"arc": optional(decimal(0.1, 999))},
    key=whole(-99, 99),
)
MOVE = Table(
    "move",
    "7A",
    "Actions for each hex moved",
    _DATA,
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
    _DATA,
    whole(1, limits.TASK_COST),
    {"before": optional(one_of(*HEIGHTS)), "after": optional(one_of(*HEIGHTS, BRACED))},
)
RECOVERY = Table(
    "recovery",
    "8A",
    "Critical time in phases, recovery roll and days to heal",
    _DATA,
    _ROLL,
    {"days": whole(1, 3650)} | {f"{care} time": optional(_PHASES) for care in CARE},
    key=_DAMAGE,
)
INCAPACITATION = Table(
    "incapacitation",
    "8B",
    "Phases spent down, by damage and a 0-9 die",
    _DATA,
    _PHASES,
    key=_DAMAGE,
)
KNOCKOUT = Table(
    "knockout",
    "",
    "Knockout chance, by multiples of Knockout Value",
    _DATA,
    whole(0, 100),
    key=decimal(0, 999),
)
KNOCKOUT_EFFECT = Table("knockout effect", "", "The kind of incapacitation", _DATA, whole(0, 99))
DIFFICULTY = Table("difficulty", "", "Relative difficulty", _DATA, _MODIFIER)
SOUND = Table(
    "sound",
    "",
    "How loud a sound is, and what a player is told that she heard",
    _DATA,
    _MODIFIER,
    {"heard": optional(PHRASE)},
)
BARRIER = Table("barrier", "", "What a wall or door takes from a sound", _DATA, _MODIFIER)
BACKGROUND = Table("background", "", "What other noise takes from a sound", _DATA, _MODIFIER)
HEARING = Table("hearing", "", "What distance takes from a sound", _DATA, _MODIFIER, key=_HEXES)
WALL = Table(
    "wall",
    "",
    "Kinds of wall: what each does to sight, its barrier to sound, and the action that crosses it",
    _DATA,
    optional(Cell(lambda text, _column: fold(text), many_words=True)),
    {"sight": one_of("blocks", "low", "clear", "door")},
)
TROOP = Table(
    "troop",
    "",
    "Stock combatants",
    _DATA,
    whole(1, 24),
    {"level": whole(0, 20), "armored": optional(whole(1, 24)), "kv": whole(1, 999)},
)
WEAPON = Table(
    "weapon",
    "",
    "Firearms, with standard ammunition",
    _DATA,
    whole(1, 999),
    {
        "type": one_of(*LIGHT_WEAPONS, *_LONG_WEAPONS),
        "burst": optional(whole(3, 144)),
        "penalty": optional(whole(0, 99)),
        "aim": Cell(_check_aim, many_words=True),
        "damage": series(whole(1, 10), len(WEAPON_RANGES)),
        "arc": optional(series(decimal(0.1, 999), len(WEAPON_RANGES))),
    },
)

TABLES = tuple(value for value in list(globals().values()) if isinstance(value, Table))
