"""Rule tables: the shipped rows, with a campaign's own laid over them."""

import csv
from bisect import bisect_left, bisect_right
from collections.abc import Iterable, Iterator, Mapping
from functools import cached_property
from itertools import chain, repeat
from pathlib import Path

from msgspec import Struct

from actioncount.rules.cells import Cell
from actioncount.rules.roll import Part

Definitions = dict[str, dict[str, dict[str, str]]]
"""Table name, then row, then column."""

DEFINED = "defined"
ESTIMATE = "estimate"


class Row(Struct, frozen=True):
    name: str
    cells: Mapping[str, str]
    source: str
    status: str
    aliases: tuple[str, ...] = ()

    def whole(self, column: str) -> int:
        return int(self.cells[column])

    def maybe(self, column: str) -> int | None:
        return int(text) if (text := self.cells[column]) else None

    def amount(self, column: str) -> float | None:
        return float(text) if (text := self.cells[column]) else None

    def along(self, column: str, keys: Iterable[float]) -> dict[float, str]:
        """Return a cell that holds a series, by what each value stands under. A dash is empty."""
        values = ("" if value == "-" else value for value in self.cells[column].split())
        return dict(zip(keys, chain(values, repeat("")), strict=False))

    def part(self, label: str = "", column: str = "modifier") -> Part:
        return Part(label or self.name, self.whole(column), self.source, self.status == ESTIMATE)

    def columns(self, stem: str) -> dict[float, str]:
        """Return the cells of columns such as "lb10" and "lb15", by their numbers."""
        return {
            float(column.removeprefix(stem)): text
            for column, text in self.cells.items()
            if column.startswith(stem)
        }


class Rows:
    def __init__(self, rows: Iterable[Row]) -> None:
        self._rows = {row.name: row for row in rows}

    def __iter__(self) -> Iterator[Row]:
        return iter(self._rows.values())

    def __contains__(self, name: object) -> bool:
        return name in self._rows

    def __getitem__(self, name: str) -> Row:
        return self._rows[name]

    @cached_property
    def by_phrase(self) -> dict[str, Row]:
        """Every row, under each of the words that people say for it."""
        aliases = {alias: row for row in self for alias in row.aliases}
        return self._rows | {alias: row for alias, row in aliases.items() if alias not in self}

    @cached_property
    def rising(self) -> list[Row]:
        return sorted(self, key=lambda row: float(row.name))

    @cached_property
    def keys(self) -> list[float]:
        return [float(row.name) for row in self.rising]

    def at_or_above(self, key: float) -> Row:
        """Past the table's end, this is its last row."""
        return self.rising[min(bisect_left(self.keys, key), len(self.keys) - 1)]

    def at_or_below(self, key: float) -> Row:
        """Before the table's start, this is its first row."""
        return self.rising[max(bisect_right(self.keys, key) - 1, 0)]


class Table(Struct, frozen=True, eq=False, dict=True):
    name: str
    code: str
    """The table's number in the book, if it has one."""
    summary: str
    folder: Path
    cell: Cell
    """What a column holds, unless `cells` names it."""
    cells: Mapping[str, Cell] = {}
    key: Cell | None = None
    """What names a row, if it is a number."""
    main: str = ""
    """The column that a value with no column's name goes to; by default the first."""

    @property
    def source(self) -> str:
        return f"table {self.code}" if self.code else f"{self.name} table"

    @cached_property
    def _records(self) -> list[dict[str, str]]:
        path = self.folder / f"{self.name.replace(' ', '_')}.csv"
        return list(csv.DictReader(path.read_text(encoding="utf-8").splitlines()))

    @property
    def key_column(self) -> str:
        return next(iter(self._records[0]))

    @cached_property
    def columns(self) -> dict[str, Cell]:
        names = [name for name in self._records[0] if name not in ("status", "also")]
        return {name: self.cells.get(name, self.cell) for name in names[1:]}

    @cached_property
    def shipped(self) -> Rows:
        return Rows(
            Row(
                record[self.key_column],
                {column: record[column] for column in self.columns},
                self.source,
                record["status"],
                tuple(filter(None, record.get("also", "").split("|"))),
            )
            for record in self._records
        )

    def amended(self, definitions: Mapping[str, Mapping[str, str]]) -> Rows:
        rows = {row.name: row for row in self.shipped}
        for name, cells in definitions.items():
            old = rows.get(name) or Row(name, dict.fromkeys(self.columns, ""), "", "")
            source = f"{self.source}, your own row"
            rows[name] = Row(name, {**old.cells, **cells}, source, DEFINED, old.aliases)
        return Rows(rows.values())


class Book:
    """Every table as one campaign reads it."""

    def __init__(self, definitions: Definitions | None = None) -> None:
        self._definitions = definitions or {}
        self._amended: dict[Table, Rows] = {}

    def __getitem__(self, table: Table) -> Rows:
        if table.name not in self._definitions:
            return table.shipped
        if table not in self._amended:
            self._amended[table] = table.amended(self._definitions[table.name])
        return self._amended[table]


def column_at_or_above(columns: Mapping[float, str], key: float) -> str:
    return columns[min((number for number in columns if number >= key), default=max(columns))]


def column_at_or_below(columns: Mapping[float, str], key: float) -> str:
    return columns[max((number for number in columns if number <= key), default=min(columns))]
