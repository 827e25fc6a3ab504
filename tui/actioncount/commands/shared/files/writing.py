"""The roster and the rule tables as CSV, in the form that `import` reads."""

from contextlib import suppress
from decimal import Decimal

from actioncount.campaign.play import World
from actioncount.commands.shared.columns import text_columns
from actioncount.commands.shared.files.headings import AS_SKILL, Skill, Vocabulary
from actioncount.commands.shared.files.tablefile import STATUS, key_heading
from actioncount.commands.shared.tables import rows_in_order
from actioncount.csvtext import csv_line, plain_number
from actioncount.errors import Refusal
from actioncount.rules.cells import is_number
from actioncount.rules.tables import DEFINED, Table
from actioncount.text import title


def _skill_heading(vocabulary: Vocabulary, skill: str) -> str:
    """Mark a skill whose name would be read as something else."""
    heading = title(skill) if title(skill).lower() == skill else skill
    with suppress(Refusal):
        if isinstance(meaning := vocabulary.meaning(heading), Skill) and meaning.name == skill:
            return heading
    return heading + AS_SKILL


def roster_text(world: World) -> str:
    characters = [figure for figure in world.figures if figure.role != "target"]
    stats = [stat.key for stat in world.ruleset.stats]
    skills = sorted({skill for figure in characters for skill in figure.skills})
    practised = sorted({skill for figure in characters for skill in figure.expertise})
    worded = [c for c in text_columns(world) if any(c.write(world, f) for f in characters)]
    newcomers = Vocabulary(world, in_play=())
    rows = [
        [
            "Name",
            "PC",
            "Side",
            *map(str.upper, stats),
            *(_skill_heading(newcomers, skill) for skill in skills),
            *(f"{_skill_heading(newcomers, skill)} Expertise" for skill in practised),
            *(c.heading for c in worded),
        ]
    ]
    rows += [
        [
            figure.name,
            "yes" if figure.is_pc else "no",
            figure.side,
            *(plain_number(figure.stats[key]) if key in figure.stats else "" for key in stats),
            *(str(figure.skills.get(skill, "")) for skill in skills),
            *(str(figure.expertise.get(skill, "")) for skill in practised),
            *(column.write(world, figure) for column in worded),
        ]
        for figure in characters
    ]
    return "".join(map(csv_line, rows))


def _typed(cell: str) -> Decimal | str:
    """As text, a negative number would get an apostrophe."""
    return Decimal(cell) if is_number(cell) else cell


def table_text(world: World, table: Table) -> str:
    rows = (
        [
            _typed(row.name),
            *(_typed(row.cells[column]) for column in table.columns),
            "yours" if row.status == DEFINED else row.status,
        ]
        for row in rows_in_order(world, table)
    )
    return csv_line([key_heading(table), *table.columns, STATUS]) + "".join(map(csv_line, rows))
