"""Any verb's declaration makes a form that picking alone can fill."""

import re
from random import Random

import pytest

from actioncount.commands.parser.blanks import Blanks
from actioncount.commands.parser.picks import picks
from actioncount.rules.phoenix.weapons import HELD
from tests.support.stage import STAGES, set_stage


def filled(table, verb, clicks):
    """Pick these labels, each in the blank named. Return the line, and what is then offered."""
    blanks = Blanks(table.session.world, table.session.language.verbs[verb])

    def offered():
        return {pick.label: pick.text for pick in picks(blanks, blank)}

    for label, wanted in clicks.items():
        blank = next(blank for blank in blanks.all if blank.label == label)
        for each in wanted:
            blank.text = f"{blank.text.strip()} {each}" if each.isdigit() else offered()[each]
    return blanks.line, list(offered())


@pytest.mark.parametrize(
    ("clicks", "line"),
    [
        ({"Who": ["Josey", "Mara"]}, "aid Mara"),
        ({"Who": ["Josey", "and …", "Mara"]}, "aid Josey and Mara"),
        ({"Who": ["Guard2", "up to …", "Guard4", "and …", "Mara"]}, "aid Guard2-4 and Mara"),
        ({"Who": ["Mara"], "Posture": ["prone"]}, "set Mara prone"),
        ({"How long": ["1", "hour"]}, "wait 1 hour"),
        ({"How long": ["3", "minutes"]}, "wait 3 minutes"),
        ({"How many": ["2"], "Step": ["phases"]}, "next 2 phases"),
        ({"Step": ["phase"]}, "next phase"),
        ({"Who": ["Mara"], "Time taken": ["2", "minutes"]}, "aid Mara takes 2 minutes"),
        (
            {"Who": ["Mara"], "Order": ["move", "5", "toward", "Josey"]},
            "order Mara move 5 toward Josey",
        ),
        ({"Who": ["Josey"], "Order": ["draw", "M1911A1"]}, "order Josey draw M1911A1"),
        (
            {"Who": ["Mara"], "Characteristics": ["will", "9", "health", "8"]},
            "set Mara will 9 health 8",
        ),
        ({"Who": ["Mara"], "Where": ["gate"]}, "set Mara at gate"),
        ({"Who": ["Josey"], "Grenade": ["M67"], "Thrown at": ["hut"]}, "throw Josey M67 at hut"),
        (
            {"Who": ["Mara"], "Target": ["Truck"], "Modifier": ["5"], "Range": ["30"]},
            "spot Mara Truck +5 range 30",
        ),
        ({"Who": ["Mara"], "Range": ["30"]}, "spot Mara"),
    ],
)
def test_picks_write_the_line(raid, clicks, line):
    assert filled(raid, line.split()[0], clicks)[0] == line


@pytest.mark.parametrize(
    ("verb", "clicks", "offered", "not_offered"),
    [
        ("shoot", {"Who": ["Mara"], "Target": []}, "Guard2", "guards"),
        ("shoot", {"Who": ["Mara"], "Target": ["Guard2"]}, "Guard3", "up to …"),
        ("move", {"Who": ["Mara"], "Where to": []}, "away from", "back into"),
        ("hide", {"Who": ["Mara"]}, "Josey", "Mara"),
        ("set", {"Who": ["Mara"], "Skills": []}, "stealth", "and …"),
    ],
)
def test_only_what_leads_somewhere_is_offered(raid, verb, clicks, offered, not_offered):
    labels = filled(raid, verb, clicks)[1]
    assert offered in labels and not_offered not in labels


def test_an_order_offers_her_letters_and_not_the_names_that_she_does_not_know(raid):
    raid.run("spot josey guard2 +40 roll 00")
    offered = filled(raid, "order", {"Who": ["Josey"], "Order": ["shoot"]})[1]
    assert offered == ["Donovan", "Mara", "A"]
    line, _ = filled(raid, "order", {"Who": ["Josey"], "Order": ["shoot", "A", "aim", "2"]})
    assert "Guard2" in raid.run(line)["text"]


def test_wait_offers_a_day_only_after_until_or_a_number(raid):
    assert filled(raid, "wait", {"How long": []})[1] == ["until"]
    assert "day" in filled(raid, "wait", {"How long": ["until"]})[1]
    blanks = Blanks(raid.session.world, raid.session.language.verbs["wait"])
    (blank,) = blanks.all
    for blank.text in ("2 hours ", "until 06:00 "):
        assert f"{blank.text}day " not in [pick.text for pick in picks(blanks, blank)]


def test_a_weapon_that_is_picked_is_the_one_that_is_given(phoenix):
    phoenix.run("add Ines ca 4")
    session = phoenix.session
    blanks = Blanks(session.world, session.language.verbs["arm"])
    who, weapon = blanks.all[:2]
    who.text = "Ines"
    names = {row.name for table in HELD for row in session.world.book[table]}
    offered = picks(blanks, weapon)
    assert {pick.label for pick in offered} == names
    for label, weapon.text in offered:
        assert re.match(rf"Ines: {re.escape(label)}(?!\w)", session.preview(blanks.line).lines[0])


def test_bring_offers_those_in_paused_scenes(target12):
    target12.run("""add Odo pc
        add Wenna pc
        add "Old Tam"
        leave wenna
        scene Ford
        add Ferryman
        scene Keep
        leave odo""")
    assert filled(target12, "bring", {"Who": []})[1] == ["Odo", "Wenna", "Ferryman", "Old Tam"]
    line, _ = filled(target12, "bring", {"Who": ["Old Tam", "and …", "Wenna"]})
    target12.run(line)
    assert target12.session.complete("bring f") == ["bring Ferryman"]
    assert target12.session.complete("bring ol") == []


@pytest.mark.parametrize("system", STAGES)
def test_each_label_is_plain_words_that_fit(request, system):
    session = request.getfixturevalue(system).session
    for verb in session.language.verbs.values():
        labels = [blank.label for blank in Blanks(session.world, verb).all]
        assert len(set(labels)) == len(labels), labels
        for label in labels:
            assert re.fullmatch(r"[A-Z][a-z ,'-]{2,15}", label), f"{verb.name}: {label}"


@pytest.mark.parametrize("system", STAGES)
def test_no_help_in_a_form_speaks_in_the_usages_terms(request, system):
    session = request.getfixturevalue(system).session
    for verb in session.language.verbs.values():
        for blank in Blanks(session.world, verb).all:
            assert not re.search(r"[|\[]|[A-Z]{3}|N\b|^or ", blank.help), blank.help


@pytest.mark.parametrize("system", STAGES)
def test_no_blank_of_any_verb_fails_whatever_it_holds(request, system):
    session, random = set_stage(request.getfixturevalue(system), system).session, Random(15)
    for verb in session.language.verbs.values():
        blanks = Blanks(session.world, verb)
        for blank in blanks.all * 2:
            for text in ("3", "-2", "4,5", '"', "zz zz", ",", "and", "x", ""):
                blank.text = text
                assert all(pick.text for pick in picks(blanks, blank))
            for _ in range(3):
                if offered := picks(blanks, blank):
                    blank.text = random.choice(offered).text
                blanks.wanted(blank)
            assert blanks.line.split()[0] == verb.name
