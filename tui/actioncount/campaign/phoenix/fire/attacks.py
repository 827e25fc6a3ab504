"""What shots, throws and stabs have in common: getting ready, their timing, and who is told."""

from collections.abc import Callable, Iterable
from functools import partial
from typing import TypeVar

from actioncount.campaign import knowledge, tasks
from actioncount.campaign.entry import EventKind, time_text
from actioncount.campaign.phoenix import movement
from actioncount.campaign.phoenix.clock import counts
from actioncount.campaign.phoenix.kit import weapons
from actioncount.campaign.phoenix.map import facing
from actioncount.campaign.phoenix.senses import attempts, awareness, contacts
from actioncount.campaign.phoenix.wounds import disability
from actioncount.campaign.play import Play, World
from actioncount.campaign.records.attacks import Attack
from actioncount.campaign.state import Figure
from actioncount.campaign.system import Owed, system_of
from actioncount.errors import Lacking, Refusal
from actioncount.geometry.hexes import Hex
from actioncount.rules.roll import RollKind, ShotRoll

A = TypeVar("A", bound=Attack)
Odds = Callable[[int], tuple[ShotRoll, list[int]]]
"""Given an aim time, returns the roll and the count in which it would be made."""


def ready(play: Play, attacker: Figure) -> World:
    """Return the scene in which the attack would begin."""
    later = movement.ready_for_orders(play, attacker)
    system_of(play).require_actions(play, attacker)
    return later


def owed(
    world: World,
    sort: type[A],
    kind: RollKind,
    prepare: Callable[[World, Figure, A], list[ShotRoll]],
    settle: Callable[[Figure, A, Play, list[ShotRoll]], None],
) -> list[Owed[ShotRoll]]:
    """Return a roll for each attack of that sort that strikes in this count and is not yet made."""
    return [
        Owed(
            figure,
            kind,
            partial(prepare, world, figure, attack),
            partial(settle, figure, attack),
            attack.context.secret,
        )
        for figure in world.figures
        if isinstance(attack := tasks.last_action_now(world, figure), sort) and not attack.fired
    ]


def log(
    play: Play, attack: Attack, text: str, *about: Figure, roll: ShotRoll, told: dict[int, str]
) -> None:
    """No player is told of an attack that was declared in secret."""
    secret = attack.context.secret
    play.log(
        EventKind.SHOT,
        text,
        *about,
        rolls=[roll],
        told=None if secret else told,
        secret=secret,
        alert=True,
    )


def require_a_hand(attacker: Figure) -> None:
    if not disability.hands(attacker):
        raise Refusal(f"{attacker.name} has two disabling wounds to the arms, and can't attack.")


def require_aim_time(has_aim_time: bool) -> None:
    if not has_aim_time:
        what = "Say how many actions the shot takes, firing included"
        raise Lacking(what, "add `aim 3`, say.", "", {"Actions to aim": "aim"})


def turn_toward(play: Play, later: World, attacker: Figure, at: Hex | None, secret: bool) -> None:
    if turn := facing.turn_to_fire(later, later.state.figures[attacker.id], at):
        turn.secret = secret
        tasks.enqueue(play, attacker, turn)


def time_of(world: World, attacker: Figure, actions: int) -> list[int]:
    """Return the count in which a task put at the end of the queue would end."""
    queued = sum(task.cost - task.paid for task in attacker.here.tasks)
    return counts.time_of_action(world, attacker, attempts.is_studying(attacker) + queued + actions)


def aim_options(
    play: Play, shooter: Figure, times: Iterable[float], chosen: int | None, odds: Odds
) -> str:
    """List the aim times, leaving out any that is longer than another and no better."""
    options, best, listed = [], -1, play.fields.setdefault("aim_times", [])
    for aim in sorted({*map(int, times), chosen or 1}):
        roll, when = odds(aim)
        listed.append({"aim": aim, "needs": roll.needs, "chance": roll.chance, "ends": when})
        mark = "▸" if aim == chosen else ""
        if mark or roll.chance > best:
            options.append(f"{mark}{aim}: {roll.chance}% at {time_text(when)}".replace(" ", "\xa0"))
        best = max(best, roll.chance)
    is_held_up = system_of(play).actions_before_tasks(shooter) is None
    heading = f"Aim (it waits on {shooter.name}'s study, so at best)" if is_held_up else "Aim"
    return "  ".join([heading, *options])


def give_away(world: World, shooter: Figure) -> str:
    """A shot ends hiding, and is heard and seen as the count closes. Return its sound."""
    silenced = shooter.arms is not None and shooter.arms.silenced
    report = weapons.model(world, shooter.arms.weapon).sound(silenced) if shooter.arms else "rifle"
    shooter.here.report, shooter.here.hiding = report, False
    return report


def rouse(play: Play, target: Figure, why: str) -> None:
    awareness.alarm(play, target)
    tasks.make_way(play, target, why)


def told_to_victim(target: Figure, attacker: Figure, deed: str) -> dict[int, str]:
    """She needs no roll to tell roughly where an attack is from."""
    if not (target.is_pc and target.able):
        return {}
    bearing = contacts.rough_bearing(target, attacker)
    is_seen = attempts.is_looking_at(target, attacker)
    by = f" by {knowledge.label(target, attacker)}" if is_seen else ""
    whence = "" if bearing is None else f" from the {facing.facing_text(bearing)}"
    return {target.id: f"{target.name} is {deed}{by}{whence}"}
