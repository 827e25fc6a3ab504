"""The chance of being noticed, as a move's preview gives it, against what then happens."""

import pytest

from actioncount.campaign.phoenix.clock.counts import impulse_number
from tests.support.runs import has_noticed, is_within_chance, played

SCOUT = "add Wren pc ca 4 stealth 4 akm"
MAPS = {
    "open field": (
        f"""light full moon
        {SCOUT} at 40,10
        add Picket x2 ca 4 observation 2 perception 2 at 10,10
        set picket2 at 14,20 facing northeast""",
        "move wren to 26,12",
    ),
    "patrols": (
        f"""light half moon
        wall 18,4 to 18,9 brick
        wall 22,13 to 30,13 low wall
        place scrub 24,2 to 30,8 light brush -5 on sight
        lamp 12,10 radius 4
        {SCOUT} at 32,5
        add Picket x2 ca 6 observation 3 perception 3 at 16,2
        set picket2 ca 4 at 20,16
        patrol picket1 16,2 to 16,12
        patrol picket2 20,16 to 28,16 to 24,20""",
        "sneak wren to 20,7",
    ),
    "a door and an alert guard": (
        f"""light no moon
        place barn 10,8 to 16,14 log wall
        door barn east
        window barn north
        {SCOUT} at 24,11
        add Picket x2 ca 4 observation 1 perception 1 at 11,11
        set picket2 at 13,2 alert""",
        "sneak wren to 15,11",
    ),
    "a crawl of over a minute": (
        f"""light no moon
        place mist 20,0 to 22,30 smoke
        {SCOUT} at 48,10 prone
        add Picket ca 4 observation 4 perception 4 at 8,10 wary
        effect picket dozing -8 for 10 phases
        noise wren whisper -20 every phase roll 99""",
        "sneak wren to 15,10 belly crawl",
    ),
}


