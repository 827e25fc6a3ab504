"""Each character's queue of tasks, paid for one action at a time."""

from collections.abc import Iterable

from actioncount import limits
from actioncount.campaign.entry import EventKind, time_text
from actioncount.campaign.knowledge import label, tier_known, to_player
from actioncount.campaign.mechanics import mechanics_of
from actioncount.campaign.play import Play, World
from actioncount.campaign.records.base import Task
from actioncount.campaign.state import AnyTask, Figure
from actioncount.campaign.system import system_of
from actioncount.errors import Refusal
from actioncount.text import quoted


def require_able(figure: Figure) -> None:
    if figure.role == "target":
        raise Refusal(f"{figure.name} is only a target: `add` makes a character who can act.")
    if figure.down:
        raise Refusal(f"{figure.name} is down: `up {quoted(figure.name)}` first.")


def task_text(world: World, task: Task) -> str:
    """Return the task as the referee reads it."""
    subject = None if task.subject is None else world.named(task.subject).name
    return task.wording(subject) + task.whereabouts


def own_task_text(world: World, figure: Figure, task: Task) -> str:
    """Return the task as the character's player reads it. She is never told a place's name."""
    subject = world.state.figures.get(task.subject or 0)
    known_as = label(figure, subject) if subject and tier_known(figure, subject) else None
    return task.players_wording(known_as)


def end_times(world: World, figure: Figure) -> list[list[int] | None]:
    """Return the count in which each task will end; None while the queue is held up."""
    system = system_of(world)
    if (actions := system.actions_before_tasks(figure)) is None:
        return [None] * len(figure.here.tasks)
    times: list[list[int] | None] = []
    for task in figure.here.tasks:
        actions += task.cost - task.paid
        times.append(system.time_of_action(world, figure, actions))
    return times


def own_end_times(world: World, figure: Figure) -> list[list[int] | None]:
    """As `end_times`, with none from the first task whose cost is hidden from the player."""
    times = end_times(world, figure)
    known = next((n for n, task in enumerate(figure.here.tasks) if task.hides_cost), len(times))
    return [ends if n < known else None for n, ends in enumerate(times)]


def _timing(task: Task, ends: list[int] | None) -> str:
    return f" ({task.cost}), {f'ends {time_text(ends)}' if ends else 'waiting'}"


def current(world: World, figure: Figure) -> AnyTask | None:
    """Return the task that the figure's next action will go on."""
    if figure.here.tasks and system_of(world).actions_before_tasks(figure) == 0:
        return figure.here.tasks[0]
    return None


def last_action_now(world: World, figure: Figure) -> AnyTask | None:
    """Return the task that the figure's action in this count will finish."""
    task = current(world, figure)
    finishing = task and task.paid + 1 == task.cost and system_of(world).acts(world, figure)
    return task if finishing else None


def make_way(play: Play, figure: Figure, why: str = "new orders") -> None:
    """Stop any task that would otherwise go on for ever."""
    cancel(play, figure, [task for task in figure.here.tasks if task.gives_way], why)


def enqueue(play: Play, figure: Figure, task: AnyTask) -> None:
    require_able(figure)
    system_of(play).require_actions(play, figure)
    if task.cost > limits.TASK_COST:
        raise Refusal(f"A task costs at most {limits.TASK_COST:,} actions, not {task.cost:,}.")
    if len(figure.here.tasks) >= limits.TASKS_IN_QUEUE:
        raise Refusal(f"{figure.name} has {limits.TASKS_IN_QUEUE} tasks queued: `stop` some first.")
    make_way(play, figure)
    figure.here.tasks.append(task)
    play.fields["ends"] = ends = end_times(play, figure)[-1]
    own_timing = "" if task.hides_cost else _timing(task, own_end_times(play, figure)[-1])
    told = to_player(figure, f"{figure.name}: {own_task_text(play, figure, task)}{own_timing}")
    timing = own_timing if play.actor else _timing(task, ends)
    text = f"{figure.name}: {task_text(play, task)}{timing}"
    play.log(EventKind.TASK, text, figure, told=None if task.secret else told, secret=task.secret)


def pay_action(play: Play, figure: Figure) -> None:
    task = figure.here.tasks[0]
    rule = mechanics_of(play).task_rules[type(task)]
    rule.before_action(play, figure, task)
    if not (figure.here.tasks and figure.here.tasks[0] is task):
        return
    task.paid += 1
    rule.on_action(play, figure, task)
    if task.paid < task.cost:
        return
    del figure.here.tasks[0]
    if task.finish_is_news:
        told = to_player(figure, f"{figure.name} finishes: {own_task_text(play, figure, task)}")
        text = f"{figure.name} finishes: {task_text(play, task)}"
        play.log(EventKind.TASK, text, figure, told=None if task.secret else told, alert=True)
        play.events[-1].trail = task.trail
    rule.on_finish(play, figure, task)


def discard(figure: Figure, task: Task) -> None:
    figure.here.tasks = [other for other in figure.here.tasks if other is not task]


def cancel(
    play: Play, figure: Figure, tasks: Iterable[Task], why: str = "", told_why: str = ""
) -> None:
    """`why` is for the referee, and `told_why` for the figure's player."""
    for task in list(tasks):
        # A shot that has gone off stays to take this count's action, which is spent.
        if figure.down or not task.is_spent:
            discard(figure, task)
        if task.is_spent:
            continue
        reason, note = f" ({why})" if why else "", task.note_if_stopped
        text = f"{figure.name} stops: {task_text(play, task)}{reason}{note}"
        told = f"{figure.name} stops: {own_task_text(play, figure, task)}"
        told += f" ({told_why}){note}" if told_why else note
        audience = None if task.secret else to_player(figure, told)
        play.log(EventKind.TASK, text, figure, told=audience, alert=True)
        play.events[-1].trail = task.trail
        mechanics_of(play).task_rules[type(task)].on_stop(play, figure, task)


def stop_hiding(play: Play, figure: Figure) -> None:
    figure.here.hiding = False
    text = f"{figure.name} stops hiding"
    play.log(EventKind.TASK, text, figure, told=to_player(figure, text))
