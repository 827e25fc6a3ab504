"""What the map puts into a roll: range, sight, barriers, cover and light."""

import json

import pytest
from tinydb import TinyDB

from tests.support.expect import each, pick, terms
from tests.support.player import everything
from tests.support.table import Table, cli


@pytest.fixture
def farm(phoenix):
    phoenix.run("""
        add Wren pc ca 4 gun combat 4 observation 4 perception 2 wil 9 hlt 9 akm at 2,10
        add Drover ca 4 observation 2 perception 2 wil 9 hlt 9 akm at 22,10
    """)
    return phoenix


def sources(roll):
    return {label: source for label, _, source, *_ in roll["parts"]}


def sight(table, pair="wren drover"):
    first, second = pair.split()
    both = {table.run(f"range {a} {b}")["sight"] for a, b in ((first, second), (second, first))}
    assert len(both) == 1
    return both.pop()


@pytest.mark.parametrize(
    "line",
    ["spot wren drover", "watch wren drover", "shoot wren drover aim 1", "noise drover shout"],
)
def test_range_is_counted_and_the_working_says_between_which_hexes(farm, line):
    assert sources(farm.roll(f"odds {line}"))["20 hexes"].endswith("map, 2,10 to 22,10")


def test_range_answers_and_cannot_be_given(farm):
    assert farm.run("range wren drover")["text"] == "Wren to Drover: 20 hexes (40 yards); in sight"
    assert farm.run("range 2,10 to 2,16")["hexes"] == 6
    assert "are on the map" in farm.refused("range wren drover 9")
    assert farm.run("set drover at 2,10\nrange wren drover")["hexes"] == 1


def test_someone_off_the_map_still_goes_by_ranges(farm):
    farm.run("add Sniper observation 1 at hill")
    assert "or give Sniper a hex" in farm.refused("spot sniper wren")
    assert "300 hexes" in farm.run("range hill wren 300\nodds spot sniper wren")["text"]


def test_with_no_drawing_the_first_anchor_lands_in_the_middle(phoenix):
    phoenix.run(
        "add Wren at stile\nplace barn 10 east of stile\nadd Drover at 50 yards north of wren"
    )
    assert [phoenix.show(name)["hex"] for name in ("wren", "drover")] == [(500, 500), (500, 475)]
    assert phoenix.run("range wren barn")["hexes"] == 10
    phoenix.run("place fen")
    assert "fen is not on the map" in phoenix.refused("add Stray at 3 west of fen")


def test_those_put_at_a_place_are_spread_over_it_and_follow_its_changes(farm):
    farm.run("add Hand x5 at barn\nplace barn 8,2 to 10,3\nplace loft 9,2")
    assert len({farm.show(f"hand{n}")["hex"] for n in range(1, 6)}) == 5
    assert farm.show("hand1")["place"] == "loft"
    farm.run("remove place loft")
    assert farm.show("hand1")["place"] == "barn"
    farm.run("place barn 40,40 radius 1")
    assert pick(farm.show("hand1"), "place hex") == (None, (9, 2))


@pytest.mark.parametrize(
    "line", ["spot wren drover", "watch wren drover", "shoot wren drover aim 2"]
)
def test_with_no_line_a_look_or_a_shot_is_refused_and_names_the_obstacle(farm, line):
    farm.run("wall 12,0 to 12,20 brick")
    assert "the brick wall at 12,10 is in the way" in farm.refused(line)


def test_through_fires_anyway_as_if_not_looking_and_shows_her_nobody(farm):
    farm.run("wall 12,0 to 12,20")
    assert terms(farm.roll("odds shoot wren drover aim 1 through"))["not looking"] == -14
    farm.run("shoot wren drover aim 1 through roll 99")
    assert farm.show("wren")["knows"] == {}


def test_a_low_wall_is_cover_beside_it_and_hides_the_prone(farm):
    farm.run("wall 22,5 to 22,15 sandbags")
    roll = farm.roll("odds shoot wren drover aim 1 -1")
    assert terms(farm.roll("odds spot wren drover"))["target firing from cover"] == 0
    assert "behind the sandbags at 22,10" in farm.run("range wren drover")["text"]
    assert "target standing" in terms(farm.roll("odds spot drover wren"))
    assert "target standing" not in terms(roll)
    farm.run("set drover prone")
    assert not sight(farm)
    farm.run("set drover at 25,10")
    assert sight(farm)


