"""Phoenix Command, as the shared clock, roster and screens see it."""

from collections.abc import Iterator, Sequence
from typing import Any, get_args

from actioncount.campaign import knowledge, trials
from actioncount.campaign.chart import Chart
from actioncount.campaign.entry import period_text, time_text
from actioncount.campaign.phoenix import checks, glance, references
from actioncount.campaign.phoenix.clock import counts
from actioncount.campaign.phoenix.clock.durations import duration_text
from actioncount.campaign.phoenix.map import ground
from actioncount.campaign.phoenix.map.chart import SceneChart
from actioncount.campaign.phoenix.senses import (
    attempts,
    lookout,
)
from actioncount.campaign.phoenix.wounds import knockouts, recovery
from actioncount.campaign.play import World
from actioncount.campaign.records.attacks import Attack
from actioncount.campaign.records.target12 import TimedCheck
from actioncount.campaign.state import AnyTask, Effect, Figure, Place
from actioncount.campaign.system import AnyOwed, Glance, Reference, Section, System
from actioncount.errors import Lacking
from actioncount.text import count, quoted

# What the first frame may not need is imported where it is used, to keep that quick.


def _attacks_owed(world: World) -> list[AnyOwed]:
    heads = (figure.here.tasks[0] for figure in world.figures if figure.here.tasks)
    if not any(isinstance(task, Attack) for task in heads):
        return []
    from actioncount.campaign.phoenix.blast import flight
    from actioncount.campaign.phoenix.fire import shooting, stabbing

    return [*shooting.owed(world), *flight.owed(world), *stabbing.owed(world)]


class Phoenix(System):
    has_maps = True
    no_chart_text = (
        "This scene has no map. To start one, give something a hex: `place gate 10,10` or "
        "`set NAME at 12,7`. Or `import` a Universal VTT file."
    )
    task_types = tuple(each for each in get_args(AnyTask) if each is not TimedCheck)
    trial_rule = checks.PercentileTrials()

    def count_text(self, world: World, public: bool) -> str:
        _, impulse, now = world.scene.clock
        of = "" if public else f" of {max(now, counts.counts_in(world, impulse))}"
        return period_text(world.scene.clock) + of

    def conditions_text(self, world: World) -> str:
        fuses = sorted(counts.time_of_burst(world.scene.clock, c.fuse) for c in world.scene.charges)
        soonest = [f"✱ {time_text(when)}" for when in fuses[:1]]
        return ", ".join([*soonest, *world.scene.light])

    def place_sections(self, world: World, place: Place) -> list[Section]:
        from actioncount.campaign.phoenix import sheet

        return sheet.place_sections(world, place)

    def require_actions(self, world: World, figure: Figure) -> None:
        if not any(counts.actions_of(world, figure)):
            name = quoted(figure.name)
            what = f"{figure.name} needs Combat Actions for that"
            raise Lacking(what, f"`set {name} ca 4`, say.", f"set {name}", {"Combat Actions": "ca"})

    def acts(self, world: World, figure: Figure) -> bool:
        return counts.acts(world, figure)

    def time_of_action(self, world: World, figure: Figure, nth: int) -> list[int]:
        return counts.time_of_action(world, figure, nth)

    def owed(self, world: World) -> list[AnyOwed]:
        kinds = (
            checks.owed,
            trials.owed,
            attempts.owed,
            _attacks_owed,
            knockouts.owed,
            recovery.owed,
        )
        return [owed for owed_of_kind in kinds for owed in owed_of_kind(world)]

    def why_no_roll(self, world: World, figure: Figure) -> str | None:
        return attempts.why_no_roll(world, figure)

    def duration_text(self, ticks: int) -> str:
        return duration_text(ticks)

    def actions_before_tasks(self, figure: Figure) -> int | None:
        if not attempts.is_studying(figure):
            return 0
        return None if attempts.live_attempt(figure) else 1

    def looking_words(self, figure: Figure) -> Sequence[str]:
        return ("watching", "studying") if figure.here.attempt else ()

    def references(self, world: World) -> Iterator[Reference]:
        return references.references(world)

    def has_orders(self, figure: Figure) -> bool:
        return attempts.live_attempt(figure) is not None

    def chart(self, world: World) -> Chart | None:
        if world.actor:
            from actioncount.campaign.phoenix.outlook.chart import players_chart

            return players_chart(world)
        return SceneChart(world) if ground.has_map(world) else None

    def whereabouts_text(self, viewer: Figure, subject: Figure) -> str:
        return lookout.whereabouts(viewer, subject)

    def situation_seen(self, world: World, figure: Figure) -> list[Section]:
        from actioncount.campaign.phoenix import sheet

        return [
            ("Heard", lookout.sounds_heard(world, figure)),
            ("You", sheet.own_situation(figure)),
        ]

    def is_looking_at(self, viewer: Figure, subject: Figure) -> bool:
        return attempts.is_looking_at(viewer, subject)

    def looking_text(self, world: World, figure: Figure) -> str | None:
        if (attempt := attempts.live_attempt(figure)) is None or attempt.context.secret:
            return None
        target = knowledge.label(figure, world.state.figures[attempt.target])
        return f"{'studying' if attempt.study else 'watching'} {target}"

    def time_left_text(self, effect: Effect) -> str:
        left = effect.left or 0
        return duration_text(left) if effect.unit == "impulse" else count(left, "count")

    def idle_text(self, figure: Figure) -> str:
        if figure.down:
            return (figure.wounds and figure.wounds.condition) or "down"
        return "studying" if attempts.is_studying(figure) else ""

    def glance(self, world: World, figure: Figure) -> Glance:
        return glance.of(world, figure)

    def own_sections(self, world: World, figure: Figure) -> list[Section]:
        from actioncount.campaign.phoenix import sheet

        return sheet.own_sections(world, figure)

    def referee_sections(self, world: World, figure: Figure) -> list[Section]:
        from actioncount.campaign.phoenix import sheet

        return sheet.referee_sections(world, figure)

    def facts(self, world: World, figure: Figure) -> dict[str, Any]:
        from actioncount.campaign.phoenix import facts

        return facts.of(world, figure)


SYSTEM = Phoenix()
