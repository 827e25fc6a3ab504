"""A state with its rules (World), and one command's work on it (Play)."""

from collections.abc import Callable, Iterable, Mapping
from itertools import count
from typing import Any, Protocol

import msgspec

from actioncount.campaign.entry import Entry, Event
from actioncount.campaign.state import Figure, PausedScene, Place, Scene, State
from actioncount.campaign.system import system_named
from actioncount.rules.dice import Dice
from actioncount.rules.roll import Roll
from actioncount.rules.tables import Book

_IDS_IN_ENTRY = 10_000


class World:
    def __init__(self, state: State) -> None:
        self.state = state
        self.system = system_named(state.system)
        self.book = Book(state.defined)

    @property
    def scene(self) -> Scene:
        return self.state.scene

    @property
    def figures(self) -> Iterable[Figure]:
        return self.state.figures.values()

    @property
    def party(self) -> list[Figure]:
        return [figure for figure in self.figures if figure.is_pc]

    def named(self, identifier: int) -> Figure | Place:
        return self.state.figures.get(identifier) or self.scene.places[identifier]

    def place_of(self, thing: Figure | Place) -> Place | None:
        if isinstance(thing, Place):
            return thing
        return None if thing.here.place is None else self.scene.places[thing.here.place]

    def switch(self, name: str) -> str:
        return self.state.switches.get(name) or next(iter(self.system.switches[name].choices))


class Journal(Protocol):
    """What a command may look up in the save, beyond the present state."""

    @property
    def seq(self) -> int: ...
    @property
    def undo_top(self) -> int: ...
    @property
    def redo_top(self) -> int: ...
    def entry(self, seq: int) -> Entry: ...
    def unshelve(self, key: str) -> PausedScene: ...


class Foreseen(Exception):
    """Ends a previewed command at the point where it would throw dice."""

    def __init__(self, rolls: list[Roll], lines: list[str]) -> None:
        self.rolls = rolls
        self.lines = lines


class Play(World):
    """The state is a copy: it is thrown away if the command is refused or only previewed."""

    def __init__(self, state: State, dice: Dice, journal: Journal, previewing: bool) -> None:
        super().__init__(state)
        self.dice = dice
        self.previewing = previewing
        self.journal = journal
        self.shelved: dict[str, PausedScene] = {}
        self.events: list[Event] = []
        self.remarks: list[str] = []
        """Said to the referee, and not logged."""
        self.fields: dict[str, Any] = {}
        """Added to the command's JSON result."""
        self.needs_referee = False
        self.only_looking = False
        """The command is a question, and leaves no entry."""
        self.drafts: list[Entry] = []
        """Entries that the command drew up itself. Their patches replace any change to `state`."""
        # Built from the entry's number, so that no id returns after an undo.
        self._ids = count((journal.seq + 1) * _IDS_IN_ENTRY)

    def new_id(self) -> int:
        return next(self._ids)

    def shelve(self, scene: PausedScene) -> str:
        from hashlib import sha256  # Slow to load, and wanted only when the scene changes.

        key = sha256(msgspec.json.encode(scene)).hexdigest()[:16]
        self.shelved[key] = scene
        return key

    def foresee(self, rolls: list[Roll], describe: Callable[[], list[str]]) -> None:
        """Call with the odds worked out and before any dice; a preview ends here."""
        if self.previewing:
            raise Foreseen(rolls, describe())

    def log(
        self,
        kind: str,
        text: str,
        *about: Figure | Place,
        rolls: Iterable[Roll] = (),
        told: Mapping[int, str] | None = None,
        secret: bool = False,
        alert: bool = False,
    ) -> None:
        """Record an event. With `alert`, it is one that `next event` stops for."""
        ids = {thing.name: thing.id for thing in about}
        event = Event(kind, list(self.scene.clock), text, list(ids.values()), list(rolls), secret)
        event.told |= told or {}
        for roll in event.rolls:
            roll.by = ids[roll.who]
        self.events.append(event)
        self.needs_referee |= alert
