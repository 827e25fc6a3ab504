"""Adding, changing and removing walls, doors, windows and lamps."""

from itertools import pairwise

from msgspec.structs import replace

from actioncount.campaign.entry import EventKind
from actioncount.campaign.phoenix.map import sketching, walls
from actioncount.campaign.phoenix.map.walls import Piece
from actioncount.campaign.play import Play, World
from actioncount.campaign.records.terrain import Lamp, Opening, Terrain, Wall
from actioncount.errors import Refusal
from actioncount.geometry import hexes, openings, segments
from actioncount.geometry.areas import Area
from actioncount.geometry.hexes import Hex, Point
from actioncount.rules.phoenix.catalog import WALL

_REACH = 1.0
_OWN_REACH = 0.55
"""An opening this near to a hex's centre is that hex's own, and not its neighbour's."""


def _aim_point(at: Hex, side: int | None) -> Point:
    """Return the hex's centre, or a point at its edge on one side."""
    if side is None:
        return hexes.centre(at)
    return segments.point_along((hexes.centre(at), hexes.centre(hexes.travel(at, side, 2))), 0.25)


def add_wall(play: Play, corners: list[Hex], kind: str) -> None:
    points = tuple(map(hexes.corner, corners))
    play.sketch.outlines += pairwise(points)
    if any(first == second for first, second in pairwise(points)):
        raise Refusal("A wall needs two different hexes, as in `wall 5,0 to 5,9`.")
    others = (w for w in play.terrain.walls if w.points not in (points, points[::-1]))
    play.set_terrain(replace(play.terrain, walls=(*others, Wall(kind, points))))
    play.log(EventKind.SETUP, f"Wall, {kind}: {' to '.join(map(hexes.text, corners))}")


def _wall_near(play: Play, at: Hex) -> tuple[int, Piece]:
    found = next((each for each in walls.nearby(play, at, _REACH) if not each.run.opening), None)
    if found is None:
        raise Refusal(f"There is no wall within a hex of {hexes.text(at)}.")
    if found.run.wall is None:
        name = play.scene.places[found.run.place or 0].name
        raise Refusal(
            f"That is {name}'s own wall: `place` changes it, or takes it away with `no wall`."
        )
    play.sketch.outlines += pairwise(play.terrain.walls[found.run.wall].points)
    return found.run.wall, found


def change_wall(play: Play, at: Hex, kind: str | None) -> None:
    """Make the wall nearest to a hex another kind; with none, remove it."""
    index, found = _wall_near(play, at)
    old, name = play.terrain.walls, walls.piece_name(play, found, at)
    changed = (replace(old[index], kind=kind),) if kind else ()
    play.set_terrain(replace(play.terrain, walls=(*old[:index], *changed, *old[index + 1 :])))
    play.log(
        EventKind.SETUP, f"{name[0].upper()}{name[1:]} is now {kind}" if kind else f"Removed {name}"
    )


def change_all_walls(play: Play, kind: str) -> None:
    """Change those of an imported map's buildings, which the file gives no kind."""
    if not any(wall.roofed for wall in play.terrain.walls):
        raise Refusal("`all` changes an imported map's walls, and this map has none.")
    changed = tuple(
        replace(wall, kind=kind) if wall.roofed else wall for wall in play.terrain.walls
    )
    play.set_terrain(replace(play.terrain, walls=changed))
    play.log(EventKind.SETUP, f"The imported walls are now {kind}")


def opening_at(world: World, at: Hex, side: int | None = None) -> Piece | None:
    """Return the hex's own door or window, or else a neighbour's if no wall is nearer."""
    layout, point = walls.layout_of(world), _aim_point(at, side)
    near = [walls.piece(world, layout, number) for number in layout.index.near(point, _REACH)]
    for rank, found in enumerate(near):
        middle = segments.point_along(found.segment, 0.5)
        is_own = side is None and segments.length(point, middle) <= _OWN_REACH
        if found.run.opening and (is_own or not rank or found.hex == at):
            return found
    return None


def _cut_opening(play: Play, at: Hex, side: int | None, kind: str) -> Opening:
    layout, point = walls.layout_of(play), _aim_point(at, side)
    hosts = (layout.pieces[number] for number in layout.index.near(point, _REACH))
    if (host := next((each for each in hosts if not each[0].opening), None)) is None:
        raise Refusal(
            f"A {kind} goes in a wall, and there is none within a hex of {hexes.text(at)}."
        )
    number = 1 + max((opening.id for opening in play.terrain.openings), default=0)
    return Opening(
        number, kind, openings.span(host[0].points, host[1], hexes.centre(at)), hex=at, in_wall=True
    )


