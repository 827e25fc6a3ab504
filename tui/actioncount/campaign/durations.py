"""Lengths of time, kept in ticks of half a second. A tick is an impulse of Phoenix Command."""

from collections.abc import Mapping

from actioncount.text import count

SECOND = 2
MINUTE = 60 * SECOND
HOUR = 60 * MINUTE
DAY = 24 * HOUR
TICKS_IN = {"day": DAY, "hour": HOUR, "minute": MINUTE, "second": SECOND}
"""Longest first."""
_SHORT = {"phase": "ph", "impulse": "imp"}


def length_text(ticks: int, units: Mapping[str, int] = TICKS_IN, *, short: bool = False) -> str:
    """Return a time in its two largest units, which may round it down."""
    parts: list[str] = []
    for unit, length in units.items():
        number, ticks = divmod(ticks, length)
        if number or parts:
            text = f"{number}{_SHORT.get(unit, unit[0])}" if short else count(number, unit)
            parts.append(text if number else "")
    return " ".join(filter(None, parts[:2])) or "no time"
