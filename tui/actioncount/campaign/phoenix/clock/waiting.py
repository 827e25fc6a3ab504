"""Jumping the quiet stretches of a wait, rather than stepping through them."""

from actioncount.campaign import clock, effects, trials
from actioncount.campaign.phoenix import ranged_moves
from actioncount.campaign.phoenix.blast import fuses
from actioncount.campaign.phoenix.clock import counts, loop
from actioncount.campaign.phoenix.senses import awareness, hearing, noticing
from actioncount.campaign.phoenix.wounds import recovery
from actioncount.campaign.play import Play, World
from actioncount.campaign.records.moves import DoorWork, Move, Walk
from actioncount.rules.phoenix.actions import IMPULSES_IN_PHASE


def rolls_are_coming(world: World) -> bool:
    """Say whether the coming counts each bring dice, so that none can be skipped."""
    if trials.are_under_way(world) or any(
        f.here.attempt or f.here.grappled or (f.wounds and f.wounds.fresh) for f in world.figures
    ):
        return True
    return bool(recovery.owed(world)) or any(
        hearing.prepare(world, noise, listener)
        for noise in world.scene.noises
        for listener in hearing.listeners_of(world, noise)
    )


def needs_steps(world: World) -> bool:
    return rolls_are_coming(world) or _moves_need_steps(world)


def _moves_need_steps(world: World) -> bool:
    """Say whether a jump could leave the moves under way otherwise than stepping would."""
    heads = [(figure.id, task) for figure in world.figures for task in figure.here.tasks[:1]]
    moves = {mover: task for mover, task in heads if isinstance(task, Move)}
    return any(isinstance(task, Walk | DoorWork) for _, task in heads) or any(
        not move.paid or move.goal in world.state.figures or world.scene.noises
        for move in moves.values()
    )


def leap(play: Play, impulses_left: int) -> None:
    """Jump the whole phases in which nothing ends; the rest is stepped through as usual."""
    if play.scene.clock[1:] != [1, 1] or needs_steps(play):
        return
    in_phase = {
        "impulse": IMPULSES_IN_PHASE,
        "count": sum(counts.counts_in(play, i + 1) for i in range(IMPULSES_IN_PHASE)),
    }
    working = [
        (f, f.here.tasks[0], sum(counts.actions_of(play, f))) for f in play.figures if f.here.tasks
    ]
    timers = [(impulses_left, IMPULSES_IN_PHASE)]
    timers += [(task.cost - task.paid, actions) for _, task, actions in working]
    timers += [(charge.fuse, IMPULSES_IN_PHASE) for charge in play.scene.charges]
    for figure in play.figures:
        timers += [(effect.left, in_phase[effect.unit]) for effect in figure.effects if effect.left]
        timers += [(left, IMPULSES_IN_PHASE) for left in recovery.timers(play, figure)]
    if phases := noticing.quiet_phases(play, min((left - 1) // rate for left, rate in timers)):
        for figure, task, actions in working:
            task.paid += phases * actions
            if isinstance(task, Move):
                ranged_moves.advance(play, figure, task, phases * actions)
        effects.run_down(play, "count", phases * in_phase["count"])
        loop.pass_impulses(play, phases * IMPULSES_IN_PHASE)
        play.scene.clock = [play.scene.clock[0] + phases, 1, 1]
        clock.pass_ticks(play, phases * IMPULSES_IN_PHASE)
        fuses.burn_fuses(play, phases * IMPULSES_IN_PHASE)
        awareness.calm(play)
