"""Expertise that the referee sets and awards, and the end of a session."""

import pytest

from tests.support.expect import pick
from tests.support.table import cli


@pytest.fixture
def camp(target12):
    target12.run("""
        define skill Lockpicking cost 27 per 5 max (W+D)/10
        add Oda pc w 40 d 30 lockpicking 2 tracking 2
        add Wim pc w 20 d 20
        add Pell pc
    """)
    return target12


@pytest.mark.parametrize("words", ["expertise lockpicking 12", "lockpicking expertise 12"])
def test_it_is_set_awarded_and_corrected(camp, words):
    camp.run(f"set oda {words}\naward oda lockpicking 5\naward oda lock -2")
    oda = camp.show("oda")
    assert pick(oda, "expertise skills") == ({"lockpicking": 15}, {"lockpicking": 2, "tracking": 2})
    assert "expertise -2, now 15" in cli("log", "game", "--as", "Oda").stdout
    camp.run("set oda no expertise")
    assert camp.show("oda")["expertise"] == {}


@pytest.mark.parametrize(
    ("line", "reason"),
    [
        ("award oda lockpicking -1", "has 0 expertise"),
        ("award oda 5", "name the skill"),
        ("award oda lockpikcing 5", "did you mean Lockpicking"),
        ("set oda expertise 5", "name the skill"),
        ("set oda expertise tracking +5", "`award`"),
        ("check oda strength", "no characteristic rolls"),
        ("oppose oda dex vs wim dex", "no characteristic rolls"),
    ],
)
def test_refusals(camp, line, reason):
    assert reason in camp.refused(line)


def test_an_unknown_skill_is_given_no_figures(camp):
    refusal = camp.refused("check wim tracking")
    assert "`define skill Tracking cost … per … max …`" in refusal
    assert not any(map(str.isdigit, refusal))


def test_the_end_of_a_session(camp):
    camp.run("award party lockpicking 20\naward oda lockpicking 16\naward oda tracking 3")
    camp.run("award pell lockpicking -20")
    shown = " ".join(camp.run("show party")["text"].split())
    assert "Oda Lockpicking EL2 36 ready: 15 for EL3" in shown
    assert "Wim Lockpicking - 20 7 more to learn" in shown
    assert "No expertise: Pell." in shown
    assert "Tracking has no cost or formula" in shown
    assert "Oda Lockpicking EL4 1 24 more" in " ".join(camp.run("train party")["text"].split())
    assert "no level can be bought" in camp.run("train party")["text"]
    camp.run("undo")
    assert camp.show("oda")["skills"]["lockpicking"] == 2


def test_the_summary_keeps_unrevealed_expertise_apart(camp):
    camp.run("rule f on\nset oda expertise lockpicking 14")
    camp.run("check oda lockpicking secret roll 9 8 d6 6")
    assert "14 (+6 unrevealed)" in camp.run("train party")["text"]
    assert camp.show("oda")["skills"]["lockpicking"] == 2


@pytest.mark.parametrize("lead", ["", "odds "])
def test_a_check_says_what_is_easily_overlooked(camp, lead):
    line = f"{lead}check oda lockpicking help tracking stress"
    text = camp.run(line)["text"]
    assert "`stress` earns nothing" in text
    assert "twice as long" in text
    text = camp.run(f"rule f on\n{line} takes 2")["text"]
    assert "earns nothing" not in text
    assert "twice as long" not in text
