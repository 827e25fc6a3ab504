"""Correcting an earlier command."""

from random import Random
from unittest.mock import patch

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from actioncount.seat import Seat
from actioncount.session import Session
from tests.storage.helpers import commands
from tests.support.expect import each
from tests.support.lines import Lines
from tests.support.player import everything, printed
from tests.support.stage import STAGES, set_stage
from tests.support.table import Table, cli

OPENING = """
    add Vik pc ca 4 observation 5 perception 3 wil 10 hlt 10 at loft
    add Rider line perception 2 at track
    range loft track {}
"""


@pytest.fixture
def farm(phoenix):
    phoenix.run(OPENING.format(15))
    return phoenix


def test_later_rolls_keep_their_dice_and_get_new_odds(farm):
    rolled = farm.roll("spot vik rider roll 35\ncheck vik observation")["roll"]
    result = farm.run("amend 3 range loft track 51")
    assert each(result, "needs roll typed") == [(13, 35, True), (38, rolled, None)]
    assert result["changed"] == [3, 4]
    assert farm.show("vik")["knows"] == {}


@pytest.mark.parametrize("line", ["roll", "rol ", "roll 35", "35", "roll vik"])
def test_an_owed_roll_runs_again_however_it_was_typed(farm, line):
    rolled = farm.roll(f"set vik own dice\ncheck vik observation\n{line}")["roll"]
    assert farm.roll("amend 3 range loft track 51")["roll"] == rolled


def test_a_position_given_by_a_name_reads_the_same_when_run_again(farm):
    line = "set rider at 12 yards north of vi facing vi"
    assert "12 yards north of Vik, facing Vik" in farm.run(f"set vik at 20,20\n{line}")["text"]
    assert farm.run("amend 3 range loft track 51")["changed"] == [3]


def test_the_corrected_line_keeps_its_dice_unless_new_ones_are_typed(farm):
    rolled = farm.roll("add Other at track\nspot vik rider")["roll"]
    assert each(farm.run("amend 5 spot vik other easy"), "target roll") == [("Other", rolled)]
    assert each(farm.run("amend 5 spot vik other roll 7"), "roll typed") == [(7, True)]


@pytest.mark.parametrize(
    ("typed", "corrected", "die"),
    [
        ("shoot vik rider aim 1 +20 roll 04 50", "shoot vik rider aim 1 +19", 4),
        ("watch vik rider roll 01", "study vik rider", 1),
        ("oppose vik observation vs rider perception roll 07 90", "check vik observation", 7),
    ],
)
def test_physical_dice_stay_with_a_line_that_leaves_them_out(farm, typed, corrected, die):
    farm.run(f"set vik akm own dice\n{typed}")
    assert each(farm.run(f"amend 5 {corrected}"), "roll typed") == [(die, True)]


def test_a_run_stays_with_those_whom_it_named(farm):
    farm.run("add Hand x2\nadd Hand x2\nwound hand3-4 5\namend 4 add Hand x3")
    assert [farm.show(f"hand{n}")["damage"] for n in (3, 4, 5)] == [0, 5, 5]


@pytest.mark.parametrize(("stem", "run"), [("Hand2", "hand1-2"), ('"Farm Hand"', "f1-2")])
def test_a_run_of_any_name_runs_again(farm, stem, run):
    farm.run(f"add {stem} x3\ndown {run}")
    assert farm.run("amend 3 range loft track 51")["changed"] == [3]


def test_a_run_takes_in_someone_whose_removal_is_dropped(farm):
    farm.run("add Hand x3\nremove hand2\nwound hand1-3 5\namend 5 drop")
    assert farm.show("hand2")["damage"] == 5


def test_reveal_never_comes_to_show_another_result(farm):
    farm.run("check vik observation secret roll 11\ncheck vik perception secret roll 22")
    farm.run("check vik observation secret roll 33\nreveal vik 2")
    assert "from entry 5, would not be held back" in farm.refused("amend 5 check vik perception")
    farm.run("amend 4 drop")
    assert "rolled 22" in (log := printed(farm.folder, "Vik", "log")) and "33" not in log


def test_outcomes_that_turn_are_listed_first_and_a_moved_clock_too(farm):
    farm.run("spot vik rider roll 99\nspot vik rider roll 35\nnext")
    summary, first, *_ = farm.session.preview("amend 3 range loft track 51").lines
    assert (summary[:23], first[:21]) == ("Outcomes that differ: 1", "5: Vik fails to spot ")
    assert "The clock stands at 1.4.1 (was: 1.2.1)" in farm.run("amend 6 next 3")["text"]


