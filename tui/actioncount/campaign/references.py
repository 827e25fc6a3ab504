"""Every field of a state that names something else, and what it may name."""

from collections.abc import Container, Iterator
from typing import Any

from actioncount.campaign.play import World
from actioncount.campaign.state import Context, Figure
from actioncount.errors import Refusal
from actioncount.rules.phoenix.sight import STANDING
from actioncount.rules.phoenix.sound import DEFAULT_AMBIENT

Reference = tuple[str, Any, Container[Any]]
"""A field, its value, and the values that it may take."""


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


def references(world: World) -> Iterator[Reference]:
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
    for asked in here.asked:
        yield "here.asked.target", asked.target, figures
        yield "here.asked.odds.parts", asked.odds and bool(asked.odds.parts), (True,)
    for check in filter(None, [t.check for t in here.tasks] + [a.check for a in here.asked]):
        yield from _rows(world, "a check's difficulty", "difficulty", check.difficulty)
        yield from _rows(world, "a check's helper_difficulty", "help", check.helper_difficulty)
    if here.tasks:
        try:
            system.require_actions(world, figure)
        except Refusal:
            yield "combat_actions", figure.combat_actions, ()
