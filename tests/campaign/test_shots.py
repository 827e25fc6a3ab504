"""Shots and bursts. Trent has Skill Odds 10, range +13 and kneeling +3; Raider stands."""

import pytest

from tests.support.expect import each, pick, terms


@pytest.fixture
def wall(phoenix):
    phoenix.run("""
        add Trent pc ca 4 gun combat 4 wil 10 hlt 12 at wall
        add Raider ca 4 gun combat 2 wil 10 hlt 10 at yard
        arm trent m16a2
        range wall yard 15
        set trent kneeling
    """)
    return phoenix


def shots(result):
    return [roll for roll in result["rolls"] if roll["kind"] in ("shot", "burst")]


def test_from_aim_to_knockout(wall):
    assert pick(wall.roll("odds shoot trent raider aim 1"), "kind total needs") == ("shot", 11, 15)
    assert wall.run("shoot trent raider aim 3")["ends"] == [1, 3, 1]
    assert "owes no roll" in wall.refused("roll trent 90")
    roll = wall.roll("next\nnext\nroll trent 90 57")
    assert pick(roll, "total needs success location damage") == (24, 90, True, "leg glance", 16)
    assert pick(wall.show("raider"), "damage knockout_value down") == (16, 10, False)
    assert pick(wall.roll("roll raider 25"), "chance incapacitated") == (25, False)
    assert pick(wall.roll("undo\nroll raider 24"), "chance incapacitated") == (25, True)
    wall.run("next")
    assert (wall.show("raider")["down"], wall.show("trent")["rounds"]) == (True, 29)


def test_the_odds_list_every_aim_time_and_its_moment(wall):
    listed = wall.run("odds shoot trent raider")["aim_times"]
    assert [option["aim"] for option in listed] == list(range(1, 12))
    assert [pick(option, "needs ends") for option in listed[:5]] == [
        (15, [1, 1, 1]),
        (74, [1, 2, 1]),
        (90, [1, 3, 1]),
        (96, [1, 4, 1]),
        (98, [2, 1, 1]),
    ]


@pytest.mark.parametrize(
    ("setup", "words", "total"),
    [
        ("set trent standing", "aim 3", 21),
        ("set trent prone braced", "aim 3", 28),
        ("do trent kneel to prone\ndo trent brace", "aim 3", 28),
        ("light dusk", "aim 3", 22),
        ("set raider firing from cover", "aim 3", 17),
        ("rule sight-range table", "aim 3", 24),
        ("effect trent shaken -2 on shots", "aim 3 hip fire", 16),
        ("light good", "aim 20", 33),
        ("set trent sling support", "aim 7", 29),
        ("set trent sling support", "aim 8", 31),
        ("set trent scope", "aim 3 range 8", 29),
        ("set trent scope", "aim 3 range 7", 24),
        # One impulse of aim (-22) when moving; two (-12) at a mover, unless it is far off.
        ("set trent speed 1", "aim 5", 5),
        ("set trent ca 8 speed 1", "aim 5", 15),
        ("set raider speed 1", "aim 5", 15),
        ("set raider speed 1", "aim 5 range 99", 3),
        ("set raider speed 1", "aim 5 range 100", 9),
    ],
)
def test_accuracy(wall, setup, words, total):
    assert wall.roll(f"{setup}\nodds shoot trent raider {words}")["total"] == total


def test_a_shot_takes_the_conditions_of_the_moment_that_it_goes_off(wall):
    wall.run("shoot trent raider aim 3\nnext\nset raider prone\nnext")
    assert wall.roll("roll trent 99")["total"] == 19


@pytest.mark.parametrize(
    ("words", "location", "damage"),
    [
        ("roll 00 20", "body chest", 300),
        ("range 200 +30 roll 00 20", "body chest", 100),
        ("roll 00 19", "body glance", 16),
        ("firing from cover roll 00 57", "arm shoulder", 1000),
        ("peeking roll 00 99", "head eye nose", 1_000_000),
    ],
)
def test_location_and_damage(wall, words, location, damage):
    roll = wall.roll(f"shoot trent raider aim 1 {words}")
    assert pick(roll, "location damage") == (location, damage)
    assert wall.show("raider")["damage"] == damage


@pytest.mark.parametrize("upset", ["down raider", "remove raider", "stop trent", "down trent"])
def test_a_broken_aim_spends_no_round(wall, upset):
    assert "no round spent" in wall.run(f"shoot trent raider aim 3\nnext\n{upset}")["text"]
    assert wall.run("next phase")["rolls"] == []
    assert wall.show("trent")["rounds"] == 30


@pytest.mark.parametrize("trick", ["do trent dig 1\nstop trent", "remove raider"])
def test_a_fired_shot_has_used_the_counts_action(wall, trick):
    wall.run(f"shoot trent raider aim 1 roll 99\n{trick}")
    assert wall.run("do trent duck back")["ends"] == [1, 2, 1]


def test_a_shooter_may_watch_but_not_study_with_the_same_action(wall):
    wall.run("shoot trent raider aim 1 roll 99")
    assert "has fired" in wall.refused("study trent raider")
    assert each(wall.run("watch trent raider\nnext"), "kind") == ["identify", "hear"]


