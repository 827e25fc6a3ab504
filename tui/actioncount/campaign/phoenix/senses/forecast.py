"""The chance that a move is noticed, found by running a copy of the scene through it.

A kept die is beaten if it is beaten by the best odds met while it is held. So the chance of going
unnoticed is a product, over every die that would be thrown, and it is exact. It stops being so only
if a watcher is first roused by someone else, and so throws sooner or leaves his round.
"""

import math
from collections.abc import Hashable, Iterable
from dataclasses import dataclass
from random import Random
from typing import Any, NamedTuple

from actioncount.campaign import tasks
from actioncount.campaign.entry import time_text
from actioncount.campaign.phoenix.clock import loop
from actioncount.campaign.phoenix.fire import attacks
from actioncount.campaign.phoenix.senses import awareness, noticing
from actioncount.campaign.phoenix.senses.awareness import Sense
from actioncount.campaign.phoenix.senses.noticing import Stock
from actioncount.campaign.phoenix.senses.survey import Survey
from actioncount.campaign.phoenix.senses.terms import CERTAIN
from actioncount.campaign.play import Play, scratch_copy
from actioncount.campaign.records.attacks import Aim, Attack, Throw
from actioncount.campaign.records.moves import Walk
from actioncount.campaign.state import Figure
from actioncount.geometry import hexes
from actioncount.geometry.hexes import Hex
from actioncount.rules.dice import Cup, Dice
from actioncount.rules.working import percent
from actioncount.text import listing, roll_call

_WATCHERS_LISTED = 2


class Risk(NamedTuple):
    """The best odds that one die meets, and where and when it first meets them."""

    watcher: Figure
    subject: Figure
    sense: str
    chance: int
    hex: Hex
    at: list[int]


def combined(risks: list[Risk]) -> float:
    """From 0 to 1."""
    return 1 - math.prod(1 - risk.chance / CERTAIN for risk in risks)


@dataclass
class Forecast:
    risks: list[Risk]
    """To the movers."""
    others: list[Risk]
    """To the rest of the party meanwhile."""
    seen_by: list[Figure]
    """Those who have a mover in sight already."""

    def by_watcher(self) -> list[list[Risk]]:
        """Return each watcher's risks, the greatest first, and the likeliest watcher first."""
        grouped: dict[int, list[Risk]] = {}
        for risk in sorted(self.risks, key=lambda risk: (-risk.chance, risk.at)):
            grouped.setdefault(risk.watcher.id, []).append(risk)
        return sorted(grouped.values(), key=combined, reverse=True)


class _Unlucky(Random):
    def randint(self, a: int, b: int) -> int:
        return b


def rehearsal(play: Play) -> Play:
    """Return a copy in which every roll that can fail does."""
    return scratch_copy(play, Dice(Cup(_Unlucky())), play.journal, previewing=False)


Die = tuple[int, int, Sense, object]
"""A watcher's id, a subject's, a sense, and which throw it was."""


def _die(watcher: Figure, subject: Figure, sense: Sense) -> Die:
    return watcher.id, subject.id, sense, awareness.kept_for(watcher, subject, sense)


