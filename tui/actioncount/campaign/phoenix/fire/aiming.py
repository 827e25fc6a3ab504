"""A shot's accuracy, and queuing the actions that it takes."""

from collections.abc import Mapping

from msgspec.structs import replace

from actioncount.campaign import knowledge, tasks
from actioncount.campaign.effects import effect_parts
from actioncount.campaign.entry import time_text
from actioncount.campaign.phoenix import movement
from actioncount.campaign.phoenix.between import Between, Term, between
from actioncount.campaign.phoenix.clock import counts
from actioncount.campaign.phoenix.fire.weapons import armament
from actioncount.campaign.phoenix.map import facing, sketching
from actioncount.campaign.phoenix.ruleset import GUN_COMBAT
from actioncount.campaign.phoenix.senses import attempts, contacts, situation
from actioncount.campaign.play import Play, World
from actioncount.campaign.records.base import Task
from actioncount.campaign.records.phoenix import Aim, Reload
from actioncount.campaign.state import Figure
from actioncount.campaign.system import system_of
from actioncount.errors import Refusal
from actioncount.rules.phoenix import percentile, shots, sight
from actioncount.rules.phoenix.catalog import STANCE, VISIBILITY
from actioncount.rules.roll import Part, RollKind, ShotRoll
from actioncount.rules.working import odds_text
from actioncount.text import count, quoted

_BLIND = "not looking"


def line_of_fire(world: World, shooter: Figure, aim: Aim) -> Between:
    return between(world, shooter, world.state.figures[aim.target], aim.context)


def rounds_used(weapon: shots.Weapon, aim: Aim, rounds: int) -> int:
    """Return 0 if what is left is too little to fire."""
    if not aim.burst:
        return min(rounds, 1)
    return min(rounds, weapon.burst_rounds or 0) if rounds >= shots.SHORTEST_BURST else 0


def bursts_after(task: Task | None, bursts_in_row: int) -> int:
    """Any other task, or an action spent on none, ends a run of bursts."""
    return bursts_in_row + 1 if isinstance(task, Aim) and task.burst else 0


def prepare(world: World, shooter: Figure, aim: Aim, impulse: int) -> ShotRoll:
    """Work out a shot that goes off in the given impulse of a phase."""
    book, here, context = world.book, shooter.here, aim.context
    weapon, target = armament(world, shooter)[1], world.state.figures[aim.target]
    line = line_of_fire(world, shooter, aim)
    hexes = line.required_hexes()
    speeds = (here.speed, situation.target_speed(world, target, context))
    useful, label = aim.cost, f"aim {aim.cost}"
    if impulses := shots.useful_impulses(book, hexes, *speeds):
        actions = counts.actions_of(world, shooter)
        cap = max(1, sum(actions[impulse - 1 - back] for back in range(impulses)))
        if cap < aim.cost:
            useful, label = cap, f"aim {cap} of {aim.cost}, moving"
    stances = [Term(book[STANCE][name]) for name in dict.fromkeys([*here.stance, *context.stance])]
    conditions = [*stances, *line.light]
    if aim.blind and (obstacle := line.obstacle) and _BLIND not in (t.row.name for t in conditions):
        conditions.append(Term(book[VISIBILITY][_BLIND], obstacle))
    skill = GUN_COMBAT
    always_shown = [
        percentile.skill_part(book, skill, shooter.skills.get(skill, 0)),
        Part(label, weapon.aim_modifier(useful), f"{weapon.row.name}, {weapon.row.source}"),
        line.ranged(sight.range_part(book, hexes)),
    ]
    others = [
        shots.stance_part(book, here.posture, here.braced),
        *(term.part() for term in conditions if shots.applies(term.row.name, useful, hexes)),
        *line.modifiers(situation.SIGHT, situation.SHOTS),
        *sight.movement_parts(book, hexes, *speeds),
        situation.size_part(line, target, "elevation" if aim.burst else "size"),
        *context.parts,
        *effect_parts(shooter, skill, situation.SIGHT, situation.SHOTS),
    ]
    if aim.burst and here.bursts_in_row:
        penalty = -here.bursts_in_row * (weapon.row.maybe("penalty") or 0)
        others.append(Part(f"burst {here.bursts_in_row + 1} in a row", penalty, weapon.row.name))
    return percentile.prepare(
        book,
        ShotRoll,
        RollKind.BURST if aim.burst else RollKind.SHOT,
        shooter,
        always_shown + [part for part in others if part.value],
        skill=skill,
        target=target.name,
        column=percentile.SKILL_COLUMN if aim.burst else percentile.SINGLE_SHOT_COLUMN,
    )


def _when_free(world: World, shooter: Figure) -> tuple[World, Figure]:
    """Return the scene and the shooter as they will be once the tasks now queued are done."""
    later = movement.after_queue(world, shooter)
    future = later.state.figures[shooter.id]
    for task in shooter.here.tasks:
        future.here.bursts_in_row = bursts_after(task, future.here.bursts_in_row)
    return later, future