def test_a_hit_on_someone_behind_a_low_wall_is_rolled_in_cover(farm):
    farm.run("wall 22,5 to 22,15 low wall")
    assert farm.roll("shoot wren drover aim 1 +60 roll 00 99")["location"] == "arm weapon"


def test_sound_adds_each_wall_shut_door_and_window_once(farm):
    farm.run("place barn 8,8 to 12,12 brick\nwall 16,0 to 16,20 fence")

    def barriers():
        parts = farm.roll("odds noise wren shout")["parts"]
        return [(value, source.partition("; ")[2]) for _, value, source, _ in parts[3:]]

    assert barriers() == [(-25, "barn's brick wall")] * 2
    farm.run("door barn west\nwindow barn east")
    assert barriers() == [(-10, "barn's window at 12,10"), (-10, "barn's shut door at 8,10")]
    farm.run("door 8,10 open")
    assert barriers() == [(-10, "barn's window at 12,10")]
    assert sight(farm)


def test_high_ground_sees_over_free_walls_but_not_through_buildings(farm):
    farm.run(
        "wall 12,0 to 12,20 concrete\nwall 22,5 to 22,15 sandbags\nplace knoll 2,10 radius 1 high"
    )
    assert pick(farm.run("range wren drover"), "sight cover") == (True, None)
    farm.run("place barn 15,9 to 17,11 log wall")
    assert not sight(farm)


def test_the_light_that_counts_is_the_targets(farm):
    farm.run("light no moon\nlamp 21,10 radius 2")
    assert sources(farm.roll("odds spot wren drover"))["good"].endswith("the lamp at 21,10")
    assert terms(farm.roll("odds spot drover wren"))["no moon"] == -12
    farm.run("wall 22,0 to 22,20 fence\nplace porch 2,10 radius 1 dusk")
    assert "good" in terms(farm.roll("odds spot wren drover"))
    assert sources(farm.roll("odds spot drover wren"))["dusk"].endswith("at porch")


def test_a_lamp_does_not_shine_through_a_wall(farm):
    farm.run("light no moon\nplace barn 21,12 to 23,14 brick\nlamp 22,12 radius 5")
    assert "no moon" in terms(farm.roll("odds spot wren drover"))
    farm.run("door 22,12 north open\nset drover at 22,11")
    assert "good" in terms(farm.roll("odds spot wren drover"))


def test_smoke_counts_once_for_any_line_through_it(farm):
    farm.run("place plume 8,10 radius 1 smoke\nplace drift 15,9 to 16,11 smoke")
    assert [p[1] for p in farm.roll("odds spot wren drover")["parts"] if "smoke" in p[0]] == [-6]
    farm.run("set wren at 22,30")
    assert "smoke haze or fog" not in terms(farm.roll("odds spot wren drover"))


def test_a_places_modifier_bears_on_those_inside(farm):
    farm.run("place barley 20,8 to 25,12 -6 on sight")
    assert terms(farm.roll("odds spot wren drover"))["barley"] == -6
    assert "barley" not in terms(farm.roll("odds spot drover wren")) | terms(
        farm.roll("odds noise drover shout")
    )


def test_shutting_a_door_ends_an_attempt_and_an_aim_with_nobody_moving(farm):
    farm.run("wall 12,0 to 12,20\ndoor 12,10 open\nwatch wren drover -99\nshoot drover wren aim 5")
    text = farm.run("door 12,10 shut")["text"]
    assert "Wren loses track of Drover" in text and "no round spent" in text


def test_a_shot_outside_the_field_of_fire_pays_for_the_turn(farm):
    farm.run("set wren facing east")
    assert farm.run("odds shoot wren drover aim 2")["ends"] == [1, 2, 1]
    farm.run("set wren facing west")
    assert farm.run("odds shoot wren drover aim 2")["ends"] == [1, 4, 1]
    assert each(farm.run("shoot wren drover aim 2 -99\nnext phase"), "kind")[0] == "shot"
    assert farm.show("wren")["facing"] == 90


