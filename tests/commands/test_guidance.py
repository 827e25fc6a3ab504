"""Lines that new referees type, and where each is pointed."""

from tests.support.table import cli


def test_a_shell_command_at_the_prompt_is_sent_to_the_shell(phoenix):
    assert "actioncount export --help" in phoenix.refused("export raid.html")


def test_another_systems_difficulty_lists_this_ones(phoenix):
    phoenix.run("add Ann stealth 3")
    assert "very difficult" in phoenix.refused("check ann stealth hard")


def test_a_character_is_no_helper(target12):
    target12.run("add Lira deftness 4\nadd Bram climbing 2")
    assert "own skills" in target12.refused("check lira deftness help bram climbing")


def test_the_first_scene_goes_by_its_number(phoenix):
    assert "Back in Scene 1" in phoenix.run("add Ann\nscene Roof\nscene 1")["text"]


def test_a_place_is_renamed_as_it_is_removed(phoenix):
    phoenix.run("add Ann at tr\nrename place tr ditch")
    assert phoenix.show("ann")["place"] == "ditch"


def test_import_completes_file_names(phoenix, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    for name in ("crew.csv", "crew.png"):
        (tmp_path / name).touch()
    assert phoenix.session.complete("import cr") == ["import crew.csv"]
    assert phoenix.session.complete(f"import {tmp_path}/sa") == [f"import {tmp_path}/saves/"]


def test_a_campaign_made_by_make_run_is_pointed_to(phoenix, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    assert "did you mean saves/game?" in cli("status", "game", "--saves", "elsewhere").output


def test_an_unknown_kind_of_wall_lists_the_kinds(phoenix):
    assert "log wall" in phoenix.refused("place mill 2,2 to 6,6 wood wall")


def test_a_second_name_with_no_comma_says_how_to_join_them(phoenix):
    phoenix.run("add Vik\nadd Uli")
    assert "join several names with commas" in phoenix.refused("set vik uli ca 4")
