"""A character with her own dice is asked for a check, not rolled for."""

import pytest

from actioncount.errors import Refusal
from actioncount.seat import Seat
from tests.support.table import Table, cli


@pytest.fixture
def raid(phoenix):
    phoenix.run("""
        add Mara pc ca 4 driving 3 observation 6 own dice
        add Josey pc ca 4 driving 3
        add Sentry ca 4 observation 2
        range mara sentry 25
    """)
    return phoenix


def test_the_clock_waits_for_her_check_across_a_restart(raid):
    assert raid.run("check mara driving easy")["rolls"] == []
    assert "Waiting for Mara (needs 52)" in raid.refused("next")
    roll = Table(raid.folder).roll("rename mara Marian\n52")
    assert (roll["who"], roll["total"], roll["typed"], roll["margin"]) == ("Marian", 14, True, 0)


@pytest.mark.parametrize("line", ["check mara driving roll 12", "check mara driving secret"])
def test_typed_and_secret_checks_are_settled_at_once(raid, line):
    assert raid.roll(line)["roll"] is not None
    assert raid.run("next")["clock"] == [1, 2, 1]


def test_in_a_group_only_she_is_asked(raid):
    assert raid.roll("check party driving")["who"] == "Josey"
    assert raid.roll("roll")["who"] == "Mara"


def test_she_spots_from_her_seat_and_learns_nothing_beforehand(raid):
    raid.run("spot mara sentry")
    seat = Seat(raid.folder, "Mara")
    assert [(owed.kind, owed.needs) for owed in seat.view().owed] == [("spot", "31")]
    assert seat.view().knows == []
    seat.roll("31")
    assert [each.seen_as for each in seat.view().knows] == ["a figure"]
    assert "Sentry" not in cli("log", "game", "--as", "Mara").stdout


@pytest.mark.parametrize("line", ["stop mara", "remove sentry"])
def test_a_check_can_be_called_off(raid, line):
    assert raid.run(f"spot mara sentry\n{line}\nnext")["rolls"] == []


def test_an_unsure_task_takes_one_die_from_her(target12):
    target12.run("add Lira pc deftness 4 own dice\ncheck lira deftness unsure")
    seat = Seat(target12.folder, "Lira")
    with pytest.raises(Refusal, match="1 number"):
        seat.roll("8 8")
    seat.roll("8")
    assert cli("log", "game", "--as", "Lira").stdout.endswith("your die shows 8\n")


def test_she_hears_who_won_only_against_someone_she_knows_of(raid):
    contest = "oppose josey driving vs sentry observation roll 05 90"
    raid.run(contest)
    assert "against" not in cli("log", "game", "--as", "Josey").stdout
    raid.run(f"spot josey sentry range 1 roll 00\n{contest}")
    assert "Josey wins against a figure [A]" in cli("log", "game", "--as", "Josey").stdout
