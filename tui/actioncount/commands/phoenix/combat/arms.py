"""Putting a weapon in someone's hands: `arm`, `draw` and `reload`."""

from typing import Any

from msgspec.structs import replace

from actioncount.campaign import tasks
from actioncount.campaign.entry import EventKind
from actioncount.campaign.mechanics import mechanics_of
from actioncount.campaign.phoenix import movement
from actioncount.campaign.phoenix.kit import weapons
from actioncount.campaign.play import Play, World
from actioncount.campaign.records.kit import Arms
from actioncount.campaign.state import Figure
from actioncount.commands.parser.args import Args
from actioncount.commands.parser.reader import Reader
from actioncount.commands.parser.verb import (
    Constant,
    Read,
    Seated,
    Slot,
    Topic,
    choice,
    flag,
    keyword,
    leads_of,
)
from actioncount.commands.phoenix.combat import names
from actioncount.commands.shared import who
from actioncount.commands.shared.edits import Edit
from actioncount.commands.shared.who import GROUP, NAMES
from actioncount.errors import Refusal
from actioncount.rules.phoenix.armoury import HANDGUNS, KNIFE

ARMS = Topic("Weapons and kit")
MAGAZINES = ("magazines", "magazine", "mags", "mag")


def at_magazines(reader: Reader) -> bool:
    return reader.at_number() and reader.peek(1) in MAGAZINES


def _read_rounds(reader: Reader) -> int:
    return reader.whole("the rounds", 0, 999)


def _read_count(reader: Reader) -> int:
    return reader.whole("the magazines", 0, weapons.MOST_MAGAZINES)


def read_magazines(reader: Reader) -> int:
    number = _read_count(reader)
    reader.skip(*MAGAZINES)
    return number


_LOAD = Slot(
    "AMMO", names.read_load, "such as ap, jhp or slug", fits=names.at_load, label="Ammunition"
)
_SILENCED = flag("silenced", "for a pistol or a sub-machinegun")
_ROUNDS = keyword("rounds N", "by default, full", _read_rounds, label="Rounds loaded")
_SPARE = Slot(
    "magazines N",
    read_magazines,
    "spare ones; with none given, reloads are unlimited",
    leads=lambda _: {"magazines": _read_count},
    fits=at_magazines,
    label="Spare magazines",
)
_STATE = (_LOAD, _SILENCED, _ROUNDS, _SPARE)


def _arms_of(world: World, name: str, args: Args) -> Arms:
    arms = weapons.loaded(world, name, _SILENCED in args, args.get(_ROUNDS))
    weapon = weapons.model(world, name)
    if _SPARE in args and weapon.table is KNIFE:
        raise Refusal(f"A {name} has no magazines.")
    load = weapons.load_named(weapon, args[_LOAD]) if _LOAD in args else ""
    return replace(arms, load=load, magazines=args.get(_SPARE))


def _spelled_out(reader: Reader) -> tuple[Slot[Any], Read[Any]] | None:
    """Return the option of `arm` that comes next, and how to read what is left of it."""
    for option in _STATE:
        if option.read and option.fits and option.fits(reader):
            return option, option.read
    word = MAGAZINES[0] if reader.peek() in MAGAZINES else reader.peek()
    found = leads_of(_STATE, reader.world).get(word)
    # With no number after it, a word such as "rounds" is left for whatever is read next.
    if found and (isinstance(found[1], Constant) or reader.at_number(1)):
        reader.index += 1
        return found
    return None


def read_state(reader: Reader, name: str) -> Arms:
    """Read what follows a weapon's name among other things, so no word may be shortened."""
    args = Args()
    while not reader.words[reader.index - 1].comma and (found := _spelled_out(reader)):
        option, read = found
        args.add(option, read(reader))
    return _arms_of(reader.world, name, args)


