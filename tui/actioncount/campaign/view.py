"""The one player-view filter. Whatever reaches a player is built here, from nothing upward."""

from contextlib import suppress

from msgspec import Struct

from actioncount.campaign import knowledge, sheet, tasks
from actioncount.campaign.clock import owed_text
from actioncount.campaign.entry import PARTY, Entry, Event
from actioncount.campaign.play import World
from actioncount.campaign.state import Figure
from actioncount.campaign.system import Owed, Section
from actioncount.errors import Refusal
from actioncount.rules.phoenix.identification import TIERS
from actioncount.text import title


class Member(Struct):
    name: str
    down: bool
    acting: bool
    owes_roll: bool


class Sighting(Struct):
    seen_as: str
    down: bool


class RollOwed(Struct):
    kind: str
    needs: str
    dice: int


class PlayerView(Struct):
    seat: str | None
    clock: list[int]
    clock_text: str
    party: list[Member]
    knows: list[Sighting]
    tasks: list[str] = []
    attempt: str | None = None
    owed: list[RollOwed] = []
    sheet: list[Section] = []


def entry_seen_by(viewer: int, entry: Entry, undone: bool) -> Entry | None:
    """Return the entry as a player reads it. The viewer is her character's id, or PARTY."""
    if undone:
        return None
    events = [
        Event(event.kind, event.at, text)
        for event in entry.events
        if (text := event.told.get(viewer) or event.told.get(PARTY))
    ]
    if not events:
        return None
    # No number either: gaps in the sequence would count the secrets.
    return Entry(
        0, "", entry.when, f"Scene {entry.scene_number}", entry.scene_number, entry.at, events
    )


def rolls_owed_by(world: World, figure: Figure) -> list[Owed]:
    return [owed for owed in world.system.owed(world) if owed.figure is figure and not owed.secret]


def world_seen_by(viewer: int, world: World) -> PlayerView:
    party = world.party
    me = next((figure for figure in party if figure.id == viewer), None)
    owing = {owed.figure.id for owed in world.system.owed(world) if not owed.secret}
    view = PlayerView(
        seat=me.name if me else None,
        clock=world.scene.clock,
        clock_text=world.system.clock_text(world, public=True),
        party=[Member(p.name, p.down, world.system.acts(world, p), p.id in owing) for p in party],
        knows=_sightings(world, [me] if me else party),
    )
    if me:
        view.tasks = [
            str(sheet.Doing(tasks.own_task_text(world, me, task), task.paid, task.cost, ends))
            for task, ends in zip(me.here.tasks, tasks.end_times(world, me), strict=True)
            if not task.secret
        ]
        view.attempt = _attempt(world, me)
        view.owed = [
            RollOwed(_roll_name(o), owed_text(o), o.player_dice) for o in rolls_owed_by(world, me)
        ]
        view.sheet = [section for section in sheet.ability_sections(world, me) if section[1]]
    return view


def _roll_name(owed: Owed) -> str:
    """Only a plain check is named by its skill, which could tell a target's kind."""
    with suppress(Refusal):
        if owed.kind == "check":
            return title(owed.prepare()[-1].skill or owed.kind)
    return owed.kind


def _sightings(world: World, viewers: list[Figure]) -> list[Sighting]:
    """Return what every one of the viewers knows."""
    sightings = []
    for subject in world.figures:
        tiers = [tier for viewer in viewers if (tier := knowledge.tier_known(viewer, subject))]
        if not subject.is_pc and viewers and len(tiers) == len(viewers):
            seen_as = knowledge.impression(subject, min(tiers, key=TIERS.index))
            sightings.append(Sighting(seen_as, subject.down))
    return sightings


def _attempt(world: World, me: Figure) -> str | None:
    attempt = me.here.attempt
    if attempt is None or attempt.done or attempt.context.secret:
        return None
    target = knowledge.label(me, world.state.figures[attempt.target])
    return f"{'studying' if attempt.study else 'watching'} {target}"
