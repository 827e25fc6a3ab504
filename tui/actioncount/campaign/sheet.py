"""A figure's sheet, and its row of the roster, as the referee sees them."""

from dataclasses import dataclass, replace
from typing import Any

from actioncount.campaign import tasks
from actioncount.campaign.effects import effect_text
from actioncount.campaign.entry import time_text
from actioncount.campaign.play import World
from actioncount.campaign.state import Figure
from actioncount.campaign.system import Attention, Glance, Section
from actioncount.text import title


@dataclass(frozen=True)
class Doing:
    label: str
    paid: int = 0
    cost: int = 0
    ends: list[int] | None = None
    more: int = 0
    subject: str = ""
    """Whom or where the label ends by naming, which a narrow column should keep."""

    def __str__(self) -> str:
        if not self.cost:
            return self.label
        ends = f"ends {time_text(self.ends)}" if self.ends else "waiting"
        return f"{self.label} {self.paid}/{self.cost}, {ends}"


def queue(world: World, figure: Figure) -> list[Doing]:
    return [
        Doing(tasks.task_text(world, task), task.paid, task.cost, ends)
        for task, ends in zip(figure.here.tasks, tasks.end_times(world, figure), strict=True)
    ]


def doing(world: World, figure: Figure) -> Doing:
    if figure.down:
        return Doing((figure.wounds and figure.wounds.condition) or "down")
    if tasks.is_studying(figure):
        return Doing("studying", more=len(figure.here.tasks))
    if not figure.here.tasks:
        return Doing("")
    task, (head, *rest) = figure.here.tasks[0], queue(world, figure)
    named = task.shot.target if task.shot else task.place
    subject = "" if named is None else world.named(named).name
    if task.shot and task.shot.fired:
        return Doing(f"fired at {subject}", more=len(rest), subject=subject)
    return replace(head, more=len(rest), subject=subject)


def glance(world: World, figure: Figure) -> Glance:
    row = world.system.glance(world, figure)
    row.attention += [Attention(effect.label) for effect in figure.effects]
    return row


def heading(figure: Figure) -> str:
    role = {"pc": "player character", "npc": "character", "target": "target"}[figure.role]
    marks = (
        (["own dice"] if figure.own_dice else [])
        + (["down"] if figure.down else [])
        + (["revealed"] if figure.revealed else [])
    )
    return " · ".join([figure.name, role, figure.side, *marks])


def ability_sections(world: World, figure: Figure) -> list[Section]:
    stats = [
        f"{title(stat.name)} {figure.stats[stat.key]:g}"
        for stat in world.system.stats
        if stat.key in figure.stats and (stat.rollable or stat.decimal)
    ]
    skills = [
        f"{title(skill)} {world.system.skill_text(world.book, level)}"
        for skill, level in sorted(figure.skills.items())
    ]
    return [("Body", stats), ("Skills", skills), *world.system.own_sections(world, figure)]


def sections(world: World, figure: Figure) -> list[Section]:
    every = [
        *ability_sections(world, figure),
        ("Tasks", [str(task) for task in queue(world, figure)]),
        ("Effects", [effect_text(world, effect) for effect in figure.effects]),
        *world.system.referee_sections(world, figure),
        ("Notes", figure.notes),
    ]
    return [section for section in every if section[1]]


def sections_text(sheet: list[Section]) -> list[str]:
    return [f"{name}: {'; '.join(items)}" for name, items in sheet]


def facts(world: World, figure: Figure) -> dict[str, Any]:
    return {
        "name": figure.name,
        "role": figure.role,
        "side": figure.side,
        "down": figure.down,
        "own_dice": figure.own_dice,
        "characteristics": {
            key: int(value) if value == int(value) else value for key, value in figure.stats.items()
        },
        "skills": figure.skills,
        "tasks": [
            {"task": task.label, "paid": task.paid, "cost": task.cost, "ends": task.ends}
            for task in queue(world, figure)
        ],
        "effects": [effect_text(world, effect) for effect in figure.effects],
        "notes": figure.notes,
        **world.system.facts(world, figure),
    }
