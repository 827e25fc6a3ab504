"""How near each skill is to its next level: the sheet's line, and the summary of a session."""

from collections.abc import Sequence

from actioncount.campaign.play import World
from actioncount.campaign.state import Figure
from actioncount.campaign.target12 import expertise
from actioncount.errors import Refusal
from actioncount.text import columns, listing, title


def _goal(figure: Figure, skill: str, level: int) -> str:
    return f"for EL{level}" if skill in figure.skills else "to learn"


def sheet_line(world: World, figure: Figure, skill: str, points: int) -> str:
    try:
        level, cost = expertise.next_step(world, figure, skill)
    except Refusal:
        return f"{title(skill)} {points}"
    return f"{title(skill)} {points} of {cost} {_goal(figure, skill, level)}"


def _next_column(world: World, figure: Figure, skill: str) -> str:
    level, cost = expertise.next_step(world, figure, skill)
    goal, short = _goal(figure, skill, level), cost - figure.expertise.get(skill, 0)
    return f"{short} more {goal}" if short > 0 else f"ready: {cost} {goal}"


def summary(world: World, figures: Sequence[Figure]) -> list[str]:
    """Return a table of everyone's expertise, and then why any of it can't be spent."""
    rows, obstacles, without = [], [], []
    for figure in figures:
        held = expertise.held(figure)
        earned = sorted({skill for skill, n in (*figure.expertise.items(), *held.items()) if n})
        if not earned:
            without.append(figure.name)
        for skill in earned:
            try:
                to_come = _next_column(world, figure, skill)
            except Refusal as reason:
                to_come = "see below"
                obstacles.append(str(reason))
            level = f"EL{figure.skills[skill]}" if skill in figure.skills else "-"
            points = str(figure.expertise.get(skill, 0))
            points += f" (+{held[skill]} unrevealed)" if held.get(skill) else ""
            rows.append((figure.name, title(skill), level, points, to_come))
    if not rows:
        return []
    table = columns([("Name", "Skill", "Level", "Expertise", "Next"), *rows])
    none = [f"No expertise: {listing(without, most=8)}."] if without else []
    return [*table, *none, *dict.fromkeys(obstacles)]
