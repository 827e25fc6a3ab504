"""A roster from a spreadsheet, and back."""

import csv
import io
import tempfile
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from actioncount.commands.shared.files.writing import csv_text, roster_rows
from tests.support.table import Table, cli

ROWS = [
    ["Name", "PC", "Side", "CA", "STR", "Load", "Gun Combat"],
    ["Zoë Brandt", "yes", "party", "6", "12", "22.5", "5"],
    ["O'Hara, Søren", "no", "camp", "", "9", "", "0"],
]
FIGURES = [
    ("Zoë Brandt", "pc", "party", {"ca": 6, "str": 12, "load": 22.5}, {"gun combat": 5}),
    ("O'Hara, Søren", "npc", "camp", {"str": 9}, {"gun combat": 0}),
]


def sheet(rows=ROWS, **dialect):
    text = io.StringIO()
    csv.writer(text, **dialect).writerows(rows)
    return text.getvalue()


def figures(table):
    return [(f.name, f.role, f.side, f.stats, f.skills) for f in table.state.figures.values()]


SAVED_AS = {
    "plain": sheet(),
    **{name: sheet().encode(name) for name in ("utf-8-sig", "utf-16", "cp1252")},
    "old Mac": sheet(lineterminator="\r"),
    "tabs": sheet(delimiter="\t").encode("utf-16"),
    "decimal comma": sheet(delimiter=";").replace("22.5", "22,5"),
    "three decimals": sheet(delimiter=";").replace("22.5", "22,500").replace(";6;", ";6,000;"),
    "all quoted": sheet(quoting=csv.QUOTE_ALL),
    "spaces": sheet([[f" {cell}\xa0" for cell in row] for row in ROWS]),
    "title": sheet([["Name:", "Night raid"], ["Character"], [], *ROWS]),
    "sep line": "sep=;\n" + sheet(delimiter=";"),
    "empty rows": sheet([ROWS[0], [""] * 7, ROWS[1], [], ROWS[2], ["-"] * 7]),
    "empty columns": sheet([["", *row, "", ""] for row in ROWS]),
    "repeated header": sheet([*ROWS[:2], ROWS[0], ROWS[2]]),
    "full names": sheet(
        [
            ["CHARACTER", "pc?", "side", "Combat\nActions", "Strength", "LOAD", "gun_combat"],
            *ROWS[1:],
        ]
    ),
    "totals": sheet([*ROWS, ["Total:", "", "", "6", "210", "22.5", "50"]]),
    "notes": sheet(
        [[*row, note] for row, note in zip(ROWS, ["Notes", "tall,\nshy", ""], strict=True)]
    ),
    "trailing commas": sheet([ROWS[0], *([*row, ""] for row in ROWS[1:])]),
    "other words": sheet().replace("yes", "TRUE").replace(",no,", ",N,").replace(",,", ",n/a,"),
}


@pytest.mark.parametrize("form", SAVED_AS)
def test_however_it_was_saved(phoenix, form, csv_import):
    phoenix.run(csv_import(SAVED_AS[form]))
    assert figures(phoenix) == FIGURES


@pytest.mark.parametrize("encoding", ["cp1252", "utf-8", "utf-16"])
@pytest.mark.parametrize("name", ["Søren", "Zoë", "Muñoz", "É", "Þór Šimon", "O’Hara"])
def test_a_very_short_file_with_accents(phoenix, encoding, name, csv_import):
    assert phoenix.run(csv_import(f"Name\n{name}".encode(encoding)))["added"] == [name]


def test_target12(target12, csv_import):
    target12.run(csv_import("Name,PC,S,St,Empathy,AP,FAST TALK\nLira,x,14,18,25,0,40\n"))
    stats = {"s": 14, "st": 18, "em": 25, "ap": 0}
    assert figures(target12) == [("Lira", "pc", "party", stats, {"fast talk": 40})]


def test_combat_actions_are_derived_as_for_add(phoenix, csv_import):
    phoenix.run("add Typed str 14 int 13 agi 12 load 30 gun combat 4")
    phoenix.run(csv_import("Name,STR,INT,AGI,Load,Gun Combat\nRead,14,13,12,30,4\n"))
    assert phoenix.show("read")["combat_actions"] == phoenix.show("typed")["combat_actions"] > 0


