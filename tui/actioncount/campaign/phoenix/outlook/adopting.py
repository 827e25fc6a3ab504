"""Making real what a player has planned in her outlook."""

from actioncount.campaign import tasks
from actioncount.campaign.phoenix.fire import aiming
from actioncount.campaign.phoenix.senses import attempts, stealth
from actioncount.campaign.play import Play
from actioncount.campaign.records.attacks import Aim, Recover
from actioncount.campaign.records.context import Context
from actioncount.campaign.records.moves import Move, Walk
from actioncount.campaign.records.senses import Attempt
from actioncount.campaign.state import AnyTask, Figure, Presence
from actioncount.geometry import hexes


def adopt(play: Play, me: Figure, added: list[AnyTask], before: Presence, after: Presence) -> None:
    """`before` and `after` are her presence in her outlook, either side of the order."""
    for task in added:
        if isinstance(task, Walk):  # She may have named its end by a letter.
            task.destination = f"to {hexes.text(task.route_ahead[-1])}"
            play.sketch.routes.append(task.route_ahead)
        if isinstance(task, Move) and task.goal not in (*play.state.figures, *play.scene.places):
            task.goal = None  # She remembers it, but it has been removed.
        if isinstance(task, Aim):
            aiming.queue_shot(play, me, task)
        elif isinstance(task, Recover):
            me.here.tasks.append(task)
        else:
            tasks.enqueue(play, me, task)
    if after.hiding and not before.hiding:
        stealth.hide(play, me)
    elif before.hiding and not after.hiding:
        tasks.stop_hiding(play, me)
    if (planned := after.attempt) and planned is not before.attempt:
        attempts.begin(play, me, Attempt(planned.target, Context(), planned.study, planned.until))
    elif before.attempt and not planned:
        attempts.break_off(play, me, "stopped")
