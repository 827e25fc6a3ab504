"""Turns as lengths of time, and jumping over those in which nothing happens."""

from actioncount.campaign import clock, effects
from actioncount.campaign.durations import SECOND
from actioncount.campaign.mechanics import mechanics_of
from actioncount.campaign.play import Play, World
from actioncount.campaign.state import Figure, TimerUnit
from actioncount.campaign.system import system_of
from actioncount.rules.target12.catalog import TIME, TURN


def ticks_in_turn(world: World) -> int:
    return world.book[TIME][TURN].whole("seconds") * SECOND


def pass_turns(play: Play, turns: int) -> None:
    ticks = turns * ticks_in_turn(play)
    effects.run_down(play, "count", turns)
    effects.run_down(play, "impulse", ticks)
    play.scene.clock = [play.scene.clock[0] + turns]
    clock.pass_ticks(play, ticks)


def pass_unseen(play: Play, figures: list[Figure], ticks: int) -> None:
    effects.run_down(play, "count", ticks // ticks_in_turn(play), figures)
    effects.run_down(play, "impulse", ticks, figures)


def rolls_are_coming(world: World) -> bool:
    return bool(system_of(world).owed(world)) or mechanics_of(world).is_pending(world)


def leap(play: Play, ticks_left: int) -> None:
    """Jump the turns in which nothing ends; the rest are stepped through as usual."""
    if rolls_are_coming(play):
        return
    in_turn: dict[TimerUnit, int] = {"count": 1, "impulse": ticks_in_turn(play)}
    working = [figure.here.tasks[0] for figure in play.figures if figure.able and figure.here.tasks]
    timers = [(ticks_left, in_turn["impulse"]), *((task.cost - task.paid, 1) for task in working)]
    timers += [(e.left, in_turn[e.unit]) for f in play.figures for e in f.effects if e.left]
    # Each timer is what it has left, and how much of that a turn takes off.
    turns = min((left - 1) // rate for left, rate in timers)
    for task in working:
        task.paid += turns
    pass_turns(play, turns)