def test_it_says_what_it_did_and_is_one_step(phoenix, csv_import):
    phoenix.run("add Mara str 10 driving 3\nadd Dan str 9")
    before = phoenix.state
    result = phoenix.run(csv_import("Name,STR,Driving\nMARA,12,\nDan,9,\nPat,8,1\n"))
    assert result["text"].splitlines() == [
        "Added Pat",
        "Changed Mara: Strength 12 (was 10)",
        "Taken as skills: Driving.",
        "The file marks no player character, and anyone with no side joins the opposition: "
        "`set NAME pc` changes that, as would a PC column.",
        "1 added, 1 changed, 1 unchanged.",
    ]
    assert phoenix.show("mara")["skills"] == {"driving": 3}
    phoenix.run("undo")
    assert phoenix.state == before


def test_players_hear_only_of_player_characters(phoenix, csv_import):
    phoenix.run(csv_import(sheet()))
    log = cli("log", "game", "--as", "party").stdout
    assert "The party gains Zoë Brandt" in log and "Hara" not in log


def test_slips_and_omissions_are_pointed_out(phoenix, csv_import):
    data = "Name,Side,Gun Combt,Player\nPat,party.,3,Sam\nTotal,,3,\n"
    text = phoenix.run(csv_import(data))["text"]
    for remark in ("mean Gun Combat?", "mean party?", "the column Player", "row 3, Total"):
        assert remark in text


@pytest.mark.parametrize(
    ("row", "said"),
    [
        ("Pat,no,camp,4,strong", "Row 5, column E (STR): "),
        ("Pat,no,camp,4.5", "Row 5, column D (CA): "),
        ("Pat,no,camp,,,,21", "Row 5, column G (Gun Combat): "),
        ("Pat,maybe", "Row 5, column B (PC): "),
        ("Pat,no,camp,,,nan", "Row 5, column F (Load): "),
        ('Pat,no,camp,,,"1,000"', "Row 5, column F (Load): '1,000' could be thousands"),
        ("Pat,no,camp,4,9,22,5,3", "Row 5, column H: '3' has no heading"),
        ("Pat,no,camp,4,9,22,5,", "Row 5, column F (Load): the row has a cell too many"),
        (",no,camp", "Row 5, column A (Name): the name is missing"),
        ("zoe brandt", "Row 5, column A (Name): Zoë Brandt is in row 3 too"),
        ("x" * 61, "Row 5, column A (Name): A name has at most"),
        ("Truck,no", "Row 5, column A (Name): Truck is a target"),
        ("Road,no", "Row 5, column A (Name): road is a place"),
        ('"Pat,no\nSam,no', "Row 5, column A (Name): this cell runs on"),
    ],
)
def test_a_bad_cell_is_named_and_nothing_is_imported(phoenix, row, said, csv_import):
    phoenix.run("target Truck at road")
    message = phoenix.refused(csv_import(f"The raid\n{sheet()}{row}\n"))
    assert said in message and message.endswith("Nothing was imported.")


@pytest.mark.parametrize(
    ("data", "said"),
    [
        ("", "No header row"),
        ("Pat,no,4\n", "No header row"),
        ("Name,STR\n", "no character below"),
        ("Name,STR,Strength\nPat,1,2\n", "Row 1, column C (Strength): an earlier column"),
        ("Name,Stealth\nPat,good\nSam,3\n", "Row 2, column B (Stealth): "),
        ('Name,Notes\nPat,"tall\nSam,shy\n', "unclosed quote"),
        ("Name;Load\nPat;1.250\n", "could be thousands"),
        (b"PK\3\4\0\0\x08\0", "not a text file"),
        ("Name\n" + "".join(f"Guard{n}\n" for n in range(1001)), "at most 1,000"),
        ("Name" + ",Skill" * 500 + "\nPat\n", "at most 500 columns"),
    ],
    ids=lambda value: str(value)[:16],
)
def test_a_file_that_is_no_roster(phoenix, data, said, csv_import):
    assert said in phoenix.refused(csv_import(data))


