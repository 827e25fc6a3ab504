"""Every field of a state that names something else.

The one list serves both to check a save and to tidy up after a figure or a place has gone.
"""

from collections.abc import Iterator
from contextlib import suppress
from functools import partial
from typing import TypeVar

from msgspec.structs import replace

from actioncount.campaign.play import World
from actioncount.campaign.state import Figure
from actioncount.campaign.system import Reference, system_of
from actioncount.errors import Refusal
from actioncount.rules.tables import Table

T = TypeVar("T")


def rows(world: World, field: str, table: Table, *names: str | None) -> Iterator[Reference]:
    """Refer to a table's rows. The table is loaded only if a row is named."""
    return (Reference(field, name, world.book[table]) for name in names if name is not None)


def within(figure: Figure, own: Iterator[Reference]) -> Iterator[Reference]:
    """Pass on a figure's broken references, with the figure named in each."""
    for reference in own:
        if reference.is_broken:
            yield replace(
                reference, field=f"figures.{figure.id} ({figure.name}): {reference.field}"
            )


def drop_from(items: list[T], item: T) -> None:
    with suppress(ValueError):  # An earlier reference may have dropped it already.
        items.remove(item)


def broken(world: World) -> Iterator[Reference]:
    return (reference for reference in _references(world) if reference.is_broken)


def forget_missing(world: World) -> None:
    """Drop every mention of a figure or place that is no longer in the scene."""
    for reference in list(broken(world)):
        if reference.forget:
            reference.forget()


def _references(world: World) -> Iterator[Reference]:
    switches = world.ruleset.switches
    for name, setting in world.state.switches.items():
        yield Reference(
            f"switches.{name}", setting, switches[name].choices if name in switches else ()
        )
    for key, away in world.state.away.items():
        yield Reference(f"away.{key}.figure.id", away.figure.id, {key} - world.state.figures.keys())
        yield Reference(f"away.{key}.scene", away.scene, world.state.paused)
    for key, place in world.scene.places.items():
        yield Reference(f"scene.places.{key}.id", place.id, (key,))
    for key, figure in world.state.figures.items():
        yield Reference(f"figures.{key} ({figure.name}): id", figure.id, (key,))
        yield from within(figure, _figure_references(world, figure))
    yield from system_of(world).references(world)


def _figure_references(world: World, figure: Figure) -> Iterator[Reference]:
    here, figures, system = figure.here, world.state.figures, system_of(world)
    ranges = {stat.key: range(stat.low, stat.high + 1) for stat in world.ruleset.stats}
    for key, value in figure.stats.items():
        yield Reference(f"stats.{key}", int(value), ranges.get(key, ()))
    for skill, level in figure.skills.items():
        yield Reference(f"skills.{skill}", level, range(world.ruleset.highest_level + 1))
    for other in here.knows:
        yield Reference("here.knows", other, figures, partial(here.knows.pop, other))
    for other in here.seen_down:
        yield Reference("here.seen_down", other, figures, partial(drop_from, here.seen_down, other))
    for other in here.sees:
        yield Reference("here.sees", other, figures, partial(drop_from, here.sees, other))
    for field in ("last_seen", "contacts", "spot_dice"):
        for other in (by_figure := getattr(here, field)):
            yield Reference(f"here.{field}", other, figures, partial(by_figure.pop, other))
    for asked in here.asked:
        yield Reference(
            "here.asked.target", asked.target, figures, partial(drop_from, here.asked, asked)
        )
        yield Reference("here.asked.odds.parts", asked.odds and bool(asked.odds.parts), (True,))
    for trial in here.trials:
        forget = partial(drop_from, here.trials, trial)
        yield Reference("here.trials.who", trial.sides[0].who, (figure.id,))
        yield Reference("here.trials.other", trial.other, figures, forget)
        yield Reference("here.trials.every", trial.every, world.ruleset.periods)
        for side in trial.sides:
            own_sort = (system.trial_rule.side_type.__name__,)
            yield Reference("here.trials.type", type(side).__name__, own_sort)
    for task in here.tasks:
        yield Reference("here.tasks.paid", task.paid, range(task.cost))
        yield Reference(
            "here.tasks.type", type(task).__name__, [t.__name__ for t in system.task_types]
        )
    if here.tasks:
        try:
            system.require_actions(world, figure)
        except Refusal:
            yield Reference("combat_actions", figure.combat_actions, ())
