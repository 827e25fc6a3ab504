"""Over random campaigns: nothing hidden reaches a player, and no secret changes what she reads."""

import pytest
from hypothesis import Phase, given, note, settings
from hypothesis import strategies as st

from actioncount.session import Session
from tests.support.marked import PLAYERS, Marked, markers_in, steps
from tests.support.player import everything, printed
from tests.support.table import Table, cli

SYSTEMS = ("phoenix", "target12")
VIEWERS = st.sampled_from([*PLAYERS, "party"])


def campaigns(how_many):
    # Each is played on disk, which makes shrinking too slow; a failure prints its script.
    return settings(max_examples=how_many, phases=[Phase.generate])


@pytest.mark.parametrize(("system", "quick"), [("phoenix", 24), ("target12", 10)])
def test_no_marker_reaches_a_player_who_has_not_learned_it(system, quick, size, tmp_path_factory):
    learned = []

    @campaigns(size(quick, 150))
    @given(steps(system), VIEWERS)
    def check(plan, who):
        game = Marked(tmp_path_factory.mktemp("marked") / "game", system)
        folder = game.table.folder
        try:
            for step in plan:
                game.play(*step)
                for viewer, seat in game.seats.items():
                    seat.refresh()
                    assert markers_in(repr(seat.view())) <= game.allowed(viewer), viewer
        finally:
            note("\n".join(game.script))
        seen = everything(folder, who)
        for route, text in seen.items():
            assert markers_in(text) <= game.allowed(who), route
        assert markers_in(seen["log"]) >= game.facts.spoken[who]
        # A hit on a word that she can't see would confirm it without printing it.
        found = printed(folder, who, "log", "--search", "zq").splitlines()
        assert [line for line in found if not line.startswith("==")] == [
            line for line in seen["log"].splitlines() if "zq" in line
        ]
        assert markers_in(cli("log", folder).output) - game.allowed(who)
        learned.extend(
            markers_in(seen["log"]) - game.facts.spoken["Ann"] - game.facts.spoken["Bea"]
        )

    check()
    assert learned, "The campaigns are too dull: nobody ever learned of an enemy."


STAGE = {
    "phoenix": """
        add Ann pc ca 8 int 12 wil 12 hlt 12 gun combat 4 stealth 4 perception 3 at camp
        add Bea pc ca 4 int 10 stealth 2 perception 1 at camp
        add Guard ca 4 wil 9 hlt 9 stealth 2 perception 2 at hut
        add Lurker ca 4 wil 9 hlt 9 stealth 2 perception 2 at hut
        range camp hut 6
        arm ann, lurker akm
    """,
    "target12": """
        rule b on
        rule f on
        add Ann pc w 40 d 30 stealth 4 actor 3
        add Bea pc stealth 1
        add Guard stealth 2
        add Lurker stealth 2
    """,
}
_OPEN = ["next", "next", "say Hush", "check ann stealth", "do bea dig 3", "reveal guard"]
OPEN = {
    "phoenix": [*_OPEN, "watch ann guard until positive", "spot bea guard", "share ann guard"],
    "target12": [*_OPEN, "check ann actor takes 2", "oppose ann stealth vs guard stealth"],
}
_SECRET = [
    "note Ann: is cursed",
    "check ann stealth secret",
    "check lurker stealth",
    "oppose lurker stealth vs bea stealth secret",
    "add Spy x2 stealth 3",
    "effect ann cursed",
    "do lurker sneak 2",
    "down lurker",
    "up lurker",
    "rename scene Ambush",
    "say Oops\nundo",
    "reveal lurker\nundo",
]
SECRET = {
    "phoenix": [
        *_SECRET,
        "noise lurker footsteps roll 99 99",
        "noise lurker whisper -99 every count",
        "noise ann whistle",
        "spot ann lurker secret roll 99",
        "spot lurker ann roll 00",
        "watch bea lurker -99 secret",
        "wound lurker 40000\nheal lurker",
        "describe lurker unknown a shadow",
        "add Sniper x1 ca 8 at hut",
    ],
    "target12": [
        *_SECRET,
        "check ann actor unusual secret",
        "check lurker stealth unsure",
        "check lurker stealth takes 2 every turn",
        "check bea actor impossible unsure every turn secret",
    ],
}


@pytest.mark.parametrize("system", SYSTEMS)
def test_secret_commands_change_nothing_that_a_player_reads(system, size, tmp_path_factory):
    pairs = st.tuples(st.sampled_from(SECRET[system]), st.sampled_from(OPEN[system]))

    @campaigns(size(8, 60))
    @given(st.lists(pairs, min_size=15, max_size=20), VIEWERS)
    def check(plan, who):
        plain, plotted = (
            Table.new(tmp_path_factory.mktemp("twin") / "game", system) for _ in range(2)
        )
        for table in (plain, plotted):
            table.run(STAGE[system])
        for seed, (secret, public) in enumerate(plan):
            for line in secret.splitlines():
                if not plotted.session.execute(line).ok:
                    break
            # Sessions of their own, so that the secret rolls use up none of the open dice.
            for table in (plain, plotted):
                Session(table.folder, seed).execute(public)
        assert everything(plotted.folder, who) == everything(plain.folder, who)

    check()


@pytest.mark.parametrize(
    ("system", "one", "other"),
    [
        ("phoenix", "noise guard 9mm pistol roll 00 99", "noise lurker rifle for ann roll 03"),
        ("phoenix", "check ann stealth secret roll 00", "check ann stealth secret roll 99"),
        ("phoenix", "watch ann guard secret roll 99", "watch ann lurker +5 secret roll 98"),
        ("phoenix", "shoot lurker bea aim 1 -50 roll 99", "tell bea Run"),
        (
            "phoenix",
            "shoot lurker ann aim 1 -50 roll 99",
            "arm guard m60\nshoot guard ann aim 1 roll 98",
        ),
        ("phoenix", "set lurker ca 24", "set lurker ca 1"),
        ("phoenix", "shoot ann lurker aim 1 secret", "note Nothing happens"),
        ("phoenix", "watch ann guard secret roll 99", "note Nothing happens"),
        (
            "phoenix",
            "spot ann guard roll 00\nnext phase\ndown guard",
            "spot ann guard roll 00\nnext phase",
        ),
        (
            "phoenix",
            "oppose ann stealth vs guard perception roll 20 99",
            "set lurker perception 20\noppose ann stealth vs lurker perception roll 20 00",
        ),
        ("target12", "check ann actor takes 2 roll 9 9 d6 6", "check ann actor takes 2 roll 1 2"),
        ("phoenix", "scene Ambush", "scene Picnic"),
        ("target12", "check ann stealth unsure roll 6 6", "check ann stealth unsure roll 6 1"),
        ("target12", "check ann stealth unsure roll 1 1", "check ann stealth +9 unsure roll 1 9"),
        (
            "target12",
            "check ann stealth help actor average unsure roll 9 8 5 9",
            "check ann stealth help actor average unsure roll 9 8 5 1",
        ),
        (
            "target12",
            "oppose ann stealth vs guard stealth roll 7 6 10 10 d6 2",
            "oppose ann stealth vs lurker stealth roll 7 6 1 2 d6 2",
        ),
    ],
)
def test_two_secret_outcomes_read_alike(system, one, other, tmp_path):
    tables = [Table.new(tmp_path / name / "game", system) for name in ("one", "other")]
    for table, line in zip(tables, (one, other), strict=True):
        table.run(f"{STAGE[system]}\n{line}")
    assert len({cli("log", table.folder).output for table in tables}) == 2
    assert everything(tables[0].folder, "Ann") == everything(tables[1].folder, "Ann")
