"""What happens when an explosive bursts: shrapnel, concussion and noise."""

from functools import partial

from msgspec.structs import replace

from actioncount import limits
from actioncount.campaign.entry import EventKind
from actioncount.campaign.phoenix.blast import charges, reach
from actioncount.campaign.phoenix.blast.reach import Victim
from actioncount.campaign.phoenix.fire import attacks, hitting
from actioncount.campaign.phoenix.fire.hitting import Landed
from actioncount.campaign.phoenix.senses import hearing
from actioncount.campaign.phoenix.wounds import injury
from actioncount.campaign.play import Play
from actioncount.campaign.records.attacks import Charge
from actioncount.campaign.records.wounds import Wound
from actioncount.rules.phoenix import hits
from actioncount.rules.phoenix.explosives import PIECES_ROLLED
from actioncount.rules.roll import BlastRoll, Part, RollKind, Sequel
from actioncount.text import count, listing


def _most_dice(victims: list[Victim]) -> int:
    pieces = (min(max(hits.hit_chances(v.shrapnel)), PIECES_ROLLED) for v in victims)
    return sum(1 + 2 * number for number in pieces)


def burst(play: Play, charge: Charge) -> None:
    """It falls on whoever is there now. Typed dice go to the nearest first."""
    play.scene.charges = [other for other in play.scene.charges if other is not charge]
    charge.hex = charges.hex_of(play, charge)
    found = reach.of(play, charge)
    play.dice.expect_at_most(_most_dice(found.victims))
    text = f"The {charge.explosive} bursts {charges.where_text(play, charge)}"
    if not found.victims:
        text += ", with nobody in reach"
    if found.unplaced:
        text += f". {found.unplaced_text}"
    told = charges.told_to_onlookers(play, replace(charge, is_hidden=False), "Something explodes")
    play.log(EventKind.SHOT, text, told=told, alert=True)
    for victim in found.nearest_first:
        _strike(play, charge, victim)
    source = charges.centre_of(play, charge)
    if charge.hex:  # Listeners tell one noise from another by its source's id.
        source = replace(source, id=play.new_id())
    hearing.sound_to_all(play, source, "explosion")


def _strike(play: Play, charge: Charge, victim: Victim) -> None:
    figure = victim.figure
    by = f"{charge.by}'s {charge.explosive}" if charge.by else charge.explosive
    distance = Part(victim.distance_text, 0, victim.burst.source)
    roll = BlastRoll(
        RollKind.BLAST, charge.explosive, 100, figure.name, parts=[distance], by=figure.id
    )
    roll.automatic, roll.hits, roll.concussion = True, 0, victim.concussion
    landed = _roll_shrapnel(play, roll, victim, by)
    roll.sequels.append(_concussion_working(victim))
    wounds = [*(each.wound for each in landed), Wound(roll.concussion, "concussion", by=by)]
    wounds = [wound for wound in wounds if wound.damage]
    roll.location = ", ".join(each.wound.place for each in landed) or None
    roll.damage = sum(wound.damage for wound in wounds)
    roll.success = bool(roll.damage)
    text = f"{figure.name}, {victim.distance_text} from it: {_harm_text(victim, roll, landed)}"
    play.log(EventKind.SHOT, text, figure, rolls=[roll])
    attacks.rouse(play, figure, "a blast")
    if wounds:
        injury.wound(play, figure, wounds)


def _roll_shrapnel(play: Play, roll: BlastRoll, victim: Victim, by: str) -> list[Landed]:
    """If there are too many pieces to roll each, one is rolled and its damage multiplied."""
    figure, fragment = victim.figure, victim.burst.fragment
    if not (fragment and victim.shrapnel):
        return []
    source = f"BSHC, {victim.burst.source}"
    pieces = hitting.count_hits(play, roll, victim.shrapnel, "shrapnel", source, figure.id)
    roll.hits = pieces
    land = partial(hitting.land, play, roll, figure, fragment, victim.shelter, by)
    if pieces <= PIECES_ROLLED:
        return [land() for _ in range(pieces)]
    sample = land()
    sample.wound.damage = min(sample.wound.damage * pieces, limits.DAMAGE)
    roll.sequels.append(Sequel("pieces", 0, None, f"that one stands for all {pieces:,}"))
    return [sample]


def _concussion_working(victim: Victim) -> Sequel:
    base = f"{victim.burst.concussion:,}"
    if not victim.conditions:
        return Sequel("concussion", 0, None, base)
    factors = " x ".join(f"{row.name} {row.cells['multiplier']}" for row in victim.conditions)
    working = f"{base} x {factors} = {victim.concussion:,}"
    return Sequel("concussion", 0, None, working, source="table 5B")


def _harm_text(victim: Victim, roll: BlastRoll, landed: list[Landed]) -> str:
    if victim.is_shielded:
        return f"shielded by {listing(wall.name for wall in victim.walls) or 'solid cover'}"
    text = f"concussion {roll.concussion:,}"
    if roll.hits:
        places = listing((each.text() for each in landed), most=4)
        text += f", and {count(roll.hits, 'piece')}: {places}"
    return text
