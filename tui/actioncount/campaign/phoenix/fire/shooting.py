"""Firing: the roll to hit, and where each bullet lands."""

from actioncount.campaign import tasks
from actioncount.campaign.phoenix.fire import accuracy, attacks, hitting, shot_log, volley
from actioncount.campaign.phoenix.fire.accuracy import Shot
from actioncount.campaign.phoenix.fire.hitting import Landed
from actioncount.campaign.phoenix.fire.volley import Volley
from actioncount.campaign.phoenix.kit import weapons
from actioncount.campaign.phoenix.senses import contacts
from actioncount.campaign.phoenix.wounds import injury
from actioncount.campaign.play import Play, World
from actioncount.campaign.records.attacks import Aim
from actioncount.campaign.state import Figure
from actioncount.campaign.system import Owed
from actioncount.rules.phoenix import hits, percentile
from actioncount.rules.roll import RollKind, ShotRoll
from actioncount.text import count, listing


def owed(world: World) -> list[Owed[ShotRoll]]:
    return attacks.owed(world, Aim, RollKind.SHOT, _prepare, _fire)


def _prepare(world: World, shooter: Figure, aim: Aim) -> list[ShotRoll]:
    """Return only the roll against the first target: a player reads it, and may know no other."""
    impulse, mark = world.scene.clock[1], volley.mark(world, aim)
    for other in volley.named(world, aim)[1:]:  # So that the clock stops for a missing range.
        accuracy.prepare(world, shooter, aim, other, impulse)
    return [accuracy.prepare(world, shooter, aim, mark, impulse).roll]


def _most_dice(fired: Volley, aim: Aim) -> int:
    total = 1
    for shot in fired.shots:
        pellets = max(hits.hit_chances(shot.pattern.pellets or "*1")) if shot.pattern else 1
        each_round = pellets * (1 + bool(shot.target.worn)) + bool(shot.pattern)
        total += max(fired.rounds * each_round, each_round + aim.burst)
    return total


def _fire(shooter: Figure, aim: Aim, play: Play, rolls: list[ShotRoll]) -> None:
    fired = volley.of(play, shooter, aim, play.scene.clock[1])
    if not fired.rounds:
        tasks.cancel(play, shooter, shooter.here.tasks[:1], "too few rounds")
        return
    play.dice.expect_at_most(_most_dice(fired, aim))
    aim.fired = True
    weapons.spend_rounds(play, shooter, aim)
    report = attacks.give_away(play, shooter)
    thrown = percentile.throw(rolls[0], play.dice, aim.target)
    if aim.target is None:
        thrown.hits = 0
        shot_log.log_sweep(play, shooter, aim, thrown)
    rounds_left = fired.rounds
    for shot in fired.shots:
        roll, target = percentile.judge(shot.roll, thrown.roll or 0), shot.target
        roll.typed, roll.automatic = thrown.typed, target.id != aim.target
        if target.id in aim.targets and shot.line.has_sight and not aim.context.secret:
            contacts.catch_sight(play, shooter, target)
        struck = _rounds_on_target(play, fired, aim, shot, rounds_left)
        if aim.burst:
            rounds_left -= struck
        landed = _land(play, shooter, shot, struck)
        shot_log.log_shot(play, shooter, aim, shot, landed)
        if target.is_pc and target.able and not aim.context.secret:
            contacts.hear(play, target, shooter, report)
        attacks.rouse(play, target, "shot at")
        if wounds := [each.wound for each in landed if each.wound.damage]:
            injury.wound(play, target, wounds)


def _rounds_on_target(play: Play, fired: Volley, aim: Aim, shot: Shot, left: int) -> int:
    roll = shot.roll
    if shot.triple:
        roll.rule = f"table 9B: {listing(f'{needs:02}' for needs in shot.triple)} for each hit"
        return sum((roll.roll or 0) <= needs for needs in shot.triple)
    if not (roll.success and aim.burst):
        return int(bool(roll.success))
    if not left:
        roll.rule = "nearer targets took every round"
        return 0
    cell, source = fired.spread(shot), f"table 5A, arc {fired.arc:g}"
    if cell and not cell.startswith("*"):
        return hitting.count_hits(play, roll, cell, "spread", source, shot.target.id)
    certain = min(int(cell.removeprefix("*") or 0), left)  # A starred cell is a number of hits.
    roll.rule = f"{source}: {count(certain, 'hit')}"
    return certain


def _land(play: Play, shooter: Figure, shot: Shot, rounds: int) -> list[Landed]:
    """Each pellet is a hit of its own."""
    roll, target, landed = shot.roll, shot.target, []
    by = f"{shooter.name}'s {shooter.arms.weapon}" if shooter.arms else shooter.name
    roll.hits = 0
    for _ in range(rounds):
        pellets = 1
        if shot.pattern and (cell := shot.pattern.pellets):
            pellets = hitting.count_hits(
                play, roll, cell, "pellets", f"BPHC, {shot.round.source}", target.id
            )
        roll.hits += pellets
        for _ in range(pellets if target.role != "target" else 0):
            landed.append(hitting.land(play, roll, target, shot.round, shot.shelter, by))
    if landed:
        roll.location = ", ".join(each.wound.place for each in landed)
        roll.damage = sum(each.wound.damage for each in landed)
    return landed
