"""Sound detection, around the prison camp example: 7 + 60 - 24 - 10 - 45."""

import pytest

from tests.support.expect import each, pick, terms
from tests.support.table import cli


@pytest.fixture
def camp(phoenix):
    phoenix.run("""
        add Josey pc ca 4 at gate
        add Guard x3 ca 4 perception 2 at hut
        place hut light wall conversation
        range gate hut 10
    """)
    return phoenix


def values(table, words="silenced pistol"):
    return [part[1] for part in table.roll(f"odds noise josey {words} for guard1")["parts"]]


def test_the_silenced_shot(camp):
    assert values(camp) == [7, 60, -24, -10, -45]
    result = camp.run("noise josey silenced pistol roll 01 02 00")
    assert each(result, "kind who total needs success") == [
        ("hear", "Guard1", -12, 1, True),
        ("hear", "Guard2", -12, 1, False),
        ("hear", "Guard3", -12, 1, True),
    ]
    assert "~" not in result["text"]


def test_the_unsilenced_shot_is_heard_by_every_able_listener_on_another_side(camp):
    result = camp.run(
        "add Ally pc at gate\ntarget Cart at hut\ndown guard3\nnoise josey 9mm pistol"
    )
    assert each(result, "who total needs success") == [
        ("Guard1", 33, 99, True),
        ("Guard2", 33, 99, True),
    ]


def test_hearing_rolls_are_secret_and_never_wait_for_own_dice(camp):
    camp.run("set josey own dice\nnoise guard1 whisper -99 every count")
    result = camp.session.execute("next")
    assert [(event.secret, event.told) for event in result.entry.events] == [(True, {})]


def test_together_is_one_roll_a_place_on_the_best_ears(camp):
    assert each(camp.run("noise josey silenced pistol together roll 02"), "total success") == [
        (-12, False)
    ]
    camp.run("set guard2 perception 6\nadd Lookout perception 1 at gate")
    result = camp.run("noise josey silenced pistol together roll 03 99")
    assert each(result, "who total") == [("Guard2", -7), ("Lookout", 61)]
    assert "Guard1-3 and Lookout heard" in result["text"]


def test_named_listeners_take_the_dice_in_the_order_named(camp):
    result = camp.run("noise josey shout for g3 g1 roll 10 20")
    assert each(result, "who roll") == [("Guard3", 10), ("Guard1", 20)]


def test_the_chance_that_anyone_hears(camp):
    assert camp.run("odds noise josey silenced pistol")["anyone_hears"] == 5.8808


def test_both_places_barriers_count_but_none_within_one(camp):
    camp.run("place gate door crowd")
    assert values(camp) == [7, 60, -24, -10, -10, -45]
    camp.run("set josey at hut")
    assert values(camp) == [7, 60, -4, -45]


@pytest.mark.parametrize(
    ("script", "background"),
    [
        ("ambient crowd", [-59]),
        ("ambient household", [-45]),
        ("place hut no conversation", []),
        ("place hut no conversation\nambient household", [-10]),
        ("place hut no conversation\nambient none", []),
    ],
)
def test_only_the_loudest_background_counts(camp, script, background):
    camp.run(script)
    assert values(camp)[4:] == background


def test_listeners_at_an_unknown_distance_are_named(camp):
    result = camp.run("add Sniper ca 4 perception 4 at tower\nnoise josey shout")
    assert "no range for Sniper" in result["text"] and len(result["rolls"]) == 3
    assert "`range gate tower" in camp.refused("noise josey shout for sniper")


def test_hearing_falls_back_and_says_so(camp):
    result = camp.run("set josey int 13\nnoise guard1 shout")
    assert terms(result["rolls"][0])["half Intelligence"] == 6
    assert "half Intelligence" in result["text"]


def test_estimates_are_marked_until_defined(camp):
    assert "shout ~40" in camp.run("odds noise josey shout")["text"]
    assert "~" not in camp.run("define sound shout 58\nodds noise josey shout")["text"]


