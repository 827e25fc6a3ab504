import pytest

from tests.support.stage import STAGES
from tests.support.table import cli
from tests.support.webpage import Page


def page(*more):
    return Page(cli("export", "game", "--format", "html", *more).stdout)


def test_the_page_fetches_and_runs_nothing(phoenix):
    phoenix.run(STAGES["phoenix"])
    whole = page()
    assert not {"script", "link", "img", "a"} & dict(whole.tags).keys()
    assert not {"src", "href"} & {name for _, attrs in whole.tags for name in attrs}
    assert not [text for text in whole.texts if "url(" in text or "@import" in text]


def test_a_roll_opens_on_its_working_for_the_referee_alone(phoenix):
    phoenix.run("add Don pc driving 3\ncheck don driving easy roll 37")
    texts = page().texts
    assert texts[texts.index("easy") :][:3] == ["easy", "+5", "difficulty table"]
    assert texts[texts.index("roll") :][:3] == ["roll", "37", "typed"]
    assert not {"details", "table", "code"} & dict(page("--as", "don").tags).keys()


def test_a_helped_check_is_coloured_by_its_main_roll(target12):
    target12.run("""
        add Mara pc actor 3 deftness 1
        check mara deftness help actor average roll 9 8 1 2
        check mara deftness help actor average roll 1 2 10 9
    """)
    assert page().classes("summary") == ["event check failed", "event check made"]


def test_only_a_long_run_of_set_up_is_folded(phoenix):
    phoenix.run("add Guard x1\n" * 5)
    assert page().classes("summary") == []
    phoenix.run("add Guard x1")
    assert "Set-up, 6 lines" in page().texts


WALK = "add Vik pc ca 8 at 1,1\nwall 0,4 to 6,4\nmove vik to 4,1\nnext phase"


def steps(kind):
    """Return the length of each of the party's routes of that kind."""
    routes = [attrs for _, attrs in page().tags if attrs.get("class") == f"{kind} friend"]
    return [len(route["d"].split()) - 1 for route in routes]


def test_each_scene_with_a_map_has_it_drawn_for_the_referee_alone(phoenix):
    phoenix.run(f"{WALK}\nscene Inn\nsay Evening\nscene Dock\nplace pier 3,3")
    labels = [attrs["aria-label"] for tag, attrs in page().tags if tag == "svg"]
    assert labels == ["The map of Scene 1", "The map of Dock"]
    for reader in ("vik", "party"):
        assert not {"svg", "figure"} & dict(page("--as", reader).tags).keys()


@pytest.mark.parametrize("line", ["add Vik at 1,1", "place pier 3,3", "wall 0,4 to 6,4"])
def test_a_map_is_drawn_however_far_back_in_the_log_it_lies(phoenix, line):
    chatter = "note Time passes\n" * 600
    script = f"add Kit\n{line}\n{chatter}scene Inn\n{chatter}{chatter}scene Dock\n{chatter}"
    cli("run", "game", "-", input=script)
    assert len(list(phoenix.session.store.folder.glob("log/*"))) >= 3
    assert [attrs["aria-label"] for tag, attrs in page().tags if tag == "svg"] == [
        "The map of Scene 1"
    ]


def test_the_map_has_the_routes_taken_and_not_those_undone(phoenix):
    phoenix.run(f"{WALK}\nmove vik to 6,1\nnext phase\nundo 2")
    assert steps("taken") == [3]


def test_a_move_under_way_is_drawn_as_taken_so_far_and_queued_from_there(phoenix):
    phoenix.run("add Vik pc ca 4 at 1,1\nmove vik to 11,1\nnext phase")
    assert (steps("taken"), steps("queued")) == ([4], [6])


@pytest.mark.parametrize("ending", ["note Still going", "stop vik"])
@pytest.mark.parametrize(("phases", "walked"), [(1, 4), (2, 7), (9, 15)])
def test_a_patrol_is_drawn_as_far_as_it_has_gone_up_to_one_round(phoenix, ending, phases, walked):
    phoenix.run(f"add Vik pc ca 4 at 1,1\npatrol vik 6,1\nnext {phases} phases\n{ending}")
    assert steps("taken") == [walked]


def test_names_on_the_map_stay_text(phoenix):
    name = "<u a='b'>&amp;"
    phoenix.run(f'scene "S{name}"\nplace "P{name}" 3,3 radius 2\nadd "V{name}" pc at 1,1')
    whole = page()
    assert "u" not in dict(whole.tags)
    assert dict(whole.tags)["svg"]["aria-label"] == f"The map of S{name}"
    assert {f"P{name}", f"V{name}, at 1,1"} <= set(whole.texts)
