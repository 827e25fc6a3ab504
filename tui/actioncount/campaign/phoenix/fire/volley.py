"""Everyone whom one pull of the trigger may hit, and the chances for each."""

from collections import defaultdict
from collections.abc import Callable
from itertools import pairwise, product
from typing import NamedTuple

from msgspec.structs import replace

from actioncount.campaign.phoenix.between import between
from actioncount.campaign.phoenix.fire import accuracy, hitting
from actioncount.campaign.phoenix.fire.accuracy import Shot
from actioncount.campaign.phoenix.kit import weapons
from actioncount.campaign.phoenix.map import ground
from actioncount.campaign.phoenix.wounds import lethality
from actioncount.campaign.play import World
from actioncount.campaign.records.attacks import Aim
from actioncount.campaign.state import Figure, Presence
from actioncount.geometry import hexes, sweeps
from actioncount.geometry.hexes import Hex
from actioncount.rules.phoenix import hits, percentile, shots

Chances = dict[int, float]


class Volley(NamedTuple):
    shots: list[Shot]
    """The nearest first."""
    rounds: int
    arc: float
    edges: list[Hex]
    """On the map, the two ends of a burst's sweep."""

    def spread(self, shot: Shot) -> str:
        """Return 5A's cell for one of a burst's targets."""
        width = accuracy.size_part(shot.line, shot.target, shot.round, shot.shelter, "width")
        return shots.burst_cell(shot.line.world.book, self.rounds, self.arc, width.value)


def named(world: World, aim: Aim) -> list[Figure]:
    return [world.state.figures[key] for key in aim.targets]


def mark(world: World, aim: Aim) -> Figure:
    """Return whom the shooter looks at; for a stretch, someone who might stand in its middle."""
    if aim.target is not None:
        return world.state.figures[aim.target]
    way = hexes.line(aim.stretch[0], aim.stretch[-1])
    middle = way[len(way) // 2]
    here = Presence(ground.place_id_at(world, middle), middle)
    return Figure(0, hexes.text(middle), "target", "", here=here)


def _bystanders(
    world: World, shooter: Figure, aim: Aim, is_in_line: Callable[[Hex], bool]
) -> list[Figure]:
    """The fallen lie under the line of fire."""
    chosen = {shooter.id, *aim.targets}
    return [
        figure
        for figure in world.figures
        if figure.id not in chosen and not figure.down
        if (at := figure.here.hex) and at != shooter.here.hex and is_in_line(at)
        if aim.blind or between(world, shooter, figure).has_sight
    ]


def of(world: World, shooter: Figure, aim: Aim, impulse: int) -> Volley:
    (arms, weapon), targets = weapons.armament(world, shooter), named(world, aim)
    furthest = max(
        between(world, shooter, t, aim.context).required_hexes()
        for t in targets or [mark(world, aim)]
    )
    own, ends = shooter.here.hex, [*aim.stretch, *(t.here.hex for t in targets if t.here.hex)]
    arc, edges = max(aim.arc or 0, weapon.minimum_arc(furthest)), []
    if aim.burst and own and (ends := [at for at in ends if at != own]):
        sweep = sweeps.across(own, ends, arc)
        arc, edges = max(arc, sweep.hexes), list(sweep.ends)
        targets += _bystanders(world, shooter, aim, sweep.holds)
    elif aim.burst:
        if len(targets) > 1 and not aim.arc:  # Off the map, each is taken to have a hex of the arc.
            arc = max(arc, len(targets))
    elif weapon.pattern(arms.load, furthest):
        targets += _bystanders(world, shooter, aim, ends.__contains__)
    # What was typed of the target says nothing of anyone else in the way.
    stray = replace(
        aim, context=replace(aim.context, posture=None, feet=None, speed=None, hexes=None)
    )
    aims = (aim if target.id in aim.targets else stray for target in targets)
    prepared = [
        accuracy.prepare(world, shooter, each, target, impulse)
        for each, target in zip(aims, targets, strict=True)
    ]
    if not aim.burst:  # The others in a shotgun's pattern are hit only if its target is.
        for shot in prepared[1:]:
            shot.roll.parts, shot.roll.total = prepared[0].roll.parts, prepared[0].roll.total
            shot.roll.needs, shot.roll.chance = prepared[0].roll.needs, prepared[0].roll.chance
    prepared.sort(key=lambda shot: shot.line.required_hexes())
    return Volley(prepared, weapons.rounds_used(weapon, aim, arms.rounds), arc, edges)


def _rounds_of_a_burst(volley: Volley) -> list[Chances]:
    """One roll serves every target, and the nearer ones use up the rounds."""
    spreads = [hits.hit_chances(volley.spread(shot)) for shot in volley.shots]
    struck: list[Chances] = [defaultdict(float, {0: 1 - s.roll.chance / 100}) for s in volley.shots]
    for low, high in pairwise(sorted({0, *(shot.roll.chance for shot in volley.shots)})):
        left = {volley.rounds: (high - low) / 100}
        for shot, spread, own in zip(volley.shots, spreads, struck, strict=True):
            if shot.roll.chance < high:
                continue
            after: Chances = defaultdict(float)
            for (rounds, first), (number, second) in product(left.items(), spread.items()):
                own[min(number, rounds)] += first * second
                after[max(0, rounds - number)] += first * second
            left = after
    return struck


def _rounds_of_a_shot(shot: Shot) -> Chances:
    odds = [percentile.chance_of(needs) / 100 for needs in shot.triple] or [shot.roll.chance / 100]
    return {number: a - b for number, (a, b) in enumerate(pairwise([1, *odds, 0]))}


def hit_chances(volley: Volley, aim: Aim) -> list[Chances]:
    """Return, for each of its shots, the chance of each number of hits."""
    rounds = _rounds_of_a_burst(volley) if aim.burst else map(_rounds_of_a_shot, volley.shots)
    return [
        lethality.pellets_in_all(each, hits.hit_chances(shot.pattern.pellets or "*1"))
        if shot.pattern
        else each
        for shot, each in zip(volley.shots, rounds, strict=True)
    ]


def chance_down(world: World, shot: Shot, chances: Chances) -> float | None:
    outcomes = hitting.outcomes(world, shot.target, shot.round, shot.shelter)
    return lethality.chance_down(world, shot.target, chances, outcomes)
