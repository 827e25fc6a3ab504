"""Rows of statistics in a spreadsheet, and people who have the same names."""

import zipfile

import pytest
from odf.table import TableRow

from tests.support import workbooks
from tests.support.table import Table, cli

PARTY = "Name,STR,Stealth,Weapon\nAnn,9,4,\nBo,12,1,AKM 47\n"


@pytest.mark.parametrize(
    "rows",
    [
        "Max,12,4\nMin,9,1",
        "Average,10.5,2.5\nMAX:,12,4,0",
        "Max,12,\n\nTotal,21,5",
        "Count,2,2,0\nMax,12,4,-\nMedian,10.5,2.5\nStd. dev.,2.1,2.1",
        "Max,=MAX(B2:B3),=MAX(C2:C3)",
        "Maximum,18,20",
        "Party max,12,4",
        "Party total,21,5",
    ],
)
def test_statistics_are_left_out(phoenix, csv_import, rows):
    result = phoenix.run(csv_import(PARTY + rows))
    assert result["added"] == ["Ann", "Bo"]
    assert result["text"].count("it is no character") == len(rows.replace("\n\n", "\n").split("\n"))


@pytest.mark.parametrize(
    ("rows", "people", "is_pointed_out"),
    [
        ("Max,11,2", ["Max"], False),
        ("Max,12,4", ["Max"], True),
        ("Max,14,5\nTotal,35,10", ["Max"], True),
        ("Max,12,4,M16A2\nTotal,33,9", ["Max"], True),
        ("Max,14,2\nMax,14,4\nMin,9,1", ["Max"], True),
        ("Min,8,3\nMax,13,3\nCount,10,0", ["Min", "Max", "Count"], True),
        ("Average Joe,10,2\nMad Max,12,4\nDev,9,1", ["Average Joe", "Mad Max", "Dev"], False),
    ],
)
def test_people_are_not(phoenix, csv_import, rows, people, is_pointed_out):
    result = phoenix.run(csv_import(PARTY + rows))
    assert result["added"] == ["Ann", "Bo", *people]
    assert ("`remove Max`" in result["text"]) == is_pointed_out


def test_a_role_in_words_makes_a_character_and_a_sum_of_roles_does_not(phoenix, csv_import):
    result = phoenix.run(csv_import("Name,PC,STR\nAnn,1,9\nMax,no,9\nTotal,1,18\n"))
    assert result["added"] == ["Ann", "Max"] and "remove" not in result["text"]


def test_statistics_at_the_top_and_under_each_section(phoenix, csv_import):
    rows = "Min,7\nMax,15\nAnn,15\nBo,14\nEnemies\nKrug,7\nZed,8\nMin,7\nMax,8\nUlf,9\nMin,9\nMax,9"
    assert phoenix.run(csv_import(f"Name,STR\n{rows}"))["added"] == [
        "Ann",
        "Bo",
        "Krug",
        "Zed",
        "Ulf",
    ]


def with_formula(path, result):
    """Save a sheet whose last cell is a formula, with the result that was worked out for it."""
    sheets = {"All": [["Name", "STR"], ["Ann", 9], ["Bo", 12], ["Max", result]]}
    if path.suffix == ".ods":
        book = workbooks.open_document(sheets)
        book.getElementsByType(TableRow)[3].childNodes[1].setAttribute("formula", "of:=[.B3]")
        book.save(str(path))
        return path
    with zipfile.ZipFile(workbooks.save(path, sheets)) as archive:
        parts = {name: archive.read(name) for name in archive.namelist()}
    with zipfile.ZipFile(path, "w") as archive:
        for name, data in parts.items():
            archive.writestr(name, data.replace(b'"B4" t="n">', b'"B4" t="n"><f>B3</f>'))
    return path


@pytest.mark.parametrize("ending", ["xlsx", "ods"])
@pytest.mark.parametrize(("result", "added"), [(12, ["Ann", "Bo"]), (11, ["Ann", "Bo", "Max"])])
def test_a_formula_whose_result_was_saved(phoenix, tmp_path, ending, result, added):
    path = with_formula(tmp_path / f"party.{ending}", result)
    assert phoenix.run(f"import {path}")["added"] == added


def test_a_rule_table_loses_its_statistics_and_keeps_a_row_of_that_name(
    target12, saves, csv_import
):
    target12.run("define difficulty Total 40")
    sheet = cli("table", "game", "difficulty").stdout + "Min,6,\nMax,40,\nSum,202,\n"
    result = Table.new(saves / "other", "target12").run(csv_import(sheet))
    assert result["added"] == ["Total"] and result["text"].count("Left out row") == 3