def test_dice_go_by_roller_and_not_by_their_order(farm):
    farm.run("add Groom x2 perception 1 at track")
    before = dict(each(farm.run("noise vik shout"), "who roll"))
    after = dict(each(farm.run("amend 4 add Groom x3 perception 1 at track"), "who roll"))
    assert after.items() > before.items()
    assert dict(each(farm.run("amend 2 add Rider side party at track"), "who roll")) == {
        name: die for name, die in after.items() if name != "Rider"
    }


def test_dropping_one_wound_of_three_leaves_the_other_two(farm):
    farm.run("wound vik 5\nwound vik 50\nwound vik 7\namend 5 drop")
    assert farm.show("vik")["damage"] == 12


def test_a_prefix_still_means_whom_it_meant(farm):
    farm.run("note Filler\nwound ri 5\namend 4 add Ri")
    assert (farm.show("rider")["damage"], farm.show("ri")["damage"]) == (5, 0)


def test_mending_a_name_carries_the_later_commands_with_it(farm):
    farm.run("wound rider 5\namend 2 add Ryder line at lane")
    assert farm.show("ryder")["damage"] == 5
    assert "15 hexes" in farm.run("odds spot vik ryder")["text"]


def test_a_number_that_shifts_stays_with_its_man(farm):
    farm.run("add Hand x3\nadd Hand x2 side party\nwound hand4 5\namend 4 add Hand x2")
    assert [farm.show(f"hand{n}")["damage"] for n in (3, 4)] == [5, 0]


def test_bare_dice_and_a_seats_stay_with_their_roller(farm):
    farm.run("set vik own dice\nnote Filler\nwatch vik rider -20\n41\nnext")
    Seat(farm.folder, "Vik").roll("42")
    farm.run("amend 2 add Rider line at track side party")
    result = farm.run("amend 5 watch rider vik -99")
    assert [die for who, die in each(result, "who roll") if who == "Vik"] == [41, 42]
    assert farm.session.store.entry(farm.session.store.seq).by == "Vik"


def test_an_import_runs_again_as_the_file_was(farm, tmp_path):
    (sheet := tmp_path / "crew.csv").write_text("name,climbing\nKit,3\n")
    assert cli("import", farm.folder, sheet).exit_code == 0
    sheet.unlink()
    farm.run("amend 3 range loft track 20")
    assert farm.show("kit")["skills"] == {"climbing": 3}


def test_it_is_one_step_to_undo_and_erases_nothing(farm):
    farm.run("wound vik 5\nnext")
    before, typed = farm.state, commands(farm.folder)
    farm.run("amend 4 wound vik 6")
    amended = farm.state
    assert commands(farm.folder)[: len(typed)] == typed
    assert "Vik takes 5" in cli("log", farm.folder, "--json").output
    farm.run("undo")
    assert Table(farm.folder).state == before
    assert "5 damage" in printed(farm.folder, "Vik", "log")
    farm.run("redo")
    assert Table(farm.folder).state == amended
    farm.run("undo 3")
    assert farm.show("vik")["damage"] == 0


def test_entries_keep_their_numbers_through_amendments(farm):
    farm.run(
        "wound vik 1\nwound vik 2\nwound vik 4\namend 6 drop\namend 4 wound vik 8\nwound vik 16"
    )
    farm.run("amend 5 wound vik 32")
    assert farm.show("vik")["damage"] == 8 + 32 + 16
    assert farm.run("amend")["text"].splitlines()[:3] == [
        "11  wound vik 16",
        "5   wound vik 32",
        "4   wound vik 8",
    ]


def test_a_player_reads_only_the_corrected_story(saves):
    later = "spot vik rider roll 35\ntell vik Hoofbeats\nnext\ncheck vik perception roll 9"
    mended, right = (Table.new(saves / name / "game", "phoenix") for name in ("mended", "right"))
    mended.run(f"{OPENING.format(15)}\n{later}\namend 3 range loft track 51")
    right.run(f"{OPENING.format(51)}\n{later}")
    assert everything(mended.folder, "Vik") == everything(right.folder, "Vik")


def test_the_preview_lists_what_would_change_and_changes_nothing(farm):
    farm.run("spot vik rider roll 35\ncheck vik observation roll 3")
    before = farm.state
    assert farm.session.preview("amend 3 range loft track 51").lines == [
        "3: loft to track: 51 hexes (was: 15 hexes)",
        "4: Vik fails to spot Rider: needs 13, rolled 35, failed by 22 "
        "(was: Vik spots Rider: needs 38, rolled 35, made by 3)",
    ]
    assert farm.session.preview("amend 3 spot rider vik range 9").kind == "odds"
    assert Table(farm.folder).state == before


