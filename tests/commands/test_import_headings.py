"""A roster's headings, as referees write them."""

import pytest

from tests.support.table import Table, cli


def numbers(table):
    (figure,) = table.state.figures.values()
    return figure.stats | figure.skills


@pytest.mark.parametrize("word", ["str", "dex", "con", "int", "st", "sta", "emp", "app", "clim"])
def test_a_word_means_what_it_does_in_add(target12, saves, csv_import, word):
    typed = Table.new(saves / "typed", "target12")
    typed.run(f"add Ysolde {word} 14")
    target12.run(csv_import(f"name,{word}\nYsolde,14\n"))
    assert numbers(target12) == numbers(typed)


@pytest.mark.parametrize(
    ("heading", "meant"),
    [
        ("Encumbrance (lbs)", "load"),
        ("Willpower", "wil"),
        ("Strength (STR)", "str"),
        ("gun_level", "gun combat"),
        ("gunCombatSkillLevel", "gun combat"),
        ("Gun", "gun combat"),
        ("Perception skill", "perception"),
        ("Age (skill)", "age"),
    ],
)
def test_usual_names(phoenix, csv_import, heading, meant):
    text = phoenix.run(csv_import(f"Player Name,Party Member Name,{heading}\nSam,Ilse,7\n"))["text"]
    assert numbers(phoenix) == {meant: 7}
    assert "Added Ilse" in text and f"Read {heading} as" in text


def test_what_cannot_be_a_skill_is_left_out_and_the_skills_are_listed(phoenix, csv_import):
    sheet = (
        "Line,Name,Age,Price in $,Threat,Debt,Armor,Strenght,Climbing,Perception\n"
        "1,Ilse,19,3,0.5,250,4,12,3,1\n2,Joss,20,4,2,1,4,12,,2\n3,Kay,18,1,1,1,4,12,,3\n"
    )
    text = phoenix.run(csv_import(sheet))["text"]
    assert phoenix.show("ilse")["skills"] == {"climbing": 3, "perception": 1}
    assert "Taken as skills: Climbing (a new skill) and Perception." in text
    for heading in ("Line", "Threat", "Debt", "Strenght"):
        assert f"Left out the column {heading}:" in text
    assert "Left out the columns Age, Price in $ and Armor:" in text


@pytest.mark.parametrize("heading", ["#", "", "No."])
def test_row_numbers(phoenix, csv_import, heading):
    assert "Left out" in phoenix.run(csv_import(f"{heading},Name,CA\n1,Ilse,4\n"))["text"]
    assert numbers(phoenix) == {"ca": 4}


def test_a_label_in_the_title_is_not_the_header(phoenix, csv_import):
    assert phoenix.run(csv_import("Campaign name:,Dusk\nName,CA\nIlse,4\n"))["added"] == ["Ilse"]


def test_what_could_be_misread_is_refused(phoenix, saves, csv_import):
    assert "in pounds" in phoenix.refused(csv_import("Name,Load (kg)\nIlse,12\n"))
    assert "means the same" in phoenix.refused(csv_import("Name,Will,Willpower\nIlse,12,11\n"))
    assert "from 0 to 20" in phoenix.refused(csv_import("Name,Gun level\nIlse,45\n"))
    assert "on its side" in phoenix.refused(csv_import("Name,Ilse,Joss\nSTR,12,9\nAgility,11,14\n"))
    other = Table.new(saves / "other", "target12")
    assert "Heavy Mace or Heavy Lance" in other.refused(csv_import("Name,Heavy\nIlse,2\n"))


def test_expertise_goes_out_and_comes_back(target12, saves, csv_import):
    target12.run(
        csv_import("Name,Deftness,Deftness XP,Fast Talk Expertise\nLira,4,17,6\nBran,1,,\n")
    )
    sheet = csv_import(cli("roster", "game").stdout)
    sequel = Table.new(saves / "sequel", "target12")
    sequel.run(sheet)
    assert sequel.show("lira")["expertise"] == {"deftness": 17, "fast talk": 6}
    assert sequel.show("lira")["skills"] == {"deftness": 4}
    changed = sequel.run(csv_import("Name,Deftness expertise\nLira,2\n"))["text"]
    assert "Deftness expertise 2 (was 17)" in changed


