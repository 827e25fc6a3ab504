"""What the roster and the sheet say of a watcher, and what a player is told of her contacts."""

from collections.abc import Iterator
from functools import lru_cache
from typing import Any

from msgspec import Struct
from msgspec.structs import replace

from actioncount.campaign.entry import past_time_text
from actioncount.campaign.phoenix.map.facing import facing_text
from actioncount.campaign.phoenix.senses import awareness, contacts
from actioncount.campaign.phoenix.senses.awareness import Sense
from actioncount.campaign.phoenix.senses.survey import Survey
from actioncount.campaign.phoenix.senses.terms import CERTAIN, FOOTSTEPS
from actioncount.campaign.play import World
from actioncount.campaign.records.senses import LastSeen
from actioncount.campaign.state import Figure
from actioncount.campaign.system import Attention, Section
from actioncount.errors import Refusal
from actioncount.geometry import hexes
from actioncount.rules.phoenix.sight import STANDING, hexes_text
from actioncount.text import roll_call

_SIGNS = {"sight": "", "hearing": "♪"}


class Brink(Struct, frozen=True):
    """How near a watcher is to noticing someone."""

    subject: Figure
    sense: Sense
    chance: int
    die: int | None
    """None until the watcher's first throw."""

    @property
    def shortfall(self) -> int:
        return (CERTAIN if self.die is None else self.die) - self.chance

    @property
    def text(self) -> str:
        if self.chance == CERTAIN:
            return "in plain view"
        return f"needs {self.chance - 1:02}" + (
            "" if self.die is None else f", holds {self.die:02}"
        )

    @property
    def brief(self) -> str:
        return (
            "plain"
            if self.chance == CERTAIN
            else self.text[len("needs ") :].replace(", holds ", "/")
        )


@lru_cache(maxsize=2)
def _survey(world: World) -> Survey | None:
    """The roster asks about every figure of one world, which does not change meanwhile."""
    try:
        survey = Survey(world)
        survey.require_few_enough()
    except Refusal:  # The map pane and the clock say why.
        return None
    return survey


def _brinks(world: World, watcher: Figure, only_nearer: bool = False) -> Iterator[Brink]:
    """With `only_nearer`, leave out each that is no nearer than one before it, which is quicker."""
    if not (watcher.here.hex and awareness.is_automatic(world) and (survey := _survey(world))):
        return
    heard = {h.source for h in contacts.recent_sounds(world, watcher) if FOOTSTEPS in h.sound}
    hopes = []
    for subject, sense, at_best in survey.hopes(watcher, survey.unseen(watcher)):
        if sense == "sight" or subject.id not in heard:
            has_thrown = awareness.kept_for(watcher, subject, sense)[1]
            die = awareness.die_held(watcher, subject, sense) if has_thrown else None
            hopes.append(Brink(subject, sense, at_best, die))
    least = 2 * CERTAIN
    for hope in sorted(hopes, key=lambda each: each.shortfall):
        if hope.shortfall >= least:
            return
        bar = max(0, hope.shortfall + hope.chance - least)
        if (chance := survey.chance(hope.sense, watcher, hope.subject, bar)) > bar:
            yield (brink := replace(hope, chance=chance))
            least = brink.shortfall if only_nearer else least


def _seen(world: World, watcher: Figure) -> list[Figure]:
    seen = (world.state.figures[key] for key in sorted(watcher.here.sees))
    return [subject for subject in seen if awareness.are_opposed(world, watcher, subject)]


def _lost(world: World, watcher: Figure) -> list[tuple[Figure, LastSeen]]:
    marks = ((world.state.figures[key], last) for key, last in watcher.here.last_seen.items())
    return [(f, last) for f, last in marks if last.hex and awareness.are_opposed(world, watcher, f)]


def attention(world: World, watcher: Figure) -> list[Attention]:
    """The party is always alert, so its rows do not say so."""
    if not (watcher.able and watcher.here.hex):
        return []
    mood = "" if awareness.is_with_party(world, watcher) else awareness.awareness_of(world, watcher)
    items = []
    if seen := _seen(world, watcher):
        names, lead = roll_call([f.name for f in seen]), f"{mood}, sees" if mood else "sees"
        items.append(Attention(lead, [f" {names}", f" {len(seen)}"], secret=True))
        mood = ""
    if brinks := list(_brinks(world, watcher, only_nearer=True)):
        brink = brinks[-1]
        sign, name = _SIGNS[brink.sense], brink.subject.name
        whom, short = sign + name, sign + name[:3]
        if mood:
            whom, short = f", {whom}", f" {short}"
        details = [f"{whom} {brink.text}", f"{whom} {brink.brief}", f"{short} {brink.brief}"]
        items.append(Attention(mood, details, secret=True))
        mood = ""
    return [Attention(mood, secret=True)] if mood else items


def _last_seen_text(last: LastSeen) -> str:
    where = f" at {hexes.text(last.hex)}" if last.hex else ""
    posture = "" if last.posture == STANDING else f", {last.posture}"
    return f"last seen{where} {past_time_text(last.at)}{posture}"


def sections(world: World, watcher: Figure) -> list[Section]:
    here, mood = watcher.here, awareness.awareness_of(world, watcher)
    if not watcher.able or not (here.hex or here.alert or here.wary_until):
        return []
    until = f" until phase {here.wary_until}" if mood == "wary" else ""
    again = "each phase" if mood != "unaware" else "each minute"
    if mood == "unaware" and here.dice:
        again = f"in phase {max(here.dice.phase + awareness.MINUTE, world.scene.clock[0])}"
    brinks = sorted(_brinks(world, watcher), key=lambda brink: brink.shortfall)
    return [
        ("Awareness", [mood + until, f"throws again {again}"] if here.hex else [mood + until]),
        ("Sees", [roll_call(names)] if (names := [f.name for f in _seen(world, watcher)]) else []),
        ("May notice", [f"{b.subject.name} by {b.sense}: {b.text}" for b in brinks]),
        (
            "Lost",
            [f"{subject.name}, {_last_seen_text(last)}" for subject, last in _lost(world, watcher)],
        ),
    ]


def facts(world: World, watcher: Figure) -> dict[str, Any]:
    return {
        "awareness": awareness.awareness_of(world, watcher),
        "hiding": watcher.here.hiding,
        "sees": [subject.name for subject in _seen(world, watcher)],
        "last_seen": {
            f.name: {"hex": last.hex, "at": last.at} for f, last in _lost(world, watcher)
        },
        "noticing": [
            {
                "who": each.subject.name,
                "sense": each.sense,
                "needs": each.chance - 1,
                "holds": each.die,
            }
            for each in _brinks(world, watcher)
        ],
    }


def whereabouts(viewer: Figure, subject: Figure) -> str:
    """Say where the subject is, as the viewer's player knows it."""
    own, at = viewer.here.hex, subject.here.hex
    if own and at and subject.id in viewer.here.sees:
        way = facing_text(hexes.bearing(own, at))
        posture = (
            "" if subject.here.posture == STANDING or subject.down else f", {subject.here.posture}"
        )
        return (f"{hexes_text(hexes.distance(own, at))} {way}" if own != at else "here") + posture
    last = viewer.here.last_seen.get(subject.id)
    return _last_seen_text(last) if last and last.hex else ""


def sounds_heard(world: World, listener: Figure) -> list[str]:
    """The latest first. Two that she can't tell apart are one."""
    sounds = contacts.recent_sounds(world, listener)
    texts = sorted((-h.phase, contacts.heard_text(world, h.sound, h.bearing)) for h in sounds)
    return list(dict.fromkeys(text for _, text in texts))
