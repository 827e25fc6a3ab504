"""The fixed facts of Phoenix Command."""

from actioncount.campaign.entry import COMMON_KINDS, EventKind
from actioncount.campaign.ruleset import Ruleset, Stat, Switch
from actioncount.rules.phoenix import armoury, catalog
from actioncount.rules.phoenix.percentile import skill_odds

GUN_COMBAT, OBSERVATION, PERCEPTION = "gun combat", "observation", "perception"
STEALTH, HAND_TO_HAND = "stealth", "hand to hand"

_SWITCHES = {
    "damage": Switch(
        "Damage",
        {
            "basic": "table 3A, by damage class alone",
            "advanced": "table 6A, by penetration too, with finer locations and shock",
        },
        offered="advanced",
        about="How closely a bullet's wound is worked out. The app does the work either way; "
        "advanced adds shock, and tells a grazed arm from a shattered one.",
    ),
    "sight-range": Switch(
        "Range for sight",
        {
            "example": "as the rules' worked example: -10 at 25 hexes",
            "table": "as table 4A prints it: +10 at 25 hexes",
        },
        about="How much distance hides someone. The rules' table and their own example disagree; "
        "by the table, everyone is easier to see. A hex is two yards.",
    ),
    "view": Switch(
        "Field of view",
        {
            "half": "180 degrees, which is our estimate",
            "narrow": "120 degrees",
            "wide": "240 degrees",
            "all": "all round",
        },
        about="How far to each side a character sees on the map. The narrower it is, "
        "the easier it is to creep up on a sentry.",
    ),
    "senses": Switch(
        "Seeing and hearing on the map",
        {
            "auto": "settled for everyone as each count closes",
            "manual": "only by `spot` and `noise`",
        },
        label="Who notices whom",
        about="On a map, the app can roll by itself for who sees and hears whom as time passes, "
        "or leave you to call for each roll.",
    ),
    "ballistic": Switch(
        "Ballistic accuracy",
        {"off": "aim and skill have no limit", "on": "the weapon limits accuracy at long range"},
        about="An optional rule: however good the shooter, a gun is only so accurate far off.",
    ),
}
FIELD_OF_VIEW = {"half": 180, "narrow": 120, "wide": 240, "all": 360}


RULESET = Ruleset(
    name="phoenix",
    title="Phoenix Command",
    about="Modern gunfights and stealth, in fractions of a second, with percentile dice.",
    tables=(*catalog.TABLES, *armoury.TABLES),
    switches=_SWITCHES,
    stats=(
        Stat("ca", "combat actions", 1, 24, rollable=False),
        Stat("str", "strength", 1, 99),
        Stat("int", "intelligence", 1, 99),
        Stat("wil", "will", 1, 99),
        Stat("hlt", "health", 1, 99),
        Stat("agi", "agility", 1, 99),
        Stat("load", "load", 0, 999, rollable=False, decimal=True),
        Stat("kv", "knockout value", 1, 999, rollable=False),
    ),
    highest_level=20,
    periods=("phase", "impulse", "count"),
    kinds=(EventKind.SPOT, EventKind.IDENTIFY, EventKind.HEAR, EventKind.SHOT, *COMMON_KINDS),
    columns=("Actions", "Attention", "Weapon"),
    skills=lambda _: (GUN_COMBAT, OBSERVATION, PERCEPTION, STEALTH, "identification"),
    skill_text=lambda book, level: f"{level} (odds {skill_odds(book, level)})",
)
