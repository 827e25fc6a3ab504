"""What happens as an Action Count closes."""

from collections.abc import Callable

from actioncount.campaign import clock, effects, tasks
from actioncount.campaign.phoenix import hampering
from actioncount.campaign.phoenix.blast import fuses
from actioncount.campaign.phoenix.clock import counts
from actioncount.campaign.phoenix.fire import gunshots, hindrances, stabbing
from actioncount.campaign.phoenix.kit import weapons
from actioncount.campaign.phoenix.senses import attempts, awareness, hearing, noticing
from actioncount.campaign.phoenix.senses.noticing import Stock
from actioncount.campaign.phoenix.wounds import injury, recovery
from actioncount.campaign.play import Play
from actioncount.campaign.records.senses import Period
from actioncount.rules.phoenix.actions import IMPULSES_IN_PHASE


def close_count(play: Play, sense: Callable[[Play, Stock], None] = noticing.settle) -> None:
    """A forecast passes its own `sense`, which adds up the chances in place of reading the dice."""
    last_count, before = counts.is_last_count(play), noticing.take_stock(play)
    gunshots.sound_shots(play)
    for figure in play.figures:
        if counts.acts(play, figure):
            if task := tasks.current(play, figure):
                tasks.pay_action(play, figure)
            if not task or task.paid == task.cost:
                figure.here.bursts_in_row = weapons.bursts_after(task, figure.here.bursts_in_row)
            attempts.accrue(figure)
        figure.here.looked = False
    hindrances.break_off(play)
    sense(play, before)
    effects.run_down(play, "count")
    phase, impulse, count = play.scene.clock
    opened: list[Period] = ["count"]
    if not last_count:
        play.scene.clock = [phase, impulse, count + 1]
    else:
        pass_impulses(play, 1)
        injury.close_impulse(play)
        stabbing.sound_struggles(play)
        hampering.reprice(play)
        hindrances.break_off(play)
        for figure in play.figures:
            figure.here.glimpsed = []
        new_phase = impulse == IMPULSES_IN_PHASE
        play.scene.clock = [phase + 1, 1, 1] if new_phase else [phase, impulse + 1, 1]
        clock.pass_ticks(play, 1)
        opened += ["impulse", "phase"] if new_phase else ["impulse"]
    if "impulse" in opened:
        fuses.burn_fuses(play)
    if "phase" in opened:
        awareness.calm(play)
    hearing.repeat(play, opened)


def pass_impulses(play: Play, impulses: int) -> None:
    effects.run_down(play, "impulse", impulses)
    recovery.pass_time(play, impulses, play.figures)
