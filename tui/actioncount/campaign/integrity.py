"""Reading a stored state, and naming the field at fault if it was edited wrongly."""

from collections.abc import Mapping

import msgspec

from actioncount.campaign import references
from actioncount.campaign.entry import Entry
from actioncount.campaign.patch import Patch, Plain, apply, from_plain
from actioncount.campaign.play import World
from actioncount.campaign.state import Figure, PausedScene, State
from actioncount.errors import Refusal
from actioncount.rules.tables import Table

_YEAR_9000 = 221_845_392_000


class Flaw(Exception):
    """A stored state makes no sense. The message names the field."""


def patched(plain: Plain, patches: list[Patch]) -> tuple[Plain, State]:
    """Apply stored patches, which may be damaged, and check the state that they lead to."""
    try:
        plain = apply(plain, patches)
        return plain, read_state(plain)
    except (LookupError, TypeError, AttributeError) as error:
        raise Flaw(str(error)) from error


def read_state(plain: Plain) -> State:
    try:
        state = from_plain(plain)
    except msgspec.ValidationError as error:
        raise Flaw(_locate(plain, error)) from error
    check(state)
    return state


def _locate(plain: Plain, error: msgspec.ValidationError) -> str:
    """Name the figure at fault, since msgspec does not say which key of a mapping it was."""
    figures = plain.get("figures")
    for key, figure in figures.items() if isinstance(figures, dict) else ():
        try:
            msgspec.convert(figure, Figure, str_keys=True)
        except msgspec.ValidationError as inner:
            name = figure.get("name") if isinstance(figure, dict) else None
            return f"figures.{key} ({name}): {inner}"
    return str(error)


def check(state: State) -> None:
    world = World(state)
    _check_definitions(world)
    clock = state.scene.clock
    if len(clock) != len(world.ruleset.periods):
        raise Flaw(f"scene.clock: {clock} is not a time in {world.ruleset.title}")
    for each in references.broken(world):
        raise Flaw(
            f"{each.field}: {each.value!r} is out of range, or names nothing in this campaign"
        )


def require_sound(state: State, otherwise: str) -> None:
    """For what comes from a paused scene: never save a state that would not open again."""
    try:
        check(state)
    except Flaw as flaw:
        raise Refusal(f"{otherwise} as things stand: {flaw}.") from flaw


def check_paused(paused: PausedScene, state: State) -> None:
    """Check a paused scene as far as can be done before the party returns to it."""
    stand_ins = {key: Figure(key, "a player character", "pc", "") for key in paused.party}
    figures = stand_ins | paused.figures
    check(msgspec.structs.replace(state, scene=paused.scene, figures=figures, away={}))


def entry_flaw(entry: Entry) -> str | None:
    """Name a field that would trip up undo, or whatever shows the log."""
    if not entry.at:
        return "`at` is empty"
    if not 0 <= entry.when < _YEAR_9000:
        return "`when` is out of range"
    if not 0 <= entry.beneath < entry.seq:
        return "`beneath` must name an earlier entry"
    if not (0 <= entry.undoes < entry.seq and 0 <= entry.redoes < entry.seq):
        return "`undoes` and `redoes` must name earlier entries"
    if (
        not all(0 < seq < entry.seq for seq in entry.replaces)
        or not 0 <= entry.stands_for < entry.seq
    ):
        return "`replaces` and `stands_for` must name earlier entries"
    if not 0 <= entry.replays <= len(entry.replaces):
        return "`replays` can't be more than the entries replaced"
    for event in entry.events:
        if not event.at:
            return "an event's `at` is empty"
        for roll in event.rolls:
            if not roll.parts:
                return "a roll's `parts` is empty"
            if not roll.dice_text:
                return "a roll has neither `roll` nor `dice`"
    return None


def _check_definitions(world: World) -> None:
    tables = {table.name: table for table in world.ruleset.tables}
    for name, rows in world.state.defined.items():
        for row, cells in rows.items():
            try:
                if name not in tables or not row or not cells.keys() <= tables[name].columns.keys():
                    raise Refusal("no such table, row or column")
                _check_row(tables[name], row, world.book[tables[name]][row].cells)
            except Refusal as error:
                raise Flaw(f"defined.{name}.{row}: {error}") from error


def _check_row(table: Table, row: str, cells: Mapping[str, str]) -> None:
    if table.key and table.key.check(row, table.key_column) != row:
        raise Refusal("write the row's number plainly")
    for column, cell in table.columns.items():
        text = cells[column]
        if (text or not cell.optional) and (proper := cell.check(text, column)) != text:
            raise Refusal(f"{column} should read {proper}")
