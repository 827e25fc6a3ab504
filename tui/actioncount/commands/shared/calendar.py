"""Verbs for the day and the time of day, and for letting time pass."""

import re
from collections.abc import Callable, Mapping
from functools import partial
from typing import NamedTuple

from msgspec.structs import replace

from actioncount import limits
from actioncount.campaign import calendar, waiting
from actioncount.campaign.durations import DAY, HOUR, MINUTE, SECOND
from actioncount.campaign.entry import PARTY, EventKind
from actioncount.campaign.play import Play, World
from actioncount.campaign.records.base import Moment
from actioncount.commands.parser.args import Args
from actioncount.commands.parser.reader import Reader
from actioncount.commands.parser.verb import Slot, Topic, anything_left, choice
from actioncount.commands.shared.clock import CLOCK
from actioncount.commands.shared.tasks import Duration, read_duration, require_timer_fits
from actioncount.errors import Lacking, Refusal
from actioncount.text import count, fold

TIME = Topic(CLOCK.name)
_NAMED_HOURS = {"midnight": 0, "noon": 12, "midday": 12}
_HOUR_AND_MINUTE = re.compile(r"(\d{1,2})(?:[:.]?([0-5]\d))?(am|pm)?", re.ASCII)


class _When(NamedTuple):
    day: int | None
    since_midnight: int | None
    """In ticks."""

    def ticks(self, now: int) -> int:
        """Count from the start of day 1, taking whichever part was left out from `now`."""
        today, time = divmod(now, DAY)
        day = today if self.day is None else self.day - 1
        return day * DAY + (time if self.since_midnight is None else self.since_midnight)

    def start(self, now: int) -> int:
        """As `ticks`, but a day alone means the midnight that begins it."""
        return self._replace(since_midnight=self.since_midnight or 0).ticks(now)


def _read_time_of_day(reader: Reader) -> int:
    reader.offers.append((reader.index, _NAMED_HOURS))
    word = fold(reader.take("a time of day").text)
    if word in _NAMED_HOURS:
        return _NAMED_HOURS[word] * HOUR
    if reader.peek() in ("am", "pm"):
        word += fold(reader.take("am or pm").text)
    if match := _HOUR_AND_MINUTE.fullmatch(word):
        hour, minute, half = int(match[1]), match[2], match[3]
        # A bare 9 could be morning or evening.
        is_clear = 1 <= hour <= 12 if half else minute and hour < 24
        if is_clear:
            if half:
                hour = hour % 12 + (12 if half == "pm" else 0)
            return hour * HOUR + int(minute or 0) * MINUTE
    raise Refusal(f"'{word[:40]}' is not a time of day: give one from 00:00 to 23:59, or as 9pm.")


def _at_when(reader: Reader) -> bool:
    reader.offers.append((reader.index, ["day", *_NAMED_HOURS]))
    return anything_left(reader) and not reader.words_fitting(reader.leads)


def _read_when(reader: Reader) -> _When:
    day = reader.whole("the day", 1, limits.DAY) if reader.skip("day") else None
    if day and not _at_when(reader):
        return _When(day, None)
    reader.skip("at")
    return _When(day, _read_time_of_day(reader))


def typed_ticks(world: World, text: str, now: Moment) -> int:
    """Read "day 2", "06:00" or both. A time alone is on the same day as `now`."""
    when = _read_when(reader := Reader(world, text))
    if not reader.done:
        raise Refusal(f"'{reader.peek()[:40]}' is no part of a day and a time.")
    return when.start(calendar.ticks_of(now))


_WHEN = Slot(
    "[day N] HH:MM",
    _read_when,
    "either part alone leaves the other as it is",
    fits=_at_when,
    label="Day and time",
)
_SECRECY = choice(
    "secret|open",
    "whether the players are kept from knowing it, from now on",
    lambda _: {"secret": True, "open": False},
    label="Secret or open",
)


