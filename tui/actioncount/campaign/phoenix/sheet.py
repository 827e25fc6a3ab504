"""The Phoenix Command parts of a figure's sheet and roster row."""

from collections.abc import Iterator
from typing import Any

from actioncount.campaign import knowledge
from actioncount.campaign.effects import duration_text
from actioncount.campaign.geography import range_ends
from actioncount.campaign.phoenix.clock import counts
from actioncount.campaign.phoenix.fire import weapons
from actioncount.campaign.phoenix.senses import attempts, hearing
from actioncount.campaign.phoenix.wounds import injury, recovery
from actioncount.campaign.play import World
from actioncount.campaign.state import Attempt, Figure, Noise, Place
from actioncount.campaign.system import Attention, Glance, Section
from actioncount.errors import Refusal
from actioncount.rules.phoenix.identification import TIERS
from actioncount.rules.phoenix.sight import STANDING, hexes_text
from actioncount.rules.roll import Roll
from actioncount.rules.working import needs_text, odds_text
from actioncount.text import count, listing, roll_call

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
    here, place, speed = figure.here, world.place_of(figure), counts.speed_of(figure)
    words = [
        place and place.name,
        here.posture != STANDING and here.posture,
        here.cover,
        here.braced and "braced",
        speed and f"speed {speed:g}",
        *here.light,
        *here.stance,
    ]
    return [word for word in words if isinstance(word, str)]


def _short(damage: int) -> str:
    if damage >= 1_000_000:
        return f"{damage // 1_000_000}M"
    return f"{damage // 1_000}k" if damage >= 10_000 else str(damage)


def _odds_wordings(roll: Roll | None) -> tuple[str, str]:
    full = needs_text(roll) if roll else _NO_RANGE
    return full, full.replace("needs ", "≤")


def _attention(world: World, figure: Figure) -> Iterator[Attention]:
    if attempt := attempts.live_attempt(figure):
        needs, brief = _odds_wordings(_attempt_odds(world, figure, attempt))
        tier, bonus = figure.here.knows.get(attempt.target, "none"), f" +{attempt.bonus}"
        details = [f"{bonus} {needs}", f"{bonus} {brief}"]
        if tier != "none":
            details = [f"{details[0]} · {tier}", *(f"{detail} {tier}" for detail in details)]
        yield Attention(world.named(attempt.target).name, details)
    for noise, roll in _listening(world, figure):
        (needs, brief), tries = _odds_wordings(roll), noise.tries.get(figure.id, 0)
        details = [
            f" {needs} · {_tries(noise, figure)}",
            f" {needs} {tries}×",
            f" {brief} {tries}×",
        ]
        yield Attention(f"♪ {noise.sound}", details, secret=True)
    if figure.able and any(figure.id in shooter.here.heard_by for shooter in world.figures):
        yield Attention("♪ heard shots", secret=True)
    for noise in world.scene.noises:
        if figure.able and figure.id in noise.heard:
            yield Attention(f"♪ heard {noise.sound}", secret=True)
        elif noise.source == figure.id:
            yield Attention(f"noise: {noise.sound}")
    if (left := recovery.critical_left(world, figure)) is not None:
        yield Attention(f"critical {duration_text(left, short=True)}" if left else "recovery due")
    if figure.wounds and figure.wounds.out_for:
        yield Attention(f"up in {duration_text(figure.wounds.out_for, short=True)}")


def glance(world: World, figure: Figure) -> Glance:
    attention = list(_attention(world, figure))
    tally = [f"{figure.arms.rounds:3}"] if figure.arms else []
    tally += [f"✚{_short(figure.wounds.damage)}"] if figure.wounds else []
    weapon = figure.arms.weapon if figure.arms else ""
    actions = counts.actions_of(world, figure) if figure.able and figure.combat_actions else ()
    return Glance(actions, attention, weapon, " ".join(tally), ", ".join(situation(world, figure)))


def own_sections(world: World, figure: Figure) -> list[Section]:
    actions, weapon, health = [], [], []
    if figure.combat_actions:
        spread = "/".join(map(str, counts.actions_of(world, figure)))
        actions = [f"{figure.combat_actions} a phase ({spread})"]
    if figure.arms:
        arms, model = weapons.armament(world, figure)
        weapon = [
            arms.weapon + (", silenced" if arms.silenced else ""),
            f"{arms.rounds} of {model.capacity} rounds",
        ]
    if wounds := figure.wounds:
        health = [
            f"{wounds.damage:,} damage" + (f" ({listing(wounds.places)})" if wounds.places else "")
        ]
        timer = f" for {duration_text(wounds.out_for)}" if wounds.out_for else ""
        health += [f"{wounds.condition}{timer}"] if wounds.condition else []
        health += filter(None, [recovery.outlook_text(world, figure)])
    if value := injury.knockout_value(figure):
        health.append(f"Knockout Value {value}")
    return [("Actions", actions), ("Weapon", weapon), ("Health", health)]


def _ranges(world: World, ends: set[int | None]) -> list[str]:
    return [
        f"{' to '.join(world.named(end).name for end in range_ends(key))} {hexes_text(hexes)}"
        for key, hexes in world.scene.ranges.items()
        if ends & set(range_ends(key))
    ]


def place_sections(world: World, place: Place) -> list[Section]:
    present = [figure.name for figure in world.figures if world.place_of(figure) is place]
    noises = [noise.sound for noise in world.scene.noises if noise.source == place.id]
    return [
        ("Here", [roll_call(present) or "nobody"]),
        ("Around", [*place.barriers, *place.backgrounds, *noises] or ["open and quiet"]),
        ("Ranges", _ranges(world, {place.id}) or ["none given"]),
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
        f"{noise.sound}, {_tries(noise, figure)}: {odds_text(roll) if roll else _NO_RANGE}"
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
        ("Identifying", looking),
        ("Listening", listening),
        ("Knows", knows),
        ("Where", situation(world, figure) + _ranges(world, {figure.id, figure.here.place})),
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
        "posture": figure.here.posture,
        "cover": figure.here.cover,
        "speed": counts.speed_of(figure),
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
        "weapon": figure.arms and figure.arms.weapon,
        "rounds": figure.arms and figure.arms.rounds,
        "damage": wounds.damage if wounds else 0,
        "knockout_value": injury.knockout_value(figure),
        "condition": wounds and wounds.condition,
        "impulses_down": wounds.out_for if wounds else 0,
        "damage_total": outlook and outlook.damage_total,
        "critical_impulses": recovery.critical_left(world, figure),
        "recovery_needs": outlook and outlook.needs,
    }
