"""The present scene's story: the commands that stand, once undos and amendments are allowed for."""

from collections.abc import Iterator
from itertools import islice

from actioncount import limits
from actioncount.campaign.entry import Entry
from actioncount.campaign.play import Journal, Play
from actioncount.errors import Refusal


def _newest_first(journal: Journal) -> Iterator[Entry]:
    seq = journal.undo_top
    while seq:
        entry = journal.entry(seq)
        if not entry.replaces:
            yield entry
            seq = entry.beneath
        elif entry.replays:
            seq = entry.span[-1]
        else:
            seq = journal.entry(entry.replaces[0]).beneath


def _changed_scene(entry: Entry) -> bool:
    return any(path[:1] == ["paused"] for path, _, _ in entry.patches)


def amendable(journal: Journal) -> Iterator[Entry]:
    """Yield the commands that `amend` can reach, the newest first."""
    for entry in islice(_newest_first(journal), limits.COMMANDS_RETRACED):
        if _changed_scene(entry) or not entry.meant:
            return
        yield entry


def since(play: Play, number: int) -> list[Entry]:
    """Return the command with that number and all that followed it, in order."""
    story = []
    for entry in amendable(play.journal):
        story.append(entry)
        if entry.number == number:
            return story[::-1]
        if entry.number < number:
            break
    raise Refusal(_why_out_of_reach(play, number, story))


def _why_out_of_reach(play: Play, number: int, searched: list[Entry]) -> str:
    if number > play.journal.seq:
        return f"There is no entry {number}: `amend` alone lists the latest."
    entry = play.journal.entry(number)
    lead = f"Entry {number}, `{entry.command}`,"
    if entry.stands_for:
        return f"{lead} goes by its first number, {entry.stands_for}."
    if entry.undoes or entry.redoes or entry.replaces:
        return f"{lead} is no part of the story: amend the command that it concerns."
    if _changed_scene(entry):
        return f"{lead} changed the scene, which only `undo` takes back."
    if not entry.meant:
        return f"{lead} was saved by an earlier release, which kept too little to run it again."
    if number > (searched[-1].number if searched else play.journal.undo_top):
        return f"{lead} was undone or dropped, so there is nothing to correct."
    if len(searched) == limits.COMMANDS_RETRACED:
        return f"{lead} is over {limits.COMMANDS_RETRACED} commands back, which is the limit."
    return f"{lead} was undone, or came before the last change of scene."