def _foreseen(world: World, shooter: Figure, aim: Aim) -> tuple[ShotRoll, list[int]]:
    """Return the odds and the time of a shot put at the end of the queue."""
    queued = sum(task.cost - task.paid for task in shooter.here.tasks)
    when = counts.time_of_action(world, shooter, attempts.is_studying(shooter) + queued + aim.cost)
    return prepare(*_when_free(world, shooter), aim, when[1]), when


def _aim_options(play: Play, shooter: Figure, shot: Aim, chosen: int | None) -> str:
    times = {int(actions) for actions in armament(play, shooter)[1].aim_times}
    options = []
    listed = play.fields.setdefault("aim_times", [])
    for aim in sorted(times | {chosen or 1}):
        roll, when = _foreseen(play, shooter, replace(shot, cost=aim))
        listed.append({"aim": aim, "needs": roll.needs, "chance": roll.chance, "ends": when})
        mark = "▸" if aim == chosen else ""
        options.append(f"{mark}{aim}: {roll.chance}% at {time_text(when)}".replace(" ", "\xa0"))
    is_held_up = system_of(play).actions_before_tasks(shooter) is None
    heading = f"Aim (it waits on {shooter.name}'s study, so at best)" if is_held_up else "Aim"
    return "  ".join([heading, *options])


def _check_shot(play: Play, shooter: Figure, shot: Aim) -> None:
    tasks.require_able(shooter)
    system_of(play).require_actions(play, shooter)
    (arms, weapon), name = armament(play, shooter), quoted(shooter.name)
    if shot.target == shooter.id:
        raise Refusal(f"{shooter.name} is both shooter and target: name another.")
    contacts.require_seen(play, shooter, play.state.figures[shot.target])
    if shot.burst and not weapon.burst_rounds:
        raise Refusal(f"The {arms.weapon} fires no bursts: use `shoot`.")
    rounds = arms.rounds
    for task in shooter.here.tasks:
        if isinstance(task, Reload):
            rounds = weapon.capacity
        elif isinstance(task, Aim) and not task.fired:
            rounds -= rounds_used(weapon, task, rounds)
    if not rounds_used(weapon, shot, rounds):
        left = f"has {count(rounds, 'round')}, too few for a burst" if rounds else "is empty"
        after = " after the shots queued" if rounds != arms.rounds else ""
        raise Refusal(f"{shooter.name}'s {arms.weapon} {left}{after}: `reload {name}` first.")
    # After a queued move the range may not be known yet; it is asked for when the shot is due.
    line = line_of_fire(*_when_free(play, shooter), shot)
    sketching.ray(play, line)
    if not shot.blind:
        line.require_sight(" Add `through` to fire anyway.")
    narrowest = weapon.minimum_arc(line.hexes or line_of_fire(play, shooter, shot).required_hexes())
    if shot.arc and shot.arc < narrowest:
        raise Refusal(f"At that range the {arms.weapon}'s arc is {narrowest:g} hexes or more.")


def take_aim(play: Play, shooter: Figure, shot: Aim, timed: bool) -> None:
    """Queue a shot. If it is not `timed`, its cost is a stand-in and only a preview can go on."""
    tasks.make_way(play, shooter)
    _check_shot(play, shooter, shot)
    if turn := facing.turn_to_fire(*_when_free(play, shooter), play.state.figures[shot.target]):
        turn.secret = shot.secret
        tasks.enqueue(play, shooter, turn)
    if play.previewing:
        roll, play.fields["ends"] = _foreseen(play, shooter, shot)
        lines, chosen = ([odds_text(roll)], shot.cost) if timed else ([], None)
        play.foresee([roll], lambda: [*lines, _aim_options(play, shooter, shot, chosen)])
    if not timed:
        raise Refusal("Say how many actions the shot takes, firing included: add `aim 3`, say.")
    queue_shot(play, shooter, shot)


def queue_shot(play: Play, shooter: Figure, shot: Aim) -> None:
    if not (shot.context.secret or shot.blind):
        knowledge.learn(shooter, play.state.figures[shot.target])
    if not shooter.here.tasks and not attempts.is_studying(shooter):
        look_down_sights(play, shooter, shot)
    tasks.enqueue(play, shooter, shot)


def look_down_sights(play: Play, shooter: Figure, aim: Aim) -> None:
    """Aiming at one figure is looking away from any other, and the shooter turns to follow it."""
    facing.follow(shooter, play.state.figures[aim.target])
    if shooter.here.attempt and shooter.here.attempt.target != aim.target:
        attempts.break_off(play, shooter, f"aims at {play.named(aim.target).name}")


def stop_aiming_at(play: Play, reasons: Mapping[int, str]) -> None:
    for shooter in play.figures:
        for task in list(shooter.here.tasks):
            if isinstance(task, Aim) and task.target in reasons:
                tasks.cancel(play, shooter, [task], reasons[task.target])
