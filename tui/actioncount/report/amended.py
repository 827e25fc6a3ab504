"""Leaving out what amendments have replaced, so that the story is told once and in order."""

from collections.abc import Iterator
from contextlib import suppress

from actioncount.errors import SaveError
from actioncount.storage.history import History, Logged


def _is_standing_command(logged: Logged) -> bool:
    entry, undone = logged
    return not (undone or entry.undoes or entry.redoes or entry.replaces)


def _stretches_retold(history: History, first_volume: int, own: list[Logged]) -> Iterator[range]:
    """Yield the entries that each amendment went back over, if it may reach into that volume.

    An amendment leaves no command standing in its stretch, so the search ends at the next that is.
    """
    with suppress(SaveError):  # Whoever reads the damaged volume reports it.
        for volume in range(first_volume, history.volumes):
            entries = own if volume == first_volume else history.skim(volume)
            for entry, undone in entries:
                if entry.replaces and not undone:
                    yield range(entry.replaces[0], entry.seq)
            if any(map(_is_standing_command, entries[-1:] if volume == first_volume else entries)):
                return


def without_replaced(history: History, volume: int, entries: list[Logged]) -> list[Logged]:
    """Drop from a volume's entries all that an amendment went back over, and undone amendments."""
    if all(map(_is_standing_command, entries)):
        return entries
    retold = list(_stretches_retold(history, volume, entries))

    def is_replaced(logged: Logged) -> bool:
        entry, undone = logged
        was_taken_back = undone and bool(entry.stands_for or entry.replaces)
        return was_taken_back or any(entry.seq in stretch for stretch in retold)

    return [logged for logged in entries if not is_replaced(logged)]
