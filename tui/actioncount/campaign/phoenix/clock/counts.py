"""Phases, impulses and Action Counts: who acts when."""

from functools import lru_cache

from actioncount.campaign.phoenix.map import going
from actioncount.campaign.play import World
from actioncount.campaign.records.moves import Move, Walk
from actioncount.campaign.state import Figure
from actioncount.rules.phoenix.actions import IMPULSES_IN_PHASE, spread


def actions_of(world: World, figure: Figure) -> tuple[int, ...]:
    if not figure.combat_actions:
        return (0,) * IMPULSES_IN_PHASE
    return spread(world.book, figure.combat_actions)


def acts(world: World, figure: Figure) -> bool:
    _, impulse, count = world.scene.clock
    return figure.able and actions_of(world, figure)[impulse - 1] >= count


def counts_in(world: World, impulse: int) -> int:
    levels = {figure.combat_actions for figure in world.figures if figure.able} - {0}
    return max([1, *(spread(world.book, level)[impulse - 1] for level in levels)])


def is_last_count(world: World) -> bool:
    _, impulse, count = world.scene.clock
    return count >= counts_in(world, impulse)


def impulse_number(clock: list[int]) -> int:
    """Return how many impulses came before this one."""
    return (clock[0] - 1) * IMPULSES_IN_PHASE + clock[1] - 1


@lru_cache(maxsize=64)
def _slots(actions: tuple[int, ...]) -> list[tuple[int, int]]:
    """Return the impulse and count of each of a phase's actions."""
    return [(i, n) for i, total in enumerate(actions, 1) for n in range(1, total + 1)]


def time_of_action(world: World, figure: Figure, nth: int) -> list[int]:
    actions = actions_of(world, figure)
    phase, impulse, count = world.scene.clock
    gone = sum(actions[: impulse - 1]) + min(count - 1, actions[impulse - 1])
    phases, index = divmod(gone + nth - 1, sum(actions))
    return [phase + phases, *_slots(actions)[index]]


def speed_of(world: World, figure: Figure) -> float:
    """Return hexes an impulse: as set, or else the pace of the move under way."""
    move, pace = figure.here.tasks[0] if figure.here.tasks else None, 0.0
    if isinstance(move, Walk) and move.is_under_way:  # One only declared can't be seen.
        pace = going.pace(world, figure, move)
    elif isinstance(move, Move) and move.paid >= move.lead:
        pace = move.hexes / (move.cost - move.lead)
    return figure.here.speed or round(pace * figure.combat_actions / IMPULSES_IN_PHASE, 2) or 0


def time_of_burst(clock: list[int], fuse: int) -> list[int]:
    phases, impulses = divmod(impulse_number(clock) + fuse, IMPULSES_IN_PHASE)
    return [phases + 1, impulses + 1, 1]
