"""The player-view filter. It copies only permitted fields, so a new one is hidden by default."""

from contextlib import suppress

from msgspec import Struct

from actioncount.campaign import (
    asking,
    calendar,
    departed,
    knowledge,
    sheet,
    tasks,
    trialtext,
)
from actioncount.campaign.clock import owed_text
from actioncount.campaign.entry import PARTY, Entry, Event
from actioncount.campaign.play import World
from actioncount.campaign.records.senses import Contact
from actioncount.campaign.state import AnyTask, Figure
from actioncount.campaign.system import AnyOwed, Section, system_of
from actioncount.errors import Refusal
from actioncount.rules.roll import RollKind
from actioncount.rules.tiers import TIERS, Tier
from actioncount.text import title

_AWAY = "Away from the party"
_DECLARED = (RollKind.IDENTIFY, RollKind.SHOT, RollKind.THROW, RollKind.STAB)
"""To owe one of these would tell the other players what was ordered."""


class Member(Struct):
    name: str
    down: bool
    acting: bool
    owes_roll: bool


class Sighting(Struct):
    seen_as: str
    down: bool
    letter: str = ""
    where: str = ""


class RollOwed(Struct):
    kind: str
    needs: str
    """Empty if she may not know."""
    dice: int
    dice_text: str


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
    situation: list[Section] = []
    own_orders: bool = False


def entry_seen_by(viewer: int, entry: Entry, undone: bool) -> Entry | None:
    """Return the entry as a player reads it. The viewer is her character's id, or PARTY."""
    if undone:
        return None
    events = [
        Event(event.kind, event.at, text, time=calendar.known_to_players(event.time))
        for event in entry.events
        if (text := event.told.get(viewer, event.told.get(PARTY)))
    ]
    if not events:
        return None
    if any(viewer in event.afar for event in entry.events):
        start = [1] * len(entry.at)
        undated = [Event(event.kind, start, event.text) for event in events]
        return Entry(0, "", entry.when, _AWAY, 0, start, undated)
    # Her entries are not numbered, since gaps in the numbers would count the secrets.
    return Entry(
        0, "", entry.when, f"Scene {entry.scene_number}", entry.scene_number, entry.at, events
    )


def rolls_owed_by(world: World, figure: Figure) -> list[AnyOwed]:
    return [
        owed for owed in system_of(world).owed(world) if owed.figure is figure and not owed.secret
    ]


def _seen_from_away(world: World, me: Figure) -> PlayerView:
    """She is in another scene, and knows nothing of this one: not even its clock."""
    view = PlayerView(me.name, world.ruleset.start, _AWAY, [], [])
    view.sheet = _own_sheet(world, me)
    return view


def _own_sheet(world: World, me: Figure) -> list[Section]:
    return [section for section in sheet.ability_sections(world, me) if section[1]]


def world_seen_by(viewer: int, world: World) -> PlayerView:
    if absent := next((figure for figure in world.players_away if figure.id == viewer), None):
        return _seen_from_away(world, absent)
    world = departed.put_back(world)
    party = world.party
    me = next((figure for figure in party if figure.id == viewer), None)
    owing = {
        owed.figure.id
        for owed in system_of(world).owed(world)
        if not owed.secret and (owed.figure is me or owed.kind not in _DECLARED)
    }
    view = PlayerView(
        seat=me.name if me else None,
        clock=world.scene.clock,
        clock_text=system_of(world).clock_text(world, public=True),
        party=[
            Member(p.name, p.down, system_of(world).acts(world, p), p.id in owing) for p in party
        ],
        knows=_own_sightings(world, me) if me else _common_sightings(world, party),
    )
    if me:
        view.tasks = [
            _task_text(world, me, task, ends)
            for task, ends in zip(me.here.tasks, tasks.own_end_times(world, me), strict=True)
            if not task.secret
        ]
        view.attempt = system_of(world).looking_text(world, me)
        view.owed = [_roll_owed(each) for each in rolls_owed_by(world, me)]
        view.sheet = _own_sheet(world, me)
        seen = [
            ("Trying", trialtext.players_lines(me)),
            *system_of(world).situation_seen(world, me),
        ]
        view.situation = [section for section in seen if section[1]]
        view.own_orders = me.own_orders
    return view


def _task_text(world: World, me: Figure, task: AnyTask, ends: list[int] | None) -> str:
    text = tasks.own_task_text(world, me, task)
    if task.hides_cost or task.is_spent:
        return text
    return str(sheet.Doing(text, task.paid, task.cost, ends))


def _roll_owed(owed: AnyOwed) -> RollOwed:
    needs = "" if asking.hides_needs(owed.kind) else owed_text(owed)
    return RollOwed(_roll_name(owed), needs, owed.player_dice.number, owed.player_dice.text)


def _roll_name(owed: AnyOwed) -> str:
    """Name only checks and contests by their skill: Vehicle Identification tells too much."""
    with suppress(Refusal):
        if owed.kind in (RollKind.CHECK, RollKind.OPPOSE):
            return title(owed.prepare()[-1].skill or owed.kind)
    return str(owed.kind)


def _seen_as(subject: Figure, tier: Tier, contact: Contact) -> str:
    text = knowledge.impression(subject, tier, contact.seems)
    return f"{text}, an ally" if contact.is_ally and tier != "positive" else text


def _own_sightings(world: World, me: Figure) -> list[Sighting]:
    return [
        Sighting(
            _seen_as(subject, tier, contact := knowledge.contact_of(me, subject)),
            knowledge.believes_down(me, subject),
            contact.letter,
            system_of(world).whereabouts_text(me, subject),
        )
        for subject in knowledge.in_order_met(world.figures, me)
        if not subject.is_pc and (tier := knowledge.tier_known(me, subject))
    ]


def _common_sightings(world: World, party: list[Figure]) -> list[Sighting]:
    """Return what every one of them knows. Each has letters of her own, so these have none."""
    sightings = []
    for subject in knowledge.in_order_met(world.figures, party[0]) if party else ():
        tiers = [tier for viewer in party if (tier := knowledge.tier_known(viewer, subject))]
        if not subject.is_pc and len(tiers) == len(party):
            seems, *others = {knowledge.contact_of(viewer, subject).seems for viewer in party}
            tier = min(tiers, key=TIERS.index)
            down = all(knowledge.believes_down(viewer, subject) for viewer in party)
            sightings.append(
                Sighting(knowledge.impression(subject, tier, "" if others else seems), down)
            )
    return sightings
