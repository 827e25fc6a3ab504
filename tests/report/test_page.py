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
