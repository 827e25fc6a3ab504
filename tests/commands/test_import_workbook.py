"""Rosters in Excel's and LibreOffice's own files."""

import subprocess
import sys
import zipfile

import pytest

from tests.support import workbooks
from tests.support.table import cli

PARTY = [
    ["The Tuesday game"],
    [],
    ["", "Name", "PC", "STR", "INT", "Load", "Weapon"],
    ["", "Zoë, the elder", "TRUE", 12, 12, 22.125, "M16A2"],
    ["", "Ivo", "", "", "", 0.1 + 0.2, ""],
]


@pytest.fixture(params=[".xlsx", ".ods"])
def path(request, tmp_path):
    return tmp_path / f"the party{request.param}"


def test_a_workbook_reads_as_its_csv_would(phoenix, path):
    phoenix.run(f"import {workbooks.save(path, {'Party': PARTY})}")
    zoe, ivo = phoenix.state.figures.values()
    assert (zoe.name, zoe.role, zoe.arms.weapon) == ("Zoë, the elder", "pc", "M16A2")
    assert (zoe.stats, ivo.stats) == ({"str": 12, "int": 12, "load": 22.125}, {"load": 0.3})


def test_it_says_which_sheet_it_read_and_another_can_be_named(phoenix, path):
    sheets = {"Plot": [["A dark night"]], "Party": PARTY, "Bad guys": [["Name"], ["Krug"]]}
    text = phoenix.run(f"import {workbooks.save(path, sheets)}")["text"]
    assert "Read the sheet Party, and not Plot or Bad guys" in text
    assert "no sheet 'Cast'" in phoenix.refused(f"import {path} sheet Cast")
    assert phoenix.run(f"import {path} sheet bad guys")["added"] == ["Krug"]
    assert "1 unchanged" in cli("import", "game", path, "--sheet", "Bad guys").stdout


def test_a_hidden_sheet_is_passed_over(phoenix, path):
    sheets = {"Last year": PARTY, "Now": [["Name"], ["Krug"]]}
    workbooks.save(path, sheets, hidden=["Last year"])
    assert phoenix.run(f"import {path}")["added"] == ["Krug"]


@pytest.mark.parametrize("cell", ["#DIV/0!", "=B1*2", 12.5])
def test_an_error_or_a_formula_with_no_result_is_not_an_empty_cell(phoenix, path, cell):
    workbooks.save(path, {"Party": [[], ["Name", "STR"], ["Ivo", cell]]})
    assert "Row 3, column B (STR)" in phoenix.refused(f"import {path}")


def test_a_side_that_is_merged_down_counts_for_each(phoenix, tmp_path):
    book = workbooks.excel({"All": [["Side", "Name"], ["camp", "Ivo"], ["", "Krug"]]})
    book["All"].merge_cells("A2:A3")
    book.save(path := tmp_path / "all.xlsx")
    phoenix.run(f"import {path}")
    assert [figure.side for figure in phoenix.state.figures.values()] == ["camp", "camp"]


def test_damaged_and_huge_workbooks(phoenix, path):
    path.write_text("Name\nIvo\n")
    assert "does not open" in phoenix.refused(f"import {path}")
    with zipfile.ZipFile(path, "w", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr("content.xml", " " * 11_000_000)
    assert "over 10 MB" in phoenix.refused(f"import {path}")
    workbooks.save(path, {"Party": [*PARTY, *[[]] * 60, [""] * 9_000 + ["stray"]]})
    assert "stray ones" in phoenix.refused(f"import {path}")


def test_the_libraries_load_only_for_a_workbook(phoenix, tmp_path):
    (sheet := tmp_path / "party.csv").write_text("Name\nIvo\n")
    command = [sys.executable, "-X", "importtime", "-m", "actioncount", "import", phoenix.folder]
    done = subprocess.run([*command, sheet], capture_output=True, text=True, check=True)
    assert "files.workbook" in done.stderr
    assert "openpyxl" not in done.stderr and " odf" not in done.stderr


def test_a_sheet_with_a_quote_in_its_name_and_one_with_no_name(phoenix, path):
    workbooks.save(path, {"Party": PARTY, '5" gun crew': [["Name"], ["Krug"]]})
    assert "Added Krug" in cli("import", "game", path, "--sheet", '5" gun crew').stdout
    assert "--sheet needs a name" in cli("import", "game", path, "--sheet=", "--table=sound").stderr
