"""Plain, opposed and spotting checks."""

from collections.abc import Sequence
from functools import partial

from msgspec.structs import replace

from actioncount.campaign import asking, knowledge, secrets, tasks, trials, trialtext
from actioncount.campaign.contests import Contestant, conclude
from actioncount.campaign.entry import EventKind
from actioncount.campaign.phoenix.map import facing, sketching
from actioncount.campaign.phoenix.ruleset import OBSERVATION
from actioncount.campaign.phoenix.senses import awareness, contacts, situation
from actioncount.campaign.play import Play, World
from actioncount.campaign.records.base import Withheld
from actioncount.campaign.records.context import Context
from actioncount.campaign.records.trials import PercentileSide, Trial
from actioncount.campaign.state import Asked, Figure
from actioncount.campaign.system import Owed, TrialRule
from actioncount.campaign.tasks import require_able
from actioncount.errors import Lacking
from actioncount.rules.phoenix import percentile
from actioncount.rules.roll import Part, PercentileRoll, RollKind
from actioncount.rules.working import odds_lines, odds_text, percent, result_text
from actioncount.text import quoted, title

Prepared = list[list[PercentileRoll]]


def _ability(world: World, side: PercentileSide) -> Part:
    figure = world.state.figures[side.who]
    if not side.stat:
        if side.skill in figure.skills:
            return percentile.skill_part(world.book, side.skill, figure.skills[side.skill])
        return percentile.untrained_part(world.book, side.skill)
    name = next(stat.name for stat in world.ruleset.stats if stat.key == side.stat)
    if side.stat not in figure.stats:
        what, fix = f"{figure.name} has no {title(name)}", f"set {quoted(figure.name)}"
        raise Lacking(what, f"`{fix} {side.stat} 10`, say.", fix, {title(name): side.stat})
    if side.skill in (name, side.stat):
        return percentile.characteristic_part(name, int(figure.stats[side.stat]))
    return percentile.half_characteristic_part(name, int(figure.stats[side.stat]))


def _prepare(
    world: World, side: PercentileSide, against: PercentileSide | None = None
) -> PercentileRoll:
    figure, skill, opponent = world.state.figures[side.who], side.skill, None
    if target := _target(world, side):
        return situation.spotting_roll(world, figure, target, side.context)
    parts = [
        _ability(world, side),
        *situation.typed_parts(world, skill, side.context),
        *situation.effects_on(figure, skill),
    ]
    if against:
        opponent, theirs = world.named(against.who).name, _ability(world, against)
        label = f"{opponent}'s {theirs.label}"
        parts.insert(1, Part(label, -theirs.value, "the opponent's Skill Odds"))
    kind = RollKind.OPPOSE if against else RollKind.CHECK
    return percentile.prepare(
        world.book, PercentileRoll, kind, figure, parts, skill=skill, target=opponent
    )


def _target(world: World, side: PercentileSide) -> Figure | None:
    return None if side.target is None else world.state.figures[side.target]


def _text(roll: PercentileRoll) -> str:
    skill, label = title(roll.skill or ""), roll.parts[0].label
    return f"{roll.who}, {label if skill in label else f'{skill} on {label}'}: {result_text(roll)}"


def _throw(
    play: Play, figure: Figure, roll: PercentileRoll, target: Figure | None, secret: bool
) -> None:
    percentile.throw(roll, play.dice, target.id if target else None)
    _report(play, figure, roll, target, secret)


def _report(
    play: Play, figure: Figure, roll: PercentileRoll, target: Figure | None, secret: bool
) -> None:
    if target:
        _log_spot(play, figure, roll, target, secret)
    else:
        told = None if secret else knowledge.to_party(figure, _text(roll))
        if secret and figure.is_pc:
            secrets.withhold(play, figure, Withheld(roll.skill or "", _text(roll), secret=True))
        play.log(EventKind.CHECK, _text(roll), figure, rolls=[roll], told=told, secret=secret)


def check(play: Play, sides: Sequence[PercentileSide], every: str | None) -> None:
    rolls, secret = [_prepare(play, side) for side in sides], sides[0].context.secret
    play.dice.expect_at_most(len(rolls))
    play.foresee(rolls, lambda: odds_lines(rolls))
    if every:
        begun = [Trial([side], secret, every) for side in sides]
        trials.begin(play, PercentileTrials(), begun, may_wait=True)
        return
    for side, roll in zip(sides, rolls, strict=True):
        figure = play.state.figures[side.who]
        if asking.must_ask(play, figure, secret):
            asking.ask(play, figure, Asked(roll, side.target), roll)
        else:
            _throw(play, figure, roll, _target(play, side), secret)


def owed(world: World) -> list[Owed[PercentileRoll]]:
    return [
        Owed(figure, odds.kind, partial(_as_asked, figure, odds), partial(_answer, figure, asked))
        for figure in world.figures
        for asked in figure.here.asked
        if (odds := asked.odds)
    ]


