"""What someone wears and carries: `give`, `take` and `wear`, and the like in `add` and `set`."""

from collections.abc import Callable
from functools import partial
from typing import NamedTuple

from actioncount.campaign import tasks
from actioncount.campaign.phoenix.kit import gear, weapons
from actioncount.campaign.play import Play
from actioncount.campaign.records.kit import Arms
from actioncount.campaign.state import Figure
from actioncount.commands.parser.args import Args
from actioncount.commands.parser.reader import Reader
from actioncount.commands.parser.verb import Slot, Topic, keyword
from actioncount.commands.phoenix.combat import arms, names
from actioncount.commands.shared.edits import Edit
from actioncount.commands.shared.roster import at_how_many, read_how_many
from actioncount.commands.shared.who import GROUP
from actioncount.errors import Refusal
from actioncount.rules.phoenix.armoury import ARMOUR, EQUIPMENT, GRENADE
from actioncount.rules.phoenix.weapons import find
from actioncount.text import listing

KIT = Topic(arms.ARMS.name)


class Item(NamedTuple):
    name: str | None
    """For magazines, their weapon if it was named."""
    number: int | None = None
    arms: Arms | None = None
    is_magazines: bool = False


def _at_leading_number(reader: Reader) -> bool:
    """The 2 of "2 lb TNT" is part of a name."""
    named = [row.name for table in (GRENADE, EQUIPMENT) for row in reader.world.book[table]]
    return reader.at_number() and reader.words_fitting(named) <= 1


def _read_item(reader: Reader, usual: names.Phrases | None, earlier: list[Item]) -> Item:
    if reader.at_number():
        reader.offers.append((reader.index + 1, arms.MAGAZINES[:1]))
    if arms.at_magazines(reader):
        spare, holders = arms.read_magazines(reader), reader.args.get(GROUP) if reader.verb else []
        usual = arms.carried_weapons(reader.world, holders or [])
        usual |= {item.arms.weapon: item.arms.weapon for item in earlier if item.arms}
        return Item(
            names.read_weapon(reader, usual) if reader.skip("for") else None,
            spare,
            is_magazines=True,
        )
    number = (
        read_how_many(reader, gear.MOST_OF_ONE)
        if _at_leading_number(reader) or at_how_many(reader)
        else None
    )
    name = names.read_item(reader, usual)
    reader.skip("grenade", "grenades")
    held = arms.read_state(reader, name) if find(reader.world.book, name) else None
    if number is None and not reader.words[reader.index - 1].comma and at_how_many(reader):
        number = read_how_many(reader, gear.MOST_OF_ONE)
    if (number or 1) > 1 and not gear.item(reader.world, name):
        raise Refusal(f"A character has one {name} at most: leave out the number.")
    return Item(name, number, held)


def read_items(reader: Reader, usual: names.Phrases | None = None) -> list[Item]:
    items = [_read_item(reader, usual, [])]
    while not reader.done:
        reader.skip("and")
        items.append(_read_item(reader, usual, items))
    return items


def put_on(play: Play, figure: Figure, name: str) -> str:
    if figure.role == "target":
        tasks.require_able(figure)
    gear.wear(play, figure, name)
    return gear.armour_text(play.book[ARMOUR][name])


def give(play: Play, figure: Figure, item: Item, may_hold: bool = True) -> str:
    """Return what the figure now has of it."""
    if figure.role == "target":
        tasks.require_able(figure)
    name, number = item.name or "", 1 if item.number is None else item.number
    if item.is_magazines:
        return weapons.arms_text(play, weapons.add_magazines(play, figure, item.name, number))
    if item.arms:
        held = weapons.stow(figure, item.arms, may_hold)
        is_held = figure.arms and figure.arms.weapon == name
        return f"{weapons.arms_text(play, held)} ({'in hand' if is_held else 'carried'})"
    if name in play.book[ARMOUR]:
        return f"wears {put_on(play, figure, name)}"
    gear.carry(figure, name, number)
    return gear.carried_text(name, figure.carried[name])


