"""Keeping from the players the crouch or the turn that comes with declaring an action."""

from collections.abc import Iterator
from contextlib import contextmanager

from actioncount.campaign.phoenix.senses.contacts import pose_of
from actioncount.campaign.play import Play, World
from actioncount.campaign.records.senses import LastSeen, Unshown
from actioncount.campaign.state import Figure


def pose_shown(world: World, figure: Figure) -> LastSeen:
    """Any other change of pose, or of the clock, brings the true one into view."""
    pose, unshown = pose_of(world, figure), figure.here.unshown
    return unshown.before if unshown and unshown.after == pose else pose


def _intents(figure: Figure) -> list[object]:
    """An enemy's `hide` is no mere declaration, since it changes the rolls against him at once."""
    here = figure.here
    return [*here.tasks, *filter(None, [here.attempt, figure.is_pc and here.hiding])]


@contextmanager
def kept_unseen(play: Play) -> Iterator[None]:
    mapped = () if play.previewing or play.actor else (f for f in play.figures if f.here.hex)
    before = [(figure, pose_shown(play, figure), _intents(figure)) for figure in mapped]
    yield
    for figure, shown, intents in before:
        here = figure.here
        if (here.hex, play.scene.clock) != (shown.hex, shown.at):
            continue
        has_declared = any(all(new is not old for old in intents) for new in _intents(figure))
        if has_declared and (pose := pose_of(play, figure)) != shown:
            here.unshown = Unshown(shown, pose)


def show_all(world: World) -> None:
    for figure in world.figures:
        figure.here.unshown = None
