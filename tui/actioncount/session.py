"""The one door to a campaign, for the screen, scripts and seats alike."""

import time
from collections.abc import Callable, Hashable, Iterable, Mapping
from contextlib import suppress
from copy import copy
from functools import cached_property, partial
from pathlib import Path
from random import Random
from typing import TYPE_CHECKING, Any, NamedTuple

import msgspec
from msgspec import Struct

from actioncount import SystemName
from actioncount.campaign import integrity, patch
from actioncount.campaign.deadline import NEVER, Deadline, TooSlow, Unprepared
from actioncount.campaign.entry import Entry
from actioncount.campaign.play import Foreseen, Play, World
from actioncount.campaign.records.base import Moment
from actioncount.campaign.state import MAP_FIELDS
from actioncount.campaign.system import system_of
from actioncount.errors import Interruption, Lacking, Refusal, SaveError
from actioncount.rules.dice import Cup, Dice
from actioncount.rules.roll import Roll
from actioncount.storage import library
from actioncount.storage.history import patched
from actioncount.storage.store import Store
from actioncount.text import clean

if TYPE_CHECKING:
    from actioncount.commands.parser.language import Hint, Language

Action = Callable[[Play], None]

# A script's commands share one write for this long, and none is acknowledged before it.
_BATCH_SECONDS = 0.05


class Result(Struct):
    ok: bool
    lines: list[str]
    clock: list[int]
    rolls: list[Roll] = []
    fields: dict[str, Any] = {}
    entry: Entry | None = None
    """The command's first entry; None if nothing changed."""
    remarks: list[str] = []
    """The lines that are not in the log."""
    saved: bool = True
    """False if the save itself failed: then none of the lines that shared the write was kept."""
    lacking: Lacking | None = None
    """The refusal, if it was for want of a figure that could be asked for."""
    interruption: Interruption | None = None

    @property
    def text(self) -> str:
        return "\n".join(self.lines)

    def as_json(self) -> dict[str, Any]:
        blank = {"needs": None, "roll": None, "success": None, "margin": None}
        rolls = [blank | msgspec.to_builtins(roll) for roll in self.rolls]
        return {
            "ok": self.ok,
            "text": self.text,
            "clock": self.clock,
            "rolls": rolls,
            **self.fields,
        }


class _Change(NamedTuple):
    """What a command has done, before it is saved."""

    play: Play
    drafts: list[Entry]
    after: patch.Plain
    world: World
    lines: list[str]


class _Ahead(NamedTuple):
    line: str
    before: patch.Plain
    change: _Change
    random: Random
    """As the line's dice left it."""


