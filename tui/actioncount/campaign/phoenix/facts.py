"""The Phoenix Command fields of a figure's JSON."""

from typing import Any

from actioncount.campaign.phoenix import glance
from actioncount.campaign.phoenix.clock import counts
from actioncount.campaign.phoenix.kit import listing as kit
from actioncount.campaign.phoenix.senses import attempts, lookout
from actioncount.campaign.phoenix.wounds import knockouts, recovery
from actioncount.campaign.play import World
from actioncount.campaign.state import Figure


def of(world: World, figure: Figure) -> dict[str, Any]:
    place, wounds, attempt = world.place_of(figure), figure.wounds, attempts.live_attempt(figure)
    prognosis = recovery.prognosis(world, figure)
    odds = attempt and glance.attempt_odds(world, figure, attempt)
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
            for noise, roll in glance.noises_listened_for(world, figure)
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
        "damage_total": prognosis and prognosis.damage_total,
        "critical_impulses": recovery.critical_left(world, figure),
        "recovery_needs": prognosis and prognosis.needs,
    }