def test_a_gigabyte_a_folder_and_a_missing_file(phoenix, tmp_path):
    with (huge := tmp_path / "huge.csv").open("wb") as file:
        file.truncate(2**30)
    assert "over 10 MB" in phoenix.refused(f"import {huge}")
    assert "is not a file" in phoenix.refused(f"import {tmp_path}")
    assert "No such file" in phoenix.refused(f"import {tmp_path}/absent.csv")


def test_own_dice_and_own_orders_go_out_and_come_back(phoenix, saves, csv_import):
    phoenix.run("add Ann pc own dice own orders\nadd Bo pc own orders\nadd Cy pc\nadd Dog own dice")
    sequel = Table.new(saves / "sequel", "phoenix")
    sequel.run(f"add Cy pc own dice own orders\n{csv_import(cli('roster', 'game').stdout)}")
    own = {f.name: (f.own_dice, f.own_orders) for f in sequel.state.figures.values()}
    assert own == {
        "Ann": (True, True),
        "Bo": (False, True),
        "Cy": (False, False),
        "Dog": (True, False),
    }
    changed = sequel.run(csv_import("Name,own_dice,Own orders?\nAnn,no,\n"))["text"]
    assert "Changed Ann: own dice no (was yes)\n" in changed
    assert "Dog has no player" in sequel.refused(csv_import("Name,Own Orders\nDog,yes\n"))


def test_the_command_line_both_ways(phoenix, tmp_path, csv_import):
    phoenix.run(csv_import(sheet()))
    cli("roster", "game", "-o", out := tmp_path / "out.csv")
    cli("new", "copy")
    assert cli("import", "copy", out).exit_code == 0
    assert figures(Table(phoenix.folder.with_name("copy"))) == FIGURES
    out.write_text("Name,STR\nPat,x\n")
    assert cli("import", "copy", out).exit_code == 1


AWKWARD = [
    "Name",
    "n/a",
    "N/A",
    "yes",
    "Total",
    "Max",
    "=A1",
    "'=A1",
    "-x",
    "@home",
    "a;b;c",
    "1,000 Li",
]
SPLIT_FORMULAS = ["x;=1+1", "x;'=1", "x; -y;@z"]
NAMES = st.sampled_from(AWKWARD) | st.text("aZéßİ李'’,;=+-@ .1_#\\", min_size=1, max_size=8)
SIDES = NAMES.filter(lambda name: name.lower() != "n/a")  # A new side by that name reads as none.
SKILLS = st.sampled_from(
    [
        "gun combat",
        "=sum",
        "ßad",
        "first aid, field",
        "épée",
        "why?",
        "age",
        "perc",
        "dex",
        "own dice",
    ]
)


def test_names_made_inert_for_a_spreadsheet_come_back(phoenix, saves, csv_import):
    for name in SPLIT_FORMULAS:
        phoenix.run(f'add "{name}"')
    fresh = Table.new(saves / "copy", "phoenix")
    fresh.run(csv_import(cli("roster", "game").stdout))
    assert figures(fresh) == figures(phoenix)


@pytest.mark.parametrize("system", ["phoenix", "target12"])
def test_what_roster_writes_reads_back_unchanged(system, size, tmp_path, csv_import):
    stat, numbers = {
        "phoenix": ("load", st.sampled_from(["0", "22.125", "0.00001", "998.999999", "100"])),
        "target12": ("em", st.integers(0, 999)),
    }[system]
    people = st.tuples(NAMES, st.sampled_from(["pc", "npc"]), SIDES, numbers, SKILLS)

    @settings(max_examples=size(30, 1000))
    @given(st.lists(people, max_size=4))
    def check(people):
        folder = Path(tempfile.mkdtemp(dir=tmp_path))
        table, fresh = Table.new(folder / "a", system), Table.new(folder / "b", system)
        table.run("add First")
        for name, role, side, number, skill in people:
            table.session.execute(f'add "{name}" {role} side "{side}" {stat} {number} "{skill}" 2')
        text = csv_text(roster_rows(table.session.world))
        cells = [cell for row in csv.reader(io.StringIO(text)) for cell in row]
        assert not any(cell.startswith(("=", "+", "-", "@")) for cell in cells)
        again = table.session.execute(csv_import(text))
        assert again.ok and again.entry is None, again.text
        fresh.run(csv_import(text))
        assert figures(fresh) == figures(table)

    check()
