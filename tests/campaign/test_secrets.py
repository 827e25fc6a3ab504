"""Players are told no more than their characters know, and nothing false."""

import shutil

import pytest

from actioncount.errors import Refusal
from actioncount.seat import Seat
from tests.support.player import log, status
from tests.support.table import cli


@pytest.fixture
def fair(target12):
    target12.run("""
        rule f on
        add Oda pc tracking 5 merchant 2
        add Pim pc
        add Poacher stealth 6 merchant 3
    """)
    return target12


def test_reveal_gives_one_result_and_never_a_secret_one_unasked(fair):
    fair.run("check oda tracking unsure roll 7 6\ncheck oda tracking unsure roll 9 8")
    fair.run("check oda tracking secret roll 2 3")
    assert "2 more held back" in fair.run("reveal oda tracking")["text"]
    assert ("9+8" in log(fair, "oda"), "7+6" in log(fair, "oda")) == (True, False)
    fair.run("reveal party")
    assert "`reveal Oda tracking secret`" in fair.refused("reveal oda")
    assert "2+3" not in log(fair, "oda")
    assert "name one" in fair.refused("reveal party secret")
    fair.run("reveal oda tracking secret")
    assert "2+3" in log(fair, "oda")


def test_a_result_is_revealed_by_its_number_with_only_its_own_expertise(fair):
    fair.run("check oda tracking secret roll 9 8 d6 2\ncheck oda tracking secret roll 9 7 d6 5")
    assert "1. (secret) Oda, Tracking" in fair.run("show oda")["text"]
    fair.run("reveal oda 1")
    assert "Tracking 2" in status(fair, "oda") and "9+7" not in log(fair, "oda")


def test_old_results_are_forgotten_but_not_what_they_earned(fair):
    fair.run("check oda tracking secret roll 9 8 d6 1\n" * 12 + "reveal oda secret\n" * 10)
    assert "Tracking 12" in status(fair, "oda")


def test_against_a_stranger_she_reads_her_dice_alone(fair):
    line = fair.run("oppose oda merchant vs poacher merchant roll 6 5 9 8 d6 4 1")["text"]
    assert "`reveal Oda merchant` tells the rest" in line
    assert log(fair, "oda").endswith("Oda, Merchant: rolled 6+5\n")
    assert "Expertise" not in status(fair, "oda")
    fair.run("reveal oda merchant")
    assert "Oda loses against someone" in log(fair, "oda")
    assert "Expertise: Merchant 4" in status(fair, "oda")


def test_a_fellow_player_reads_no_outcome_against_someone_unknown_to_her(phoenix):
    phoenix.run("add Oda pc stealth 9\nadd Pim pc\nadd Warden perception 12")
    phoenix.run(
        "spot oda warden range 2 +99\noppose oda stealth +9 vs warden perception +20 roll 19 00"
    )
    assert "Oda loses against a figure [A]" in log(phoenix, "oda")
    assert log(phoenix, "pim").endswith("Oda, Stealth: rolled 19\n")


def test_a_timed_task_is_told_and_paid_when_it_ends(fair):
    assert fair.roll("check oda tracking takes 2 roll 9 8 d6 6")["success"]
    fair.run("next")
    assert "9+8" not in log(fair, "oda") and fair.show("oda")["expertise"] == {}
    fair.run("next")
    assert "9+8: success" in log(fair, "oda") and fair.show("oda")["expertise"] == {"tracking": 6}


def test_a_timed_task_that_is_dropped_earns_nothing(fair):
    fair.run("check oda tracking takes 2 roll 9 8 d6 6\nstop oda\nnext 3")
    assert "9+8" not in log(fair, "oda") and fair.show("oda")["expertise"] == {}


def test_an_unsure_timed_task_still_waits_for_reveal(fair):
    fair.run("check oda tracking takes 1 unsure roll 9 8\nnext")
    assert "9+8" not in log(fair, "oda")
    assert "9+8" in fair.run("reveal oda")["text"]


@pytest.fixture
def street(phoenix):
    phoenix.run("""
        add Oda pc ca 4 observation 9 akm at roof
        add Warden ca 4 wil 5 at street
        range roof street 5
    """)
    return phoenix


@pytest.mark.parametrize(
    ("script", "is_told"),
    [
        ("spot oda warden +99", True),
        ("spot oda warden +99\nnext", False),
        ("watch oda warden -99\nnext phase", True),
        ("watch oda warden -99 secret\nnext phase", False),
        ("shoot oda warden aim 9\nnext phase", True),
        ("shoot oda warden aim 1 -99\nnext phase", False),
    ],
)
def test_only_those_looking_are_told_of_a_fall(street, script, is_told):
    street.run(f"{script}\ndown warden")
    assert ("goes down" in log(street, "oda")) == (", down" in status(street, "oda")) == is_told


def test_she_sees_the_man_she_has_just_shot_go_down(street):
    street.run("shoot oda warden aim 1 +99 roll 00 00\nwound warden 1000000\nnext")
    assert "a figure [A] goes down" in log(street, "oda")


def test_she_learns_of_a_fall_when_she_next_sees_him_and_not_of_his_rising(street):
    street.run("down warden\nspot oda warden +99\nnext\nup warden")
    assert "Knows: [A] a figure, down" in status(street, "oda")


def restore(table, backup):
    shutil.rmtree(table.folder)
    shutil.copytree(backup, table.folder)


def test_a_seat_never_passes_to_another_after_a_backup_is_restored(phoenix, tmp_path):
    backup = shutil.copytree(phoenix.folder, tmp_path / "backup")
    phoenix.run("add Oda pc")
    seat = Seat(phoenix.folder, "Oda")
    restore(phoenix, backup)
    phoenix.run("add Pim pc own dice stealth 3\ncheck pim stealth")
    with pytest.raises(Refusal, match="You owe no roll"):
        seat.roll("12")
    assert (seat.view().seat, seat.view().sheet) == (None, [])
    phoenix.run("add Oda pc")
    seat.refresh()
    assert seat.view().seat == "Oda"


def test_a_seat_follows_a_change_of_name(phoenix):
    phoenix.run("add Oda pc")
    seat = Seat(phoenix.folder, "Oda")
    phoenix.run("rename oda Odette\nadd Oda pc")
    seat.refresh()
    assert seat.view().seat == "Odette"


def test_an_old_character_called_party_does_not_take_over_the_public_view(phoenix):
    phoenix.run("add Kit pc\ntell kit A secret")
    head = phoenix.folder / "campaign.json"
    head.write_text(head.read_text().replace('"name":"Kit"', '"name":"Party"'))
    assert "A secret" not in cli("log", phoenix.folder, "--as", "party").output
    assert phoenix.run('rename "Party" Kit')["text"] == "Party is now Kit"
    assert "A secret" in log(phoenix, "kit")
