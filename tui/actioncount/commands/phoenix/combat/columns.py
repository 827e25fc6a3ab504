"""Kit as a roster's columns hold it. Each cell reads as what follows `arm`, `give` or `wear`."""

from actioncount.campaign.phoenix.kit import gear, weapons
from actioncount.campaign.play import Play, World
from actioncount.campaign.records.kit import Arms
from actioncount.campaign.state import Figure
from actioncount.commands.parser.reader import Reader
from actioncount.commands.phoenix.combat import kit
from actioncount.commands.shared.columns import Change, TextColumn
from actioncount.errors import Refusal

_NOTHING = ("none", "nothing", "unarmed")


def _name(name: str) -> str:
    return f'"{name}"' if "," in name else name


def _arms_cell(world: World, arms: Arms) -> str:
    words = [_name(arms.weapon), arms.load, "silenced" if arms.silenced else ""]
    if arms.rounds != weapons.model(world, arms.weapon).capacity:
        words.append(f"rounds {arms.rounds}")
    if arms.magazines is not None:
        words.append(f"magazines {arms.magazines}")
    return " ".join(filter(None, words))


def _items(reader: Reader) -> list[kit.Item]:
    return [] if reader.skip(*_NOTHING) else kit.read_items(reader)


def _read_weapon(reader: Reader) -> Change:
    """The first is in hand, and any others are carried."""
    items = _items(reader)
    if items and not items[0].arms:
        raise Refusal(f"{items[0].name or 'That'} is not a weapon.")

    def change(play: Play, figure: Figure) -> None:
        if figure.arms:
            weapons.discard(play, figure, figure.arms.weapon)
        for item in items:
            kit.give(play, figure, item)

    return change


def _read_carried(reader: Reader) -> Change:
    items = _items(reader)

    def change(play: Play, figure: Figure) -> None:
        for arms in figure.stowed:
            weapons.discard(play, figure, arms.weapon)
        figure.carried = {}
        for item in items:
            kit.give(play, figure, item, may_hold=False)

    return change


def _read_worn(reader: Reader) -> Change:
    pieces = kit.read_worn(reader)

    def change(play: Play, figure: Figure) -> None:
        figure.worn = []
        for name in pieces:
            gear.wear(play, figure, name)

    return change


def _carried_cell(world: World, figure: Figure) -> str:
    things = (gear.carried_text(_name(name), number) for name, number in figure.carried.items())
    return ", ".join([*(_arms_cell(world, arms) for arms in figure.stowed), *things])


# Carried comes first, so that it does not clear the second of two weapons in the Weapon cell.
KIT_COLUMNS = (
    TextColumn("Carried", ("carries", "kit", "equipment", "gear"), _carried_cell, _read_carried),
    TextColumn(
        "Weapon",
        ("weapons", "gun", "firearm"),
        lambda world, f: _arms_cell(world, f.arms) if f.arms else "",
        _read_weapon,
    ),
    TextColumn(
        "Worn", ("wears", "armour", "armor"), lambda _, f: ", ".join(map(_name, f.worn)), _read_worn
    ),
)
