"""Followers, those who are left behind or brought along, and time in a paused scene."""

import pytest

from actioncount.errors import Refusal
from actioncount.seat import Seat
from tests.support.player import everything
from tests.support.table import Table, cli


@pytest.fixture
def inn(either_system):
    either_system.run("scene Inn\nadd Ada pc\nadd Bo pc\nadd Mule side party follows\nadd Guard x2")
    return either_system


def names(table):
    """As they are read back from the disk."""
    return " ".join(figure.name for figure in Table(table.folder).state.figures.values())


def test_a_follower_travels_until_it_no_longer_follows(inn):
    inn.run("scene Road")
    assert names(inn) == "Ada Bo Mule"
    inn.run("set mule no follows\nscene Inn")
    assert names(inn) == "Ada Bo Guard1 Guard2"
    inn.run("scene Road")
    assert names(inn) == "Ada Bo Mule"


def test_whoever_is_left_rejoins_on_the_return(inn):
    inn.run("leave bo, mule behind\nscene Road")
    assert names(inn) == "Ada"
    assert "Inn (left there: Bo" in inn.run("scene")["text"]
    assert "another scene" in inn.refused("add Bo")
    inn.run("scene Inn\nscene Road")
    assert names(inn) == "Ada Bo Mule"


def test_bring_calls_off_a_leave(inn):
    inn.run("leave bo\nbring bo\nscene Road")
    assert names(inn) == "Ada Bo Mule"


def test_nobody_is_in_two_scenes(inn):
    inn.run("scene Road\nbring guard1\nscene Inn")
    assert names(inn) == "Ada Bo Mule Guard2"
    inn.run("scene Road\nleave guard1 in inn")
    assert names(inn) == "Ada Bo Mule"
    inn.run("bring guard2\nset guard2 follows\nscene Inn")
    assert names(inn) == "Ada Bo Mule Guard1 Guard2"


def test_a_name_in_two_scenes_needs_from_and_a_clash_is_renamed(inn):
    inn.run("scene Road\nadd Guard1\nscene Ford")
    assert "Inn and Road" in inn.refused("bring guard1")
    assert "now Guard1-1" in inn.run("bring guard1 from road\nbring guard1 from inn")["text"]


@pytest.mark.parametrize(
    ("line", "reason"),
    [
        ("bring ada", "here already"),
        ("bring zed", "no scene paused lately"),
        ("bring zed from inn", "which has Guard1 and Guard2"),
        ("bring guard1 from moon", "not a scene"),
        ("bring guard1 from road", "scene in play"),
        ("leave wolf", "stays here anyway"),
        ("set ada follows", "already"),
    ],
)
def test_refusals(inn, line, reason):
    inn.run("scene Road\nadd Wolf")
    assert reason in inn.refused(line)


def test_undo_and_amend_reach_across_comings_and_goings(inn):
    inn.run("effect guard1 ill -1 for 5 hours\nscene Road")
    before, number = inn.state, inn.session.store.seq + 1
    inn.run(f"wait 6 hours\nbring guard1\nleave bo in inn\namend {number} wait 2 hours")
    assert names(inn) == "Ada Mule Guard1"
    assert inn.show("guard1")["effects"] == ["ill -1 for 3 hours"]
    inn.run("undo 4")
    assert inn.state == before


def test_repair_rebuilds_a_scene_that_someone_was_left_in(inn):
    inn.run("wait 1 hour\nleave bo\nscene Road\nbring guard1")
    next((inn.folder / "scenes").iterdir()).unlink()
    assert cli("repair", inn.folder).exit_code == 0
    Table(inn.folder).run("scene Inn")
    assert names(inn) == "Ada Bo Mule Guard2"


def test_waited_time_passes_once_for_everyone_wherever_they_are(inn):
    inn.run("""
        effect everyone ill -1 for 9 hours
        wait 1 hour
        leave bo
        scene Road
        wait 1 hour
        leave mule in inn
        wait 1 hour
        bring guard1
        wait 1 hour
        leave guard1 in inn
        wait 1 hour
        scene Inn
    """)
    for figure in inn.run("show everyone")["characters"]:
        assert figure["effects"] == ["ill -1 for 4 hours"], figure["name"]


def test_a_player_who_is_left_learns_nothing_of_the_party(inn):
    inn.run("time 09:00\nleave bo\nscene Road")
    seated_before, before = Seat(inn.folder, "Bo"), everything(inn.folder, "Bo")
    inn.run("say A dragon lands\nadd Drake\nreveal drake\nwait 3 hours\nnext\ndown ada")
    assert everything(inn.folder, "Bo") == before
    seated_before.refresh()
    assert seated_before.view().clock_text == "Away from the party"
    assert "dragon" in everything(inn.folder, "Ada")["log"]
    inn.run("bring bo\nsay It snores")
    log = everything(inn.folder, "Bo")["log"]
    assert "snores" in log and "dragon" not in log


