"""A group goes wherever one name goes, and no name hides one."""

import pytest

from tests.support.expect import each


@pytest.mark.parametrize(
    ("name", "plural"),
    [
        ("Sentry", "sentries"),
        ("Sentry", "sentrys"),
        ("Lackey", "lackeys"),
        ("Rifleman", "riflemen"),
        ("German", "germans"),
        ("Wolf", "wolves"),
        ("Thief", "thieves"),
        ("Witch", "witches"),
        ('"Night Watchman"', "night watchmen"),
    ],
)
def test_a_plural_names_those_numbered(phoenix, name, plural):
    assert phoenix.run(f"add {name} x2\nadd Other\ndown {plural}")["text"].count("is down") == 2


def test_a_plural_names_targets_if_there_is_nobody_else_of_that_name(phoenix):
    assert phoenix.run("target Crate x3\nremove crates")["text"] == "Removed Crate1-3"


def test_spot_rolls_for_every_pair(raid):
    pairs = each(raid.run("spot guard1-2 party secret"), "who target")
    assert pairs == [(f"Guard{n}", pc) for n in (1, 2) for pc in ("Josey", "Donovan", "Mara")]


def test_range_takes_groups_at_both_ends(raid):
    raid.run("range mara, donovan guard1-2 7")
    for line in ("spot mara guard1", "spot donovan guard2"):
        assert "7 hexes" in raid.run(f"odds {line}")["text"]
    assert "40 hexes" in raid.run("odds spot mara guard3")["text"]


def test_each_of_a_group_makes_the_noise_and_stops_it(raid):
    heard = raid.run("noise mara, donovan footsteps every phase for guard1 roll 98 99")
    assert each(heard, "target roll") == [("Mara", 98), ("Donovan", 99)]
    assert raid.run("quiet party")["text"].count("stops making a noise") == 3


def test_oppose_holds_a_contest_for_each_opponent(raid):
    rolls = each(raid.run("oppose josey stealth vs guards perception"), "who target")
    assert rolls[::2] == [("Josey", f"Guard{n}") for n in (1, 2, 3)]


def test_roll_shares_the_dice_out(raid):
    raid.run("watch donovan truck")
    assert each(raid.run("roll mara, donovan 91 92"), "who roll") == [("Mara", 91), ("Donovan", 92)]


def test_recover_passes_over_the_unhurt(raid):
    assert each(raid.run("recover guards roll 5"), "who roll") == [("Guard4", 5)]


def test_share_passes_on_whatever_any_of_them_knows(raid):
    assert raid.run("share party truck, guards")["text"].startswith("Mara shares Truck")


def test_show_takes_a_group_or_a_place(raid):
    assert [sheet["name"] for sheet in raid.run("show party")["characters"]] == [
        "Josey",
        "Donovan",
        "Mara",
    ]
    assert raid.run("show ridge")["text"].splitlines()[1:] == [
        "Here: Donovan and Mara",
        "Around: open and quiet",
        "Ranges: to hut 40 hexes; to road 100 hexes",
    ]


def test_target12_groups(market):
    assert len(market.run("oppose mara merchant vs guards merchant")["rolls"]) == 6
    trained = market.run("train mara, guard1 deftness")["text"]
    assert "Mara trains Deftness to EL5" in trained
    assert market.run("table odds guard1-2")["text"].count("chance of success") == 2


@pytest.mark.parametrize(
    "line",
    [
        "add Party pc",
        "add Opposition",
        "add Everyone",
        "add Guards",
        "rename mara Party",
        "rename guard1 Guards",
        "set guard1 side mara",
        "rename truck Guards",
    ],
)
def test_no_word_comes_to_name_both_a_character_and_a_group(raid, line):
    assert "both a character and a group" in raid.refused(line)


def test_nor_does_a_group_come_to_hide_a_character(phoenix, tmp_path):
    phoenix.run("add Sentries")
    assert "both a character and a group" in phoenix.refused("add Sentry x2")
    (tmp_path / "party.csv").write_text("name,pc\nParty,yes\n")
    assert "both a character and a group" in phoenix.refused(f"import {tmp_path}/party.csv")


def test_an_empty_group_is_not_taken_for_the_start_of_a_name(phoenix):
    phoenix.run("add Hutchins\nadd Partygoer\nplace hut")
    assert "Nobody belongs to 'hut'" in phoenix.refused("down hut")
    assert "Nobody belongs to 'party'" in phoenix.refused("down party")
