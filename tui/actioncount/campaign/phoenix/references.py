"""The fields that only Phoenix Command reads, and what each of them may name."""

from collections.abc import Container, Iterator
from functools import partial

from actioncount.campaign import tasks
from actioncount.campaign.phoenix.fire import cover
from actioncount.campaign.phoenix.kit import gear, weapons
from actioncount.campaign.phoenix.ranges import range_ends
from actioncount.campaign.play import World
from actioncount.campaign.records.attacks import Aim, Attack, Charge, Throw
from actioncount.campaign.records.base import Chore
from actioncount.campaign.records.context import Context
from actioncount.campaign.records.moves import DEFAULT_POSTURE, Move, Shift, Walk
from actioncount.campaign.records.senses import DEFAULT_AMBIENT
from actioncount.campaign.records.trials import PercentileSide
from actioncount.campaign.records.wounds import Aid
from actioncount.campaign.references import drop_from, rows, within
from actioncount.campaign.state import AnyTask, Figure
from actioncount.campaign.system import Reference
from actioncount.geometry import hexes, regions
from actioncount.rules.phoenix import armoury, catalog, explosives
from actioncount.rules.phoenix.actions import IMPULSES_IN_PHASE
from actioncount.rules.phoenix.weapons import find as find_weapon


def references(world: World) -> Iterator[Reference]:
    scene = world.scene
    present = world.state.figures.keys() | scene.places.keys()
    yield Reference("scene.clock", scene.clock[1], range(1, IMPULSES_IN_PHASE + 1))
    yield from rows(world, "scene.light", catalog.VISIBILITY, *scene.light)
    if scene.ambient not in ("", DEFAULT_AMBIENT):
        yield from rows(world, "scene.ambient", catalog.BACKGROUND, scene.ambient)
    for number, place in scene.places.items():
        field = f"scene.places.{number}"
        yield from rows(world, f"{field}.barriers", catalog.BARRIER, *place.barriers)
        yield from rows(world, f"{field}.backgrounds", catalog.BACKGROUND, *place.backgrounds)
        yield from rows(world, f"{field}.wall", catalog.WALL, place.wall or None)
        yield from rows(world, f"{field}.ground", catalog.MOVE, *place.ground)
        yield from rows(world, f"{field}.light", catalog.VISIBILITY, *place.light)
        if area := place.area:
            is_sound = (
                area.radius >= 0
                and area.size > 0
                and area.hex in area
                and hexes.is_on_grid(area.hex)
            )
            yield Reference(f"{field}.area", str(area), [str(area)] if is_sound else [])
    for kind, cells in world.state.defined.get(catalog.WALL.name, {}).items():
        yield from rows(world, f"wall {kind}: sound", catalog.BARRIER, cells.get("sound") or None)
        yield from rows(
            world, f"wall {kind}: crossing", catalog.ACTION, cells.get("crossing") or None
        )
    for key in scene.ranges:
        if not all(map(str.isdecimal, key.split("-"))) or key.count("-") != 1:
            yield Reference("scene.ranges", key, ())
            continue
        for end in range_ends(key):
            yield Reference("scene.ranges", end, present, partial(scene.ranges.pop, key, None))
    for noise in scene.noises:
        forget = partial(drop_from, scene.noises, noise)
        yield Reference("scene.noises.source", noise.source, present, forget)
        yield from rows(world, "scene.noises.sound", catalog.SOUND, noise.sound)
        yield from _context(world, "scene.noises.context", noise.context)
    for charge in scene.charges:
        yield Reference(
            "scene.charges.anchor",
            charge.anchor,
            present,
            partial(drop_from, scene.charges, charge),
        )
        forget = partial(setattr, charge, "place", None)
        yield Reference("scene.charges.place", charge.place, scene.places, forget)
        yield from _explosive(world, "scene.charges", charge)
    for figure in world.figures:
        yield from within(figure, _figure_references(world, figure, present))


def _context(world: World, field: str, context: Context) -> Iterator[Reference]:
    yield from rows(world, f"{field}.light", catalog.VISIBILITY, *context.light)
    yield from rows(world, f"{field}.stance", catalog.STANCE, *context.stance)
    yield from rows(world, f"{field}.posture", catalog.SIZE, context.posture)


