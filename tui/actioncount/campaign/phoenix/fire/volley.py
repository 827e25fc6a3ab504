"""Everyone whom one pull of the trigger may hit, and the chances for each."""

from collections import defaultdict
from collections.abc import Callable
from typing import NamedTuple

from actioncount.campaign.phoenix.between import between
from actioncount.campaign.phoenix.fire import accuracy, hitting
from actioncount.campaign.phoenix.fire.accuracy import Shot
from actioncount.campaign.phoenix.kit import weapons
from actioncount.campaign.phoenix.map import ground
from actioncount.campaign.phoenix.wounds import lethality
from actioncount.campaign.play import World
from actioncount.campaign.records.phoenix import Aim
from actioncount.campaign.state import Figure, Presence
from actioncount.geometry import hexes, sweeps
from actioncount.geometry.hexes import Hex
from actioncount.rules.phoenix import hits, percentile, shots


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
    return [world.state.figures[key] for key in (aim.target, *aim.others) if key is not None]


def mark(world: World, aim: Aim) -> Figure:
    """Return whom the shooter looks at; for a stretch, someone who might stand in its middle."""
    if aim.target is not None:
        return world.state.figures[aim.target]
    way = hexes.line(aim.stretch[0], aim.stretch[-1])
    middle = way[len(way) // 2]
    return Figure(
        0,
        hexes.text(middle),
        "target",
        "",
        here=Presence(ground.place_id_at(world, middle), middle),
    )


def _bystanders(
    world: World, shooter: Figure, aim: Aim, is_in_line: Callable[[Hex], bool]
) -> list[Figure]:
    """The fallen lie under the line of fire."""
    chosen = {shooter.id, aim.target, *aim.others}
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
        # Off the map, each of several is taken to have a hex of the arc.
        arc = max(arc, len(targets) if targets[1:] and not aim.arc else 0)
    elif weapon.pattern(arms.load, furthest):
        targets += _bystanders(world, shooter, aim, ends.__contains__)
    prepared = [accuracy.prepare(world, shooter, aim, target, impulse) for target in targets]
    if not aim.burst:  # The others in a shotgun's pattern are hit only if its target is.
        for shot in prepared[1:]:
            shot.roll.parts, shot.roll.total = prepared[0].roll.parts, prepared[0].roll.total
            shot.roll.needs, shot.roll.chance = prepared[0].roll.needs, prepared[0].roll.chance
    prepared.sort(key=lambda shot: shot.line.required_hexes())
    return Volley(prepared, weapons.rounds_used(weapon, aim, arms.rounds), arc, edges)


def hit_chances(volley: Volley, aim: Aim, shot: Shot) -> dict[int, float]:
    """Return the chance of each number of hits, as if no nearer target used up the rounds."""
    odds = [percentile.chance_of(needs) / 100 for needs in shot.triple] or [shot.roll.chance / 100]
    rounds = defaultdict(float, {0: 1 - odds[0]})
    if aim.burst:
        for number, chance in hits.hit_chances(volley.spread(shot)).items():
            rounds[min(number, volley.rounds)] += odds[0] * chance
    else:
        rounds |= {n: a - b for n, (a, b) in enumerate(zip(odds, [*odds[1:], 0], strict=True), 1)}
    if shot.pattern is None:
        return rounds
    return lethality.summed(rounds, hits.hit_chances(shot.pattern.pellets or "*1"))


def chance_down(world: World, volley: Volley, aim: Aim, shot: Shot) -> float | None:
    outcomes = hitting.outcomes(world, shot.target, shot.round, shot.shelter)
    return lethality.chance_down(world, shot.target, hit_chances(volley, aim, shot), outcomes)
