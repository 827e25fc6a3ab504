"""Reading the log in the referee's edition or a player's, and picking entries from it."""

from collections.abc import Callable, Iterator
from functools import cache, cached_property

from msgspec import Struct
from msgspec.structs import replace

from actioncount.campaign.calendar import moment_text
from actioncount.campaign.entry import Entry, Event, time_text
from actioncount.errors import SaveError
from actioncount.report.amended import without_replaced
from actioncount.storage.history import History, Logged, Progress
from actioncount.text import fold

OUTCOMES = ("success", "failure")
_UNREADABLE = "Part of the log can't be read: ask the referee."


@cache
def _player_filter() -> Callable[[int, Entry, bool], Entry | None]:
    from actioncount.campaign.view import entry_seen_by  # The referee's first frame needs none.

    return entry_seen_by


class Query(Struct, frozen=True, dict=True):
    viewer: int | None = None
    """A player character's id or PARTY; None for the referee."""
    text: str = ""
    figure: int | None = None
    kind: str | None = None
    outcome: str | None = None
    scene: int | None = None
    undone: bool = True
    """Include undone entries, and the undos themselves."""
    replaced: bool = False
    """Include what amendments have replaced. The clock then goes back at each amendment."""
    quiet: bool = True
    """Include the counts in which nothing happened."""

    @cached_property
    def _words(self) -> list[str]:
        return fold(self.text).split()

    @cached_property
    def _narrows(self) -> bool:
        return bool(self._words or self.figure or self.kind or self.outcome)

    def _wants(self, entry: Entry, event: Event) -> bool:
        if self.kind and event.kind != self.kind:
            return False
        if self.figure and self.figure not in event.about:
            return False
        if self.outcome and (self.outcome == OUTCOMES[0]) not in event.outcomes(self.figure):
            return False
        if not self._words:
            return True
        text = fold(f"{event.text} {entry.command}")
        return all(word in text for word in self._words)

    def entries_in(self, history: History, volume: int) -> list[Logged]:
        """Return the volume's entries that `pick` might want."""
        try:
            entries = history.skim(volume, self._words)
        except SaveError:
            if self.viewer is None:
                raise
            raise SaveError(_UNREADABLE) from None  # The message may quote what is hidden.
        return entries if self.replaced else without_replaced(history, volume, entries)

    def pick(self, logged: Logged) -> Logged | None:
        """Return the entry as this reader sees it, holding only the events asked for."""
        entry, undone = logged
        if self.scene and entry.scene_number != self.scene:
            return None
        if self.viewer is not None:
            if (seen := _player_filter()(self.viewer, entry, undone)) is None:
                return None
            entry, logged = seen, Logged(seen, False)
        if not self.undone and (undone or entry.undoes or entry.redoes):
            return None
        if not self.quiet and not entry.events:
            return None
        if not self._narrows:
            return logged
        events = [event for event in entry.shown if self._wants(entry, event)]
        return Logged(replace(entry, events=events), undone) if events else None


def walk(
    history: History,
    query: Query,
    on_damage: Callable[[SaveError], None],
    progress: Progress = iter,
) -> Iterator[Logged]:
    """Yield what the query picks, oldest first, passing over any segment that can't be read."""
    for index in progress(range(history.volumes)):
        try:
            volume = query.entries_in(history, index)
        except SaveError as error:
            on_damage(error)
        else:
            yield from filter(None, map(query.pick, volume))


def marks(event: Event, undone: bool) -> str:
    return ("(undone) " if undone else "") + ("(secret) " if event.secret else "")


def plain_lines(entries: Iterator[Logged]) -> Iterator[str]:
    scene, time = None, ""
    for entry, undone in entries:
        if entry.scene != scene:
            scene = entry.scene
            yield f"== {scene} =="
        for event in entry.shown:
            if event.time and moment_text(event.time) != time:
                time = moment_text(event.time)
                yield f"-- {time} --"
            yield f"{time_text(event.at):7} {marks(event, undone)}{event.text}"
