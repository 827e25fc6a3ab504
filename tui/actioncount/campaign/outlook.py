"""A world made of what one player character knows, in which her own orders are read and planned.

Nothing hidden is in it, so no completion, preview, route or refusal can give anything away. Only
permitted fields are copied, so a new field is hidden by default.
"""

from actioncount.campaign import calendar, tasks, trials
from actioncount.campaign.play import World
from actioncount.campaign.records.base import Chore
from actioncount.campaign.records.trials import Trial
from actioncount.campaign.state import AnyTask, Figure, Scene, State
from actioncount.campaign.system import system_of


def open_tasks(figure: Figure) -> list[AnyTask]:
    """Her outlook has one task for each of these, in the same order."""
    return [task for task in figure.here.tasks if not task.secret]


def as_chore(world: World, me: Figure, task: AnyTask) -> Chore:
    return Chore(tasks.own_task_text(world, me, task), task.cost, task.paid)


def known_trials(world: World, me: Figure) -> list[Trial]:
    """Return one for each of `trials.known_to_player`, in the same order, without its modifiers."""
    rule = system_of(world).trial_rule
    known = trials.known_to_player(me)
    return [Trial([rule.as_known(trial.sides[0])], every=trial.every) for trial in known]


def bare_outlook(world: World, me: Figure) -> tuple[World, Figure]:
    """Return her alone, with the clock and the rules."""
    known = Figure(me.id, me.name, me.role, me.side, me.stats, me.skills, me.combat_actions)
    known.down, known.own_orders = me.down, me.own_orders
    known.here.tasks = [as_chore(world, me, task) for task in open_tasks(me)]
    known.here.trials = known_trials(world, me)
    state, scene = world.state, Scene(world.scene.number, "", world.scene.clock)
    outlook = World(
        State(state.system, scene, {me.id: known}, switches=state.switches, defined=state.defined)
    )
    outlook.state.time = calendar.known_to_players(state.time)
    outlook.actor = known
    return outlook, known
