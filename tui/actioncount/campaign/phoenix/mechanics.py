"""What Phoenix Command does to a scene as time passes and people come and go."""

from collections.abc import Iterator
from contextlib import contextmanager
from types import MappingProxyType

from actioncount import limits
from actioncount.campaign import effects
from actioncount.campaign.mechanics import Mechanics, TaskRule
from actioncount.campaign.phoenix import movement, ranged_moves, stance
from actioncount.campaign.phoenix.blast import fuses, throwing
from actioncount.campaign.phoenix.clock import loop, renumbering, waiting
from actioncount.campaign.phoenix.fire import aiming, hindrances, stabbing
from actioncount.campaign.phoenix.kit import gear, pace, weapons
from actioncount.campaign.phoenix.map import doors, facing, positions, walking
from actioncount.campaign.phoenix.outlook import adopting, exploring
from actioncount.campaign.phoenix.outlook.known_world import known_world
from actioncount.campaign.phoenix.senses import (
    attempts,
    contacts,
    declarations,
    hearing,
    noticing,
)
from actioncount.campaign.phoenix.wounds import aid, knockouts, recovery
from actioncount.campaign.play import Play, World
from actioncount.campaign.records.attacks import Aim, Recover, Stab, Throw
from actioncount.campaign.records.base import Chore
from actioncount.campaign.records.kit import Chamber, Draw, Reload
from actioncount.campaign.records.moves import DoorWork, Hide, Move, Shift, Turn, Walk
from actioncount.campaign.records.wounds import Aid
from actioncount.campaign.state import AnyTask, Figure, Presence
from actioncount.campaign.system import system_of
from actioncount.errors import Refusal
from actioncount.text import listing


def _finish_reload(play: Play, figure: Figure, task: Reload) -> None:
    weapons.finish(play, figure, task)
    pace.reweigh(play, figure)


class PhoenixMechanics(Mechanics):
    task_rules = MappingProxyType(
        {
            Chore: TaskRule(),
            Shift: TaskRule(on_finish=lambda _, figure, task: stance.shift(figure.here, task)),
            Reload: TaskRule(on_finish=_finish_reload),
            Chamber: TaskRule(on_finish=weapons.finish),
            Draw: TaskRule(on_finish=weapons.finish),
            Throw: TaskRule(on_action=throwing.follow),
            Stab: TaskRule(on_stop=stabbing.drop_recovery),
            Recover: TaskRule(),
            Aid: TaskRule(aid.before_action, on_finish=aid.finish),
            Aim: TaskRule(on_action=aiming.look_down_sights),
            Move: TaskRule(
                ranged_moves.before_action, ranged_moves.advance, movement.finish, movement.stop
            ),
            Walk: TaskRule(walking.before_action, walking.advance, movement.finish, movement.stop),
            Hide: TaskRule(on_finish=lambda _, figure, task: stance.hide(figure.here)),
            Turn: TaskRule(on_finish=facing.finish_turn),
            DoorWork: TaskRule(doors.before_action, on_finish=doors.finish),
        }
    )

    def refresh(self, play: Play, figure: Figure) -> str:
        missing = pace.work_out(play, figure)
        for arms in weapons.all_arms(figure):
            arms.rounds = min(arms.rounds, weapons.model(play, arms.weapon).capacity)
        if figure.here.tasks or figure.here.attempt:
            system_of(play).require_actions(play, figure)
        if figure.wounds and figure.wounds.knockout and knockouts.knockout_value(figure) is None:
            raise Refusal(f"{figure.name}'s knockout roll in this impulse rests on Will: keep it.")
        if figure.role == "target" or "ca" in figure.stats:
            return ""
        if missing:
            return f"no Combat Actions yet: give ca, or {listing(missing)}"
        return f"{figure.combat_actions} Combat Actions"

    def copy_traits(self, play: Play, model: Figure, figure: Figure) -> None:
        figure.kind, figure.feet, figure.looks = model.kind, model.feet, model.looks
        figure.descriptions = dict(model.descriptions)
        if figure.role != "target":
            gear.copy_kit(play, model, figure)
        if not (figure.here.place or figure.here.hex) and (place := play.place_of(model)):
            positions.put_at_place(play, figure, place)

    def close_count(self, play: Play) -> None:
        declarations.show_all(play)
        exploring.look_around(play)
        loop.close_count(play)

    def leap(self, play: Play, ticks_left: int) -> None:
        waiting.leap(play, ticks_left)

    def why_no_leap(self, world: World) -> str:
        advice = "Attempts, noises and walks go count by count: `stop` or `quiet` them to jump."
        return advice if waiting.needs_steps(world) else ""

    def most_stepped_in_wait(self, world: World) -> int:
        if waiting.rolls_are_coming(world):
            return limits.PHASES_IN_ONE_STEP
        return limits.PHASES_WALKED_IN_WAIT  # Patrols must be stepped through, but fill no log.

    def renumber(self, world: World, periods: int) -> None:
        renumbering.renumber(world, periods)

    def pass_unseen(self, play: Play, figures: list[Figure], ticks: int) -> None:
        effects.run_down(play, "count", ticks, figures)  # An impulse has at least one count.
        effects.run_down(play, "impulse", ticks, figures)
        for figure in figures:
            recovery.pass_unseen(play, figure, ticks)

    def standstill_text(self, world: World) -> str:
        warning = f"A fuse is burning in {world.scene.name}: it stands still until you return."
        return warning if world.scene.charges else ""

    def look_away(self, play: Play, figure: Figure, why: str) -> None:
        attempts.break_off(play, figure, why)

    def after_falls(self, play: Play, fallen: list[Figure]) -> None:
        for figure in fallen:
            figure.here.speed, figure.here.bursts_in_row, figure.here.hiding = 0, 0, False
            contacts.shut_eyes(play, figure)
        reasons = {figure.id: f"{figure.name} is down" for figure in fallen}
        aiming.stop_aiming_at(play, reasons)
        hearing.silence(play, lambda noise: noise.source in reasons)
        for figure in fallen:
            hearing.sound_fall(play, figure)

    def after_rising(self, figure: Figure) -> None:
        if figure.wounds:
            figure.wounds.condition, figure.wounds.out_for = None, 0

    def before_leaving(self, play: Play, ids: set[int]) -> None:
        aiming.stop_aiming_at(play, dict.fromkeys(ids, "the target is gone"))
        fuses.lose_anchors(play, ids)
        for figure in play.figures:
            if figure.here.attempt and figure.here.attempt.target in ids and figure.id not in ids:
                attempts.break_off(play, figure, "gone")
        for place in [play.scene.places[each] for each in ids & play.scene.places.keys()]:
            positions.shape(play, place, None)

    @contextmanager
    def around_command(self, play: Play) -> Iterator[None]:
        with noticing.keeping_sight_true(play), declarations.kept_unseen(play):
            yield
            if play.only_looking or play.drafts or play.actor:
                return
            movement.keep_true(play)
            hindrances.break_off(play)

    def outlook(self, world: World, me: Figure) -> World:
        return known_world(world, me)

    def adopt(
        self, play: Play, me: Figure, added: list[AnyTask], before: Presence, after: Presence
    ) -> None:
        adopting.adopt(play, me, added, before, after)

    def is_pending(self, world: World) -> bool:
        has_timers = any(recovery.timers(world, figure) for figure in world.figures)
        return (
            has_timers
            or bool(world.scene.charges)
            or waiting.rolls_are_coming(world)
            or noticing.is_pending(world)
        )


MECHANICS = PhoenixMechanics()
