"""Places, and the distances between places and figures."""

from actioncount import limits
from actioncount.campaign.play import Play, World
from actioncount.campaign.state import Figure, Place
from actioncount.errors import Refusal
from actioncount.text import fold, listing, quoted

SAME_PLACE_HEXES = 1


def range_key(first: int, second: int) -> str:
    return f"{min(first, second)}-{max(first, second)}"


def range_ends(key: str) -> list[int]:
    return [int(end) for end in key.split("-")]


def distance(world: World, first: Figure | Place, second: Figure | Place) -> float | None:
    """A range given for a figure beats one given for its place."""
    here, there = world.place_of(first), world.place_of(second)
    for near, far in ((first, second), (first, there), (here, second), (here, there)):
        if near and far and (hexes := world.scene.ranges.get(range_key(near.id, far.id))):
            return hexes
    return SAME_PLACE_HEXES if here and here is there else None


def ask_for_range(world: World, first: Figure | Place, second: Figure | Place) -> Refusal:
    ends = " ".join(quoted((world.place_of(end) or end).name) for end in (first, second))
    return Refusal(f"No range from {first.name} to {second.name}: give it with `range {ends} 25`.")


def required_distance(world: World, first: Figure | Place, second: Figure | Place) -> float:
    if (hexes := distance(world, first, second)) is None:
        raise ask_for_range(world, first, second)
    return hexes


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


def relocate(play: Play, figure: Figure, place: int | None) -> None:
    """Move a figure. Ranges that were given for it by name no longer hold."""
    moved = figure.here.place not in (None, place)
    figure.here.place = place
    stale = [key for key in play.scene.ranges if moved and figure.id in range_ends(key)]
    for key in stale:
        del play.scene.ranges[key]
    if stale:
        others = (
            play.named(end).name for key in stale for end in range_ends(key) if end != figure.id
        )
        play.log("setup", f"{figure.name} moved: range to {listing(others)} forgotten", figure)


def give_ranges(
    play: Play, pairs: list[tuple[Figure | Place, Figure | Place]], hexes: float
) -> None:
    given = {range_key(first.id, second.id) for first, second in pairs}
    play.scene.ranges |= dict.fromkeys(given, hexes)
    for figure in play.figures:
        for aim in filter(None, [figure.here.attempt, *(task.shot for task in figure.here.tasks)]):
            target = play.state.figures[aim.target]
            ends = [
                (a, b)
                for a in (figure.id, figure.here.place)
                for b in (target.id, target.here.place)
            ]
            if any(range_key(a, b) in given for a, b in ends if a and b):
                aim.context.hexes = None
