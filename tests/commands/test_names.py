"""Names and groups, as people type them."""

import pytest


@pytest.fixture
def crowd(phoenix):
    phoenix.run("""
        add Dan pc at gate
        add Daniel pc at gate
        add Donovan pc
        add O'Brien side allies
        add "Zoë [/] Müller" side allies
        add Guard x12 at hut
        target Cart at hut
    """)
    return phoenix


def guards(*numbers):
    return [f"Guard{number}" for number in numbers]


@pytest.mark.parametrize(
    ("typed", "names"),
    [
        ("DONOVAN", ["Donovan"]),
        ("do", ["Donovan"]),
        ("dan", ["Dan"]),
        ("dani", ["Daniel"]),
        ("o'b", ["O'Brien"]),
        ("o’brien", ["O'Brien"]),
        ("zoe", ["Zoë [/] Müller"]),
        ("muller", ["Zoë [/] Müller"]),
        ("“zoë [/] müller”", ["Zoë [/] Müller"]),
        ("g1", guards(1)),
        ("guard10", guards(10)),
        ("guard9-11", guards(9, 10, 11)),
        ("g4–g5", guards(4, 5)),
        ("g2,g1 and dan", [*guards(2, 1), "Dan"]),
        ("g1 g1-2", guards(1, 2)),
        ("gate", ["Dan", "Daniel"]),
        ("allies", ["O'Brien", "Zoë [/] Müller"]),
        ("the guards", guards(*range(1, 13))),
        ("hut", guards(*range(1, 13))),
    ],
)
def test_who_is_meant(crowd, typed, names):
    assert crowd.run(f"down {typed}")["text"].splitlines() == [f"{n} is down" for n in names]


@pytest.mark.parametrize(
    ("typed", "advice"),
    [
        ("d", "Dan, Daniel or Donovan"),
        ("guard", "Guard1, Guard2"),
        ("donavan", "did you mean Donovan?"),
        ("g13", "not a name"),
        ('"zoë', 'add a "'),
    ],
)
def test_an_unclear_name_is_refused(crowd, typed, advice):
    assert advice in crowd.refused(f"down {typed}")


def test_g1_is_never_guard10(crowd):
    crowd.run("remove guard1")
    assert "not a name" in crowd.refused("down g1")


def test_an_exact_name_wins_as_soon_as_it_exists(phoenix):
    phoenix.run("add Donovan driving 3")
    assert phoenix.roll("odds check don driving")["who"] == "Donovan"
    assert phoenix.roll("add Don driving 1\nodds check don driving")["needs"] == 19
    assert "Donovan or Don" in phoenix.refused("odds check do driving")


def test_a_name_with_spaces_and_signs_makes_a_check(phoenix):
    roll = phoenix.roll('add "Zoë [/] Müller" pc ca 4 driving 2\ncheck zoë driving roll 7')
    assert (roll["who"], roll["needs"], roll["roll"]) == ("Zoë [/] Müller", 24, 7)


def test_names_that_differ_only_in_punctuation_can_be_told_apart(phoenix):
    phoenix.run('add Jean-Luc\nadd "Jean Luc"')
    assert phoenix.show("jean-luc")["name"] == "Jean-Luc"
    assert phoenix.show('"jean luc"')["name"] == "Jean Luc"


def test_a_prefix_makes_a_new_place_and_says_so(crowd):
    assert "a new place: did you mean gate?" in crowd.run("set dan at gat")["text"]


def test_control_codes_never_enter_a_name(phoenix):
    phoenix.run("add K\x1bi\u202et")
    assert phoenix.show("kit")["name"] == "Kit"
