"""The day and the time of day, and long waits, in both systems."""

import json

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from msgspec.structs import replace

from tests.support.player import FORMATS, everything
from tests.support.table import Table, cli


@pytest.fixture
def camp(either_system):
    either_system.run("scene Camp\nadd Ada pc\nadd Cook")
    return either_system


def now(table):
    return table.run("time")["text"].removeprefix("It is ")


@pytest.mark.parametrize(
    ("typed", "read"),
    [
        ("21:00", "Day 1 21:00"),
        ("9pm", "Day 1 21:00"),
        ("12:30 AM", "Day 1 00:30"),
        ("12pm", "Day 1 12:00"),
        ("0615", "Day 1 06:15"),
        ("day 3 at noon", "Day 3 12:00"),
    ],
)
def test_ways_to_give_a_time(camp, typed, read):
    camp.run(f"time {typed}")
    assert now(camp) == f"{read}:00"


@pytest.mark.parametrize("typed", ["9", "24:00", "7:60", "13pm", "0am", "dawn", "-1:00", "٩:٠٠"])
def test_what_is_no_time_is_refused(camp, typed):
    assert "not a time of day" in camp.refused(f"time {typed}")


@pytest.mark.parametrize("line", ["wait until 06:00", "time day 2", "time secret"])
def test_the_hour_must_be_set_first(camp, line):
    assert "No time of day is set" in camp.refused(line)


def test_setting_the_time_runs_no_timer(camp):
    camp.run("time 08:00\neffect ada ill -1 for 2 hours\ntime day 4")
    assert now(camp) == "Day 4 08:00:00"
    assert camp.show("ada")["effects"] == ["ill -1 for 2 hours"]


def test_the_time_goes_from_scene_to_scene_and_the_count_starts_again(camp):
    result = camp.run("time 21:00\nwait 3 days")
    assert "3 days later: Day 4 21:00" in result["text"] and set(result["clock"]) == {1}
    camp.run("scene Road\nwait until 06:00\nwait 1 hour and 30 minutes\nscene Camp")
    assert now(camp) == "Day 5 07:30:00"
    camp.run("undo 3")
    assert now(camp) == "Day 4 21:00:00"


def test_a_short_wait_keeps_the_count(phoenix):
    assert phoenix.run("wait 10 minutes")["clock"] == [301, 1, 1]


@pytest.mark.parametrize("goal", ["21:00", "day 1 20:00", "day 1"])
def test_no_waiting_for_the_past_or_the_present_minute(camp, goal):
    camp.run("time 21:00\nwait 24 seconds")
    assert "already" in camp.refused(f"wait until {goal}")


def test_a_wait_stops_when_an_effect_ends_and_gives_the_line_that_finishes_it(camp):
    text = camp.run("time 22:00\neffect cook drunk -2 for 5 hours\nwait 1 day")["text"]
    assert "drunk ends" in text and now(camp) == "Day 2 03:00:00"
    log = cli("log", camp.folder).output.partition("-- Day 2 03:00 --\n")[2]
    assert log.startswith(("1.1.1   Cook: drunk ends", "turn 1  Cook: drunk ends"))
    assert "03:00" not in everything(camp.folder, "Ada")["log"]
    camp.run(text.split("`")[1])
    assert now(camp) == "Day 2 22:00:00"


def test_the_clock_moves_the_time(phoenix):
    phoenix.run("add Kit ca 9\ntime 23:59\nnext 30 phases\nnext 2 impulses")
    assert now(phoenix) == "Day 2 00:00:01"


def test_a_turn_is_a_marked_twelve_seconds_until_changed(target12):
    assert "~12" in target12.run("table time")["text"]
    target12.run("time 10:00\nnext 5\ndefine time turn 600\nnext\nwait 2 turns")
    assert now(target12) == "Day 1 10:31:00"


def test_a_wait_stops_for_a_players_own_dice(target12):
    target12.run("add Ada pc own dice climbing 2\ncheck ada climbing takes 40")
    result = target12.run("wait 1 day")
    assert "Waiting for Ada" in result["text"] and result["waited"] == 39 * 12


