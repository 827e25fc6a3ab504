"""A campaign's own rows, laid over the shipped tables."""

import pytest

from tests.support.table import Table


def test_a_cell_of_4g_is_replaced_for_this_campaign_alone(raid, saves):
    assert raid.roll("define 4g 14 55\nodds check don driving easy")["needs"] == 55
    assert raid.run("table 4g")["rows"]["14"] == {
        "single": "27",
        "burst": "55",
        "status": "defined",
    }
    assert Table.new(saves / "other", "phoenix").run("table 4g")["rows"]["14"]["burst"] == "52"


def test_a_new_action_and_a_new_difficulty(raid):
    assert raid.run("define action pick lock 6\ndo josey pick lock")["ends"] == [1, 4, 1]
    assert raid.roll("define difficulty hard -7\nodds check don driving hard")["total"] == 2


def test_a_new_weapon_copies_what_is_not_given(raid):
    assert "`like ROW`" in raid.refused("define weapon Sten capacity 28")
    raid.run("define weapon Sten like uzi capacity 28\narm don sten")
    assert raid.show("don")["rounds"] == 28
    assert raid.run("reload don")["ends"] == [2, 4, 1]


def test_a_smaller_magazine_holds_fewer_rounds(raid):
    raid.run("define weapon akm 47 capacity 5")
    assert raid.show("g1")["rounds"] == 5


@pytest.mark.parametrize("number", ["0.000001", "998.999999", "-0"])
def test_any_accepted_number_reopens(raid, number):
    raid.run(f"define knockout {number} 5")
    assert Table(raid.folder).run("table knockout")["rows"][number.lstrip("-")]["chance"] == "5"


def test_a_row_that_would_strand_a_task_is_refused(raid):
    assert "from 1 to 12" in raid.refused("define impulses 1 0")


def test_the_helpers_table_may_be_replaced(market):
    result = market.run("define help challenging 2\ncheck mara deftness help actor chal roll 9 9")
    assert result["rolls"][1]["modifier"] == 2
