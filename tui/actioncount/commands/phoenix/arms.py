"""Handing out weapons: with `arm`, or as a word of `add` and `set`."""

from actioncount.campaign.entry import EventKind
from actioncount.campaign.phoenix.fire import weapons
from actioncount.campaign.play import Play
from actioncount.commands.parser.args import Args
from actioncount.commands.parser.reader import Reader
from actioncount.commands.parser.verb import Slot, Topic, flag, keyword
from actioncount.commands.parser.words import words_of
from actioncount.commands.shared.edits import Edit
from actioncount.commands.shared.slots import known_skills, read_row
from actioncount.commands.shared.who import GROUP, names
from actioncount.rules.phoenix.catalog import WEAPON

ARMS = Topic("Shots and wounds")


def _read_weapon(reader: Reader) -> str:
    return read_row(reader, WEAPON, "a weapon")


def _at_weapon(reader: Reader) -> bool:
    """Among skills and options, a weapon starts with one of its words, or with its model number."""
    weapons_known = reader.world.book[WEAPON].by_phrase
    reader.offers.append((reader.index, weapons_known))
    ahead = (1 + (reader.peek(1) in ("the", "a", "an"))) if reader.peek() == "with" else 0
    if not (typed := reader.phrase_at(reader.index + ahead)[0]) or reader.at_number(ahead):
        return False
    skill = " ".join(map(reader.peek, range(reader.count_until(reader.at_number))))
    if reader.at_lead(ahead) or skill.lstrip('"') in known_skills(reader.world):
        return False
    is_model = any(map(str.isdigit, typed[0]))
    return any(
        word == typed[0] or (is_model and word.startswith(typed[0]))
        for name in weapons_known
        for word in words_of(name)
    )


def _read_weapon_option(reader: Reader) -> Edit:
    arms = weapons.loaded(reader.world, _read_weapon(reader), reader.skip("silenced"))
    return Edit(weapons.arms_text(arms), lambda play, f: weapons.hand_over(play, f, arms))


WEAPON_OPTION = Slot(
    "WEAPON [silenced]", _read_weapon_option, "a loaded weapon, as for `arm`", fits=_at_weapon
)
_WEAPON = Slot("WEAPON", _read_weapon)
_SILENCED = flag("silenced", "for a pistol or a sub-machinegun")
_ROUNDS = keyword("rounds N", "by default, full", lambda reader: reader.whole("the rounds", 0, 999))


@ARMS.verb(
    "arm",
    "Give someone a loaded weapon",
    GROUP,
    _WEAPON,
    options=[_SILENCED, _ROUNDS],
    examples=["arm donovan m16a2", "arm josey walther p1 silenced", "arm guards akm rounds 12"],
)
def _arm(play: Play, args: Args) -> None:
    arms = weapons.loaded(play, args[_WEAPON], _SILENCED in args, args.get(_ROUNDS))
    for figure in args[GROUP]:
        weapons.hand_over(play, figure, arms)
    kit = weapons.arms_text(arms)
    told = {figure.id: f"{figure.name}: {kit}" for figure in args[GROUP] if figure.is_pc}
    play.log(EventKind.SETUP, f"{names(args[GROUP])}: {kit}", *args[GROUP], told=told)
