"""Firing: the roll to hit, where each bullet lands, and who hears it."""

from actioncount.campaign import knowledge, tasks
from actioncount.campaign.entry import EventKind
from actioncount.campaign.phoenix.fire import accuracy, attacks, hitting, volley
from actioncount.campaign.phoenix.fire.accuracy import Shot
from actioncount.campaign.phoenix.fire.hitting import Landed
from actioncount.campaign.phoenix.fire.volley import Volley
from actioncount.campaign.phoenix.kit import weapons
from actioncount.campaign.phoenix.senses import attempts, contacts, hearing
from actioncount.campaign.phoenix.wounds import injury
from actioncount.campaign.play import Play, World
from actioncount.campaign.records.attacks import Aim
from actioncount.campaign.records.context import Context
from actioncount.campaign.records.senses import Noise
from actioncount.campaign.state import Figure
from actioncount.campaign.system import Owed
from actioncount.geometry import hexes
from actioncount.rules.phoenix import hits, percentile
from actioncount.rules.roll import RollKind, ShotRoll
from actioncount.rules.working import result_text
from actioncount.text import count, listing


def owed(world: World) -> list[Owed[ShotRoll]]:
    return attacks.owed(world, Aim, RollKind.SHOT, _prepare, _fire)


def _prepare(world: World, shooter: Figure, aim: Aim) -> list[ShotRoll]:
    """Return only the roll at whom the shooter looks, since a player reads what it needs."""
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
    report, thrown = (
        attacks.give_away(play, shooter),
        percentile.throw(rolls[0], play.dice, aim.target),
    )
    if aim.target is None:
        _log_sweep(play, shooter, aim, thrown)
    rounds_left = fired.rounds
    for shot in fired.shots:
        roll, target = percentile.judge(shot.roll, thrown.roll or 0), shot.target
        is_named = target.id in (aim.target, *aim.others)
        roll.typed, roll.automatic = thrown.typed, target.id != aim.target
        if is_named and shot.line.has_sight and not aim.context.secret:
            contacts.catch_sight(play, shooter, target)
        struck = _rounds_on_target(play, fired, aim, shot, rounds_left)
        rounds_left -= struck if aim.burst else 0
        landed = _land(play, shooter, shot, struck)
        _log(play, shooter, aim, shot, landed, report)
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
    roll.rule = f"{source}: {count(min(int(cell[1:] or 0), left), 'hit')}"
    return min(int(cell[1:] or 0), left)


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


def _miss_text(roll: ShotRoll) -> str:
    """Explain a burst or a pattern that was on target and still hit nothing."""
    if roll.hits or not roll.success:
        return ""
    if not roll.sequels:
        return (
            ", but it spread too wide for a hit (5A)"
            if "5A" in (roll.rule or "")
            else f", but {roll.rule}"
        )
    last = roll.sequels[-1]
    what = "spread (5A)" if last.label == "spread" else last.label
    return f", but its {what} rolled {last.roll or 0:02} and fell wide"


def _deed(shooter: Figure, aim: Aim) -> str:
    sort = (
        "fires a burst at" if aim.burst else "fires three rounds at" if aim.triple else "shoots at"
    )
    return f"{shooter.name} {sort}"


def _empty_note(shooter: Figure) -> str:
    return " (now empty)" if shooter.arms and not shooter.arms.rounds else ""


def _log_sweep(play: Play, shooter: Figure, aim: Aim, roll: ShotRoll) -> None:
    roll.hits = 0
    stretch = " to ".join(map(hexes.text, aim.stretch))
    text = f"{_deed(shooter, aim)} {stretch}: rolled {roll.roll:02}{_empty_note(shooter)}"
    told = None if aim.context.secret else knowledge.to_player(shooter, text)
    play.log(
        EventKind.SHOT,
        text,
        shooter,
        rolls=[roll],
        told=told,
        secret=aim.context.secret,
        alert=True,
    )


def _log(
    play: Play, shooter: Figure, aim: Aim, shot: Shot, landed: list[Landed], report: str
) -> None:
    roll, target, is_secret = shot.roll, shot.target, aim.context.secret
    is_named = target.id in (aim.target, *aim.others)
    several = aim.burst or shot.triple or (roll.hits or 0) > 1
    outcome = "a miss" if not roll.hits else count(roll.hits, "hit") if several else "a hit"

    def text(name: str, is_for_referee: bool) -> str:
        lead = (
            f"{_deed(shooter, aim)} {name}"
            if is_named
            else f"{name} is in {shooter.name}'s line of fire"
        )
        places = listing((each.text(is_for_referee) for each in landed), most=4)
        ending = (places and f", {places}") + _empty_note(shooter) * (target.id == aim.target)
        return f"{lead}: {result_text(roll)}{_miss_text(roll)}: {outcome}{ending}"

    told = attacks.told_to_victim(target, shooter, "shot at")
    if told and not is_secret:
        contacts.hear(play, target, shooter, report)
    if shot.line.has_sight and (is_named or attempts.is_looking_at(shooter, target)):
        told |= knowledge.to_player(shooter, text(knowledge.label(shooter, target), False))
    elif target.id == aim.target:  # She fired blind, and can't tell what came of it.
        blind = f"{_deed(shooter, aim)} {knowledge.label(shooter, target)}: rolled {roll.roll:02}"
        told |= knowledge.to_player(shooter, blind + _empty_note(shooter))
    play.log(
        EventKind.SHOT,
        text(target.name, True),
        shooter,
        target,
        rolls=[roll],
        told=None if is_secret else told,
        secret=is_secret,
        alert=True,
    )


def sound_shots(play: Play) -> None:
    """Roll for those who have not yet heard each shooter who fired in this count."""
    reports = [(figure, figure.here.report) for figure in play.figures if figure.here.report]
    sides = {shooter.side for shooter, _ in reports}
    others = {side: [f.id for f in play.figures if f.side != side] for side in sides}
    for shooter, report in reports:
        listeners, heard = others[shooter.side], shooter.here.heard_by
        if hearing.is_sensed(play, shooter):  # The direction is kept fresh, once a phase.
            heard = [each for each in listeners if _heard_this_phase(play, each, shooter, report)]
        noise = Noise(shooter.id, report, Context(), listeners=listeners, heard=heard)
        hearing.sound_by_itself(play, noise, f"shot (as {report})")
        shooter.here.report = None
        shooter.here.heard_by = list(dict.fromkeys([*shooter.here.heard_by, *noise.heard]))


def _heard_this_phase(world: World, listener: int, shooter: Figure, report: str) -> bool:
    wanted = (shooter.id, report, world.scene.clock[0])
    sounds = world.state.figures[listener].here.sounds
    return any((each.source, each.sound, each.phase) == wanted for each in sounds)
