"""Verbs for the roster and for scenes."""

import re
from collections.abc import Callable, Sequence

from actioncount import limits
from actioncount.campaign import company, groups, roster, scenes, sheet
from actioncount.campaign.entry import PARTY, EventKind
from actioncount.campaign.knowledge import to_party
from actioncount.campaign.play import Play
from actioncount.campaign.state import Figure, Place, Role
from actioncount.campaign.system import system_of
from actioncount.commands.parser.args import Args
from actioncount.commands.parser.reader import Reader, Unfinished
from actioncount.commands.parser.verb import Slot, Topic, anything_left
from actioncount.commands.parser.words import Name
from actioncount.commands.shared import edits, who
from actioncount.commands.shared.edits import Edit
from actioncount.commands.shared.naming import directory_for
from actioncount.commands.shared.who import GROUP, NAMES, names
from actioncount.errors import Refusal
from actioncount.rules.cells import read_whole
from actioncount.text import count, fold, quoted

ROSTER = Topic("Roster and scenes")
Removal = Callable[[Play], None]


def at_how_many(reader: Reader) -> bool:
    spaced = reader.peek() in ("x", "×") and reader.at_number(1)
    return spaced or bool(re.fullmatch(r"[x×]\d+|\d+[x×]", reader.peek()))


def read_how_many(reader: Reader, most: int = limits.FIGURES_IN_SCENE) -> int:
    reader.skip("x", "×")
    digits = fold(reader.take("a number").text).strip("x×")
    return read_whole(digits, "The number to add", 1, most)


def _read_thing(reader: Reader) -> Figure | Place | None:
    """Return None for the scene."""
    if reader.skip("scene"):
        return None
    reader.offers.append((reader.index, ["scene"]))
    if reader.peek(2) and reader.skip("place"):
        return who.read_place(reader)
    return who.read_figure_or_place(reader)


def _refuse_empty_place(reader: Reader) -> None:
    """A place's name alone means those who are at it."""
    reading = directory_for(reader).reading(reader)
    if reading and not any(each.members for each in reading.referents):
        place = roster.names_in_use(reader.world).get(fold(reading.referents[0].name))
        if isinstance(place, Place):
            line = f"remove place {quoted(place.name)}"
            raise Refusal(f"Nobody is at {place.name}: `{line}` removes the place itself.")


def _read_doomed(reader: Reader) -> Removal:
    if not (is_place := reader.peek(1) and reader.skip("place")):
        _refuse_empty_place(reader)
    doomed: list[Figure | Place] = (
        [who.read_place(reader)] if is_place else [*who.read_names(reader)]
    )

    def remove(play: Play) -> None:
        play.log(EventKind.SETUP, f"Removed {names(doomed)}", *doomed)
        roster.remove(play, doomed)

    return remove


def _read_renamed(reader: Reader) -> str:
    if reader.peek(1):
        reader.skip("to")
    return roster.check_name(reader.text("the new name"))


def _read_scene(reader: Reader) -> str:
    name = reader.text("a scene's name")
    return roster.check_name(f"Scene {name}" if name.isdigit() else name)


def _has_scene(reader: Reader) -> bool:
    reader.offers.append((reader.index, [Name(name) for name in reader.world.state.paused]))
    return anything_left(reader)


NEW_NAME = Slot("NAME", who.read_new_name)
HOW_MANY = Slot(
    "xN",
    read_how_many,
    "that many, numbered",
    fits=at_how_many,
    label="How many",
)
_THING = Slot("WHO|PLACE|scene", _read_thing, label="What to rename")
_SHOWN = Slot("WHO|PLACE", who.read_figures_or_places, label="Who or where")
_RENAMED = Slot("NAME", _read_renamed, label="New name")
_SCENE = Slot("NAME", _read_scene, fits=_has_scene)


def add_figures(play: Play, args: Args, role: Role, options: Sequence[Slot[Edit]]) -> None:
    name, how_many = args[NEW_NAME], args.get(HOW_MANY)
    figures = roster.enlist(
        play, roster.numbered_names(play, name, how_many) if how_many else [name], role
    )
    changes = edits.apply(play, figures, args.all(*options))
    told = {PARTY: f"The party gains {names(figures)}"} if figures[0].is_pc else None
    play.log(
        EventKind.SETUP,
        f"Added {names(figures)}{': ' if changes else ''}{changes}",
        *figures,
        told=told,
    )


