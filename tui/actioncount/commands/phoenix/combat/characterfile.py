"""A character as Chaplain4's Phoenix-Command program saves one."""

import re
from collections import Counter
from typing import Literal

import msgspec

from actioncount.campaign.phoenix.kit import gear, weapons
from actioncount.campaign.phoenix.ruleset import GUN_COMBAT
from actioncount.campaign.play import World
from actioncount.campaign.records.kit import Arms
from actioncount.campaign.roster import check_name, names_in_use
from actioncount.campaign.state import Figure
from actioncount.commands.parser.reader import Reader
from actioncount.commands.phoenix.combat import columns, names
from actioncount.commands.shared.files.recruiting import Recruit
from actioncount.errors import Refusal
from actioncount.rules.cells import read_decimal, read_whole
from actioncount.rules.phoenix.armoury import ARMOUR, KNIFE
from actioncount.rules.phoenix.weapons import find
from actioncount.text import clean, fold, listing, title

_AMMUNITION = "AmmoType"
_SORT_OF_GRENADE = re.compile(r"( (frag|fragmentation|blast|hand|grenade))* grenade$", re.I)


class _Gear(msgspec.Struct):
    gear_ref: str
    gear_type: str = ""
    weight: float = 0


class _Character(msgspec.Struct):
    name: str
    strength: int
    intelligence: int
    will: int
    health: int
    agility: int
    gun_combat_skill_level: int
    physical_damage_total: float = 0
    equipment: list[_Gear] = []


class _File(msgspec.Struct):
    file_kind: Literal["phoenix_command_character"]
    character: _Character
    schema_version: Literal[1] = 1


def _own_name(world: World, theirs: str) -> str | None:
    """Return what our tables call it, if one row takes every word."""
    reader = Reader(world, _SORT_OF_GRENADE.sub("", theirs))
    try:
        name = names.read_item(reader)
    except Refusal:
        return None
    return name if reader.done else None


def _add_magazine(world: World, held: list[Arms], ammunition: str) -> bool:
    """Their name for it is a calibre and a load, and often the weapon in brackets."""
    guns = [arms for arms in held if weapons.model(world, arms.weapon).table is not KNIFE]
    if bracketed := re.search(r"\((.+)\)", ammunition):
        guns = [arms for arms in guns if arms.weapon == _own_name(world, bracketed[1])]
    if len(guns) != 1:
        return False
    arms, words = guns[0], fold(ammunition).split()
    loads = [load for load in weapons.model(world, arms.weapon).loads if fold(load) in words]
    if loads and not arms.magazines:
        arms.load = weapons.load_named(weapons.model(world, arms.weapon), loads[0])
    arms.magazines = (arms.magazines or 0) + 1
    return True


def _equip(world: World, figure: Figure, equipment: list[_Gear], remarks: list[str]) -> list[str]:
    """Return what could not be given."""
    left_out, renamed = [], {}
    for item in sorted(equipment, key=lambda item: item.gear_type == _AMMUNITION):
        theirs = clean(item.gear_ref)[:100]
        if item.gear_type == _AMMUNITION:
            left_out += [] if _add_magazine(world, weapons.all_arms(figure), theirs) else [theirs]
            continue
        name = _own_name(world, theirs)
        if name is None or name in (arms.weapon for arms in weapons.all_arms(figure)):
            left_out.append(theirs)
            continue
        if find(world.book, name):
            weapons.stow(figure, weapons.loaded(world, name), may_hold=item.gear_type == "Weapon")
        elif name not in world.book[ARMOUR]:
            gear.carry(figure, name, 1)
        elif gear.armour_over(world, figure, world.book[ARMOUR][name].cells["covers"]):
            left_out.append(theirs)
        else:
            gear.wear(world, figure, name)
        if fold(name) != fold(theirs):
            renamed[theirs] = f"{theirs} as {name}"
    remarks += [f"Read {listing(renamed.values())}."] if renamed else []
    return left_out


def read_character(world: World, text: str, remarks: list[str]) -> Recruit:
    try:
        character = msgspec.json.decode(text, type=_File, strict=False).character
    except (msgspec.DecodeError, RecursionError) as error:
        raise Refusal(
            f"That is not a character saved by Chaplain4's Phoenix-Command ({error})."
        ) from None
    recruit = Recruit(1, check_name(clean(character.name)))
    holder = names_in_use(world).get(fold(recruit.name))
    if holder and not (isinstance(holder, Figure) and holder.role != "target"):
        raise Refusal(f"{holder.name} is no character in this scene: rename one of them.")
    level, highest = str(character.gun_combat_skill_level), world.ruleset.highest_level
    recruit.skills[GUN_COMBAT] = read_whole(level, title(GUN_COMBAT), 0, highest)
    figure = Figure(0, recruit.name, "npc", "")
    left_out = Counter(_equip(world, figure, character.equipment, remarks))
    recruit.texts = {c.heading: c.write(world, figure) or "none" for c in columns.KIT_COLUMNS}
    numbers = msgspec.structs.asdict(character)
    if left_out:
        numbers["load"] = round(sum(item.weight for item in character.equipment), 2)
        things = listing((gear.carried_text(*each) for each in left_out.items()), most=12)
        remarks.append(f"Left out {things}. The load is the file's {numbers['load']:g} lb.")
    for stat in (stat for stat in world.ruleset.stats if stat.name in numbers):
        value = str(numbers[stat.name])
        recruit.stats[stat.key] = read_decimal(value, title(stat.name), stat.low, stat.high)
    if damage := character.physical_damage_total:
        remarks.append(f"Left out {damage:g} points of damage: `wound` gives them.")
    return recruit
