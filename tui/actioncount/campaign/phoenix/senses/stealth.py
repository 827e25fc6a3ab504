"""Sneaking and hiding, which take a figure's Stealth off every roll to see or hear it."""

from actioncount.campaign import tasks
from actioncount.campaign.entry import EventKind
from actioncount.campaign.knowledge import to_player
from actioncount.campaign.phoenix import stance
from actioncount.campaign.phoenix.ruleset import STEALTH
from actioncount.campaign.play import Play, World
from actioncount.campaign.records.attacks import Aim
from actioncount.campaign.records.moves import Hide, Move, Walk
from actioncount.campaign.state import Figure, Place
from actioncount.errors import Refusal
from actioncount.rules.phoenix.percentile import skill_odds
from actioncount.rules.roll import Part


def parts(world: World, subject: Figure | Place) -> list[Part]:
    if isinstance(subject, Place) or not subject.here.hiding or STEALTH not in subject.skills:
        return []
    level = subject.skills[STEALTH]
    source = f"the opponent's Skill Odds: table 1C, level {level}"
    return [Part(f"{subject.name}'s Stealth", -skill_odds(world.book, level), source)]


def worth_text(world: World, figure: Figure) -> str:
    if STEALTH not in figure.skills:
        return "no Stealth, so nothing off rolls to notice"
    return f"Stealth takes {skill_odds(world.book, figure.skills[STEALTH])} off rolls to notice"


def hide(play: Play, figure: Figure) -> None:
    """It takes no time, unless it has to wait for a move or a shot that would undo it."""
    tasks.require_able(figure)
    tasks.make_way(play, figure)
    if any(isinstance(task, Move | Walk | Aim) for task in figure.here.tasks):
        tasks.enqueue(play, figure, Hide("hide", 1))
        return
    if figure.here.hiding:
        raise Refusal(f"{figure.name} is hiding already, until a shot or an upright move.")
    stance.hide(figure.here)
    text = f"{figure.name} hides, {figure.here.posture}: {worth_text(play, figure)}"
    play.log(EventKind.TASK, text, figure, told=to_player(figure, text))
