"""Trials: contests, and checks that are tried again every period until they succeed."""

from collections.abc import Container, Iterator, Sequence
from functools import partial
from typing import Any

from actioncount import limits
from actioncount.campaign import asking
from actioncount.campaign.entry import EventKind
from actioncount.campaign.knowledge import to_player
from actioncount.campaign.play import Play, World
from actioncount.campaign.records.trials import AnySide, Trial
from actioncount.campaign.state import Figure
from actioncount.campaign.system import AnyOwed, Owed, TrialRule, system_of
from actioncount.errors import Refusal
from actioncount.text import quoted, title


def _all(world: World) -> list[Trial]:
    return [trial for figure in world.figures for trial in figure.here.trials]


def _figure(world: World, side: AnySide) -> Figure:
    return world.state.figures[side.who]


def _discard(world: World, trial: Trial) -> None:
    here = _figure(world, trial.sides[0]).here
    here.trials = [other for other in here.trials if other is not trial]


def subject(world: World, trial: Trial) -> str:
    """Return, say, "Tracking", "Stealth vs Guard1" or "spot Josey"."""
    if trial.other is None:
        return title(trial.skill)
    other = world.named(trial.other).name
    return f"{title(trial.skill)} vs {other}" if trial.sides[1:] else f"spot {other}"


def begin(play: Play, rule: TrialRule[Any, Any], trials: Sequence[Trial], may_wait: bool) -> None:
    """Make each one's first try. A repeated trial replaces one of the same skill and subject."""
    for trial in trials:
        figure = _figure(play, trial.sides[0])
        for old in figure.here.trials:
            if trial.every and old.every and (old.skill, old.other) == (trial.skill, trial.other):
                _discard(play, old)
        figure.here.trials.append(trial)
        _try(play, rule, trial, rule.prepare(play, trial.sides), may_wait)
        if len(figure.here.trials) > limits.TASKS_IN_QUEUE:
            raise Refusal(
                f"{figure.name} can have {limits.TASKS_IN_QUEUE} checks and contests under way: "
                f"name a smaller group, or `stop {quoted(figure.name)}` first."
            )


def _try(
    play: Play, rule: TrialRule[Any, Any], trial: Trial, prepared: list[list[Any]], may_wait: bool
) -> None:
    for side, rolls in zip(trial.sides, prepared, strict=True):
        figure = _figure(play, side)
        if play.dice.are_in_hand(side.who):
            _throw(play, rule, side, rolls)
        elif may_wait and asking.must_ask(play, figure, trial.secret):
            side.waiting = True
            asking.announce(play, figure, rolls[-1])
    if not trial.is_waiting:
        _finish(play, rule, trial, prepared)


def _throw(play: Play, rule: TrialRule[Any, Any], side: AnySide, rolls: list[Any]) -> None:
    rule.throw(play, side, rolls)
    side.rolls, side.waiting = rolls, False


def _finish(play: Play, rule: TrialRule[Any, Any], trial: Trial, prepared: list[list[Any]]) -> None:
    for side, rolls in zip(trial.sides, prepared, strict=True):
        if not side.rolls:
            _throw(play, rule, side, rolls)
        for roll, fresh in zip(side.rolls, rolls, strict=True):
            roll.who, roll.target = fresh.who, fresh.target  # Either may have been renamed since.
    first_event, was_needed = len(play.events), play.needs_referee
    succeeded = rule.conclude(play, trial.sides, trial.secret)
    trial.tries += 1
    for side in trial.sides:
        side.rolls = []
    if not trial.every:
        _discard(play, trial)
        return
    goes_on = tries_again(_figure(play, trial.sides[0]), succeeded, trial.unsure)
    if not goes_on:
        _discard(play, trial)
    when = f"next {trial.every}" if goes_on else None
    play.events[first_event].text += try_text(trial.tries, succeeded, when)
    play.needs_referee = was_needed or succeeded


def tries_again(figure: Figure, succeeded: bool, unsure: bool) -> bool:
    """To stop at an unsure success would tell the player of it."""
    return not succeeded or (unsure and figure.is_pc)


