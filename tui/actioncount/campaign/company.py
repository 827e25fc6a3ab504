"""Who goes from scene to scene, who is left in one, and who is brought from one.

A paused scene's file never changes. The state lists those who have since been left in it
(`away`) or taken from it (`fetched`).
"""

from collections.abc import Sequence
from contextlib import suppress
from typing import NamedTuple

from actioncount import limits
from actioncount.campaign import roster, tasks
from actioncount.campaign.entry import EventKind
from actioncount.campaign.knowledge import to_party
from actioncount.campaign.mechanics import mechanics_of
from actioncount.campaign.play import Play, World
from actioncount.campaign.state import Away, Figure, Place, Presence
from actioncount.campaign.system import system_of
from actioncount.errors import Refusal
from actioncount.text import fold, listing, quoted

_ROOM_FOR_A_NUMBER = 5


class Absent(NamedTuple):
    """Someone in a paused scene, and what `State.waited` read when their timers last ran."""

    figure: Figure
    waited: int


def travels(figure: Figure) -> bool:
    return figure.is_pc or (figure.follows and not figure.is_dead)


def travellers_away(world: World) -> list[Figure]:
    """Return the players and followers left in paused scenes, less any with a namesake here."""
    left = [each.figure for each in world.state.away.values() if travels(each.figure)]
    taken = roster.names_in_use(world) if left else {}
    return [figure for figure in left if fold(figure.name) not in taken]


def require_present(world: World, thing: Figure | Place) -> None:
    if away := world.state.away.get(thing.id):
        raise Refusal(f"{thing.name} was left in {away.scene}: `bring {quoted(thing.name)}` first.")


def missing_from(world: World, group: Sequence[Figure]) -> list[str]:
    """If the group is the whole party here, say which players are elsewhere."""
    if not {figure.id for figure in world.party} <= {figure.id for figure in group}:
        return []
    absent = [f"{f.name} (in {world.state.away[f.id].scene})" for f in world.players_away]
    return [f"Not here, and so left out: {listing(absent, most=8)}."] if absent else []


def left_in(world: World, scene: str) -> list[Absent]:
    away = world.state.away.values()
    return [Absent(each.figure, each.waited) for each in away if each.scene == scene]


def everyone_in(world: World, scene: str) -> list[Absent]:
    paused = world.archive(world.state.paused[scene])
    gone = world.state.fetched.get(scene, [])
    natives = [Absent(f, paused.waited) for f in paused.figures.values() if f.id not in gone]
    return natives + left_in(world, scene)


def set_aside(play: Play, figure: Figure, scene: str) -> None:
    figure.here = Presence()
    play.state.away[figure.id] = Away(figure, scene, play.state.waited)


def hold_back(play: Play, figure: Figure) -> None:
    """Have someone stay in this scene when the party next leaves it."""
    if not travels(figure):
        raise Refusal(
            f"{figure.name} doesn't travel with the party, and so stays here anyway. "
            f"`leave {quoted(figure.name)} in SCENE` sends them to a paused scene."
        )
    figure.here.stays = True
    text = f"{figure.name} will stay in {play.scene.name} when the party moves on"
    play.log(EventKind.SETUP, text, figure)


def send(play: Play, figure: Figure, scene: str) -> None:
    """Move someone from the scene in play to a paused one."""
    mechanics_of(play).look_away(play, figure, "leaving")
    tasks.cancel(play, figure, figure.here.tasks, "leaving")
    told = to_party(figure, f"{figure.name} leaves the party")
    play.log(EventKind.SCENE, f"{figure.name} is left in {scene}", figure, told=told)
    roster.remove(play, [figure])
    set_aside(play, figure, scene)


def fetch(play: Play, scene: str, wanted: list[Absent]) -> None:
    roster.require_room(len(play.state.figures) + len(wanted))
    for figure, _ in wanted:
        if play.state.away.pop(figure.id, None) is None:
            play.state.fetched.setdefault(scene, []).append(figure.id)
        figure.here = Presence()
        told = to_party(figure, f"{figure.name} joins the party")
        play.log(EventKind.SCENE, f"{figure.name} comes from {scene}", figure, told=told)
    admit(play, [figure for figure, _ in wanted])
    catch_up(play, wanted)


def admit(play: Play, newcomers: list[Figure]) -> None:
    """Add figures to the scene. Of two with one name, the party's keeps it, or else the first."""
    present: list[Figure | Place] = [*play.scene.places.values(), *play.figures, *newcomers]
    play.state.figures = dict(sorted((play.state.figures | {f.id: f for f in newcomers}).items()))
    for viewer in play.party:
        for figure in newcomers:
            viewer.here.departed.pop(figure.id, None)
    holders: dict[str, Figure | Place] = {}
    for thing in sorted(present, key=_claim_to_name, reverse=True):
        if (holder := holders.setdefault(fold(thing.name), thing)) is not thing:
            stem = thing.name[: limits.NAME_LENGTH - _ROOM_FOR_A_NUMBER]
            old, (thing.name,) = thing.name, roster.numbered_names(play, stem, 1)
            why = "the party has that name" if any(_claim_to_name(holder)) else "that name is taken"
            play.log(EventKind.SETUP, f"{old} here is now {thing.name}: {why}", thing)


def _claim_to_name(thing: Figure | Place) -> tuple[bool, bool]:
    return (thing.is_pc, thing.follows) if isinstance(thing, Figure) else (False, False)


def catch_up(play: Play, returning: list[Absent]) -> None:
    """Bring figures up to the present tables, and run their timers for what has been waited."""
    for figure, _ in returning:
        _refresh(play, figure)
    for since in sorted({waited for _, waited in returning if waited < play.state.waited}):
        figures = [figure for figure, waited in returning if waited == since]
        mechanics_of(play).pass_unseen(play, figures, play.state.waited - since)


def _refresh(play: Play, figure: Figure) -> None:
    """Recompute a figure, and drop any task that it can no longer do."""
    with suppress(Refusal):
        mechanics_of(play).refresh(play, figure)
    try:
        system_of(play).require_actions(play, figure)
    except Refusal:
        mechanics_of(play).look_away(play, figure, "no actions")
        tasks.cancel(play, figure, figure.here.tasks, "no actions")
        figure.here.tasks = []
