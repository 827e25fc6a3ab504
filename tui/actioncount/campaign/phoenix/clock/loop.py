"""What happens as an Action Count closes, and how long quiet stretches are jumped."""

from actioncount.campaign import clock, effects, tasks
from actioncount.campaign.geography import relocate
from actioncount.campaign.phoenix.clock import counts
from actioncount.campaign.phoenix.fire import aiming, shooting, weapons
from actioncount.campaign.phoenix.senses import attempts, hearing
from actioncount.campaign.phoenix.wounds import injury, recovery
from actioncount.campaign.play import Play, World
from actioncount.campaign.state import Figure, Period, Task
from actioncount.rules.phoenix.actions import IMPULSES_IN_PHASE


def close_count(play: Play) -> None:
    last_count = counts.is_last_count(play)
    shooting.sound_shots(play)
    for figure in play.figures:
        if counts.acts(play, figure):
            if figure.here.tasks and not tasks.is_studying(figure):
                tasks.pay_action(play, figure)
            else:
                figure.here.bursts_in_row = 0
            attempts.accrue(figure)
        figure.here.looked = False
    effects.run_down(play, "count")
    phase, impulse, count = play.scene.clock
    opened: list[Period] = ["count"]
    if not last_count:
        play.scene.clock = [phase, impulse, count + 1]
    else:
        _pass_impulses(play, 1)
        injury.close_impulse(play)
        new_phase = impulse == IMPULSES_IN_PHASE
        play.scene.clock = [phase + 1, 1, 1] if new_phase else [phase, impulse + 1, 1]
        opened += ["impulse", "phase"] if new_phase else ["impulse"]
    hearing.repeat(play, opened)


def _pass_impulses(play: Play, impulses: int) -> None:
    effects.run_down(play, "impulse", impulses)
    recovery.pass_time(play, impulses)


def finish_task(play: Play, figure: Figure, task: Task) -> None:
    figure.here.bursts_in_row = (
        figure.here.bursts_in_row + 1 if task.shot and task.shot.burst else 0
    )
    aiming.take_up_stance(figure.here, task)
    if task.place is not None:
        relocate(play, figure, task.place)
    if task.reloads and figure.arms:
        figure.arms.rounds = weapons.armament(play, figure)[1].capacity


def rolls_are_coming(world: World) -> bool:
    """Say whether the coming counts each bring dice, so that none can be skipped."""
    if any(f.here.attempt or (f.wounds and f.wounds.fresh) for f in world.figures):
        return True
    return bool(recovery.owed(world)) or any(
        hearing.prepare(world, noise, listener)
        for noise in world.scene.noises
        for listener in hearing.listeners_of(world, noise)
    )


def wait(play: Play, impulses: int) -> None:
    """Run the clock for a time, or until something needs the referee."""
    goal = counts.impulse_number(play.scene.clock) + impulses

    def left() -> int:
        return goal - counts.impulse_number(play.scene.clock)

    clock.advance(play, lambda: play.needs_referee or left() <= 0, lambda: _leap(play, left()))
    if left() > 0:
        advice = " Attempts and noises are rolled count by count: `stop` or `quiet` them to jump."
        if play.needs_referee or not rolls_are_coming(play):
            advice = " It stops for each event: `wait` again to go on."
        play.remarks.append(f"{effects.duration_text(left())} of the wait left.{advice}")


def _leap(play: Play, impulses_left: int) -> None:
    """Jump the whole phases in which nothing ends; the rest is stepped through as usual."""
    if play.scene.clock[1:] != [1, 1] or rolls_are_coming(play):
        return
    in_phase = {
        "impulse": IMPULSES_IN_PHASE,
        "count": sum(counts.counts_in(play, i + 1) for i in range(IMPULSES_IN_PHASE)),
    }
    working = [
        (f.here.tasks[0], sum(counts.actions_of(play, f))) for f in play.figures if f.here.tasks
    ]
    timers = [(impulses_left, IMPULSES_IN_PHASE)]
    timers += [(task.cost - task.paid, actions) for task, actions in working]
    for figure in play.figures:
        timers += [(effect.left, in_phase[effect.unit]) for effect in figure.effects if effect.left]
        timers += [(left, IMPULSES_IN_PHASE) for left in recovery.timers(play, figure)]
    if phases := min((left - 1) // rate for left, rate in timers):
        for task, actions in working:
            task.paid += phases * actions
        effects.run_down(play, "count", phases * in_phase["count"])
        _pass_impulses(play, phases * IMPULSES_IN_PHASE)
        play.scene.clock = [play.scene.clock[0] + phases, 1, 1]
