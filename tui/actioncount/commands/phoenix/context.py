"""The one-off context that a Phoenix Command check, attempt, noise or shot may be given."""

from actioncount.campaign.phoenix import ranges
from actioncount.campaign.phoenix.senses.situation import SHOTS
from actioncount.campaign.play import World
from actioncount.campaign.records.context import Context
from actioncount.commands.parser.args import Args
from actioncount.commands.parser.reader import Reader
from actioncount.commands.parser.verb import choice, keyword
from actioncount.commands.phoenix.distances import read_range
from actioncount.commands.shared.slots import MODIFIER, SECRET, row_names
from actioncount.errors import Refusal
from actioncount.rules.phoenix import catalog
from actioncount.rules.phoenix.sight import LIGHT_LEVELS
from actioncount.text import listing


def read_feet(reader: Reader) -> float:
    feet = reader.decimal("a size in feet", 0.1, 9999)
    reader.skip("ft", "feet", "foot")
    return feet


def read_speed(reader: Reader) -> float:
    return reader.decimal("a speed in hexes an impulse", 0, 9999)


def one_light_level(names: list[str]) -> list[str]:
    names = list(dict.fromkeys(names))
    if len(levels := [name for name in names if name in LIGHT_LEVELS]) > 1:
        raise Refusal(f"It can't be {listing(levels)} at once: keep one.")
    return names


general_light = row_names(catalog.VISIBILITY, lambda row: row.cells["applies"] != SHOTS)
grips = row_names(
    catalog.STANCE, lambda row: row.name.removesuffix(" braced") not in catalog.HEIGHTS
)

DIFFICULTY = choice(
    "DIFFICULTY", "extremely easy to nearly impossible", row_names(catalog.DIFFICULTY)
)
RANGE = keyword("range HEXES", "the distance in hexes, this once", read_range)
LIGHT = choice("LIGHT", "a row of 4C, such as dusk or fog", general_light, repeats=True)
SHOT_LIGHT = choice(
    "LIGHT", "a row of 4C, such as dusk or scope", row_names(catalog.VISIBILITY), repeats=True
)
GRIP = choice("GRIP", "a row of 4B, such as hip fire or bipod", grips, repeats=True)
POSTURE = choice(
    "POSTURE",
    "a row of 4E for the target, such as prone",
    row_names(catalog.SIZE),
    label="Target's posture",
)
FEET = keyword("size FEET", "the target's size in feet, for 4F", read_feet, label="Target's size")
SPEED = keyword(
    "speed N", "the target's hexes an impulse, for 4D", read_speed, label="Target's speed"
)

# A player chooses where she aims and how she holds the weapon, and nothing else of a shot.
CALLED = choice(
    "head|body|legs", "the part aimed at", lambda _: {p: p for p in ("head", "body", "legs")}
)
HIP_FIRE = choice("hip fire", "from the hip", lambda _: {"hip fire": "hip fire"})

SEEING = (DIFFICULTY, MODIFIER, RANGE, LIGHT, POSTURE, FEET, SPEED)
SHOOTING = (DIFFICULTY, MODIFIER, RANGE, SHOT_LIGHT, GRIP, POSTURE, FEET, SPEED)


def context_of(world: World, args: Args) -> Context:
    if POSTURE in args and FEET in args:
        raise Refusal("A posture and a size in feet both give the target's size: keep one.")
    difficulty = [world.book[catalog.DIFFICULTY][name].part() for name in args.all(DIFFICULTY)]
    return Context(
        parts=difficulty + args.all(MODIFIER),
        hexes=args.get(RANGE),
        walked=ranges.walked_so_far(world.figures) if RANGE in args else {},
        light=one_light_level(args.all(LIGHT) + args.all(SHOT_LIGHT)),
        stance=args.all(GRIP, HIP_FIRE),
        posture=args.get(POSTURE) or args.get(CALLED),
        feet=args.get(FEET),
        speed=args.get(SPEED),
        secret=SECRET in args,
    )
