"""Armour, grenades and equipment, and the load that a figure's whole kit makes."""

from msgspec.structs import replace

from actioncount import limits
from actioncount.campaign.phoenix.kit import weapons
from actioncount.campaign.play import Play, World
from actioncount.campaign.records.attacks import Aim, Throw
from actioncount.campaign.records.kit import Arms
from actioncount.campaign.state import Figure
from actioncount.errors import Refusal
from actioncount.rules.phoenix.armoury import ARMOUR, EQUIPMENT, GRENADE
from actioncount.rules.tables import Row

STOCK_ARMOUR = ("rigid body armour", "rigid helmet")
"""What `armored` troops wear. Our ruling."""
MOST_OF_ONE = 999


def armour_over(world: World, figure: Figure, region: str) -> Row | None:
    pieces = (world.book[ARMOUR][name] for name in figure.worn)
    return next((piece for piece in pieces if piece.cells["covers"] == region), None)


def armour_text(piece: Row) -> str:
    return f"{piece.name} (PF {piece.cells['pf']})"


def wear(world: World, figure: Figure, name: str) -> None:
    """It takes the place of whatever covered the same part."""
    old = armour_over(world, figure, world.book[ARMOUR][name].cells["covers"])
    figure.worn = [*(each for each in figure.worn if not old or each != old.name), name]


def carry(figure: Figure, name: str, more: int) -> None:
    number = figure.carried.get(name, 0) + more
    carried = {k: n for k, n in (figure.carried | {name: number}).items() if n > 0}
    if number > MOST_OF_ONE or len(carried) > limits.ITEMS_CARRIED:
        raise Refusal(
            f"A character carries at most {limits.ITEMS_CARRIED} sorts of thing, "
            f"and {MOST_OF_ONE} of each."
        )
    figure.carried = carried


def spend(world: World, figure: Figure, attack: Aim | Throw) -> None:
    """Use up what a shot or a throw takes."""
    if isinstance(attack, Throw) and not attack.launched:
        carry(figure, attack.explosive, -1)
    else:
        weapons.spend_rounds(world, figure, attack)


def item(world: World, name: str) -> Row | None:
    tables = (world.book[table] for table in (GRENADE, EQUIPMENT))
    return next((rows[name] for rows in tables if name in rows), None)


def grenades(world: World, figure: Figure) -> list[str]:
    return [name for name in figure.carried if name in world.book[GRENADE]]


def carried_text(name: str, number: int) -> str:
    return name if number == 1 else f"{name} x{number}"


def kit_weight(world: World, figure: Figure) -> float | None:
    """In pounds; None if the figure has no kit at all."""
    arms = weapons.all_arms(figure)
    weights = [weapons.model(world, each.weapon).weight(each.magazines or 0) for each in arms]
    weights += [world.book[ARMOUR][name].amount("weight") or 0 for name in figure.worn]
    items = ((item(world, name), number) for name, number in figure.carried.items())
    weights += [number * (row.amount("weight") or 0) for row, number in items if row]
    return round(sum(weights), 2) if weights else None


def load_of(world: World, figure: Figure) -> float | None:
    return figure.stats["load"] if "load" in figure.stats else kit_weight(world, figure)


def copy_kit(play: Play, model: Figure, figure: Figure) -> None:
    """The copy's weapons are fully loaded. If the model has none, the copy keeps its own."""

    def full(arms: Arms) -> Arms:
        return replace(arms, rounds=weapons.model(play, arms.weapon).capacity, is_spent=False)

    if weapons.all_arms(model):
        # Read first, since the model may be one of the group that is being made like it.
        stowed, figure.stowed = list(map(full, model.stowed)), []
        if model.arms:
            weapons.hand_over(play, figure, full(model.arms))
        elif figure.arms:
            weapons.discard(play, figure, figure.arms.weapon)
        figure.stowed = stowed
    figure.worn, figure.carried = list(model.worn), dict(model.carried)