def test_the_preview_shows_no_outcome_of_a_die_not_yet_thrown(farm):
    assert farm.session.preview("amend 3 check vik observation").lines == [
        "3: makes a new roll, on which the rest may depend"
    ]


@pytest.mark.parametrize(
    ("line", "advice"),
    [
        ("amend 2 drop", "Entry 3, `range loft track 15`, could no longer run"),
        ("amend 3 drop", "Entry 4, `spot vik rider`, could no longer run. No range"),
        ("amend 99 drop", "no entry 99"),
        ("amend 5 drop", "was undone"),
        ("amend 6 drop", "no part of the story"),
        ("amend 4", "`spot vik rider`, or `drop`"),
        ("amend 4 spot vik nobody", "'nobody' is not a name"),
        ("amend 4 drop please", "nothing after it"),
        ("amend 3 51", "whole line"),
        ("amend 4 show vik", "changes nothing"),
        ("amend 4 undo", "can't stand in"),
        ("amend 4 amend 4 drop", "can't stand in"),
        ("amend 4 scene Barn", "can't stand in"),
    ],
)
def test_what_cant_be_amended_is_refused(farm, line, advice):
    farm.run("spot vik rider\nnote Oops\nundo")
    assert advice in farm.refused(line)


def test_it_stays_within_the_scene(farm):
    farm.run("scene Barn\nnote Hay")
    assert "change of scene" in farm.refused("amend 3 drop")
    assert "changed the scene" in farm.refused("amend 4 drop")


def test_it_reaches_back_across_sealed_files_to_its_limit(farm, tmp_path):
    (script := tmp_path / "long.txt").write_text("wound vik 1\n" * 499)
    assert cli("run", farm.folder, script).exit_code == 0
    assert "over 500 commands back" in farm.refused("amend 2 add Rider at track")
    assert "499 later commands" in farm.run("amend 3 wound vik 1000")["text"]
    assert Table(farm.folder).show("vik")["damage"] == 1499
    assert printed(farm.folder, "Vik", "log").count("Vik takes") == 500


def test_repair_takes_an_amendment_whole_or_not_at_all(farm):
    farm.run("wound vik 5\nwound vik 7")
    before, head = farm.state, farm.folder / "campaign.json"
    farm.run("amend 4 wound vik 6")
    head.write_bytes(head.read_bytes().partition(b'\n"8":')[0])
    assert cli("repair", farm.folder).exit_code == 0
    assert Table(farm.folder).state == before


def dice_of(table):
    history = table.session.store.history
    live = (
        each.entry
        for volume in range(history.volumes)
        for each in history.read(volume)
        if not each.undone
    )
    return {entry.number: entry.dice for entry in live if not entry.replaces}


@pytest.mark.parametrize("system", STAGES)
def test_amending_is_as_if_the_line_had_been_typed_at_the_time(system, size, tmp_path_factory):
    compared = []

    @settings(max_examples=size(60, 1000))
    @given(seed=st.integers(0, 10**9), at=st.integers(0, 7))
    def check(seed, at):
        mended, right = (
            set_stage(Table.new(tmp_path_factory.mktemp("amend") / "game", system), system)
            for _ in range(2)
        )
        source, story, first = Lines(system, Random(seed)), [], mended.session.store.seq + 1

        def plain_line():
            """One that gives out no name, and names everyone in a way that can't come to differ."""
            while (line := source.sound()).startswith(
                ("add", "target", "rename", "scene", "reveal")
            ) or line == "roll":
                pass
            return line

        while len(story) < 12:
            if mended.session.execute(line := plain_line()).entry:
                story.append(line)
        had = dice_of(mended)
        story[at] = plain_line()
        if any(die.typed for die in had[first + at]) and "roll" not in story[at]:
            return  # The line is then as if typed with those dice, which a test above covers.
        amended = mended.session.execute(f"amend {first + at} {story[at]}")
        if not amended.entry:
            return
        has = dice_of(mended)
        for number, line in enumerate(story, first):
            # The other table is handed this command's dice as its next throws.
            own = line.partition("roll")[2].split() if "roll" in line else []
            throws = [die.value for die in has[number]][sum(map(str.isdigit, own)) :]
            with patch.object(Random, "randint", lambda *_, left=throws: left.pop(0)):
                typed = Session(right.folder).execute(line)
            assert typed.entry and not throws, line
            for roller, purpose in {die[:2] for die in had[number] if number != first + at}:
                was, now = (
                    [d.value for d in dice if d[:2] == (roller, purpose)]
                    for dice in (had[number], has[number])
                )
                assert was[: len(now)] == now[: len(was)]
        assert Table(right.folder).state == mended.state
        compared.append(any(has[number] for number in range(first, first + 12)))

    check()
    assert sum(compared) > 10
