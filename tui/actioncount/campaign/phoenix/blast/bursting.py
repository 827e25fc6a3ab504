"""Fuses on the clock, and what happens when an explosive bursts."""

from msgspec.structs import replace

from actioncount import limits
from actioncount.campaign.entry import EventKind, time_text
from actioncount.campaign.phoenix.between import between
from actioncount.campaign.phoenix.blast import reach
from actioncount.campaign.phoenix.blast.reach import Victim
from actioncount.campaign.phoenix.clock import counts
from actioncount.campaign.phoenix.fire import attacks, hitting
from actioncount.campaign.phoenix.map import facing
from actioncount.campaign.phoenix.senses import hearing
from actioncount.campaign.phoenix.wounds import injury
from actioncount.campaign.play import Play, World
from actioncount.campaign.records.attacks import Charge
from actioncount.campaign.records.context import Context
from actioncount.campaign.records.senses import Noise
from actioncount.campaign.records.wounds import Wound
from actioncount.campaign.state import Figure
from actioncount.errors import Refusal
from actioncount.geometry import hexes
from actioncount.rules.phoenix import hits
from actioncount.rules.phoenix.explosives import PIECES_ROLLED
from actioncount.rules.roll import BlastRoll, Part, RollKind, Sequel
from actioncount.text import count, listing


def where_text(world: World, charge: Charge) -> str:
    name = reach.centre_of(world, charge).name
    if not charge.beyond:
        return f"at {name}"
    way = "past" if charge.beyond > 0 else "short of"
    return f"{count(abs(charge.beyond), 'hex', 'hexes')} {way} {name}"


def is_seen_by(world: World, charge: Charge, viewer: Figure) -> bool:
    """Something that lands within a hex is noticed even from behind."""
    if charge.is_hidden or not viewer.able:
        return False
    if not (charge.hex and viewer.here.hex):
        return charge.anchor in (viewer.id, viewer.here.place) and charge.anchor is not None
    is_near = hexes.distance(charge.hex, viewer.here.hex) <= 1
    is_faced = is_near or facing.is_in_view(world, viewer, charge.hex)
    return is_faced and between(world, viewer, reach.spot_at(charge.hex)).has_sight


def told_to_onlookers(world: World, charge: Charge, deed: str) -> dict[int, str]:
    where = f"at {hexes.text(charge.hex)}" if charge.hex else "close by"
    return {pc.id: f"{deed} {where}" for pc in world.party if is_seen_by(world, charge, pc)}


def set_down(play: Play, charge: Charge) -> None:
    """It bursts now if it has no fuse."""
    if not charge.fuse:
        burst(play, charge)
        return
    if len(play.scene.charges) >= limits.FUSES:
        raise Refusal(f"A scene has at most {limits.FUSES} fuses running.")
    play.scene.charges.append(charge)
    when = time_text(counts.time_of_burst(play.scene.clock, charge.fuse))
    text = f"The {charge.explosive} lies {where_text(play, charge)}, and bursts at {when}"
    play.log(EventKind.SHOT, text, told=told_to_onlookers(play, charge, "A grenade lands"))


def burn_fuses(play: Play, impulses: int = 1) -> None:
    """Call as an impulse opens, so that the wounds have that impulse's knockout roll."""
    for charge in play.scene.charges:
        charge.fuse, charge.hex = max(0, charge.fuse - impulses), reach.hex_of(play, charge)
    for charge in [each for each in play.scene.charges if not each.fuse]:
        burst(play, charge)


def lose_anchors(play: Play, ids: set[int]) -> None:
    """A charge stays in its hex or its place when whoever it lay by leaves the scene."""
    for charge in play.scene.charges:
        if charge.anchor not in ids:
            continue
        name, charge.hex = play.named(charge.anchor or 0).name, reach.hex_of(play, charge)
        if charge.hex or (charge.place and charge.place not in ids):
            charge.anchor, charge.contact = None if charge.hex else charge.place, False
        else:
            play.log(
                EventKind.SHOT, f"The {charge.explosive} by {name} goes too: `blast` places another"
            )


