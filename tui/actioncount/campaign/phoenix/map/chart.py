"""The map of a Phoenix Command scene, with everything in it that its world holds."""

from functools import cached_property
from itertools import chain

from actioncount.campaign.chart import Chart, Look, Marker, Order, Shading, Stroke, Style, Surface
from actioncount.campaign.deadline import Deadline
from actioncount.campaign.phoenix.between import between
from actioncount.campaign.phoenix.map import facing, ground, orders, walls
from actioncount.campaign.phoenix.map.walls import Piece
from actioncount.campaign.phoenix.senses.exposure import ANYBODY, chance_of_being_seen, stand_in
from actioncount.campaign.phoenix.senses.survey import Survey
from actioncount.campaign.play import World
from actioncount.campaign.records.moves import Walk
from actioncount.campaign.state import Figure, Place
from actioncount.geometry import hexes, regions
from actioncount.geometry.areas import Area, rectangle
from actioncount.geometry.hexes import Hex
from actioncount.geometry.regions import Region
from actioncount.rules.phoenix.catalog import VISIBILITY
from actioncount.rules.phoenix.postures import is_prone
from actioncount.rules.phoenix.sight import GOOD_LIGHT, LIGHT_LEVELS, STANDING, UPRIGHT, hexes_text
from actioncount.text import roll_call

_DOOR_STYLES: dict[str, Style] = {"shut": "door", "open": "open door", "locked": "locked door"}
_SURFACES: dict[str, Surface] = {"brush": "brush", "water": "water", "slope": "slope"}
_BESIDE = 0.8
_LARGEST_PLOT = 100


def _style(found: Piece) -> Style:
    if found.door:
        return _DOOR_STYLES[found.door]
    if found.blocks_sight:
        return "wall"
    return "window" if found.run.opening else "low wall" if found.is_low else "fence"


def _marker(world: World, figure: Figure, at: Hex) -> Marker:
    walks = [task for task in figure.here.tasks if isinstance(task, Walk)]
    route = list(chain.from_iterable(walk.route_ahead[1:] for walk in walks))
    walked = hexes.from_steps(*walks[0].trail) if walks else []
    posture = figure.here.posture
    lower = "prone" if is_prone(world.book, posture) else "kneeling"
    height = STANDING if posture in UPRIGHT else lower
    return Marker(figure, at, height, [at, *route] if route else [], walked)


