"""Phoenix Command's tasks: costs from table 7B, and long waits."""

from actioncount.campaign.phoenix.clock.durations import IMPULSES_IN
from actioncount.campaign.phoenix.senses import situation
from actioncount.campaign.records.base import Chore
from actioncount.campaign.records.kit import Reload
from actioncount.campaign.records.moves import Shift
from actioncount.campaign.state import AnyTask
from actioncount.commands.parser.reader import Reader
from actioncount.commands.parser.words import best_fits, words_of
from actioncount.commands.shared.calendar import wait_verb
from actioncount.commands.shared.tasks import Duration, read_costed_task, task_verbs, timer_units
from actioncount.errors import Refusal
from actioncount.rules.phoenix.catalog import ACTION, BRACED
from actioncount.text import fold, nearest

UNITS = timer_units(IMPULSES_IN)


def _read_listed_task(reader: Reader) -> Chore:
    actions, start = reader.world.book[ACTION].by_phrase, reader.index
    if (row := reader.match("a task", actions)) and reader.done:
        return Chore(row.name, row.whole("actions"))
    reader.index = start
    label = reader.text("a task")
    guess = nearest(label, actions)
    if fold(label) == "reload" or fold(label).partition(" ")[0] in ("move", "walk", "run", "crawl"):
        advice = "`reload` and `move` work their own out."
    elif reader.world.actor and not guess:
        advice = f"try `do {label[:40]} 4`."
    else:
        advice = f"did you mean {guess}?" if guess else "`table action` lists those that have one."
    raise Refusal(
        f"'{label[:40]}' has no listed cost, so end the line with a number of actions; {advice}"
    )


def _read_task(reader: Reader) -> AnyTask:
    actions = reader.world.book[ACTION]
    # The number in "turn 60" is part of a listed name, and no cost.
    typed = [part for word in reader.words[reader.index :] for part in words_of(word.text)]
    listed = best_fits(typed, actions.by_phrase)[0].length == len(typed)
    task = (None if listed else read_costed_task(reader)) or _read_listed_task(reader)
    row = next((row for row in actions if fold(row.name) == fold(task.label)), None)
    is_reload = fold(task.label) == "reload"
    if reader.world.actor and (is_reload or (row and task.cost != row.whole("actions"))):
        line = "reload" if is_reload else f"do {task.label}"
        raise Refusal(f"The rules set the cost of that: type `{line}`.")
    if is_reload:
        return Reload(task.label, task.cost)
    if not row or not (after := row.cells["after"]):
        return task
    return Shift(
        task.label, task.cost, posture=None if after == BRACED else after, braces=after == BRACED
    )


TASKS = task_verbs(
    _read_task,
    senses=(situation.SIGHT, situation.HEARING, situation.SHOTS),
    units={"count": Duration(1, "count"), **UNITS},
    do=["do josey cut fence 8", "do josey open door", "do guards stand to prone"],
    effect=[
        "effect donovan dazzled -5 on sight for 1 phase",
        "effect guard2 asleep -60 on hearing",
    ],
)
WAITING = wait_verb(UNITS, lambda _, length: length.amount)
