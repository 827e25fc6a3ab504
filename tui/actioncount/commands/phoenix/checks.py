"""Verbs for percentile checks."""

from actioncount.campaign.phoenix import checks
from actioncount.campaign.play import Play, World
from actioncount.campaign.records.trials import PercentileSide
from actioncount.campaign.state import Figure
from actioncount.campaign.tasks import require_able
from actioncount.commands.parser.args import Args
from actioncount.commands.parser.reader import Reader
from actioncount.commands.parser.verb import Slot, Topic, flag, keyword
from actioncount.commands.phoenix.context import SEEING, context_of
from actioncount.commands.shared import who
from actioncount.commands.shared.slots import (
    EVERY,
    ROLL,
    SECRET,
    contestants,
    known_skills,
    opposed_sides,
    read_skill,
    use_typed_dice,
)
from actioncount.commands.shared.who import GROUP, TARGETS
from actioncount.errors import Lacking, Refusal
from actioncount.rules.phoenix.catalog import DIFFICULTY
from actioncount.text import listing, nearest, quoted, title

CHECKS = Topic("Checks")


def _characteristics(world: World) -> dict[str, str]:
    """Return each word for a characteristic, and its key."""
    return {word: s.key for s in world.ruleset.stats if s.rollable for word in (s.name, s.key)}


def _read_ability(reader: Reader) -> str:
    figures = reader.args[GROUP]
    own = [skill for figure in figures for skill in figure.skills]
    world = reader.world
    names = {stat.key: stat.name for stat in world.ruleset.stats if stat.rollable}
    if key := reader.match("a characteristic", {key: key for key in names}, exact=True):
        return names[key]
    return read_skill(reader, [*own, *names.values()], known_skills(world))


_ABILITY = Slot("SKILL|STAT", _read_ability, label="What to roll")
_USING = keyword(
    "using STAT",
    "half a characteristic, in place of the skill",
    lambda reader: reader.pick("a characteristic", _characteristics(reader.world)),
    label="Use instead",
)
_UNTRAINED = flag("untrained", "level 0, for a skill that the character lacks")
_OPTIONS = (*SEEING, _USING, _UNTRAINED)


def _stat_rolled(world: World, figure: Figure, args: Args) -> str:
    """Return the key of the characteristic to roll, or nothing if the skill itself serves."""
    skill, characteristics = args[_ABILITY], _characteristics(world)
    if _USING in args and _UNTRAINED in args:
        raise Refusal("`using` and `untrained` are two ways round a missing skill: keep one.")
    if skill in characteristics:
        if _USING in args or _UNTRAINED in args:
            raise Refusal(f"{title(skill)} is a characteristic, and is rolled as it is.")
        return characteristics[skill]
    if skill in figure.skills and (len(args[GROUP]) > 1 or _USING not in args):
        return ""
    if _USING in args or _UNTRAINED in args:
        return args.get(_USING) or ""
    known = [*figure.skills, *characteristics]
    guess = nearest(skill, known, 0.65) or next(
        (k for k in known if skill.startswith(f"{k} ")), None
    )
    if guess and skill.startswith(f"{guess} "):
        raise Refusal(
            f"'{skill.removeprefix(guess).strip()}' after {title(guess)} is no modifier: "
            f"the difficulties are {listing(row.name for row in world.book[DIFFICULTY])}."
        )
    what = f"{figure.name} has no {title(skill)}"
    advice = "add `using int` (half a characteristic) or `untrained`."
    if guess:
        raise Refusal(f"{what}: did you mean {title(guess)}? If not, {advice}")
    ways = ["untrained", *(f"using {key}" for key in figure.stats)]
    fix = f"set {quoted(figure.name)}"
    raise Lacking(what, advice, fix, {"Skill level": f'"{skill}"'}, ways_round=ways)


def _entrant(world: World, figure: Figure, args: Args) -> PercentileSide:
    if figure.role == "target":
        require_able(figure)
    stat = _stat_rolled(world, figure, args)
    return PercentileSide(args[_ABILITY], context_of(world, args), stat, who=figure.id)


@CHECKS.verb(
    "check",
    "Roll a skill or a characteristic",
    GROUP,
    _ABILITY,
    options=(*_OPTIONS, EVERY, SECRET, ROLL),
    examples=[
        "check donovan driving easy",
        "check donovan strength -3 roll 37",
        "check donovan demolitions using int secret",
        "check mara observation range 40 dusk prone",
        "check guards perception every phase secret",
    ],
)
def _check(play: Play, args: Args) -> None:
    use_typed_dice(play, args)
    sides = [_entrant(play, figure, args) for figure in who.able(args[GROUP])]
    checks.check(play, sides, args.get(EVERY))


_FIRST, _SECOND = opposed_sides(_ABILITY, _OPTIONS)


@CHECKS.verb(
    "oppose",
    "Roll one character against another",
    _FIRST,
    _SECOND,
    options=(EVERY, SECRET, ROLL),
    examples=[
        "oppose josey stealth vs guard1 perception",
        "oppose josey stealth easy vs guard1 perception -5 roll 10 61",
    ],
)
def _oppose(play: Play, args: Args) -> None:
    use_typed_dice(play, args)
    first, second = args[_FIRST], args[_SECOND]
    pairs = [
        (_entrant(play, one, first), _entrant(play, other, second))
        for one, other in contestants(first, second)
    ]
    checks.oppose(play, pairs, SECRET in args, args.get(EVERY))


@CHECKS.verb(
    "spot",
    "Roll Observation, with range, light, size and movement from the scene",
    GROUP,
    TARGETS,
    options=(*SEEING, EVERY, SECRET, ROLL),
    examples=["spot donovan guard1", "spot guards josey secret"],
)
def _spot(play: Play, args: Args) -> None:
    use_typed_dice(play, args)
    clash = "is both spotter and target: name another"
    pairs = who.pairs(who.able(args[GROUP]), args[TARGETS], clash)
    checks.spot(play, pairs, context_of(play, args), args.get(EVERY))
