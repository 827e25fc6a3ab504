"""Queuing the actions that a shot takes, and giving its odds as it is typed."""

from collections.abc import Mapping

from msgspec.structs import replace

from actioncount.campaign import knowledge, tasks
from actioncount.campaign.phoenix import movement
from actioncount.campaign.phoenix.between import Between, between
from actioncount.campaign.phoenix.fire import accuracy, attacks, volley
from actioncount.campaign.phoenix.fire.accuracy import Shot
from actioncount.campaign.phoenix.fire.volley import Chances, Volley
from actioncount.campaign.phoenix.kit import weapons
from actioncount.campaign.phoenix.map import facing, sketching
from actioncount.campaign.phoenix.senses import attempts, contacts
from actioncount.campaign.play import Play, World
from actioncount.campaign.records.attacks import Aim, Stab
from actioncount.campaign.records.kit import Chamber
from actioncount.campaign.state import Figure
from actioncount.errors import Refusal
from actioncount.rules.phoenix.armoury import LAUNCHER
from actioncount.rules.phoenix.hits import SOLID
from actioncount.rules.roll import ShotRoll
from actioncount.rules.working import odds_text, percent
from actioncount.text import count, listing, quoted, roll_call


def line_of_fire(world: World, shooter: Figure, aim: Aim) -> Between:
    return between(world, shooter, volley.mark(world, aim), aim.context)


def check_weapon(world: World, shooter: Figure, aim: Aim, when: str = "") -> None:
    """Refuse a shot that the weapon in hand can't make."""
    (arms, weapon), name = weapons.armament(world, shooter), quoted(shooter.name)
    attacks.require_a_hand(shooter)
    if weapon.table is LAUNCHER or (aim.burst and not weapon.burst_rounds):
        raise Refusal(f"The {arms.weapon} fires no bursts: use `shoot`.")
    if aim.triple and not weapon.row.cells.get("x3"):
        raise Refusal(f"The {arms.weapon} has no three-round burst: leave out `x3`.")
    if not weapons.rounds_used(weapon, aim, arms.rounds):
        left = (
            f"has {count(arms.rounds, 'round')}, too few for a burst" if arms.rounds else "is empty"
        )
        raise Refusal(f"{shooter.name}'s {arms.weapon} {left}{when}: `reload {name}` first.")


def _check_shot(play: Play, later: World, shooter: Figure, aim: Aim) -> None:
    then = later.state.figures[shooter.id]
    is_run_down = then.arms and shooter.arms and then.arms.rounds < shooter.arms.rounds
    check_weapon(later, then, aim, " after the shots queued" if is_run_down else "")
    if aim.stretch and not then.here.hex:
        raise Refusal(f"{shooter.name} is not on the map: name the targets instead.")
    for target in volley.named(later, aim) or [volley.mark(later, aim)]:
        if target.id == shooter.id:
            raise Refusal(f"{shooter.name} is both shooter and target: name another.")
        contacts.require_seen(play, shooter, target)
        line = between(later, then, target, aim.context)
        sketching.ray(play, line)
        if not aim.blind:
            line.require_sight(" Add `through` to fire anyway.")
        # After a queued move the range may not be known yet; it is asked for when the shot is due.
        hexes = line.hexes or between(play, shooter, target, aim.context).required_hexes()
        weapon = weapons.armament(later, then)[1]
        if aim.arc and aim.arc < (narrowest := weapon.minimum_arc(hexes)):
            raise Refusal(f"At that range the {weapon.name}'s arc is {narrowest:g} hexes or more.")


def _protection(shot: Shot) -> str:
    layers = (*shot.shelter.walls, *shot.shelter.cover)
    worn = [f"{name} PF {pf:g}" for name, pf in layers if pf != SOLID] + shot.target.worn
    return f" (PEN {shot.round.pen:g} against {listing(worn)})" if worn and shot.round.pen else ""


def _harm_text(play: Play, later: World, aim: Aim, shot: Shot, chances: Chances) -> str:
    play.deadline.check()
    hit, down = max(0, 1 - chances[0]), volley.chance_down(later, shot, chances)
    entry = {"who": shot.target.name, "hit": round(hit, 4), "down": down and round(down, 4)}
    play.fields.setdefault("targets", []).append(entry)
    words = [f"hit {percent(100 * hit)}"] if aim.burst or shot.pattern else []
    words += [f"down {percent(100 * down)}"] if down is not None else []
    return ", ".join(words) + _protection(shot) if words else ""