def _most_dice(victims: list[Victim]) -> int:
    pieces = (min(max(hits.hit_chances(v.shrapnel)), PIECES_ROLLED) for v in victims)
    return sum(1 + 2 * number for number in pieces)


def burst(play: Play, charge: Charge) -> None:
    """It falls on whoever is there now. Typed dice go to the nearest first."""
    play.scene.charges = [other for other in play.scene.charges if other is not charge]
    charge.hex, found = reach.hex_of(play, charge), reach.of(play, charge)
    play.dice.expect_at_most(_most_dice(found.victims))
    text = f"The {charge.explosive} bursts {where_text(play, charge)}"
    text += ", with nobody in reach" * (not found.victims)
    text += f". {reach.unplaced_text(found)}" if found.unplaced else ""
    told = told_to_onlookers(play, replace(charge, is_hidden=False), "Something explodes")
    play.log(EventKind.SHOT, text, told=told, alert=True)
    for victim in found.nearest_first:
        _strike(play, charge, victim)
    _sound(play, charge)


def _strike(play: Play, charge: Charge, victim: Victim) -> None:
    figure, source = victim.figure, victim.burst.source
    by = f"{charge.by}'s {charge.explosive}" if charge.by else charge.explosive
    distance = Part(victim.distance_text, 0, source)
    roll = BlastRoll(
        RollKind.BLAST, charge.explosive, 100, figure.name, parts=[distance], by=figure.id
    )
    roll.automatic, roll.hits, landed, wounds = True, 0, [], []
    if victim.burst.fragment and victim.shrapnel:
        roll.hits = hitting.count_hits(
            play, roll, victim.shrapnel, "shrapnel", f"BSHC, {source}", figure.id
        )
        times = roll.hits if roll.hits > PIECES_ROLLED else 1
        for _ in range(roll.hits // times):
            landed.append(
                hitting.land(play, roll, figure, victim.burst.fragment, victim.shelter, by)
            )
            wounds.append(
                replace(
                    landed[-1].wound, damage=min(landed[-1].wound.damage * times, limits.DAMAGE)
                )
            )
        if times > 1:
            roll.sequels.append(Sequel("pieces", 0, None, f"that one stands for all {times:,}"))
    factors = [
        f"{victim.burst.concussion:,}",
        *(f"{r.name} {r.cells['multiplier']}" for r in victim.rows),
    ]
    roll.concussion = victim.concussion
    working = f"{' x '.join(factors)} = {roll.concussion:,}" if victim.rows else factors[0]
    roll.sequels.append(
        Sequel("concussion", 0, None, working, source="table 5B" * bool(victim.rows))
    )
    wounds = [w for w in (*wounds, Wound(roll.concussion, "concussion", by=by)) if w.damage]
    roll.location = ", ".join(each.wound.place for each in landed) or None
    roll.damage = sum(wound.damage for wound in wounds)
    roll.success = bool(roll.damage)
    pieces = (
        f", and {count(roll.hits, 'piece')}: {listing((each.text() for each in landed), most=4)}"
    )
    harm = f"concussion {roll.concussion:,}{pieces * bool(roll.hits)}"
    if victim.is_shielded:
        harm = f"shielded by {listing(wall.name for wall in victim.walls) or 'solid cover'}"
    play.log(
        EventKind.SHOT,
        f"{figure.name}, {victim.distance_text} from it: {harm}",
        figure,
        rolls=[roll],
    )
    attacks.rouse(play, figure, "a blast")
    if wounds:
        injury.wound(play, figure, wounds)


def _sound(play: Play, charge: Charge) -> None:
    """A noise needs a source in the scene, so the hex is a place for as long as it takes."""
    source = reach.centre_of(play, charge)
    if not charge.hex:
        hearing.sound_to_all(play, Noise(source.id, "explosion", Context()))
        return
    spot = replace(reach.spot_at(charge.hex), id=play.new_id())
    play.scene.places[spot.id] = spot
    hearing.sound_to_all(play, Noise(spot.id, "explosion", Context()))
    del play.scene.places[spot.id]
    for listener in play.figures:
        listener.here.heard.pop(spot.id, None)
