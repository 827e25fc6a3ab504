"""Armour, cover and the damage tables; bursts across several, and shotguns."""

import pytest

from tests.support.expect import pick
from tests.support.player import everything
from tests.support.table import Table

RANGE = """
    rule damage advanced
    add Tove pc ca 4 wil 10 gun combat 3 akm at road
    add Bandit ca 4 wil 10 hlt 10 at yard
    range road yard 10
"""
FIELD = """
    add Tove pc ca 4 wil 10 gun combat 3 akm at 10,10 facing east
    add Bandit x2 ca 4 wil 10 at 20,9
    set bandit2 at 20,11
"""
SURE = "shoot tove bandit aim 1 +40 roll 00"


@pytest.mark.parametrize(
    ("setup", "dice", "location", "damage"),
    [
        ("arm tove m16a2\nrange road yard 40", "77", "thigh bone", 700),
        ("arm tove uzi\nrange road yard 20\nwear bandit light flexible", "24 0", "lung", 0),
        ("wear bandit light flexible\nset bandit behind metal door", "25 0", "heart", 2000),
        ("wear bandit medium flexible", "27 2", "liver", 35),
        ("wear bandit medium flexible\narm tove akm ap", "27 2", "liver", 5000),
        ("arm tove m16a2\nrange road yard 40\nset bandit behind brick", "50", "shoulder", 300),
        ("arm tove uzi\nwear bandit helmet", "01 5", "forehead", 0),
    ],
)
def test_a_hit(phoenix, setup, dice, location, damage):
    roll = phoenix.roll(f"{RANGE}\n{setup}\n{SURE} {dice}")
    assert pick(roll, "location damage") == (location, damage)
    assert phoenix.show("bandit")["damage"] == damage


def test_the_working_has_every_step(phoenix):
    roll = phoenix.roll(
        f"{RANGE}\nwear bandit light flexible\nset bandit behind metal door\n{SURE} 25 0"
    )
    assert [step["label"] for step in roll["sequels"]] == ["location", "armour", "penetration"]
    assert roll["sequels"][-1]["result"].startswith("PEN 11 - EPF 4 - metal door 6 = EPEN 1")


def test_cover_makes_a_target_smaller_only_if_it_stops_the_round(phoenix):
    def total(cover):
        return phoenix.roll(f"set bandit {cover}\nodds shoot tove bandit aim 2")["total"]

    phoenix.run(RANGE)
    assert total("no cover") == total("behind door") == total("behind brick") + 7


def test_a_shot_through_a_door_loses_its_pf(phoenix):
    phoenix.run(f"rule damage advanced\n{FIELD}\nplace shed 18,7 to 23,13 brick")
    phoenix.run("door shed west\nset bandit1 at 20,10")
    roll = phoenix.roll("shoot tove bandit1 aim 1 +60 through roll 00 25")
    assert "door 2 = EPEN 9" in roll["sequels"][-1]["result"]
    phoenix.run("undo\nset bandit1 at 19,8")
    assert (
        "stopped by brick" in phoenix.run("shoot tove bandit1 aim 1 +60 through roll 00 25")["text"]
    )


def test_armored_troops_say_what_they_wear(phoenix):
    assert "wearing rigid body armour (PF 10)" in phoenix.run("add Sentry line armored")["text"]
    assert phoenix.show("sentry")["armour"] == ["rigid body armour", "rigid helmet"]


def test_ballistic_accuracy_caps_all_but_size(phoenix):
    line = "odds shoot tove bandit aim 1 +90"
    free, capped = phoenix.roll(f"{RANGE}\n{line}"), phoenix.roll(f"rule ballistic on\n{line}")
    assert capped["total"] < free["total"]
    assert phoenix.roll(f"{line} +5")["total"] == capped["total"]


@pytest.mark.parametrize(("die", "hits"), [(27, 2), (28, 1), (78, 1), (79, 0)])
def test_three_rounds(phoenix, die, hits):
    roll = phoenix.roll(f"{RANGE}\narm tove m16a2\nshoot tove bandit aim 1 +10 x3 roll {die}")
    assert pick(roll, "total hits") == (20, hits)
    assert phoenix.show("tove")["rounds"] == 27


