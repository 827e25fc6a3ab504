"""The Phoenix Command parts of the sheet of a figure or a place."""

from actioncount.campaign import knowledge
from actioncount.campaign.phoenix import glance
from actioncount.campaign.phoenix.between import between
from actioncount.campaign.phoenix.clock import counts
from actioncount.campaign.phoenix.clock.durations import duration_text
from actioncount.campaign.phoenix.kit import listing as kit
from actioncount.campaign.phoenix.map.facing import facing_text
from actioncount.campaign.phoenix.places import features
from actioncount.campaign.phoenix.ranges import range_ends
from actioncount.campaign.phoenix.senses import attempts, lookout
from actioncount.campaign.phoenix.wounds import disability, injury, knockouts, recovery
from actioncount.campaign.play import World
from actioncount.campaign.state import Figure, Place
from actioncount.campaign.system import Section
from actioncount.geometry import hexes
from actioncount.rules.phoenix.sight import STANDING, hexes_text
from actioncount.rules.tiers import TIERS
from actioncount.rules.working import odds_text
from actioncount.text import count, listing, roll_call

_PLACES_LISTED = 20


def own_situation(figure: Figure) -> list[str]:
    """Return what its player reads of where a figure is and how it holds itself."""
    here = figure.here
    words = [
        here.hex and f"at {hexes.text(here.hex)}",
        here.posture != STANDING and here.posture,
        here.facing is not None and f"facing {facing_text(here.facing)}",
        here.hiding and "hiding",
    ]
    return (
        [", ".join(shown)] if (shown := [word for word in words if isinstance(word, str)]) else []
    )


def own_sections(world: World, figure: Figure) -> list[Section]:
    actions, health = [], []
    if figure.combat_actions:
        spread = "/".join(map(str, counts.actions_of(world, figure)))
        actions = [f"{figure.combat_actions} a phase ({spread})"]
    if wounds := figure.wounds:
        places = [wound.place for wound in wounds.taken if wound.place][-_PLACES_LISTED:]
        health = [f"{wounds.damage:,} damage" + (f" ({listing(places)})" if places else "")]
        health += disability.summary(figure)
        timer = f" for {duration_text(wounds.out_for)}" if wounds.out_for else ""
        health += [f"{wounds.condition}{timer}"] if wounds.condition else []
        health += filter(None, [recovery.prognosis_text(world, figure)])
    if value := knockouts.knockout_value(figure):
        health.append(f"Knockout Value {value}")
    return [("Actions", actions), *kit.sections(world, figure), ("Health", health)]


def _ranges(world: World, own: Figure | Place, place: int | None = None) -> list[str]:
    """List the ranges of a figure or a place, with those that a figure has from its `place`."""
    ends = (end for key in world.scene.ranges for end in _far_end(key, own.id, place))
    lines = (between(world, own, world.named(end)) for end in dict.fromkeys(ends))
    return [
        f"to {line.subject.name} {hexes_text(line.distance.hexes)}"
        + ("" if line.hexes else " (stale)")
        for line in lines
        if line.distance and not line.ends
    ]


def _far_end(key: str, own: int, place: int | None) -> list[int]:
    ends = range_ends(key)
    near = own if own in ends else place
    return [end for end in ends if end != near] if near in ends else []


def place_sections(world: World, place: Place) -> list[Section]:
    present = [figure.name for figure in world.figures if world.place_of(figure) is place]
    noises = [noise.sound for noise in world.scene.noises if noise.source == place.id]
    return [
        ("Here", [roll_call(present) or "nobody"]),
        ("Around", [*features(world, place), *noises] or ["open and quiet"]),
        ("Ranges", _ranges(world, place) or ["by the map" if place.area else "none given"]),
    ]


def _wounds(figure: Figure) -> list[str]:
    """List them under the numbers that `alter` and `heal` take."""
    return [
        f"{number}. {injury.wound_text(wound)}" + (f", by {wound.by}" if wound.by else "")
        for number, wound in enumerate(figure.wounds.taken if figure.wounds else (), 1)
    ]


def referee_sections(world: World, figure: Figure) -> list[Section]:
    looking = []
    if attempt := attempts.live_attempt(figure):
        roll = glance.attempt_odds(world, figure, attempt)
        looking = [
            f"{'studying' if attempt.study else 'watching'} {world.named(attempt.target).name} "
            f"until {attempt.until}, {count(attempt.tries, 'try', 'tries')}",
            odds_text(roll) if roll else glance.NO_RANGE,
        ]
    listening = [
        f"{world.named(noise.source).name}'s {noise.sound}, {glance.tries_text(noise, figure)}: "
        + (odds_text(roll) if roll else glance.NO_RANGE)
        for noise, roll in glance.noises_listened_for(world, figure)
    ]
    knows = [
        f"{subject.name}: {'spotted' if tier == 'none' else tier}"
        + (f", {knowledge.impression(subject, tier)}" if tier != "positive" else "")
        for other, tier in figure.here.knows.items()
        if (subject := world.state.figures[other])
    ]
    traits = (
        ("kind", figure.kind),
        ("feet", f"{figure.feet:g}" if figure.feet else ""),
        ("looks", figure.looks),
    )
    appearance = [f"{name} {value}" for name, value in traits if value]
    appearance += [
        f"{'unknown' if tier == 'none' else tier}: {figure.descriptions[tier]}"
        for tier in TIERS
        if tier in figure.descriptions
    ]
    return [
        ("Wounds", _wounds(figure)),
        *lookout.sections(world, figure),
        ("Identifying", looking),
        ("Heard", [str(each).removeprefix("♪ heard ") for each in glance.heard(world, figure)]),
        ("Listening", listening),
        ("Knows", knows),
        ("Where", glance.situation(world, figure) + _ranges(world, figure, figure.here.place)),
        ("Seen as", appearance),
    ]
