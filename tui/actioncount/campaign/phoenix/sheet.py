"""The Phoenix Command parts of a figure's sheet and roster row."""

from collections.abc import Iterator
from typing import Any

from actioncount.campaign import knowledge
from actioncount.campaign.phoenix.between import between
from actioncount.campaign.phoenix.clock import counts
from actioncount.campaign.phoenix.clock.durations import duration_text
from actioncount.campaign.phoenix.kit import listing as kit
from actioncount.campaign.phoenix.kit import weapons
from actioncount.campaign.phoenix.map.facing import facing_text
from actioncount.campaign.phoenix.places import features
from actioncount.campaign.phoenix.ranges import range_ends
from actioncount.campaign.phoenix.senses import attempts, contacts, hearing, lookout
from actioncount.campaign.phoenix.wounds import disability, injury, knockouts, recovery
from actioncount.campaign.play import World
from actioncount.campaign.records.senses import Attempt, Noise
from actioncount.campaign.state import Figure, Place
from actioncount.campaign.system import Attention, Glance, Section
from actioncount.errors import Refusal
from actioncount.geometry import hexes
from actioncount.rules.phoenix.sight import STANDING, hexes_text
from actioncount.rules.roll import Roll
from actioncount.rules.tiers import TIERS
from actioncount.rules.working import needs_text, odds_text
from actioncount.text import count, listing, roll_call

_PLACES_LISTED = 20
_NO_RANGE = "range?"


def _attempt_odds(world: World, figure: Figure, attempt: Attempt) -> Roll | None:
    try:
        return attempts.prepare(world, figure, attempt)
    except Refusal:
        return None


def _listening(world: World, figure: Figure) -> list[tuple[Noise, Roll | None]]:
    return [
        (noise, hearing.prepare(world, noise, figure))
        for noise in world.scene.noises
        if hearing.is_listening(world, noise, figure)
    ]


def _tries(noise: Noise, figure: Figure) -> str:
    return count(noise.tries.get(figure.id, 0), "try", "tries")


def situation(world: World, figure: Figure) -> list[str]:
    here, place, speed = figure.here, world.place_of(figure), counts.speed_of(world, figure)
    words = [
        here.hex and hexes.text(here.hex),
        place.name if place else here.place and f"left {world.named(here.place).name}",
        here.posture != STANDING and here.posture,
        here.facing is not None and f"facing {facing_text(here.facing)}",
        here.cover,
        here.behind and f"behind {here.behind}",
        here.hiding and "hiding",
        here.braced and "braced",
        speed and f"speed {speed:g}",
        *here.light,
        *here.stance,
    ]
    return [word for word in words if isinstance(word, str)]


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


def _short(damage: int) -> str:
    if damage >= 1_000_000:
        return f"{damage // 1_000_000}M"
    return f"{damage // 1_000}k" if damage >= 10_000 else str(damage)


def _odds_wordings(roll: Roll | None) -> tuple[str, str]:
    full = needs_text(roll) if roll else _NO_RANGE
    return full, full.replace("needs ", "≤")


def _heard(world: World, figure: Figure) -> Iterator[Attention]:
    if shooters := [other.name for other in world.figures if figure.id in other.here.heard_by]:
        yield Attention(f"♪ heard {roll_call(shooters)}", ["'s shots", ""], secret=True)
    ongoing = [(n.source, n.sound) for n in world.scene.noises if figure.id in n.heard]
    lately = [
        (each.source, each.sound)
        for each in reversed(contacts.recent_sounds(world, figure))
        if each.bearing is not None
        and (other := world.state.figures.get(each.source))
        and other.name not in shooters
    ]
    for source, sound in dict.fromkeys([*ongoing, *lately, *reversed(figure.here.heard.items())]):
        yield Attention(f"♪ heard {world.named(source).name}", [f"'s {sound}", ""], secret=True)


