"""The tables of weapons, armour and damage, and what each of their cells may hold.

Like every table, each is read from its file only when a row of it is first wanted.
"""

from actioncount.errors import Refusal
from actioncount.rules.cells import (
    PHRASE,
    Cell,
    decimal,
    gapped,
    one_of,
    optional,
    read_decimal,
    read_whole,
    series,
    whole,
)
from actioncount.rules.phoenix.catalog import (
    DAMAGE,
    DATA,
    HEXES,
    MODIFIER,
    PART,
    PF,
    REGION,
    ROLL,
    check_hits,
)
from actioncount.rules.tables import Table

WEAPON_RANGES = (10, 20, 40, 70, 100, 200, 300, 400)
SHOTGUN_RANGES = (1, 2, 4, 6, 8, 10, 15, 20, 30, 40, 80)
CONTACT = -1
BLAST_RANGES = (CONTACT, 0, 1, 2, 3, 5, 10)
COMMON_WEAPONS = 30
"""The weapon table begins with these, and a shortened name means one of them if it can."""
HANDGUNS = ("pistol", "automatic pistol", "revolver")
SUB_MACHINEGUN = "sub-machinegun"
_LONG_WEAPONS = (
    *("carbine", "rifle", "assault rifle", "battle rifle", "sniper rifle"),
    *("machine gun", "light machine gun", "heavy machine gun"),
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


def _check_damage_steps(text: str, _column: str) -> str:
    steps = {}
    for word in text.split():
        epen, colon, damage = word.partition(":")
        if not colon:
            raise Refusal(f"That is pairs of EPEN and damage, such as 1.5:30*, not '{word}'.")
        points = DAMAGE.check(damage.removesuffix("*"), "damage")
        steps[read_decimal(epen, "EPEN", 0, 999)] = f"{points}*" if damage.endswith("*") else points
    return " ".join(f"{epen:g}:{damage}" for epen, damage in sorted(steps.items()))


def _several(cell: Cell) -> Cell:
    return Cell(
        lambda text, column: " ".join(cell.check(w, column) for w in text.split()), many_words=True
    )


_CLASS, _COUNT, _ARC = whole(1, 10), whole(1, 999), decimal(0.1, 999)
_WEIGHT = optional(decimal(0, 999))
_GUN = {
    "aim": Cell(_check_aim, many_words=True),
    "burst": optional(whole(3, 144)),
    "penalty": optional(whole(0, 99)),
    "chamber": optional(whole(1, 99)),
    "weight": _WEIGHT,
}
_BURSTING = {
    "penetration": series(gapped(PF), len(BLAST_RANGES)),
    "damage": series(gapped(_CLASS), len(BLAST_RANGES)),
    "shrapnel": series(gapped(Cell(check_hits)), len(BLAST_RANGES)),
    "concussion": series(DAMAGE, len(BLAST_RANGES)),
}

WEAPON = Table(
    "weapon",
    "",
    "Firearms, with standard ammunition, at 10, 20, 40, 70, 100, 200, 300 and 400 hexes",
    DATA,
    _COUNT,
    {
        **_GUN,
        "type": one_of(*HANDGUNS, SUB_MACHINEGUN, *_LONG_WEAPONS),
        "damage": series(_CLASS, len(WEAPON_RANGES)),
        "arc": optional(series(_ARC, len(WEAPON_RANGES))),
        "penetration": optional(series(PF, len(WEAPON_RANGES))),
        "standard": optional(PHRASE),
        "x3": optional(series(MODIFIER, len(WEAPON_RANGES))),
        "ballistic": optional(series(MODIFIER, len(WEAPON_RANGES))),
        "magazine": _WEIGHT,
    },
)
AMMUNITION = Table(
    "ammunition",
    "",
    "Other rounds, each named for its weapon, at the same ranges",
    DATA,
    series(PF, len(WEAPON_RANGES)),
    {"damage": series(_CLASS, len(WEAPON_RANGES))},
)
SHOTGUN = Table(
    "shotgun",
    "",
    "Shotguns, at 1, 2, 4, 6, 8, 10, 15, 20, 30, 40 and 80 hexes",
    DATA,
    _COUNT,
    {
        **_GUN,
        "salm": series(MODIFIER, len(SHOTGUN_RANGES)),
        "pellets": series(gapped(Cell(check_hits)), len(SHOTGUN_RANGES)),
        **dict.fromkeys(("penetration", "slug penetration"), series(PF, len(SHOTGUN_RANGES))),
        **dict.fromkeys(("damage", "slug damage"), series(_CLASS, len(SHOTGUN_RANGES))),
        "arc": optional(series(_ARC, len(SHOTGUN_RANGES))),
    },
)
TRIPLE = Table(
    "triple",
    "9B",
    "A three-round burst's rolls for one, two and three hits, by the weapon's value",
    DATA,
    _several(whole(0, 99)),
    key=MODIFIER,
)
ADVANCED = Table(
    "damage",
    "6A",
    "Advanced hit location, and for each damage class EPEN:damage, with * if it disables",
    DATA,
    Cell(_check_damage_steps, many_words=True),
    {"cover": ROLL, "open": ROLL, "part": PART, "region": REGION, "shock": DAMAGE},
)
ARMOUR = Table(
    "armour",
    "",
    "Body armour, helmets and visors",
    DATA,
    PF,
    {"covers": one_of("torso", "head", "face"), "weight": _WEIGHT},
)
EFFECTIVE_PF = Table("effective pf", "6D", "Armour's PF and a 0-9 die to its EPF", DATA, PF, key=PF)
COVER = Table("cover", "7C", "The PF of things to hide behind", DATA, PF)
EQUIPMENT = Table("equipment", "", "Other things to carry, in pounds", DATA, decimal(0, 999))
GRENADE = Table(
    "grenade",
    "",
    "Grenades and charges, in contact and at 0, 1, 2, 3, 5 and 10 hexes; a fuse is in phases",
    DATA,
    optional(whole(0, 999)),
    {**_BURSTING, "type": PHRASE, "range": HEXES, "weight": _WEIGHT},
)
LAUNCHER = Table(
    "launcher", "", "Grenade and rocket launchers", DATA, _COUNT, {**_GUN, "range": HEXES}
)
WARHEAD = Table("warhead", "", "Their rounds, each named for its launcher", DATA, DAMAGE, _BURSTING)
THROW = Table("throw", "4H", "Aim time for a throw", DATA, MODIFIER, key=whole(1, 99))
MARK = Table("mark", "", "Target size for a grenade or a launcher", DATA, MODIFIER)
CONCUSSION = Table("concussion", "5B", "What multiplies concussion", DATA, decimal(0, 999))
SCATTER = Table(
    "scatter", "5C", "Hexes of scatter, by the accuracy lacking", DATA, HEXES, key=MODIFIER
)
KNIFE = Table(
    "knife",
    "",
    "Knives: speed, class, and the sides of the damage die",
    DATA,
    whole(0, 20),
    {"speed": decimal(0.1, 9), "die": whole(2, 20), "weight": _WEIGHT},
)
STROKE = Table(
    "stroke", "", "Actions for a stab, by weapon speed", DATA, decimal(0.5, 9), key=decimal(0.1, 9)
)
MELEE = Table(
    "melee",
    "",
    "A stab's roll, by attack level, the defender's skill, and parry 1 to 9",
    DATA,
    series(whole(0, 99), 9),
    key=MODIFIER,
)
IMPACT = Table(
    "impact",
    "",
    "Damage bonus, by Maximum Speed and Agility + Skill Odds",
    DATA,
    decimal(0.1, 99),
    key=_COUNT,
)
STAB = Table(
    "stab",
    "",
    "Where a knife lands, the least impact that disables, and damage for each impact from 1",
    DATA,
    _several(DAMAGE),
    {"open": ROLL, "region": REGION, "disables": optional(_COUNT)},
)

TABLES = tuple(value for value in list(globals().values()) if isinstance(value, Table))