def test_the_referees_own_rows_replace_the_range_curve(camp):
    assert values(camp, "rifle range 15")[2] == -28
    camp.run("define hearing 20 -33")
    assert [values(camp, f"rifle range {hexes}")[2] for hexes in (15, 20, 200)] == [-33, -33, -53]


def test_an_ongoing_noise_is_tried_under_each_moments_conditions_until_heard(camp):
    camp.run("down guard3\ndefine sound hacksaw 50")
    assert each(camp.run("noise josey hacksaw every impulse"), "total needs") == [(-22, None)] * 2
    assert each(camp.run("next"), "who total") == [("Guard1", -22), ("Guard2", -22)]
    assert camp.show("g1")["listening"] == [{"sound": "hacksaw", "tries": 2, "needs": None}]
    camp.run("place hut no conversation\nrange gate hut 5")
    assert pick(camp.roll("odds noise josey hacksaw for guard1"), "total needs") == (29, 99)
    camp.run("ambient none\neffect guard2 asleep -60 on hearing")
    assert each(camp.run("next"), "total needs success") == [(29, 99, True), (-31, None, False)]
    assert each(camp.run("next"), "who") == ["Guard2"]
    assert camp.run("quiet josey\nnext")["rolls"] == []


@pytest.mark.parametrize(("period", "tries"), [("count", 6), ("impulse", 4), ("phase", 1)])
def test_a_noise_is_rolled_whenever_its_period_opens(camp, period, tries):
    camp.run(f"set josey ca 6\nnoise josey whisper for g1 every {period}")
    assert len(camp.run("next phase")["rolls"]) == tries


def test_a_noise_stops_when_its_maker_drops(camp):
    assert "stops" in camp.run("noise josey whisper every count\ndown josey")["text"]
    assert camp.run("next")["rolls"] == []


def test_a_far_row_of_the_referees_leaves_near_distances_to_the_curve(phoenix):
    phoenix.run("add Josey pc ca 4\nadd Guard ca 4\nambient none\ndefine hearing 20 -33")
    totals = [
        phoenix.roll(f"odds noise josey silenced pistol range {hexes}")["total"]
        for hexes in (5, 10, 11, 20, 200)
    ]
    assert totals == [60 - 18, 60 - 24, 60 - 33, 60 - 33, 60 - 53]


def test_declaring_a_noise_again_keeps_who_has_heard_it(phoenix):
    phoenix.run("add Josey pc ca 4\nadd Guard x2 ca 4\nrange josey guard1 2")
    phoenix.run("noise josey shout every impulse roll 00\nrange josey guard2 2")
    assert phoenix.roll("noise josey shout every impulse")["who"] == "Guard2"


def test_the_rules_own_figures_give_the_rules_own_total(camp):
    camp.run("place hut no conversation")
    result = camp.run("odds noise josey silenced pistol for guard1")
    assert (each(result, "total"), "~" in result["text"]) == ([33], False)


def test_a_perception_check_reads_its_range_as_hearing(camp):
    assert camp.roll("odds check guard1 perception range 10")["total"] == 7 - 24


def test_a_single_noise_that_was_heard_stays_on_the_sheet(camp):
    camp.run("noise josey rifle for guard1 roll 00\nnext phase")
    assert "Heard: Josey's rifle" in camp.run("show guard1")["text"]
    assert "Heard" not in camp.run("remove josey\nshow guard1")["text"]


def test_a_row_of_the_roster_says_who_was_heard_first(camp):
    camp.run("add Ivo side party at gate\nnoise josey whisper every phase")
    camp.run("noise ivo rifle every phase for guard1 roll 00")
    row = next(line for line in cli("status", camp.folder).output.splitlines() if "Guard1" in line)
    assert "♪ heard Ivo's rifle; ♪ Josey's whisper no chance" in row
