"""Reading the name of a skill that is being given a level, which may be a new one."""

from actioncount.campaign.play import World
from actioncount.campaign.roster import check_name, names_in_use
from actioncount.commands.parser.reader import Reader
from actioncount.commands.parser.words import best_fits, words_of
from actioncount.commands.shared.slots import known_skills
from actioncount.commands.shared.who import GROUP, slip_note
from actioncount.errors import Refusal
from actioncount.text import fold, nearest, quoted, title

_KEYWORDS = ("name", "pc", "side")
_ALSO_SETTINGS = ("running", "alert", "wary")
"""Before a number each is a skill, since the setting takes none."""
NOT_SKILLS = {
    **dict.fromkeys(
        ("helmet", "armor", "armour", "body armor", "body armour", "vest", "flak vest", "pf"),
        "in Phoenix Command, `wear` puts armour on",
    ),
    **dict.fromkeys(
        ("damage", "wound", "wounds", "hp", "hit points", "hits", "pd"), "that is a wound"
    ),
    **dict.fromkeys(
        ("ammo", "ammunition", "rounds", "magazines", "mags", "grenades"), "that is kit"
    ),
    **dict.fromkeys(
        ("expertise", "experience", "xp", "level", "el", "skill"), "name the skill, then its level"
    ),
    **dict.fromkeys(
        ("age", "height", "weight", "rank", "money", "gold", "range"), "`note` keeps such things"
    ),
}
"""Words that referees put before a number on a sheet, and why each is no skill."""


def _own_skills(reader: Reader) -> list[str]:
    own = (skill for figure in reader.args.get(GROUP) or () for skill in figure.skills)
    return list(dict.fromkeys([*own, *reader.world.ruleset.skills(reader.world.book)]))


def at_skill_level(reader: Reader) -> bool:
    """A skill is any words before a number, unless an option starts among them."""
    reader.offers.append((reader.index, known_skills(reader.world)))
    length = reader.count_until(reader.at_number)
    if reader.done or reader.at_number() or not reader.at_number(length):
        return False
    words = [reader.peek(ahead) for ahead in range(length)]
    phrase = " ".join(words)
    if phrase.startswith('"') or phrase in _ALSO_SETTINGS or phrase in known_skills(reader.world):
        return True
    if any(reader.at_lead(ahead) for ahead in range(length)):
        return False
    shortened_option = length == 1 and best_fits(words, reader.leads)[1]
    return not shortened_option or bool(best_fits(words, _own_skills(reader))[1])


def skill_named(world: World, name: str) -> str:
    """Return a skill's key: the known one, if the name differs only in case or punctuation."""
    name = check_name(name).lower()
    stats = (word for stat in world.ruleset.stats for word in (stat.key, stat.name))
    if fold(name) in (*_KEYWORDS, *stats):
        raise Refusal(f"'{name}' is a characteristic or a keyword: give the skill another name.")
    return next((known for known in known_skills(world) if words_of(known) == words_of(name)), name)


def new_skill_note(skill: str, known: list[str]) -> str:
    """Return what to say after a skill's name if the campaign has not met it before."""
    if any(fold(skill) == fold(other) for other in known):
        return ""
    return slip_note(skill, [title(other) for other in known], "skill") or " (a new skill)"


def characteristic_near(world: World, name: str) -> str | None:
    stats = [word for stat in world.ruleset.stats for word in (stat.key, stat.name) if word[2:]]
    return nearest(name, stats, 0.66 if len(name) == len("agi") else 0.85)


def _refuse_a_mistake(world: World, skill: str, known: list[str]) -> None:
    """Turn down a new name that is more likely another sort of word, or has a stray one in it."""
    words, in_quotes = words_of(skill), f'If it is a skill, put "{skill}" in quotes.'
    if reason := NOT_SKILLS.get(" ".join(words)):
        raise Refusal(f"'{skill}' is not a skill: {reason}. {in_quotes}")
    if thing := names_in_use(world).get(fold(skill)):
        raise Refusal(f"{thing.name} is in this scene, and is no skill. {in_quotes}")
    if guess := characteristic_near(world, skill):
        raise Refusal(f"'{skill}' is no characteristic: did you mean {guess}? {in_quotes}")
    if words[-1] == "identification":
        return
    for other in known:
        own = words_of(other)
        if words[: len(own)] == own:
            stray = " ".join(words[len(own) :])
            raise Refusal(f"'{stray}' after {title(other)} is no option. {in_quotes}")
        if words[-len(own) :] == own:
            stray = " ".join(words[: -len(own)])
            raise Refusal(
                f"'{stray}' before {title(other)} is no option: "
                f"a name with spaces goes in quotes. {in_quotes}"
            )


def read_skill_to_set(reader: Reader) -> tuple[str, str]:
    """Return the skill that comes before a level, and a note if it is a new one."""
    world, start, length = reader.world, reader.index, reader.count_until(reader.at_number)
    known, is_quoted = known_skills(world), reader.peek().startswith('"')
    typed = reader.text("a skill", length)
    if typed.endswith((":", "=")) and not is_quoted:
        raise Refusal(f"Leave out the '{typed[-1]}': a name and its number go as in `climbing 3`.")
    skill = skill_named(world, typed)
    if skill not in known and not is_quoted:
        reader.index = start
        own = {name: name for name in _own_skills(reader)}
        if fold(skill) not in NOT_SKILLS and reader.words_fitting(own) == length:
            skill = reader.match("a skill", own) or skill
            reader.record(start, quoted(skill))
        reader.index = start + length
        if skill not in known:
            _refuse_a_mistake(world, skill, known)
    return skill, new_skill_note(skill, known)
