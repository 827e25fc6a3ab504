"""What a roster's heading means. It is read as `add` reads a word, and by its usual names."""

import re
from collections.abc import Sequence
from typing import NamedTuple

from actioncount.campaign.entry import EventKind
from actioncount.campaign.play import World
from actioncount.campaign.ruleset import Stat
from actioncount.commands.parser.words import best_fits
from actioncount.commands.shared.skills import NOT_SKILLS, characteristic_near, skill_named
from actioncount.errors import Refusal
from actioncount.rules.cells import is_number
from actioncount.text import fold, listing, title

NAME, PC, NPC, SIDE, FOLLOWS = "name", "pc", "npc", "side", "follows"
OWN_DICE, OWN_ORDERS = "own dice", "own orders"
_PLAIN = {
    **dict.fromkeys(("name", "character", "character name"), NAME),
    **dict.fromkeys(("pc", "player character", "is pc", "pc npc"), PC),
    **dict.fromkeys(("npc", "is npc"), NPC),
    **dict.fromkeys(("side", "faction"), SIDE),
    **dict.fromkeys(("follows", "follower"), FOLLOWS),
    OWN_DICE: OWN_DICE,
    OWN_ORDERS: OWN_ORDERS,
}
_ALSO_NAMES = ("names", "char", "characters", "member", "party member", "combatant", "hero")
_NOT_THE_CHARACTERS = ("player", "players", "real", "weapon", "gun", "squad", "team", "unit")
_USUAL_NAMES = {
    "load": ("encumbrance", "encumberance", "enc", "weight carried", "carried weight"),
    "will": ("willpower", "will power", "wp"),
    "health": ("hlth",),
    "agility": ("agl",),
    "intelligence": ("iq",),
    "stamina": ("stm",),
    "combat actions": ("actions", "cas"),
    "knockout value": ("ko", "ko value", "knock out value"),
    "gun combat": ("gun", "guns", "gcsl", "skill level"),
}
"""Each counts only in a system that has that characteristic or skill."""
_PADDING = ("skill", "level", "lvl", "el", "score", "stat", "total", "lb", "lbs", "pounds")
_EXPERTISE_WORDS = ("expertise", "xp", "exp")
_OTHER_THINGS = {
    *("no", "nr", "num", "number", "row", "id", "index", "squad", "team", "unit", "group"),
    *("player", "notes", "note", "comments", "total", "sum", "speed", "base speed", "max speed"),
    *("maximum speed", "initiative", "init", "ac", "sal", "isf", "sb", "stb", "size", "born"),
    *("qty", "quantity", "count"),
    # Powers & Perils' combat figures.
    *("cel", "mel", "ocv", "dcv", "hpv", "dtv", "mdv", "mr", "av"),
    *NOT_SKILLS,
}
_OTHER_GAMES_STATS = (
    *("dex", "dexterity", "con", "constitution", "wis", "wisdom", "cha", "charisma"),
    *("hlt", "health"),
)
_MEASURES = {
    *("price", "cost", "purse", "gold", "silver", "coins", "cash", "money", "wealth", "pay"),
    *("gp", "sp", "age", "years", "height", "weight", "kg", "hp", "xp", "points", "id"),
}
"""No skill has one of these in its name."""
AS_SKILL = " (skill)"


class Skill(NamedTuple):
    name: str
    is_sure: bool = True
    """If not, the column's cells must bear it out."""


class Expertise(NamedTuple):
    skill: str


class LeftOut(NamedTuple):
    reason: str


_NO_SKILL = LeftOut(f"not a skill, unless you add{AS_SKILL} to the heading")

Column = str | Stat | Skill | Expertise | LeftOut | None
"""A string is a value of `_PLAIN`. None is a column with no heading."""


def words_in(heading: str) -> list[str]:
    """Split gun_level, gunLevel and "Gun level:" alike."""
    spaced = re.sub(r"(?<=[a-z]{2})(?=[A-Z][a-z])", " ", heading)
    return re.findall(r"[^\W_]+", fold(spaced).replace("'", ""))


def plain_meaning(heading: str) -> str | None:
    return _PLAIN.get(" ".join(words_in(heading)))


