"""Starting, pausing and resuming scenes. The party goes along; everything else stays behind."""

from contextlib import suppress

from actioncount import SystemName
from actioncount.campaign import roster, tasks
from actioncount.campaign.entry import PARTY
from actioncount.campaign.play import Play
from actioncount.campaign.state import Figure, PausedScene, Place, Presence, Scene, State
from actioncount.campaign.system import system_named
from actioncount.errors import Refusal
from actioncount.text import fold

FIRST_SCENE = "Scene 1"


def first_state(system: SystemName) -> State:
    scene = Scene(1, FIRST_SCENE, list(system_named(system).start))
    return State(system, scene)


def enter(play: Play, name: str) -> None:
    state = play.state
    if fold(name) == fold(state.scene.name):
        raise Refusal(f"{state.scene.name} is the scene in play already.")
    if _is_untouched(play):
        state.scene.name = name
        play.log("scene", f"Scene: {name}")
        return
    left, number = state.scene.name, len(state.paused) + 2
    paused_name = next((other for other in state.paused if fold(other) == fold(name)), None)
    if paused_name:
        arriving = play.journal.unshelve(state.paused.pop(paused_name))
    else:
        arriving = PausedScene(Scene(number, name, list(play.system.start)))
    party = play.party
    others = {figure.id: figure for figure in play.figures if not figure.is_pc}
    state.paused[left] = play.shelve(
        PausedScene(state.scene, others, {p.id: p.here for p in party})
    )
    state.scene, state.figures = arriving.scene, {figure.id: figure for figure in party}
    play.log(
        "scene",
        f"{'Back in' if paused_name else 'Scene:'} {state.scene.name}; {left} is paused",
        told={PARTY: "The scene changes"},
    )
    _bring_back(play, arriving)


def _is_untouched(play: Play) -> bool:
    at_start = play.scene.clock == list(play.system.start) and not play.state.paused
    return at_start and play.scene.name == FIRST_SCENE and all(f.is_pc for f in play.figures)


def _bring_back(play: Play, arriving: PausedScene) -> None:
    party_names = {fold(figure.name) for figure in play.figures}
    for figure in play.figures:
        figure.here = arriving.party.get(figure.id) or Presence()
        if figure.down:
            figure.here.tasks, figure.here.attempt = [], None
    play.state.figures = dict(sorted((arriving.figures | play.state.figures).items()))
    others: list[Figure | Place] = [*arriving.figures.values(), *arriving.scene.places.values()]
    for other in others:
        if fold(other.name) in party_names:
            old, (other.name,) = other.name, roster.numbered_names(play, other.name, 1)
            play.log("setup", f"{old} here is now {other.name}: the party has that name", other)
    roster.forget_missing(play)
    for figure in play.figures:
        _catch_up(play, figure)


def _catch_up(play: Play, figure: Figure) -> None:
    """Numbers and tables may have changed during the pause, and must not bar the way back."""
    with suppress(Refusal):
        play.system.refresh(play, figure)
    try:
        play.system.require_actions(play, figure)
    except Refusal:
        roster.break_attempt(play, figure, "no actions")
        tasks.cancel(play, figure, figure.here.tasks, "no actions")
        figure.here.tasks = []


def rename(play: Play, name: str) -> None:
    if any(fold(name) == fold(other) for other in play.state.paused):
        raise Refusal(f"A paused scene is called {name} already: pick another name.")
    play.log("scene", f"{play.scene.name} is now {name}")
    play.scene.name = name
