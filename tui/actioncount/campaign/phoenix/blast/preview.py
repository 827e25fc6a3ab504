"""What the preview of a throw or a blast says of those in reach."""

from collections.abc import Sequence
from typing import Any

from actioncount.campaign.phoenix.blast import reach
from actioncount.campaign.phoenix.blast.reach import Victim
from actioncount.campaign.phoenix.map import sketching
from actioncount.campaign.play import Play, World
from actioncount.campaign.records.attacks import Charge
from actioncount.geometry.areas import Area
from actioncount.rules.phoenix import hits
from actioncount.rules.phoenix.armoury import CONTACT
from actioncount.rules.phoenix.explosives import REACH
from actioncount.rules.phoenix.sight import hexes_text
from actioncount.rules.working import percent
from actioncount.text import count, roll_call


def _prospect(victim: Victim) -> str:
    if victim.is_shielded:
        return f"at {victim.distance:g}, shielded"
    number, chance = max(hits.hit_chances(victim.shrapnel).items())
    pieces = count(number, "piece") if chance == 1 else f"shrapnel {percent(100 * chance)}"
    where = "in contact" if victim.distance == CONTACT else f"at {victim.distance:g}"
    text = f"{where}: {victim.concussion:,}"
    return f"{text} and {pieces}" if chance else text


def _prospects(victims: Sequence[Victim]) -> str:
    """Those who would fare alike are named together."""
    alike: dict[str, list[str]] = {}
    for victim in victims:
        alike.setdefault(_prospect(victim), []).append(victim.figure.name)
    return "; ".join(f"{roll_call(names)} {prospect}" for prospect, names in alike.items())


def _is_at_risk(victim: Victim) -> bool:
    return bool(victim.concussion) or hits.hit_chances(victim.shrapnel).get(0) != 1


def _facts(victim: Victim) -> dict[str, Any]:
    pieces = sum(number * chance for number, chance in hits.hit_chances(victim.shrapnel).items())
    return {
        "who": victim.figure.name,
        "hexes": max(0, victim.distance),
        "concussion": victim.concussion,
        "shrapnel": round(pieces, 2),
    }


def describe(
    play: Play, world: World, charge: Charge, side: str, urgent: Sequence[str] = ()
) -> list[str]:
    """Return a preview's lines, with a warning for those of the given side; and draw the reach.

    `urgent` lines go before the list of victims, whose end a small screen cuts off.
    """
    found = reach.of(world, charge)
    play.fields["blast"] = [_facts(victim) for victim in found.victims]
    if charge.hex:
        play.sketch.hexes.append(charge.hex)
        sketching.outline(play, Area(charge.hex, radius=REACH))
    friends = [v.figure.name for v in found.victims if v.figure.side == side and _is_at_risk(v)]
    lines = [f"Friends in reach: {roll_call(friends)}"] if friends else []
    lines += urgent
    if found.unplaced:
        lines.append(found.unplaced_text)
    if found.victims:
        lines.append(f"Concussion: {_prospects(found.nearest_first)}")
    else:
        lines.append(f"Nobody is within {hexes_text(REACH)}")
    return lines