def name_index(headings: Sequence[str]) -> int | None:
    """Find the characters' names: under Name if there is one, else under the like of it."""
    phrases = [words_in(heading) for heading in headings]
    filled = [heading for heading in headings if heading]
    has_numbers = any(map(is_number, filled))
    for index, heading in enumerate(headings):
        # Among numbers, Character is somebody's type or role.
        if plain_meaning(heading) == NAME and not (has_numbers and phrases[index] == ["character"]):
            return index
    is_labelled = len({heading.endswith(":") for heading in filled}) > 1
    if is_labelled or has_numbers:  # Then it is a title, or somebody's row.
        return None
    alike = [
        (len(words) > 1 and words[-2] in _NOT_THE_CHARACTERS, index)
        for index, words in enumerate(phrases)
        if words[-1:] == [NAME] or " ".join(words) in _ALSO_NAMES
    ]
    return min(alike)[1] if alike else None


class Vocabulary:
    """The headings that mean something, given the skills that characters have already."""

    def __init__(self, world: World, in_play: Sequence[str]) -> None:
        self._world, self._in_play = world, in_play
        self._stats = {word: s for s in world.ruleset.stats for word in (s.key, s.name)}
        own = (*in_play, *world.ruleset.skills(world.book))
        self._skills = {" ".join(words_in(skill)): Skill(skill) for skill in reversed(own)}
        known: dict[str, Stat | Skill] = {**self._skills, **self._stats}
        usual = {
            alias: known[name]
            for name, aliases in _USUAL_NAMES.items()
            if name in known
            for alias in aliases
        }
        self._spelled_out = usual | known

    def _shortened(self, words: list[str]) -> Stat | Skill | None:
        for phrases in (self._stats, self._skills):
            fit, fitting = best_fits(words, phrases)
            if fit.length == len(words):
                found = {phrases[phrase].name: phrases[phrase] for phrase in fitting}
                if len(found) > 1:
                    choices = listing(map(title, found), "or", most=8)
                    raise Refusal(f"that could be {choices}: spell it out.")
                return next(iter(found.values()))
        return None

    def _expertise(self, heading: str) -> Expertise | None:
        stem, _, last = heading.replace("_", " ").rpartition(" ")
        is_kept = EventKind.EXPERTISE in self._world.ruleset.kinds
        if is_kept and fold(last).strip("()") in _EXPERTISE_WORDS and words_in(stem):
            skill = self.meaning(stem)
            return Expertise(skill.name) if isinstance(skill, Skill) else None
        return None

    def meaning(self, heading: str) -> Column:
        if not heading:
            return None
        if heading.lower().endswith(AS_SKILL):
            return Skill(skill_named(self._world, heading[: -len(AS_SKILL)]))
        if heading.lower() in self._in_play:
            return Skill(heading.lower())
        words = words_in(heading)
        if found := _PLAIN.get(phrase := " ".join(words)) or self._spelled_out.get(phrase):
            return found
        if expertise := self._expertise(heading):
            return expertise
        bare = [word for word in words if word not in _PADDING]
        if known := self._spelled_out.get(" ".join(bare)):
            return known
        # "Strength (STR)" says one thing twice.
        parts = {self._spelled_out.get(" ".join(words_in(p))) for p in heading.split("(")}
        if len(parts) == 1 and (known := parts.pop()):
            return known
        if "kg" in words and self._spelled_out.get(words[0]):
            raise Refusal("weights are in pounds: convert the column, and take kg off its heading.")
        return self._guess(heading, words, bare)

    def _guess(self, heading: str, words: list[str], bare: list[str]) -> Column:
        """For a heading that spells out nothing known. `bare` is its words, less any padding."""
        phrase = " ".join(words)
        is_other = phrase in _OTHER_THINGS or _MEASURES.intersection(words)
        if is_other or not any(map(str.isalpha, "".join(bare))):
            return _NO_SKILL
        if shortened := self._shortened(bare):
            return shortened._replace(is_sure=False) if isinstance(shortened, Skill) else shortened
        if " ".join(bare) in _OTHER_GAMES_STATS:
            return LeftOut("this system has no such characteristic")
        if stat := next((self._stats[w] for w in words if len(w) > 2 and w in self._stats), None):
            return LeftOut(f"if it is {title(stat.name)} itself, head it so")
        if guess := characteristic_near(self._world, phrase):
            return LeftOut(f"if it is {guess}, head it so")
        try:
            return Skill(skill_named(self._world, heading.replace("_", " ")), is_sure=False)
        except Refusal:
            return _NO_SKILL


def is_spelled_out(heading: str, column: Stat | Skill) -> bool:
    own = (column.key, column.name) if isinstance(column, Stat) else (column.name,)
    return tuple(words_in(heading)) in (tuple(words_in(name)) for name in own)
