"""Verbs that show and change the rules: table, define and rule."""

from collections.abc import Sequence
from typing import NamedTuple

from actioncount.campaign import references
from actioncount.campaign.entry import EventKind
from actioncount.campaign.mechanics import mechanics_of
from actioncount.campaign.play import Play, World
from actioncount.campaign.roster import check_name
from actioncount.commands.parser.args import Args
from actioncount.commands.parser.reader import Reader, Unfinished
from actioncount.commands.parser.verb import Slot, Topic, anything_left
from actioncount.errors import Refusal
from actioncount.rules.tables import DEFINED, ESTIMATE, Book, Row, Table
from actioncount.text import columns, listing

RULES = Topic("Rules and help")
_NOTES = {DEFINED: "yours", ESTIMATE: "estimate", "single-source": "one source", "ruling": "ruling"}


class Definition(NamedTuple):
    table: Table
    row: str
    cells: dict[str, str]


def tables_by_name(world: World) -> dict[str, Table]:
    tables = world.ruleset.tables
    return {t.name: t for t in tables} | {t.code.lower(): t for t in tables if t.code}


def read_table(reader: Reader) -> Table:
    return reader.pick("a table", tables_by_name(reader.world), advice="`table` lists them.")


def has_table(reader: Reader) -> bool:
    reader.offers.append((reader.index, tables_by_name(reader.world)))
    return anything_left(reader)


def _read_row_name(reader: Reader, table: Table) -> str:
    rows = reader.world.book[table].by_phrase
    if table.key:
        return table.key.check(reader.take(f"the row's {table.key_column}").text, table.key_column)
    start = reader.index
    length = reader.count_until(lambda n: reader.at_lead(n) or reader.at_number(n))
    known = reader.match("a row", rows, exact=True)
    if known and reader.index >= start + length:
        return known.name
    reader.index = start
    return check_name(reader.text("the row's name", length))


def _read_cell(reader: Reader, table: Table, column: str) -> str:
    cell = table.columns[column]
    if cell.optional and reader.skip("none"):
        return ""
    length = reader.count_until(reader.at_lead) if cell.many_words else 1
    return cell.check(reader.text(f"a value for {column}", length), column)


def _read_definition(reader: Reader) -> Definition:
    table = read_table(reader)
    rows = reader.world.book[table]
    reader.leads = names = {name: name for name in (*table.columns, "like")}
    row, cells = _read_row_name(reader, table), {}
    if reader.at_number() or reader.peek() == "none":
        main = table.main or next(iter(table.columns))
        cells[main] = _read_cell(reader, table, main)
    while not reader.done:
        column = reader.pick(f"a column of the {table.name} table", names)
        if column == "like":
            cells = {**reader.pick("a row to copy", rows.by_phrase).cells, **cells}
        else:
            cells[column] = _read_cell(reader, table, column)
    reader.offers.append((reader.index, names))
    if not cells:
        raise Unfinished(f"a value ({listing(table.columns, 'or', most=6)})")
    missing = [
        name for name, cell in table.columns.items() if not cell.optional and name not in cells
    ]
    if row not in rows and missing:
        raise Refusal(f"A new row also needs {listing(missing, most=6)}; `like ROW` copies them.")
    reader.leads = {}
    return Definition(table, row, cells)


def _marked(row: Row, column: str) -> str:
    return ("~" if row.status == ESTIMATE else "") + (row.cells[column] or "-")


def rows_in_order(world: World, table: Table) -> list[Row]:
    rows = list(world.book[table])
    if table.key:
        first, last = (float(row.name) for row in (rows[0], list(table.shipped)[-1]))
        rows.sort(key=lambda row: float(row.name), reverse=first > last)
    return rows


def apply_definitions(play: Play) -> None:
    """Call after changing the campaign's own rows."""
    play.book = Book(play.state.defined)
    for each in references.broken(play):
        raise Refusal(
            f"For {each.field}, '{each.value}' is no row of its table: `table` lists them."
        )
    for figure in play.figures:
        mechanics_of(play).refresh(play, figure)


def show_table(play: Play, table: Table | None) -> None:
    if table is None:
        play.remarks += columns([(t.name, t.code, t.summary) for t in play.ruleset.tables])
        play.remarks.append("`write` sends one to a spreadsheet, and `import` reads it back.")
        return
    rows = rows_in_order(play, table)
    body = [
        (row.name, *(_marked(row, column) for column in table.columns), _NOTES.get(row.status, ""))
        for row in rows
    ]
    play.remarks += [f"{table.source[0].upper()}{table.source[1:]}: {table.summary}"]
    play.remarks += columns([(table.key_column, *table.columns, ""), *body])
    play.fields["rows"] = {row.name: {**row.cells, "status": row.status} for row in rows}


def _read_setting(reader: Reader) -> tuple[str, str]:
    switches = reader.world.ruleset.switches
    reader.skip("option")
    advice = f"try {listing(switches, 'or')}; `rule` alone says what each does."
    name = reader.pick("a rule", {name: name for name in switches}, advice=advice)
    choices = switches[name].choices
    return name, reader.pick(listing(choices, "or"), {choice: choice for choice in choices})


def _has_setting(reader: Reader) -> bool:
    reader.offers.append((reader.index, reader.world.ruleset.switches))
    return anything_left(reader)


_DEFINITION = Slot("TABLE ROW [COLUMN] VALUE...", _read_definition, label="Table and row")
_SETTING = Slot("RULE SETTING", _read_setting, fits=_has_setting, label="Rule and setting")


def rule_verbs(define: Sequence[str], rule: Sequence[str]) -> Topic:
    """Declare `define` and `rule`, with one system's examples."""
    topic = Topic(RULES.name)

    @topic.verb(
        "define", "Add or replace a table's row, for this campaign", _DEFINITION, examples=define
    )
    def _define(play: Play, args: Args) -> None:
        table, row, cells = args[_DEFINITION]
        own = play.state.defined.setdefault(table.name, {})
        own[row] = own.get(row, {}) | cells
        apply_definitions(play)
        values = ", ".join(f"{column} {value or 'none'}" for column, value in cells.items())
        play.log(EventKind.SETUP, f"Defined {table.name} {row}: {values}")

    @topic.verb("rule", "Set a rule's switch; alone, list them", _SETTING, examples=rule)
    def _rule(play: Play, args: Args) -> None:
        switches = play.ruleset.switches
        if setting := args.get(_SETTING):
            name, choice = setting
            play.state.switches[name] = choice
            play.log(
                EventKind.SETUP,
                f"{switches[name].title}: {choice}, {switches[name].choices[choice]}",
            )
            return
        play.only_looking = True
        play.remarks += columns(
            [
                (f"rule {name} {choice}", "now" if play.switch(name) == choice else "", meaning)
                for name, switch in switches.items()
                for choice, meaning in switch.choices.items()
            ]
        )

    return topic
