"""A character's level in a skill, learned or not (Option E), and the task that it makes."""

from actioncount.campaign.effects import effect_parts
from actioncount.campaign.play import World
from actioncount.campaign.state import Figure
from actioncount.errors import Lacking
from actioncount.rules.roll import Part, RollKind, TwoDiceRoll
from actioncount.rules.tables import Row
from actioncount.rules.target12 import formula, training
from actioncount.rules.target12.catalog import DIFFICULTY, SKILL
from actioncount.rules.target12.task import SUCCESSES, Task
from actioncount.text import fold, listing, quoted, title


def definition(world: World, skill: str) -> Row:
    for row in world.book[SKILL]:
        if fold(row.name) == fold(skill):
            return row
    name = title(skill)
    fix = f"define skill {quoted(name)}"
    raise Lacking(
        f"{name} has no cost or formula yet",
        f"copy them from the book, `{fix} cost … per … max …`.",
        fix,
        {"Cost to learn": "cost", "Cost per level": "per", "Maximum level": "max"},
        note="Copy them from the book. The maximum level is a formula of characteristics.",
    )


def formula_for(figure: Figure, row: Row, *, with_bonuses: bool = False) -> formula.Formula:
    """Return a skill's formula, having checked that the figure has what it reads."""
    parsed = formula.parse(row.cells["max"])
    terms = dict.fromkeys(parsed.terms + parsed.bonuses if with_bonuses else parsed.terms)
    if missing := [term for term in terms if term not in figure.stats]:
        names = listing(title(formula.CHARACTERISTICS[term]) for term in missing)
        fix = " ".join(f"{term} …" for term in missing)
        what, setting = f"{row.name} needs {figure.name}'s {names}", f"set {quoted(figure.name)}"
        asks = {title(formula.CHARACTERISTICS[term]): term for term in missing}
        raise Lacking(what, f"copy from the sheet, `{setting} {fix}`.", setting, asks)
    return parsed


def level_part(world: World, figure: Figure, skill: str) -> Part:
    if skill in figure.skills:
        return Part(title(skill), figure.skills[skill], "EL")
    row = definition(world, skill)
    parsed = formula_for(figure, row)
    start = training.starting_level(parsed, figure.stats)
    penalty = training.unpaid_penalty(row.whole("cost"), figure.expertise.get(skill, 0))
    source = f"Option E: {start} from the lowest in {parsed}, less {penalty} for cost unpaid"
    return Part(f"untrained {title(skill)}", start - penalty, source)


def task_of(world: World, roll: TwoDiceRoll) -> Task:
    return Task(
        roll.level,
        roll.needs or 0,
        roll.modifier,
        roll.untrained,
        option_a=world.switch("a") == "on",
        option_b=world.switch("b") == "on",
    )


def add_part(world: World, roll: TwoDiceRoll, *parts: Part) -> TwoDiceRoll:
    roll.parts += parts
    roll.modifier = sum(part.value for part in roll.parts[1:])
    roll.chances = task_of(world, roll).chances()
    roll.chance = sum(roll.chances[outcome] for outcome in SUCCESSES)
    return roll


def prepare(
    world: World, kind: RollKind, figure: Figure, skill: str, difficulty: str, *parts: Part
) -> TwoDiceRoll:
    level = level_part(world, figure, skill)
    roll = TwoDiceRoll(
        kind,
        figure.name,
        chance=0,
        skill=skill,
        parts=[level],
        needs=world.book[DIFFICULTY][difficulty].whole("target"),
        source=title(difficulty),
        by=figure.id,
        level=level.value,
        modifier=0,
        chances={},
        untrained=skill not in figure.skills,
    )
    return add_part(world, roll, *parts, *effect_parts(figure, skill))
