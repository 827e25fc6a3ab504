"""What the log says of a shot: to the referee, to the shooter and to whoever was shot at."""

from actioncount.campaign import knowledge
from actioncount.campaign.phoenix.fire import attacks
from actioncount.campaign.phoenix.fire.accuracy import Shot
from actioncount.campaign.phoenix.fire.hitting import Landed
from actioncount.campaign.phoenix.senses import attempts
from actioncount.campaign.play import Play
from actioncount.campaign.records.attacks import Aim
from actioncount.campaign.state import Figure
from actioncount.geometry import hexes
from actioncount.rules.roll import ShotRoll
from actioncount.rules.working import result_text
from actioncount.text import count, listing


def _miss_text(roll: ShotRoll) -> str:
    """Explain a burst or a pattern that was on target and still hit nothing."""
    if roll.hits or not roll.success:
        return ""
    if roll.sequels:
        last = roll.sequels[-1]
        what = "spread (5A)" if last.label == "spread" else last.label
        return f", but its {what} rolled {last.roll or 0:02} and fell wide"
    if "5A" in (roll.rule or ""):
        return ", but it spread too wide for a hit (5A)"
    return f", but {roll.rule}"


def _deed(shooter: Figure, aim: Aim) -> str:
    if aim.burst:
        return f"{shooter.name} fires a burst at"
    return f"{shooter.name} {'fires three rounds' if aim.triple else 'shoots'} at"


def _empty_note(shooter: Figure) -> str:
    return " (now empty)" if shooter.arms and not shooter.arms.rounds else ""


def log_sweep(play: Play, shooter: Figure, aim: Aim, roll: ShotRoll) -> None:
    """Log a burst along a stretch of hexes. Anyone in its way gets a line of their own."""
    stretch = " to ".join(map(hexes.text, aim.stretch))
    text = f"{_deed(shooter, aim)} {stretch}: rolled {roll.roll:02}{_empty_note(shooter)}"
    attacks.log(play, aim, text, shooter, roll=roll, told=knowledge.to_player(shooter, text))


def log_shot(play: Play, shooter: Figure, aim: Aim, shot: Shot, landed: list[Landed]) -> None:
    roll, target = shot.roll, shot.target
    is_named = target.id in aim.targets
    may_be_several = aim.burst or shot.triple or (roll.hits or 0) > 1
    outcome = "a miss" if not roll.hits else count(roll.hits, "hit") if may_be_several else "a hit"

    def text(name: str, names_armour: bool) -> str:
        if is_named:
            line = f"{_deed(shooter, aim)} {name}"
        else:
            line = f"{name} is in {shooter.name}'s line of fire"
        line += f": {result_text(roll)}{_miss_text(roll)}: {outcome}"
        if landed:
            line += f", {listing((each.text(names_armour) for each in landed), most=4)}"
        return line + _empty_note(shooter) if target.id == aim.target else line

    told = attacks.told_to_victim(target, shooter, "shot at")
    known_as = knowledge.label(shooter, target)
    if shot.line.has_sight and (is_named or attempts.is_looking_at(shooter, target)):
        told |= knowledge.to_player(shooter, text(known_as, names_armour=False))
    elif target.id == aim.target:  # She fired blind, and can't tell what came of it.
        blind = f"{_deed(shooter, aim)} {known_as}: rolled {roll.roll:02}"
        told |= knowledge.to_player(shooter, blind + _empty_note(shooter))
    in_full = text(target.name, names_armour=True)
    attacks.log(play, aim, in_full, shooter, target, roll=roll, told=told)
