"""Weapons, magazines, armour and load, and their way through a roster."""

import tempfile
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from actioncount.rules.phoenix import armoury
from actioncount.rules.phoenix.weapons import HELD
from tests.support.expect import pick
from tests.support.table import Table, cli

KIT = "weapon rounds ammunition magazines stowed armour carried load"


@pytest.fixture
def store(phoenix):
    phoenix.run("add Tove pc str 12 agi 12 int 12 gun combat 4 svd")
    return phoenix


def test_each_weapon_keeps_its_rounds(store):
    store.run("arm tove svd rounds 2\ngive tove m1911a1 rounds 5\ndraw tove pistol")
    assert store.show("tove")["weapon"] == "Dragunov SVD"
    assert pick(store.run("next 2 phases\nshow tove")["character"], "weapon rounds") == (
        "M1911A1",
        5,
    )
    assert "2 rounds" in store.run("arm tove svd")["text"]
    assert [each["rounds"] for each in store.show("tove")["stowed"]] == [5]


def test_counted_magazines_run_out(store):
    store.run("arm tove akm rounds 0 magazines 1\nreload tove ap")
    assert "no magazine left" in store.refused("reload tove")
    store.run("next 4 phases")
    assert pick(store.show("tove"), "rounds ammunition magazines") == (30, "AP", 0)


def test_combat_actions_follow_the_load_unless_it_is_typed(store):
    light = store.show("tove")["combat_actions"]
    assert "Combat Actions" in store.run("give tove 10 lb tnt x4")["text"]
    assert store.show("tove")["combat_actions"] < light
    assert store.run("set tove load 10\nshow tove")["character"]["combat_actions"] == light


@pytest.mark.parametrize(
    ("typed", "weapon"),
    [
        *(("m16", "M16A2"), ("ak", "AKM 47"), ("bren", "Bren L4"), ("l1a1", "L1A1-F1")),
        *(('"M16"', "M16"), ("ak 74", "AK 74"), ("bren mk1", "Bren Mk1"), ("garand", "M1 Garand")),
        *(("spas", "Franchi SPAS 12"), ("a knife", "combat knife"), ("rpg 7v heat", "RPG 7V")),
    ],
)
def test_a_weapons_name(store, typed, weapon):
    assert store.run(f"arm tove {typed}\nshow tove")["character"]["weapon"] == weapon


def test_a_word_of_the_weapon_table_may_still_be_a_skill(phoenix):
    phoenix.run("add Uli law 3 high jump 2 knife 4 sks navy lore 1")
    uli = phoenix.show("uli")
    assert (uli["weapon"], list(uli["skills"].values())) == ("SKS", [3, 2, 4, 1])


def test_give_and_take_a_list(store):
    store.run("give tove a colt python 4 in, 2 m67 grenades, knife, 3 mags for colt and helmet")
    store.run("take tove m67 x1, knife, helmet")
    tove = store.show("tove")
    assert pick(tove, "carried armour") == ({"M67": 1}, [])
    assert [pick(each, "weapon magazines") for each in tove["stowed"]] == [
        ("Colt Python (4 in)", 3)
    ]


@pytest.mark.parametrize(
    ("line", "message"),
    [
        ("give tove grenade", "Say which grenade"),
        ("give tove uzi x2", "one Uzi at most"),
        ("give tove m67 x999, m67", "999 of each"),
        ("take tove m67", "has no M67"),
        ("take tove 1 magazine", "0 counted magazines"),
        ("draw tove uzi", "carries no Uzi"),
        ("draw tove svd", "in hand already"),
        ("wear tove pyjamas", "is not armour"),
    ],
)
def test_refusals(store, line, message):
    assert message in store.refused(line)


def names(*tables):
    return st.sampled_from([row.name for table in tables for row in table.shipped])


@settings(max_examples=60)
@given(
    held=st.lists(names(*HELD), max_size=3),
    worn=st.lists(names(armoury.ARMOUR), max_size=2),
    carried=st.dictionaries(
        names(armoury.GRENADE, armoury.EQUIPMENT), st.integers(1, 9), max_size=4
    ),
    state=st.sampled_from(["", "rounds 0", "magazines 2", "ap", "slug rounds 1", "silenced"]),
)
def test_any_kit_goes_through_a_roster(held, worn, carried, state):
    with tempfile.TemporaryDirectory() as top:
        first, second = (Table.new(Path(top, name), "phoenix") for name in "ab")
        first.run("add Tove ca 4")
        for name in [*held, *worn]:
            first.run(f'give tove "{name}"')
            first.session.execute(f'give tove "{name}" {state}')
        first.run("\n".join(["show tove", *(f'give tove "{k}" x{n}' for k, n in carried.items())]))
        cli("roster", first.folder, "-o", sheet := Path(top, "roster.csv"))
        assert "Left out" not in second.run(f"import {sheet}")["text"]
        assert pick(second.show("tove"), KIT) == pick(first.show("tove"), KIT)
        assert "0 changed" in first.run(f"import {sheet}")["text"]


def test_a_hand_made_sheet_of_kit(store, tmp_path):
    (sheet := tmp_path / "kit.csv").write_text(
        "Name,Weapons,Gear,Armor\n"
        'Uli,"AK 74, knife",2 RGD 5; canteen,light flexible body armor\n'
        "Tove,ray gun,,none\n"
    )
    assert "Row 3, column B (Weapons): 'ray' is not" in store.run(f"import {sheet}")["text"]
    assert store.show("tove")["weapon"] == "Dragunov SVD"
    uli = store.show("uli")
    assert pick(uli, "weapon carried") == ("AK 74", {"RGD 5": 2, "canteen (full)": 1})
    assert (uli["stowed"][0]["weapon"], uli["armour"]) == (
        "combat knife",
        ["light flexible body armour"],
    )


def test_magazines_are_offered_after_a_number(store):
    assert "give tove 3 magazines" in store.session.complete("give tove 3 ma")


@pytest.mark.parametrize("line", ["give tove svd", "arm tove svd ap"])
def test_counted_magazines_outlast_a_fresh_weapon_of_the_same_kind(store, line):
    assert "4 magazines" in store.run(f"give tove 4 magazines\n{line}")["text"]


@pytest.mark.parametrize("hands", ["note Full", "take tove svd"])
@pytest.mark.parametrize(
    "copying",
    ["add Ulf like tove", "add Ulf uzi\nset ulf like tove", "add Ulf\nset tove, ulf like tove"],
)
def test_a_copy_has_every_weapon_of_its_model(store, hands, copying):
    store.run(f"give tove m1911a1, combat knife\n{hands}")
    kit = pick(store.show("tove"), KIT)
    store.run(copying)
    assert pick(store.show("ulf"), KIT) == pick(store.show("tove"), KIT) == kit
