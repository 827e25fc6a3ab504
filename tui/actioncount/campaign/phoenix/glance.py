"""The Phoenix Command parts of a figure's row in the roster."""

from collections.abc import Iterator

from actioncount.campaign.phoenix.clock import counts
from actioncount.campaign.phoenix.clock.durations import duration_text
from actioncount.campaign.phoenix.kit import weapons
from actioncount.campaign.phoenix.map.facing import facing_text
from actioncount.campaign.phoenix.senses import attempts, contacts, hearing, lookout
from actioncount.campaign.phoenix.wounds import disability, recovery
from actioncount.campaign.play import World
from actioncount.campaign.records.senses import Attempt, Noise
from actioncount.campaign.state import Figure
from actioncount.campaign.system import Attention, Glance
from actioncount.errors import Refusal
from actioncount.geometry import hexes
from actioncount.rules.phoenix.sight import STANDING
from actioncount.rules.roll import Roll
from actioncount.rules.working import needs_text
from actioncount.text import count, roll_call

NO_RANGE = "range?"


def attempt_odds(world: World, figure: Figure, attempt: Attempt) -> Roll | None:
    try:
        return attempts.prepare(world, figure, attempt)
    except Refusal:
        return None


def noises_listened_for(world: World, figure: Figure) -> list[tuple[Noise, Roll | None]]:
    return [
        (noise, hearing.prepare(world, noise, figure))
        for noise in world.scene.noises
        if hearing.is_listening(world, noise, figure)
    ]


def tries_text(noise: Noise, figure: Figure) -> str:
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


def _short(damage: int) -> str:
    if damage >= 1_000_000:
        return f"{damage // 1_000_000}M"
    return f"{damage // 1_000}k" if damage >= 10_000 else str(damage)


def _odds_wordings(roll: Roll | None) -> tuple[str, str]:
    full = needs_text(roll) if roll else NO_RANGE
    return full, full.replace("needs ", "≤")


def heard(world: World, figure: Figure) -> Iterator[Attention]:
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
        needs, brief = _odds_wordings(attempt_odds(world, figure, attempt))
        tier, bonus = figure.here.knows.get(attempt.target, "none"), f" +{attempt.bonus}"
        details = [f"{bonus} {needs}", f"{bonus} {brief}"]
        if tier != "none":
            details = [f"{details[0]} · {tier}", *(f"{detail} {tier}" for detail in details)]
        yield Attention(world.named(attempt.target).name, details)
    yield from lookout.attention(world, figure)
    if figure.here.hiding:
        yield Attention("hiding")
    if figure.able:
        yield from heard(world, figure)
    for noise, roll in noises_listened_for(world, figure):
        (needs, brief), tries = _odds_wordings(roll), noise.tries.get(figure.id, 0)
        details = [
            f"'s {noise.sound} {needs} · {tries_text(noise, figure)}",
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


def of(world: World, figure: Figure) -> Glance:
    attention = list(_attention(world, figure))
    is_gun = figure.arms and weapons.model(world, figure.arms.weapon).capacity
    tally = [f"{figure.arms.rounds:3}"] if figure.arms and is_gun else []
    tally += [f"✚{_short(figure.wounds.damage)}"] if figure.wounds else []
    weapon = figure.arms.weapon if figure.arms else ""
    actions = counts.actions_of(world, figure) if figure.able and figure.combat_actions else ()
    return Glance(actions, attention, weapon, " ".join(tally), ", ".join(situation(world, figure)))