def try_text(number: int, succeeded: bool, next_try: str | None) -> str:
    """Return the end of the referee's line for one try."""
    if next_try is None:
        return f". Try {number}: done"
    return f". Try {number}: {'unsure, so ' if succeeded else ''}again {next_try}"


def repeat(play: Play, before: Sequence[int]) -> None:
    """Try again whatever is due, now that the clock has moved on from `before`."""
    periods, now = play.ruleset.periods, play.scene.clock
    opened = [name for n, name in enumerate(periods, 1) if now[:n] != list(before[:n])]
    for trial in _all(play):
        if trial.every not in opened:
            continue
        # Someone may have gone down in another scene.
        if not all(_figure(play, side).able for side in trial.sides):
            end(play, trial, "someone is down")
            continue
        rule = system_of(play).trial_rule
        try:
            prepared = rule.prepare(play, trial.sides)
        except Refusal as reason:
            name = _figure(play, trial.sides[0]).name
            remark = f"No try for {name}, {subject(play, trial)}. {reason}"
            if remark not in play.remarks:
                play.remarks.append(remark)
            continue
        _try(play, rule, trial, prepared, may_wait=True)


def are_under_way(world: World) -> bool:
    return any(figure.here.trials for figure in world.figures)


def owed(world: World) -> Iterator[AnyOwed]:
    for trial in _all(world):
        for index, side in enumerate(trial.sides):
            if side.waiting:
                rule = system_of(world).trial_rule
                yield Owed(
                    _figure(world, side),
                    rule.kind(trial.sides),
                    partial(_prepare_side, world, trial, index),
                    partial(_answer, trial, side),
                    player_dice=rule.player_dice(side),
                )


def _prepare_side(world: World, trial: Trial, index: int) -> list[Any]:
    return system_of(world).trial_rule.prepare(world, trial.sides)[index]


def _answer(trial: Trial, side: AnySide, play: Play, rolls: list[Any]) -> None:
    """Dice beyond her own go to an opponent who is not throwing any himself."""
    rule = system_of(play).trial_rule
    rule.expect_dice(play, [side, *(s for s in trial.sides if not (s.waiting or s.rolls))])
    _throw(play, rule, side, rolls)
    if not trial.is_waiting:
        _finish(play, rule, trial, rule.prepare(play, trial.sides))
        return
    figure = _figure(play, side)
    text = f"{figure.name} has rolled {title(side.skill)}"
    told = to_player(figure, text)
    play.log(EventKind.OPPOSE, f"{text}; the contest waits for the other side", figure, told=told)


def _is_known_to_player(trial: Trial) -> bool:
    """The start or end of one that concerns someone else would tell of him."""
    return not trial.secret and trial.other is None


def known_to_player(figure: Figure) -> list[Trial]:
    """Return the repeated checks that her player reads of, and may stop."""
    return [trial for trial in repeated(figure) if _is_known_to_player(trial)]


def end(play: Play, trial: Trial, why: str = "") -> None:
    _discard(play, trial)
    figure = _figure(play, trial.sides[0])
    text = f"{figure.name} stops trying: {subject(play, trial)}"
    told = to_player(figure, text) if _is_known_to_player(trial) else {}
    for side in trial.sides:
        if side.waiting:
            told = asking.excused(_figure(play, side)) | told
    reason = f" ({why})" if why else ""
    play.log(EventKind.CHECK, text + reason, figure, told=told, secret=trial.secret)


def stop(play: Play, figure: Figure, skill: str | None) -> None:
    """End its trials in one skill; with none, all of them, and any that waits for its dice."""
    for trial in _all(play):
        is_asked = any(side.who == figure.id and side.waiting for side in trial.sides)
        is_own = trial.sides[0].who == figure.id
        if (is_own and skill in (None, trial.skill)) or (is_asked and skill is None):
            end(play, trial)


def break_off(play: Play, ids: Container[int], why: str) -> None:
    """End the trials that concern any of those who have gone down or are leaving."""
    for trial in _all(play):
        if trial.sides[0].who in ids or trial.other in ids:
            end(play, trial, why)


def repeated(figure: Figure) -> list[Trial]:
    return [trial for trial in figure.here.trials if trial.every]
