"""Making an Excel or OpenDocument workbook of one sheet. Each library loads only when used."""

import io
from collections.abc import Sequence
from decimal import Decimal

from actioncount.csvtext import inert_cell, live_cell

Rows = Sequence[Sequence[Decimal | str]]

_WIDEST_COLUMN = 40


def _as_stored(text: str) -> str:
    """A text cell is never run, so guard only an apostrophe that `import` would drop."""
    return text if live_cell(text) == text else inert_cell(text)


def _excel(rows: Rows, name: str) -> bytes:
    from openpyxl import Workbook
    from openpyxl.utils import get_column_letter

    book = Workbook()
    sheet = book.worksheets[0]
    sheet.title, sheet.freeze_panes = name, "B2"
    for column, values in enumerate(zip(*rows, strict=True), 1):
        width = min(_WIDEST_COLUMN, max(len(str(value)) for value in values))
        sheet.column_dimensions[get_column_letter(column)].width = width + 2
        for row, value in enumerate(values, 1):
            if isinstance(value, Decimal):
                sheet.cell(row, column, value)
            elif value:
                sheet.cell(row, column, _as_stored(value)).data_type = "s"
    book.save(out := io.BytesIO())
    return out.getvalue()


def _open_document(rows: Rows, name: str) -> bytes:
    from odf.opendocument import OpenDocumentSpreadsheet
    from odf.table import Table, TableCell, TableRow
    from odf.text import P

    book = OpenDocumentSpreadsheet()
    book.spreadsheet.addElement(sheet := Table(name=name))
    for values in rows:
        sheet.addElement(row := TableRow())
        for value in values:
            if isinstance(value, Decimal):
                row.addElement(cell := TableCell(valuetype="float", value=str(value)))
            else:
                row.addElement(cell := TableCell())
            cell.addElement(P(text=_as_stored(str(value))))
    book.write(out := io.BytesIO())
    return out.getvalue()


WRITERS = {".xlsx": _excel, ".ods": _open_document}