def test_amending_the_start_moves_every_later_time(camp):
    camp.run("time 21:00\nwait 2 hours\namend 4 time 08:00")
    assert now(camp) == "Day 1 10:00:00"
    assert "23:00" not in everything(camp.folder, "Ada")["log"]


def test_every_export_and_the_status_give_the_time(camp):
    camp.run("time 04:39\nwait 48 seconds\nwait 24 seconds\nsay Dawn is near")
    for kind in FORMATS:
        assert "Day 1 04:40" in cli("export", camp.folder, "--format", kind).output
    assert json.loads(cli("status", camp.folder, "--json").output)["time"] == "Day 1 04:40:12"
    assert "Day 1 04:40" in everything(camp.folder, "Ada")["status"]


@pytest.mark.parametrize("opening", ["time 04:40 secret\ntime 05:40", "note No time is set"])
def test_a_secret_or_assumed_time_reaches_no_player(camp, opening):
    camp.run(f"{opening}\nwait 30 hours\nsay Drip")
    assert "Day 2" in now(camp)
    for route, text in everything(camp.folder, "Ada").items():
        assert not any(word in text for word in ("Day ", "seconds", "hours")), route
    camp.run("time open")
    assert "Day 2" in everything(camp.folder, "Ada")["status"]


def test_a_fuse_bursts_on_time_in_a_long_wait(phoenix):
    text = phoenix.run("place dam 10,10\ntime 02:00\nblast m67 at dam fuse 900\nwait 1 day")["text"]
    assert "bursts" in text and now(phoenix) == "Day 1 02:30:00"


def test_sentries_keep_their_memories_and_their_wits_across_a_fresh_count(phoenix):
    phoenix.run("""
        place barn 10,8 to 16,14 log wall
        add Wren pc ca 4 at 22,10
        add Picket ca 4 at 20,10
        wait 4 minutes
        wait 4 minutes
        set picket at barn
        wait 8 hours
    """)
    later = Table(phoenix.folder)
    assert "last seen at 20,10 before the wait" in later.run("show wren")["text"]
    assert all(figure.here.dice.phase <= 1 for figure in later.state.figures.values())
    assert "Wren sees Picket" in later.run("set picket at 20,10\nnext phase")["text"]


TIMERS = st.builds(
    str.format,
    st.sampled_from(
        ["do ada dig {}", "effect ada ill -1 for {} turns", "effect ada wet +1 for {} seconds"]
    ),
    st.integers(1, 45),
)


@settings(max_examples=25)
@given(turn=st.integers(1, 13), lines=st.lists(TIMERS, max_size=4), turns=st.integers(1, 45))
def test_waiting_turns_ends_as_stepping_does(tmp_path_factory, turn, lines, turns):
    waiting, stepping = (Table.new(tmp_path_factory.mktemp("t") / "g", "target12") for _ in "ab")
    for table in (waiting, stepping):
        table.run("\n".join(["add Ada pc", "time 23:59", f"define time turn {turn}", *lines]))
    passed = waiting.run(f"wait {turns} turns")["waited"] / turn
    for step in range(1, int(passed) + 1):
        is_news = len(stepping.run("next")["text"].splitlines()) > 1
        assert not is_news or step == passed
    assert is_news or passed == turns
    assert stepping.state == replace(waiting.state, waited=0)


def test_a_wait_makes_every_try_of_an_ongoing_check(target12):
    target12.run("add Ada pc climbing 0\ntime 10:00\ncheck ada climbing -40 every turn roll 2 3")
    result = target12.run("wait 1 day")
    assert len(result["rolls"]) == result["waited"] / 12


@pytest.mark.parametrize(
    ("length", "seconds"), [("1.5 hours", 5400), ("half an hour", 1800), ("0.1 days", 8640)]
)
def test_a_wait_may_be_part_of_a_unit(target12, length, seconds):
    assert target12.run(f"wait {length}")["waited"] == seconds
    assert "round it" in target12.refused("wait 1.5 turns")
    assert "Put a space" in target12.refused("wait 2h")
