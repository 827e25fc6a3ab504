"""Named places, and putting figures at them."""

from actioncount import limits
from actioncount.campaign.entry import EventKind
from actioncount.campaign.phoenix import ranges
from actioncount.campaign.play import Play, World
from actioncount.campaign.state import Figure, Place
from actioncount.errors import Refusal
from actioncount.rules.phoenix.catalog import BACKGROUND, BARRIER, MOVE, VISIBILITY, WALL
from actioncount.rules.tables import Row
from actioncount.text import fold, listing


def place_named(play: Play, name: str) -> Place:
    """Return the scene's place of that name, making it if there is none."""
    for place in play.scene.places.values():
        if fold(place.name) == fold(name):
            return place
    for figure in play.figures:
        if fold(figure.name) == fold(name):
            raise Refusal(f"{figure.name} is on the roster: give the place a name of its own.")
    if len(play.scene.places) >= limits.FIGURES_IN_SCENE:
        raise Refusal(f"A scene holds at most {limits.FIGURES_IN_SCENE:,} places.")
    place = Place(play.new_id(), name)
    play.scene.places[place.id] = place
    return place


def arrive(world: World, figure: Figure, place: int | None) -> list[int]:
    """Put a figure at a place. If that is a change, ranges given for it by name no longer hold.

    Return the far ends of those that had served until now.
    """
    here = figure.here
    moved = here.place not in (None, place) or here.walked > here.arrived
    own = [key for key in world.scene.ranges if moved and figure.id in ranges.range_ends(key)]
    serving = [key for key in own if ranges.stored(world, key).holds]
    for key in own:
        del world.scene.ranges[key]
    here.place, here.outside, here.arrived = place, False, here.walked
    ends = (end for key in serving for end in ranges.range_ends(key))
    return [end for end in ends if end not in (figure.id, place)]


def relocate(play: Play, figure: Figure, place: int | None) -> None:
    if lost := arrive(play, figure, place):
        others = listing(play.named(end).name for end in lost)
        play.log(EventKind.SETUP, f"{figure.name} moved: range to {others} forgotten", figure)


def valued(row: Row, name: str = "") -> str:
    part = row.part()
    return f"{name or row.name} {'~' if part.estimate else ''}{part.value:+}"


def features(world: World, place: Place) -> list[str]:
    """List all that a place has been given, with the figures."""
    book, words = world.book, [str(place.area)] if place.area else []
    if place.wall:
        barrier = book[WALL][place.wall].cells["sound"]
        words.append(valued(book[BARRIER][barrier], place.wall) if barrier else place.wall)
    for table, names in (
        (BARRIER, place.barriers),
        (BACKGROUND, place.backgrounds),
        (VISIBILITY, place.light),
    ):
        words += [valued(book[table][name]) for name in names]
    words += [f"{name} +{book[MOVE][name].whole('actions')} a hex" for name in place.ground]
    words += [f"{value:+} on {sense}" for sense, value in place.modifiers.items()]
    return [*words, "high"] if place.high else words
