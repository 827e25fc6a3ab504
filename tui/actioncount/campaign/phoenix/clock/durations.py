"""Lengths of time, which are kept in impulses."""

from actioncount.rules.phoenix.actions import IMPULSES_IN_PHASE, IMPULSES_IN_SECOND
from actioncount.text import count

_MINUTE = 60 * IMPULSES_IN_SECOND
IMPULSES_IN = {
    "day": 24 * 60 * _MINUTE,
    "hour": 60 * _MINUTE,
    "minute": _MINUTE,
    "phase": IMPULSES_IN_PHASE,
    "second": IMPULSES_IN_SECOND,
    "impulse": 1,
}
_SHORT = {"phase": "ph", "impulse": "imp"}


def duration_text(impulses: int, *, short: bool = False) -> str:
    """Return a time in its two largest units, which may round it down."""
    units = ("phase", "impulse") if impulses < _MINUTE else ("day", "hour", "minute", "second")
    parts: list[str] = []
    for unit in units:
        number, impulses = divmod(impulses, IMPULSES_IN[unit])
        if number or parts:
            text = f"{number}{_SHORT.get(unit, unit[0])}" if short else count(number, unit)
            parts.append(text if number else "")
    return " ".join(filter(None, parts[:2])) or "no time"
