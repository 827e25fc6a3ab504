"""Grenades, launchers and charges."""

import pytest

from tests.support.expect import pick
from tests.support.player import printed


@pytest.fixture
def yard(phoenix):
    phoenix.run(
        """
        add Tove pc ca 4 wil 10 gun combat 3 at 10,10 facing east
        add Bandit ca 4 wil 10 hlt 10 at 24,10
        give tove m67 x2, m68
        """
    )
    return phoenix


def thrown(table, line, dice):
    """Run up to the count of the throw, and roll it."""
    table.run(f"set tove own dice\n{line}\nnext 3 phases")
    return table.run(f"roll tove {dice}")


def concussions(result):
    return {each["who"]: each["concussion"] for each in result["blast"]}


def test_the_odds_of_a_throw(yard):
    assert pick(yard.roll("odds throw tove m67 at 24,10 aim 4"), "total needs") == (23, 86)
    assert "16 hexes at most" in yard.refused("throw tove m67 at 27,10 aim 4")


def test_concussion_by_distance_posture_and_walls(yard):
    yard.run(
        "add Near at 41,10\nadd Flat prone at 42,10\nadd Walled at 37,10\nwall 39,0 to 39,20 brick"
    )
    assert concussions(yard.run("odds blast m26 a2 at 40,10")) == {
        "Near": 176,
        "Flat": 39,
        "Walled": 0,
    }


def test_a_grenade_through_a_window_into_a_small_room(yard):
    yard.run("place hut 20,7 to 26,13 brick")
    assert "is in the way" in yard.refused("throw tove m67 at 23,10 aim 4")
    odds = yard.run("window 20,10\nodds throw tove m67 at 23,10 aim 4")
    assert "a window 9" in odds["text"]
    assert concussions(odds) == {"Bandit": 190 * 5}


def test_the_fuse_runs_on_the_clock_and_it_bursts_on_whoever_is_there_then(yard):
    assert "bursts at 4.3.1" in thrown(yard, "throw tove m67 at bandit aim 4", "00")["text"]
    yard.run("set tove no own dice\nset bandit at 60,10\nadd Late ca 4 wil 10 at 25,10")
    assert "bursts" not in yard.run("next phase")["text"]
    assert "The M67 bursts at 24,10" in yard.run("next event")["text"]
    assert (yard.show("bandit")["damage"], yard.show("late")["damage"] >= 190) == (0, True)
    assert yard.show("tove")["carried"] == {"M67": 1, "M68": 1}


@pytest.mark.parametrize(("dice", "where"), [("99 4", "short"), ("99 5", "long")])
def test_scatter(yard, dice, where):
    text = thrown(yard, "throw tove m67 at 24,10 aim 1", dice)["text"]
    hexes = int(text.split(f" hexes {where}")[0].split()[-1])
    assert f"lies at {24 + (hexes if where == 'long' else -hexes)},10" in text


def test_a_miss_stops_at_a_wall(yard):
    text = thrown(yard, "wall 25,0 to 25,20 brick\nthrow tove m67 at 24,10 aim 1", "99 9")["text"]
    assert "stops at" in text and "lies at 24,10" in text


def test_a_wait_stops_for_a_long_fuse(yard):
    yard.run("remove tove\nblast 10 lb tnt at 24,11 fuse 2 minutes")
    assert "bursts at 24,11" in yard.run("wait 1 hour")["text"]
    assert yard.state.scene.clock[0] == 61


def test_the_preview_warns_of_friends_and_draws_the_reach(yard):
    hint = yard.session.preview("throw tove m67 at 15,10 aim 2")
    assert "Friends in reach: Tove" in hint.lines
    assert (15, 10) in hint.sketch.hexes


def test_a_throw_at_a_hex_goes_by_the_light_of_the_place_that_holds_it(yard):
    yard.run("place thicket 14,9 to 16,11 half moon")
    inside, beside = (yard.session.preview(f"throw tove m67 at {x},10 aim 2") for x in (15, 17))
    assert "half moon" in inside.lines[0] and "half moon" not in beside.lines[0]


def test_a_launcher(yard):
    text = thrown(yard, "arm tove m79\nshoot tove 24,10 aim 3 +40", "00")["text"]
    assert "The M79 HE bursts at 24,10" in text
    assert "is empty" in yard.refused("shoot tove bandit aim 1")


