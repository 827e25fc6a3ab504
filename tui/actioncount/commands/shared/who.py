"""Slots that name figures and places: one, or a group."""

from collections.abc import Sequence
from functools import partial
from typing import TypeVar

from actioncount import limits
from actioncount.campaign.play import World
from actioncount.campaign.roster import check_name
from actioncount.campaign.state import Figure, Place
from actioncount.commands.parser.reader import Reader
from actioncount.commands.parser.verb import Slot
from actioncount.commands.parser.words import Name
from actioncount.commands.shared.naming import Directory, Referent, directory_for
from actioncount.errors import Refusal
from actioncount.text import fold, listing, nearest, roll_call, split_number

Thing = TypeVar("Thing", bound=Figure | Place)


def names(things: Sequence[Figure | Place]) -> str:
    return roll_call([thing.name for thing in things])


def figures_by_name(world: World) -> dict[str, Figure]:
    return {Name(figure.name): figure for figure in world.figures}


def read_referent(
    reader: Reader, directory: Directory, *, before_text: bool = False, more_follows: bool = False
) -> Referent:
    advice = "" if reader.world.state.figures else "`add` someone first."
    what = "someone you know of" if reader.world.actor else "a name on the roster"
    return directory.read(reader, what, advice, before_text=before_text, more_follows=more_follows)


def _read_located(reader: Reader, directory: Directory) -> Referent:
    advice = "`add` makes a character, and `place` a place."
    return directory.read(reader, "a character or a place", advice)


def _skip_joiner(reader: Reader) -> bool:
    """Say whether a comma or "and" carries a list on."""
    after_comma = reader.words[reader.index - 1].comma and not reader.done
    return reader.skip("and") or after_comma


def figures_in(referents: Sequence[Referent]) -> list[Figure]:
    members = (member for each in referents for member in each.members)
    return list({each.id: each for each in members if isinstance(each, Figure)}.values())


def _read_list(
    reader: Reader, directory: Directory, *, before_text: bool = False, more_follows: bool = False
) -> list[Referent]:
    def read() -> Referent:
        return read_referent(reader, directory, before_text=before_text, more_follows=more_follows)

    found = [read()]
    while _skip_joiner(reader):
        reading = directory.reading(reader, before_text=True) if before_text else None
        if reading and not reading.spelled_out and not reader.peek()[-1:].isdigit():
            # In `do mara, get down 2`, "get" is not Getty.
            raise Refusal(
                f"'{reader.peek()}' could be {reading.referents[0].name} or the start of the text: "
                "spell the name out, or leave out the comma or `and` before it."
            )
        found.append(read())
    return found


def at_exception(reader: Reader, directory: Directory) -> bool:
    """Say whether "except", or "but" and a name, comes next."""
    return reader.peek() == "except" or (
        reader.peek() == "but" and bool(directory.reading(reader, 1))
    )


def less_exceptions(
    reader: Reader, directory: Directory, group: list[Figure], before_text: bool = False
) -> list[Figure]:
    """Read on through "except Ivo", if that comes next, and return who is left."""
    if not at_exception(reader, directory):
        return group
    reader.take("except")
    reader.skip("for")
    excepted = {f.id for f in figures_in(_read_list(reader, directory, before_text=before_text))}
    if not (left := [figure for figure in group if figure.id not in excepted]):
        raise Refusal("That leaves nobody.")
    return left


def read_group(reader: Reader, before_text: bool = False) -> list[Figure]:
    """Read names or groups joined by commas or "and"."""
    directory = directory_for(reader)
    group = figures_in(_read_list(reader, directory, before_text=before_text))
    return less_exceptions(reader, directory, group, before_text)


def read_names(reader: Reader) -> list[Figure]:
    """Read names or groups up to the next option; commas may be left out."""
    directory = directory_for(reader)
    found = _read_list(reader, directory, more_follows=True)
    while not (
        reader.done or reader.at_lead() or reader.at_number() or at_exception(reader, directory)
    ):
        if reader.words_fitting(reader.leads):
            if not (reading := directory.reading(reader)):
                break
            if not reading.spelled_out:
                raise Refusal(f"'{reader.peek()}' could be a name or an option: type more of it.")
        found += _read_list(reader, directory, more_follows=True)
    return less_exceptions(reader, directory, figures_in(found))


def read_figures_or_places(reader: Reader) -> list[Figure | Place]:
    """As `read_group`, but a place's name means the place itself."""
    directory = directory_for(reader, places=True)
    found = [*_read_located(reader, directory).members]
    while _skip_joiner(reader):
        found += _read_located(reader, directory).members
    return list({thing.id: thing for thing in found}.values())


def read_place(reader: Reader) -> Place:
    found = directory_for(reader, figures=False, places=True).read(reader, "a place", "")
    return reader.world.scene.places[found.members[0].id]


def _only(reader: Reader, things: Sequence[Thing]) -> Thing:
    if len(things) > 1:
        choices = listing((thing.name for thing in things), "or", most=6)
        raise Refusal(f"`{reader.verb}` takes one there: name {choices}.")
    return things[0]


def read_figure(reader: Reader) -> Figure:
    """A group serves if it has one member, or only one who is still up."""
    group = figures_in([read_referent(reader, directory_for(reader))])
    return _only(reader, [figure for figure in group if not figure.down] or group)


def read_figure_or_place(reader: Reader) -> Figure | Place:
    """Read one name that is followed by free text."""
    directory = directory_for(reader, places=True)
    what = "a hex, or someone you know of" if reader.world.actor else "a character or a place"
    found = directory.read(reader, what, "", before_text=True)
    return _only(reader, found.members)


def able(group: list[Figure]) -> list[Figure]:
    """Leave out a group's fallen. One who is named alone stays, to be refused by name."""
    return [figure for figure in group if figure.able] or group[:1]


def pairs(
    firsts: Sequence[Thing], seconds: Sequence[Thing], clash: str
) -> list[tuple[Thing, Thing]]:
    """Pair each of one group with each of another. `clash` says why one can't pair with itself."""
    if len(firsts) * len(seconds) > limits.PAIRS_IN_COMMAND:
        raise Refusal(f"That makes over {limits.PAIRS_IN_COMMAND:,} pairs: name smaller groups.")
    if not (found := [(a, b) for a in firsts for b in seconds if a is not b]):
        raise Refusal(f"{firsts[0].name} {clash}.")
    return found


def read_new_name(reader: Reader, what: str = "a name") -> str:
    return check_name(reader.take(what).text)


def read_name_or_new(reader: Reader, what: str, known: list[str]) -> str:
    """Read a known name typed in full, or else a new one: "gate" is not the gatehouse."""
    phrases: dict[str, str] = {Name(name): name for name in known}
    found = reader.match(what, phrases, exact=True)
    if not found and reader.peek(1) and reader.skip("the"):
        found = reader.match(what, phrases, exact=True)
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
    guess = nearest(name, [other for other in known if _is_slip(fold(name), fold(other))], 0)
    return f" (a new {kind}: did you mean {guess}?)" if guess else ""


TARGET = Slot("TARGET", read_figure)
GROUP = Slot("WHO", read_group)
GROUP_BEFORE_TEXT = Slot("WHO", partial(read_group, before_text=True))
TARGETS = Slot("TARGET", read_group)
NAMES = Slot("WHO...", read_names)
