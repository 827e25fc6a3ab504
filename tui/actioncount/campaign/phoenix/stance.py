"""What finishing a task, or setting off on a move, does to a figure's posture."""

from actioncount.campaign.records.moves import Move, Shift, Walk
from actioncount.campaign.state import Presence
from actioncount.rules.phoenix.sight import CROUCHED, STANDING, UPRIGHT


def shift(here: Presence, task: Shift) -> None:
    if task.posture:
        here.posture, here.braced = task.posture, False
    here.braced |= task.braces


def suits(here: Presence, gait_posture: str | None) -> bool:
    if gait_posture == STANDING:
        return here.posture in (STANDING, "running")
    return gait_posture in (None, here.posture)


def hide(here: Presence) -> None:
    """Nobody hides standing up, and crouching is free."""
    here.hiding = True
    if here.posture in UPRIGHT:
        here.posture = CROUCHED


def set_off(here: Presence, move: Move | Walk) -> None:
    here.braced, here.cover, here.behind = False, None, None
    if move.posture and not suits(here, move.posture):
        here.posture = move.posture
    here.hiding = move.sneaks or (here.hiding and here.posture not in UPRIGHT)