def _read_weapon_option(reader: Reader) -> Edit:
    arms = read_state(reader, names.read_weapon(reader))
    is_plain = arms == weapons.loaded(reader.world, arms.weapon)
    return Edit(
        weapons.arms_text(reader.world, arms),
        lambda play, f: weapons.hand_over(play, f, arms, is_plain),
    )


WEAPON_OPTION = Slot(
    "WEAPON [AMMO] [silenced]",
    _read_weapon_option,
    "a loaded weapon, as for `arm`",
    fits=names.at_weapon,
)
_WEAPON = Slot("WEAPON", names.read_weapon)


def log_kit(play: Play, changes: list[tuple[Figure, str]]) -> None:
    """Log what each now has, and any Combat Actions that its weight has changed."""
    groups: dict[str, list[Figure]] = {}
    for figure, change in changes:
        before = figure.combat_actions
        note = mechanics_of(play).refresh(play, figure)
        text = change if figure.combat_actions == before else f"{change}; {note}"
        groups.setdefault(text, []).append(figure)
    for text, figures in groups.items():
        told = {figure.id: f"{figure.name}: {text}" for figure in figures if figure.is_pc}
        play.log(EventKind.SETUP, f"{who.names(figures)}: {text}", *figures, told=told)


@ARMS.verb(
    "arm",
    "Put a loaded weapon in someone's hands, in place of the one there",
    GROUP,
    _WEAPON,
    options=_STATE,
    examples=[
        "arm donovan m16a2 ap magazines 4",
        "arm josey walther p1 silenced",
        "arm guards akm rounds 12",
    ],
)
def _arm(play: Play, args: Args) -> None:
    arms, is_plain = _arms_of(play, args[_WEAPON], args), not any(each in args for each in _STATE)
    held = [(figure, weapons.hand_over(play, figure, arms, is_plain)) for figure in args[GROUP]]
    log_kit(play, [(figure, weapons.arms_text(play, arms)) for figure, arms in held])


def carried_weapons(world: World, figures: list[Figure]) -> names.Phrases:
    """Return them by name, and by their sort, such as "pistol". A stowed one wins a sort."""
    held = [arms for f in figures for arms in reversed([*f.stowed, *filter(None, [f.arms])])]
    models = [weapons.model(world, arms.weapon) for arms in held]
    sorts = {
        "pistol" if each.type in HANDGUNS else each.type.split()[-1]: each.name for each in models
    }
    return sorts | {each.name: each.name for each in models}


def _read_drawn(reader: Reader) -> str:
    reader.skip("my", "his", "her", "their")
    return names.read_weapon(reader, carried_weapons(reader.world, reader.args[GROUP]))


_DRAWN = Slot("WEAPON", _read_drawn, "one that is carried, by its name or its sort")


@ARMS.verb(
    "draw",
    "Queue a change of weapons, at table 7B's cost",
    GROUP,
    _DRAWN,
    examples=["draw josey pistol", "draw josey m1911a1"],
    seated=Seated(["draw pistol", "draw knife"]),
)
def _draw(play: Play, args: Args) -> None:
    for figure in who.able(args[GROUP]):
        later = movement.after_queue(play, figure)
        tasks.enqueue(
            play, figure, weapons.drawing(later, later.state.figures[figure.id], args[_DRAWN])
        )


_NEW_LOAD = choice("AMMO", "to change to, such as ap or slug", names.loads, label="Ammunition")


@ARMS.verb(
    "reload",
    "Queue a reload at the weapon's cost",
    NAMES,
    options=[_NEW_LOAD],
    examples=["reload josey", "reload josey ap"],
    seated=Seated(["reload", "reload ap"], [_NEW_LOAD]),
)
def _reload(play: Play, args: Args) -> None:
    for figure in who.able(args[NAMES]):
        later = movement.after_queue(play, figure)
        then = later.state.figures[figure.id]
        tasks.enqueue(play, figure, weapons.reloading(later, then, args.get(_NEW_LOAD)))
