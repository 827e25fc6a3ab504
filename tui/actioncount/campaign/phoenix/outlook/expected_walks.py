"""A walk that the referee typed for a player, as she would expect it to go.

Its true route, length and cost come from ground that she may not have seen.
"""

from contextlib import suppress

from msgspec.structs import replace

from actioncount.campaign.phoenix import movement
from actioncount.campaign.phoenix.map import walking
from actioncount.campaign.phoenix.map.going import going_of
from actioncount.campaign.play import World
from actioncount.campaign.records.moves import Walk
from actioncount.campaign.state import Figure
from actioncount.errors import Refusal
from actioncount.geometry import hexes


def _expected(known: World, me: Figure, real: Walk) -> Walk:
    """It has no steps if she was not told the hex that it leads to."""
    start = me.here.hex or real.start
    end = real.told_end or start
    walk = Walk(
        replace(real, destination="").players_wording(None),
        1,
        start=start,
        steps="",
        costs=[],
        going=real.going,
        posture=real.posture,
        destination=real.destination if real.told_end else "",
        round=real.round,
        legs=int(real.is_under_way),
        trodden=real.trail if real.is_under_way else None,
        sneaks=real.sneaks,
    )
    route = hexes.line(start, end)
    with suppress(Refusal):
        route = going_of(known, walk).route(start, end)
    walking.lay(known, me, walk, route)
    walk.cost = max(1, walk.cost)
    return walk


def replace_referees_walks(known: World, me: Figure) -> None:
    """Each keeps its place in her queue, and sets out from where those before it leave her."""
    queue, me.here.tasks = me.here.tasks, []
    for task in queue:
        if isinstance(task, Walk) and task.hides_cost:
            later = movement.after_queue(known, me)
            me.here.tasks.append(_expected(later, later.state.figures[me.id], task))
        else:
            me.here.tasks.append(task)
