"""Firing: the roll to hit, where each bullet lands, and who hears it."""

from functools import partial

from actioncount.campaign import knowledge, tasks
from actioncount.campaign.phoenix.fire import aiming, weapons
from actioncount.campaign.phoenix.senses import hearing, situation
from actioncount.campaign.phoenix.wounds import injury
from actioncount.campaign.play import Play, World
from actioncount.campaign.state import Context, Figure, Noise, Shot
from actioncount.campaign.system import Owed
from actioncount.rules.phoenix import percentile, shots, sight
from actioncount.rules.roll import Roll, Sequel
from actioncount.rules.working import result_text
from actioncount.text import count, listing


def owed(world: World) -> list[Owed]:
    return [
        Owed(
            figure,
            "shot",
            partial(_prepare, world, figure, task.shot, task.cost),
            partial(_fire, figure, task.shot),
            task.shot.context.secret,
        )
        for figure in world.figures
        if (task := tasks.last_action_now(world, figure)) and task.shot and not task.shot.fired
    ]


def _prepare(world: World, shooter: Figure, shot: Shot, aim: int) -> list[Roll]:
    impulse = world.scene.clock[1]
    return [aiming.prepare(world, shooter, shot, aim, impulse, shooter.here.bursts_in_row)]


def _fire(shooter: Figure, shot: Shot, play: Play, rolls: list[Roll]) -> None:
    (roll,), target = rolls, play.state.figures[shot.target]
    arms, weapon = weapons.armament(play, shooter)
    rounds = aiming.rounds_used(weapon, shot, arms.rounds)
    if not rounds:
        tasks.cancel(play, shooter, shooter.here.tasks[:1], "too few rounds")
        return
    play.dice.expect_at_most(1 + rounds)
    shot.fired = True
    arms.rounds -= rounds
    shooter.here.report = weapon.sound(arms.silenced)
    hexes = aiming.hexes_to(play, shooter, shot)
    roll.hits = int(bool(percentile.throw(roll, play.dice).success))
    if roll.hits and shot.burst:
        arc = max(shot.arc or 0, weapon.minimum_arc(hexes))
        width = situation.size_part(play, target, shot.context, "width").value
        roll.hits = _burst_hits(play, roll, shots.burst_cell(play.book, rounds, arc, width), arc)
    places = []
    if roll.hits and target.role != "target":
        in_cover = (shot.context.posture or target.here.cover) in sight.COVER
        hits = [_locate(play, roll, in_cover, weapon.damage_class(hexes)) for _ in range(roll.hits)]
        places = [place for place, _ in hits]
        roll.location, roll.damage = ", ".join(places), sum(damage for _, damage in hits)

    fires = f"{shooter.name} {'fires a burst at' if shot.burst else 'shoots at'}"
    outcome = "a miss" if not roll.hits else count(roll.hits, "hit") if shot.burst else "a hit"
    result = f"{result_text(roll)}: {outcome}" + (f", {listing(places, most=4)}" if places else "")
    result += " (now empty)" if not arms.rounds else ""
    told = knowledge.to_player(shooter, f"{fires} {knowledge.label(shooter, target)}: {result}")
    play.log(
        "shot",
        f"{fires} {target.name}: {result}",
        shooter,
        target,
        rolls=rolls,
        told=None if shot.context.secret else told,
        secret=shot.context.secret,
        alert=True,
    )
    if roll.damage:
        injury.wound(play, target, roll.damage, places)


def _burst_hits(play: Play, roll: Roll, cell: str, arc: float) -> int:
    if not cell or cell.startswith("*"):
        hits = int(cell[1:] or 0)
        roll.rule = f"table 5A, arc {arc:g}: {count(hits, 'hit')}"
        return hits
    die, typed = play.dice.percentile()
    hit = die <= int(cell)
    result = f"needs {int(cell):02} for one hit, {'made' if hit else 'failed'}"
    roll.sequels.append(Sequel("spread", 100, die, result, typed, f"table 5A, arc {arc:g}"))
    return int(hit)


def _locate(play: Play, roll: Roll, in_cover: bool, damage_class: int) -> tuple[str, int]:
    die, typed = play.dice.percentile()
    row = shots.hit_location(play.book, die, in_cover)
    damage = shots.damage_of(row, damage_class)
    source = f"{row.source}, {'in cover' if in_cover else 'in the open'}, class {damage_class}"
    roll.sequels.append(
        Sequel("location", 100, die, f"{row.name}, {damage:,} damage", typed, source)
    )
    return row.name, damage


def sound_shots(play: Play) -> None:
    """Roll for those who have not yet heard each shooter who fired in this count."""
    reports = [(figure, figure.here.report) for figure in play.figures if figure.here.report]
    sides = {shooter.side for shooter, _ in reports}
    others = {side: [f.id for f in play.figures if f.side != side] for side in sides}
    for shooter, report in reports:
        listeners, heard = others[shooter.side], shooter.here.heard_by
        noise = Noise(shooter.id, report, Context(), listeners=listeners, heard=heard)
        hearing.sound_shot(play, noise)
        shooter.here.report, shooter.here.heard_by = None, noise.heard
