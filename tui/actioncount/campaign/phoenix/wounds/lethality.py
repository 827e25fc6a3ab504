"""The chance that an attack puts its target down by the end of the impulse."""

import math
from collections import defaultdict
from collections.abc import Iterable, Mapping

from actioncount.campaign.phoenix.wounds import knockouts
from actioncount.campaign.play import World
from actioncount.campaign.state import Figure
from actioncount.rules.phoenix import wounds as rules
from actioncount.rules.phoenix.catalog import KNOCKOUT
from actioncount.rules.phoenix.hits import Outcome

_NEGLIGIBLE = 1e-9
Harm = dict[float, float]
"""The chance of each sum of damage and shock. A wound that downs by itself counts as infinite."""


def pellets_in_all(patterns: Mapping[int, float], pellets: Mapping[int, float]) -> dict[int, float]:
    """Each maps a number to its chance: of patterns on target, and of hits from one pattern."""
    total: dict[int, float] = defaultdict(float)
    running = {0: 1.0}
    for on_target in range(max(patterns) + 1):
        for number, chance in running.items():
            total[number] += patterns.get(on_target, 0) * chance
        following: dict[int, float] = defaultdict(float)
        for number, chance in running.items():
            for more, other in pellets.items():
                following[number + more] += chance * other
        running = following
    return total


def chance_down(
    world: World,
    target: Figure,
    hits: Mapping[int, float],
    outcomes: Iterable[tuple[Outcome, float]],
) -> float | None:
    """`hits` maps a number of hits to its chance. None for a target with no Knockout Value."""
    if not (value := knockouts.knockout_value(target)) or not target.able:
        return None
    # Past the knockout table's last row more damage makes no difference, which keeps the sums few.
    most = math.floor(world.book[KNOCKOUT].keys[-1] * value) + 1
    one: Harm = defaultdict(float)
    for outcome, chance in outcomes:
        downs = outcome.disables == "body" or outcome.damage >= rules.FATAL_DAMAGE
        one[math.inf if downs else min(outcome.damage + outcome.shock, most)] += chance
    before = target.wounds.damage if target.wounds else 0

    def knockout(harm: float) -> float:
        if harm in (0, math.inf):
            return bool(harm)
        return rules.knockout_row(world.book, before + int(harm), value).whole("chance") / 100

    total, running = 0.0, {0.0: 1.0}
    for number in range(1, max(hits) + 1):
        running = _after_one_more(running, one, most)
        if hits.get(number):
            total += hits[number] * sum(chance * knockout(harm) for harm, chance in running.items())
    return total


def _after_one_more(running: Harm, one: Harm, most: int) -> Harm:
    following: Harm = defaultdict(float)
    for harm, chance in running.items():
        for more, other in one.items():
            total = harm + more
            following[total if total == math.inf else min(total, most)] += chance * other
    return {harm: chance for harm, chance in following.items() if chance > _NEGLIGIBLE}
