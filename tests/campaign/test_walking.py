"""Moving on the map: hex by hex, with facing, doors and patrols."""

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from actioncount.campaign.deadline import Deadline
from tests.support.expect import pick, terms
from tests.support.table import Table


@pytest.fixture
def yard(phoenix):
    phoenix.run("""
        add Wren pc ca 4 observation 4 perception 9 wil 9 at 10,10
        add Drover ca 4 observation 2 perception 9 akm at 30,10
        place barn 14,20 to 18,24 brick
        door barn north
    """)
    return phoenix


def where(table, name="wren"):
    return table.show(name)["hex"]


def test_each_hex_is_entered_in_the_count_that_pays_for_it(yard):
    yard.run(
        "place bog 12,0 to 12,19 water 2 ft\nplace fen 12,0 to 12,19 light brush\nmove wren 3 east"
    )
    path = [yard.run("next") and where(yard)[0] for _ in range(6)]
    assert path == [11, 11, 11, 11, 12, 13]


def test_her_speed_is_her_present_pace(yard):
    yard.run("place bog 12,0 to 12,19 dense brush\nmove wren 3 east")
    assert yard.show("wren")["speed"] == 0
    yard.run("next")
    assert "target moving 0.25" in terms(yard.roll("odds spot drover wren"))


@pytest.mark.parametrize(
    ("order", "end"),
    [
        ("to 14,13", (14, 13)),
        ("14,13", (14, 13)),
        ("to 14, 13", (14, 13)),
        ("6 north", (10, 4)),
        ("4 sw", (8, 14)),
        ("north east 8 yards", (12, 6)),
        ("to drover", (29, 10)),
        ("5 toward drover", (15, 10)),
        ("5 away from drover", (5, 10)),
        ("to 2 west of drover", (28, 10)),
        ("to barn", (16, 20)),
    ],
)
def test_where_an_order_leads(yard, order, end):
    yard.run(f"move wren {order}\nnext 8 phases")
    assert where(yard) == end


def test_via_takes_in_each_hex_named(yard):
    route = yard.run("odds move wren to 12,10 via 10,4 14,4")["route"]
    assert route.index((10, 4)) < route.index((14, 4)) < len(route) - 1


def test_a_group_ends_in_separate_hexes_of_a_place(yard):
    yard.run("add Hand x4 ca 8 at 16,16\nmove hands to barn\nnext 3 phases")
    hands = yard.run("show hands")["characters"]
    assert len({hand["hex"] for hand in hands}) == 4 and {hand["place"] for hand in hands} == {
        "barn"
    }


@pytest.mark.parametrize(
    ("facing", "order", "cost", "after"),
    [
        ("east", "2 east", 2, 90),
        ("east", "2 southeast", 2, 150),
        ("east", "2 southwest", 3, 210),
        ("east", "2 west", 3, 270),
        ("east", "2", 2, 90),
        ("east", "2 backward", 6, 90),
    ],
)
def test_a_turn_of_60_degrees_is_free_and_more_is_paid_for(yard, facing, order, cost, after):
    assert yard.run(f"set wren facing {facing}\nmove wren {order}")["cost"] == cost
    yard.run("next 2 phases")
    assert yard.show("wren")["facing"] == after


@pytest.mark.parametrize(
    ("way", "cost", "facing"), [("south", 1, 180), ("around", 2, 270), ("to face barn", 1, 150)]
)
def test_turning_on_the_spot(yard, way, cost, facing):
    yard.run(f"set wren facing east\nturn wren {way}\nnext {cost}")
    assert pick(yard.show("wren"), "facing tasks") == (facing, [])


def test_a_walker_opens_a_door_pays_for_it_and_is_heard(yard):
    yard.run("set wren at 16,19\nset drover at 16,18")
    assert yard.run("move wren to 16,20")["cost"] == 4
    assert yard.show("wren")["speed"] == 0
    text = yard.run("next 3")["text"]
    assert "Wren opens barn's door at 16,20" in text and "heard Wren's door opening" in text
    assert where(yard) == (16, 19) and yard.run("range wren 16,20")["sight"]


def test_a_door_opened_by_another_makes_the_walk_cheaper(yard):
    yard.run("set wren at 16,17\nmove wren to 16,20\nnext\ndoor 16,20 open\nnext 2")
    assert pick(yard.show("wren"), "hex tasks") == ((16, 20), [])


def test_a_low_wall_is_climbed_only_if_that_is_cheaper(yard):
    assert yard.run("wall 12,0 to 12,40 low wall\nodds move wren to 14,10")["cost"] == 10
    assert yard.run("remove map\nwall 12,9 to 12,12 low wall\nodds move wren to 14,10")["cost"] < 10


