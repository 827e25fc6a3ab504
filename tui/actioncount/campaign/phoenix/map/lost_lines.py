"""Ending the attempts and aims whose line of sight has closed."""

from actioncount.campaign import tasks
from actioncount.campaign.phoenix.between import between
from actioncount.campaign.phoenix.senses import attempts
from actioncount.campaign.play import Play
from actioncount.campaign.records.phoenix import Aim


def break_off(play: Play) -> None:
    figures = play.state.figures
    for figure in [figure for figure in play.figures if figure.here.hex]:
        attempt = figure.here.attempt
        if attempt and (obstacle := between(play, figure, figures[attempt.target]).obstacle):
            attempts.break_off(play, figure, obstacle)
        while isinstance(aim := next(iter(figure.here.tasks), None), Aim) and not (
            aim.blind or aim.fired
        ):
            if not (obstacle := between(play, figure, figures[aim.target]).obstacle):
                break
            tasks.cancel(play, figure, [aim], obstacle)
        if figure.here.glimpsed:
            present = (figures[other] for other in figure.here.glimpsed if other in figures)
            figure.here.glimpsed = [f.id for f in present if between(play, figure, f).has_sight]
