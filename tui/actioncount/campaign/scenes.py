"""Starting, pausing and resuming scenes. The party goes along; everything else stays behind."""

from contextlib import suppress

from actioncount import SystemName, limits
from actioncount.campaign import references, roster, tasks
from actioncount.campaign.entry import PARTY, EventKind
from actioncount.campaign.play import Play
from actioncount.campaign.ruleset import ruleset_named
from actioncount.campaign.state import Figure, PausedScene, Place, Presence, Scene, State
from actioncount.campaign.system import system_of
from actioncount.errors import Refusal
from actioncount.text import fold

FIRST_SCENE = "Scene 1"
_ROOM_FOR_A_NUMBER = 5


def first_state(system: SystemName) -> State:
    scene = Scene(1, FIRST_SCENE, ruleset_named(system).start)
    return State(system, scene)


def paused_copy(state: State) -> PausedScene:
    """Return what stays behind when the party leaves the scene in play."""
    others = {key: figure for key, figure in state.figures.items() if not figure.is_pc}
    party = {key: figure.here for key, figure in state.figures.items() if figure.is_pc}
    return PausedScene(state.scene, others, party)


def enter(play: Play, name: str) -> None:
    state = play.state
    if fold(name) == fold(state.scene.name):
        raise Refusal(f"{state.scene.name} is the scene in play already.")
    if _is_untouched(play):
        state.scene.name = name
        play.log(EventKind.SCENE, f"Scene: {name}")
        return
    left, number = state.scene.name, len(state.paused) + 2
    paused_name = next((other for other in state.paused if fold(other) == fold(name)), None)
    if paused_name:
        arriving = play.journal.paused_scene(state.paused.pop(paused_name))
    else:
        arriving = PausedScene(Scene(number, name, play.ruleset.start))
    party = play.party
    roster.require_room(len(arriving.figures) + len(party), arriving.scene.name)
    state.paused[left] = play.keep_paused(paused_copy(state))
    state.scene, state.figures = arriving.scene, {figure.id: figure for figure in party}
    play.log(
        EventKind.SCENE,
        f"{'Back in' if paused_name else 'Scene:'} {state.scene.name}; {left} is paused",
        told={PARTY: "The scene changes"},
    )
    _bring_back(play, arriving)


def _is_untouched(play: Play) -> bool:
    at_start = play.scene.clock == play.ruleset.start and not play.state.paused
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
            stem = other.name[: limits.NAME_LENGTH - _ROOM_FOR_A_NUMBER]
            old, (other.name,) = other.name, roster.numbered_names(play, stem, 1)
            play.log(
                EventKind.SETUP, f"{old} here is now {other.name}: the party has that name", other
            )
    references.forget_missing(play)
    for figure in play.figures:
        _catch_up(play, figure)


def _catch_up(play: Play, figure: Figure) -> None:
    """Recompute a figure by the present tables, and drop any task that it can no longer do."""
    with suppress(Refusal):
        system_of(play).refresh(play, figure)
    try:
        system_of(play).require_actions(play, figure)
    except Refusal:
        system_of(play).look_away(play, figure, "no actions")
        tasks.cancel(play, figure, figure.here.tasks, "no actions")
        figure.here.tasks = []


def rename(play: Play, name: str) -> None:
    if any(fold(name) == fold(other) for other in play.state.paused):
        raise Refusal(f"A paused scene is called {name} already: pick another name.")
    play.log(EventKind.SCENE, f"{play.scene.name} is now {name}")
    play.scene.name = name
