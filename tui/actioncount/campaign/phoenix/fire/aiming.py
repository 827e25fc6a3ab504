"""A shot's accuracy, and queuing the actions that it takes."""

from msgspec.structs import replace

from actioncount.campaign import knowledge, tasks
from actioncount.campaign.effects import effect_parts
from actioncount.campaign.entry import time_text
from actioncount.campaign.geography import required_distance
from actioncount.campaign.phoenix.clock import counts
from actioncount.campaign.phoenix.fire.weapons import armament
from actioncount.campaign.phoenix.senses import situation
from actioncount.campaign.play import Play, World
from actioncount.campaign.state import Figure, Presence, Shot, Task
from actioncount.errors import Refusal
from actioncount.rules.phoenix import percentile, shots, sight
from actioncount.rules.phoenix.catalog import STANCE
from actioncount.rules.roll import Part, Roll
from actioncount.rules.working import odds_text
from actioncount.text import count, quoted


def hexes_to(world: World, shooter: Figure, shot: Shot) -> float:
    return shot.context.hexes or required_distance(world, shooter, world.named(shot.target))


def rounds_used(weapon: shots.Weapon, shot: Shot, rounds: int) -> int:
    """Return 0 if what is left is too little to fire."""
    if not shot.burst:
        return min(rounds, 1)
    return min(rounds, weapon.burst_rounds or 0) if rounds >= shots.SHORTEST_BURST else 0


def prepare(
    world: World, shooter: Figure, shot: Shot, aim: int, impulse: int, bursts_before: int
) -> Roll:
    """Work out a shot that goes off in the given impulse of a phase."""
    book, here, context = world.book, shooter.here, shot.context
    weapon, target = armament(world, shooter)[1], world.state.figures[shot.target]
    hexes = hexes_to(world, shooter, shot)
    speeds = (here.speed, situation.target_speed(target, context))
    useful, label = aim, f"aim {aim}"
    if impulses := shots.useful_impulses(book, hexes, *speeds):
        actions = counts.actions_of(world, shooter)
        cap = max(1, sum(actions[impulse - 1 - back] for back in range(impulses)))
        useful, label = (cap, f"aim {cap} of {aim}, moving") if cap < aim else (aim, label)
    stances = [book[STANCE][name] for name in dict.fromkeys([*here.stance, *context.stance])]
    conditions = [*stances, *situation.visibility_rows(world, shooter, context)]
    skill = situation.GUN_COMBAT
    parts = [
        percentile.skill_part(book, skill, shooter.skills.get(skill, 0)),
        Part(label, weapon.aim_modifier(useful), f"{weapon.row.name}, {weapon.row.source}"),
        sight.range_part(book, hexes),
        shots.stance_part(book, here.posture, here.braced),
        *(row.part() for row in conditions if shots.applies(row.name, useful, hexes)),
        *sight.movement_parts(book, hexes, *speeds),
        situation.size_part(world, target, context, "elevation" if shot.burst else "size"),
        *context.parts,
        *effect_parts(shooter, skill, situation.SIGHT, situation.SHOTS),
    ]
    if shot.burst and bursts_before:
        penalty = -bursts_before * (weapon.row.maybe("penalty") or 0)
        parts.append(Part(f"burst {bursts_before + 1} in a row", penalty, weapon.row.name))
    return percentile.prepare(
        book,
        "burst" if shot.burst else "shot",
        shooter.name,
        [part for index, part in enumerate(parts) if part.value or index < 3],
        skill=skill,
        target=target.name,
        column=percentile.SKILL_COLUMN if shot.burst else percentile.SINGLE_SHOT_COLUMN,
    )


def _foreseen(world: World, shooter: Figure, shot: Shot, aim: int) -> tuple[Roll, list[int]]:
    """Return the odds and the time of a shot put at the end of the queue."""
    future = replace(shooter.here)
    for task in future.tasks:
        future.bursts_in_row = future.bursts_in_row + 1 if task.shot and task.shot.burst else 0
        take_up_stance(future, task)
    actions = tasks.actions_queued(shooter) + tasks.is_studying(shooter) + aim
    when = counts.time_of_action(world, shooter, actions)
    return prepare(
        world, replace(shooter, here=future), shot, aim, when[1], future.bursts_in_row
    ), when


def take_up_stance(here: Presence, task: Task) -> None:
    if task.posture or task.hexes:
        here.posture, here.braced = task.posture or here.posture, False
    here.braced |= task.braces


def _aim_options(play: Play, shooter: Figure, shot: Shot, chosen: int | None) -> str:
    times = {int(actions) for actions in armament(play, shooter)[1].aim_times}
    options = []
    listed = play.fields.setdefault("aim_times", [])
    for aim in sorted(times | {chosen or 1}):
        roll, when = _foreseen(play, shooter, shot, aim)
        listed.append({"aim": aim, "needs": roll.needs, "chance": roll.chance, "ends": when})
        mark = "▸" if aim == chosen else ""
        options.append(f"{mark}{aim}: {roll.chance}% at {time_text(when)}".replace(" ", "\xa0"))
    return "Aim  " + "  ".join(options)


def _check_shot(play: Play, shooter: Figure, shot: Shot) -> None:
    tasks.require_able(shooter)
    play.system.require_actions(play, shooter)
    (arms, weapon), name = armament(play, shooter), quoted(shooter.name)
    if shot.target == shooter.id:
        raise Refusal(f"{shooter.name} is both shooter and target: name another.")
    if shot.burst and not weapon.burst_rounds:
        raise Refusal(f"The {arms.weapon} fires no bursts: use `shoot`.")
    rounds = arms.rounds
    for task in shooter.here.tasks:
        if task.reloads:
            rounds = weapon.capacity
        elif task.shot and not task.shot.fired:
            rounds -= rounds_used(weapon, task.shot, rounds)
    if not rounds_used(weapon, shot, rounds):
        left = f"has {count(rounds, 'round')}, too few for a burst" if rounds else "is empty"
        after = " after the shots queued" if rounds != arms.rounds else ""
        raise Refusal(f"{shooter.name}'s {arms.weapon} {left}{after}: `reload {name}` first.")
    narrowest = weapon.minimum_arc(hexes_to(play, shooter, shot))
    if shot.arc and shot.arc < narrowest:
        raise Refusal(f"At that range the {arms.weapon}'s arc is {narrowest:g} hexes or more.")


def take_aim(play: Play, shooter: Figure, shot: Shot, aim: int | None) -> None:
    _check_shot(play, shooter, shot)
    if play.previewing:
        roll, play.fields["ends"] = _foreseen(play, shooter, shot, aim or 1)
        lines = [odds_text(roll)] if aim else []
        play.foresee([roll], lambda: [*lines, _aim_options(play, shooter, shot, aim)])
    if aim is None:
        raise Refusal("Say how many actions the shot takes, firing included: add `aim 3`, say.")
    if not shot.context.secret:
        knowledge.learn(shooter, play.state.figures[shot.target])
    label = "burst at" if shot.burst else "aim at"
    tasks.enqueue(play, shooter, Task(label, aim, secret=shot.context.secret, shot=shot))