class Session:
    def __init__(
        self, folder: Path, seed: int | None = None, now: Callable[[], float] = time.time
    ) -> None:
        self.store = Store(folder)
        self.name = clean(folder.name)
        self._random, self._now = Random(seed), now
        self._seen: tuple[object, World] | None = None
        self._ahead: _Ahead | None = None
        self._prepared: dict[Hashable, object] = {}

    @cached_property
    def language(self) -> "Language":
        # Loaded on first use: reading a campaign, or drawing its first frame, needs no verbs.
        from actioncount.commands.parser.language import language_of

        return language_of(self.world.state.system)

    @property
    def world(self) -> World:
        """The present state, for reading only."""
        state = self.store.head.state
        if self._seen is None or self._seen[0] is not state:
            self._seen = (
                state,
                World(self.store.state_to_read(), self.store.terrain, self.store.paused_scene),
            )
        return self._seen[1]

    def world_after(self, seq: int) -> World:
        """Return the state as that entry left it."""
        return World(self.store.history.state_after(seq), self.store.terrain)

    def mapped_world_after(self, seq: int) -> World | None:
        """As `world_after`, but quickly None for most scenes that have no map."""
        return self.world_after(seq) if self.store.history.may_store(seq, MAP_FIELDS) else None

    def refresh(self) -> bool:
        """Catch up with other writers; say whether anything had changed."""
        return self.store.refresh()

    def execute(self, line: str) -> Result:
        """Run one command. If the result is ok, it is on disk."""
        return self.execute_some([line])[0]

    def execute_some(self, lines: Iterable[str], keep_going: bool = True) -> list[Result]:
        """Run one or more of the lines, as many as fit in one write. The rest are not consumed."""
        return self._transact((partial(self._enter, line) for line in lines), keep_going)

    def perform(self, label: str, action: Action, by: str = "") -> Result:
        """Run something that is no typed line, as one undoable step."""
        return self._transact([partial(self._apply, label, action, by)], keep_going=True)[0]

    def preview(self, line: str, deadline: Deadline = NEVER) -> "Hint":
        """Say what the line would do, or what it still wants. Nothing changes.

        A line that can't be tried out by the deadline gets a hint of the kind "slow".
        """
        play = self._play(Random(0), previewing=True)
        play.deadline = deadline
        return self.language.preview(play, line)

    def work_ahead(self, line: str, deadline: Deadline) -> World | None:
        """Run a line that is likely to come next, and keep the outcome without saving it.

        If `execute` is then given that line, and nothing has been saved between, it has only to
        write. The dice are those that it would have thrown. Return the world that would follow.
        """
        if ready := self._worked_out(line):
            return ready.change.world
        before, random = self.store.head.state, copy(self._random)
        play = self._play(random)
        play.deadline = deadline
        with suppress(TooSlow):
            outcome = self._work_out(
                play, partial(self.language.run, line=line), may_write_files=False
            )
            # A file that it read might be edited before the line is entered.
            if isinstance(outcome, _Change) and not (play.files or play.imported):
                self._ahead = _Ahead(line, before, outcome, random)
                return outcome.world
        return None

    def complete(self, line: str) -> list[str]:
        """Return the whole lines that the last word could be completed to."""
        return self.language.complete(self.world, line)

    def _worked_out(self, line: str) -> _Ahead | None:
        ahead = self._ahead
        is_good = ahead and ahead.line == line and ahead.before is self.store.head.state
        return ahead if is_good else None

    def _enter(self, line: str) -> Result:
        if ready := self._worked_out(line):
            self._ahead, self._random = None, ready.random
            return self._append(ready.change, line, by="")
        return self._apply(line, partial(self.language.run, line=line))

    def _transact(self, steps: Iterable[Callable[[], Result]], keep_going: bool) -> list[Result]:
        results: list[Result] = []
        put_off = None
        try:
            with self.store.writing():
                deadline = time.monotonic() + _BATCH_SECONDS
                for step in steps:
                    try:
                        results.append(step())
                    except Unprepared as need:
                        put_off = partial(self._prepare_and_run, need, step)
                        break
                    # A full head is saved before it is sealed, so that no segment ever holds
                    # a command that was reported as not saved.
                    if self.store.full or time.monotonic() > deadline:
                        break
                    if not (keep_going or results[-1].ok):
                        break
        except SaveError as error:
            failure = self._refused(error)
            failure.saved = False
            return [failure]
        if warning := clean(self.store.warning):
            last = next(result for result in reversed(results) if result.entry)
            last.lines.append(warning)
            last.remarks.append(warning)
        return results + put_off() if put_off else results

    def _prepare_and_run(self, need: Unprepared, step: Callable[[], Result]) -> list[Result]:
        """Do a command's slow work without the lock, and then run it again on the newest state."""
        try:
            self._prepared[need.key] = need.work()
            return self._transact([step], keep_going=True)
        except Refusal as refusal:
            return [self._refused(refusal)]
        finally:
            self._prepared.clear()

    def _play(self, random: Random, previewing: bool = False) -> Play:
        state = patch.from_plain(self.store.head.state)
        play = Play(state, Dice(Cup(random)), self.store, previewing)
        play.prepared = self._prepared
        return play

    def _refused(self, refusal: Refusal) -> Result:
        lacking = refusal if isinstance(refusal, Lacking) else None
        return Result(False, [clean(str(refusal))], self.world.scene.clock, lacking=lacking)

    def _apply(self, line: str, action: Action, by: str = "") -> Result:
        self._ahead = None
        outcome = self._work_out(self._play(self._random), action, may_write_files=True)
        return self._append(outcome, line, by) if isinstance(outcome, _Change) else outcome

    def _work_out(self, play: Play, action: Action, may_write_files: bool) -> _Change | Result:
        """Return a result if there is nothing to save."""
        before, started = self.store.head.state, list(play.scene.clock)
        try:
            action(play)
            if may_write_files and play.files:
                from actioncount.storage import outfile

                for path, data in play.files.items():
                    outfile.write(path, data)
            lines = [event.text for event in play.events] + play.remarks
            if play.previewing or play.only_looking:
                return Result(True, lines, started, [], play.fields, None, lines)
            if drafts := play.drafts:
                patches = [each for entry in drafts for each in entry.patches]
                after, state = patched(before, patches, self.store.head.path)
            else:
                after, state = patch.to_plain(play.state), play.state
                drafts = [play.draft(patch.difference(before, after))]
                if play.paused:
                    integrity.require_sound(state, f"{state.scene.name} can't be resumed")
        except Foreseen as odds:
            return Result(True, odds.lines, started, odds.rolls, play.fields, None, odds.lines)
        except Refusal as refusal:
            return self._refused(refusal)
        # The panes may read this world before it is saved, while only the play has its new map.
        world = World(state, play.atlas, self.store.paused_scene)
        if state.scene.clock != started or play.ticks_passed or not lines:
            lines.append(system_of(world).clock_text(world))
        return _Change(play, drafts, after, world, lines)

    def _append(self, change: _Change, line: str, by: str) -> Result:
        play, drafts, after, world, lines = change
        entries = self._complete(drafts, after, clean(line).strip(), by)
        self.store.append(entries, after, play.paused, play.terrains)
        self._seen = (after, world)
        rolls = [roll for entry in entries for roll in entry.rolls] + play.unlogged
        return Result(
            True,
            lines,
            world.scene.clock,
            rolls,
            play.fields,
            entries[0],
            play.remarks,
            interruption=play.interruption,
        )

    def _complete(
        self, drafts: list[Entry], after: patch.Plain, command: str, by: str
    ) -> list[Entry]:
        """Give each draft its number, and say where and when it was typed."""
        state, now = self.store.head.state, int(self._now())
        for seq, entry in enumerate(drafts, self.store.seq + 1):
            is_whole = len(drafts) == 1 and not (entry.undoes or entry.redoes)
            before, state = state, after if is_whole else patch.apply(state, entry.patches)
            left, scene = before["scene"], state["scene"]
            entry.seq, entry.scene, entry.scene_number = seq, scene["name"], scene["number"]
            entry.at = (left if left["number"] == scene["number"] else scene)["clock"]
            entry.time = msgspec.convert(before.get("time"), Moment | None)
            if not entry.stands_for:
                entry.command, entry.when, entry.by = command, now, by
            if entry.undoes or entry.redoes:  # The state may have been edited by hand since.
                entry.patches = patch.difference(before, state)
        return drafts


def create(folder: Path, system: SystemName, switches: Mapping[str, str] | None = None) -> None:
    # Imported late, since opening a campaign needs neither.
    from actioncount.campaign.scenes import first_state
    from actioncount.storage import housetables

    state = first_state(system)
    state.switches |= switches or {}
    state.defined = housetables.read(folder.parent, system)
    try:
        integrity.check(state)
    except integrity.Flaw as flaw:
        path = housetables.path_of(folder.parent, system)
        raise SaveError(f"{path} is damaged: {flaw}. Mend it or delete it.") from flaw
    with library.creating(folder, state):
        pass