@pytest.mark.parametrize("name", MAPS)
def test_the_forecast_agrees_with_seeded_runs(phoenix, name, size):
    stage, move = MAPS[name]
    phoenix.run(f"{stage}\neffect wren blind -200")
    forecast = phoenix.run(f"odds {move}")
    assert 0.05 < forecast["noticed"] < 0.95
    ends = phoenix.run(move)["ends"]
    impulses = impulse_number(ends) + 1
    runs = size(30_000 // impulses // 4, 10_000)

    def is_noticed(seed):
        play = played(phoenix, "next", seed)
        while play.scene.clock <= ends and not has_noticed(play, ["Wren"]):
            phoenix.session.language.run(play, "next")
        return has_noticed(play, ["Wren"])

    hits = sum(map(is_noticed, range(runs)))
    print(f"{name}: forecast {forecast['noticed']:.2%}, {hits / runs:.2%} of {runs:,} runs")
    assert is_within_chance(hits, runs, forecast["noticed"])


def test_it_names_who_is_likeliest_and_where(phoenix):
    phoenix.run("""
        light full moon
        add Wren pc ca 4 stealth 5 at 50,30
        add Far ca 4 observation 2 perception 2 at 0,30
        add Near ca 4 observation 2 perception 2 at 10,30
    """)
    odds = phoenix.run("odds move wren to 35,30")
    assert odds["watchers"][0] == {
        "who": "Near",
        "chance": 0.1456,
        "sense": "sight",
        "hex": (35, 30),
        "at": [4, 3, 1],
    }
    assert "Near 14.6%: sees at 35,30 (11%, 4.3.1), hears at" in odds["text"]
    assert phoenix.session.preview("move wren to 35,30").sketch.risks == [(35, 30)]


def test_the_rest_of_the_party_is_counted_apart(phoenix):
    phoenix.run("""
        light full moon
        add Wren pc ca 4 at 50,30
        add Ivo pc ca 4 at 35,30
        add Picket ca 4 observation 2 perception 2 at 10,30
    """)
    odds = phoenix.run("odds move wren to 48,30")
    assert odds["anyone_noticed"] == pytest.approx(1 - (1 - odds["noticed"]) * 0.89, abs=1e-4)


def test_a_watcher_who_is_sure_to_notice_leaves_the_odds_of_the_others_as_they_were(phoenix):
    def picket():
        watchers = phoenix.run("odds move wren to 6,10")["watchers"]
        return next(each for each in watchers if each["who"] == "Picket"), watchers[0]["chance"]

    phoenix.run("""
        light no moon
        lamp 32,10 radius 1
        wall 28,0 to 28,8
        add Wren pc ca 4 at 34,10
        add Picket ca 4 observation 4 at 10,2 facing southwest
    """)
    alone, worst = picket()
    assert 0 < worst < 1
    phoenix.run("add Lookout ca 4 at 32,20 facing north")
    assert picket() == (alone, 1)


def test_a_shot_queued_first_gives_the_mover_away(phoenix):
    phoenix.run("""
        light no moon
        add Wren pc ca 4 stealth 9 akm at 60,30
        add Picket ca 4 at 10,30
    """)
    assert phoenix.run("odds sneak wren to 58,30")["noticed"] == 0
    assert phoenix.run("shoot wren picket aim 2\nodds sneak wren to 58,30")["noticed"] == 1


def test_someone_in_sight_already_is_said_to_be(phoenix):
    phoenix.run("add Wren pc ca 4 at 20,10\nadd Picket ca 4 at 10,10\nnext")
    odds = phoenix.run("odds sneak wren to 24,10")
    assert (odds["noticed"], "In sight of Picket already" in odds["text"]) == (1, True)


YARD = """
    light no moon
    lamp 20,10 radius 4
    add Wren pc ca 4 stealth 3 at 34,10
    add Picket ca 4 observation 4 perception 1 at 20,2 facing south
"""


def test_the_safest_route_goes_round_the_lamplight(phoenix):
    phoenix.run(YARD)
    direct, safest = (phoenix.run(f"odds sneak wren to 6,10{how}") for how in ("", " safest"))
    assert safest["noticed"] < direct["noticed"] / 3
    assert safest["route"][-1] == (6, 10)
    assert phoenix.run("sneak wren to 6,10 safest")["route"] == safest["route"]


def test_the_safest_route_is_found_afresh_when_the_scene_has_changed(phoenix):
    def route():
        return phoenix.run("odds sneak wren to 6,10 safest")["route"]

    phoenix.run(YARD)
    lamplit = route()
    phoenix.run("set picket at 20,18 facing north")
    assert route() != lamplit
    phoenix.run("undo")
    assert route() == lamplit


def test_the_safest_route_is_the_direct_one_when_nobody_watches(phoenix):
    phoenix.run(f"{YARD}\ndown picket")
    assert phoenix.run("odds sneak wren to 6,10 safest")["cost"] == 56


def test_a_long_wait_has_the_odds_of_stepping_through_it(phoenix, size):
    """He needs 10, so each minute has 11 chances in 100."""
    phoenix.run("""
        light full moon
        add Wren pc ca 4 at 35,10
        add Picket ca 4 observation 2 at 10,10
        effect wren blind -200
    """)
    runs = size(400, 10_000)
    waits = [played(phoenix, "wait 5 minutes", seed) for seed in range(runs)]
    assert is_within_chance(sum(has_noticed(play, ["Wren"]) for play in waits), runs, 1 - 0.89**5)
    assert {tuple(play.scene.clock) for play in waits} == {
        *((phase, 2, 1) for phase in (1, 31, 61, 91, 121)),
        (151, 1, 1),
    }
    phoenix.run("set picket alert")
    for line in ("wait 6 phases", "next 6 phases"):
        hits = sum(has_noticed(played(phoenix, line, seed), ["Wren"]) for seed in range(runs))
        assert is_within_chance(hits, runs, 1 - 0.89**6), line


def test_a_night_with_nobody_in_view_is_one_jump(phoenix):
    phoenix.run("""
        place barn 10,8 to 16,14 log wall
        add Wren pc ca 4 at 35,10
        add Picket ca 4 at barn
    """)
    assert phoenix.run("wait 8 hours")["waited"] == 8 * 3600
    assert len(phoenix.session.store.head.entries[-1].dice) < 5
