"""A player's outlook in Phoenix Command: herself, her contacts, and the ground that she knows."""

from msgspec.structs import replace

from actioncount.campaign import departed, knowledge, outlook
from actioncount.campaign.phoenix import ranges
from actioncount.campaign.phoenix.blast import charges
from actioncount.campaign.phoenix.clock.counts import speed_of
from actioncount.campaign.phoenix.map import positions
from actioncount.campaign.phoenix.outlook import expected_walks, exploring, sight
from actioncount.campaign.phoenix.outlook.known_ground import known_ground
from actioncount.campaign.phoenix.senses import declarations
from actioncount.campaign.phoenix.senses.survey import is_walking
from actioncount.campaign.play import World, key_of
from actioncount.campaign.records.attacks import Aim, Attack, Charge, Stab, Throw
from actioncount.campaign.records.context import Context, Range
from actioncount.campaign.records.moves import Move
from actioncount.campaign.records.senses import Contact, Heard
from actioncount.campaign.records.wounds import Aid, Wounds
from actioncount.campaign.state import OPPOSITION_SIDE, PARTY_SIDE, AnyTask, Figure, Presence, State
from actioncount.geometry.regions import Region

_PHASES_A_SOUND_SHOWS = 5


class KnownWorld(World):
    def __init__(self, state: State, actor: Figure) -> None:
        super().__init__(state)
        self.actor = self.me = actor
        self.known = self.in_sight = Region()
        """The hexes that she has ever seen, and those that she sees now."""
        self.seen_as: dict[int, str] = {}
        """How each of the others is described to her. Their names here may be only letters."""

    def is_like(self, other: World) -> bool:
        return (
            isinstance(other, KnownWorld)
            and super().is_like(other)
            and (self.known, self.in_sight, self.seen_as)
            == (other.known, other.in_sight, other.seen_as)
        )


def _other(world: World, me: Figure, other: Figure) -> Figure | None:
    """Return someone as she sees them, or as she last did."""
    tier, contact = knowledge.tier_known(me, other), knowledge.contact_of(me, other)
    if not tier or not (name := other.name if tier == "positive" else contact.letter):
        return None
    side = knowledge.apparent_side(other, tier)
    known = Figure(
        other.id,
        name,
        other.role,
        PARTY_SIDE if other.is_pc or contact.is_ally else side or OPPOSITION_SIDE,
        down=other.down if other.is_pc else knowledge.believes_down(me, other),
        kind=knowledge.kind_known(other, tier),
        revealed=tier == "positive",
    )
    is_seen = other.id in me.here.sees
    pose = declarations.pose_shown(world, other) if is_seen else me.here.last_seen.get(other.id)
    if pose:
        known.here = Presence(
            hex=pose.hex, facing=pose.facing, posture=pose.posture, cover=pose.cover
        )
    if is_seen or other.id in me.here.glimpsed:
        known.feet, known.here.behind = other.feet, other.here.behind
    if is_seen:  # A move that is only declared can't be seen yet.
        known.here.speed = speed_of(world, other) if is_walking(other) else other.here.speed
    return known


def _own_task(world: World, me: Figure, task: AnyTask, others: dict[int, Figure]) -> AnyTask:
    """Leave out what the referee typed with it, and any name that she doesn't know."""
    if isinstance(task, Attack | Aid):
        named = set(task.targets) if isinstance(task, Aim) else {task.subject} - {None}
        if not named <= others.keys():
            return outlook.as_chore(world, me, task)
    if isinstance(task, Aim | Throw | Stab):
        return replace(task, context=Context())
    if isinstance(task, Move):
        return replace(task, goal=task.goal if task.goal in others else None, span=None)
    return task


def _own_presence(world: World, me: Figure, others: dict[int, Figure]) -> Presence:
    real = me.here
    here = Presence(hex=real.hex, facing=real.facing, posture=real.posture, cover=real.cover)
    here.braced, here.speed, here.hiding = real.braced, real.speed, real.hiding
    here.light, here.stance, here.bursts_in_row = real.light, real.stance, real.bursts_in_row
    here.tasks = [_own_task(world, me, task, others) for task in outlook.open_tasks(me)]
    if (attempt := real.attempt) and not attempt.context.secret and attempt.target in others:
        here.attempt, here.looked = replace(attempt, context=Context()), real.looked
    here.sees = [key for key in others if key in real.sees]
    here.last_seen = {key: real.last_seen[key] for key in others if key in real.last_seen}
    here.contacts = {
        key: Contact(real.contacts[key].letter) for key in others if key in real.contacts
    }
    since = world.scene.clock[0] - _PHASES_A_SOUND_SHOWS
    ways = {h.bearing for h in real.sounds if h.phase > since and h.bearing is not None}
    here.sounds = [Heard(0, "", 1, bearing) for bearing in sorted(ways)]
    return here


def _add_ground(known: KnownWorld, world: World, me: Figure) -> None:
    known.in_sight = sight.ground_in_sight(world, me)
    if known.in_sight or me.here.explored:
        terrain, places, known.known = known_ground(world, me, known.in_sight)
        known.scene.terrain, known.atlas = key_of(terrain), lambda _: terrain
        known.scene.places = {place.id: place for place in places}
        known.scene.doors = exploring.doors_known(world, me, known.in_sight)
        positions.update_places(known)


def known_world(world: World, me: Figure) -> KnownWorld:
    world = departed.put_back(world)
    me = world.state.figures[me.id]
    bare, own = outlook.bare_outlook(world, me)  # `own` is her copy of `me`.
    known, scene = KnownWorld(bare.state, own), bare.scene
    in_order = (each for each in knowledge.in_order_met(world.figures, me) if each is not me)
    others = {each.id: each for other in in_order if (each := _other(world, me, other))}
    known.state.figures |= others
    known.seen_as = {key: knowledge.label(me, world.state.figures[key]) for key in others}
    own.arms, own.stowed, own.worn, own.carried = me.arms, me.stowed, me.worn, me.carried
    own.here = replace(_own_presence(world, me, others), trials=own.here.trials)
    if me.wounds:
        own.wounds = Wounds([replace(wound, by="") for wound in me.wounds.taken])
    landed = (
        each for each in world.scene.charges if each.hex and charges.is_seen_by(world, each, me)
    )
    scene.charges = [Charge("", each.hex) for each in landed]
    scene.light = world.scene.light
    for key, seen in own.here.last_seen.items():
        if seen.hexes:
            scene.ranges[ranges.range_key(me.id, key)] = Range(seen.hexes)
    _add_ground(known, world, me)
    expected_walks.replace_referees_walks(known, own)
    return known
