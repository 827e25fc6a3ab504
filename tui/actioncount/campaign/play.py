"""A state with its rules (World), and one command's work on it (Play)."""

from collections.abc import Callable, Hashable, Iterable, Mapping, Sequence
from itertools import count
from pathlib import Path
from typing import Any, NoReturn, Protocol

import msgspec
from msgspec.structs import replace

from actioncount import limits
from actioncount.campaign.chart import Sketch
from actioncount.campaign.deadline import NEVER
from actioncount.campaign.entry import PARTY, Entry, Event, EventKind, Named, draft
from actioncount.campaign.patch import Patch
from actioncount.campaign.records.senses import Noise
from actioncount.campaign.records.terrain import Terrain
from actioncount.campaign.ruleset import ruleset_named
from actioncount.campaign.state import Figure, PausedScene, Place, Scene, State
from actioncount.errors import Interruption, Refusal
from actioncount.rules.dice import Dice
from actioncount.rules.roll import Roll
from actioncount.rules.tables import Book

_IDS_IN_ENTRY = 10_000
_BARE_GROUND = Terrain()


Atlas = Callable[[str], Terrain]
"""Returns the terrain that is saved under a key."""
Archive = Callable[[str], PausedScene]
"""Returns the paused scene that is saved under a key."""


def _no_files(key: str) -> NoReturn:
    raise LookupError("This world was made only to check or to list a state.")


def key_of(record: PausedScene | Terrain) -> str:
    from hashlib import sha256  # Slow to load, and wanted only when a scene or its map changes.

    return sha256(msgspec.json.encode(record)).hexdigest()[:16]


class World:
    def __init__(
        self, state: State, atlas: Atlas = _no_files, archive: Archive = _no_files
    ) -> None:
        self.state, self.atlas, self.archive = state, atlas, archive
        self.ruleset = ruleset_named(state.system)
        self.book = Book(state.defined)
        self.deadline = NEVER
        self.derived: dict[Hashable, Any] = {}
        """What has been worked out from the ground and the tables, which the clock leaves alone."""
        self.actor: Figure | None = None
        """If this world is made of what one player's character knows, that character."""

    def is_like(self, other: "World") -> bool:
        return self.state == other.state

    @property
    def scene(self) -> Scene:
        return self.state.scene

    @property
    def figures(self) -> Iterable[Figure]:
        return self.state.figures.values()

    @property
    def party(self) -> list[Figure]:
        return [figure for figure in self.figures if figure.is_pc]

    @property
    def players_away(self) -> list[Figure]:
        """The player characters who have been left in paused scenes."""
        return [each.figure for each in self.state.away.values() if each.figure.is_pc]

    @property
    def players(self) -> list[Figure]:
        return self.party + self.players_away

    @property
    def terrain(self) -> Terrain:
        return self.atlas(self.scene.terrain) if self.scene.terrain else _BARE_GROUND

    def named(self, identifier: int) -> Figure | Place:
        return self.state.figures.get(identifier) or self.scene.places[identifier]

    def place_of(self, thing: Figure | Place) -> Place | None:
        if isinstance(thing, Place):
            return thing
        if thing.here.place is None or thing.here.outside:
            return None
        return self.scene.places[thing.here.place]

    def switch(self, name: str) -> str:
        return self.state.switches.get(name) or self.ruleset.defaults[name]


class Journal(Protocol):
    """What a command may look up in the save, beyond the present state."""

    @property
    def seq(self) -> int: ...
    @property
    def undo_top(self) -> int: ...
    @property
    def redo_top(self) -> int: ...
    def entry(self, seq: int) -> Entry: ...
    def paused_scene(self, key: str) -> PausedScene: ...
    def terrain(self, key: str) -> Terrain: ...


class Foreseen(Exception):
    """Ends a previewed command at the point where it would throw dice."""

    def __init__(self, rolls: Sequence[Roll], lines: list[str]) -> None:
        self.rolls = list(rolls)
        self.lines = lines


