"""Each character's queue of tasks, paid for one action at a time."""

from actioncount import limits
from actioncount.campaign.entry import time_text
from actioncount.campaign.knowledge import label, to_player
from actioncount.campaign.play import Play, World
from actioncount.campaign.state import Figure, Task
from actioncount.errors import Refusal
from actioncount.text import quoted


def require_able(figure: Figure) -> None:
    if figure.role == "target":
        raise Refusal(f"{figure.name} is only a target: `add` makes a character who can act.")
    if figure.down:
        raise Refusal(f"{figure.name} is down: `up {quoted(figure.name)}` first.")


def is_studying(figure: Figure) -> bool:
    """Study takes the action, in the count that ends it too."""
    attempt = figure.here.attempt
    return attempt is not None and attempt.study and (not attempt.done or figure.here.looked)


def task_text(world: World, task: Task) -> str:
    """Return the task as the referee reads it."""
    if task.shot:
        return f"{task.label} {world.named(task.shot.target).name}"
    return task.label if task.place is None else f"{task.label} to {world.named(task.place).name}"


def own_task_text(world: World, figure: Figure, task: Task) -> str:
    """Return the task as the character's player reads it."""
    if task.shot:
        return f"{task.label} {label(figure, world.state.figures[task.shot.target])}"
    return task.label


def actions_queued(figure: Figure) -> int:
    return sum(task.cost - task.paid for task in figure.here.tasks)


def end_times(world: World, figure: Figure) -> list[list[int] | None]:
    """Return the count in which each task will end; None while study holds the queue up."""
    studying = is_studying(figure)
    if studying and figure.here.attempt and not figure.here.attempt.done:
        return [None] * len(figure.here.tasks)
    times: list[list[int] | None] = []
    actions = int(studying)
    for task in figure.here.tasks:
        actions += task.cost - task.paid
        times.append(world.system.time_of_action(world, figure, actions))
    return times


def has_fired(figure: Figure) -> bool:
    """Say whether the figure's action in this count has gone on a shot."""
    return any(task.shot and task.shot.fired for task in figure.here.tasks[:1])


def last_action_now(world: World, figure: Figure) -> Task | None:
    """Return the task that the figure's action in this count will finish."""
    tasks = figure.here.tasks
    finishing = tasks and tasks[0].paid + 1 == tasks[0].cost and not is_studying(figure)
    return tasks[0] if finishing and world.system.acts(world, figure) else None


def enqueue(play: Play, figure: Figure, task: Task) -> None:
    require_able(figure)
    play.system.require_actions(play, figure)
    if task.cost > limits.TASK_COST:
        raise Refusal(f"A task costs at most {limits.TASK_COST:,} actions, not {task.cost:,}.")
    if len(figure.here.tasks) >= limits.TASKS_IN_QUEUE:
        raise Refusal(f"{figure.name} has {limits.TASKS_IN_QUEUE} tasks queued: `stop` some first.")
    figure.here.tasks.append(task)
    play.fields["ends"] = ends = end_times(play, figure)[-1]
    timing = f"({task.cost}), {f'ends {time_text(ends)}' if ends else 'waiting'}"
    told = to_player(figure, f"{figure.name}: {own_task_text(play, figure, task)} {timing}")
    text = f"{figure.name}: {task_text(play, task)} {timing}"
    play.log("task", text, figure, told=None if task.secret else told, secret=task.secret)


def pay_action(play: Play, figure: Figure) -> None:
    task = figure.here.tasks[0]
    task.paid += 1
    if task.paid < task.cost:
        return
    del figure.here.tasks[0]
    if not task.shot:
        told = to_player(figure, f"{figure.name} finishes: {task.label}")
        text = f"{figure.name} finishes: {task_text(play, task)}"
        play.log("task", text, figure, told=None if task.secret else told, alert=True)
    play.system.finish_task(play, figure, task)


def cancel(play: Play, figure: Figure, tasks: list[Task], why: str = "") -> None:
    for task in list(tasks):
        fired = task.shot and task.shot.fired
        # A shot that has gone off stays to take this count's action, which is spent.
        if figure.down or not fired:
            figure.here.tasks = [other for other in figure.here.tasks if other is not task]
        if fired:
            continue
        unspent = ", no round spent" if task.shot else ""
        text = f"{figure.name} stops: {task_text(play, task)}{f' ({why})' if why else ''}{unspent}"
        told = f"{figure.name} stops: {own_task_text(play, figure, task)}{unspent}"
        audience = None if task.secret else to_player(figure, told)
        play.log("task", text, figure, told=audience, alert=True)