def _figure_references(
    world: World, figure: Figure, present: Container[int]
) -> Iterator[Reference]:
    here, figures = figure.here, world.state.figures
    yield Reference(
        "here.place", here.place, world.scene.places, partial(setattr, here, "place", None)
    )
    for source in here.heard:
        yield Reference("here.heard", source, present, partial(here.heard.pop, source))
    posture = None if here.posture == DEFAULT_POSTURE else here.posture
    yield from rows(world, "here.posture", catalog.SIZE, posture, here.cover)
    yield from rows(world, "here.light", catalog.VISIBILITY, *here.light)
    yield from rows(world, "here.stance", catalog.STANCE, *here.stance)
    yield from rows(world, "here.report", catalog.SOUND, here.report)
    yield from rows(world, "here.sounds", catalog.SOUND, *(each.sound for each in here.sounds))
    for seen in (*here.last_seen.values(), *(gone.last_seen for gone in here.departed.values())):
        yield from rows(world, "here.last_seen", catalog.SIZE, seen.posture, seen.cover)
    if unshown := here.unshown:
        before = unshown.before
        yield from rows(world, "here.unshown", catalog.SIZE, before.posture, before.cover)
    for die in here.spot_dice.values():
        yield Reference("here.spot_dice", die.value, range(100))
    for explored in here.explored.values():
        yield Reference("here.explored.hexes", _is_region(explored.hexes), (True,))
    yield from _kit_references(world, figure)
    if figure.wounds:
        yield Reference("wounds.care", figure.wounds.care, catalog.CARE)
    if here.attempt:
        forget = partial(setattr, here, "attempt", None)
        yield Reference("here.attempt.target", here.attempt.target, figures, forget)
        yield from _context(world, "here.attempt.context", here.attempt.context)
    for side in (side for trial in here.trials for side in trial.sides):
        if isinstance(side, PercentileSide):
            yield from _context(world, "here.trials.context", side.context)
            keys = [stat.key for stat in world.ruleset.stats]
            yield Reference("here.trials.stat", side.stat or None, keys)
    for task in here.tasks:
        yield from _task_references(world, figure, task, present)


def _task_references(
    world: World, figure: Figure, task: AnyTask, present: Container[int]
) -> Iterator[Reference]:
    if isinstance(task, Shift | Move | Walk):
        yield from rows(world, "here.tasks.posture", catalog.SIZE, task.posture)
    if isinstance(task, Move):
        yield Reference("here.tasks.lead", task.lead, range(task.cost))
        yield Reference("here.tasks.goal", task.goal, present, partial(setattr, task, "goal", None))
    if isinstance(task, Walk):
        yield Reference("here.tasks.done", task.done, range(len(task.steps)))
        yield Reference("here.tasks.costs", len(task.costs), (len(task.steps),))
        yield Reference("here.tasks.cost", task.cost, (task.lead + sum(task.costs),))
        yield Reference("here.tasks.round", len(set(task.round)) == 1, (False,))
        yield from rows(world, "here.tasks.going", catalog.MOVE, *task.going)
    if isinstance(task, Move | Walk):
        yield from rows(world, "here.tasks.hampered", catalog.MOVE, *task.hampered)
    if isinstance(task, Attack):
        yield from _attack_references(world, figure, task, present)
    if isinstance(task, Aid):
        forget = partial(tasks.discard, figure, task)
        yield Reference("here.tasks.patient", task.patient, world.state.figures, forget)
        yield Reference("here.tasks.care", task.care or None, catalog.CARE)


def _known(field: str, name: str | None, row: object) -> Reference:
    return Reference(field, name, (name,) if row else ())


def _kit_references(world: World, figure: Figure) -> Iterator[Reference]:
    for arms in weapons.all_arms(figure):
        yield _known("arms.weapon", arms.weapon, weapon := find_weapon(world.book, arms.weapon))
        if weapon and arms.load:
            yield Reference("arms.load", arms.load, weapon.loads)
    yield from rows(world, "worn", armoury.ARMOUR, *figure.worn)
    yield from (_known("carried", name, gear.item(world, name)) for name in figure.carried)
    if behind := figure.here.behind:
        yield _known("here.behind", behind, cover.row_named(world, behind))


def _explosive(world: World, field: str, holder: Throw | Charge) -> Iterator[Reference]:
    yield _known(
        f"{field}.explosive", holder.explosive, explosives.find(world.book, holder.explosive)
    )
    yield from rows(world, f"{field}.setting", armoury.CONCUSSION, *holder.setting)
    yield Reference(f"{field}.hex", bool(holder.hex or holder.anchor), (True,))


def _attack_references(
    world: World, figure: Figure, task: Attack, present: Container[int]
) -> Iterator[Reference]:
    figures, forget = world.state.figures, partial(_lose_target, figure, task)
    yield from _context(world, "here.tasks.context", task.context)
    if isinstance(task, Throw):
        yield Reference("here.tasks.anchor", task.anchor, present, forget)
        yield from _explosive(world, "here.tasks", task)
        yield from rows(world, "here.tasks.mark", armoury.MARK, task.mark)
        return
    yield Reference(
        "here.tasks.target", task.subject, figures if weapons.all_arms(figure) else (), forget
    )
    if isinstance(task, Aim):
        yield Reference("here.tasks.stretch", bool(task.target or task.stretch), (True,))
        for other in task.others:
            yield Reference(
                "here.tasks.others", other, figures, partial(drop_from, task.others, other)
            )


def _lose_target(attacker: Figure, attack: Attack) -> None:
    """A shot that has gone off still takes this count's action."""
    tasks.discard(attacker, attack)
    if attack.fired:
        attacker.here.tasks.insert(0, Chore("fire", attack.cost, attack.paid, attack.secret))


def _is_region(text: str) -> bool:
    try:
        return bool(regions.from_text(text))
    except ValueError:
        return False