class SceneChart(Chart):
    def __init__(self, world: World) -> None:
        self._world, self._layout, self.lamps = world, walls.layout_of(world), world.terrain.lamps
        self.markers = [_marker(world, f, f.here.hex) for f in world.figures if f.here.hex]
        self.charges = [charge.hex for charge in world.scene.charges if charge.hex]
        sized = [(place.area.size, place) for place in world.scene.places.values() if place.area]
        self.places = [place for _, place in sorted(sized, key=lambda each: -each[0])]
        scene, defined = world.scene, world.state.defined
        self.darkness = self._darkness(ground.light_at(world, None, [])[0])
        self.walls_key = (self._layout, scene.doors, defined)
        self.ground_key = (
            self.lamps and (self.lamps, self.walls_key),
            self.places,
            scene.light,
            defined,
        )
        self._strokes: dict[int, Stroke] = {}
        self._areas = [place.area for place in self.places if place.area]
        self._looks: dict[tuple[bool, ...], Look] = {}

    @cached_property
    def bounds(self) -> Area:
        corners = [marker.hex for marker in self.markers]
        corners += set().union(*(marker.route for marker in self.markers))
        corners += ground.corners_drawn(self._world, self._world.scene.places.values())
        columns, rows = zip(*corners or [(0, 0)], strict=True)
        return rectangle((max(0, min(columns)), max(0, min(rows))), (max(columns), max(rows)))

    def strokes(self, within: Area) -> list[Stroke]:
        return list(map(self._stroke, self._layout.index.by_hexes(within.box, margin=1)))

    def _stroke(self, number: int) -> Stroke:
        if (stroke := self._strokes.get(number)) is None:
            found = walls.piece(self._world, self._layout, number)
            stroke = self._strokes[number] = Stroke(found.segment, _style(found))
        return stroke

    def _darkness(self, level: str) -> int:
        return -self._world.book[VISIBILITY][level].whole("modifier") if level else 0

    def look(self, at: Hex) -> Look:
        key = tuple([at in area for area in self._areas]) if self._areas else ()
        if (look := self._looks.get(key)) is None:
            look = self._looks[key] = self._look_within(ground.places_at(self._world, at))
        if look.darkness and self._layout.lamps_near(at) and ground.lamp_on(self._world, at):
            return look._replace(darkness=self._darkness(GOOD_LIGHT))
        return look

    def plain_ground(self) -> tuple[Look, Region]:
        lit = (Area(lamp.hex, radius=lamp.radius) for lamp in self.lamps)
        return self._look_within([]), regions.union(map(regions.of_area, (*self._areas, *lit)))

    def place_look(self, place: Place) -> Look:
        return self._look_within([place])

    def _look_within(self, places: list[Place]) -> Look:
        rows = sorted(ground.going(self._world, places, []), key=lambda row: -row.whole("actions"))
        named = [place for place in places[:1] if place in self.places and not place.wall]
        is_plot = any(place.area and place.area.size <= _LARGEST_PLOT for place in named)
        return Look(
            _SURFACES.get(rows[0].cells["group"], "other") if rows else "plot" if is_plot else "",
            self._darkness(ground.light_at(self._world, None, places)[0]),
            any(name not in LIGHT_LEVELS for place in places for name in place.light),
            any(place.high for place in places),
        )

    def describe_figure(self, marker: Marker) -> str:
        return f"{self._who([marker.figure])}, at {hexes.text(marker.hex)}"

    def describe(self, at: Hex, chosen: Figure | None = None) -> str:
        world, places = self._world, ground.places_at(self._world, at)
        present = [marker.figure for marker in self.markers if marker.hex == at]
        words = [hexes.text(at), self._who(present), *(p.name for p in places if p in self.places)]
        words += [f"{row.name} +{row.whole('actions')}" for row in ground.going(world, places, [])]
        words += [name for place in places for name in place.light if name not in LIGHT_LEVELS]
        words += [each.explosive or "a grenade" for each in world.scene.charges if each.hex == at]
        words += ["high" for place in places if place.high][:1]
        if any(lamp.hex == at for lamp in self.lamps):
            words.append("lamp")
        elif ground.lamp_on(world, at):
            words.append("lamplit")
        elif (level := ground.light_at(world, at, places)[0]) != GOOD_LIGHT:
            words.append(level)
        beside = sorted(walls.nearby(world, at, _BESIDE), key=lambda found: not found.run.opening)
        words += [" ".join(filter(None, [found.door, found.run.kind])) for found in beside[:1]]
        if chosen and chosen.here.hex not in (None, at):
            line = between(world, chosen, present[0] if present else stand_in(world, ANYBODY, at))
            sight = (
                "out of sight" if not line.has_sight else "in cover" if line.cover else "in sight"
            )
            words.append(f"{hexes_text(line.required_hexes())} from {chosen.name}, {sight}")
        return " · ".join(filter(None, words))

    def orders(self, figure: Figure, target: Hex | Figure) -> list[Order]:
        if isinstance(target, Figure):
            return orders.on_figure(self._world, figure, target)
        return orders.on_ground(self._world, figure, target)

    def door_orders(self, figure: Figure, at: Hex) -> list[Order]:
        doors = (_style(found) for found in walls.nearby(self._world, at) if found.door)
        return orders.on_door(figure, at, next(doors, None))

    def own_orders(self, figure: Figure) -> list[Order]:
        doors = self.door_orders(figure, figure.here.hex) if figure.here.hex else []
        return doors + orders.on_the_spot(self._world, figure)

    def shade(
        self, kind: Shading, figure: Figure, wanted: list[Hex], deadline: Deadline
    ) -> dict[Hex, float]:
        from actioncount.campaign.phoenix.senses import shading  # The first frame has none.

        if kind == "sight":
            return shading.sight(self._world, figure, wanted)
        return shading.exposure(self._world, figure, wanted, deadline)

    @cached_property
    def _survey(self) -> Survey:
        return Survey(self._world)

    def exposure(self, figure: Figure, at: Hex) -> float:
        return chance_of_being_seen(self._survey, figure, at)

    def _who(self, present: list[Figure]) -> str:
        if len(present) != 1:
            return roll_call([figure.name for figure in present])
        return ", ".join([present[0].name, *self._pose_words(present[0])])

    def _pose_words(self, figure: Figure) -> list[str]:
        if figure.down:
            return ["down"]
        here = figure.here
        words = [] if here.posture == STANDING else [here.posture]
        if here.hiding:
            words.append("hiding")
        if here.facing is not None:
            words.append(f"facing {facing.facing_text(here.facing)}")
        return words
