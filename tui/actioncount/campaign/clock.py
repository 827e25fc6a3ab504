"""Moving the clock on: rolls still owed are made, then the system closes the count."""

from collections.abc import Callable

from actioncount import limits
from actioncount.campaign import calendar, trials
from actioncount.campaign.mechanics import mechanics_of
from actioncount.campaign.play import Play, World
from actioncount.campaign.system import AnyOwed, system_of
from actioncount.errors import Interruption, Lacking, Refusal
from actioncount.rules.working import needs_text, odds_text
from actioncount.text import count, listing

UNKNOWN = "?"


def owed_text(owed: AnyOwed) -> str:
    """Return the number needed, or a question mark if something must be supplied first."""
    try:
        return needs_text(owed.prepare()[-1]).removeprefix("needs ")
    except Refusal:
        return UNKNOWN


def foresee(play: Play, owed: list[AnyOwed]) -> None:
    if play.previewing and owed:
        rolls = [roll for one in owed for roll in one.prepare()]
        play.foresee(rolls, lambda: [f"{roll.who}: {odds_text(roll)}" for roll in rolls])


def settle(play: Play, owed: AnyOwed) -> None:
    foresee(play, [owed])
    owed.settle(play, owed.prepare())


def settle_each(play: Play, owed: list[AnyOwed], typed: list[int]) -> None:
    """Settle several rolls. Each takes its roller's own dice, and the last takes what is left."""
    foresee(play, owed)
    for one, rolls in [(one, one.prepare()) for one in owed]:
        share = len(typed) if one is owed[-1] else one.player_dice.number
        play.dice, typed = play.dice.with_typed(typed[:share]), typed[share:]
        one.settle(play, rolls)


def _settle_all(play: Play) -> Refusal | None:
    """Make every roll that is owed. Return the reason if one must wait for dice or a figure."""
    while owed := system_of(play).owed(play):
        waiting = [one for one in owed if one.holds_clock]
        # One kind at a time, since a shot changes what the knockout rolls need.
        batch = waiting or [one for one in owed if one.kind == owed[0].kind]
        try:
            prepared = [one.prepare() for one in batch]
        except Refusal as unknown:
            return unknown
        if waiting:
            names = listing((f"{o.figure.name} (needs {owed_text(o)})" for o in waiting), most=3)
            return Refusal(f"Waiting for {names}: type the dice, or `roll` rolls them.")
        for one, rolls in zip(batch, prepared, strict=True):
            one.settle(play, rolls)
    return None


def pass_ticks(play: Play, ticks: int) -> None:
    """Keep the time of day in step with a scene's clock."""
    play.ticks_passed += ticks
    if play.state.time:
        play.state.time = calendar.later(play.state.time, ticks)


def advance(
    play: Play,
    arrived: Callable[[], bool],
    rest: Callable[[], str],
    leap: Callable[[], None] | None = None,
    most_stepped: int = limits.PHASES_IN_ONE_STEP,
) -> None:
    """Close counts until `arrived`, stopping short for a player's dice or a missing figure.

    `rest` returns the line that would go on from where it has got to.
    """
    start, longest_stepped = list(play.scene.clock), 0
    while True:
        play.deadline.check()
        if obstacle := _settle_all(play):
            if play.scene.clock == start and not play.events:
                raise obstacle
            play.remarks.append(str(obstacle))
            if isinstance(obstacle, Lacking):
                play.interruption = Interruption(obstacle, rest())
            return
        before = list(play.scene.clock)
        mechanics_of(play).close_count(play)
        trials.repeat(play, before)
        longest_stepped += play.scene.clock[0] - before[0]
        if arrived():
            return
        if longest_stepped >= most_stepped:
            period = play.ruleset.periods[0]
            play.remarks.append(f"Stopped after {count(longest_stepped, f'quiet {period}')}.")
            return
        if leap:
            leap()


def unless_event_came(play: Play, line: str) -> str:
    """Return the line, or only the close of this count if the referee already has news to hear."""
    return "next" if play.needs_referee else line


def advance_periods(play: Play, period: str, how_many: int) -> None:
    depth = play.ruleset.periods.index(period) + 1
    last, passed = play.scene.clock[:depth], 0

    def arrived() -> bool:
        nonlocal last, passed
        passed += play.scene.clock[:depth] != last
        last = play.scene.clock[:depth]
        return passed == how_many

    advance(play, arrived, lambda: f"next {count(how_many - passed, period)}")


def is_pending(world: World) -> bool:
    busy = (f.here.tasks or any(effect.left for effect in f.effects) for f in world.figures)
    return (
        any(busy)
        or any(f.here.asked for f in world.figures)
        or mechanics_of(world).is_pending(world)
    )


def advance_to_event(play: Play) -> None:
    if not is_pending(play):
        raise Refusal("Nothing is pending, so no event would come: `next` moves the clock anyway.")
    advance(play, lambda: play.needs_referee, lambda: unless_event_came(play, "next event"))
