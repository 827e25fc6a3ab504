"""Wounds kept one by one: what they disable, changing them, and a medic's time."""

import pytest

from tests.support.expect import pick


@pytest.fixture
def camp(phoenix):
    phoenix.run(
        """
        add Tove pc ca 4 kv 900 hlt 12 gun combat 3 akm at 10,10
        add Uli pc ca 4 at 11,10
        add Bandit ca 4 wil 10 at 20,10
        """
    )
    return phoenix


def test_a_leg_slows_every_move_into_the_next_scene_until_it_heals(camp):
    camp.run("wound tove 40 left thigh disabling by bandit\nnext impulse")
    assert "(26)" in camp.run("odds move tove 2 east")["text"]
    assert "(26)" in camp.run("scene Dawn\nodds move tove 2")["text"]
    assert "40 left thigh (disabling), by Bandit" in camp.run("show tove")["text"]
    assert "(2)" in camp.run("heal tove 1\nodds move tove 2")["text"]


def test_an_arm_costs_a_hand_from_the_end_of_the_impulse_and_two_stop_all_attacks(camp):
    line = "odds shoot tove bandit aim 1"
    whole = camp.roll(line)["total"]
    assert camp.roll(f"wound tove 9 hand disabling\n{line}")["total"] == whole
    assert "one-handed rifle" in camp.run(f"next impulse\n{line}")["text"]
    camp.run("wound tove 9 elbow disabling\nnext impulse")
    assert "can't attack" in camp.refused("shoot tove bandit aim 1")


def test_any_other_disabling_wound_downs_until_it_is_changed(camp):
    assert "down, disabled" in camp.run("wound tove 9 spine disabling\nnext impulse")["text"]
    assert "Tove is up" in camp.run("alter tove 1 not disabling")["text"]


def test_one_wound_is_changed_or_taken_back(camp):
    camp.run("wound tove 10 hand\nwound tove 200 chest\nwound tove 3\nalter tove 2 50")
    assert camp.show("tove")["damage"] == 63
    assert camp.run("heal tove 1\nshow tove")["character"]["damage"] == 53
    assert "has 2 wounds" in camp.refused("alter tove 3 5")


def test_taking_back_a_fatal_wound_brings_them_back(camp):
    camp.run("wound tove 5\nwound tove 1000000\nnext impulse\nheal tove 2")
    assert pick(camp.show("tove"), "damage down") == (5, False)


def test_a_medic_takes_the_time_and_must_stay_close(camp):
    camp.run("wound tove 400\nnext impulse")
    assert "10 hexes away" in camp.refused("aid tove by bandit")
    assert "(8)" in camp.run("aid tove by uli takes 4 seconds")["text"]
    assert "first aid from Uli" not in camp.run("next 2 phases")["text"]
    assert "first aid from Uli" in camp.run("next phase")["text"]
    assert "hexes away" in camp.run("undo\nset tove at 3,3\nnext")["text"]
