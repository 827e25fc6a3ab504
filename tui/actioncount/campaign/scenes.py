"""Starting, pausing and resuming scenes. The party goes along; everything else stays behind."""

from itertools import product

from actioncount import SystemName
from actioncount.campaign import company, knowledge, references, roster
from actioncount.campaign.company import Absent
from actioncount.campaign.entry import PARTY, EventKind
from actioncount.campaign.mechanics import mechanics_of
from actioncount.campaign.play import Play
from actioncount.campaign.ruleset import ruleset_named
from actioncount.campaign.state import Figure, PausedScene, Presence, Scene, State
from actioncount.errors import Refusal
from actioncount.rules.tiers import Tier
from actioncount.text import fold

FIRST_SCENE = "Scene 1"


def first_state(system: SystemName) -> State:
    scene = Scene(1, FIRST_SCENE, ruleset_named(system).start)
    return State(system, scene)


def paused_copy(state: State) -> PausedScene:
    """Return what stays behind when the party leaves the scene in play."""
    others = {key: figure for key, figure in state.figures.items() if not company.travels(figure)}
    party = {key: figure.here for key, figure in state.figures.items() if key not in others}
    return PausedScene(state.scene, others, party, state.waited)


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
    state.paused[left] = play.keep_paused(paused_copy(state))
    play.remarks += filter(None, [mechanics_of(play).standstill_text(play)])
    travellers = [figure for figure in play.figures if company.travels(figure)]
    party = [figure for figure in travellers if not figure.here.stays]
    staying = [figure for figure in travellers if figure.here.stays]
    for figure in staying:
        company.set_aside(play, figure, left)
    acquaintance = _acquaintance(party)
    waiting = company.left_in(play, arriving.scene.name)
    for figure, _ in waiting:
        del state.away[figure.id]
    state.scene, state.figures = arriving.scene, {}
    play.log(
        EventKind.SCENE,
        f"{'Back in' if paused_name else 'Scene:'} {state.scene.name}; {left} is paused",
        told={PARTY: "The scene changes"},
    )
    for figure in staying:
        told = knowledge.to_party(figure, f"{figure.name} stays behind")
        play.log(EventKind.SCENE, f"{figure.name} stays in {left}", figure, told=told)
    _bring_back(play, arriving, [Absent(figure, state.waited) for figure in party] + waiting)
    for viewer, follower, tier in acquaintance:
        knowledge.learn(viewer, follower, tier)


def _acquaintance(party: list[Figure]) -> list[tuple[Figure, Figure, Tier]]:
    """Return what each player knows of each follower, which a change of scene must not lose."""
    return [
        (viewer, other, tier)
        for viewer, other in product(party, party)
        if viewer.is_pc and not other.is_pc and (tier := viewer.here.knows.get(other.id))
    ]


def _is_untouched(play: Play) -> bool:
    has_past = play.state.paused or play.state.waited
    at_start = play.scene.clock == play.ruleset.start and not has_past
    all_go = all(company.travels(f) and not f.here.stays for f in play.figures)
    return at_start and play.scene.name == FIRST_SCENE and all_go


def _bring_back(play: Play, arriving: PausedScene, comers: list[Absent]) -> None:
    """Put the scene's own figures back, less any since brought out, and add those who come."""
    fetched = play.state.fetched.pop(arriving.scene.name, [])
    natives = [Absent(f, arriving.waited) for f in arriving.figures.values() if f.id not in fetched]
    roster.require_room(len(natives) + len(comers), arriving.scene.name)
    for figure, _ in comers:
        figure.here = arriving.party.get(figure.id) or Presence()
        figure.here.stays = False
        if figure.down:
            figure.here.tasks, figure.here.attempt = [], None
    returning = {figure.id: figure for figure, _ in comers if figure.id in arriving.party}
    play.state.figures = arriving.figures | returning
    references.forget_missing(play)
    roster.remove(play, [figure for key, figure in arriving.figures.items() if key in fetched])
    company.admit(play, [figure for figure, _ in comers if figure.id not in returning])
    company.catch_up(play, sorted(natives + comers, key=lambda each: each.figure.id))


def rename(play: Play, name: str) -> None:
    if any(fold(name) == fold(other) for other in play.state.paused):
        raise Refusal(f"A paused scene is called {name} already: pick another name.")
    play.log(EventKind.SCENE, f"{play.scene.name} is now {name}")
    play.scene.name = name
