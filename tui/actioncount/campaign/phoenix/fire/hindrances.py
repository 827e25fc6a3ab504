"""Stopping the attacks that can no longer be made, and the attempts whose line has closed."""

from actioncount.campaign import tasks
from actioncount.campaign.phoenix.between import between
from actioncount.campaign.phoenix.blast import throwing
from actioncount.campaign.phoenix.fire import aiming, stabbing
from actioncount.campaign.phoenix.map import facing
from actioncount.campaign.phoenix.senses import attempts
from actioncount.campaign.play import Play, World
from actioncount.campaign.records.attacks import Aim, Attack, Stab, Throw
from actioncount.campaign.state import Figure
from actioncount.errors import Refusal, SaveError


def break_off(play: Play) -> None:
    for figure in play.figures:
        attempt, queue = figure.here.attempt, figure.here.tasks
        subject = play.state.figures[attempt.target] if attempt and figure.here.hex else None
        if subject and (reason := _why_unseen(play, figure, subject)):
            attempts.break_off(play, figure, reason)
        while queue and isinstance(attack := queue[0], Attack) and not attack.fired:
            if not (reason := _why_not(play, figure, attack)):
                break
            tasks.cancel(play, figure, [attack], reason)
            queue = figure.here.tasks


def _why_unseen(world: World, viewer: Figure, subject: Figure) -> str | None:
    if (at := subject.here.hex) and not facing.is_in_view(world, viewer, at):
        return "outside the field of view"
    return between(world, viewer, subject).obstacle


def _why_not(world: World, attacker: Figure, attack: Attack) -> str | None:
    try:
        if isinstance(attack, Stab):
            stabbing.check_reach(world, attacker, attack)
        elif isinstance(attack, Throw):
            throwing.check_kit(world, attacker, attack)
        elif isinstance(attack, Aim):
            aiming.check_weapon(world, attacker, attack)
    except SaveError:
        raise
    except Refusal as refusal:
        return str(refusal).partition(": ")[0].rstrip(".")
    is_at_hexes = attack.hex if isinstance(attack, Throw) else attack.subject is None
    if is_at_hexes and not attacker.here.hex:
        return "off the map"
    if not isinstance(attack, Aim):
        return None
    if attacker.arms and attacker.arms.is_spent:
        return "no round in the chamber"
    if attack.blind or not attacker.here.hex:
        return None
    return aiming.line_of_fire(world, attacker, attack).obstacle