def test_a_burst_takes_in_everyone_in_its_arc_and_warns_of_friends(phoenix):
    phoenix.run(f"{FIELD}\nadd Uli pc ca 4 wil 10 at 16,10\nadd Aside ca 4 at 16,16")
    odds = phoenix.run("odds burst tove bandits aim 1")
    assert [each["who"] for each in odds["targets"]] == ["Uli", "Bandit1", "Bandit2"]
    assert "Friends in the line of fire: Uli" in odds["text"]
    assert "Friends in the line of fire: Uli" in phoenix.run("odds burst tove bandits")["text"]
    assert phoenix.run("odds burst tove 20,9 to 20,11 aim 1")["targets"] == odds["targets"]


def test_a_burst_never_hits_with_more_rounds_than_it_fires(phoenix):
    phoenix.run(f"{FIELD}\nadd Extra x9 ca 4 wil 10 at 12,10\narm tove akm rounds 3")
    rolls = phoenix.run("burst tove extras aim 1 +60 arc 1 roll 00")["rolls"]
    assert sum(roll["hits"] for roll in rolls) == 3


def test_a_shotgun(phoenix):
    phoenix.run(f"{RANGE}\narm tove m870")
    assert pick(phoenix.roll("odds shoot tove bandit aim 4 range 30"), "total needs") == (21, 74)
    assert phoenix.roll(SURE)["hits"] == 5
    assert "chamber a round" in phoenix.run("next\nshoot tove bandit aim 1")["text"]
    assert phoenix.roll(f"undo 3\narm tove m870 slug\n{SURE}")["hits"] == 1


def test_a_pattern_catches_others_in_the_hex(phoenix):
    phoenix.run(f"{FIELD}\narm tove m870\nset bandit2 at 20,9")
    rolls = phoenix.run("shoot tove bandit1 aim 1 +40 roll 00")["rolls"]
    assert [(roll["target"], bool(roll["hits"])) for roll in rolls] == [
        ("Bandit1", True),
        ("Bandit2", True),
    ]


@pytest.mark.parametrize(
    ("line", "message"),
    [
        ("shoot tove bandit aim 1 x3", "no three-round burst"),
        ("shoot tove 3,3 aim 1", "needs someone to aim at"),
        ("burst tove 3,3 to 3,6 aim 1", "not on the map"),
        ("arm tove akm slug", "takes FMJ"),
        ("set bandit behind marshmallow", "is not cover"),
    ],
)
def test_refusals(phoenix, line, message):
    phoenix.run(RANGE)
    assert message in phoenix.refused(line)


def test_the_fallen_are_as_small_as_the_prone(phoenix):
    line = "odds shoot tove bandit aim 2"
    prone = phoenix.roll(f"{RANGE}\nset bandit prone\n{line}")["total"]
    assert phoenix.roll(f"undo\ndown bandit\n{line}")["total"] == prone


def test_a_player_learns_nothing_of_who_wounded_her_or_what_he_wears(tmp_path):
    def seen(name, kit):
        table = Table.new(tmp_path / name / "game", "phoenix")
        table.run(
            f"""
            rule damage advanced
            light no moon
            add Tove pc ca 4 kv 900 hlt 12 at 10,10 facing west
            add {name} ca 4 akm at 16,10 facing west
            give {name} {kit}
            effect tove deaf -200
            shoot {name} tove aim 1 +60 roll 00 77
            wound tove 5 hand disabling by {name}
            throw {name} m67 at 13,10 aim 1 +60
            next 4 phases
            """
        )
        assert f"by {name}'s M67" in table.run("show tove")["text"]
        return everything(table.folder, "Tove")

    assert seen("Bandit", "m67") == seen("Sheriff", "m67 x3, heavy rigid, knife")


@pytest.mark.parametrize("words", ["standing", "speed 3", "size 20"])
def test_what_is_typed_of_the_target_does_not_touch_a_bystander(phoenix, words):
    phoenix.run(f"{FIELD}\nremove bandit2\nadd Uli pc ca 4 wil 10 prone at 30,8")
    plain, typed = (
        phoenix.run(f"odds burst tove bandit1 aim 1 arc 3 {each}")["rolls"][-1]
        for each in ("", words)
    )
    assert typed == plain and typed["target"] == "Uli"
