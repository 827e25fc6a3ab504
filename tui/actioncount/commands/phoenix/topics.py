"""Every verb of a Phoenix Command campaign, in the order of the help."""

from actioncount.campaign.play import Play
from actioncount.commands.parser.args import Args
from actioncount.commands.parser.verb import Slot
from actioncount.commands.phoenix import (
    characters,
    checks,
    identify,
    movement,
    phrasing,
    places,
    sound,
    surroundings,
    tasks,
)
from actioncount.commands.phoenix.combat import (
    arms,
    characterfile,
    columns,
    explosives,
    kit,
    knife,
    shots,
    wounds,
)
from actioncount.commands.phoenix.map import actions, building, mapfile, plans
from actioncount.commands.shared import (
    amend,
    calendar,
    clock,
    company,
    exporting,
    help,
    importing,
    orders,
    roster,
    tables,
    talk,
)
from actioncount.commands.shared import tasks as shared_tasks

_RULES = tables.rule_verbs(
    define=[
        "define sound hacksaw 50",
        "define action pick lock 12",
        "define 4g 14 burst 55",
        "define hearing 20 -30",
        'define weapon "Patchett" like uzi capacity 28',
    ],
    rule=["rule sight-range table", "rule"],
)
_TABLE = Slot("TABLE", tables.read_table, fits=tables.has_table)


@_RULES.verb(
    "table",
    "Show a table; alone, list them",
    _TABLE,
    examples=["table sound", "table 4g", "table"],
    question=True,
    previewed=False,
)
def _table(play: Play, args: Args) -> None:
    tables.show_table(play, args.get(_TABLE))


REPHRASE = phrasing.rephrase

TOPICS = (
    checks.CHECKS,
    clock.CLOCK,
    amend.AMEND,
    tasks.WAITING,
    calendar.TIME,
    tasks.TASKS,
    movement.MOVEMENT,
    shared_tasks.TASKS,
    orders.ORDERS,
    identify.IDENTIFY,
    sound.SOUND,
    shots.SHOTS,
    explosives.EXPLOSIVES,
    knife.KNIFE,
    wounds.WOUNDS,
    arms.ARMS,
    kit.KIT,
    characters.CHARACTERS,
    roster.ROSTER,
    company.COMPANY,
    roster.removal_verb(
        building.read_removal,
        "|wall HEX|door HEX|window HEX|lamp HEX|map",
        ["remove guard3", "remove door 30,21"],
    ),
    importing.import_verb(mapfile.MAP_READER, characterfile.read_character),
    places.PLACES,
    surroundings.SURROUNDINGS,
    building.MAP,
    actions.ACTIONS,
    exporting.EXPORTING,
    talk.TALK,
    talk.reveal_verb(plans.read_plan, "|PLACE|map", ["reveal shed", "reveal map"]),
    _RULES,
    help.HELP,
)

TEXT_COLUMNS = columns.KIT_COLUMNS