def _not_kept() -> Lacking:
    advice = "`time 21:00`, say, sets it."
    return Lacking("No time of day is set", advice, "time", {"Time of day now": ""})


@TIME.verb(
    "time",
    "Set the day and the time of day, which runs no timer; alone, show them",
    _WHEN,
    options=[_SECRECY],
    examples=["time 21:00", "time day 3 6:30am", "time 03:00 secret", "time"],
)
def _time(play: Play, args: Args) -> None:
    was, when = play.state.time, args.get(_WHEN)
    if when is None and _SECRECY not in args:
        play.only_looking = True
        play.remarks.append(_described(was, seconds=True) if was else str(_not_kept()))
        return
    has_hour = when is not None and when.since_midnight is not None
    if was is None and not has_hour:
        raise _not_kept()
    now = was or Moment(0)
    if when:
        now = replace(now, seconds=when.ticks(calendar.ticks_of(now)) / SECOND)
    if has_hour or _SECRECY in args:
        now = replace(now, assumed=False)
    if _SECRECY in args:
        now = replace(now, secret=args[_SECRECY])
    play.state.time = now
    told = {PARTY: f"It is {calendar.moment_text(now)}"} if calendar.known_to_players(now) else None
    text = _described(now)
    if was and when:
        text += f" (was {calendar.moment_text(was)})"
        if now.seconds > was.seconds and not was.assumed:
            play.remarks.append("No timer has run: `wait until` lets the time pass instead.")
    play.log(EventKind.CLOCK, text, told=told)


def _described(moment: Moment, seconds: bool = False) -> str:
    hidden = "" if calendar.known_to_players(moment) else ", which the players are not told"
    return f"It is {calendar.moment_text(moment, seconds=seconds)}{hidden}"


def _read_ticks_until(reader: Reader) -> int:
    when = _read_when(reader)
    if (moment := reader.world.state.time) is None:
        raise _not_kept()
    now = calendar.ticks_of(moment)
    ticks = when.start(now) - now
    if ticks > 0:
        return ticks
    # Inside the minute that the header shows, a whole day is unlikely to be meant.
    if when.day or ticks > -MINUTE:
        raise Refusal(f"It is {calendar.moment_text(moment)} already: name a later time or day.")
    return ticks + DAY


def wait_verb(
    units: Mapping[str, Duration],
    ticks_in: Callable[[World, Duration], int],
) -> Topic:
    """Declare `wait`, with one system's units of time."""
    topic = Topic(CLOCK.name)

    def read_ticks(reader: Reader) -> int:
        reader.offers.append((reader.index, ["until"]))
        if reader.skip("until", "till", "til"):
            return require_timer_fits(_read_ticks_until(reader))
        reader.skip("for")
        ticks = ticks_in(reader.world, read_duration(reader, units))
        while reader.skip("and") or reader.at_number():
            ticks += ticks_in(reader.world, read_duration(reader, units))
        return require_timer_fits(ticks)

    def line_for(world: World, ticks: int) -> str:
        parts = []
        for name, unit in sorted(units.items(), key=lambda each: -ticks_in(world, each[1])):
            number, ticks = divmod(ticks, ticks_in(world, unit))
            if number:
                parts.append(count(number, name))
        return f"wait {' '.join(parts)}"

    length = Slot(
        "TIME|until [day N] HH:MM",
        read_ticks,
        "a number and then its unit, or `until` and a time of day",
        label="How long",
    )

    @topic.verb(
        "wait",
        "Let time pass, stopping early for any event",
        length,
        examples=["wait 2 hours", "wait 30 seconds", "wait 1 day 6 hours", "wait until 06:00"],
        previewed=False,
    )
    def _wait(play: Play, args: Args) -> None:
        no_odds = "`wait` has no odds of its own: `odds next` shows the rolls owed."
        play.foresee([], lambda: [no_odds])
        waiting.wait(play, args[length], partial(line_for, play))

    return topic
