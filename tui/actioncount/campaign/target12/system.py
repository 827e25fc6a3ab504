"""Target-12, as the shared clock, roster and screens see it."""

from collections import Counter
from collections.abc import Sequence
from typing import Any

from actioncount.campaign import effects, tasks
from actioncount.campaign.entry import COMMON_KINDS, period_text
from actioncount.campaign.play import Play, World
from actioncount.campaign.state import Figure
from actioncount.campaign.system import Attention, Glance, Owed, Section, Stat, Switch, System
from actioncount.campaign.target12 import checks, expertise
from actioncount.errors import Refusal
from actioncount.rules.tables import Book
from actioncount.rules.target12.catalog import SKILL, TABLES
from actioncount.rules.target12.formula import CHARACTERISTICS
from actioncount.rules.target12.task import level_title
from actioncount.text import title


def _option(name: str, off: str, on: str) -> Switch:
    return Switch(name, {"off": off, "on": on})


_SWITCHES = {
    "a": _option("Option A", "2-4 always fails, 19-20 succeeds", "automatic results depend on EL"),
    "b": _option("Option B", "doubles are ordinary", "doubles are specials and botches"),
    "f": _option("Option F", "no expertise is counted", "successes earn expertise"),
}


def _progress(world: World, figure: Figure, skill: str, points: int) -> str:
    try:
        level, cost = expertise.next_step(world, figure, skill)
    except Refusal:
        return f"{title(skill)} {points}"
    goal = f"for EL{level}" if skill in figure.skills else "to learn"
    return f"{title(skill)} {points} of {cost} {goal}"


class Target12(System):
    name = "target12"
    title = "Powers & Perils (Target-12)"
    tables = TABLES
    switches = _SWITCHES
    stats = tuple(Stat(key, name, 0, 999) for key, name in CHARACTERISTICS.items())
    highest_level = 99
    start = (1,)
    periods = ("turn",)
    kinds = ("expertise", *COMMON_KINDS)
    columns = ("", "Skills", "")

    def skills(self, book: Book) -> Sequence[str]:
        return [row.name.lower() for row in book[SKILL]]

    def skill_text(self, book: Book, level: int) -> str:
        return f"EL{level} ({level_title(level)})"

    def clock_text(self, world: World, public: bool = False) -> str:
        return period_text(world.scene.clock)

    def conditions_text(self, world: World) -> str:
        chosen = [name.upper() for name in self.switches if world.switch(name) == "on"]
        return f"Option{'s' if len(chosen) > 1 else ''} {' '.join(chosen)}" if chosen else ""

    def acts(self, world: World, figure: Figure) -> bool:
        return figure.able

    def time_of_action(self, world: World, figure: Figure, nth: int) -> list[int]:
        return [world.scene.clock[0] + nth - 1]

    def owed(self, world: World) -> list[Owed]:
        return checks.owed(world)

    def close_count(self, play: Play) -> None:
        for figure in play.figures:
            if figure.able and figure.here.tasks:
                tasks.pay_action(play, figure)
        effects.run_down(play, "count")
        play.scene.clock = [play.scene.clock[0] + 1]

    def glance(self, world: World, figure: Figure) -> Glance:
        unrevealed = [
            Attention(f"? {title(skill)}", [" unrevealed", ""], secret=True)
            for skill in figure.withheld
        ]
        ranked = sorted(figure.skills.items(), key=lambda item: (-item[1], item[0]))
        levels = ", ".join(f"{title(skill)} {level}" for skill, level in ranked)
        return Glance(attention=[*unrevealed, Attention(levels)] if levels else unrevealed)

    def own_sections(self, world: World, figure: Figure) -> list[Section]:
        earned = sorted(figure.expertise.items())
        return [
            ("Expertise", [_progress(world, figure, s, points) for s, points in earned if points])
        ]

    def referee_sections(self, world: World, figure: Figure) -> list[Section]:
        return [("Unrevealed", [text for held in figure.withheld.values() for text in held.texts])]

    def facts(self, world: World, figure: Figure) -> dict[str, Any]:
        totals = Counter(figure.expertise)
        totals.update(expertise.held(figure))
        return {
            "titles": {skill: level_title(level) for skill, level in figure.skills.items()},
            "expertise": dict(totals),
            "unrevealed": list(figure.withheld),
        }


SYSTEM = Target12()
