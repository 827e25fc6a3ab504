"""Reading the names of weapons, ammunition, armour, explosives and cover."""

from collections.abc import Iterable
from itertools import islice

from actioncount.campaign.phoenix.kit import gear
from actioncount.campaign.play import World
from actioncount.commands.parser.reader import MOST_PASSED_OVER, Reader
from actioncount.commands.parser.words import best_fits, words_of
from actioncount.commands.shared.slots import known_skills, row_names
from actioncount.errors import Refusal
from actioncount.rules.phoenix.armoury import (
    AMMUNITION,
    ARMOUR,
    COMMON_WEAPONS,
    COVER,
    EQUIPMENT,
    GRENADE,
    WARHEAD,
    WEAPON,
)
from actioncount.rules.phoenix.catalog import WALL
from actioncount.rules.phoenix.weapons import HELD, SLUG
from actioncount.rules.tables import DEFINED, Table

Phrases = dict[str, str]
"""What may be typed, each with its row's own name."""

_PLAIN_KNIFE = {"knife": "combat knife"}
_PLAIN_EQUIPMENT = {"canteen": "canteen (full)", "radio": "field radio"}
_PLAIN_ARMOUR = {
    **dict.fromkeys(("armour", "armor", "body armour", "body armor"), gear.STOCK_ARMOUR[0]),
    "helmet": gear.STOCK_ARMOUR[1],
}
_LOADS = {
    **{load.lower(): load for load in ("FMJ", "AP", "JHP", "HE", "HEAT")},
    **dict.fromkeys(("shot", "buckshot"), "shot"),
    **dict.fromkeys((SLUG, "slugs"), SLUG),
}


def _phrases(world: World, *tables: Table) -> Phrases:
    return {k: name for table in reversed(tables) for k, name in row_names(table)(world).items()}


def _common_weapons(world: World) -> Phrases:
    rows = world.book[WEAPON]
    common = {row.name for row in islice(rows, COMMON_WEAPONS)}
    return {
        k: row.name
        for k, row in rows.by_phrase.items()
        if row.name in common or row.status == DEFINED
    }


def _weapons(world: World) -> Phrases:
    return _PLAIN_KNIFE | _phrases(world, *HELD)


def _armour(reader: Reader) -> Phrases:
    """The names follow the typist's spelling."""
    spelling = "armor" if "armor" in reader.line.lower() else "armour"
    pieces = _phrases(reader.world, ARMOUR).items()
    return _PLAIN_ARMOUR | {phrase.replace("armour", spelling): name for phrase, name in pieces}


def _fitting(reader: Reader, phrases: Iterable[str], ahead: int = 0) -> int:
    """Count the typed words that a phrase takes, even by its later words, as in "svd"."""
    typed = reader.phrase_at(reader.index + ahead)[0]
    return max(best_fits(typed, phrases, skip)[0].length for skip in range(3))


def _pick(reader: Reader, what: str, usual: Phrases, every: Phrases, advice: str) -> str:
    """A name that fits one of the `usual` as well as any other means that one.

    In quotes, or in a file, where there is no verb, a name that is spelled out means itself.
    """
    for _ in range(MOST_PASSED_OVER):
        if reader.at_small_word():
            reader.index += 1
    is_literal = reader.peek().startswith('"') or not reader.verb
    if is_literal and (name := reader.match(what, usual, every, exact=True)):
        return name
    reader.offers += [(reader.index, usual), (reader.index, every)]
    is_usual = _fitting(reader, usual) >= max(1, _fitting(reader, every))
    return reader.pick(what, usual if is_usual else every, advice=advice)


def read_weapon(reader: Reader, usual: Phrases | None = None) -> str:
    advice = "`table weapon` and `table shotgun` list them, and `define weapon` adds one."
    world = reader.world
    return _pick(reader, "a weapon", usual or _common_weapons(world), _weapons(world), advice)


def read_item(reader: Reader, usual: Phrases | None = None) -> str:
    """Read anything that can be held, worn or carried."""
    world = reader.world
    if reader.peek(reader.at_small_word()) in ("grenade", "grenades"):
        raise Refusal("Say which grenade, such as m67 or rgd 5: `table grenade` lists them.")
    every = (
        _PLAIN_EQUIPMENT | _phrases(world, GRENADE, EQUIPMENT) | _armour(reader) | _weapons(world)
    )
    advice = (
        "the tables weapon, shotgun, launcher, knife, grenade, armour and equipment list those."
    )
    return _pick(reader, "a piece of kit", usual or _common_weapons(world), every, advice)


def read_armour(reader: Reader) -> str:
    advice = "`table armour` lists it, and `define armour` adds some."
    return reader.pick("armour", _armour(reader), advice=advice)


def read_explosive(reader: Reader, usual: Phrases, with_warheads: bool = False) -> str:
    tables = (GRENADE, WARHEAD) if with_warheads else (GRENADE,)
    every = _phrases(reader.world, *tables)
    name = _pick(reader, "a grenade or a charge", usual, every, "`table grenade` lists them.")
    reader.skip("grenade", "grenades")
    return name


def read_cover(reader: Reader) -> str:
    advice = "`table wall` and `table cover` list it."
    walls = _phrases(reader.world, WALL)
    return _pick(reader, "cover", walls, _phrases(reader.world, COVER) | walls, advice)


def loads(world: World) -> Phrases:
    rows = (
        row for table in (AMMUNITION, WARHEAD) for row in world.book[table] if row.status == DEFINED
    )
    return _LOADS | {(load := row.name.rpartition(" ")[2]).lower(): load for row in rows}


def at_load(reader: Reader) -> bool:
    return bool(reader.peek()) and reader.peek() in loads(reader.world)


def read_load(reader: Reader) -> str:
    return reader.pick("a kind of ammunition", loads(reader.world))


def _begins_one(word: str, phrases: Iterable[str]) -> bool:
    is_model = any(map(str.isdigit, word))
    return any(
        own == word or (is_model and own.startswith(word))
        for phrase in phrases
        for own in words_of(phrase)
    )


def at_weapon(reader: Reader) -> bool:
    """Among skills and options, a weapon starts with one of its words, or with its model number."""
    every = _weapons(reader.world)
    reader.offers.append((reader.index, every))
    ahead = (1 + (reader.peek(1) in ("the", "a", "an"))) if reader.peek() == "with" else 0
    if not (typed := reader.phrase_at(reader.index + ahead)[0]) or reader.at_number(ahead):
        return False
    skill = " ".join(map(reader.peek, range(reader.count_until(reader.at_number))))
    if reader.at_lead(ahead) or skill.lstrip('"') in known_skills(reader.world):
        return False
    if _begins_one(typed[0], _common_weapons(reader.world)):
        return True
    return _begins_one(typed[0], every) and _ends_as_a_weapon(reader, every, ahead)


def _ends_as_a_weapon(reader: Reader, every: Phrases, ahead: int) -> bool:
    """The table has plain words, and `law 3` and `high jump 2` are skills."""
    typed, tokens = reader.phrase_at(reader.index + ahead)
    length = _fitting(reader, every, ahead)
    after = ahead + len(set(tokens[:length]))
    if not length or any(character.isdigit() for word in typed[:length] for character in word):
        return bool(length)
    if reader.at_number(after):
        return reader.peek(after + 1).startswith("mag")
    follows = (*reader.leads, *known_skills(reader.world), *_LOADS, "silenced")
    is_whole = best_fits(typed, every)[0].exact
    return is_whole or not reader.peek(after) or bool(reader.words_fitting(follows, after))
