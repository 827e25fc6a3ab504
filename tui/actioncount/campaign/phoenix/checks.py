"""Plain, opposed and spotting checks."""

from typing import NamedTuple

from actioncount.campaign import knowledge
from actioncount.campaign.entry import PARTY
from actioncount.campaign.phoenix import situation
from actioncount.campaign.play import Play
from actioncount.campaign.state import Context, Figure
from actioncount.campaign.tasks import require_able
from actioncount.errors import Refusal
from actioncount.rules.phoenix import percentile
from actioncount.rules.roll import Part, Roll
from actioncount.rules.working import odds_text, percent, result_text
from actioncount.text import title


class Entrant(NamedTuple):
    figure: Figure
    skill: str
    ability: Part
    context: Context


def _prepare(play: Play, kind: str, entrant: Entrant, against: Entrant | None = None) -> Roll:
    figure, skill, ability, context = entrant
    parts = [ability, *situation.typed_parts(play, context), *situation.effects_on(figure, skill)]
    if against:
        label = f"{against.figure.name}'s {against.ability.label}"
        parts.insert(1, Part(label, -against.ability.value, "the opponent's Skill Odds"))
    target = against.figure.name if against else None
    return percentile.prepare(play.book, kind, figure.name, parts, skill=skill, target=target)


def _text(entrant: Entrant, roll: Roll) -> str:
    skill, label = title(entrant.skill), entrant.ability.label
    name = label if skill in label else f"{skill} on {label}"
    return f"{entrant.figure.name}, {name}: {result_text(roll)}"


def check(play: Play, entrants: list[Entrant]) -> None:
    rolls = [_prepare(play, "check", entrant) for entrant in entrants]
    play.dice.expect_at_most(len(rolls))
    named = len(rolls) > 1
    play.foresee(rolls, lambda: [f"{roll.who}: " * named + odds_text(roll) for roll in rolls])
    for entrant, roll in zip(entrants, rolls, strict=True):
        text = _text(entrant, percentile.throw(roll, play.dice))
        secret = entrant.context.secret
        told = None if secret else knowledge.to_party(entrant.figure, text)
        play.log("check", text, entrant.figure, rolls=[roll], told=told, secret=secret)


def oppose(play: Play, first: Entrant, second: Entrant, secret: bool) -> None:
    if first.figure is second.figure:
        raise Refusal(f"{first.figure.name} is on both sides: name someone else after `vs`.")
    rolls = [_prepare(play, "oppose", first, second), _prepare(play, "oppose", second, first)]
    play.dice.expect_at_most(2)
    play.foresee(
        rolls,
        lambda: [
            f"{side.who}: {odds_text(side)}, wins {percent(percentile.chance_to_win(side, other))}"
            for side, other in (rolls, rolls[::-1])
        ],
    )
    texts = [
        _text(entrant, percentile.throw(roll, play.dice))
        for entrant, roll in zip((first, second), rolls, strict=True)
    ]
    winner = percentile.winner(*rolls)
    play.fields["winner"] = winner and winner.who
    verdict = f"{winner.who} wins" if winner else "A draw"
    if not any(roll.success for roll in rolls):
        verdict += ", though both failed" if winner else ": both failed"
    text = ". ".join([verdict, *texts])
    public = [t for t, entrant in zip(texts, (first, second), strict=True) if entrant.figure.is_pc]
    told = {PARTY: text if len(public) == 2 else public[0]} if public and not secret else None
    play.log("oppose", text, first.figure, second.figure, rolls=rolls, told=told, secret=secret)


def spot(play: Play, spotters: list[Figure], target: Figure, context: Context) -> None:
    rolls = []
    for spotter in spotters:
        require_able(spotter)
        skill = situation.OBSERVATION
        parts = [
            situation.sense_part(play, spotter, skill),
            *situation.sight_parts(play, spotter, target, context),
            *situation.effects_on(spotter, skill),
        ]
        rolls.append(
            percentile.prepare(
                play.book, "spot", spotter.name, parts, skill=skill, target=target.name
            )
        )
    play.dice.expect_at_most(len(rolls))
    named = len(rolls) > 1
    play.foresee(rolls, lambda: [f"{roll.who}: " * named + odds_text(roll) for roll in rolls])
    for spotter, roll in zip(spotters, rolls, strict=True):
        result = result_text(percentile.throw(roll, play.dice))
        told = "" if context.secret else f"{spotter.name} looks around: {result}"
        if roll.success:
            knowledge.learn(spotter, target)
            told = f"{spotter.name} spots {knowledge.label(spotter, target)}"
            told += "" if context.secret else f": {result}"
        play.log(
            "spot",
            f"{spotter.name} {'spots' if roll.success else 'fails to spot'} {target.name}: "
            f"{result}{situation.fallback_text(spotter, roll)}",
            spotter,
            target,
            rolls=[roll],
            told=knowledge.to_player(spotter, told) if told else None,
            secret=context.secret,
        )