def _take(play: Play, figure: Figure, item: Item) -> str:
    name = item.name or ""
    if item.is_magazines:
        return weapons.arms_text(
            play, weapons.add_magazines(play, figure, item.name, -(item.number or 0))
        )
    if name in figure.worn:
        figure.worn = [piece for piece in figure.worn if piece != name]
    elif any(each.weapon == name for each in weapons.all_arms(figure)):
        weapons.discard(play, figure, name)
    elif (held := figure.carried.get(name, 0)) >= (item.number or 1):
        gear.carry(figure, name, -(item.number or held))
    else:
        has = f"only {gear.carried_text(name, held)}" if held else f"no {name}"
        raise Refusal(f"{figure.name} has {has}.")
    return gear.carried_text(name, figure.carried[name]) if name in figure.carried else f"no {name}"


def _read_taken(reader: Reader) -> list[Item]:
    world, figures = reader.world, reader.args[GROUP]
    worn = [name for figure in figures for name in figure.worn]
    parts = {"torso": "armour", "head": "helmet", "face": "visor"}
    owned = {parts[world.book[ARMOUR][name].cells["covers"]]: name for name in worn}
    owned |= {name: name for figure in figures for name in (*figure.worn, *figure.carried)}
    return read_items(reader, arms.carried_weapons(world, figures) | owned)


def _change(
    play: Play, figures: list[Figure], items: list[Item], deed: Callable[[Play, Figure, Item], str]
) -> None:
    arms.log_kit(play, [(f, "; ".join([deed(play, f, item) for item in items])) for f in figures])


_HELP = "a weapon, armour, a grenade or equipment, with x3 for three; or, say, 2 magazines for mp5"
_GIVEN = Slot("ITEM, ...", read_items, _HELP, label="Items")
_TAKEN = Slot("ITEM, ...", _read_taken, _HELP, label="Items")


@KIT.verb(
    "give",
    "Add weapons, magazines, grenades, armour or equipment to someone's kit",
    GROUP,
    _GIVEN,
    examples=["give josey m1911a1, combat knife", "give party m67 x2", "give josey 3 magazines"],
)
def _give(play: Play, args: Args) -> None:
    _change(play, args[GROUP], args[_GIVEN], give)


@KIT.verb(
    "take",
    "Take things out of someone's kit",
    GROUP,
    _TAKEN,
    examples=["take josey m67 x1", "take guard1 akm"],
)
def _take_away(play: Play, args: Args) -> None:
    _change(play, args[GROUP], args[_TAKEN], _take)


def read_worn(reader: Reader) -> list[str]:
    if reader.skip("none", "nothing"):
        return []
    pieces = [names.read_armour(reader)]
    while not reader.done:
        reader.skip("and")
        pieces.append(names.read_armour(reader))
    return pieces


_WORN = Slot("ARMOUR, ...|none", read_worn, "each takes the place of what covered the same part")


@KIT.verb(
    "wear",
    "Put on body armour, a helmet or a visor",
    GROUP,
    _WORN,
    examples=["wear guards light flexible, pasgt helmet", "wear guard1 none"],
)
def _wear(play: Play, args: Args) -> None:
    changes = []
    for figure in args[GROUP]:
        figure.worn = figure.worn if args[_WORN] else []
        worn = listing([put_on(play, figure, name) for name in args[_WORN]])
        changes.append((figure, f"wears {worn or 'no armour'}"))
    arms.log_kit(play, changes)


def _read_wearing(reader: Reader) -> Edit:
    name = names.read_armour(reader)
    text = f"wearing {gear.armour_text(reader.world.book[ARMOUR][name])}"
    return Edit(text, partial(put_on, name=name))


def _read_behind(reader: Reader) -> Edit:
    name = names.read_cover(reader)
    return Edit(f"behind {name}", lambda _, figure: setattr(figure.here, "behind", name))


WEARING = keyword("wearing ARMOUR", "as for `wear`", _read_wearing, repeats=True)
BEHIND = keyword(
    "behind COVER",
    "a kind of wall, or a row of 7C, where no map shows it",
    _read_behind,
    label="Behind cover",
)
