"""With no map, a range follows the mover or is asked for again, and the gait sets the posture."""

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tests.support.expect import pick, terms
from tests.support.table import Table, cli

STAGE = """
    add Ines pc ca 4 gun combat 4 observation 4 wil 10 hlt 10 akm at knoll
    add Warden ca 4 observation 2 perception 2 wil 10 hlt 10 akm at mill
    add Scout ca 4 observation 2 at ford
    range knoll mill 40
    range knoll ford 50
    range mill ford 12
"""


@pytest.fixture
def field(phoenix):
    phoenix.run(STAGE)
    return phoenix


def hexes(table, line="spot warden ines"):
    (label,) = (label for label in terms(table.roll(f"odds {line}")) if " hex" in label)
    return float(label.split()[0])


def test_she_is_seen_heard_and_shot_at_where_she_has_got_to(field):
    assert field.run("move ines to mill")["ends"] == [10, 4, 1]
    field.run("next 9 phases")
    for line in ("spot warden ines", "noise ines shout for warden", "shoot warden ines aim 1"):
        assert hexes(field, line) == 4


def test_arriving_brings_the_new_places_ranges(field):
    field.run("move ines to mill\nnext 10 phases")
    assert (field.show("ines")["place"], hexes(field), hexes(field, "spot scout ines")) == (
        "mill",
        1,
        12,
    )


@pytest.mark.parametrize(
    ("move", "after_eight"),
    [
        ("20 toward mill", 32),
        ("toward warden", 32),
        ("to warden", 32),
        ("20 away from mill", 48),
        ("20 away from warden", 48),
        ("80 to mill", 36),
    ],
)
def test_a_heading_changes_that_range_hex_by_hex(field, move, after_eight):
    field.run(f"move ines {move}\nnext 2 phases")
    assert hexes(field) == after_eight == hexes(field, "spot ines warden")


def test_two_who_close_on_each_other_both_count(field):
    field.run("move ines 10 toward warden\nmove warden 10 toward ines\nnext 2 phases")
    assert hexes(field) == 24


def test_walking_off_gives_the_range_back_to_her_own_place(field):
    field.run("add Mate observation 1 at knoll\nmove ines 12 away from knoll\nnext 3 phases")
    assert hexes(field, "spot mate ines") == 12


@pytest.mark.parametrize(
    ("line", "advice"),
    [
        ("move ines 39 to mill", "won't get there"),
        ("move ines 41 toward mill", "overshoot"),
        ("move ines to knoll", "at knoll already"),
        ("move ines to barn", "`range knoll barn 25`"),
        ("move ines away from mill", "Say how far"),
        ("move ines toward ines", "both mover and goal"),
    ],
)
def test_a_move_that_cant_be_is_refused(field, line, advice):
    assert advice in field.refused(line)


def test_a_queued_move_starts_from_where_the_last_one_ends(field):
    assert "move 12 hexes to ford" in field.run("move ines to mill\nmove ines to ford")["text"]
    assert hexes(field, "shoot ines warden aim 1") == 12


def test_another_range_serves_for_a_tenth_of_itself(field):
    field.run("move ines to mill\nnext 5")
    assert hexes(field, "spot scout ines") == 50
    field.run("next")
    assert "`range ford Ines` and the hexes" in field.refused("spot scout ines")
    field.run("range ford ines 30\nnext 3")
    assert hexes(field, "spot scout ines") == 30
    field.run("next")
    assert "4 hexes of walking ago" in field.refused("spot scout ines")


def test_both_ends_walking_adds_up(field):
    field.run("move ines, warden 9\nnext 2")
    assert hexes(field) == 40
    field.run("next")
    assert "give it again" in field.refused("spot warden ines")
    assert hexes(field, "spot warden ines range 33") == 33
    field.run("range knoll mill 36")
    assert hexes(field) == 36


def test_a_stale_range_of_her_own_never_falls_back_on_her_places(field):
    field.run("range ines warden 5\nmove ines 1\nnext")
    assert "was 5" in field.refused("spot warden ines")
    field.run("range ines mill 7")
    assert hexes(field) == 7


def test_a_range_typed_with_an_attempt_goes_stale_and_stops_the_clock(field):
    field.run("watch warden ines range 20 -99\nmove ines 9")
    result = field.run("next phase")
    assert (result["clock"], "give it again" in result["text"]) == ([1, 4, 1], True)
    assert "(17 hexes)" in field.run("range warden ines 17\nodds roll")["text"]


def test_a_noise_says_once_that_it_has_lost_a_listeners_range(field):
    field.run("move ines 20\nnoise ines whisper -99 every count for warden")
    assert field.run("next 3 phases")["text"].count("Warden not rolled") == 1


def test_a_retyped_range_rules_the_rest_of_the_move(field):
    field.run("move ines to mill\nnext 5 phases\nrange ines mill 10\nnext 2 phases")
    assert hexes(field) == 6


