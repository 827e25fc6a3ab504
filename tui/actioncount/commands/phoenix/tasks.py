"""Phoenix Command's tasks: costs from tables 7A and 7B, and long waits."""

from actioncount.campaign import tasks
from actioncount.campaign.effects import IMPULSES_IN
from actioncount.campaign.geography import place_named
from actioncount.campaign.phoenix.clock import loop
from actioncount.campaign.phoenix.senses import situation
from actioncount.campaign.play import Play
from actioncount.campaign.state import Task
from actioncount.commands.parser.args import Args
from actioncount.commands.parser.reader import Reader
from actioncount.commands.parser.verb import Slot, Topic, choice, keyword
from actioncount.commands.parser.words import best_fits, words_of
from actioncount.commands.phoenix.characters import read_place_name
from actioncount.commands.phoenix.distances import read_length
from actioncount.commands.shared import who
from actioncount.commands.shared.clock import CLOCK
from actioncount.commands.shared.slots import row_names
from actioncount.commands.shared.tasks import read_costed_task, read_duration, task_verbs
from actioncount.commands.shared.who import GROUP
from actioncount.errors import Refusal
from actioncount.rules.phoenix.catalog import ACTION, MOVE
from actioncount.rules.phoenix.sight import hexes_text
from actioncount.text import fold, listing, nearest

_ENDS_IN = {" to stand": "standing", " to kneel": "kneeling", " to prone": "prone"}


def _read_listed_task(reader: Reader) -> Task:
    actions, start = reader.world.book[ACTION].by_phrase, reader.index
    if (row := reader.match("a task", actions)) and reader.done:
        return Task(row.name, row.whole("actions"))
    reader.index = start
    label = reader.text("a task")
    guess = nearest(label, actions)
    if fold(label) == "reload" or fold(label).partition(" ")[0] in ("move", "walk", "run", "crawl"):
        advice = "`reload` and `move` work their own out."
    else:
        advice = f"did you mean {guess}?" if guess else "`table action` lists those that have one."
    raise Refusal(
        f"'{label[:40]}' has no listed cost, so end the line with a number of actions; {advice}"
    )


def _read_task(reader: Reader) -> Task:
    actions = reader.world.book[ACTION]
    # The number in "turn 60" is part of a listed name, and no cost.
    typed = [part for word in reader.words[reader.index :] for part in words_of(word.text)]
    listed = best_fits(typed, actions.by_phrase)[0].length == len(typed)
    task = (None if listed else read_costed_task(reader)) or _read_listed_task(reader)
    task.reloads = (name := fold(task.label)) == "reload"
    if name in actions:
        task.posture = next((pose for end, pose in _ENDS_IN.items() if name.endswith(end)), None)
        task.braces = name == "brace"
    return task


TASKS = task_verbs(
    _read_task,
    senses=(situation.SIGHT, situation.HEARING, situation.SHOTS),
    units={"count": 1} | dict(sorted(IMPULSES_IN.items(), key=lambda unit: unit[1])),
    do=["do josey cut fence 8", "do josey open door", "do guards stand to prone"],
    effect=[
        "effect donovan dazzled -5 on sight for 1 phase",
        "effect guard2 asleep -60 on hearing",
    ],
)
WAITING = Topic(CLOCK.name)


_HEXES = Slot("HEXES", read_length)
_GOING = choice(
    "HOW", "rows of 7A, such as backward, low crouch or dense brush", row_names(MOVE), repeats=True
)
_TO = keyword("to PLACE", "where they will be when it ends", read_place_name)
_TIME = Slot("TIME", lambda reader: read_duration(reader, IMPULSES_IN)[0])


@TASKS.verb(
    "move",
    "Queue a move at table 7A's cost; its pace counts as speed",
    GROUP,
    _HEXES,
    options=[_GOING, _TO],
    examples=["move josey 4", "move josey 3 low crouch light brush to hut"],
)
def _move(play: Play, args: Args) -> None:
    rows = [play.book[MOVE][name] for name in dict.fromkeys(args.all(_GOING))]
    for group in ("direction", "stance", "slope", "brush", "water"):
        if len(rivals := [row.name for row in rows if row.cells["group"] == group]) > 1:
            raise Refusal(f"A move has one {group}, not {listing(rivals)}: keep one.")
    label = ", ".join([f"move {hexes_text(args[_HEXES])}", *(row.name for row in rows)])
    if not any(row.cells["group"] == "direction" for row in rows):
        rows.append(play.book[MOVE]["forward"])
    cost = max(1, args[_HEXES] * sum(row.whole("actions") for row in rows))
    name, note = args.get(_TO) or ("", "")
    place = place_named(play, name).id if name else None
    for figure in who.able(args[GROUP]):
        tasks.enqueue(play, figure, Task(label, cost, hexes=float(args[_HEXES]), place=place))
    play.events[-1].text += note


@WAITING.verb(
    "wait",
    "Let time pass, stopping early for any event",
    _TIME,
    examples=["wait 2 hours", "wait 30 seconds"],
    previewed=False,
)
def _wait(play: Play, args: Args) -> None:
    play.foresee([], lambda: ["`wait` has no odds of its own: `odds next` shows the rolls owed."])
    loop.wait(play, args[_TIME])
