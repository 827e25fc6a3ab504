"""Slots that name figures: one, or a group."""

import re
from functools import lru_cache

from actioncount import limits
from actioncount.campaign.play import World
from actioncount.campaign.roster import check_name
from actioncount.campaign.state import Figure, Place
from actioncount.commands.parser.language import Name
from actioncount.commands.parser.reader import Reader
from actioncount.commands.parser.verb import Slot
from actioncount.errors import Refusal
from actioncount.text import fold, listing, nearest, split_number

_RUN = re.compile(r"(\D+)(\d{1,9})-\D*(\d{1,9})", re.ASCII)
_WHO = "a name on the roster"


def figures_by_name(world: World) -> dict[str, Figure]:
    return {Name(figure.name): figure for figure in world.figures}


def places_by_name(world: World) -> dict[str, Place]:
    return {Name(place.name): place for place in world.scene.places.values()}


def _advice(world: World) -> str:
    return "" if world.state.figures else "`add` someone first."


def read_figure(reader: Reader) -> Figure:
    return reader.pick(_WHO, figures_by_name(reader.world), advice=_advice(reader.world))


def read_figure_or_place(reader: Reader) -> Figure | Place:
    things: dict[str, Figure | Place] = {
        **figures_by_name(reader.world),
        **places_by_name(reader.world),
    }
    advice = "`add` makes a character, and `place` a place."
    return reader.pick("a character or a place", things, advice=advice)


@lru_cache(maxsize=2 * limits.FIGURES_IN_SCENE)
def _group_names(name: str, side: str, place: str) -> list[Name]:
    stem, number = split_number(name)
    names = map(fold, (place, side, f"{stem}s" if number else ""))
    return [Name(name) for name in dict.fromkeys(names) if name]


def _groups(world: World) -> dict[str, list[Figure]]:
    """Places, sides, and the plural of a numbered name. Targets join no group."""
    groups: dict[str, list[Figure]] = {}
    for figure in world.figures:
        if figure.role != "target":
            place = world.place_of(figure)
            for name in _group_names(figure.name, figure.side, place.name if place else ""):
                groups.setdefault(name, []).append(figure)
    return groups


def _read_run(reader: Reader) -> list[Figure] | None:
    run = _RUN.fullmatch(reader.peek())
    if not run or any(fold(figure.name) == run[0] for figure in reader.world.figures):
        return None
    low, high = sorted((int(run[2]), int(run[3])))
    stems: dict[str, list[Figure]] = {}
    for figure in reader.world.figures:
        stem, number = split_number(figure.name)
        if number is not None and fold(stem).startswith(run[1]) and low <= number <= high:
            stems.setdefault(fold(stem), []).append(figure)
    if len(stems) > 1 and run[1] not in stems:
        raise Refusal(f"'{run[0]}' could be {listing(stems, 'or')}: type more of it.")
    reader.index += bool(stems)
    return stems.get(run[1]) or next(iter(stems.values()), None)


def _singles_and_groups(world: World) -> list[dict[str, list[Figure]]]:
    return [{name: [figure] for name, figure in figures_by_name(world).items()}, _groups(world)]


def _distinct(figures: list[Figure]) -> list[Figure]:
    return list({figure.id: figure for figure in figures}.values())


def _read_joined(reader: Reader, tiers: list[dict[str, list[Figure]]]) -> list[Figure]:
    figures: list[Figure] = []
    while True:
        figures += _read_run(reader) or reader.pick(_WHO, *tiers, advice=_advice(reader.world))
        after_comma = reader.words[reader.index - 1].comma and not reader.done
        if not (reader.skip("and") or after_comma):
            return figures


def read_group(reader: Reader) -> list[Figure]:
    """Read names or groups joined by commas or "and"."""
    return _distinct(_read_joined(reader, _singles_and_groups(reader.world)))


def read_names(reader: Reader) -> list[Figure]:
    """Read names or groups up to the next option; commas may be left out."""
    tiers = _singles_and_groups(reader.world)
    figures = _read_joined(reader, tiers)
    while not (reader.done or reader.at_lead() or reader.at_number()):
        if reader.words_fitting(reader.leads) and not any(map(reader.words_fitting, tiers)):
            break
        figures += _read_joined(reader, tiers)
    return _distinct(figures)


def able(group: list[Figure]) -> list[Figure]:
    """Leave out a group's fallen. One who is named alone stays, to be refused by name."""
    return [figure for figure in group if figure.able] or group[:1]


def read_new_name(reader: Reader, what: str = "a name") -> str:
    return check_name(reader.take(what).text)


def read_name_or_new(reader: Reader, what: str, known: list[str]) -> str:
    """Here a prefix makes a new name: "gate" must not put someone in the gatehouse."""
    names: dict[str, str] = {Name(name): name for name in known}
    found = reader.match(what, names, exact=True)
    if not found and reader.peek(1) and reader.skip("the"):
        found = reader.match(what, names, exact=True)
    return found or read_new_name(reader, what)


def _is_slip(new: str, known: str) -> bool:
    """Guard2 is no slip for Guard1, nor Police Identification for Vehicle Identification."""
    if split_number(new)[0] == split_number(known)[0]:
        return False
    (new_lead, _, new_end), (lead, _, end) = new.rpartition(" "), known.rpartition(" ")
    if new_end == end:
        return bool(nearest(new_lead, [lead], 0.75))
    return known.startswith(new) or bool(nearest(new, [known], 0.75))


def slip_note(name: str, known: list[str], kind: str) -> str:
    """Point out a new name that is close to a known one."""
    if any(fold(name) == fold(other) for other in known):
        return ""
    # In `add Big Jim driving 3`, the stray word would otherwise vanish into the skill's name.
    tails = (other for other in known if fold(name).endswith(f" {fold(other)}"))
    if not fold(name).endswith(" identification") and (tail := next(tails, None)):
        return f" (a new {kind}: did you mean {tail}? A name with spaces goes in quotes)"
    guess = nearest(name, [other for other in known if _is_slip(fold(name), fold(other))], 0)
    return f" (a new {kind}: did you mean {guess}?)" if guess else ""


ONE = Slot("WHO", read_figure)
TARGET = Slot("TARGET", read_figure)
GROUP = Slot("WHO", read_group)
NAMES = Slot("WHO...", read_names)
