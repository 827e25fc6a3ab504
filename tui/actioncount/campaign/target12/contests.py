"""Option D: skill against skill."""

from collections.abc import Sequence

from actioncount.campaign import contests
from actioncount.campaign.contests import Contestant
from actioncount.campaign.play import Play, World
from actioncount.campaign.records.trials import TwoDiceSide
from actioncount.campaign.target12 import checks, expertise, skills, wording
from actioncount.rules.dice import Dice
from actioncount.rules.roll import RollKind, TwoDiceRoll
from actioncount.rules.target12 import competition, helping
from actioncount.rules.working import odds_text, percent
from actioncount.text import title

Prepared = list[list[TwoDiceRoll]]
"""Each side's rolls: a helper's if there is one, then the main one."""


def prepare(world: World, sides: Sequence[TwoDiceSide]) -> Prepared:
    figures = [world.state.figures[side.who] for side in sides]
    prepared = [
        checks.prepare(world, figure, side.check, RollKind.OPPOSE)
        for figure, side in zip(figures, sides, strict=True)
    ]
    for rolls, opponent in zip(prepared, figures[::-1], strict=True):
        rolls[-1].target = opponent.name
    return prepared


def chances_to_win(
    world: World, sides: Sequence[TwoDiceSide], prepared: Prepared, must_succeed: bool = False
) -> tuple[float, float]:
    prospects = []
    for side, rolls in zip(sides, prepared, strict=True):
        helper, main = (skills.task_of(world, roll) for roll in (rolls[0], rolls[-1]))
        bonus = checks.help_bonus(world, side.check)
        prospects.append(helping.prospects(helper, bonus, main) if rolls[1:] else ((main, 100),))
    return competition.chances_to_win(prospects[0], prospects[1], must_succeed)


def odds_lines(play: Play, sides: Sequence[TwoDiceSide], prepared: Prepared) -> list[str]:
    odds = list(zip(prepared, chances_to_win(play, sides, prepared), strict=True))
    play.fields["chances_to_win"] = {rolls[-1].who: chance for rolls, chance in odds}
    return [
        f"{rolls[-1].who}: {odds_text(rolls[-1])}"
        + (f" alone; with {title(rolls[0].skill or '')}" if rolls[1:] else ",")
        + f" wins {percent(chance)}"
        for rolls, chance in odds
    ]


def conclude(play: Play, sides: Sequence[TwoDiceSide], d6: Dice) -> bool:
    """Log a contest whose dice are thrown, and say whether the first side succeeded and won."""
    mains = [side.rolls[-1] for side in sides]
    ranks = [competition.standing(r.outcome, sum(r.dice), r.level) for r in mains]
    step = competition.deciding_step(*ranks)
    winner = mains[ranks.index(max(ranks))].who if step else None
    verdict = f"{winner} wins on {step}" if step else "A draw"
    verdict += ", though both failed" if not any(roll.success for roll in mains) else ""
    contestants = []
    for side in sides:
        figure, check, rolls = play.state.figures[side.who], side.check, side.rolls
        awards = expertise.award(play, check, rolls, d6)
        earned = expertise.awards_text(awards)
        text = wording.referees_text(figure, check, rolls) + earned
        public = wording.players_text(figure, rolls) + earned
        own_die = wording.own_die_text(figure, rolls) if check.unsure else ""
        contestants.append(Contestant(figure, rolls, text, public, awards, own_die))
    contests.conclude(play, contestants, verdict, winner, sides[0].check.secret)
    play.fields |= {"decided_by": step, "awards": mains[0].awards}
    return ranks[0].succeeded and ranks[0] > ranks[1]
