"""Whether a scene has a map. Asking loads none of the code that draws one."""

from functools import lru_cache

from actioncount.campaign.chart import Chart
from actioncount.campaign.play import World
from actioncount.campaign.system import system_of
from actioncount.errors import Refusal


@lru_cache(maxsize=3)
def chart_of(world: World) -> tuple[Chart | None, str]:
    """Return the chart, if there is one; or else why one that should be there can't be read."""
    try:
        return system_of(world).chart(world), ""
    except Refusal as fault:
        return None, str(fault)


def has_map(world: World) -> bool:
    return any(chart_of(world))
