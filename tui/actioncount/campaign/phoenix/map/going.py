"""What each step of a walk costs, and the cheapest way from one hex to another."""

from collections.abc import Callable, Sequence
from contextlib import suppress
from itertools import pairwise

from msgspec import Struct
from msgspec.structs import replace

from actioncount import limits
from actioncount.campaign.phoenix.map import ground, walls
from actioncount.campaign.phoenix.map.walls import Piece
from actioncount.campaign.play import World
from actioncount.campaign.records.moves import Walk
from actioncount.campaign.state import Figure, Place
from actioncount.errors import Refusal
from actioncount.geometry import hexes, routes
from actioncount.geometry.areas import Area, overlap, rectangle
from actioncount.geometry.hexes import Hex
from actioncount.rules.phoenix.catalog import ACTION, MOVE
from actioncount.rules.phoenix.facing import FREE_TURN, turning_cost
from actioncount.rules.tables import Row

_WHOLE_GRID = Area((0, 0), (hexes.LAST, hexes.LAST))


class NoRoute(Refusal):
    pass


class Step(Struct, frozen=True):
    """The actions for one step, in the order that they are spent."""

    turning: int
    crossing: int
    walking: int
    facing: int | None
    """Afterwards."""
    is_clear: bool
    """It meets no wall, door or window."""

    @property
    def cost(self) -> int:
        return self.turning + self.crossing + self.walking


class Shunning(Struct, frozen=True):
    """Hexes that a route should keep out of, although they cost no more to walk."""

    penalty: Callable[[Hex], int]
    within: Area


