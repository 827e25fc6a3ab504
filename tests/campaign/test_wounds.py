"""Knockout, time down and recovery, worked from the tables. Kit's Knockout Value is 20."""

import pytest

from tests.support.expect import pick

PHASE = 4


@pytest.fixture
def kit(phoenix):
    phoenix.run("add Kit pc ca 4 gun combat 4 wil 10 hlt 12")
    return phoenix


@pytest.mark.parametrize(("will", "level", "value"), [(10, 4, 20), (11, 3, 17), (11, 0, 6)])
def test_knockout_value(kit, will, level, value):
    kit.run(f"set kit wil {will} gun combat {level}")
    assert kit.show("kit")["knockout_value"] == value


@pytest.mark.parametrize(
    ("damage", "chance"), [(2, 0), (3, 10), (20, 10), (21, 25), (40, 25), (41, 75), (61, 98)]
)
def test_the_chance_is_the_highest_row_exceeded_and_the_roll_must_be_below_it(kit, damage, chance):
    roll = kit.roll(f"wound kit {damage}\nroll kit {chance}")
    assert pick(roll, "kind chance incapacitated") == ("knockout", chance, False)


@pytest.mark.parametrize(
    ("damage", "dice", "kind", "phases"),
    [
        (21, "02 0", "knocked out", 1),
        (21, "03 5", "stunned", 2),
        (21, "16 8", "dazed", 6),
        (21, "17 9", "disoriented", 11),
        (50, "31 2", "stunned", 15),
        (199, "60 6", "dazed", 270),
        (200, "60 6", "knocked out", 690),
    ],
)
def test_kind_and_length_of_incapacitation(kit, damage, dice, kind, phases):
    kit.run(f"wound kit {damage}\nroll kit {dice}\nnext")
    assert pick(kit.show("kit"), "down condition impulses_down") == (True, kind, phases * PHASE)
    result = kit.run("wait 1 hour")
    assert result["waited"] == 2 * phases and "comes round" in result["text"]
    assert not kit.show("kit")["down"]


def test_the_wounded_act_until_the_impulse_closes_and_roll_once_in_its_last_count(kit):
    kit.run("set kit ca 8\ndo kit dig 2\nwound kit 15\nwound kit 15")
    assert "owes no roll" in kit.refused("roll kit 00")
    assert kit.roll("next\nroll kit 00 0")["chance"] == 25
    assert "finishes: dig" in kit.run("next")["text"]
    assert kit.show("kit")["down"]


def test_a_later_wound_in_the_impulse_reads_the_same_roll_again(kit):
    result = kit.run("wound kit 10\nroll kit 50\nwound kit 35")
    assert result["rolls"] == [] and "dazed" in result["text"]


def test_the_clock_waits_for_a_players_knockout_roll_and_for_will(kit):
    kit.run("set kit own dice\nwound kit 10")
    assert "Waiting for Kit" in kit.refused("next")
    kit.run("set kit no own dice no wil")
    assert "`set Kit wil 10`" in kit.refused("next")


def test_fatal_damage_needs_no_roll(kit):
    assert kit.run("wound kit 1,000,000\nnext")["rolls"] == []
    assert "is dead" in kit.refused("up kit")
    assert "past aid" in kit.refused("aid kit")


@pytest.mark.parametrize(
    ("damage", "care", "total", "phases", "needs"),
    [
        (300, "no aid", 250, 19_800, 12),
        (300, "first aid", 250, 993_600, 21),
        (300, "aid station", 250, 1_080_000, 67),
        (3600, "field hospital", 3000, 216_000, 5),
        (3600, "trauma center", 3000, 777_600, 30),
        (1200, "no aid", 1000, 90, None),
        (6, "no aid", 5, 142_200, 94),
    ],
)
def test_damage_total_gives_the_critical_time_and_the_roll(kit, damage, care, total, phases, needs):
    kit.run(f"wound kit {damage}\naid kit {care}")
    sheet = pick(kit.show("kit"), "damage_total critical_impulses recovery_needs")
    assert sheet == (total, phases * PHASE, needs)


def test_a_scratch_needs_no_recovery_roll(kit):
    kit.run("wound kit 5")
    assert "too slight" in kit.refused("recover kit")


@pytest.fixture
def bleeding(kit):
    """Damage Total 250, with all 11 hours of the critical time left at 1.2.1."""
    kit.run("wound kit 300\nroll kit 99\nnext")
    return kit


def test_wait_jumps_in_one_entry_and_stops_when_the_critical_time_is_up(bleeding):
    seq = bleeding.session.store.seq
    assert bleeding.run("wait 2 hours")["waited"] == 2 * 3600
    assert bleeding.session.store.seq == seq + 1
    assert bleeding.show("kit")["critical_impulses"] == 16_200 * PHASE
    result = bleeding.run("wait 3 days")
    assert result["waited"] == 9 * 3600 and "recovery roll is due" in result["text"]


def test_a_made_recovery_roll_heals_in_the_tables_days(bleeding):
    assert "heal in 61 days" in bleeding.run("wait 1 day\nroll kit 12")["text"]
    assert bleeding.run("wait 100 days")["waited"] == 61 * 24 * 3600
    assert bleeding.show("kit")["damage"] == 0


def test_a_failed_recovery_roll_is_death(bleeding):
    bleeding.run("wait 1 day\nroll kit 13")
    assert pick(bleeding.show("kit"), "down condition") == (True, "dead")
    bleeding.run("heal kit")
    assert pick(bleeding.show("kit"), "down damage") == (False, 0)


def test_aid_counts_the_time_already_gone(bleeding):
    bleeding.run("wait 2 hours\naid kit")
    assert bleeding.show("kit")["critical_impulses"] == (993_600 - 3_600) * PHASE


def test_a_new_wound_never_buys_time(bleeding):
    bleeding.run("wait 2 hours\nwound kit 1")
    assert bleeding.show("kit")["critical_impulses"] == 16_200 * PHASE


def test_the_critical_time_follows_a_character_to_another_scene(bleeding):
    assert bleeding.run("wait 10 hours\nscene Boat\nwait 5 hours")["waited"] == 3600
