"""Lengths of time, which are kept in impulses."""

from actioncount.campaign.durations import MINUTE, TICKS_IN, length_text
from actioncount.rules.phoenix.actions import IMPULSES_IN_PHASE

_UNDER_A_MINUTE = {"phase": IMPULSES_IN_PHASE, "impulse": 1}
IMPULSES_IN = TICKS_IN | _UNDER_A_MINUTE


def duration_text(impulses: int, *, short: bool = False) -> str:
    return length_text(impulses, _UNDER_A_MINUTE if impulses < MINUTE else TICKS_IN, short=short)
