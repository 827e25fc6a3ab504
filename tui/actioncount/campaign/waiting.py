"""`wait`: running the clock for a length of time, and what a long one does to the count."""

from collections.abc import Callable

from actioncount.campaign import calendar, clock
from actioncount.campaign.durations import MINUTE, SECOND, length_text
from actioncount.campaign.entry import PARTY, EventKind
from actioncount.campaign.mechanics import mechanics_of
from actioncount.campaign.play import Play
from actioncount.campaign.records.base import Moment
from actioncount.campaign.system import system_of

_LONGEST_PAUSE = 10 * MINUTE
"""After a longer wait the action is a new one, and its phases or turns are counted afresh."""


def wait(play: Play, ticks: int, line_for: Callable[[int], str]) -> None:
    """Run the clock for a time, or until something needs the referee.

    `line_for` returns the line that waits so many ticks.
    """
    system = system_of(play)

    def left() -> int:
        return ticks - play.ticks_passed

    clock.advance(
        play,
        lambda: play.needs_referee or left() <= 0,
        lambda: clock.unless_event_came(play, line_for(left())),
        lambda: mechanics_of(play).leap(play, left()),
        mechanics_of(play).most_stepped_in_wait(play),
    )
    play.state.waited += play.ticks_passed
    if play.ticks_passed > _LONGEST_PAUSE:
        _count_afresh(play)
    if play.ticks_passed >= MINUTE:
        _announce(play, is_over=left() <= 0)
    play.fields["waited"] = play.ticks_passed / SECOND
    if left() > 0:
        advice = "" if play.needs_referee else mechanics_of(play).why_no_leap(play)
        advice = advice or f"It stops for each event: {_way_on(play, left())} to go on."
        play.remarks.append(f"{system.duration_text(left())} of the wait left. {advice}")


def _count_afresh(play: Play) -> None:
    first, *rest = play.scene.clock
    mechanics_of(play).renumber(play, first - 1)
    play.scene.clock = [1, *rest]
    if play.state.time is None:
        play.state.time = calendar.later(Moment(0, assumed=True), play.ticks_passed)
        play.remarks.append("The wait is taken to have begun at midnight: `time` corrects that.")
    for event in play.events:
        if event.at[0] >= first - 1:  # What ended the wait opens the new action.
            event.at, event.time = list(play.scene.clock), play.state.time


def _way_on(play: Play, ticks_left: int) -> str:
    if play.state.time is None or ticks_left < MINUTE:
        return "`wait` again"
    goal = calendar.moment_text(calendar.later(play.state.time, ticks_left))
    return f"`wait until {goal.removeprefix('~').lower()}`"


def _announce(play: Play, is_over: bool) -> None:
    now, text = play.state.time, f"{length_text(play.ticks_passed)} later"
    text += f": {calendar.moment_text(now)}" if now else ""
    told = f"It is {calendar.moment_text(now)}" if calendar.known_to_players(now) else "Time passes"
    # What cut a wait short may be a secret, so the players' logs do not mark the moment.
    play.log(EventKind.CLOCK, text, told={PARTY: told} if is_over else None)
