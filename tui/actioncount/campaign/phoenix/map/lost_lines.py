"""Ending the attempts and aims whose line of sight has closed."""

from actioncount.campaign import tasks
from actioncount.campaign.phoenix.between import between
from actioncount.campaign.phoenix.map import facing
from actioncount.campaign.phoenix.senses import attempts
from actioncount.campaign.play import Play, World
from actioncount.campaign.records.phoenix import Aim
from actioncount.campaign.state import Figure


def break_off(play: Play) -> None:
    figures = play.state.figures
    for figure in [figure for figure in play.figures if figure.here.hex]:
        attempt = figure.here.attempt
        if attempt and (reason := _why_unseen(play, figure, figures[attempt.target])):
            attempts.break_off(play, figure, reason)
        while isinstance(aim := next(iter(figure.here.tasks), None), Aim) and not (
            aim.blind or aim.fired
        ):
            if not (obstacle := between(play, figure, figures[aim.target]).obstacle):
                break
            tasks.cancel(play, figure, [aim], obstacle)


def _why_unseen(world: World, viewer: Figure, subject: Figure) -> str | None:
    if (at := subject.here.hex) and not facing.is_in_view(world, viewer, at):
        return "outside the field of view"
    return between(world, viewer, subject).obstacle
