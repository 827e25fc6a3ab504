"""The names that stand for several characters: sides, places and plurals."""

from collections.abc import Iterable
from functools import lru_cache

from actioncount import limits
from actioncount.campaign.play import World
from actioncount.campaign.state import OPPOSITION_SIDE, PARTY_SIDE, Figure
from actioncount.errors import Refusal
from actioncount.text import fold, plural, split_number

_EVERYONE = ("everyone", "everybody")
_KEYWORDS = ("scene", "place")
"""`rename` and `remove` read these where they would read a name."""

Groups = dict[str, list[Figure]]


@lru_cache(maxsize=2 * limits.FIGURES_IN_SCENE)
def _plurals(name: str) -> tuple[str, ...]:
    """Return a numbered name's plural, then its stem with a bare s: sentries, sentrys."""
    stem, number = split_number(fold(name))
    stem = stem.rstrip("- ")
    return (plural(stem), f"{stem}s") if number else ()


def _own_groups(world: World, figure: Figure) -> list[str]:
    place = world.place_of(figure)
    return [*([fold(place.name)] if place else []), fold(figure.side), *_plurals(figure.name)[:1]]


def named_groups(world: World) -> Groups:
    """Return the groups that have members. Targets are left out of those that have characters."""
    groups: Groups = {}
    props: Groups = {}
    for figure in world.figures:
        if figure.role == "target":
            for name in _plurals(figure.name)[:1]:
                props.setdefault(name, []).append(figure)
        else:
            for name in dict.fromkeys(_own_groups(world, figure)):
                groups.setdefault(name, []).append(figure)
    return props | groups


def spelled_groups(world: World, named: Groups) -> Groups:
    """Return the other groups, which answer only to their whole name.

    The empty ones are here so that `hut`, with nobody in it, is never taken for Hutchins.
    """
    empty = (PARTY_SIDE, OPPOSITION_SIDE, *(fold(p.name) for p in world.scene.places.values()))
    characters = [figure for figure in world.figures if figure.role != "target"]
    groups: Groups = {name: [] for name in empty} | dict.fromkeys(_EVERYONE, characters)
    for proper, bare in filter(None, {_plurals(figure.name) for figure in world.figures}):
        groups[bare] = named[proper]
    return {name: members for name, members in groups.items() if name not in named}


def refuse_shadows(world: World, changed: Iterable[Figure]) -> None:
    """Refuse a change that leaves one word naming both a character and a group."""
    named = named_groups(world)
    groups = named.keys() | spelled_groups(world, named).keys()
    names = {fold(figure.name): figure for figure in world.figures}
    for figure in changed:
        if fold(figure.name) in _KEYWORDS:
            raise Refusal(f"'{figure.name}' is a word of the commands: pick another name.")
        for word in (fold(figure.name), *_own_groups(world, figure), *_plurals(figure.name)):
            if word in groups and word in names:
                raise Refusal(
                    f"'{names[word].name}' would name both a character and a group: "
                    "give one of them another name."
                )
