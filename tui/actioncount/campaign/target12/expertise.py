"""Option F: expertise earned by use, and spent on levels."""

from contextlib import suppress

from actioncount import limits
from actioncount.campaign import knowledge, secrets
from actioncount.campaign.entry import EventKind
from actioncount.campaign.play import Play, World
from actioncount.campaign.records.target12 import Check
from actioncount.campaign.state import Figure
from actioncount.campaign.target12 import skills
from actioncount.errors import Refusal
from actioncount.rules.dice import Dice
from actioncount.rules.roll import Sequel, TwoDiceRoll
from actioncount.rules.target12 import training
from actioncount.rules.target12.task import level_title
from actioncount.text import listing, quoted, title


def dice_earned(world: World, check: Check) -> int:
    if world.switch("f") != "on":
        return 0
    return training.award_dice(unusual=check.unusual, stress=check.stress, riskless=check.riskless)


def award(world: World, check: Check, rolls: list[TwoDiceRoll], d6: Dice) -> dict[str, int]:
    """Roll what the last of `rolls` earned. A helper that succeeded shares it."""
    main = rolls[-1]
    for _ in range(dice_earned(world, check) if main.success else 0):
        die, typed = d6.d6(main.by, "expertise")
        main.sequels.append(Sequel("expertise", 6, die, f"+{die}", typed, "Option F"))
    points = sum(sequel.roll or 0 for sequel in main.sequels)
    shares = {check.skill: points}
    if check.helper and rolls[0].success:
        shares = dict(zip((check.skill, check.helper), training.split(points), strict=True))
    main.awards = {skill: share for skill, share in shares.items() if share}
    return main.awards


def awards_text(awards: dict[str, int]) -> str:
    shares = listing(f"{title(skill)} +{points}" for skill, points in awards.items())
    return f"; expertise {shares}" if awards else ""


def held(figure: Figure) -> dict[str, int]:
    """Return what unrevealed results have earned. It can't be spent, or it would show."""
    totals: dict[str, int] = {}
    for result in figure.withheld:
        secrets.add_awards(totals, result.awards)
    return totals


def set_total(figure: Figure, skill: str, points: int) -> None:
    figure.expertise[skill] = points
    if not points:
        del figure.expertise[skill]


def grant(play: Play, figure: Figure, skill: str, points: int) -> None:
    """Add expertise that no roll earned; a negative number takes some back."""
    had = figure.expertise.get(skill, 0)
    if not 0 <= (total := had + points) <= limits.EXPERTISE:
        raise Refusal(
            f"{figure.name} has {had:,} expertise in {title(skill)}, and that would make "
            f"{total:,}: it runs from 0 to {limits.EXPERTISE:,}."
        )
    set_total(figure, skill, total)
    text = f"{figure.name}, {title(skill)}: expertise {points:+}, now {total}"
    play.log(EventKind.EXPERTISE, text, figure, told=knowledge.to_party(figure, text))


def next_step(world: World, figure: Figure, skill: str) -> tuple[int, int]:
    """Return the level that training would bring, and its cost."""
    row = skills.definition(world, skill)
    if skill not in figure.skills:
        start = training.starting_level(skills.formula_for(figure, row), figure.stats)
        return min(start, world.ruleset.highest_level), row.whole("cost")
    formula = skills.formula_for(figure, row, with_bonuses=True)
    level = figure.skills[skill] + 1
    most = min(
        training.maximum_level(world.book, formula, figure.stats), world.ruleset.highest_level
    )
    if level > most:
        raise Refusal(f"{figure.name}'s {row.name} is at its maximum: {formula} allows EL{most}.")
    return level, training.cost_of_level(row.whole("per"), level)


def _train(play: Play, figure: Figure, skill: str) -> None:
    level, cost = next_step(play, figure, skill)
    points = figure.expertise.get(skill, 0)
    if points < cost:
        waiting = held(figure).get(skill)
        more = f"; {waiting} more wait on `reveal {quoted(figure.name)}`" if waiting else ""
        raise Refusal(
            f"EL{level} in {title(skill)} costs {cost} expertise "
            f"and {figure.name} has {points}{more}."
        )
    figure.skills[skill], figure.expertise[skill] = level, points - cost
    text = (
        f"{figure.name} trains {title(skill)} to EL{level}, {level_title(level)}: "
        f"{cost} expertise spent, {points - cost} left"
    )
    play.log(EventKind.EXPERTISE, text, figure, told=knowledge.to_party(figure, text))


def spend_all(play: Play, figure: Figure) -> None:
    """Buy every level that the figure's expertise pays for."""
    for skill in sorted(figure.expertise):
        with suppress(Refusal):
            while figure.expertise[skill]:
                _train(play, figure, skill)


def train_each(play: Play, figures: list[Figure], skill: str) -> None:
    """Train those who can, and say why the rest can't. If none can, it is a refusal."""
    for figure in figures:
        try:
            _train(play, figure, skill)
        except Refusal as reason:
            play.remarks.append(str(reason))
    if not play.events:
        raise Refusal(" ".join(play.remarks[:3]))
