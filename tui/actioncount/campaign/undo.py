"""Undo and redo. Each appends an entry that replays stored patches; nothing is erased."""

from actioncount.campaign import patch
from actioncount.campaign.entry import Entry, EventKind, draft, time_text
from actioncount.campaign.play import Play
from actioncount.errors import Refusal
from actioncount.text import count


def _summary(entry: Entry) -> str:
    text = f"`{entry.command}` at {time_text(entry.at)}" + (f" from {entry.by}" if entry.by else "")
    if not entry.events:
        return text
    telling = next((event for event in entry.events if event.rolls), entry.events[0])
    more = f", and {count(len(entry.events) - 1, 'more event')}" if len(entry.events) > 1 else ""
    return f"{text}: {telling.text}{more}"


def _retrace(play: Play, verb: str, target: Entry, patches: list[patch.Patch]) -> Entry:
    play.log(EventKind.UNDO, f"{verb} {_summary(target)}")
    play.drafts.append(draft(play.events[-1:], patches))
    return play.drafts[-1]


def _patches(play: Play, target: Entry) -> list[list[patch.Patch]]:
    return [play.journal.entry(seq).patches for seq in target.span]


def _too_few(verb: str, steps: int) -> Refusal:
    return Refusal(
        f"There {'is' if steps == 1 else 'are'} only {count(steps, 'command')} to {verb}."
    )


def undo(play: Play, steps: int) -> None:
    if not (seq := play.journal.undo_top):
        raise Refusal("There is nothing to undo.")
    for done in range(steps):
        if not seq:
            raise _too_few("undo", done)
        target = play.journal.entry(seq)
        patches = [each for step in _patches(play, target)[::-1] for each in patch.reverse(step)]
        _retrace(play, "Undid", target, patches).undoes = target.seq
        seq = target.beneath


def redo(play: Play, steps: int) -> None:
    if not (seq := play.journal.redo_top):
        raise Refusal("There is nothing to redo: it takes back an undo, until the next command.")
    for done in range(steps):
        if not seq:
            raise _too_few("redo", done)
        undoing = play.journal.entry(seq)
        target = play.journal.entry(undoing.undoes)
        patches = [each for step in _patches(play, target) for each in step]
        _retrace(play, "Redid", target, patches).redoes = target.seq
        seq = undoing.beneath
