"""Correcting an earlier command: go back to before it, and run the story again with the same dice.

An amendment is one entry that takes the state back, followed by an entry for each command that it
ran again. The entries that those replace are marked undone, so nothing is erased.
"""

from collections.abc import Callable, Iterator
from difflib import SequenceMatcher
from functools import partial
from itertools import zip_longest
from typing import NamedTuple, Protocol

from actioncount.campaign import integrity, patch, story
from actioncount.campaign.entry import Entry, Event, EventKind, draft, time_text
from actioncount.campaign.play import Play
from actioncount.errors import Refusal, SaveError
from actioncount.rules.dice import Dice
from actioncount.text import count

_LISTED_AS_THEY_COME = 2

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


def _state_before(now: patch.Plain, entries: list[Entry]) -> patch.Plain:
    patches = [each for entry in entries[::-1] for each in patch.reverse(entry.patches)]
    try:
        return patch.to_plain(integrity.patched(now, patches)[1])
    except integrity.Flaw as error:
        raise SaveError(f"The log's `patches` do not fit the state ({error}).") from error


def _run(
    play: Play, before: patch.Plain, old: Entry, action: Action, corrected: bool
) -> tuple[Step, patch.Plain]:
    """Run one command. It makes the same ids as before, since it has the same number."""
    cup = play.dice.cup.refilled(old.dice, any_subject=corrected)
    again = Play(patch.from_plain(before), Dice(cup), play.journal, False, old.number)
    again.terrains, again.deadline, again.prepared = play.terrains, play.deadline, play.prepared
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
        play.deadline.check()
        try:
            step, state = _run(play, state, old, partial(rerun, entry=old), corrected=False)
        except Refusal as reason:
            raise Refusal(
                f"Entry {old.number}, `{old.command}`, could no longer run. {reason} "
                f"Amend or drop entry {old.number} first."
            ) from None
        yield step


class Change(NamedTuple):
    is_turned: bool
    """A success is now a failure, or the other way about; or the event has come or gone."""
    text: str


def _differences(step: Step) -> list[Change]:
    """Return the lines of the log that read differently, as they were and as they are."""
    old, new = step.old.events, step.new.events if step.new else []
    matcher = SequenceMatcher(None, [e.text for e in old], [e.text for e in new], autojunk=False)
    return [
        Change(
            not (was and now) or was.success != now.success,
            f"{step.old.number}: {_change_text(was, now)}",
        )
        for tag, old_from, old_to, new_from, new_to in matcher.get_opcodes()
        if tag != "equal"
        for was, now in zip_longest(old[old_from:old_to], new[new_from:new_to])
    ]


def _report(changes: list[Change]) -> list[str]:
    """List what has turned out otherwise before what only reads differently."""
    turned = [change.text for change in changes if change.is_turned]
    others = [change.text for change in changes if not change.is_turned]
    if len(changes) <= _LISTED_AS_THEY_COME:
        return [change.text for change in changes]
    summary = (
        f"Outcomes that differ: {len(turned)}. Other lines that read differently: {len(others)}."
    )
    return [summary, *turned, *others]


def _clock_change(play: Play, steps: list[Step], start: patch.Plain) -> list[str]:
    patches = (each for step in steps if step.new for each in step.new.patches)
    clock = patch.apply(start, patches)["scene"]["clock"]
    was = time_text(play.scene.clock)
    return (
        []
        if clock == play.scene.clock
        else [f"The clock stands at {time_text(clock)} (was: {was})"]
    )


def _change_text(old: Event | None, new: Event | None) -> str:
    was, now = (event.text if event else "" for event in (old, new))
    if not (was and now):
        return f"now also: {now}" if now else f"no longer: {was}"
    return f"{now} (was: {_from_first_difference(was, now)})"


def _from_first_difference(was: str, now: str) -> str:
    """Leave out the clauses with which both lines begin."""
    old, new = was.split(": "), now.split(": ")
    differing = (index for index, (a, b) in enumerate(zip(old, new, strict=False)) if a != b)
    return ": ".join(old[next(differing, 0) :])


def _forecast(play: Play, retold: Iterator[Step], start: patch.Plain) -> list[str]:
    """A preview's fresh dice are not the real ones, so it stops at the first that is thrown."""
    steps, ending = [], None
    for step in retold:
        if step.has_fresh_dice:
            ending = [f"{step.old.number}: makes a new roll, on which the rest may depend"]
            break
        steps.append(step)
    lines = _report([change for step in steps for change in _differences(step)])
    return lines + (ending or _clock_change(play, steps, start)) or ["No outcome would change."]


def amend(play: Play, number: int, correction: Correction | None, rerun: Rerun) -> None:
    """Put a correction in the place of an entry; with none, leave the entry out."""
    entries = story.since(play, number)
    start = _state_before(now := patch.to_plain(play.state), entries)
    retold = _retell(play, start, entries, correction, rerun)
    play.foresee([], lambda: _forecast(play, retold, start))
    steps = list(retold)
    replays = [step.new for step in steps if step.new]
    outcome = f"is now `{correction.line}`" if correction else "is dropped"
    later = f"; {count(len(steps) - 1, 'later command')} ran again" if steps[1:] else ""
    play.log(EventKind.UNDO, f"Entry {number}, `{entries[0].command}`, {outcome}{later}")
    # The story goes back to the corrected command, so that is where a reader is told of it.
    play.events[-1].at, play.events[-1].time = entries[0].at, entries[0].time
    opening = draft(play.events, patch.difference(now, start))
    opening.replaces, opening.replays = [entry.seq for entry in entries], len(replays)
    first_replay = play.journal.seq + 2
    for seq, entry in enumerate(replays, first_replay):
        entry.beneath = seq - 1 if seq > first_replay else entries[0].beneath
        play.count_rolls(entry.rolls)
    play.drafts = [opening, *replays]
    changes = {step.old.number: _differences(step) for step in steps}
    lines = _report([change for some in changes.values() for change in some])
    play.remarks += lines + _clock_change(play, steps, start) or ["No outcome changed."]
    play.fields["changed"] = [number for number, some in changes.items() if some]