def character_verbs(
    options: Sequence[Slot[Edit]], removal: Slot[Edit], add: Sequence[str], set_: Sequence[str]
) -> Topic:
    """Declare `add` and `set`, with one system's options and examples."""
    topic = Topic(ROSTER.name)

    @topic.verb(
        "add",
        "Add a character, or several alike",
        NEW_NAME,
        options=(HOW_MANY, *options),
        examples=add,
    )
    def _add(play: Play, args: Args) -> None:
        add_figures(play, args, "npc", options)

    @topic.verb(
        "set", "Change a character or a group", GROUP, options=(*options, removal), examples=set_
    )
    def _set(play: Play, args: Args) -> None:
        if not (wanted := args.all(*options, removal)):
            raise Unfinished("something to change")
        play.log(
            EventKind.SETUP,
            f"{names(args[GROUP])}: {edits.apply(play, args[GROUP], wanted)}",
            *args[GROUP],
        )

    return topic


@ROSTER.verb(
    "show",
    "Show a character's sheet, or a place",
    _SHOWN,
    examples=["show mara", "show guards"],
    question=True,
    previewed=False,
)
def _show(play: Play, args: Args) -> None:
    figures = [each for each in args[_SHOWN] if isinstance(each, Figure)]
    if figures[1:] and (summary := system_of(play).group_summary(play, figures)):
        play.remarks += [*summary, ""]
    for thing in args[_SHOWN]:
        if isinstance(thing, Place):
            heading, sections = f"{thing.name} · place", system_of(play).place_sections(play, thing)
        else:
            heading, sections = sheet.heading(thing), sheet.sections(play, thing)
        play.remarks += [heading, *sheet.sections_text(sections)]
    facts = [sheet.facts(play, each) for each in figures]
    if facts:
        play.fields |= {"characters": facts} if len(args[_SHOWN]) > 1 else {"character": facts[0]}


@ROSTER.verb(
    "down", "Take someone out of the action", NAMES, examples=["down guard1", "down guard1-3"]
)
def _down(play: Play, args: Args) -> None:
    if not (standing := [figure for figure in args[NAMES] if not figure.down]):
        raise Refusal(f"{names(args[NAMES])}: down already. `up` brings someone back.")
    roster.take_down(play, [(figure, f"{figure.name} is down") for figure in standing])


@ROSTER.verb("up", "Bring someone back into the action", NAMES, examples=["up guard4"])
def _up(play: Play, args: Args) -> None:
    if not (fallen := [figure for figure in args[NAMES] if figure.down]):
        raise Refusal(f"{names(args[NAMES])}: not down, so there is nothing to do.")
    for figure in fallen:
        if figure.is_dead:
            raise Refusal(
                f"{figure.name} is dead: `undo`, or `heal {quoted(figure.name)}`, overrules that."
            )
    roster.raise_up(play, fallen)


@ROSTER.verb(
    "rename",
    "Rename a character, a place or the scene",
    _THING,
    _RENAMED,
    examples=['rename guard2 "Sergeant Voss"', "rename scene North Gate"],
)
def _rename(play: Play, args: Args) -> None:
    thing, name = args[_THING], args[_RENAMED]
    if thing is None:
        scenes.rename(play, name)
        return
    roster.claim_names(play, [name], renamed=thing)
    text = f"{thing.name} is now {name}"
    play.log(
        EventKind.SETUP,
        text,
        thing,
        told=to_party(thing, text) if isinstance(thing, Figure) else None,
    )
    thing.name = name
    at_it = (figure for figure in play.figures if thing in (figure, play.place_of(figure)))
    groups.refuse_shadows(play, at_it)


def removal_verb(
    read_other: Callable[[Reader], Removal | None], usage: str, examples: Sequence[str]
) -> Topic:
    """Declare `remove`. `read_other` reads what else the system can remove, as in `usage`."""
    topic = Topic(ROSTER.name)
    doomed = Slot(
        f"WHO...|place PLACE{usage}",
        lambda reader: read_other(reader) or _read_doomed(reader),
        label="Who or what",
    )

    @topic.verb(
        "remove", "Remove characters from the campaign, or a place", doomed, examples=examples
    )
    def _remove(play: Play, args: Args) -> None:
        args[doomed](play)

    return topic


@ROSTER.verb(
    "scene",
    "Start a scene or return to a paused one; alone, list them",
    _SCENE,
    examples=["scene Rooftop", "scene"],
)
def _scene(play: Play, args: Args) -> None:
    paused = list(play.state.paused)
    if (name := args.get(_SCENE)) is None:
        play.only_looking = True
        play.remarks.append(f"In play: {play.scene.name}. {count(len(paused), 'scene')} paused.")
        for each in paused:
            left = [absent.figure for absent in company.left_in(play, each)]
            play.remarks.append(f"{each} (left there: {names(left)})" if left else each)
        return
    scenes.enter(play, name)
    play.events[0].text += who.slip_note(name, paused, "scene")