@pytest.mark.parametrize(("encoding", "name"), [("mac-roman", "Søren"), ("windows-1251", "Олег")])
def test_an_assumed_encoding_is_told_and_another_can_be_named(phoenix, csv_import, encoding, name):
    typed = csv_import(f"Name,CA\n{name},4\nPlain,4\n", encoding)
    garbled = name.encode(encoding).decode("cp1252")
    assert f"read as Windows-1252: {garbled}." in phoenix.run(typed)["text"]
    result = phoenix.run(f"undo\n{typed} encoding {encoding}")
    assert result["added"] == [name, "Plain"] and "1252" not in result["text"]
    phoenix.run("undo")
    assert name in cli("import", "game", typed.partition(" ")[2], "--encoding", encoding).stdout


def test_unicode_needs_no_remark_and_a_wrong_encoding_is_refused(phoenix, csv_import):
    assert "1252" not in phoenix.run(csv_import("Name\nSøren\n"))["text"]
    typed = csv_import("Name\nIlse\n", "utf-16-le")
    assert "utf-16-le" in phoenix.refused(typed)
    assert "not an encoding" in phoenix.refused(f"{typed} encoding hex")
    assert "not text in ascii" in phoenix.refused(f"{typed} encoding ascii")
    assert phoenix.run(f"{typed} encoding utf-16-le")["added"] == ["Ilse"]


def test_a_script_that_is_not_unicode(phoenix, tmp_path):
    (script := tmp_path / "setup.txt").write_text("add Олег\n", "cp1251")
    assert "Windows-1252: Îëåã" in cli("run", "game", script).stderr
    assert "Олег" in cli("run", "game", script, "--encoding", "cp1251").stdout


def test_section_rows_and_notes_are_no_characters(phoenix, csv_import):
    rows = (
        "PARTY,,\nAnn,12,3\nRook,,\n,,\nEnemies,,\nKrug,9,\n-- Camp --,,\n,Bad guys,\nNote: tired,,"
    )
    result = phoenix.run(csv_import(f"Name,STR,Stealth\n{rows}\n"))
    assert result["added"] == ["Ann", "Rook", "Krug"]
    assert "Left out row 6, Enemies" in result["text"]
    assert "Nothing but a name is given for Rook:" in result["text"]
    assert "marks no player character" in result["text"]


@pytest.mark.parametrize(
    "columns", [("Type", "PC", "npc"), ("NPC", "no", "x"), ("NPC?", "pc", "NPC")]
)
def test_other_ways_to_mark_the_players(phoenix, csv_import, columns):
    text = phoenix.run(csv_import("Name,{},Faction\nAnn,{},\nKrug,{},Army\n".format(*columns)))[
        "text"
    ]
    found = [(figure.role, figure.side) for figure in phoenix.state.figures.values()]
    assert found == [("pc", "party"), ("npc", "army")]
    assert "marks no player" not in text


@pytest.mark.parametrize("cell", ["2.25E+01", "2,25E+01", "225e-1", "22.4999999999"])
def test_a_number_as_a_spreadsheet_may_save_it(phoenix, csv_import, cell):
    phoenix.run(csv_import(f"Name;Load;Juggling\nAnn;{cell};3.0E+00\n"))
    assert numbers(phoenix) == {"load": 22.5, "juggling": 3}


def test_figures_that_the_system_does_not_keep_are_no_skills(target12, csv_import):
    text = target12.run(csv_import("Name,Wis,CHA,OCV,HPV,Qty,Dex\nAld,12,9,5,18,2,30\n"))["text"]
    assert numbers(target12) == {"d": 30}
    assert "Wis and CHA: this system has no such characteristic" in text


def test_a_row_that_says_character_is_not_the_header(phoenix, csv_import):
    sheet = ",Name,Type,CA\n1,Ilse,Character,4\n2,Rex,Animal,6\n"
    assert phoenix.run(csv_import(sheet))["added"] == ["Ilse", "Rex"]


def test_pc_and_npc_columns_must_agree(phoenix, csv_import):
    assert "Row 2, column C (NPC)" in phoenix.refused(csv_import("Name,PC,NPC\nAnn,x,x\n"))
    phoenix.run(csv_import("Name,PC,NPC\nAnn,yes,no\nKrug,,x\n"))
    assert [figure.role for figure in phoenix.state.figures.values()] == ["pc", "npc"]


def test_minus_zero_is_zero(phoenix, csv_import):
    phoenix.run("add Ann load 5")
    assert "Load 0 (was 5)" in phoenix.run(csv_import("Name,Load\nAnn,-0\n"))["text"]
