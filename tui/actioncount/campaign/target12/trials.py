"""Target-12's part in trials: its contests, and its checks that are tried again."""

from collections.abc import Sequence
from dataclasses import dataclass

from actioncount.campaign import trials, trialtext
from actioncount.campaign.play import Play, World
from actioncount.campaign.records.target12 import Check
from actioncount.campaign.records.trials import Trial, TwoDiceSide
from actioncount.campaign.state import Figure
from actioncount.campaign.system import PlayerDice, TrialRule
from actioncount.campaign.target12 import checks, contests, expertise, forecast, wording
from actioncount.campaign.target12.contests import Prepared
from actioncount.rules.dice import Dice
from actioncount.rules.roll import RollKind, TwoDiceRoll
from actioncount.rules.target12.catalog import AVERAGE


@dataclass(frozen=True)
class TwoDiceTrials(TrialRule[TwoDiceSide, TwoDiceRoll]):
    d6: Dice | None = None
    """The expertise dice typed with the command."""
    side_type = TwoDiceSide

    def kind(self, sides: Sequence[TwoDiceSide]) -> RollKind:
        return RollKind.OPPOSE if sides[1:] else RollKind.CHECK

    def prepare(self, world: World, sides: Sequence[TwoDiceSide]) -> Prepared:
        if sides[1:]:
            return contests.prepare(world, sides)
        return [checks.prepare(world, world.state.figures[sides[0].who], sides[0].check)]

    def chance(self, world: World, sides: Sequence[TwoDiceSide], prepared: Prepared) -> float:
        if sides[1:]:
            return contests.chances_to_win(world, sides, prepared, must_succeed=True)[0]
        figure = world.state.figures[sides[0].who]
        return forecast.chance(world, figure, sides[0].check, prepared[0][-1])

    def player_dice(self, side: TwoDiceSide) -> PlayerDice:
        return checks.player_dice(side.check)

    def expect_dice(self, play: Play, sides: Sequence[TwoDiceSide]) -> None:
        checks.expect_dice(play, [side.check for side in sides])

    def throw(self, play: Play, side: TwoDiceSide, rolls: list[TwoDiceRoll]) -> None:
        checks.throw_all(play, side.check, rolls)

    def conclude(self, play: Play, sides: Sequence[TwoDiceSide], secret: bool) -> bool:
        d6, side = self.d6 or play.dice.with_typed(()), sides[0]
        if sides[1:]:
            return contests.conclude(play, sides, d6)
        checks.report(play, play.state.figures[side.who], side.check, side.rolls, d6)
        return bool(side.rolls[-1].success)

    def as_known(self, side: TwoDiceSide) -> TwoDiceSide:
        return TwoDiceSide(Check(side.skill, AVERAGE), who=side.who)


def begin(
    play: Play,
    rollers: Sequence[Sequence[Figure]],
    declared: Sequence[Check],
    d6: Dice,
    every: str | None,
) -> None:
    """Start a trial for each item of `rollers`, which has a figure for each declared check."""
    rule = TwoDiceTrials(d6)
    every_side = [
        [TwoDiceSide(check, who=f.id) for f, check in zip(figures, declared, strict=True)]
        for figures in rollers
    ]
    prepared = [rule.prepare(play, sides) for sides in every_side]
    rule.expect_dice(play, [side for sides in every_side for side in sides])
    checks.check_d6(play, d6, sum(expertise.dice_earned(play, check) for check in declared))
    notes = wording.notes(play, declared, is_timed=False)
    secret, unsure = declared[0].secret, declared[0].unsure
    begun = [Trial(list(sides), secret, every, unsure=unsure) for sides in every_side]

    def describe() -> list[str]:
        if not declared[1:]:
            mains = [rolls[-1] for (rolls,) in prepared]
            return forecast.odds_lines(play, [f for (f,) in rollers], declared[0], mains) + notes
        both = zip(every_side, prepared, strict=True)
        odds = [line for each in both for line in contests.odds_lines(play, *each)]
        return odds + trialtext.goal_lines(play, begun) + notes

    play.foresee([roll for trial in prepared for rolls in trial for roll in rolls], describe)
    trials.begin(play, rule, begun, may_wait=not d6.typed_left)
    play.remarks += notes
