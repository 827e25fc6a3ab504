"""Who sees and hears whom on the map, with nothing typed."""

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from actioncount import limits
from actioncount.campaign.deadline import NEVER
from actioncount.campaign.phoenix.senses import contacts
from actioncount.campaign.phoenix.senses.exposure import stand_in
from actioncount.campaign.system import system_of
from tests.support.table import Table, cli

NIGHT = """
    light full moon
    add Wren pc ca 4 stealth 5 akm at 35,10
    add Picket ca 4 wil 10 observation 6 perception 2 akm at 10,10
    effect wren blind -200
"""


def news(table, line="next"):
    table.run(line)
    return [event.text for event in table.session.store.head.entries[-1].events]


def brink(table, name, sense="sight"):
    return next(each for each in table.show(name)["noticing"] if each["sense"] == sense)


def test_a_change_is_logged_once_and_a_quiet_count_not_at_all(phoenix):
    phoenix.run("add Wren pc ca 4 at 20,10\nadd Picket x2 ca 4 at 10,10")
    assert news(phoenix) == [
        "Wren sees Picket1 and Picket2",
        "Picket1 and Picket2 see Wren at 20,10: now alert",
    ]
    assert news(phoenix, "next 5 phases") == []


def test_the_die_is_kept_for_a_minute_and_then_thrown_again(phoenix):
    phoenix.run(f"{NIGHT}\nspot picket wren roll 87\nnext 29 phases\nnext 3")
    assert brink(phoenix, "picket") == {"who": "Wren", "sense": "sight", "needs": 19, "holds": 87}
    assert "unaware, Wren needs 19, holds 87" in cli("status", "game").output
    phoenix.run("effect picket dazzled -8\nnext 2")
    assert brink(phoenix, "picket")["holds"] != 87


def test_the_wary_and_the_alert_throw_each_phase(phoenix):
    phoenix.run(f"{NIGHT}\nset wren at 235,10")
    for mood, throws in (("unaware", 1), ("wary", 4), ("alert", 4)):
        phoenix.run(f"set picket {mood}\nnext")
        held = set()
        for _ in range(4):
            held.add(phoenix.state.figures[30_000].here.dice.value)
            phoenix.run("next 4")
        assert len(held) == throws, mood


def test_footsteps_make_a_listener_wary_for_a_minute(phoenix):
    phoenix.run(f"{NIGHT}\neffect picket blind -200 on sight\neffect picket keen +99 on hearing")
    phoenix.run("move wren 3 west")
    (line,) = news(phoenix, "next event")
    assert line.startswith("Picket hears Wren moving at 34,10 (needs ~99, holds ")
    assert news(phoenix, "next event") == ["Wren finishes: move 3 hexes to 32,10"]
    assert phoenix.show("picket")["awareness"] == "wary"
    assert news(phoenix, "wait 2 minutes") == [
        "Picket: unaware again, after a quiet minute",
        "2 minutes later",
    ]


def test_a_patrol_ends_when_the_walker_notices(phoenix):
    phoenix.run("""
        wall 14,0 to 14,12 brick
        add Wren pc ca 4 at 20,4
        add Picket ca 4 at 10,10
        rule view all
        patrol picket 10,20
    """)
    assert news(phoenix, "next event")[-1].endswith("(sees Wren)")
    assert phoenix.show("picket")["tasks"] == []


def test_only_the_last_sight_is_kept_once_the_line_breaks(phoenix):
    phoenix.run("""
        wall 14,12 to 14,30 brick
        add Wren pc ca 4 at 10,14
        add Picket ca 4 at 16,4
        next
        move picket to 16,24
        next 6 phases
    """)
    (last,) = phoenix.show("wren")["last_seen"].values()
    assert phoenix.show("wren")["sees"] == []
    assert 4 < last["hex"][1] < 12


def test_moving_someone_by_hand_breaks_the_line_at_once(phoenix):
    phoenix.run(
        "place barn 20,8 to 24,12 brick\nadd Wren pc ca 4 at 10,10\nadd Picket at 14,10\nnext"
    )
    assert "Wren loses sight of Picket" in news(phoenix, "set picket at barn")
    assert phoenix.show("wren")["last_seen"]["Picket"]["hex"] == (14, 10)


