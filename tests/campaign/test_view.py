"""What a player should see does arrive, in her own terms."""

import pytest

from actioncount.campaign.view import Member, RollOwed, Sighting
from actioncount.seat import Seat
from tests.support.player import log
from tests.support.stage import STAGES


@pytest.fixture
def raid(phoenix):
    phoenix.run(STAGES["phoenix"])
    phoenix.run("""
        set truck looks party
        describe truck unknown a vehicle
        describe truck basic one of ours
        describe truck definite a cargo truck
        describe truck positive enemy markings
    """)
    return phoenix


def view(table, who):
    return Seat(table.folder, who).view()


@pytest.mark.parametrize(
    ("margin", "seen_as"),
    [
        (-1, "a vehicle"),
        (0, "one of ours (looks party)"),
        (25, "a cargo truck (vehicle, looks party)"),
        (50, "Truck, enemy markings (vehicle, opposition)"),
    ],
)
def test_a_spotter_knows_the_tier_that_she_reached(raid, margin, seen_as):
    raid.run("watch mara truck range 10")
    needs = raid.show("mara")["attempt"]["needs"]
    raid.run(f"roll mara {needs - margin}")
    assert view(raid, "Mara").knows == [Sighting(seen_as, down=False, letter="A")]
    assert f"needs {needs}, rolled {needs - margin:02}" in log(raid, "Mara")
    assert view(raid, "Josey").knows == view(raid, None).knows == []


def test_sharing_tells_everyone_and_the_table_shows_the_least_that_all_know(raid):
    raid.run("share mara truck\nwatch mara truck +50 roll 00")
    assert "Mara points out a vehicle" in log(raid, "Josey")
    assert view(raid, None).knows == [Sighting("a vehicle", False)]
    assert view(raid, "Josey").knows == [Sighting("a vehicle", False, "A")]
    assert "enemy markings" in view(raid, "Mara").knows[0].seen_as


def test_a_reveal_comes_and_goes_with_undo_and_redo(raid):
    for line, shown in (("reveal guard4", True), ("undo", False), ("redo", True)):
        raid.run(line)
        assert ("Guard4" in log(raid, "party")) == shown
        assert view(raid, "Josey").knows == [Sighting("Guard4 (opposition)", down=True)] * shown


def test_say_is_for_all_tell_for_one_and_note_for_none(raid):
    raid.run("say thunder\ntell mara smoke\nnote treason")
    heard = {
        who: [word for word in ("thunder", "smoke", "treason") if word in log(raid, who)]
        for who in ("Mara", "Josey", "party")
    }
    assert heard == {"Mara": ["thunder", "smoke"], "Josey": ["thunder"], "party": ["thunder"]}


def test_a_listener_learns_only_the_sort_of_sound(raid):
    raid.run("noise guard1 rifle for mara roll 00\nnoise guard1 whisper for donovan roll 99")
    assert log(raid, "Mara").endswith(" Mara hears gunfire\n")
    assert "hear" not in log(raid, "Donovan")


def test_she_reads_her_odds_and_her_roll_but_no_modifier(raid):
    roll = raid.roll("check donovan driving -7 range 40 dusk roll 37")
    last = log(raid, "Donovan").splitlines()[-1]
    result = f"needs {roll['needs']:02}, rolled 37, failed by {-roll['margin']}"
    assert last == f"1.1.1   Donovan, Driving: {result}"


def test_she_sees_the_party_and_her_own_work(raid):
    raid.run("move mara 4 toward hut\ndo josey pick the lock 3\ndown donovan")
    mine = view(raid, "Mara")
    assert mine.party == [
        Member("Josey", down=False, acting=True, owes_roll=False),
        Member("Donovan", down=True, acting=False, owes_roll=False),
        Member("Mara", down=False, acting=True, owes_roll=True),
    ]
    assert mine.tasks == ["move 4 hexes 0/4, ends 1.3.1"]
    assert mine.attempt == "watching a vehicle [A]"
    assert mine.owed == [
        RollOwed("identify", f"{raid.show('mara')['attempt']['needs']:02}", 1, "your roll")
    ]


def test_a_player_is_not_told_how_many_counts_an_impulse_has(raid):
    assert view(raid, "Mara").clock_text == "Phase 1 · Impulse 1 · Count 1"


def test_an_unsure_result_and_its_expertise_wait_for_the_reveal(target12):
    target12.run("rule f on\nadd Mara pc actor 3\ncheck mara actor unsure roll 8 7 d6 5")
    assert log(target12, "Mara").endswith("Mara, Actor: your die shows 8\n")
    assert "Expertise" not in dict(view(target12, "Mara").sheet)
    target12.run("reveal mara")
    assert "rolled 8+7: success" in log(target12, "Mara")
    assert dict(view(target12, "Mara").sheet)["Expertise"] == ["Actor 5"]
