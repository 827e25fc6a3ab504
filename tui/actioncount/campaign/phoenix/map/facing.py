"""Which way a figure faces, what that lets it see, and turning."""

from actioncount.campaign import tasks
from actioncount.campaign.phoenix.ruleset import FIELD_OF_VIEW
from actioncount.campaign.play import Play, World
from actioncount.campaign.records.moves import Turn
from actioncount.campaign.state import Figure
from actioncount.geometry import hexes
from actioncount.geometry.hexes import Hex
from actioncount.rules.phoenix.facing import FIELD_OF_FIRE, turning_cost

_POINTS = ("north", "northeast", "east", "southeast", "south", "southwest", "west", "northwest")


def facing_text(degrees: int) -> str:
    return _POINTS[round(degrees / 45) % len(_POINTS)]


def degrees_off(figure: Figure, at: Hex | None) -> int:
    """Return how far the figure would have to turn to face a hex; 0 if it looks all round."""
    own, facing = figure.here.hex, figure.here.facing
    if not own or not at or facing is None or own == at:
        return 0
    return hexes.angle_between(facing, hexes.bearing(own, at))


def half_field_of_view(world: World) -> float:
    return FIELD_OF_VIEW[world.switch("view")] / 2


def is_in_view(world: World, figure: Figure, at: Hex) -> bool:
    return degrees_off(figure, at) <= half_field_of_view(world)


def look_round(world: World, viewer: Figure, subject: Figure) -> None:
    """Turn to someone outside the field of view, since the referee has said to look at them."""
    own, at = viewer.here.hex, subject.here.hex
    if own and at and not is_in_view(world, viewer, at):
        viewer.here.facing = hexes.bearing(own, at)


def turn_to_fire(world: World, shooter: Figure, at: Hex | None) -> Turn | None:
    """Return the turn that must come before a shot outside the field of fire."""
    own, degrees = shooter.here.hex, degrees_off(shooter, at)
    if not own or not at or 2 * degrees <= FIELD_OF_FIRE:
        return None
    cost = turning_cost(world.book, degrees)
    return Turn("turn to fire", cost, facing=hexes.bearing(own, at), to_fire=True)


def follow(shooter: Figure, at: Hex | None) -> None:
    """Keep a target that is being aimed at within the field of fire."""
    if (own := shooter.here.hex) and at and 2 * degrees_off(shooter, at) > FIELD_OF_FIRE:
        shooter.here.facing = hexes.bearing(own, at)


def declare_turn(play: Play, figure: Figure, before: int | None, after: int) -> None:
    degrees = 0 if before is None else hexes.angle_between(before, after)
    cost = max(1, turning_cost(play.book, degrees))
    tasks.enqueue(play, figure, Turn(f"turn {facing_text(after)}", cost, facing=after))


def finish_turn(world: World, figure: Figure, turn: Turn) -> None:
    figure.here.facing, figure.here.braced = turn.facing, False