class _Tally:
    def __init__(self, copy: Play, movers: list[Figure], others: list[Figure]) -> None:
        self._survey, self._movers = Survey(copy), {mover.id for mover in movers}
        self._subjects = {each.name: each for each in (*movers, *others)}
        self._survey.require_few_enough()
        self._states: dict[int, Hashable] = {}
        self._doors: object = None
        self._last_thrown: object = None
        """Nobody throws again until the phase changes, or someone is roused or comes round."""
        self._by_die: dict[Die, Risk] = {}
        self._best_held: dict[tuple[int, int, Sense], int] = {}
        """The chances of `_by_die`, for the dice that have not been thrown again since."""
        self._noises: list[Risk] = []
        self._watch(
            (watcher, [f for f in self._survey.opponents(watcher) if f.name in self._subjects])
            for watcher in copy.figures
        )

    @property
    def risks(self) -> list[Risk]:
        return [*self._by_die.values(), *self._noises]

    def _watch(self, pairs: Iterable[tuple[Figure, list[Figure]]]) -> None:
        self._watched = [(watcher, subjects) for watcher, subjects in pairs if subjects]
        everyone = (f for watcher, subjects in self._watched for f in (watcher, *subjects))
        self._involved = list({figure.id: figure for figure in everyone}.values())

    def _settle(self, certain: Figure) -> None:
        """Once a watcher is sure to notice a mover, it only remains to find who else may."""
        self._watch(
            (watcher, [each for each in subjects if each.id in self._movers])
            for watcher, subjects in self._watched
            if watcher is not certain
        )

    def _is_changed(self, figure: Figure, before: Stock) -> bool:
        here, survey, was = figure.here, self._survey, self._states.pop(figure.id, None)
        if here.walked != before.walked.get(figure.id):
            return True
        state = self._states[figure.id] = (
            (here.hex, here.facing, here.posture, here.cover, here.hiding, len(figure.effects)),
            (survey.speed(figure), survey.makes_footsteps(figure), figure.id in before.fired),
            (here.dice and here.dice.phase, len(here.spot_dice)),
        )
        return was != state

    def sense(self, play: Play, before: Stock) -> None:
        survey = self._survey
        noticing.take_in(survey, before)
        watchers = [pair for pair in self._watched if pair[0].able]
        moods = [(each.id, each.here.alert, each.here.wary_until) for each, _ in watchers]
        if (turn := (play.scene.clock[0], moods)) != self._last_thrown:
            throwers = (watcher for watcher, _ in watchers if survey.unseen(watcher))
            awareness.throw_due(play, throwers, play.scene.clock[0])
            self._last_thrown = turn
            self._best_held = {
                die[:3]: risk.chance
                for die, risk in self._by_die.items()
                if die == _die(risk.watcher, risk.subject, die[2])
            }
        if self._doors != play.scene.doors:
            self._doors, self._states = dict(play.scene.doors), {}
        changed = {figure.id for figure in self._involved if self._is_changed(figure, before)}
        for watcher, subjects in watchers:
            play.deadline.check()
            is_stale = watcher.id in changed
            fresh = subjects if is_stale else [each for each in subjects if each.id in changed]
            if watcher.here.sees:
                fresh = [each for each in fresh if each.id not in watcher.here.sees]
            for subject, sense, chance in survey.beating(self._best, watcher, fresh):
                risk = Risk(
                    watcher, subject, sense, chance, subject.here.hex or (0, 0), play.scene.clock
                )
                self._by_die[die := _die(watcher, subject, sense)] = risk
                self._best_held[die[:3]] = chance
                if chance == CERTAIN and subject.id in self._movers:
                    self._settle(watcher)
                    break

    def _best(self, watcher: Figure, subject: Figure, sense: Sense) -> int:
        return self._best_held.get((watcher.id, subject.id, sense), 0)

    def take_noises(self, play: Play, at: list[int]) -> None:
        """A door, a shot or a typed noise is heard on a roll of its own."""
        for roll in play.unlogged + [roll for event in play.events for roll in event.rolls]:
            subject, listener = self._subjects.get(roll.target or ""), play.state.figures[roll.by]
            if subject and roll.chance and awareness.are_opposed(play, listener, subject):
                noise, where = roll.parts[1].label, subject.here.hex or (0, 0)
                self._noises.append(Risk(listener, subject, noise, roll.chance, where, at))
        play.forget_events()


def _is_on_the_way(mover: Figure) -> bool:
    """A patrol is followed for one whole round."""
    return any(isinstance(t, Walk) and t.legs <= len(t.round) for t in mover.here.tasks)