class Play(World):
    """The state is a copy: it is thrown away if the command is refused or only previewed."""

    def __init__(
        self, state: State, dice: Dice, journal: Journal, previewing: bool, number: int = 0
    ) -> None:
        """`number` is that of the entry being made; by default the next."""
        super().__init__(
            state, lambda key: self.terrains.get(key) or journal.terrain(key), journal.paused_scene
        )
        self.terrains: dict[str, Terrain] = {}
        """Those that this command has made, by their keys."""
        self.sketch = Sketch()
        self.number = number or journal.seq + 1
        self.dice = dice
        self.previewing = previewing
        self.journal = journal
        self.paused: dict[str, PausedScene] = {}
        """Scenes that this command has paused, by their keys."""
        self.files: dict[Path, bytes] = {}
        """What the referee asked to have written, outside the save."""
        self.prepared: dict[Hashable, Any] = {}
        """The results of the slow work that it asked for by raising `Unprepared`, by their keys."""
        self.events: list[Event] = []
        self.unlogged: list[Roll] = []
        """Rolls that were made unasked, and changed nothing."""
        self.remarks: list[str] = []
        """Said to the referee, and not logged."""
        self.fields: dict[str, Any] = {}
        """Added to the command's JSON result."""
        self.needs_referee = False
        self.interruption: Interruption | None = None
        self.ticks_passed = 0
        self._rolls = self._terms = 0
        self.only_looking = False
        """The command is a question, and leaves no entry."""
        self.meant: list[str | Named] = []
        self.imported: Any = None
        """What was read from a file, or picked from a list. If set beforehand, it is used again."""
        self.drafts: list[Entry] = []
        """Entries that the command drew up itself. Their patches replace any change to `state`."""
        # Built from the entry's number, so that no id returns after an undo.
        self._ids = count(self.number * _IDS_IN_ENTRY)

    def new_id(self) -> int:
        return next(self._ids)

    def draft(self, patches: list[Patch]) -> Entry:
        """Return the entry for what has been done, with all that it takes to run it again."""
        entry = draft(self.events, patches)
        entry.meant, entry.dice, entry.imported = self.meant, self.dice.cup.thrown, self.imported
        return entry

    def keep_paused(self, scene: PausedScene) -> str:
        """Return the key that the scene will be saved under."""
        self.paused[key := key_of(scene)] = scene
        return key

    def set_terrain(self, terrain: Terrain) -> None:
        pieces = sum(len(wall.points) - 1 for wall in terrain.walls)
        for number, most, what in (
            (pieces, limits.WALL_SEGMENTS, "straight pieces of wall"),
            (len(terrain.openings), limits.OPENINGS, "doors and windows"),
            (len(terrain.lamps), limits.LAMPS, "lamps"),
        ):
            if number > most:
                raise Refusal(f"A map has at most {most:,} {what}, and that makes {number:,}.")
        self.scene.terrain = None
        if terrain != _BARE_GROUND:
            self.scene.terrain = key = key_of(terrain)
            self.terrains[key] = terrain
        ids = {opening.id for opening in terrain.openings}
        self.scene.doors = {door: state for door, state in self.scene.doors.items() if door in ids}

    def foresee(self, rolls: Sequence[Roll], describe: Callable[[], list[str]]) -> None:
        """Call with the odds worked out and before any dice; a preview ends here."""
        if self.previewing:
            raise Foreseen(rolls, describe())

    def log(
        self,
        kind: EventKind,
        text: str,
        *about: Figure | Place,
        rolls: Iterable[Roll] = (),
        told: Mapping[int, str] | None = None,
        secret: bool = False,
        alert: bool = False,
    ) -> None:
        """Record an event. With `alert`, it is one that `next event` stops for."""
        ids = list(dict.fromkeys(thing.id for thing in about))
        event = Event(kind, list(self.scene.clock), text, ids, list(rolls), secret)
        event.time = self.state.time
        event.told |= told or {}
        if PARTY in event.told:
            event.told |= {absent.id: "" for absent in self.players_away}
        self.count_rolls(event.rolls)
        self.events.append(event)
        self.needs_referee |= alert

    def forget_events(self) -> None:
        """For a scratch copy, which saves nothing and so may run for any length of time."""
        self.events, self.unlogged, self._rolls, self._terms = [], [], 0, 0

    def count_rolls(self, rolls: Sequence[Roll]) -> None:
        """Refuse a command whose entry would be too big to save, before it fills the memory."""
        self._rolls += len(rolls)
        self._terms += sum(len(roll.parts) for roll in rolls)
        if self._rolls > limits.ROLLS_IN_COMMAND:
            excess = f"{limits.ROLLS_IN_COMMAND:,} rolls"
        elif self._terms > limits.TERMS_IN_COMMAND:
            excess = f"{limits.TERMS_IN_COMMAND:,} modifiers"
        else:
            return
        raise Refusal(
            f"That would take over {excess}, the most for one command: "
            "take fewer steps at a time, or have fewer acting or listening."
        )


def scratch_copy(world: World, dice: Dice, journal: Journal, previewing: bool) -> Play:
    """Return a play for trying things out, whose figures, doors, ranges and noises are its own."""
    scene = world.scene
    figures, noises = msgspec.convert(
        msgspec.to_builtins((world.state.figures, scene.noises)),
        tuple[dict[int, Figure], list[Noise]],
    )
    scene = replace(
        scene,
        noises=noises,
        charges=[replace(charge) for charge in scene.charges],
        places=dict(scene.places),
        ranges=dict(scene.ranges),
        doors=dict(scene.doors),
    )
    play = Play(replace(world.state, scene=scene, figures=figures), dice, journal, previewing)
    play.atlas, play.book, play.deadline = world.atlas, world.book, world.deadline
    play.actor = world.actor and figures[world.actor.id]
    return play