def set_opening(
    play: Play, at: Hex, side: int | None, kind: str | None, state: str | None, *, is_door: bool
) -> None:
    """Make a door or a window, or change the one that is there."""
    found = opening_at(play, at, side)
    if kind is None and found and bool(found.door) == is_door:
        kind = found.run.kind
    kind = kind or ("door" if is_door else "window")
    old = found.run.opening if found else None
    opening = replace(old, kind=kind) if old else _cut_opening(play, at, side, kind)
    if opening != old:
        others = (each for each in play.terrain.openings if each.id != opening.id)
        play.set_terrain(
            replace(play.terrain, openings=tuple(sorted((*others, opening), key=lambda o: o.id)))
        )
    if state or not is_door:
        set_door(play, opening.id, state or "shut")
    play.sketch.outlines.append(opening.ends)
    made = piece_of(play, opening.id)
    name = walls.piece_name(play, made) if made else kind
    play.log(EventKind.SETUP, f"{'Changed' if old else 'Added'} {name}")


def set_door(world: World, door: int, state: str) -> None:
    world.scene.doors.pop(door, None)
    if state != "shut":
        world.scene.doors[door] = "open" if state == "open" else "locked"


def piece_of(world: World, opening: int) -> Piece | None:
    """Return an opening as it stands; None if it has gone, or its wall has."""
    layout = walls.layout_of(world)
    number = layout.opening_numbers.get(opening)
    return None if number is None else walls.piece(world, layout, number)


def windows_to_doors(play: Play, state: str) -> None:
    """Map files mark an open door and a window alike, so only the referee knows which they are."""
    kinds, terrain = play.book[WALL], play.terrain
    if not (windows := {o.id for o in terrain.openings if kinds[o.kind].cells["sight"] != "door"}):
        raise Refusal("This map has no windows.")
    changed = tuple(replace(o, kind="door") if o.id in windows else o for o in terrain.openings)
    play.set_terrain(replace(terrain, openings=changed))
    for window in sorted(windows):
        set_door(play, window, state)
    play.log(EventKind.SETUP, f"Every window is now a door, {state}: {len(windows)} in all")


def remove_opening(play: Play, at: Hex) -> None:
    """Take out a door or a window, and leave wall in its place."""
    if not (found := opening_at(play, at)) or not (opening := found.run.opening):
        raise Refusal(f"There is no door or window at {hexes.text(at)}.")
    play.sketch.outlines.append(opening.ends)
    play.log(EventKind.SETUP, f"Removed {walls.piece_name(play, found)}")
    terrain = play.terrain
    beside = (each.run for each in walls.nearby(play, at, 2 * _REACH) if not each.run.opening)
    host = None if opening.in_wall else next(beside, None)
    filling = (Wall(host.kind, opening.ends, host.roofed),) if host else ()
    others = tuple(each for each in terrain.openings if each.id != opening.id)
    play.set_terrain(replace(terrain, walls=terrain.walls + filling, openings=others))


def set_lamp(play: Play, at: Hex, radius: int) -> None:
    others = (lamp for lamp in play.terrain.lamps if lamp.hex != at)
    play.set_terrain(replace(play.terrain, lamps=(*others, Lamp(at, radius))))
    sketching.outline(play, Area(at, radius=radius))
    play.log(EventKind.SETUP, f"Lamp at {hexes.text(at)}: good light to radius {radius}")


def remove_lamp(play: Play, at: Hex) -> None:
    lamps = play.terrain.lamps
    nearest = min(lamps, key=lambda lamp: hexes.distance(lamp.hex, at), default=None)
    if nearest is None or hexes.distance(nearest.hex, at) > _REACH:
        raise Refusal(f"There is no lamp within a hex of {hexes.text(at)}.")
    play.set_terrain(
        replace(play.terrain, lamps=tuple(lamp for lamp in lamps if lamp is not nearest))
    )
    play.log(EventKind.SETUP, f"Removed the lamp at {hexes.text(nearest.hex)}")


def remove_terrain(play: Play) -> None:
    if not play.scene.terrain:
        raise Refusal("This scene has no walls, doors or lamps to remove.")
    play.set_terrain(Terrain())
    play.log(EventKind.SETUP, "Removed the map's walls, doors, windows and lamps")
