"""Jumping to a time in a review: a reading of the scene's clock, or a day and a time of day."""

import re
from collections.abc import Callable
from contextlib import suppress
from typing import NamedTuple

from actioncount.campaign import calendar
from actioncount.campaign.entry import EventKind, time_text
from actioncount.campaign.play import World
from actioncount.errors import Refusal
from actioncount.report.feed import Feed, Item
from actioncount.ui.widgets.field import Field
from actioncount.ui.widgets.form import Form
from actioncount.ui.widgets.lines import Line, paragraph, rule

_CLOCK = re.compile(r"(?:turn|phase)?\s*(\d{1,9}(?:[. ]\d){0,2})", re.ASCII)


class Goal(NamedTuple):
    at: list[int]
    scene: int | None = None
    """The number of the scene whose clock it is. With none, `at` is the ticks since day 1 began."""

    def reading(self, item: Item) -> list[int] | None:
        """Return when the item happened, in the same terms; None if that can't be said."""
        if self.scene is not None:
            return item.event.at if item.entry.scene_number == self.scene else None
        return [calendar.ticks_of(item.event.time)] if item.event.time else None


class JumpForm(Form[Goal]):
    def __init__(self, item: Item, world: World) -> None:
        self._item, self._world = item, world
        self._example = time_text(item.event.at or [1])
        super().__init__("Jump to a time", {"Time": Field(self._example)})

    def _goal(self) -> Goal | None:
        text = self.value("Time")
        if match := _CLOCK.fullmatch(text.lower()):
            clock = [int(part) for part in re.split("[. ]", match[1])]
            return Goal(clock, self._item.entry.scene_number)
        if now := self._item.event.time or self._world.state.time:
            from actioncount.commands.shared.calendar import typed_ticks

            with suppress(Refusal):
                return Goal([typed_ticks(self._world, text, now)])
        return None

    def describe(self, width: int) -> list[Line]:
        wrong = self.value("Time") and not self._goal()
        scene = self._item.entry.scene
        text = f"Type a time in {scene} such as {self._example}, or just its first number."
        if self._world.state.time:
            text += " For any scene, type a day, a time of day or both, such as day 2 06:00."
        return [
            rule(width),
            *paragraph(f"! {text}" if wrong else text, width, "bad" if wrong else "dim"),
        ]

    def submit(self) -> None:
        if goal := self._goal():
            self.finish(goal)


def seeker(feed: Feed, start: Item, goal: Goal) -> Callable[[], Item]:
    """Return a search for the first event at or after a time.

    If the feed interrupts it with `StillLooking`, the next call goes on from where it had got to.
    """
    onward = (goal.reading(start) or []) < goal.at
    best = reached = start

    def find() -> Item:
        nonlocal best, reached
        walk = feed.forward if onward else feed.backward
        for item in walk(reached.position):
            reached, at = item, goal.reading(item)
            if at is None or item.undone or item.event.kind == EventKind.UNDO:
                continue
            if not onward and at < goal.at:
                break
            best = item
            if onward and at >= goal.at:
                break
        return best

    return find
