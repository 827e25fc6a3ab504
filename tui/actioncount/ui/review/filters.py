"""What each of a review's filters offers to choose from."""

from collections.abc import Callable, Iterable
from contextlib import suppress
from functools import partial

from actioncount.campaign.state import Figure
from actioncount.errors import SaveError
from actioncount.report.log import OUTCOMES
from actioncount.session import Session
from actioncount.ui.widgets.dialogs import Option

Choices = list[Option[Callable[[], object]]]
"""Each option holds a function that returns its value, since some must be read from a file."""

_RECENT_SCENES = 20


def _known(value: object) -> Callable[[], object]:
    return lambda: value


def characters(session: Session, in_view: Iterable[Figure]) -> Choices:
    """Offer the characters on the roster shown, in the present scene and in recent ones."""
    found = {figure.id: (figure.name, "") for figure in (*in_view, *session.world.figures)}
    for scene, key in list(session.world.state.paused.items())[: -_RECENT_SCENES - 1 : -1]:
        with suppress(SaveError):  # The scene filter reports a damaged scene, if it is chosen.
            for figure in session.store.paused_scene(key).figures.values():
                found.setdefault(figure.id, (figure.name, scene))
    return [Option(name, _known(key), scene) for key, (name, scene) in found.items()]


def kinds(session: Session) -> Choices:
    return [Option(kind, _known(kind)) for kind in session.world.ruleset.kinds]


def outcomes() -> Choices:
    return [Option(outcome, _known(outcome)) for outcome in OUTCOMES]


def scenes(session: Session) -> Choices:
    def number_of(key: str) -> int:
        return session.store.paused_scene(key).scene.number

    state = session.world.state
    paused: Choices = [Option(name, partial(number_of, key)) for name, key in state.paused.items()]
    return [Option(state.scene.name, _known(state.scene.number)), *reversed(paused)]