def test_a_longer_range_given_on_the_way_lengthens_the_move(field):
    field.run("move ines to mill\nnext 5 phases")
    assert "leaves out Ines" in field.run("range knoll mill 60")["text"]
    assert "40 hexes still to go" in field.run("range ines mill 40")["text"]
    field.run("next 9 phases")
    assert hexes(field) == 4


def test_her_own_range_to_a_man_follows_when_it_only_repeats_his_places(field):
    field.run("range ines warden 41\nmove ines to mill\nnext 5 phases")
    assert hexes(field) == 20


def test_going_prone_by_hand_stops_the_move(field):
    assert "Ines stops" in field.run("move ines to mill\nnext 3\nset ines prone")["text"]
    field.run("next")
    assert (field.show("ines")["posture"], hexes(field)) == ("prone", 37)


def test_two_who_meet_stop_walking(field):
    field.run("move ines to warden\nmove warden to ines\nnext 6 phases")
    assert (field.show("ines")["speed"], field.show("warden")["speed"]) == (0, 0)


def test_a_long_move_with_no_heading_leaves_the_place(field):
    field.run("move ines 9\nnext 5")
    assert field.show("ines")["place"] == "knoll"
    field.run("next")
    assert field.show("ines")["place"] is None


def test_a_move_tells_her_nothing_of_a_man_she_has_not_seen(field):
    field.run("move ines 9 toward warden")
    assert "someone" not in cli("log", field.folder, "--as", "ines").output


def test_a_places_walls_and_talk_stay_behind(field):
    field.run("place mill light wall conversation\nmove warden to knoll\nnext")
    assert (
        not {"light wall", "conversation"}
        & terms(field.roll("odds noise ines shout for warden")).keys()
    )
    assert "Nobody belongs" in field.refused("down mill")


@pytest.mark.parametrize(
    ("start", "gait", "cost", "posture"),
    [
        ("standing", "belly crawl", 2 + 8, "prone"),
        ("standing", "hands and knees", 1 + 6, "hands and knees"),
        ("standing", "low crouch", 4, "low crouch"),
        ("prone", "", 3 + 2, "standing"),
        ("kneeling", "low crouch", 1 + 4, "low crouch"),
        ("prone", "crawling", 8, "prone"),
        ("running", "", 2, "running"),
    ],
)
def test_the_gait_sets_the_posture_at_7bs_cost(field, start, gait, cost, posture):
    field.run(f"set ines {start} braced peeking\nmove ines 2 {gait}")
    assert field.show("ines")["tasks"][0]["cost"] == cost
    field.run(f"next {cost}")
    assert pick(field.show("ines"), "posture cover tasks") == (posture, None, [])
    assert "braced" not in field.run("odds shoot ines warden aim 1")["text"]


def test_she_has_no_speed_while_getting_up(field):
    field.run("set ines prone\nmove ines 4\nnext 2")
    assert pick(field.show("ines"), "posture speed") == ("prone", 0)
    field.run("next")
    assert pick(field.show("ines"), "posture speed") == ("standing", 1)


def test_the_cost_follows_a_posture_changed_before_the_move_starts(field):
    field.run("do ines dig 1\nmove ines 2\nset ines prone\nnext 2")
    assert pick(field.show("ines")["tasks"][0], "paid cost") == (1, 5)


@pytest.mark.parametrize("ending", ["next 2", "stop ines"])
def test_footsteps_end_with_the_move(field, ending):
    field.run(
        "move ines 2\nnoise ines footsteps -99 every count\nnoise ines whisper -99 every count"
    )
    field.run(ending)
    assert [noise["sound"] for noise in field.show("warden")["listening"]] == ["whisper"]


def test_footsteps_begun_with_no_move_go_on(field):
    field.run("noise ines footsteps -99 every count\nmove ines 1\nnext 2")
    assert len(field.show("warden")["listening"]) == 1


@settings(max_examples=40)
@given(
    legs=st.lists(
        st.tuples(st.sampled_from([1, -1, 0]), st.integers(1, 9)), min_size=1, max_size=4
    ),
    steps=st.integers(1, 30),
)
def test_a_range_in_use_is_off_by_at_most_a_tenth(tmp_path_factory, legs, steps):
    """An aimless leg could have gone either way, so it widens the span that the truth lies in."""
    table = Table.new(tmp_path_factory.mktemp("walk") / "game", "phoenix")
    table.run(STAGE)
    for way, length in legs:
        table.run(f"move ines {length} { {1: 'away from mill', -1: 'toward mill', 0: ''}[way] }")
    table.run(f"next {steps}")
    walked = [way for way, length in legs for _ in range(length)][:steps]
    centre, doubt = 40 + sum(walked), walked.count(0)
    if doubt * 10 <= centre:
        assert hexes(table) == centre
    else:
        assert "give it again" in table.refused("spot warden ines")
