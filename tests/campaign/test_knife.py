"""Knifing a sentry."""

import pytest

from tests.support.expect import pick


@pytest.fixture
def post(phoenix):
    phoenix.run(
        """
        add Tove pc ca 4 str 10 agi 10 load 15 hand-to-hand combat 3 knife at 10,10 facing east
        add Sentry ca 4 wil 10 hlt 10 hand to hand 3 at 11,10 facing east
        add Mate ca 4 perception 12 at 16,10 facing east
        set tove own dice
        """
    )
    return phoenix


def stabbed(table, dice):
    table.run("stab tove sentry\nnext phase")
    return table.run(f"roll tove {dice}")


@pytest.mark.parametrize(("parry", "needs"), [(4, 85), (9, 27)])
def test_the_odds_by_parry(post, parry, needs):
    assert post.roll(f"odds stab tove sentry parry {parry}")["needs"] == needs


def test_the_map_says_whether_it_is_from_behind(post):
    assert "from behind" in post.run("odds stab tove sentry")["text"]
    assert "not parrying" in post.run("set sentry facing west alert\nodds stab tove sentry")["text"]


def test_the_wound(post):
    (roll,) = stabbed(post, "00 2 44")["rolls"]
    assert pick(roll, "location damage") == ("intestines", 75)


@pytest.mark.parametrize(("knockout", "is_heard"), [("00", False), ("99", True)])
def test_it_is_silent_only_if_he_goes_down(post, knockout, is_heard):
    stabbed(post, "00 2 44")
    text = post.run(f"roll sentry {knockout}")["text"] + post.run("next impulse")["text"]
    assert ("brawl" in text) == is_heard


def test_on_armour_the_referee_is_asked(post):
    post.run("wear sentry light flexible")
    assert "type `wound Sentry DAMAGE intestines`" in stabbed(post, "00 2 44")["text"]
    assert post.show("sentry")["damage"] == 0
    assert "takes 20" in post.run("wound Sentry 20 intestines")["text"]


def test_it_draws_a_carried_knife_and_needs_a_hex_of_reach(post):
    post.run("arm tove uzi\ngive tove bowie knife")
    assert "draw bowie knife" in post.run("stab tove sentry")["text"]
    assert "a knife reaches one" in post.refused("stab tove mate")
