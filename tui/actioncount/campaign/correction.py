"""Correcting an earlier command: go back to before it, and run the story again with the same dice.

An amendment is one entry that takes the state back, followed by an entry for each command that it
ran again. The entries that those replace are marked undone, so nothing is erased.
"""

import time
from collections.abc import Callable, Iterator
from difflib import SequenceMatcher
from functools import partial
from itertools import zip_longest
from typing import NamedTuple, Protocol

from actioncount.campaign import integrity, patch, story
from actioncount.campaign.entry import Entry, EventKind, draft
from actioncount.campaign.play import Play, TooSlow
from actioncount.errors import Refusal, SaveError
from actioncount.rules.dice import Dice
from actioncount.text import count

Action = Callable[[Play], None]


class Rerun(Protocol):
    def __call__(self, play: Play, entry: Entry) -> None:
        """Run an entry's command again, for those whom it meant."""


class Correction(NamedTuple):
    line: str
    run: Action


class Step(NamedTuple):
    """A command of the story, as it went and as it goes now."""

    old: Entry
    new: Entry | None
    has_fresh_dice: bool = False


def _state_before(play: Play, entries: list[Entry]) -> patch.Plain:
    patches = [each for entry in entries[::-1] for each in patch.reverse(entry.patches)]
    try:
        plain = patch.apply(patch.to_plain(play.state), patches)
        return patch.to_plain(integrity.read_state(plain))
    except (LookupError, TypeError, AttributeError, integrity.Flaw) as error:
        raise SaveError(f"The log's `patches` do not fit the state ({error}).") from error


def _run(
    play: Play, before: patch.Plain, old: Entry, action: Action, corrected: bool
) -> tuple[Step, patch.Plain]:
    """Run one command. It makes the same ids as before, since it has the same number."""
    cup = play.dice.cup.refilled(old.dice, any_subject=corrected)
    again = Play(patch.from_plain(before), Dice(cup), play.journal, False, old.number)
    again.terrains = play.terrains
    again.imported = None if corrected else old.imported
    action(again)
    if again.paused or again.drafts:
        raise Refusal("A change of scene, an undo or an amendment can't stand in for a command.")
    if corrected and (again.only_looking or again.previewing):
        raise Refusal("That line changes nothing: `drop` leaves the command out.")
    after = patch.to_plain(again.state)
    new = again.draft(patch.difference(before, after))
    new.command, new.when, new.by, new.stands_for = old.command, old.when, old.by, old.number
    return Step(old, new, bool(cup.fresh)), after


def _retell(
    play: Play,
    state: patch.Plain,
    entries: list[Entry],
    correction: Correction | None,
    rerun: Rerun,
) -> Iterator[Step]:
    first, *later = entries
    if correction is None:
        yield Step(first, None)
    else:
        step, state = _run(play, state, first, correction.run, corrected=True)
        if step.new:
            step.new.command, step.new.by = correction.line, ""
        yield step
    for old in later:
        if time.monotonic() > play.deadline:
            raise TooSlow
        try:
            step, state = _run(play, state, old, partial(rerun, entry=old), corrected=False)
        except Refusal as reason:
            raise Refusal(
                f"Entry {old.number}, `{old.command}`, could no longer run. {reason} "
                f"Amend or drop entry {old.number} first."
            ) from None
        yield step


def _differences(step: Step) -> list[str]:
    """Return the lines of the log that read differently, as they were and as they are."""
    old, new = ([event.text for event in entry.events] if entry else [] for entry in step[:2])
    lines = []
    for tag, old_from, old_to, new_from, new_to in SequenceMatcher(
        None, old, new, False
    ).get_opcodes():
        if tag != "equal":
            pairs = zip_longest(old[old_from:old_to], new[new_from:new_to])
            lines += [f"{step.old.number}: {_change_text(was, now)}" for was, now in pairs]
    return lines


def _change_text(was: str | None, now: str | None) -> str:
    if was is None or now is None:
        return f"now also: {now}" if now else f"no longer: {was}"
    return f"{now} (was: {_from_first_difference(was, now)})"


def _from_first_difference(was: str, now: str) -> str:
    """Leave out the clauses with which both lines begin."""
    old, new = was.split(": "), now.split(": ")
    differing = (index for index, (a, b) in enumerate(zip(old, new, strict=False)) if a != b)
    return ": ".join(old[next(differing, 0) :])


def _forecast(steps: Iterator[Step]) -> list[str]:
    """A preview's fresh dice are not the real ones, so it stops at the first that is thrown."""
    lines: list[str] = []
    for step in steps:
        if step.has_fresh_dice:
            return [*lines, f"{step.old.number}: makes a new roll, on which the rest may depend"]
        lines += _differences(step)
    return lines or ["No outcome would change."]


def amend(play: Play, number: int, correction: Correction | None, rerun: Rerun) -> None:
    """Put a correction in the place of an entry; with none, leave the entry out."""
    entries = story.since(play, number)
    start = _state_before(play, entries)
    retold = _retell(play, start, entries, correction, rerun)
    play.foresee([], lambda: _forecast(retold))
    steps = list(retold)
    replays = [step.new for step in steps if step.new]
    outcome = f"is now `{correction.line}`" if correction else "is dropped"
    later = f"; {count(len(steps) - 1, 'later command')} ran again" if steps[1:] else ""
    play.log(EventKind.UNDO, f"Entry {number}, `{entries[0].command}`, {outcome}{later}")
    opening = draft(play.events, patch.difference(patch.to_plain(play.state), start))
    opening.replaces, opening.replays = [entry.seq for entry in entries], len(replays)
    first_replay = play.journal.seq + 2
    for seq, entry in enumerate(replays, first_replay):
        entry.beneath = seq - 1 if seq > first_replay else entries[0].beneath
        play.count_rolls(entry.rolls)
    play.drafts = [opening, *replays]
    changes = [line for step in steps for line in _differences(step)]
    play.remarks += changes or ["No outcome changed."]
    play.fields["changed"] = [step.old.number for step in steps if _differences(step)]
