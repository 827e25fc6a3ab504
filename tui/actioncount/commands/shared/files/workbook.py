"""The sheets of an Excel or OpenDocument workbook, as text. Each library loads only when used."""

import io
import re
import warnings
import zipfile
from collections.abc import Iterator
from contextlib import redirect_stdout
from typing import Any, NamedTuple

from actioncount import limits
from actioncount.csvtext import plain_number
from actioncount.errors import Refusal

Cells = dict[tuple[int, int], str]
"""Those that hold something, by row and column, counted from 0."""

_TOO_BIG = (
    f"A sheet has at most {limits.WORKBOOK_CELLS:,} cells: "
    "delete any stray ones far below or to the right."
)


class Sheet(NamedTuple):
    rows: list[list[str]]
    formula_rows: set[int]
    """The index of each row that has a formula in it."""


def _rows(cells: Cells) -> list[list[str]]:
    rows: list[list[str]] = [[] for _ in range(max((row + 1 for row, _ in cells), default=0))]
    for (row, column), text in sorted(cells.items()):
        rows[row] += [""] * (column - len(rows[row])) + [text]
    return rows


def _text(value: object) -> str:
    if isinstance(value, float):
        return plain_number(value)
    return "" if value is None else str(value)


def _excel_sheet(values: Any, formulas: Any) -> Sheet:
    if values.max_row * values.max_column > limits.WORKBOOK_CELLS:
        raise Refusal(_TOO_BIG)
    cells, formula_rows = {}, set()
    for row in values.iter_rows():
        for cell in row:
            written = formulas.cell(cell.row, cell.column)
            if written.data_type == "f":
                formula_rows.add(cell.row - 1)
            # A formula that was saved without its result must not pass for an empty cell.
            has_no_result = cell.value is None and cell.data_type == "n"
            if text := _text(written.value if has_no_result else cell.value):
                cells[cell.row - 1, cell.column - 1] = text
    for merged in values.merged_cells.ranges:
        if text := cells.get((merged.min_row - 1, merged.min_col - 1), ""):
            cells |= {(r, merged.min_col - 1): text for r in range(merged.min_row, merged.max_row)}
    return Sheet(_rows(cells), formula_rows)


def _excel_sheets(data: bytes) -> dict[str, Sheet]:
    from openpyxl import load_workbook

    values, formulas = (load_workbook(io.BytesIO(data), data_only=only) for only in (True, False))
    shown = (sheet for sheet in values.worksheets if sheet.sheet_state == "visible")
    return {sheet.title: _excel_sheet(sheet, formulas[sheet.title]) for sheet in shown}


def _open_document_text(cell: Any) -> str:
    from odf.namespaces import OFFICENS, TABLENS
    from odf.teletype import extractText

    # A comment's paragraphs lie deeper, and so are passed over.
    shown = "\n".join(extractText(each) for each in cell.childNodes if each.tagName == "text:p")
    is_error = re.match(r"#[A-Z]|Err:", shown)  # Some programs store one with the value 0.
    if (number := cell.getAttrNS(OFFICENS, "value")) is not None and not is_error:
        return _text(float(number))
    truth, formula = cell.getAttrNS(OFFICENS, "boolean-value"), cell.getAttrNS(TABLENS, "formula")
    has_no_result = formula and not cell.childNodes
    return str(truth or (formula if has_no_result else shown))


def _runs(elements: Any, attribute: str) -> Iterator[tuple[range, Any]]:
    """The format stores a run of alike rows or cells once, with a count."""
    start = 0
    for element in elements:
        end = start + int(element.getAttribute(attribute) or 1)
        yield range(start, end), element
        start = end


def _open_document_sheet(sheet: Any) -> Sheet:
    from odf.table import TableRow

    cells: Cells = {}
    formula_rows: set[int] = set()
    for rows, row in _runs(sheet.getElementsByType(TableRow), "numberrowsrepeated"):
        elements = (child for child in row.childNodes if child.tagName.endswith("table-cell"))
        for columns, cell in _runs(elements, "numbercolumnsrepeated"):
            if cell.tagName == "table:table-cell" and (text := _open_document_text(cell)):
                end = rows.stop + int(cell.getAttribute("numberrowsspanned") or 1) - 1
                if end * columns.stop > limits.WORKBOOK_CELLS:
                    raise Refusal(_TOO_BIG)
                cells |= {(r, c): text for r in range(rows.start, end) for c in columns}
                formula_rows.update(rows if cell.getAttribute("formula") else ())
    return Sheet(_rows(cells), formula_rows)


def _open_document_sheets(data: bytes) -> dict[str, Sheet]:
    from odf.opendocument import load
    from odf.style import TableProperties
    from odf.table import Table

    with redirect_stdout(io.StringIO()) as complaints:  # It prints a parsing error, and goes on.
        book = load(io.BytesIO(data))
    if complaints.getvalue():
        raise ValueError("The content is not XML.")
    hiding = {
        each.parentNode.getAttribute("name")
        for each in book.automaticstyles.getElementsByType(TableProperties)
        if each.getAttribute("display") == "false"
    }
    return {
        sheet.getAttribute("name"): _open_document_sheet(sheet)
        for sheet in book.spreadsheet.getElementsByType(Table)
        if sheet.getAttribute("stylename") not in hiding
    }


READERS = {".xlsx": _excel_sheets, ".xlsm": _excel_sheets, ".ods": _open_document_sheets}


def read_sheets(data: bytes, ending: str) -> dict[str, Sheet]:
    """Return them by name. A cell that is merged down several rows counts in each."""
    try:
        with zipfile.ZipFile(io.BytesIO(data)) as archive:
            size = sum(part.file_size for part in archive.infolist() if ".xml" in part.filename)
        if size > limits.INPUT_FILE_BYTES:
            raise Refusal(
                f"Unpacked, it is over {limits.INPUT_FILE_BYTES // 1_000_000} MB: "
                "copy the sheet to a workbook of its own, or save it as CSV."
            )
        with warnings.catch_warnings(action="ignore"):  # They are about styles and the like.
            return READERS[ending](data)
    except Refusal:
        raise
    except Exception as error:  # Neither library has an error of its own for a damaged file.
        raise Refusal(
            f"That does not open as {ending}: save it again with no password, or as CSV."
        ) from error