def _attention(world: World, figure: Figure) -> Iterator[Attention]:
    if attempt := attempts.live_attempt(figure):
        needs, brief = _odds_wordings(_attempt_odds(world, figure, attempt))
        tier, bonus = figure.here.knows.get(attempt.target, "none"), f" +{attempt.bonus}"
        details = [f"{bonus} {needs}", f"{bonus} {brief}"]
        if tier != "none":
            details = [f"{details[0]} · {tier}", *(f"{detail} {tier}" for detail in details)]
        yield Attention(world.named(attempt.target).name, details)
    yield from lookout.attention(world, figure)
    if figure.here.hiding:
        yield Attention("hiding")
    if figure.able:
        yield from _heard(world, figure)
    for noise, roll in _listening(world, figure):
        (needs, brief), tries = _odds_wordings(roll), noise.tries.get(figure.id, 0)
        details = [
            f"'s {noise.sound} {needs} · {_tries(noise, figure)}",
            f"'s {noise.sound} {brief} {tries}×",
            f" {needs} {tries}×",
            f" {brief} {tries}×",
        ]
        yield Attention(f"♪ {world.named(noise.source).name}", details, secret=True)
    yield from (Attention(f"noise: {n.sound}") for n in world.scene.noises if n.source == figure.id)
    yield from map(Attention, disability.summary(figure) if figure.able else ())
    if (left := recovery.critical_left(world, figure)) is not None:
        yield Attention(f"critical {duration_text(left, short=True)}" if left else "recovery due")
    if figure.wounds and figure.wounds.out_for:
        yield Attention(f"up in {duration_text(figure.wounds.out_for, short=True)}")


def glance(world: World, figure: Figure) -> Glance:
    attention = list(_attention(world, figure))
    is_gun = figure.arms and weapons.model(world, figure.arms.weapon).capacity
    tally = [f"{figure.arms.rounds:3}"] if figure.arms and is_gun else []
    tally += [f"✚{_short(figure.wounds.damage)}"] if figure.wounds else []
    weapon = figure.arms.weapon if figure.arms else ""
    actions = counts.actions_of(world, figure) if figure.able and figure.combat_actions else ()
    return Glance(actions, attention, weapon, " ".join(tally), ", ".join(situation(world, figure)))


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
        roll = _attempt_odds(world, figure, attempt)
        looking = [
            f"{'studying' if attempt.study else 'watching'} {world.named(attempt.target).name} "
            f"until {attempt.until}, {count(attempt.tries, 'try', 'tries')}",
            odds_text(roll) if roll else _NO_RANGE,
        ]
    listening = [
        f"{world.named(noise.source).name}'s {noise.sound}, {_tries(noise, figure)}: "
        + (odds_text(roll) if roll else _NO_RANGE)
        for noise, roll in _listening(world, figure)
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
        ("Heard", [str(each).removeprefix("♪ heard ") for each in _heard(world, figure)]),
        ("Listening", listening),
        ("Knows", knows),
        ("Where", situation(world, figure) + _ranges(world, figure, figure.here.place)),
        ("Seen as", appearance),
    ]


def facts(world: World, figure: Figure) -> dict[str, Any]:
    place, wounds, attempt = world.place_of(figure), figure.wounds, attempts.live_attempt(figure)
    outlook = recovery.prognosis(world, figure)
    odds = attempt and _attempt_odds(world, figure, attempt)
    return {
        "combat_actions": figure.combat_actions,
        "actions": counts.actions_of(world, figure),
        "place": place and place.name,
        "hex": figure.here.hex,
        "facing": figure.here.facing,
        "posture": figure.here.posture,
        "cover": figure.here.cover,
        "speed": counts.speed_of(world, figure),
        "attempt": attempt
        and {
            "target": world.named(attempt.target).name,
            "studying": attempt.study,
            "until": attempt.until,
            "bonus": attempt.bonus,
            "needs": odds and odds.needs,
        },
        "listening": [
            {
                "sound": noise.sound,
                "tries": noise.tries.get(figure.id, 0),
                "needs": roll and roll.needs,
            }
            for noise, roll in _listening(world, figure)
        ],
        "knows": {world.named(other).name: tier for other, tier in figure.here.knows.items()},
        **lookout.facts(world, figure),
        **kit.facts(world, figure),
        "behind": figure.here.behind,
        "wounds": [
            {
                "damage": each.damage,
                "place": each.place,
                "disables": each.disables or None,
                "by": each.by,
            }
            for each in (wounds.taken if wounds else ())
        ],
        "damage": wounds.damage if wounds else 0,
        "knockout_value": knockouts.knockout_value(figure),
        "condition": wounds and wounds.condition,
        "impulses_down": wounds.out_for if wounds else 0,
        "damage_total": outlook and outlook.damage_total,
        "critical_impulses": recovery.critical_left(world, figure),
        "recovery_needs": outlook and outlook.needs,
    }
