"""Firing: the roll to hit, where each bullet lands, and who hears it."""

from functools import partial

from actioncount.campaign import knowledge, tasks
from actioncount.campaign.entry import EventKind
from actioncount.campaign.phoenix.fire import aiming, weapons
from actioncount.campaign.phoenix.map.facing import facing_text
from actioncount.campaign.phoenix.senses import attempts, awareness, contacts, hearing, situation
from actioncount.campaign.phoenix.wounds import injury
from actioncount.campaign.play import Play, World
from actioncount.campaign.records.phoenix import Aim, Context, Noise
from actioncount.campaign.state import Figure
from actioncount.campaign.system import Owed
from actioncount.rules.phoenix import percentile, shots, sight
from actioncount.rules.roll import RollKind, Sequel, ShotRoll
from actioncount.rules.working import result_text
from actioncount.text import count, listing


def owed(world: World) -> list[Owed[ShotRoll]]:
    return [
        Owed(
            figure,
            RollKind.SHOT,
            partial(_prepare, world, figure, aim),
            partial(_fire, figure, aim),
            aim.context.secret,
        )
        for figure in world.figures
        if isinstance(aim := tasks.last_action_now(world, figure), Aim) and not aim.fired
    ]


def _prepare(world: World, shooter: Figure, aim: Aim) -> list[ShotRoll]:
    return [aiming.prepare(world, shooter, aim, world.scene.clock[1])]


def _fire(shooter: Figure, shot: Aim, play: Play, rolls: list[ShotRoll]) -> None:
    (roll,), target = rolls, play.state.figures[shot.target]
    arms, weapon = weapons.armament(play, shooter)
    rounds = aiming.rounds_used(weapon, shot, arms.rounds)
    if not rounds:
        tasks.cancel(play, shooter, shooter.here.tasks[:1], "too few rounds")
        return
    play.dice.expect_at_most(1 + rounds)
    shot.fired = True
    arms.rounds -= rounds
    give_away(play, shooter)
    line = aiming.line_of_fire(play, shooter, shot)
    if line.has_sight and not shot.context.secret:
        contacts.catch_sight(play, shooter, target)
    hexes = line.required_hexes()
    roll.hits = int(bool(percentile.throw(roll, play.dice, target.id).success))
    if roll.hits and shot.burst:
        arc = max(shot.arc or 0, weapon.minimum_arc(hexes))
        width = situation.size_part(line, target, "width").value
        roll.hits = _burst_hits(play, roll, shots.burst_cell(play.book, rounds, arc, width), arc)
    places = []
    if roll.hits and target.role != "target":
        shown = situation.shown_as(line, target)
        hits = [_locate(play, roll, shown, weapon.damage_class(hexes)) for _ in range(roll.hits)]
        places = [place for place, _ in hits]
        roll.location, roll.damage = ", ".join(places), sum(damage for _, damage in hits)

    fires = f"{shooter.name} {'fires a burst at' if shot.burst else 'shoots at'}"
    outcome = "a miss" if not roll.hits else count(roll.hits, "hit") if shot.burst else "a hit"
    result = f"{result_text(roll)}{_spread_text(roll)}: {outcome}" + (
        f", {listing(places, most=4)}" if places else ""
    )
    result += " (now empty)" if not arms.rounds else ""
    told = knowledge.to_player(shooter, f"{fires} {knowledge.label(shooter, target)}: {result}")
    if not shot.context.secret and target.able:
        told |= _come_under_fire(play, target, shooter, weapon.sound(arms.silenced))
    play.log(
        EventKind.SHOT,
        f"{fires} {target.name}: {result}",
        shooter,
        target,
        rolls=rolls,
        told=None if shot.context.secret else told,
        secret=shot.context.secret,
        alert=True,
    )
    awareness.alarm(play, target)
    tasks.make_way(play, target, "shot at")
    if roll.damage:
        injury.wound(play, target, roll.damage, places)


def give_away(world: World, shooter: Figure) -> None:
    """A shot ends hiding, and is heard and seen as the count closes."""
    arms, weapon = weapons.armament(world, shooter)
    shooter.here.report, shooter.here.hiding = weapon.sound(arms.silenced), False


def _come_under_fire(play: Play, target: Figure, shooter: Figure, report: str) -> dict[int, str]:
    """Return what the target's player reads. She needs no roll to tell roughly where it is from."""
    if not target.is_pc:
        return {}
    contacts.hear(play, target, shooter, report)
    bearing = contacts.rough_bearing(target, shooter)
    is_seen = attempts.is_looking_at(target, shooter)
    by = f" by {knowledge.label(target, shooter)}" if is_seen else ""
    whence = "" if bearing is None else f" from the {facing_text(bearing)}"
    return {target.id: f"{target.name} is shot at{by}{whence}"}


def _spread_text(roll: ShotRoll) -> str:
    """Explain a burst that was on target and still hit nothing."""
    if roll.hits or not roll.success:
        return ""
    if not roll.sequels:
        return ", but it spread too wide for a hit (5A)"
    return f", but its spread (5A) rolled {roll.sequels[0].roll:02} and fell wide"


def _burst_hits(play: Play, roll: ShotRoll, cell: str, arc: float) -> int:
    if not cell or cell.startswith("*"):
        hits = int(cell[1:] or 0)
        roll.rule = f"table 5A, arc {arc:g}: {count(hits, 'hit')}"
        return hits
    die, typed = play.dice.percentile(roll.by, "spread")
    hit = die <= int(cell)
    result = f"needs {int(cell):02} for one hit, {'made' if hit else 'failed'}"
    roll.sequels.append(Sequel("spread", 100, die, result, typed, f"table 5A, arc {arc:g}"))
    return int(hit)


def _locate(play: Play, roll: ShotRoll, shown: str, damage_class: int) -> tuple[str, int]:
    """`shown` is the row of 4E that was aimed at: a posture, cover, or a part of the body."""
    die, typed = play.dice.percentile(roll.by, "location")
    if row := shots.location_in_part(play.book, die, shown):
        reading = f"{shown} only"
    else:
        row = shots.hit_location(play.book, die, in_cover=shown in sight.COVER)
        reading = "in cover" if shown in sight.COVER else "in the open"
    damage = shots.damage_of(row, damage_class)
    source = f"{row.source}, {reading}, class {damage_class}"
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
        if hearing.is_sensed(play, shooter.id):  # The direction is kept fresh, once a phase.
            heard = [each for each in listeners if _heard_this_phase(play, each, shooter, report)]
        noise = Noise(shooter.id, report, Context(), listeners=listeners, heard=heard)
        hearing.sound_by_itself(play, noise, f"shot (as {report})")
        shooter.here.report = None
        shooter.here.heard_by = list(dict.fromkeys([*shooter.here.heard_by, *noise.heard]))


def _heard_this_phase(world: World, listener: int, shooter: Figure, report: str) -> bool:
    wanted = (shooter.id, report, world.scene.clock[0])
    sounds = world.state.figures[listener].here.sounds
    return any((each.source, each.sound, each.phase) == wanted for each in sounds)