def test_turning_away_ends_an_attempt(phoenix):
    phoenix.run("add Wren pc ca 4 at 10,10 facing west\nadd Picket at 30,10\nwatch wren picket -99")
    assert phoenix.show("wren")["facing"] == 90
    assert "outside the field of view" in " ".join(news(phoenix, "turn wren west\nnext 2"))
    assert phoenix.show("wren")["attempt"] is None


def test_whoever_fires_is_seen_and_the_target_is_alert(phoenix):
    phoenix.run(f"{NIGHT}\nlight no moon\nadd Cook ca 4 at 10,12 facing west\nhide wren")
    phoenix.run("shoot wren cook aim 1 roll 99")
    assert (phoenix.show("cook")["awareness"], phoenix.show("wren")["hiding"]) == ("alert", False)
    assert "Picket sees Wren at 35,10: now alert" in news(phoenix)


@pytest.mark.parametrize("roll", ["spot picket wren", "noise wren whisper", "watch picket wren"])
def test_stealth_comes_off_every_roll_until_an_upright_move(phoenix, roll):
    phoenix.run(NIGHT)

    def stealth():
        return [part[1] for part in phoenix.roll(f"odds {roll}")["parts"] if "Stealth" in part[0]]

    phoenix.run("rule senses manual")
    assert stealth() == []
    phoenix.run("hide wren")
    assert stealth() == [-11]
    phoenix.run("move wren 1 west hands and knees\nnext 2 phases")
    assert stealth() == [-11]
    phoenix.run("move wren 1 west\nnext 2 phases")
    assert stealth() == []


def test_hiding_waits_for_a_move_and_sneaking_is_never_upright(phoenix):
    phoenix.run(f"{NIGHT}\nmove wren 2 east\nhide wren\nnext phase")
    assert (phoenix.show("wren")["hiding"], phoenix.show("wren")["posture"]) == (True, "low crouch")
    assert "upright" in phoenix.refused("sneak wren 2 east running")
    assert "already" in phoenix.refused("hide wren")


def test_sneaking_works_off_the_map_too(phoenix):
    phoenix.run("add Wren ca 4 stealth 5 at gate\nadd Picket at hut\nrange gate hut 30")
    phoenix.run("sneak wren 4 toward hut\nnext")
    assert phoenix.show("wren")["hiding"]
    assert "on the map" in phoenix.refused("sneak wren 4 toward hut safest")


def test_a_falling_body_is_heard_by_its_own_side(phoenix):
    phoenix.run("add Picket x2 ca 4 at 10,10\neffect picket2 keen +99 on hearing")
    assert news(phoenix, "down picket1")[1].startswith("Picket2 heard Picket1's body falling")


def test_a_noise_that_nobody_hears_leaves_no_line(phoenix):
    phoenix.run(f"{NIGHT}\neffect picket asleep -200\nnoise wren whisper every impulse")
    assert news(phoenix, "next 3 phases") == []
    assert phoenix.roll("next")["success"] is False


def test_manual_senses_notice_nothing(phoenix):
    phoenix.run("rule senses manual\nadd Wren pc ca 4 at 12,10\nadd Picket ca 4 at 10,10")
    assert news(phoenix, "move wren 3 east\nnext 2") == []
    assert "noticed" not in phoenix.run("odds move wren 3 east")


def test_the_party_is_always_alert_and_an_unaware_guard_starts_afresh(phoenix):
    phoenix.run("add Wren pc ca 4 at 12,10\nadd Picket ca 4 at 10,10\nnext\nset picket unaware")
    assert phoenix.show("picket")["sees"] == []
    assert "always alert" in phoenix.refused("set wren wary")
    assert phoenix.run("set picket alert 3\nshow picket")["character"]["skills"] == {"alert": 3}


