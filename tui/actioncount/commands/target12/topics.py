"""Every verb of a Target-12 campaign, in the order of the help."""

from actioncount.campaign.durations import TICKS_IN
from actioncount.campaign.play import Play
from actioncount.campaign.records.base import Chore
from actioncount.campaign.state import Figure
from actioncount.campaign.target12.forecast import odds_table
from actioncount.campaign.target12.turns import ticks_in_turn
from actioncount.commands.parser.args import Args
from actioncount.commands.parser.reader import Reader, Unfinished
from actioncount.commands.parser.verb import Slot
from actioncount.commands.shared import (
    amend,
    calendar,
    clock,
    company,
    edits,
    exporting,
    help,
    importing,
    orders,
    roster,
    tables,
    talk,
    tasks,
    who,
)
from actioncount.commands.target12 import checks, expertise
from actioncount.errors import Refusal
from actioncount.rules.tables import Table
from actioncount.text import columns


def _read_task(reader: Reader) -> Chore:
    if (task := tasks.read_costed_task(reader)) is None:
        raise Unfinished("a task and its number of turns")
    return task


def _read_subject(reader: Reader) -> Table | list[tuple[Figure, list[str]]]:
    if not reader.match("odds", {"odds": True}):
        return tables.read_table(reader)
    if reader.done:
        reader.offers.append((reader.index, who.figures_by_name(reader.world)))
        return [(figure, sorted(figure.skills)) for figure in reader.world.party]
    reader.args.add(who.GROUP, figures := who.read_group(reader))
    chosen = [] if reader.done else [checks.read_skill(reader)]
    return [(figure, chosen or sorted(figure.skills)) for figure in figures]


_CHARACTERS = roster.character_verbs(
    (*edits.COMMON, expertise.TOTAL),
    edits.removal(expertise.removals),
    add=["add Lira pc w 40 d 30 i 20 deftness 4 actor 3", "add Porter x3 s 25 st 30 carrying 2"],
    set_=["set mara em 25 climbing 2", "set mara own dice", "set mara expertise deftness 12"],
)
_UNITS = {"turn": tasks.Duration(1, "count"), **tasks.timer_units(TICKS_IN)}
_WAITING = calendar.wait_verb(
    _UNITS,
    lambda world, length: length.amount * (ticks_in_turn(world) if length.unit == "count" else 1),
)
_TASKS = tasks.task_verbs(
    _read_task,
    senses=(),
    units=_UNITS,
    do=["do mara search the stall 3"],
    effect=["effect mara drunk -2 for 5 turns", "effect mara fine tools +1 on deftness"],
)
_RULES = tables.rule_verbs(
    define=[
        "define skill Lockpicking cost 27 per 5 max (W+D)/10",
        "define help challenging 2",
        "define time turn 10",
    ],
    rule=["rule b on", "rule"],
)
_SUBJECT = Slot("TABLE|odds [WHO [SKILL]]", _read_subject, fits=tables.has_table)


@_RULES.verb(
    "table",
    "Show a table, or a character's odds at every difficulty",
    _SUBJECT,
    examples=["table odds mara", "table odds mara fast talk", "table skill"],
    question=True,
    previewed=False,
)
def _table(play: Play, args: Args) -> None:
    subject = args.get(_SUBJECT)
    if not isinstance(subject, list):
        tables.show_table(play, subject)
        return
    if not any(skills for _, skills in subject):
        raise Refusal("Name a character and a skill, as in `table odds mara climbing`.")
    for figure, skills in subject:
        play.remarks += [
            f"{figure.name}'s chance of success",
            *columns(odds_table(play, figure, skills)),
        ]


TOPICS = (
    checks.CHECKS,
    expertise.EXPERTISE,
    clock.CLOCK,
    amend.AMEND,
    _WAITING,
    calendar.TIME,
    _TASKS,
    tasks.TASKS,
    orders.ORDERS,
    _CHARACTERS,
    roster.ROSTER,
    company.COMPANY,
    roster.removal_verb(lambda _: None, "", ["remove guard3"]),
    importing.import_verb(None),
    exporting.EXPORTING,
    talk.TALK,
    talk.reveal_verb(),
    _RULES,
    help.HELP,
)

TEXT_COLUMNS = ()
