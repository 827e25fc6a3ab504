"""Maps for tests: asking about one by typed lines, and drawing Universal VTT files."""

import json
import math
from itertools import pairwise

from actioncount.campaign.phoenix.map.going import Going
from actioncount.campaign.phoenix.map.walls import layout_of
from actioncount.geometry import hexes
from actioncount.geometry.hexes import text


def route(table, start, goal):
    """Return `odds move`'s result, or None if there is no route. Ann must be in the scene."""
    table.run(f"set ann at {text(start)}")
    result = table.session.execute(f"odds move ann to {text(goal)}")
    assert result.ok or "no route" in result.text, result.text
    return [tuple(at) for at in result.fields["route"]] if result.ok else None


def sees(table, first, second):
    """Ann and Bob must be in the scene."""
    lines = f"set ann at {text(first)}\nset bob at {text(second)}\nrange ann bob"
    return table.run(lines)["sight"]


def reachable(table, start, area, through_doors=True):
    """Return every hex of the area that can be walked to."""
    going, found = Going(table.session.world, []), [start]
    seen = {start}
    for at in found:
        for onward in hexes.neighbours(at):
            if onward in area and onward not in seen:
                toll = going.crossing(at, onward)
                if toll == 0 or (toll and through_doors):
                    seen.add(onward)
                    found.append(onward)
    return seen


def square_of(table, at, square=1):
    """Return where a hex's footing is on the imported drawing, in squares."""
    x, y = hexes.on_plane(layout_of(table.session.world).index.footing(at))
    return (x + 0.25) / square, (y + hexes.ROW_HEIGHT / 2) / square


def hex_of(x, y, square=1):
    return hexes.hex_at(hexes.from_plane(x * square - 0.25, y * square - hexes.ROW_HEIGHT / 2))


def _spots(points):
    return [{"x": x, "y": y} for x, y in points]


def box(left, top, right, bottom):
    return [(left, top), (right, top), (right, bottom), (left, bottom), (left, top)]


def circle(x, y, radius, pieces):
    turns = (math.tau * (n % pieces) / pieces for n in range(pieces + 1))
    return [(x + radius * math.cos(turn), y + radius * math.sin(turn)) for turn in turns]


def drawing(size=(12, 12), walls=(), doors=(), windows=(), objects=(), lights=(), origin=(0, 0)):
    portals = [(ends, True) for ends in doors] + [(ends, False) for ends in windows]
    return {
        "format": 0.3,
        "resolution": dict(zip(("map_origin", "map_size"), _spots([origin, size]), strict=True)),
        "line_of_sight": list(map(_spots, walls)),
        "objects_line_of_sight": list(map(_spots, objects)),
        "portals": [{"bounds": _spots(ends), "closed": closed} for ends, closed in portals],
        "lights": [{"position": {"x": x, "y": y}, "range": reach} for x, y, reach in lights],
        "image": "",
    }


def write(path, contents):
    path.write_text(json.dumps(contents))
    return path


class Dungeon:
    """Rooms and closets, joined by one-square corridors with corners and 0.75-square doors."""

    PLOT = 7

    def __init__(self, random, across=3, degrees=0):
        self.size = (
            (across * self.PLOT * 1.5 + 2,) * 2 if degrees else (across * self.PLOT + 2,) * 2
        )
        self._middle, self._turn = across * self.PLOT / 2, math.radians(degrees)
        self._shift = [self.size[0] / 2 + random.uniform(-1, 1) for _ in "xy"]
        self.regions, rooms = {}, {}
        for plot in ((i, j) for i in range(across) for j in range(across)):
            left, top = (self.PLOT * n + random.randint(1, 2) for n in plot)
            wide, deep = random.randint(1, 3), random.randint(1, 3)
            rooms[plot] = [(left + i, top + j) for i in range(wide) for j in range(deep)]
            self.regions |= dict.fromkeys(rooms[plot], plot)
        self._doorways = set()
        for i, j in rooms:
            if i:
                self._dig(random, rooms[i - 1, j], rooms[i, j], 0)
            elif j:
                self._dig(random, rooms[i, j - 1], rooms[i, j], 1)
        self.rooms, self.walls, self.doors = set(rooms), [], []
        for cell in self.regions:
            for way in ((1, 0), (0, 1), (-1, 0), (0, -1)):
                self._draw_side(random, cell, way)

    def _dig(self, random, first, second, axis):
        start, end = (
            random.choice([c for c in room if c[axis] == pick(each[axis] for each in room)])
            for room, pick in ((first, max), (second, min))
        )
        at, cells = list(start), [start]
        for along, stop in ((axis, start[axis] + 2), (1 - axis, end[1 - axis]), (axis, end[axis])):
            while at[along] != stop:
                at[along] += 1 if stop > at[along] else -1
                cells.append(tuple(at))
        self.regions = dict.fromkeys(cells[1:-1], "corridor") | self.regions
        self._doorways |= {frozenset(cells[:2]), frozenset(cells[-2:])}

    def _draw_side(self, random, cell, way):
        other = cell[0] + way[0], cell[1] + way[1]
        if other in self.regions and (self.regions[other] == self.regions[cell] or other < cell):
            return
        x, y = cell[0] + 0.5 + way[0] / 2, cell[1] + 0.5 + way[1] / 2

        def stretch(*offsets):
            return [self._placed(x + way[1] * each, y + way[0] * each) for each in offsets]

        if frozenset((cell, other)) not in self._doorways:
            self.walls.append(stretch(-0.5, 0.5))
            return
        self.doors.append(stretch(-0.375, 0.375))
        miss = random.choice((0, 0.04))
        beneath = [stretch(-0.5, 0.5)]
        beside = [stretch(-0.5, -0.375 - miss), stretch(0.375 + miss, 0.5)]
        self.walls += random.choice((beneath, beside))

    def _placed(self, x, y):
        x, y, cos, sin = (
            x - self._middle,
            y - self._middle,
            math.cos(self._turn),
            math.sin(self._turn),
        )
        return x * cos - y * sin + self._shift[0], x * sin + y * cos + self._shift[1]

    def regions_at(self, x, y):
        """Return a point's region, None for rock; or both, if it is right by a wall."""
        x, y, cos, sin = (
            x - self._shift[0],
            y - self._shift[1],
            math.cos(self._turn),
            math.sin(self._turn),
        )
        x, y = x * cos + y * sin + self._middle, y * cos - x * sin + self._middle
        blur = (-0.045, 0.045)
        return {
            self.regions.get((math.floor(x + i), math.floor(y + j))) for i in blur for j in blur
        }


def are_neighbours(hexes_in_order):
    return all(onward in hexes.neighbours(at) for at, onward in pairwise(hexes_in_order))