def test_a_locked_door_bars_the_way_until_it_is_kicked(yard):
    yard.run("door barn north locked\nset wren at 16,19")
    assert "barn's locked door at 16,20 is in the way" in yard.refused("move wren to 15,23")
    assert "would have to be kicked" in yard.refused("open wren")
    yard.run("kick wren\nmove wren to 15,23")
    assert "door kicked" in yard.run("next 3 phases")["text"]
    assert where(yard) == (15, 23)


@pytest.mark.parametrize(
    ("line", "advice"),
    [
        ("open wren", "no door within a hex of Wren"),
        ("open wren 16,20", "over a hex away"),
        ("move wren 3", "faces no way yet"),
        ("move wren to 10,10", "at 10,10 already"),
        ("move wren 3 to drover north", "keep one"),
        ("move wren 3 to 20,10", "won't get there"),
        ("move wren 11 west", "off the map"),
        ("move wren to 5000,10", "at most 2,000 hexes"),
        ("patrol wren 10,10", "two different hexes"),
    ],
)
def test_an_order_that_cant_be_followed_is_refused(yard, line, advice):
    assert advice in yard.refused(line)


def test_a_route_that_becomes_blocked_stops_and_the_next_sets_out_from_there(yard):
    yard.run("move wren to 20,10\nmove wren to 10,12\nnext 2\nwall 15,0 to 15,19 fence")
    assert (
        "Wren stops: move 10 hexes to 20,10 (the fence at 15,10 is in the way)"
        in yard.run("next event")["text"]
    )
    assert where(yard) == (14, 10)
    yard.run("next 2 phases")
    assert where(yard) == (10, 12)


def test_setting_her_down_elsewhere_ends_her_walk(yard):
    assert "moved by hand" in yard.run("move wren 9 east\nnext\nset wren at 3,3")["text"]


def test_a_patrol_goes_round_and_round_without_a_word(yard):
    yard.run("rule senses manual\npatrol drover 33,10 to 30,10")
    result = yard.session.execute("next 20 phases")
    assert result.entry.events == [] and yard.show("drover")["tasks"]
    assert 30 <= where(yard, "drover")[0] <= 33


@pytest.mark.parametrize(
    "cause",
    [
        "spot drover wren +99",
        "noise wren rifle roll 00",
        "do drover smoke 5",
        "stop drover",
        "shoot drover wren aim 9",
    ],
)
def test_what_ends_a_patrol(yard, cause):
    yard.run("patrol drover 36,10\nnext 3")
    assert "Drover stops: patrol" in yard.run(cause)["text"]


def test_footsteps_last_as_long_as_a_patrol(yard):
    yard.run("rule senses manual\npatrol drover 32,10\nnoise drover footsteps -99 every phase")
    yard.run("next 4 phases")
    assert yard.show("wren")["listening"]
    yard.run("stop drover")
    assert not yard.show("wren")["listening"]


_HEXES = st.builds("{},{}".format, st.integers(8, 22), st.integers(14, 26))


@settings(max_examples=40)
@given(
    actions=st.integers(2, 9),
    goals=st.lists(_HEXES, min_size=1, max_size=3),
    gait=st.sampled_from(["", "crouching", "belly crawl", "backward"]),
)
def test_a_walk_ends_where_and_when_it_was_said_to(tmp_path_factory, actions, goals, gait):
    table = Table.new(tmp_path_factory.mktemp("walk") / "game", "phoenix")
    table.run(f"add Wren ca {actions} prone at 10,18 facing west\nplace barn 14,20 to 18,24 brick")
    table.run("door barn north\nwindow barn west\nplace bog 12,17 radius 2 light brush")
    queued = [table.session.execute(f"move wren to {goal} {gait}") for goal in goals]
    promised = [(r.fields["ends"], r.fields["route"][-1]) for r in queued if r.ok]
    kept = []
    while table.show("wren")["tasks"]:
        events = table.session.execute("next event").entry.events
        kept += [(event.at, where(table)) for event in events if "finishes" in event.text]
    assert kept == promised


def test_a_preview_that_runs_out_of_time_says_so_and_can_be_asked_for_again(yard):
    assert yard.session.preview("move wren to barn", Deadline(-1)).kind == "slow"
    assert yard.session.preview("move wren to barn").sketch.routes[0][-1] == (16, 20)


@pytest.mark.parametrize(
    ("change", "cost"),
    [("place scrub 0,0 to 20,9 light brush", 12), ("define move forward actions 3", 18)],
)
def test_a_route_is_priced_afresh_when_the_ground_or_the_table_changes(phoenix, change, cost):
    phoenix.run("add Wren pc ca 4 at 2,4 facing east")
    assert phoenix.run("odds move wren to 8,4")["cost"] == 6
    assert phoenix.run(f"{change}\nodds move wren to 8,4")["cost"] == cost
    assert phoenix.run("undo\nodds move wren to 8,4")["cost"] == 6
