"""Reading a stored state, and naming the field at fault if it was edited wrongly."""

from collections.abc import Container, Iterator
from typing import Any

import msgspec

from actioncount.campaign.entry import Entry
from actioncount.campaign.patch import Plain, from_plain
from actioncount.campaign.play import World
from actioncount.campaign.state import Context, Figure, PausedScene, State
from actioncount.errors import Refusal
from actioncount.rules.phoenix.sight import STANDING
from actioncount.rules.phoenix.sound import DEFAULT_AMBIENT
from actioncount.rules.tables import Table

Reference = tuple[str, Any, Container[Any]]
"""A field, its value, and the values that it may take."""

_YEAR_9000 = 221_845_392_000


class Flaw(Exception):
    """A stored state makes no sense. The message names the field."""


def read_state(plain: Plain) -> State:
    try:
        state = from_plain(plain)
    except msgspec.ValidationError as error:
        raise Flaw(_locate(plain, error)) from error
    check(state)
    return state


def _locate(plain: Plain, error: msgspec.ValidationError) -> str:
    """msgspec does not say which key of a mapping was at fault."""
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
    if len(clock) != len(world.system.start) or clock[1:2] > [4]:
        raise Flaw(f"scene.clock: {clock} is not a time in {world.system.title}")
    for field, value, allowed in _references(world):
        if value is not None and value not in allowed:
            raise Flaw(f"{field}: {value!r} is out of range, or names nothing in this campaign")


def check_paused(paused: PausedScene, state: State) -> None:
    """Check a paused scene as far as can be done before the party returns to it."""
    stand_ins = {key: Figure(key, "a player character", "pc", "") for key in paused.party}
    check(msgspec.structs.replace(state, scene=paused.scene, figures=stand_ins | paused.figures))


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
    for event in entry.events:
        if not event.at:
            return "an event's `at` is empty"
        for roll in event.rolls:
            if not roll.parts:
                return "a roll's `parts` is empty"
            if roll.roll is None and not roll.dice:
                return "a roll has neither `roll` nor `dice`"
    return None


def _check_definitions(world: World) -> None:
    tables = {table.name: table for table in world.system.tables}
    for name, rows in world.state.defined.items():
        for row, cells in rows.items():
            try:
                if name not in tables or not row or not cells.keys() <= tables[name].columns.keys():
                    raise Refusal("no such table, row or column")
                _check_row(tables[name], row, world.book[tables[name]][row].cells)
            except Refusal as error:
                raise Flaw(f"defined.{name}.{row}: {error}") from error


def _check_row(table: Table, row: str, cells: Any) -> None:
    if table.key and table.key.check(row, table.key_column) != row:
        raise Refusal("write the row's number plainly")
    for column, cell in table.columns.items():
        if (cells[column] or not cell.optional) and cell.check(cells[column], column) != cells[
            column
        ]:
            raise Refusal(f"{column} should read {cell.check(cells[column], column)}")


class _RowsOf:
    """The row names of a table, which is loaded only if something refers to it."""

    def __init__(self, world: World, name: str) -> None:
        self._rows = (world.book[t] for t in world.system.tables if t.name == name)

    def __contains__(self, row: object) -> bool:
        return any(str(row) in rows for rows in self._rows)


def _rows(world: World, field: str, table: str, *names: str | None) -> Iterator[Reference]:
    return ((field, name, _RowsOf(world, table)) for name in names if name is not None)


def _context(world: World, field: str, context: Context) -> Iterator[Reference]:
    yield from _rows(world, f"{field}.light", "visibility", *context.light)
    yield from _rows(world, f"{field}.stance", "stance", *context.stance)
    yield from _rows(world, f"{field}.posture", "size", context.posture)


def _references(world: World) -> Iterator[Reference]:
    scene, switches = world.scene, world.system.switches
    present = world.state.figures.keys() | scene.places.keys()
    for name, setting in world.state.switches.items():
        yield f"switches.{name}", setting, switches[name].choices if name in switches else ()
    yield from _rows(world, "scene.light", "visibility", *scene.light)
    if scene.ambient not in ("", DEFAULT_AMBIENT):
        yield from _rows(world, "scene.ambient", "background", scene.ambient)
    for key, place in scene.places.items():
        yield f"scene.places.{key}.id", place.id, (key,)
        yield from _rows(world, f"scene.places.{key}.barriers", "barrier", *place.barriers)
        yield from _rows(world, f"scene.places.{key}.backgrounds", "background", *place.backgrounds)
    ids = set(map(str, present))
    yield from (("scene.ranges", end, ids) for key in scene.ranges for end in key.split("-"))
    for noise in scene.noises:
        yield "scene.noises.source", noise.source, present
        yield from _rows(world, "scene.noises.sound", "sound", noise.sound)
        yield from _context(world, "scene.noises.context", noise.context)
    for key, figure in world.state.figures.items():
        for field, value, allowed in _figure_references(world, figure, key):
            yield f"figures.{key} ({figure.name}): {field}", value, allowed


def _figure_references(world: World, figure: Figure, key: int) -> Iterator[Reference]:
    here, figures, places, system = (
        figure.here,
        world.state.figures,
        world.scene.places,
        world.system,
    )
    ranges = {stat.key: range(stat.low, stat.high + 1) for stat in system.stats}
    yield "id", figure.id, (key,)
    yield from ((f"stats.{k}", int(value), ranges.get(k, ())) for k, value in figure.stats.items())
    levels = range(system.highest_level + 1)
    yield from ((f"skills.{skill}", level, levels) for skill, level in figure.skills.items())
    for skill, held in figure.withheld.items():
        yield from ((f"withheld.{skill}.awards", n, range(10**9)) for n in held.awards.values())
    yield "here.place", here.place, places
    yield from (("here.knows", other, figures) for other in here.knows)
    posture = None if here.posture == STANDING else here.posture
    yield from _rows(world, "here.posture", "size", posture, here.cover)
    yield from _rows(world, "here.light", "visibility", *here.light)
    yield from _rows(world, "here.stance", "stance", *here.stance)
    yield from _rows(world, "here.report", "sound", here.report)
    if figure.arms:
        yield from _rows(world, "arms.weapon", "weapon", figure.arms.weapon)
    if here.attempt:
        yield "here.attempt.target", here.attempt.target, figures
        yield from _context(world, "here.attempt.context", here.attempt.context)
    for task in here.tasks:
        yield "here.tasks.paid", task.paid, range(task.cost)
        yield "here.tasks.place", task.place, places
        yield from _rows(world, "here.tasks.posture", "size", task.posture)
        if task.shot:
            yield "here.tasks.shot.target", task.shot.target, figures if figure.arms else ()
            yield from _context(world, "here.tasks.shot.context", task.shot.context)
        if check := task.check:
            yield from _rows(world, "here.tasks.check", "difficulty", check.difficulty)
            yield from _rows(world, "here.tasks.check", "help", check.helper_difficulty)
    if here.tasks:
        try:
            system.require_actions(world, figure)
        except Refusal:
            yield "combat_actions", figure.combat_actions, ()