def _as_asked(figure: Figure, odds: PercentileRoll) -> list[PercentileRoll]:
    return [replace(odds, who=figure.name, by=figure.id)]


def _answer(figure: Figure, asked: Asked, play: Play, rolls: list[PercentileRoll]) -> None:
    play.dice.expect_at_most(1)
    figure.here.asked.remove(asked)
    target = None if asked.target is None else play.state.figures[asked.target]
    _throw(play, figure, rolls[0], target, secret=False)
    play.needs_referee = True


def oppose(
    play: Play, pairs: list[tuple[PercentileSide, PercentileSide]], secret: bool, every: str | None
) -> None:
    contests = [[_prepare(play, *pair), _prepare(play, *pair[::-1])] for pair in pairs]
    play.dice.expect_at_most(2 * len(contests))
    begun = [Trial(list(pair), secret, every) for pair in pairs]

    def describe() -> list[str]:
        odds = [
            f"{side.who}: {odds_text(side)}, wins {percent(percentile.chance_to_win(side, other))}"
            for rolls in contests
            for side, other in (rolls, rolls[::-1])
        ]
        return odds + trialtext.goal_lines(play, begun)

    play.foresee([roll for rolls in contests for roll in rolls], describe)
    trials.begin(play, PercentileTrials(), begun, may_wait=True)


def _contend(play: Play, sides: Sequence[PercentileSide], secret: bool) -> bool:
    rolls = [side.rolls[0] for side in sides]
    winner = percentile.winner(*rolls)
    verdict = f"{winner.who} wins" if winner else "A draw"
    if not any(roll.success for roll in rolls):
        verdict += ", though both failed" if winner else ": both failed"
    contestants = [
        Contestant(play.state.figures[side.who], [roll], _text(roll), _text(roll), {})
        for side, roll in zip(sides, rolls, strict=True)
    ]
    conclude(play, contestants, verdict, winner.who if winner else None, secret)
    return winner is rolls[0] and bool(winner.success)


class PercentileTrials(TrialRule[PercentileSide, PercentileRoll]):
    side_type = PercentileSide

    def kind(self, sides: Sequence[PercentileSide]) -> RollKind:
        if sides[1:]:
            return RollKind.OPPOSE
        return RollKind.CHECK if sides[0].target is None else RollKind.SPOT

    def prepare(self, world: World, sides: Sequence[PercentileSide]) -> Prepared:
        orders = (sides, sides[::-1]) if sides[1:] else (sides,)
        return [[_prepare(world, *order)] for order in orders]

    def chance(self, world: World, sides: Sequence[PercentileSide], prepared: Prepared) -> float:
        own, other = prepared[0][0], prepared[-1][0]
        return percentile.chance_to_win(own, other, must_succeed=True) if sides[1:] else own.chance

    def expect_dice(self, play: Play, sides: Sequence[PercentileSide]) -> None:
        play.dice.expect_at_most(len(sides))

    def throw(self, play: Play, side: PercentileSide, rolls: list[PercentileRoll]) -> None:
        percentile.throw(rolls[0], play.dice, side.target)

    def conclude(self, play: Play, sides: Sequence[PercentileSide], secret: bool) -> bool:
        if sides[1:]:
            return _contend(play, sides, secret)
        side, roll = sides[0], sides[0].rolls[0]
        _report(play, play.state.figures[side.who], roll, _target(play, side), secret)
        return bool(roll.success)

    def as_known(self, side: PercentileSide) -> PercentileSide:
        return PercentileSide(side.skill, Context(), who=side.who)


def spot(
    play: Play, pairs: list[tuple[Figure, Figure]], context: Context, every: str | None
) -> None:
    for spotter, target in pairs:
        require_able(spotter)
        sketching.sight_line(play, spotter, target)
    sides = [PercentileSide(OBSERVATION, context, who=a.id, target=b.id) for a, b in pairs]
    check(play, sides, every)


def _log_spot(
    play: Play, spotter: Figure, roll: PercentileRoll, target: Figure, secret: bool
) -> None:
    result = result_text(roll)
    told = "" if secret else f"{spotter.name} looks around: {result}"
    awareness.keep_spot_die(play, spotter, target, roll.roll or 0)
    if roll.success:
        facing.look_round(play, spotter, target)
        contacts.catch_sight(play, spotter, target)
        told = f"{spotter.name} spots {knowledge.label(spotter, target)}"
        told += "" if secret else f": {result}"
    play.log(
        EventKind.SPOT,
        f"{spotter.name} {'spots' if roll.success else 'fails to spot'} {target.name}: "
        f"{result}{situation.fallback_text(spotter, roll)}",
        spotter,
        target,
        rolls=[roll],
        told=knowledge.to_player(spotter, told) if told else None,
        secret=secret,
    )
    if roll.success:
        tasks.make_way(play, spotter, f"sees {target.name}")
