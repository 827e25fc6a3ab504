"""What finishing a task, or setting off on a move, does to a figure's posture."""

from actioncount.campaign.records.phoenix import Shift
from actioncount.campaign.state import Presence
from actioncount.rules.phoenix.sight import STANDING


def shift(here: Presence, task: Shift) -> None:
    if task.posture:
        here.posture, here.braced = task.posture, False
    here.braced |= task.braces


def suits(here: Presence, gait_posture: str | None) -> bool:
    return gait_posture in (None, here.posture) or (here.posture, gait_posture) == (
        "running",
        STANDING,
    )


def set_off(here: Presence, gait_posture: str | None) -> None:
    here.braced, here.cover = False, None
    if gait_posture and not suits(here, gait_posture):
        here.posture = gait_posture
