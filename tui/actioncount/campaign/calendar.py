"""The day and the time of day, which belong to the campaign and not to a scene."""

from msgspec.structs import replace

from actioncount.campaign.durations import DAY, HOUR, MINUTE, SECOND
from actioncount.campaign.records.base import Moment


def ticks_of(moment: Moment) -> int:
    """Count from the midnight that began day 1."""
    return round(moment.seconds * SECOND)


def later(moment: Moment, ticks: int) -> Moment:
    return replace(moment, seconds=moment.seconds + ticks / SECOND)


def known_to_players(moment: Moment | None) -> Moment | None:
    return None if moment is None or moment.secret or moment.assumed else moment


def moment_text(moment: Moment | None, *, seconds: bool = False) -> str:
    """Return "Day 2 06:00", with a `~` if the start was assumed; nothing if no time is kept."""
    if moment is None:
        return ""
    day, ticks = divmod(ticks_of(moment), DAY)
    guessed = "~" if moment.assumed else ""
    text = f"{guessed}Day {day + 1} {ticks // HOUR:02}:{ticks % HOUR // MINUTE:02}"
    return f"{text}:{ticks % MINUTE // SECOND:02}" if seconds else text


def dated(moment: Moment | None, text: str) -> str:
    """Put the day and time, if they are kept, before a reading of a scene's clock."""
    return " · ".join(filter(None, [moment_text(moment), text]))
