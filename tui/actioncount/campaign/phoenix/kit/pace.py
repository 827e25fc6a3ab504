"""Combat Actions, from a figure's body and skill and from the load that it carries."""

from contextlib import suppress

from actioncount.campaign.phoenix.kit import gear
from actioncount.campaign.phoenix.ruleset import GUN_COMBAT
from actioncount.campaign.play import World
from actioncount.campaign.state import Figure
from actioncount.errors import Refusal
from actioncount.rules.phoenix.actions import derive_combat_actions


def work_out(world: World, figure: Figure) -> list[str]:
    """Set them, and return the numbers that it would take to derive them, if any are missing."""
    stats = figure.stats
    if "ca" in stats:
        figure.combat_actions = int(stats["ca"])
        return []
    load = gear.load_of(world, figure)
    missing = [key for key in ("str", "agi", "int") if key not in stats]
    if load is None:
        missing.append("load")
    if missing:
        figure.combat_actions = 0
        return missing
    figure.combat_actions = derive_combat_actions(
        world.book,
        strength=int(stats["str"]),
        agility=int(stats["agi"]),
        intelligence=int(stats["int"]),
        gun_combat=figure.skills.get(GUN_COMBAT, 0),
        load=load or 0,
    )
    return []


def reweigh(world: World, figure: Figure) -> None:
    """Call when kit is used up in play. If that leaves no load to go by, the old number stays."""
    before = figure.combat_actions
    with suppress(Refusal):
        work_out(world, figure)
    figure.combat_actions = figure.combat_actions or before
