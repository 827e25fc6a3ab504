"""What Target-12 does to a scene as time passes and people come and go."""

from types import MappingProxyType

from actioncount.campaign import tasks, trials
from actioncount.campaign.mechanics import Mechanics, TaskRule
from actioncount.campaign.outlook import bare_outlook
from actioncount.campaign.play import Play, World
from actioncount.campaign.records.base import Chore
from actioncount.campaign.records.target12 import TimedCheck
from actioncount.campaign.state import AnyTask, Figure, Presence
from actioncount.campaign.target12 import checks, turns


class Target12Mechanics(Mechanics):
    task_rules = MappingProxyType(
        {Chore: TaskRule(), TimedCheck: TaskRule(on_finish=checks.finish)}
    )

    def outlook(self, world: World, me: Figure) -> World:
        return bare_outlook(world, me)[0]

    def adopt(
        self, play: Play, me: Figure, added: list[AnyTask], before: Presence, after: Presence
    ) -> None:
        for task in added:
            tasks.enqueue(play, me, task)

    def is_pending(self, world: World) -> bool:
        return trials.are_under_way(world)

    def close_count(self, play: Play) -> None:
        for figure in play.figures:
            if figure.able and figure.here.tasks:
                tasks.pay_action(play, figure)
        turns.pass_turns(play, 1)

    def leap(self, play: Play, ticks_left: int) -> None:
        turns.leap(play, ticks_left)

    def why_no_leap(self, world: World) -> str:
        advice = "Rolls that are still to come go turn by turn: make or `stop` them to jump."
        return advice if turns.rolls_are_coming(world) else ""

    def pass_unseen(self, play: Play, figures: list[Figure], ticks: int) -> None:
        turns.pass_unseen(play, figures, ticks)


MECHANICS = Target12Mechanics()
