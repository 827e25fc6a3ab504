"""A figure's kit, as its sheet and its JSON give them."""

from typing import Any

from actioncount.campaign.phoenix.kit import gear, weapons
from actioncount.campaign.play import World
from actioncount.campaign.records.kit import Arms
from actioncount.campaign.state import Figure
from actioncount.campaign.system import Section
from actioncount.rules.phoenix.armoury import ARMOUR
from actioncount.text import count


def _in_hand(world: World, arms: Arms) -> list[str]:
    if not (capacity := weapons.model(world, arms.weapon).capacity):
        return [arms.weapon]
    spare = [] if arms.magazines is None else [count(arms.magazines, "magazine")]
    return [weapons.arms_name(arms), f"{arms.rounds} of {capacity} rounds", *spare]


def sections(world: World, figure: Figure) -> list[Section]:
    carried = [weapons.arms_text(world, arms) for arms in figure.stowed]
    carried += [gear.carried_text(name, number) for name, number in figure.carried.items()]
    worn = [gear.armour_text(world.book[ARMOUR][name]) for name in figure.worn]
    if (carried or worn) and (weight := gear.kit_weight(world, figure)):
        carried.append(f"{weight:g} lb of kit in all")
    return [
        ("Weapon", _in_hand(world, figure.arms) if figure.arms else []),
        ("Armour", worn),
        ("Carries", carried),
    ]


def facts(world: World, figure: Figure) -> dict[str, Any]:
    def of(arms: Arms) -> dict[str, Any]:
        load = arms.load or next(iter(weapons.model(world, arms.weapon).loads), None)
        return {
            "weapon": arms.weapon,
            "rounds": arms.rounds,
            "ammunition": load,
            "magazines": arms.magazines,
        }

    empty = dict.fromkeys(("weapon", "rounds", "ammunition", "magazines"))
    return {
        **(of(figure.arms) if figure.arms else empty),
        "stowed": [of(arms) for arms in figure.stowed],
        "armour": figure.worn,
        "carried": figure.carried,
        "load": gear.load_of(world, figure),
    }
