"""The roster, and what stays in a paused scene or goes with the party."""

import pytest

from tests.support.table import Table


@pytest.fixture
def yard(phoenix):
    phoenix.run("scene Yard\nadd Josey pc ca 4 at gate\nadd Guard x3 ca 4 at hut\nrange gate hut 9")
    return phoenix


def names(table):
    return [figure.name for figure in table.state.figures.values()]


def test_sides_default_by_role(yard):
    yard.run("add Guide side villagers")
    assert [yard.show(name)["side"] for name in ("josey", "g1", "guide")] == [
        "party",
        "opposition",
        "villagers",
    ]


def test_numbers_are_never_given_twice(yard):
    yard.run("remove guard3\nadd Guard x2 ca 4\nrename guard5 Voss\nadd Guard x1")
    assert names(yard) == ["Josey", "Guard1", "Guard2", "Guard4", "Voss", "Guard6"]


@pytest.mark.parametrize("line", ["add josey", "add Hut", "rename g1 Guard2"])
def test_a_name_is_used_once(yard, line):
    assert "here already" in yard.refused(line)


def test_a_paused_scene_comes_back_whole_after_a_restart(yard):
    yard.run(
        "light dusk\ndo josey dig 9\nwatch josey g1 -40\nnoise josey whisper every phase\nnext 2"
    )
    before = yard.state
    yard.run("scene Roof\nadd Sniper ca 4\nnext 7")
    assert names(yard) == ["Josey", "Sniper"]
    assert (yard.show("josey")["tasks"], yard.show("josey")["attempt"]) == ([], None)
    later = Table(yard.folder)
    later.run("scene yard")
    assert (later.state.scene, later.state.figures) == (before.scene, before.figures)


def test_timers_hold_the_time_that_remains(yard):
    yard.run("effect josey, g1 ill -3 for 6 impulses\nnext 2\nscene Roof")
    assert yard.run("next event")["clock"] == [2, 1, 1]
    yard.run("scene Yard")
    assert yard.show("g1")["effects"] == ["ill -3 for 1 phase"]


def test_a_party_member_who_took_a_paused_name_keeps_it(yard):
    yard.run("scene Roof\nrename josey Guard1\nscene Yard")
    assert yard.show("guard1")["role"] == "pc"
    assert len(set(names(yard))) == 4


def test_a_paused_task_is_dropped_if_its_owner_can_no_longer_act(yard):
    result = yard.run("do josey dig 5\nscene Roof\nset josey no ca\nscene Yard")
    assert "Josey stops: dig" in result["text"]
    assert Table(yard.folder).show("josey")["tasks"] == []


def test_a_table_changed_during_the_pause_does_not_bar_the_way_back(yard):
    yard.run("add Trent str 14 int 13 agi 12 gun combat 4 load 30\nscene Roof")
    yard.run("define base speed 14 lb30 none\nscene Yard")
    assert yard.show("trent")["combat_actions"] == 5


def test_removal_ends_whatever_pointed_at_the_removed(yard):
    yard.run("watch josey g1\nnoise g1 whisper -99 every count\nmove josey to hut")
    yard.run("remove g1\nremove place hut")
    assert yard.show("josey")["attempt"] is None and yard.show("g2")["place"] is None
    assert (yard.state.scene.ranges, yard.run("next phase")["rolls"]) == ({}, [])


def test_a_named_note_goes_on_the_sheet(yard):
    yard.run("note Josey: owes a favour\nnote Weather: poor")
    assert yard.show("josey")["notes"] == ["owes a favour"]
