"""What `reveal` does with the map, or with a place on it."""

from actioncount.campaign.phoenix.map import ground
from actioncount.campaign.phoenix.outlook import exploring
from actioncount.campaign.play import Play
from actioncount.commands.parser.reader import Reader
from actioncount.commands.parser.words import Name
from actioncount.commands.shared import who
from actioncount.commands.shared.naming import directory_for
from actioncount.commands.shared.talk import Revelation
from actioncount.errors import Refusal
from actioncount.geometry.areas import rectangle
from actioncount.text import fold


def _reveal_map(play: Play) -> None:
    """The plan's edges come from what it shows, or they would point to a figure or a marker."""
    places = filter(exploring.is_visible, play.scene.places.values())
    if not (corners := ground.corners_drawn(play, places)):
        raise Refusal("This scene has no walls, lamps or ground on a map to give a plan of.")
    columns, rows = zip(*corners, strict=True)
    area = rectangle((min(columns) - 1, min(rows) - 1), (max(columns) + 1, max(rows) + 1))
    exploring.hand_over(play, area)
    for figure in play.party:
        figure.here.last_hex_known = play.terrain.last_hex


def read_plan(reader: Reader) -> Revelation | None:
    """Return None, having read nothing, for anything else. A place off the map is a group."""
    world, ahead = reader.world, int(reader.peek() == "the")
    mapped = [place for place in world.scene.places.values() if place.area]
    reader.offers.append((reader.index, ["map", *(Name(place.name) for place in mapped)]))
    if reader.peek(ahead) == "map" and not any(fold(f.name) == "map" for f in world.figures):
        reader.index += ahead + 1
        return _reveal_map
    directory = directory_for(reader, places=True)
    reading = directory.reading(reader) or directory.reading(reader, ahead)
    if not reading or not all(
        each.members[:1] and each.members[0] in mapped for each in reading.referents
    ):
        return None
    place = who.read_place(reader)
    area = place.area
    return (lambda play: exploring.hand_over(play, area, place)) if area else None
