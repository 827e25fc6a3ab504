"""The roster and the rule tables as CSV or a workbook, in the form that `import` reads."""

from collections.abc import Iterable, Sequence
from contextlib import suppress
from decimal import Decimal
from pathlib import Path

from actioncount.campaign import company
from actioncount.campaign.play import World
from actioncount.commands.shared.columns import text_columns
from actioncount.commands.shared.files.headings import AS_SKILL, Skill, Vocabulary
from actioncount.commands.shared.files.newbook import WRITERS, Rows
from actioncount.commands.shared.files.recruiting import yes_or_no
from actioncount.commands.shared.files.tablefile import STATUS, YOURS, key_heading
from actioncount.commands.shared.tables import rows_in_order
from actioncount.csvtext import FOR_SPREADSHEETS, csv_line, plain_number
from actioncount.errors import Refusal
from actioncount.rules.cells import is_number
from actioncount.rules.tables import DEFINED, Table
from actioncount.text import listing, title

ENDINGS = (".csv", *WRITERS)


def _skill_heading(vocabulary: Vocabulary, skill: str) -> str:
    """Mark a skill whose name would be read as something else."""
    heading = title(skill) if title(skill).lower() == skill else skill
    with suppress(Refusal):
        if isinstance(meaning := vocabulary.meaning(heading), Skill) and meaning.name == skill:
            return heading
    return heading + AS_SKILL


def _typed(cell: str) -> Decimal | str:
    """As text, a negative number would get an apostrophe."""
    return Decimal(cell) if is_number(cell) else cell


def roster_rows(world: World) -> Rows:
    everyone = (*world.figures, *company.travellers_away(world))
    characters = [figure for figure in everyone if figure.role != "target"]
    # The file may be read by a campaign that has none of these skills yet.
    vocabulary = Vocabulary(world, in_play=())
    columns: dict[str, Sequence[Decimal | str]] = {
        "Name": [figure.name for figure in characters],
        "PC": [yes_or_no(figure.is_pc) for figure in characters],
        "Side": [figure.side for figure in characters],
    }

    def add_numbers(heading: str, numbers: Iterable[float | None]) -> None:
        columns[heading] = ["" if n is None else Decimal(plain_number(n)) for n in numbers]

    if any(figure.follows for figure in characters):
        columns["Follows"] = ["" if f.is_pc else yes_or_no(f.follows) for f in characters]
    if any(figure.own_dice for figure in characters):
        columns["Own Dice"] = [yes_or_no(figure.own_dice) for figure in characters]
    if any(figure.own_orders for figure in characters):
        columns["Own Orders"] = [yes_or_no(f.own_orders) if f.is_pc else "" for f in characters]
    for stat in world.ruleset.stats:
        add_numbers(stat.key.upper(), (figure.stats.get(stat.key) for figure in characters))
    for skill in sorted({skill for figure in characters for skill in figure.skills}):
        add_numbers(_skill_heading(vocabulary, skill), (f.skills.get(skill) for f in characters))
    for skill in sorted({skill for figure in characters for skill in figure.expertise}):
        heading = f"{_skill_heading(vocabulary, skill)} Expertise"
        add_numbers(heading, (figure.expertise.get(skill) for figure in characters))
    for column in text_columns(world):
        if any(cells := [column.write(world, figure) for figure in characters]):
            columns[column.heading] = cells
    return [list(columns), *zip(*columns.values(), strict=True)]


def table_rows(world: World, table: Table) -> Rows:
    body = (
        [
            _typed(row.name),
            *(_typed(row.cells[column]) for column in table.columns),
            YOURS if row.status == DEFINED else row.status,
        ]
        for row in rows_in_order(world, table)
    )
    return [[key_heading(table), *table.columns, STATUS], *body]


def csv_text(rows: Rows) -> str:
    return "".join(map(csv_line, rows))


def file_bytes(rows: Rows, path: Path, sheet: str) -> bytes:
    """Return a workbook if the name's ending asks for one, and otherwise CSV."""
    if (ending := path.suffix.lower()) in WRITERS:
        return WRITERS[ending](rows, sheet)
    if ending in (".xls", ".xlsm"):
        raise Refusal(f"End the name in {listing(ENDINGS, 'or')}.")
    return csv_text(rows).encode(FOR_SPREADSHEETS)
