"""What each step of a walk costs, and the cheapest way from one hex to another."""

from collections.abc import Callable, Sequence
from contextlib import suppress
from functools import cache, lru_cache
from itertools import pairwise

import msgspec
from msgspec import Struct
from msgspec.structs import replace

from actioncount import limits
from actioncount.campaign.phoenix.map import ground, walls
from actioncount.campaign.phoenix.map.walls import Layout, Piece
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

_STEPS_KEPT = 20_000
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
    start: Hex
    end: Hex
    cost: int
    """Of all three."""


class Shunning(Struct, frozen=True):
    """Hexes that a route should keep out of, although they cost no more to walk."""

    penalty: Callable[[Hex], int]
    within: Area


@lru_cache(maxsize=16)
def _clear_steps(layout: Layout, terms: bytes) -> dict[tuple[Hex, str, int | None], Step]:
    """A step that meets no wall costs the same in every command, given the gait and the ground."""
    return {}


class Going:
    """One gait over one scene's ground."""

    def __init__(self, world: World, typed: list[Row], shunning: Shunning | None = None) -> None:
        self._shunning = shunning
        self._world, self._layout = world, walls.layout_of(world)
        self._is_forward = not any(
            r.cells["group"] == "direction" and r.name != "forward" for r in typed
        )
        self._typed = [*typed, world.book[MOVE]["forward"]]
        rough = [place for place in world.scene.places.values() if place.ground]
        self._rough = [place.area for place in rough if place.area]
        self.least = self._rate(())
        self._rates: dict[Hex, int] = {}
        self._rates_by_areas: dict[tuple[bool, ...], int] = {}
        self._turn = cache(self._cost_to_turn)
        self._tolls: dict[int, int | None] = {}
        terms = (
            [row.name for row in typed],
            [(p.id, p.area, p.ground) for p in rough],
            world.state.defined,
        )
        self._clear_steps = _clear_steps(self._layout, msgspec.json.encode(terms))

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

    def step(self, start: Hex, digit: str, facing: int | None) -> Step | None:
        """`digit` is its direction, as in `hexes.to_steps`. Return None if the step is barred."""
        if (step := self._clear_steps.get(key := (start, digit, facing))) is None:
            step = self._price(start, digit, facing)
            if len(self._clear_steps) >= _STEPS_KEPT:
                self._clear_steps.clear()
            if step and step.is_clear:
                self._clear_steps[key] = step
        return step

    def _price(self, start: Hex, digit: str, facing: int | None) -> Step | None:
        end = hexes.after_step(start, digit)
        is_clear = not self._layout.on_step(start, end)
        if (crossing := 0 if is_clear else self.crossing(start, end)) is None:
            return None
        turning, after = self._turn(facing, digit) if self._is_forward else (0, facing)
        walking = self.entering(end)
        cost = turning + crossing + walking
        return Step(turning, crossing, walking, after, is_clear, start, end, cost)

    def _cost_to_turn(self, facing: int | None, digit: str) -> tuple[int, int]:
        """Return the actions, and the facing afterwards."""
        bearing = hexes.BEARINGS[int(digit)]
        degrees = 0 if facing is None else hexes.angle_between(facing, bearing)
        cost = turning_cost(self._world.book, degrees - FREE_TURN) if degrees > FREE_TURN else 0
        return cost, bearing

    def steps(self, start: Hex, digits: str, facing: int | None) -> list[Step]:
        """Price a route, as far as it can be followed."""
        priced = []
        for digit in digits:
            if (step := self.step(start, digit, facing)) is None:
                break
            priced.append(step)
            start, facing = step.end, step.facing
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
    going: Going | None = world.derived.get(key := (Going, world.state.scene.terrain, *walk.going))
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
