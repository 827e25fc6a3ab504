"""Plain, opposed and spotting checks."""

from collections.abc import Sequence
from functools import partial
from typing import NamedTuple

from msgspec.structs import replace

from actioncount.campaign import asking, knowledge, secrets, tasks
from actioncount.campaign.contests import Contestant, conclude
from actioncount.campaign.entry import EventKind
from actioncount.campaign.phoenix.map import facing, sketching
from actioncount.campaign.phoenix.senses import awareness, contacts, situation
from actioncount.campaign.play import Play, World
from actioncount.campaign.records.base import Withheld
from actioncount.campaign.records.phoenix import Context
from actioncount.campaign.state import Asked, Figure
from actioncount.campaign.system import Owed
from actioncount.campaign.tasks import require_able
from actioncount.rules.phoenix import percentile
from actioncount.rules.roll import Part, PercentileRoll, RollKind
from actioncount.rules.working import odds_lines, odds_text, percent, result_text
from actioncount.text import title


class Entrant(NamedTuple):
    figure: Figure
    skill: str
    ability: Part
    context: Context


def _prepare(
    play: Play, kind: RollKind, entrant: Entrant, against: Entrant | None = None
) -> PercentileRoll:
    figure, skill, ability, context = entrant
    parts = [
        ability,
        *situation.typed_parts(play, skill, context),
        *situation.effects_on(figure, skill),
    ]
    if against:
        label = f"{against.figure.name}'s {against.ability.label}"
        parts.insert(1, Part(label, -against.ability.value, "the opponent's Skill Odds"))
    target = against.figure.name if against else None
    return percentile.prepare(
        play.book, PercentileRoll, kind, figure, parts, skill=skill, target=target
    )


def _text(roll: PercentileRoll) -> str:
    skill, label = title(roll.skill or ""), roll.parts[0].label
    return f"{roll.who}, {label if skill in label else f'{skill} on {label}'}: {result_text(roll)}"


def _throw(
    play: Play, figure: Figure, roll: PercentileRoll, target: Figure | None, secret: bool
) -> None:
    percentile.throw(roll, play.dice, target.id if target else None)
    if target:
        _log_spot(play, figure, roll, target, secret)
    else:
        told = None if secret else knowledge.to_party(figure, _text(roll))
        if secret and figure.is_pc:
            secrets.withhold(play, figure, Withheld(roll.skill or "", _text(roll), secret=True))
        play.log(EventKind.CHECK, _text(roll), figure, rolls=[roll], told=told, secret=secret)


def _throw_or_ask(
    play: Play,
    rollers: Sequence[tuple[Figure, Figure | None]],
    rolls: list[PercentileRoll],
    secret: bool,
) -> None:
    """Each roller comes with the figure that the roll is to spot, if it is."""
    play.dice.expect_at_most(len(rolls))
    play.foresee(rolls, lambda: odds_lines(rolls))
    for (figure, target), roll in zip(rollers, rolls, strict=True):
        if asking.must_ask(play, figure, secret):
            asking.ask(play, figure, Asked(roll, target.id if target else None), roll)
        else:
            _throw(play, figure, roll, target, secret)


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


def check(play: Play, entrants: list[Entrant]) -> None:
    rolls = [_prepare(play, RollKind.CHECK, entrant) for entrant in entrants]
    rollers = [(entrant.figure, None) for entrant in entrants]
    _throw_or_ask(play, rollers, rolls, entrants[0].context.secret)


def oppose(play: Play, pairs: list[tuple[Entrant, Entrant]], secret: bool) -> None:
    contests = [
        [
            _prepare(play, RollKind.OPPOSE, first, second),
            _prepare(play, RollKind.OPPOSE, second, first),
        ]
        for first, second in pairs
    ]
    play.dice.expect_at_most(2 * len(contests))
    play.foresee(
        [roll for rolls in contests for roll in rolls],
        lambda: [
            f"{side.who}: {odds_text(side)}, wins {percent(percentile.chance_to_win(side, other))}"
            for rolls in contests
            for side, other in (rolls, rolls[::-1])
        ],
    )
    for (first, second), rolls in zip(pairs, contests, strict=True):
        _contend(play, first, second, rolls, secret)


def _contend(
    play: Play, first: Entrant, second: Entrant, rolls: list[PercentileRoll], secret: bool
) -> None:
    texts = [_text(percentile.throw(roll, play.dice)) for roll in rolls]
    winner = percentile.winner(*rolls)
    verdict = f"{winner.who} wins" if winner else "A draw"
    if not any(roll.success for roll in rolls):
        verdict += ", though both failed" if winner else ": both failed"
    sides = [
        Contestant(entrant.figure, roll, text, text, {})
        for entrant, roll, text in zip((first, second), rolls, texts, strict=True)
    ]
    conclude(play, sides, verdict, winner.who if winner else None, secret)


def spot(play: Play, pairs: list[tuple[Figure, Figure]], context: Context) -> None:
    rolls = []
    for spotter, target in pairs:
        require_able(spotter)
        sketching.sight_line(play, spotter, target)
        rolls.append(situation.spotting_roll(play, spotter, target, context))
    _throw_or_ask(play, pairs, rolls, context.secret)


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
