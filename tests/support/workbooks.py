"""Workbooks as Excel and LibreOffice store them."""

import csv
import io
from itertools import groupby

from odf.opendocument import OpenDocumentSpreadsheet
from odf.style import Style, TableProperties
from odf.table import Table, TableCell, TableRow
from odf.text import P
from openpyxl import Workbook

from actioncount.rules.cells import is_number


def as_opened(text):
    """Return a CSV file's rows as a spreadsheet takes them, with numbers made numbers."""
    rows = csv.reader(io.StringIO(text))
    return [[float(cell) if is_number(cell) else cell for cell in row] for row in rows]


def excel(sheets, hidden=()):
    book = Workbook()
    book.remove(book.active)
    for name, rows in sheets.items():
        sheet = book.create_sheet(name)
        sheet.sheet_state = "hidden" if name in hidden else "visible"
        for row in rows:
            sheet.append([None if cell == "" else cell for cell in row])
    return book


def _cell(value, times):
    if isinstance(value, int | float):
        cell = TableCell(valuetype="float", value=value, numbercolumnsrepeated=times)
    else:
        cell = TableCell(numbercolumnsrepeated=times)
    if value != "":
        cell.addElement(
            P(text=str(value).replace(".", ",") if cell.getAttribute("value") else value)
        )
    return cell


def open_document(sheets, hidden=()):
    """Runs of alike cells are stored once, and empty rows fill the sheet to its end."""
    book = OpenDocumentSpreadsheet()
    for style, display in (("shown", "true"), ("hidden", "false")):
        book.automaticstyles.addElement(each := Style(name=style, family="table"))
        each.addElement(TableProperties(display=display))
    for name, rows in sheets.items():
        table = Table(name=name, stylename="hidden" if name in hidden else "shown")
        book.spreadsheet.addElement(table)
        for cells, times in [*((row, 1) for row in rows), ([], 1_000_000)]:
            table.addElement(row := TableRow(numberrowsrepeated=times))
            for value, run in groupby([*cells, *[""] * 1000]):
                row.addElement(_cell(value, len(list(run))))
    return book


def save(path, sheets, hidden=()):
    (excel if path.suffix == ".xlsx" else open_document)(sheets, hidden).save(str(path))
    return path