def test_off_the_map_it_goes_by_ranges_and_names_the_unplaced(phoenix):
    phoenix.run("add Near at gate\nadd Far at road\nadd Lost\nrange gate road 5")
    odds = phoenix.run("odds blast m67 at gate")
    assert concussions(odds) == {"Near": 190, "Far": 12}
    assert "No distance for Lost" in odds["text"]


def test_a_player_is_not_told_whom_it_hurt(yard):
    yard.run("place hut 20,7 to 26,13 brick\nblast m67 at 23,10\nnext phase")
    log = printed(yard.folder, "Tove", "log")
    assert log.endswith("Tove hears an explosion to the east\n")
    assert "Bandit" not in log and "bursts" not in log


@pytest.mark.parametrize(
    ("line", "message"),
    [
        ("throw tove at 20,10 aim 2", "Say which: M67 or M68"),
        ("throw tove rgd 5 at 20,10 aim 2", "has no RGD 5"),
        ("throw tove m67 at 20,10", "aim 3"),
        ("throw tove m67 at tove aim 1", "both thrower and target"),
        ("blast", "Say what goes off"),
        ("blast m67 at 3,3 contact", "needs someone"),
    ],
)
def test_refusals(yard, line, message):
    assert message in yard.refused(line)


def test_a_launcher_of_your_own_asks_for_its_round(yard):
    yard.run("define launcher Thumper like m79\narm tove thumper")
    yard.run(yard.refused("shoot tove 20,10 aim 2").split("`")[1])
    assert "fire Thumper HE" in yard.run("shoot tove 20,10 aim 2")["text"]


def test_someone_with_one_sort_of_grenade_need_not_name_it(yard):
    yard.run("take tove m68")
    assert yard.session.preview("throw tove ").lines[0].startswith("Next: a character or a place")
    assert "throw M67" in yard.run("throw tove at bandit aim 2")["text"]


OFF_MAP = """
    place hut brick
    add Tove pc ca 4 wil 12 gun combat 3 at yard
    add Bandit x3 line at hut
    add Far line at road
    range yard hut 12
    range road hut 12
    give tove m67
"""


def test_off_the_map_a_miss_bursts_outside_the_building(phoenix):
    phoenix.run(OFF_MAP)
    thrown(phoenix, "throw tove at hut aim 1 window", "99 2")
    assert concussions(phoenix.run("odds blast")) == {"Tove": 29} | {f"Bandit{n}": 0 for n in "123"}


@pytest.mark.parametrize(
    "going", ["move bandit1 to road\nnext 4 phases", "set bandit1 at road", "remove bandit1"]
)
def test_off_the_map_it_stays_when_its_target_goes(phoenix, going):
    phoenix.run(f"{OFF_MAP}\nblast m67 at bandit1 fuse 9\n{going}")
    assert list(concussions(phoenix.run("odds blast"))) == ["Bandit2", "Bandit3"]


def test_named_cover_counts(phoenix):
    phoenix.run("add Man x3 at gate\nset man1-2 behind sandbags\nset man2 prone")
    assert concussions(phoenix.run("odds blast m67 at gate")) == {
        "Man1": 95,
        "Man2": 0,
        "Man3": 190,
    }


@pytest.mark.parametrize(("wall", "concussion"), [("interior wall", 1900), ("brick", 0)])
def test_only_a_stout_wall_stops_tnt(yard, wall, concussion):
    odds = yard.run(f"wall 24,0 to 24,20 {wall}\nodds blast 10 lb tnt at 23,10")
    assert concussions(odds) == {"Bandit": concussion}


def test_a_charge_in_contact_goes_with_its_victim(yard):
    yard.run("add Mate at 25,10\nblast 2 lb tnt at bandit contact fuse 9\nset bandit at 50,10")
    assert concussions(yard.run("odds blast")) == {"Bandit": 92_000}


def test_a_hidden_window_does_not_change_a_lob(yard):
    line = "odds throw tove m67 at 18,10 aim 4 over"
    plain = yard.roll(f"wall 12,0 to 12,30 brick\n{line}")["needs"]
    assert yard.roll(f"place barn 16,8 to 22,12 brick\nwindow barn west\n{line}")["needs"] == plain
