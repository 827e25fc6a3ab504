"""What a figure keeps of others: whom it sees, where it last saw them, and what it has heard."""

from actioncount.campaign import knowledge
from actioncount.campaign.phoenix.between import between
from actioncount.campaign.phoenix.kit import weapons
from actioncount.campaign.phoenix.map import facing, ground
from actioncount.campaign.phoenix.senses import awareness
from actioncount.campaign.phoenix.senses.awareness import Awareness
from actioncount.campaign.play import World
from actioncount.campaign.records.senses import Heard, LastSeen
from actioncount.campaign.state import Figure, Place
from actioncount.errors import Refusal
from actioncount.geometry import hexes
from actioncount.rules.phoenix.catalog import SOUND
from actioncount.rules.tiers import Tier

_ROUGHLY = 45
_LARGE_FEET = 6
_ARMS_AT_A_GLANCE = (
    "pistol",
    "sub-machinegun",
    "machine gun",
    "shotgun",
    "rifle",
    "carbine",
    "launcher",
    "knife",
)


def pose_of(world: World, figure: Figure) -> LastSeen:
    here = figure.here
    return LastSeen(list(world.scene.clock), here.hex, here.facing, here.posture, here.cover)


def _first_impression(world: World, subject: Figure) -> str:
    if subject.role == "target":
        size = "" if not subject.feet else "large " if subject.feet >= _LARGE_FEET else "small "
        return f"a {size}shape"
    carried = weapons.model(world, subject.arms.weapon).type if subject.arms else ""
    arms = next((sort for sort in _ARMS_AT_A_GLANCE if sort in carried), "weapon")
    return f"a figure with a {arms}" if subject.arms else "a figure"


def can_see(world: World, viewer: Figure, subject: Figure) -> bool:
    """Say whether there is a line on the map. Friends are kept track of all round."""
    if not (viewer.able and viewer.here.hex and (at := subject.here.hex)):
        return False
    is_faced = facing.is_in_view(world, viewer, at)
    if not is_faced and awareness.are_opposed(world, viewer, subject):
        return False
    return between(world, viewer, subject).has_sight


def catch_sight(world: World, viewer: Figure, subject: Figure, tier: Tier = "none") -> None:
    here = viewer.here
    if not (viewer.is_pc and subject.is_pc):
        knowledge.learn(viewer, subject, tier)
        knowledge.note_condition(viewer, subject)
    if contact := here.contacts.get(subject.id):
        contact.seems = _first_impression(world, subject)
    if awareness.are_opposed(world, viewer, subject) and subject.role != "target":
        awareness.alarm(world, viewer)
    if not (here.hex and subject.here.hex):
        if subject.id not in here.glimpsed:
            here.glimpsed.append(subject.id)
        if viewer.is_pc:  # Her own orders go by the range at which she last saw them.
            seen = here.last_seen[subject.id] = pose_of(world, subject)
            seen.hex, seen.hexes = None, between(world, viewer, subject).hexes
    elif subject.id not in here.sees and can_see(world, viewer, subject):
        here.sees.append(subject.id)
        if contact:
            contact.is_ally = awareness.is_with_party(world, subject)
        here.last_seen.pop(subject.id, None)


def lose_sight(viewer: Figure, subject: Figure, last_seen: LastSeen) -> None:
    viewer.here.sees.remove(subject.id)
    viewer.here.last_seen[subject.id] = last_seen


def shut_eyes(world: World, viewer: Figure) -> None:
    for subject in [world.state.figures[key] for key in viewer.here.sees]:
        lose_sight(viewer, subject, pose_of(world, subject))


def set_awareness(world: World, figure: Figure, mood: Awareness) -> None:
    """One who is made unaware must notice everybody afresh."""
    if awareness.is_with_party(world, figure):
        if mood != "alert":
            raise Refusal(
                f"{figure.name} is with the party, which is always alert: try an `effect`."
            )
        return
    here = figure.here
    here.alert, here.wary_until = mood == "alert", 0
    if mood == "wary":
        awareness.unsettle(world, figure)
    elif mood == "unaware":
        here.sees, here.last_seen, here.sounds = [], {}, []


def pass_on(world: World, teller: Figure, listener: Figure, subject: Figure) -> None:
    """Give the listener what the teller saw, unless it has seen for itself since."""
    own = listener.here.last_seen.get(subject.id)
    is_in_sight = subject.id in teller.here.sees
    told = pose_of(world, subject) if is_in_sight else teller.here.last_seen.get(subject.id)
    if (
        told
        and told.hex
        and subject.id not in listener.here.sees
        and not (own and own.at > told.at)
    ):
        listener.here.last_seen[subject.id] = told
    if (contact := listener.here.contacts.get(subject.id)) and not contact.seems:
        contact.seems = knowledge.contact_of(teller, subject).seems


def require_seen(world: World, viewer: Figure, subject: Figure) -> None:
    """A player can't aim at or watch someone whom she only remembers. The referee may allow it."""
    is_mapped = viewer.here.hex and subject.here.hex and subject.id in world.state.figures
    if world.actor and is_mapped and subject.id not in viewer.here.sees:
        raise Refusal(f"{subject.name} is not in sight now: the mark is where they were last seen.")


def recent_sounds(world: World, listener: Figure) -> list[Heard]:
    since = world.scene.clock[0] - awareness.MINUTE
    return [heard for heard in listener.here.sounds if heard.phase > since]


def rough_bearing(listener: Figure, source: Figure | Place) -> int | None:
    own, other = listener.here.hex, ground.hex_of(source)
    if not own or not other or own == other:
        return None
    return round(hexes.bearing(own, other) / _ROUGHLY) * _ROUGHLY % 360


def _is_news(world: World, listener: Figure, heard: Heard, sounds: list[Heard]) -> bool:
    """A player goes by how it sounded and from where, or she could count the unseen."""
    if not listener.is_pc:
        return (heard.source, heard.sound) not in {(each.source, each.sound) for each in sounds}
    from_there = {each.sound for each in sounds if each.bearing == heard.bearing}
    return heard_text(world, heard.sound, None) not in {
        heard_text(world, sound, None) for sound in from_there
    }


def hear(world: World, listener: Figure, source: Figure | Place, sound: str) -> bool:
    """Say whether the sound is news, which it is not if it was heard within the last minute."""
    bearing = rough_bearing(listener, source)
    heard = Heard(source.id, sound, world.scene.clock[0], bearing)
    sounds = recent_sounds(world, listener)
    is_news, by_bearing = _is_news(world, listener, heard, sounds), listener.is_pc
    latest = {(h.source, h.sound, h.bearing if by_bearing else None): h for h in (*sounds, heard)}
    listener.here.sounds = list(latest.values())
    awareness.unsettle(world, listener)
    return is_news


def heard_text(world: World, sound: str, bearing: int | None) -> str:
    """Return what a listener can tell, such as "gunfire to the north"."""
    what = world.book[SOUND][sound].cells["heard"] or "something"
    return what if bearing is None else f"{what} to the {facing.facing_text(bearing)}"


def sound_text(world: World, listener: Figure, source: Figure | Place, sound: str) -> str:
    return heard_text(world, sound, rough_bearing(listener, source))
