"""Undo and redo. Each appends an entry that replays stored patches; nothing is erased."""

from actioncount.campaign import patch
from actioncount.campaign.entry import Entry, time_text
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


def undo(play: Play) -> None:
    if not play.journal.undo_top:
        raise Refusal("There is nothing to undo.")
    target = play.journal.entry(play.journal.undo_top)
    play.replay, play.undoes = patch.reverse(target.patches), target.seq
    play.log("undo", f"Undid {_summary(target)}")


def redo(play: Play) -> None:
    if not play.journal.redo_top:
        raise Refusal("There is nothing to redo: it takes back an undo, until the next command.")
    target = play.journal.entry(play.journal.entry(play.journal.redo_top).undoes)
    play.replay, play.redoes = target.patches, target.seq
    play.log("undo", f"Redid {_summary(target)}")