def test_an_amendment_keeps_the_dice_that_were_held(phoenix):
    phoenix.run(f"{NIGHT}\nset wren at 135,10\nnote one\nnext 3 phases")
    held = brink(phoenix, "picket")["holds"]
    phoenix.run(f"amend {phoenix.session.store.seq - 1} note two")
    assert brink(phoenix, "picket")["holds"] == held


def test_too_many_pairs_are_refused_with_a_way_on(phoenix):
    side = int(limits.PAIRS_SENSED**0.5) + 1
    phoenix.run(f"add Ally x{side} side party at 1,1\nadd Foe x{side} at 9,9")
    assert "rule senses manual" in phoenix.refused("next")


HEXES = st.builds("{},{}".format, st.integers(0, 24), st.integers(0, 16))
CHANGES = st.sampled_from(
    [
        *(f"light {level}" for level in ("good", "dusk fog", "full moon", "no moon")),
        *(f"set wren {how}" for how in ("prone", "peeking", "size 1", "speed 3", "kneeling")),
        *(f"set picket {how}" for how in ("tear gas", "prone", "speed 1", "no observation int 9")),
        *(
            f"place copse {how}"
            for how in ("smoke", "-4 on sight", "+3 on hearing", "high", "dusk")
        ),
        *(f"wall 12,0 to 12,16 {kind}" for kind in ("low wall", "fence", "brick")),
        "place copse conversation door",
        "define visibility smoke 4",
        "lamp 8,8 radius 6",
        "ambient household",
        "hide wren",
        "effect picket dazed -3",
    ]
)


@settings(max_examples=60)
@given(HEXES, HEXES, st.lists(CHANGES, max_size=6))
def test_the_number_shown_is_the_one_that_a_typed_roll_needs(tmp_path_factory, near, far, changes):
    table = Table.new(tmp_path_factory.mktemp("pair") / "game", "phoenix")
    table.run(f"""
        rule senses manual
        rule view all
        place copse 6,4 to 14,12
        add Wren pc ca 4 stealth 3 at {near}
        add Picket ca 4 observation 9 perception 9 at {far}
        move wren 30 south low crouch
        next
        rule senses auto
    """)
    for line in changes:
        table.session.execute(line)
    shown = {each["sense"]: each["needs"] for each in table.show("picket")["noticing"]}
    spot = table.session.execute("odds spot picket wren")
    needs = spot.rolls[0].needs if spot.ok else None
    is_upright = table.show("wren")["posture"] == "standing"
    assert shown.get("sight") == needs or (is_upright and shown["sight"] == 99)
    if table.show("wren")["tasks"]:
        assert shown.get("hearing") == table.roll("odds noise wren footsteps")["needs"]


SCENERY = st.sampled_from(
    [
        *(f"set picket facing {way}" for way in ("east", "north", "southwest")),
        "place shed 3,2 to 7,5 brick",
        "window 7,3",
        "door 3,3 open",
        "wall 2,9 to 20,13 low wall",
        "place knoll 18,3 radius 2 high",
        "add Scout ca 4 observation 5 at 18,3 facing west",
    ]
)


@settings(max_examples=40)
@given(HEXES, st.lists(CHANGES | SCENERY, min_size=4, max_size=10))
def test_the_shading_is_what_each_hex_says_by_itself(tmp_path_factory, at, changes):
    table = Table.new(tmp_path_factory.mktemp("shade") / "game", "phoenix")
    table.run(f"""
        light full moon
        place copse 6,4 to 14,12
        add Wren pc ca 4 stealth 3 at 0,0
        add Picket ca 4 observation 9 at {at}
    """)
    for line in changes:
        table.session.execute(line)
    world = table.session.world
    chart, (wren, picket, *_) = system_of(world).chart(world), world.figures
    wanted = [(column, row) for column in range(25) for row in range(17)]
    exposure = {at: chart.exposure(wren, at) for at in wanted}
    assert chart.shade("exposure", wren, wanted, NEVER) == pytest.approx(exposure)
    sight = {at: contacts.can_see(world, picket, stand_in(world, wren, at)) for at in wanted}
    if wren.here.posture != "prone":
        assert chart.shade("sight", picket, wanted, NEVER) == sight
