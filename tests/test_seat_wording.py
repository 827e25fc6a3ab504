"""What a player is likely to type, and what she is told when it won't do."""

import pytest

from actioncount.errors import Refusal
from actioncount.seat import Seat


@pytest.fixture
def wren(phoenix):
    phoenix.run("""
        place barn 11,6 to 16,12 log wall
        door 11,9 open
        add Wren pc ca 4 akm at 10,9 facing east own orders
        next
    """)
    return Seat(phoenix.folder, "Wren")


@pytest.mark.parametrize(
    ("line", "message"),
    [
        ("shoot a aim 2", "'a' is not someone you know of: there is none yet."),
        ("do wait", "try `do wait 4`."),
        ("stop hiding", "'hiding' is not your task: there is none yet."),
    ],
)
def test_a_refusal_points_the_right_way(wren, line, message):
    with pytest.raises(Refusal) as refused:
        wren.enter(line)
    assert str(refused.value).endswith(message)


@pytest.mark.parametrize("line", ["shoot ", "watch ", "move to ", "turn toward "])
def test_she_is_not_offered_herself(wren, line):
    assert not any("Wren" in each for each in wren.complete(line))


def test_she_can_stop_hiding(phoenix, wren):
    wren.enter("hide")
    wren.enter("stop hiding")
    phoenix.session.refresh()
    assert not phoenix.show("wren")["hiding"]


def test_removing_an_empty_place_by_name_says_how(phoenix, wren):
    assert "`remove place barn`" in phoenix.refused("remove barn")


@pytest.mark.parametrize(
    ("said", "meant"),
    [
        ("close door", "shut"),
        ("face north", "turn north"),
        ("turn left", "turn north"),
        ("turn right", "turn south"),
        ("go to 5,9", "move to 5,9"),
        ("Walk to 5,9", "move to 5,9"),
        ("run 3 west", "move 3 west"),
        ("crawl to 5,9", "move to 5,9 belly crawl"),
        ("prone", "do stand to prone"),
        ("go prone", "do stand to prone"),
        ("kneel", "do stand to kneel"),
        ("shoot [a] aim 2", "shoot a aim 2"),
        ("move 1 toward [A]", "move 1 toward a"),
    ],
)
def test_natural_phrasings(phoenix, wren, said, meant):
    phoenix.run("add Drover at 14,9\nnext")
    wren.refresh()
    assert wren.preview(said).lines == wren.preview(meant).lines
    wren.enter(said)
    assert wren.view().tasks


def test_a_posture_is_taken_from_the_one_that_she_will_be_in(wren):
    assert wren.preview("stand").lines == ["Wren is standing already."]
    wren.enter("prone")
    wren.enter("stand")
    assert wren.view().tasks[-1].startswith("prone to stand")


def test_the_referees_phrasings(phoenix, wren):
    phoenix.run("rule senses off\nset wren hiding")
    assert phoenix.state.switches == {"senses": "manual"}
    assert phoenix.show("wren")["hiding"]
