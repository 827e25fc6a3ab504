"""What disabling wounds add to the cost of a move, even one that is under way."""

from actioncount.campaign.phoenix import ranged_moves
from actioncount.campaign.phoenix.wounds import disability
from actioncount.campaign.play import Play, World
from actioncount.campaign.records.moves import Move, Walk
from actioncount.campaign.state import Figure
from actioncount.rules.phoenix.catalog import MOVE

_MOVES = (Walk, Move)


def rows_added(mover: Figure, typed: list[str]) -> list[str]:
    """Return the rows of 7A that the mover's wounds call for, less any that were typed."""
    return [name for name in disability.move_penalties(mover) if name not in typed]


def reprice(play: Play) -> None:
    """Make the moves already queued pay for a wound that has begun to disable, or has healed."""
    for mover in play.figures:
        for move in mover.here.tasks:
            if isinstance(move, _MOVES) and (mover.wounds or move.hampered):
                _reprice(play, mover, move)


def _actions(world: World, rows: list[str]) -> int:
    return sum(world.book[MOVE][name].whole("actions") for name in rows)


def _reprice(play: Play, mover: Figure, move: Move | Walk) -> None:
    rows = move.going if isinstance(move, Walk) else move.label.split(", ")
    typed = [name for name in rows if name not in move.hampered]
    if (hampered := rows_added(mover, typed)) == move.hampered:
        return
    extra = _actions(play, hampered) - _actions(play, move.hampered)
    words = [word for word in move.label.split(", ") if word not in move.hampered]
    move.label, move.hampered = ", ".join([*words, *hampered]), hampered
    if isinstance(move, Walk):
        move.going = [*typed, *hampered]
        _add_to_steps(move, extra)
    else:
        _add_to_hexes(move, extra)


def _add_to_steps(walk: Walk, extra: int) -> None:
    walk.costs[walk.done :] = [max(1, cost + extra) for cost in walk.costs[walk.done :]]
    walk.cost = walk.lead + sum(walk.costs)
    # However much cheaper the present step has become, it takes one more action.
    overpaid = max(0, walk.into - walk.costs[walk.done] + 1)
    walk.into -= overpaid
    walk.paid -= overpaid


def _add_to_hexes(move: Move, extra: int) -> None:
    rate = max(1, (move.cost - move.lead) // move.hexes + extra)
    walked = ranged_moves.hexes_paid_for(move, move.paid)
    move.cost = move.lead + move.hexes * rate
    move.paid = min(move.paid, move.lead) + walked * rate
