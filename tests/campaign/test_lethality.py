"""The chance of putting a target down, as a preview gives it, against what then happens."""

import pytest

from actioncount.campaign.phoenix.clock.counts import impulse_number
from tests.support.runs import is_within_chance, played

STAGE = """
    rule senses manual
    add Tove pc ca 4 str 10 agi 10 load 15 gun combat 3 at 10,10 facing east
    add Bandit ca 4 kv 40 at 20,10
"""
ATTACKS = {
    "a rifle, basic": ("arm tove akm", "shoot tove bandit aim 2"),
    "armour and cover": (
        "rule damage advanced\narm tove akm\nwear bandit medium flexible, helmet\n"
        "set bandit behind door",
        "shoot tove bandit aim 3",
    ),
    "three rounds": ("rule damage advanced\narm tove m16a2", "shoot tove bandit aim 2 x3"),
    "a burst": ("rule damage advanced\narm tove uzi", "burst tove bandit aim 1"),
    "a burst with too few rounds for all": (
        "arm tove uzi\nset bandit at 14,10\nadd Screen x2 ca 4 kv 40 at 13,10\nset screen1 prone",
        "burst tove bandit aim 1 arc 1 -9",
    ),
    "a shotgun": ("rule damage advanced\narm tove m870", "shoot tove bandit aim 2"),
    "a knife": ("arm tove knife\nset bandit at 11,10", "stab tove bandit parry 4"),
}


@pytest.mark.parametrize("name", ATTACKS)
def test_the_chance_agrees_with_seeded_runs(phoenix, name, size):
    setup, attack = ATTACKS[name]
    phoenix.run(STAGE + setup)
    foreseen = phoenix.run(f"odds {attack}")["targets"][-1]
    assert 0.05 < foreseen["down"] < 0.95
    impulses = (
        impulse_number(phoenix.run(attack)["ends"]) - impulse_number(phoenix.state.scene.clock) + 1
    )
    runs = size(600, 10_000)
    plays = (played(phoenix, f"next {impulses} impulses", seed) for seed in range(runs))
    downs = sum(figure.down for play in plays for figure in play.figures if figure.name == "Bandit")
    print(f"{name}: foreseen {foreseen['down']:.2%}, found {downs / runs:.2%}")
    assert is_within_chance(downs, runs, foreseen["down"])