def run(copy: Play, mover_ids: list[int], is_alone: bool = False) -> Forecast:
    """Close the counts of a rehearsal until the movers have arrived.

    With `is_alone`, the risks to the rest of the party are left out.
    """
    movers = [copy.state.figures[key] for key in mover_ids]
    rest = [f for f in copy.figures if f.here.hex and awareness.is_with_party(copy, f)]
    is_party = any(awareness.is_with_party(copy, mover) for mover in movers)
    tally = _Tally(copy, movers, rest if is_party and not is_alone else [])
    for mover in movers:
        mover.here.attempt = None  # A study would hold the move up for a time that nobody knows.
    copy.scene.charges = []
    copy.forget_events()
    while any(map(_is_on_the_way, movers)):
        copy.deadline.check()
        for figure in copy.figures:
            is_attacking = figure.here.tasks and isinstance(figure.here.tasks[0], Attack)
            task = tasks.last_action_now(copy, figure) if is_attacking else None
            if isinstance(task, Aim) or (isinstance(task, Throw) and task.launched):
                attacks.give_away(copy, figure)
        now = copy.scene.clock
        loop.close_count(copy, tally.sense)
        tally.take_noises(copy, now)
    risks = tally.risks
    seen_by = [
        watcher
        for watcher in copy.figures
        if any(
            m.id in watcher.here.sees and awareness.are_opposed(copy, watcher, m) for m in movers
        )
    ]
    return Forecast(
        [risk for risk in risks if risk.subject.id in mover_ids],
        [risk for risk in risks if risk.subject.id not in mover_ids],
        seen_by,
    )


def _risk_text(risk: Risk, names_subject: bool) -> str:
    deed = {"sight": "sees", "hearing": "hears"}.get(risk.sense, f"hears {risk.sense}")
    whom = f" {risk.subject.name}" if names_subject else ""
    return f"{deed}{whom} at {hexes.text(risk.hex)} ({risk.chance}%, {time_text(risk.at)})"


def _lines(forecast: Forecast, several_movers: bool) -> list[str]:
    chance, watchers = combined(forecast.risks), forecast.by_watcher()
    heading = f"Chance of being noticed: {percent(100 * chance)}"
    if forecast.seen_by:
        names = roll_call([figure.name for figure in forecast.seen_by])
        heading = f"In sight of {names} already; noticed by anyone else: {percent(100 * chance)}"
    if forecast.others and chance < 1:
        heading += f" ({percent(100 * combined(forecast.risks + forecast.others))} with the rest"
        heading += " of the party)"
    lines = [heading]
    for risks in watchers[:_WATCHERS_LISTED]:
        greatest = {risk.sense: risk for risk in reversed(risks)}.values()
        ways = [_risk_text(r, several_movers) for r in sorted(greatest, key=lambda r: -r.chance)]
        ways = ways[: 1 if risks[0].chance == CERTAIN else 2]
        lines.append(f"{risks[0].watcher.name} {percent(100 * combined(risks))}: {', '.join(ways)}")
    if rest := watchers[_WATCHERS_LISTED:]:
        shares = (f"{risks[0].watcher.name} {percent(100 * combined(risks))}" for risks in rest)
        lines.append(f"Then {listing(shares, most=4)}")
    return lines


def _fields(forecast: Forecast) -> dict[str, Any]:
    def overall(risks: list[Risk]) -> float:
        return 1.0 if forecast.seen_by else round(combined(risks), 4)

    return {
        "noticed": overall(forecast.risks),
        "anyone_noticed": overall(forecast.risks + forecast.others),
        "watchers": [
            {
                "who": risks[0].watcher.name,
                "chance": round(combined(risks), 4),
                "sense": "sight" if risks[0].sense == "sight" else "hearing",
                "hex": risks[0].hex,
                "at": risks[0].at,
            }
            for risks in forecast.by_watcher()
        ],
    }


def foretell(play: Play, movers: list[Figure]) -> None:
    """Add the chance to the referee's preview of moves that have just been queued."""
    walkers = [mover for mover in movers if mover.here.hex]
    if not (walkers and play.previewing and awareness.is_automatic(play)) or play.actor:
        return
    forecast = run(rehearsal(play), [mover.id for mover in walkers])
    play.fields |= _fields(forecast)
    watchers = (f for f in play.figures if f.able and f.here.hex)
    if any(
        awareness.are_opposed(play, watcher, mover) for watcher in watchers for mover in walkers
    ):
        play.remarks += _lines(forecast, several_movers=len(walkers) > 1)
    play.sketch.risks += [risks[0].hex for risks in forecast.by_watcher()[:1]]