@pytest.mark.parametrize(
    ("made", "removed"),
    [
        ("wall 12,0 to 12,20", "remove wall 12,3"),
        ("wall 12,0 to 12,20\nwall 12,3 brick", "remove the wall at 12,3"),
        ("lamp drover radius 3", "remove lamp 22,10"),
        ("wall 12,0 to 12,20\ndoor 12,4 locked\nlamp 3,3", "remove map"),
    ],
)
def test_everything_can_be_removed_and_undone(farm, made, removed):
    bare = farm.state
    farm.run(made)
    built = farm.state
    farm.run(removed)
    assert farm.state == bare != built
    farm.run("undo")
    assert Table(farm.folder).state == built


def test_a_wall_closes_over_a_door_that_is_removed(farm):
    farm.run("wall 12,0 to 12,20\ndoor 12,10 open")
    assert sight(farm)
    farm.run("remove door 12,10")
    assert not sight(farm)


def test_a_kind_of_wall_can_be_defined_but_not_with_a_barrier_that_is_not(farm):
    assert "'hedge' is no row" in farm.refused("define wall hedge sight blocks sound hedge")
    farm.run("define wall hedge sight blocks\nwall 12,0 to 12,20 hedge")
    assert not sight(farm) and len(farm.roll("odds noise wren shout")["parts"]) == 3


@pytest.mark.parametrize(
    ("line", "advice"),
    [
        ("set wren at 10000,3", "off the map"),
        ("set wren at 30 north of drover", "off the map"),
        ("set wren at 12", "such as 12,7"),
        ("wall 3,3 to 3,3", "two different hexes"),
        ("wall 3,3", "another hex"),
        ("door 40,40", "goes in a wall"),
        ("remove lamp 3,3", "no lamp"),
        ("lamp 3,3 radius 101", "at most 100"),
        ("place pen 1,1 to 3,3 radius 2", "keep one"),
    ],
)
def test_a_refusal_says_what_is_wrong(farm, line, advice):
    assert advice in farm.refused(line)


def test_terrain_stays_out_of_the_state_and_stock_tinydb_opens_it(farm):
    farm.run("wall 123,0 to 123,20 brick")
    assert "122750" not in (farm.folder / "campaign.json").read_text()
    (path,) = (farm.folder / "terrain").iterdir()
    with TinyDB(path, access_mode="r") as database:
        assert database.table("terrain").get(doc_id=1)["walls"][0]["kind"] == "brick"


def test_a_lost_terrain_file_is_named_and_play_can_go_on(farm):
    farm.run("wall 77,0 to 77,20 concrete")
    (path,) = (farm.folder / "terrain").iterdir()
    path.write_text(json.dumps({}))
    assert path.name in cli("repair", farm.folder).output
    assert path.name in Table(farm.folder).refused("lamp 3,3")
    assert Table(farm.folder).run("remove map\nrange wren drover")["sight"]


def test_a_paused_scene_keeps_its_map(farm):
    farm.run("wall 12,0 to 12,20\nscene Inn")
    assert farm.show("wren")["hex"] is None
    farm.run("scene 1")
    assert farm.show("wren")["hex"] == (2, 10) and not sight(Table(farm.folder))


def test_amending_a_wall_changes_what_could_be_heard(farm):
    farm.run("wall 12,0 to 12,20 fence\nlamp 3,3\nnoise wren shout roll 50")
    assert each(farm.run("amend 3 wall 12,0 to 12,20 brick"), "roll success") == [(50, False)]
    assert len(Table(farm.folder).session.world.terrain.lamps) == 1


def test_a_player_never_learns_a_places_name(saves):
    tables = [Table.new(saves / name / "game", "phoenix") for name in ("one", "other")]
    for table, name in zip(tables, ("barn", "mill"), strict=True):
        table.run(f"""
            add Wren pc ca 4 at 2,10
            place {name} 5,8 to 8,12 brick
            door {name} west
            move wren to {name}
            next 2 phases
            shut wren
            next phase
            patrol wren 7,10
        """)
    assert everything(tables[0].folder, "Wren") == everything(tables[1].folder, "Wren")


@pytest.mark.parametrize(
    "words", ["in mill", "in the mill", "akm in Mill in 12", "in mill stealth 3"]
)
def test_someone_can_be_put_in_a_place(phoenix, words):
    phoenix.run(f"place mill 4,4 to 6,6\nadd Miller {words}")
    assert phoenix.show("miller")["place"] == "mill"
