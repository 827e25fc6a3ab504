"""A figure's sheet, and its row of the roster, as the referee sees them."""

from typing import Any

from msgspec import Struct
from msgspec.structs import replace

from actioncount.campaign import secrets, tasks, trialtext
from actioncount.campaign.effects import effect_text
from actioncount.campaign.entry import time_text
from actioncount.campaign.play import World
from actioncount.campaign.state import Figure
from actioncount.campaign.system import Attention, Glance, Section, system_of
from actioncount.text import title


class Doing(Struct, frozen=True):
    label: str
    paid: int = 0
    cost: int = 0
    ends: list[int] | None = None
    more: int = 0
    subject: str = ""
    """The name or hex that ends the label. A narrow column keeps it, and cuts what is before."""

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
    if idle := system_of(world).idle_text(figure):
        return Doing(idle, more=len(figure.here.tasks))
    if not figure.here.tasks:
        return Doing("")
    task, (head, *rest) = figure.here.tasks[0], queue(world, figure)
    subject = task.whereabouts.strip() if task.subject is None else world.named(task.subject).name
    return replace(Doing(head.label) if task.is_spent else head, more=len(rest), subject=subject)


def glance(world: World, figure: Figure) -> Glance:
    row = system_of(world).glance(world, figure)
    row.attention[:0] = trialtext.attention(world, figure)
    row.attention += [Attention(effect.label) for effect in figure.effects]
    return row


def idle_players(world: World) -> list[Figure]:
    """Return those who give their own orders, and have none standing."""
    system, hers = system_of(world), (f for f in world.party if f.own_orders and f.able)
    return [figure for figure in hers if not (figure.here.tasks or system.has_orders(figure))]


def heading(figure: Figure) -> str:
    role = {"pc": "player character", "npc": "character", "target": "target"}[figure.role]
    marks = (
        (["own dice"] if figure.own_dice else [])
        + (["own orders"] if figure.own_orders else [])
        + (["follows"] if figure.follows else [])
        + (["will stay behind"] if figure.here.stays else [])
        + (["down"] if figure.down else [])
        + (["revealed"] if figure.revealed else [])
    )
    return " · ".join([figure.name, role, figure.side, *marks])


def ability_sections(world: World, figure: Figure) -> list[Section]:
    stats = [
        f"{title(stat.name)} {figure.stats[stat.key]:g}"
        for stat in world.ruleset.stats
        if stat.key in figure.stats and (stat.rollable or stat.decimal)
    ]
    skills = [
        f"{title(skill)} {world.ruleset.skill_text(world.book, level)}"
        for skill, level in sorted(figure.skills.items())
    ]
    return [("Body", stats), ("Skills", skills), *system_of(world).own_sections(world, figure)]


def sections(world: World, figure: Figure) -> list[Section]:
    every = [
        *ability_sections(world, figure),
        ("Tasks", [str(task) for task in queue(world, figure)]),
        ("Trying", trialtext.sheet_lines(world, figure)),
        ("Effects", [effect_text(world, effect) for effect in figure.effects]),
        *system_of(world).referee_sections(world, figure),
        ("Unrevealed", secrets.withheld_lines(figure)),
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
        "own_orders": figure.own_orders,
        "follows": figure.follows,
        "characteristics": {
            key: int(value) if value == int(value) else value for key, value in figure.stats.items()
        },
        "skills": figure.skills,
        "tasks": [
            {"task": task.label, "paid": task.paid, "cost": task.cost, "ends": task.ends}
            for task in queue(world, figure)
        ],
        "trying": trialtext.facts(world, figure),
        "effects": [effect_text(world, effect) for effect in figure.effects],
        "notes": figure.notes,
        **system_of(world).facts(world, figure),
    }