def test_an_empty_weapon_refuses_until_reloaded(wall):
    wall.run("arm trent m16a2 rounds 1\nshoot trent raider aim 1 -99")
    assert "`reload Trent`" in wall.refused("shoot trent raider aim 1")
    assert wall.run("next\nreload trent")["ends"] == [3, 1, 1]
    assert wall.show("trent")["rounds"] == 0
    wall.run("next event")
    assert wall.show("trent")["rounds"] == 30


def test_a_reload_at_a_typed_cost_still_fills_the_weapon(wall):
    wall.run("arm trent m16a2 rounds 0\ndo trent reload 2\nnext 2")
    assert wall.show("trent")["rounds"] == 30


@pytest.mark.parametrize(
    ("weapon", "sound"),
    [("m16a2", "rifle"), ("uzi", "9mm pistol"), ("walther p1 silenced", "silenced pistol")],
)
def test_a_shot_is_a_noise_for_those_who_have_not_heard_the_shooter(wall, weapon, sound):
    wall.run(f"arm trent {weapon}\nambient none\nshoot trent raider aim 1 roll 99")
    heard = wall.roll("next")
    assert heard["success"] and sound in terms(heard)
    assert wall.run("shoot trent raider aim 1 roll 99\nnext")["rolls"] == []


def test_two_who_fire_in_one_count_both_fire(wall):
    wall.run("arm raider akm\nshoot raider trent aim 1\nshoot trent raider aim 1 roll 00 25")
    assert [roll["who"] for roll in shots(wall.run("next"))] == ["Raider"]
    assert wall.show("raider")["condition"] == "dead"


@pytest.mark.parametrize(
    ("setup", "words", "needs", "hits", "left"),
    [
        # At 15 hexes the least arc is 0.8: index 18 of 5A, read at seven rounds.
        ("set raider standing", "roll 73 57", 73, 1, 23),
        ("set raider standing", "roll 74", 73, 0, 23),
        ("set raider kneeling", "roll 57 57 57", 57, 2, 23),
        # An arc of 2.5 reads as 3: index 8, and 9 with the width, where one hit needs 33.
        ("set raider standing", "arc 2.5 roll 00 33 57", 73, 1, 23),
        ("set raider standing", "arc 3 roll 00 34", 73, 0, 23),
        # The last four rounds: index 19 needs 78.
        ("arm trent m16a2 rounds 4", "roll 00 78 57", 73, 1, 0),
        ("arm trent m16a2 rounds 4", "roll 00 79", 73, 0, 0),
    ],
)
def test_bursts(wall, setup, words, needs, hits, left):
    roll = wall.roll(f"{setup}\nburst trent raider aim 1 {words}")
    assert pick(roll, "needs hits") == (needs, hits)
    assert (wall.show("raider")["damage"], wall.show("trent")["rounds"]) == (16 * hits, left)


def test_each_burst_in_a_row_loses_the_penalty_again(wall):
    burst = "burst trent raider aim 1 roll 99"
    totals = [wall.roll(script)["total"] for script in (burst, f"next\n{burst}", f"next\n{burst}")]
    assert totals == [18, 15, 12]
    assert wall.roll("odds burst trent raider aim 1")["total"] == 9
    assert wall.roll(f"next\nnext\n{burst}")["total"] == 18


@pytest.mark.parametrize("pause", ["down trent\nup trent", "arm trent uzi\narm trent m16a2"])
def test_a_fall_or_another_weapon_ends_a_run_of_bursts(wall, pause):
    wall.run(f"burst trent raider aim 1 roll 99\nnext\n{pause}")
    assert wall.roll("odds burst trent raider aim 1")["total"] == 18


@pytest.mark.parametrize(
    ("setup", "line", "advice"),
    [
        ("arm trent walther p1", "burst trent raider aim 1", "use `shoot`"),
        ("arm trent m16a2 rounds 2", "burst trent raider aim 1", "too few"),
        ("light good", "burst trent raider aim 1 arc 0.5", "0.8 hexes or more"),
        ("light good", "shoot raider trent aim 1", "`arm Raider"),
        ("light good", "shoot trent raider", "`aim 3`"),
        ("light good", "shoot trent raider aim 2 roll 10", "leave out `roll`"),
        ("light good", "arm trent m16a2 silenced", "Only pistols"),
    ],
)
def test_refusals(wall, setup, line, advice):
    wall.run(setup)
    assert advice in wall.refused(line)


@pytest.fixture
def gallery(phoenix):
    phoenix.run(
        "add Kit pc ca 4 gun combat 4 akm at line\nadd Dummy wil 9 at butts\nrange line butts 30"
    )
    return phoenix


@pytest.mark.parametrize(("part", "rows"), [("head", 4), ("body", 7), ("legs", 4)])
def test_a_shot_at_one_part_hits_that_part(gallery, part, rows):
    hit = set()
    for die in range(100):
        hit.add(gallery.roll(f"shoot kit dummy aim 1 {part} +99 roll 00 {die}")["location"])
        gallery.run("undo")
    assert ({place.split()[0] for place in hit}, len(hit)) == ({part.rstrip("s")}, rows)


def test_a_burst_that_spreads_wide_says_so_and_is_no_success(gallery):
    result = gallery.session.execute("burst kit dummy aim 1 arc 12 +99 roll 00 99")
    assert "but its spread (5A) rolled 99 and fell wide: a miss" in result.text
    assert result.entry.events[-1].success is False
