"""Target-12, as the shared clock, roster and screens see it."""

from collections import Counter
from collections.abc import Iterator, Sequence
from typing import Any

from actioncount.campaign import trials
from actioncount.campaign.entry import period_text
from actioncount.campaign.play import World
from actioncount.campaign.records.base import Chore
from actioncount.campaign.records.target12 import TimedCheck
from actioncount.campaign.records.trials import TwoDiceSide
from actioncount.campaign.references import rows, within
from actioncount.campaign.state import Asked, Effect, Figure
from actioncount.campaign.system import (
    AnyOwed,
    Attention,
    Glance,
    Reference,
    Section,
    System,
)
from actioncount.campaign.target12 import checks, expertise, progress
from actioncount.campaign.target12.trials import TwoDiceTrials
from actioncount.rules.target12.catalog import DIFFICULTY, HELP
from actioncount.rules.target12.task import level_title
from actioncount.text import count, title


def _unrevealed(figure: Figure) -> list[str]:
    return list(dict.fromkeys(result.skill for result in figure.withheld))


def _check_references(world: World, figure: Figure) -> Iterator[Reference]:
    timed = [task for task in figure.here.tasks if isinstance(task, TimedCheck)]
    sides = (s for trial in figure.here.trials for s in trial.sides if isinstance(s, TwoDiceSide))
    holders: list[TimedCheck | Asked | TwoDiceSide] = [*timed, *figure.here.asked, *sides]
    for check in filter(None, [*(each.check for each in holders), *(t.repeats for t in timed)]):
        yield from rows(world, "a check's difficulty", DIFFICULTY, check.difficulty)
        yield from rows(world, "a check's helper_difficulty", HELP, check.helper_difficulty)


class Target12(System):
    task_types = (Chore, TimedCheck)
    trial_rule = TwoDiceTrials()

    def count_text(self, world: World, public: bool) -> str:
        return period_text(world.scene.clock)

    def conditions_text(self, world: World) -> str:
        chosen = [name.upper() for name in world.ruleset.switches if world.switch(name) == "on"]
        return f"Option{'s' if len(chosen) > 1 else ''} {' '.join(chosen)}" if chosen else ""

    def acts(self, world: World, figure: Figure) -> bool:
        return figure.able

    def time_of_action(self, world: World, figure: Figure, nth: int) -> list[int]:
        return [world.scene.clock[0] + nth - 1]

    def owed(self, world: World) -> list[AnyOwed]:
        return [*checks.owed(world), *trials.owed(world)]

    def glance(self, world: World, figure: Figure) -> Glance:
        unrevealed = [
            Attention(f"? {title(skill)}", [" unrevealed", ""], secret=True)
            for skill in _unrevealed(figure)
        ]
        ranked = sorted(figure.skills.items(), key=lambda item: (-item[1], item[0]))
        levels = ", ".join(f"{title(skill)} {level}" for skill, level in ranked)
        notable = [*checks.repeated_attention(world, figure), *unrevealed]
        return Glance(attention=[*notable, Attention(levels)] if levels else notable)

    def own_sections(self, world: World, figure: Figure) -> list[Section]:
        earned = sorted(figure.expertise.items())
        lines = [progress.sheet_line(world, figure, skill, n) for skill, n in earned if n]
        return [("Expertise", lines)]

    def group_summary(self, world: World, figures: Sequence[Figure]) -> list[str]:
        return progress.summary(world, figures)

    def time_left_text(self, effect: Effect) -> str:
        left = effect.left or 0
        return self.duration_text(left) if effect.unit == "impulse" else count(left, "turn")

    def references(self, world: World) -> Iterator[Reference]:
        for figure in world.figures:
            yield from within(figure, _check_references(world, figure))

    def facts(self, world: World, figure: Figure) -> dict[str, Any]:
        totals = Counter(figure.expertise)
        totals.update(expertise.held(figure))
        return {
            "titles": {skill: level_title(level) for skill, level in figure.skills.items()},
            "expertise": dict(totals),
            "unrevealed": _unrevealed(figure),
        }


SYSTEM = Target12()
