"""Option D: skill against skill."""

from msgspec.structs import replace

from actioncount.campaign.contests import Contestant, conclude
from actioncount.campaign.play import Play, World
from actioncount.campaign.records.target12 import Check
from actioncount.campaign.state import Figure
from actioncount.campaign.target12 import checks, expertise, skills
from actioncount.rules.dice import Dice
from actioncount.rules.roll import Part, RollKind, TwoDiceRoll
from actioncount.rules.target12 import competition
from actioncount.rules.working import odds_text, percent

Pair = tuple[Figure, Figure]


def _prepare(world: World, pair: Pair, declared: list[Check]) -> list[TwoDiceRoll]:
    rolls = [
        checks.prepare(world, f, c, RollKind.OPPOSE)[0] for f, c in zip(pair, declared, strict=True)
    ]
    rolls[0].target, rolls[1].target = pair[1].name, pair[0].name
    return rolls


def _forecast(play: Play, rolls: list[TwoDiceRoll]) -> list[str]:
    odds = competition.chances_to_win(*(skills.task_of(play, roll) for roll in rolls))
    play.fields["chances_to_win"] = {roll.who: n for roll, n in zip(rolls, odds, strict=True)}
    return [f"{r.who}: {odds_text(r)}, wins {percent(n)}" for r, n in zip(rolls, odds, strict=True)]


def compete(
    play: Play, pairs: list[Pair], sides: tuple[Check, Check], handicap: int, d6: Dice
) -> None:
    shared = [Part("handicap", -handicap, "Option D")] if handicap else []
    declared = [replace(check, parts=check.parts + shared) for check in sides]
    contests = [_prepare(play, pair, declared) for pair in pairs]
    checks.expect_dice(play, 2)
    checks.check_d6(play, d6, 2 * expertise.dice_earned(play, declared[0]))
    play.foresee(
        [roll for rolls in contests for roll in rolls],
        lambda: [line for rolls in contests for line in _forecast(play, rolls)],
    )
    for pair, rolls in zip(pairs, contests, strict=True):
        _contend(play, pair, declared, rolls, d6)


def _contend(
    play: Play, pair: Pair, declared: list[Check], rolls: list[TwoDiceRoll], d6: Dice
) -> None:
    for roll in rolls:
        checks.throw(play, roll)
    ranks = [competition.standing(r.outcome, sum(r.dice), r.level) for r in rolls]
    step = competition.deciding_step(*ranks)
    winner = rolls[ranks.index(max(ranks))].who if step else None
    verdict = f"{winner} wins on {step}" if step else "A draw"
    verdict += ", though both failed" if not any(roll.success for roll in rolls) else ""
    sides = []
    for figure, check, roll in zip(pair, declared, rolls, strict=True):
        awards = expertise.award(play, check, [roll], d6)
        earned = expertise.awards_text(awards)
        text, public = (
            f"{figure.name}, {checks.result_text(roll, public=public)}{earned}"
            for public in (False, True)
        )
        sides.append(Contestant(figure, roll, text, public, awards))
    conclude(play, sides, verdict, winner, declared[0].secret)
    play.fields |= {"decided_by": step, "awards": rolls[0].awards}