def test_a_follower_is_known_to_players_only_as_it_was(phoenix):
    phoenix.run("""
        add Ada pc ca 4 observation 9
        add Tail follows
        add Porter follows
        add Clerk
        spot ada porter range 2 roll 00
        scene Road
    """)
    (known,) = Seat(phoenix.folder, "Ada").view().knows
    assert (known.seen_as, known.letter) == ("someone", "A")


@pytest.fixture
def patient(phoenix):
    """Kit's recovery roll is due in 11 hours, and is followed by 61 days of healing."""
    phoenix.run("add Ada pc\nadd Kit pc ca 4 wil 12 hlt 10 gun combat 4\nwound kit 300")
    phoenix.run("roll kit 99\nnext impulse")
    return phoenix


def test_a_patient_left_behind_heals_while_the_party_travels(patient):
    patient.run("aid kit\nrecover kit roll 00\nleave kit\nscene Road\nwait 10 weeks")
    assert "Kit's wounds are healed" in patient.run("scene 1")["text"]


def test_a_recovery_roll_that_fell_due_unseen_is_made(patient):
    result = patient.run("leave kit\nscene Road\nwait 100 days\nbring kit")
    (roll,) = result["rolls"]
    assert ("healed" if roll["success"] else "is dead") in result["text"]


def test_that_roll_waits_for_a_players_own_dice(patient):
    result = patient.run("set kit own dice\nleave kit\nscene Road\nwait 2 days\nbring kit")
    assert not result["rolls"] and "will live" in patient.run("roll kit 00")["text"]


def test_a_fuse_stands_still_in_a_paused_scene_and_says_so(phoenix):
    result = phoenix.run("add Ada\nplace dam 10,10\nblast m67 at dam fuse 5\nscene Ridge")
    assert "stands still" in result["text"]
    assert "bursts" not in phoenix.run("wait 1 day\nscene 1")["text"]
    assert phoenix.run("wait 1 minute")["waited"] == 10


@pytest.fixture
def split(target12):
    target12.run("""
        add Dov pc climbing 2
        add Dovetail pc climbing 1
        leave dov
        scene Village
    """)
    return target12


def test_a_tell_reaches_a_player_left_behind_and_shows_nothing_of_the_scene(split):
    split.run("time 21:00\nnext 7\ntell dov You hear a cart\ntell party: Get down")
    own, other = (everything(split.folder, name) for name in ("Dov", "Dovetail"))
    assert own["log"].endswith(
        "== Away from the party ==\nturn 1  Referee, to you: You hear a cart\n"
    )
    assert not any(word in text for word in ("21:0", "urn 8", "Get down") for text in own.values())
    assert "cart" not in "".join(other.values())
    assert "could be" in split.refused("tell do Run")
    with pytest.raises(Refusal, match="You are away from the party"):
        Seat(split.folder, "Dov").enter("stop")


@pytest.mark.parametrize("line", ["down dov", "check dov climbing", "show dov", "remove dov"])
def test_the_name_of_one_left_behind_is_not_taken_for_another(split, line):
    assert "Dov was left in Scene 1: `bring Dov` first" in split.refused(line)


@pytest.mark.parametrize("line", ["award party climbing 2", "train party"])
def test_the_end_of_a_session_says_who_is_elsewhere(split, line):
    assert "left out: Dov (in Scene 1)" in split.run(line)["text"]


def test_an_amendment_brings_and_tells_whoever_was_meant(split):
    split.run("add Zed\nnote A slip\nleave zed in scene 1\ntell dov Hush\nbring z")
    split.run("amend 5 add Yann\namend 6 add Zoe follows")
    assert [figure.name for figure in split.state.figures.values()] == ["Dovetail", "Yann", "Zoe"]
    assert "Hush" in everything(split.folder, "Dov")["log"]


def test_an_amendment_does_not_turn_a_bringing_into_calling_off_a_leave(target12):
    target12.run("add Guard x3\nadd Bo\nscene Inn\nadd Bea pc\nnote A slip")
    target12.run("bring b\nbring guard2-3\nbring guards\namend 5 leave bea")
    assert len(target12.state.figures) == 5
    assert "Bea stays in Inn" in target12.run("scene Road")["text"]


def test_the_roster_carries_followers_and_those_left_behind(split, tmp_path):
    split.run("add Mule side party follows")
    cli("roster", "game", "-o", file := tmp_path / "party.csv")
    assert "0 added, 0 changed, 3 unchanged" in split.run(f"import {file}")["text"]
    sequel = Table.new(tmp_path / "sequel", "target12")
    sequel.run(f"import {file}\nscene Road\nscene Ford")
    assert {figure.name for figure in sequel.state.figures.values()} == {"Dov", "Dovetail", "Mule"}
    file.write_text("Name,Follows,Climbing\nDov,,5\nMule,no,\n")
    split.run(f"import {file}\nbring dov")
    assert (split.show("dov")["skills"], split.show("mule")["follows"]) == ({"climbing": 5}, False)