class Going:
    """One gait over one scene's ground."""

    def __init__(self, world: World, typed: list[Row], shunning: Shunning | None = None) -> None:
        self._shunning = shunning
        self._world, self._layout = world, walls.layout_of(world)
        self._is_forward = not any(
            r.cells["group"] == "direction" and r.name != "forward" for r in typed
        )
        self._typed = [*typed, world.book[MOVE]["forward"]]
        self._rough = [p.area for p in world.scene.places.values() if p.area and p.ground]
        self.least = self._rate(())
        self._rates: dict[Hex, int] = {}
        self._rates_by_areas: dict[tuple[bool, ...], int] = {}
        self._tolls: dict[int, int | None] = {}
        self._clear_steps: dict[tuple[Hex, Hex, int | None], Step] = {}

    def _rate(self, places: Sequence[Place]) -> int:
        return max(
            1, sum(row.whole("actions") for row in ground.going(self._world, places, self._typed))
        )

    def entering(self, at: Hex) -> int:
        if not self._rough:
            return self.least
        if (rate := self._rates.get(at)) is None:
            inside = tuple([at in area for area in self._rough])
            if inside not in self._rates_by_areas:
                self._rates_by_areas[inside] = self._rate(ground.places_at(self._world, at))
            rate = self._rates[at] = self._rates_by_areas[inside]
        return rate

    def pieces(self, first: Hex, second: Hex) -> list[Piece]:
        met = self._layout.on_step(first, second)
        return [walls.piece(self._world, self._layout, number) for number in met] if met else []

    def _cost_to_pass(self, found: Piece) -> int | None:
        if found.door == "open":
            return 0
        action = found.kind.cells["crossing"]
        if found.door == "locked" or (found.door and not found.run.opening) or not action:
            return None
        return self._world.book[ACTION][action].whole("actions")

    def barring(self, first: Hex, second: Hex) -> Piece | None:
        return next((p for p in self.pieces(first, second) if self._cost_to_pass(p) is None), None)

    def crossing(self, first: Hex, second: Hex) -> int | None:
        """Return what the walls and doors on a step add to it; None if they can't be passed."""
        dearest = 0
        for number in self._layout.on_step(first, second):
            if (toll := self._toll(number)) is None:
                return None
            # Two pieces on one step are the two sides of a joint, so only the dearer is paid for.
            dearest = max(dearest, toll)
        return dearest

    def _toll(self, number: int) -> int | None:
        if number in self._tolls:
            return self._tolls[number]
        toll = self._cost_to_pass(found := walls.piece(self._world, self._layout, number))
        if not found.door:  # A door may have swung by the next time.
            self._tolls[number] = toll
        return toll

    def step(self, first: Hex, second: Hex, facing: int | None) -> Step | None:
        if (step := self._clear_steps.get(key := (first, second, facing))) is None:
            step = self._price(first, second, facing)
            if step and step.is_clear:
                self._clear_steps[key] = step
        return step

    def _price(self, first: Hex, second: Hex, facing: int | None) -> Step | None:
        is_clear = not self._layout.on_step(first, second)
        if (crossing := 0 if is_clear else self.crossing(first, second)) is None:
            return None
        if not self._is_forward:
            return Step(0, crossing, self.entering(second), facing, is_clear)
        bearing = hexes.BEARINGS[hexes.neighbours(first).index(second)]
        degrees = 0 if facing is None else hexes.angle_between(facing, bearing)
        turning = turning_cost(self._world.book, degrees - FREE_TURN) if degrees > FREE_TURN else 0
        return Step(turning, crossing, self.entering(second), bearing, is_clear)

    def steps(self, route: list[Hex], facing: int | None) -> list[Step]:
        """Price a route, as far as it can be followed."""
        priced = []
        for first, second in pairwise(route):
            if (step := self.step(first, second, facing)) is None:
                break
            priced.append(step)
            facing = step.facing
        return priced

    def route(self, start: Hex, goal: Hex) -> list[Hex]:
        self._world.deadline.check()
        ends = f"from {hexes.text(start)} to {hexes.text(goal)}"
        if hexes.distance(start, goal) > limits.ROUTE_HEXES:
            raise Refusal(
                f"A move goes at most {limits.ROUTE_HEXES:,} hexes, and it is further {ends}."
            )
        drawn = self._world.terrain.last_hex
        within = rectangle((0, 0), drawn) if drawn else _WHOLE_GRID
        within = within if start in within and goal in within else _WHOLE_GRID
        is_open = self._layout.index.is_in_the_open

        def is_in_the_open(at: Hex) -> bool:
            self._world.deadline.check()
            return is_open(at)

        costs = routes.Costs(self.entering, self.crossing, self.least, within, is_in_the_open)
        if shun := self._shunning:
            costs = replace(
                costs,
                entering=lambda at: self.entering(at) + shun.penalty(at),
                within=overlap(within, shun.within),
            )
        try:
            found = routes.cheapest(start, goal, costs)
        except routes.TooWinding:
            raise Refusal(f"No route {ends} was found nearby: point the way with `via`.") from None
        if found is None:
            raise NoRoute(f"There is no route {ends}: {self._why_not(start, goal)}.")
        return found

    def _why_not(self, start: Hex, goal: Hex) -> str:
        """Name a locked door that would have served, or else the first wall on the straight way."""
        if "locked" in self._world.scene.doors.values():
            unlocked = World(
                replace(self._world.state, scene=replace(self._world.scene, doors={})),
                self._world.atlas,
            )
            unlocked.deadline = self._world.deadline
            with suppress(Refusal):
                return self._first_bar(Going(unlocked, self._typed).route(start, goal))
        return self._first_bar(hexes.line(start, goal))

    def _first_bar(self, route: list[Hex]) -> str:
        for first, second in pairwise(route):
            if found := self.barring(first, second):
                return f"{walls.piece_name(self._world, found, first)} is in the way"
        return "it is off the edge of the map"


def going_of(world: World, walk: Walk) -> Going:
    going: Going | None = world.derived.get(key := (Going, world.scene.terrain, *walk.going))
    if going is None:
        going = world.derived[key] = Going(world, [world.book[MOVE][name] for name in walk.going])
    return going


def next_step(mover: Figure, walk: Walk) -> tuple[Hex, Hex]:
    at = mover.here.hex or walk.start
    return at, hexes.after_step(at, walk.steps[walk.done])


def pace(world: World, mover: Figure, walk: Walk) -> float:
    """Return hexes an action; none while getting up, turning or opening a door."""
    if walk.paid < walk.lead or walk.done == len(walk.steps):
        return 0
    walking = going_of(world, walk).entering(next_step(mover, walk)[1])
    return 1 / walking if walk.into >= walk.costs[walk.done] - walking else 0