def _warning_of_friends(shooter: Figure, aim: Aim, fired: Volley) -> list[str]:
    bystanders = (shot.target for shot in fired.shots if shot.target.id not in aim.targets)
    friends = [each.name for each in bystanders if each.side == shooter.side]
    return [f"Friends in the line of fire: {roll_call(friends)}"] if friends else []


def _odds_lines(
    play: Play, later: World, then: Figure, aim: Aim, fired: Volley, roll: ShotRoll
) -> list[str]:
    """Say what the shot may do to each who is in its way, after a warning of any friends."""
    pairs = zip(fired.shots, volley.hit_chances(fired, aim), strict=True)
    harms = [(shot.target, _harm_text(play, later, aim, shot, chances)) for shot, chances in pairs]
    if [target.id for target, _ in harms] == [aim.target]:
        return ["; ".join(filter(None, [odds_text(roll), harms[0][1]]))]
    return [
        f"{odds_text(roll)}; arc {fired.arc:g}" if aim.burst else odds_text(roll),
        *_warning_of_friends(then, aim, fired),
        *([f"{each.name}: {harm}" for each, harm in harms] or ["Nobody is in the arc"]),
    ]


def _foresee(play: Play, shooter: Figure, aim: Aim, has_aim_time: bool) -> None:
    later = movement.after_queue(play, shooter)
    then, target = later.state.figures[shooter.id], volley.mark(later, aim)

    def odds(actions: int) -> tuple[ShotRoll, list[int]]:
        when = attacks.time_of(play, shooter, actions)
        return accuracy.prepare(later, then, replace(aim, cost=actions), target, when[1]).roll, when

    roll, play.fields["ends"] = odds(aim.cost)
    fired = volley.of(later, then, aim, play.fields["ends"][1])
    sketching.sweep(play, then, fired.edges)
    rolls, lines = [roll], _warning_of_friends(then, aim, fired)
    if has_aim_time:
        rolls = [shot.roll for shot in fired.shots] or rolls
        lines = _odds_lines(play, later, then, aim, fired, roll)
    times = weapons.armament(later, then)[1].aim_times
    options = attacks.aim_options(play, shooter, times, aim.cost if has_aim_time else None, odds)
    play.foresee(rolls, lambda: [*lines, options])


def take_aim(play: Play, shooter: Figure, aim: Aim, has_aim_time: bool) -> None:
    """Queue a shot. With no aim time its cost is a stand-in, and only a preview can go on."""
    later = attacks.ready(play, shooter)
    _check_shot(play, later, shooter, aim)
    then = later.state.figures[shooter.id]
    arms, weapon = weapons.armament(later, then)
    if arms.is_spent and weapon.chambering:
        tasks.enqueue(
            play, shooter, Chamber("chamber a round", weapon.chambering, secret=aim.secret)
        )
    attacks.turn_toward(play, later, shooter, volley.mark(later, aim).here.hex, aim.secret)
    if play.previewing:
        _foresee(play, shooter, aim, has_aim_time)
    attacks.require_aim_time(has_aim_time)
    queue_shot(play, shooter, aim)


def queue_shot(play: Play, shooter: Figure, aim: Aim) -> None:
    if not (aim.context.secret or aim.blind):
        for target in volley.named(play, aim):
            knowledge.learn(shooter, target)
    if not shooter.here.tasks and not attempts.is_studying(shooter):
        look_down_sights(play, shooter, aim)
    tasks.enqueue(play, shooter, aim)


def look_down_sights(play: Play, shooter: Figure, aim: Aim) -> None:
    """Aiming at one figure is looking away from any other, and the shooter turns to follow it."""
    target = volley.mark(play, aim)
    facing.follow(shooter, target.here.hex)
    if shooter.here.attempt and shooter.here.attempt.target != aim.target:
        attempts.break_off(play, shooter, f"aims at {target.name}")


def stop_aiming_at(play: Play, reasons: Mapping[int, str]) -> None:
    """A burst goes on at whoever is left of its targets."""
    for shooter in play.figures:
        for task in list(shooter.here.tasks):
            if isinstance(task, Aim) and task.others and not task.fired:
                left = [key for key in task.targets if key not in reasons]
                task.target, task.others = next(iter(left), task.target), left[1:]
            if isinstance(task, Aim | Stab) and task.target in reasons:
                tasks.cancel(play, shooter, [task], reasons[task.target or 0])
