"""Jumping to a time in a review."""

import re
from collections.abc import Callable

from actioncount.campaign.entry import time_text
from actioncount.report.feed import Feed, Item
from actioncount.ui.widgets.field import Field
from actioncount.ui.widgets.form import Form
from actioncount.ui.widgets.lines import Line, paragraph, rule

_TIME = re.compile(r"(?:turn|phase)?\s*(\d{1,9}(?:[. ]\d){0,2})", re.ASCII)


class JumpForm(Form[list[int]]):
    def __init__(self, item: Item) -> None:
        self._example = time_text(item.event.at or [1])
        super().__init__(f"Jump to a time in {item.entry.scene}", {"Time": Field(self._example)})

    def _clock(self) -> list[int] | None:
        match = _TIME.fullmatch(self.value("Time").lower())
        return [int(part) for part in re.split("[. ]", match[1])] if match else None

    def describe(self, width: int) -> list[Line]:
        wrong = self.value("Time") and not self._clock()
        text = (
            f"{'! ' if wrong else ''}Type a time such as {self._example}, or just its first number."
        )
        return [rule(width), *paragraph(text, width, "bad" if wrong else "dim")]

    def submit(self) -> None:
        if clock := self._clock():
            self.finish(clock)


def seeker(feed: Feed, start: Item, clock: list[int]) -> Callable[[], Item]:
    """Return a search for the scene's first event at or after a time.

    If the feed interrupts it with `StillLooking`, the next call goes on from where it had got to.
    """
    scene, onward = start.entry.scene_number, start.event.at < clock
    best = reached = start

    def find() -> Item:
        nonlocal best, reached
        walk = feed.forward if onward else feed.backward
        for item in walk(reached.position):
            reached = item
            if item.entry.scene_number != scene or item.undone or item.event.kind == "undo":
                continue
            if not onward and item.event.at < clock:
                break
            best = item
            if onward and item.event.at >= clock:
                break
        return best

    return find
