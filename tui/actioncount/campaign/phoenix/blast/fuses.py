"""Charges that lie in the scene until their fuses burn down."""

from actioncount import limits
from actioncount.campaign.entry import EventKind, time_text
from actioncount.campaign.phoenix.blast import bursting, charges
from actioncount.campaign.phoenix.clock import counts
from actioncount.campaign.play import Play
from actioncount.campaign.records.attacks import Charge
from actioncount.errors import Refusal


def set_down(play: Play, charge: Charge) -> None:
    """It bursts now if it has no fuse."""
    if not charge.fuse:
        bursting.burst(play, charge)
        return
    if len(play.scene.charges) >= limits.FUSES:
        raise Refusal(f"A scene has at most {limits.FUSES} fuses running.")
    play.scene.charges.append(charge)
    when = time_text(counts.time_of_burst(play.scene.clock, charge.fuse))
    text = f"The {charge.explosive} lies {charges.where_text(play, charge)}, and bursts at {when}"
    told = charges.told_to_onlookers(play, charge, "A grenade lands")
    play.log(EventKind.SHOT, text, told=told)


def burn_fuses(play: Play, impulses: int = 1) -> None:
    """Call as an impulse opens, so that the wounds have that impulse's knockout roll."""
    for charge in play.scene.charges:
        charge.fuse = max(0, charge.fuse - impulses)
        charge.hex = charges.hex_of(play, charge)
    for charge in [each for each in play.scene.charges if not each.fuse]:
        bursting.burst(play, charge)


def lose_anchors(play: Play, ids: set[int]) -> None:
    """A charge stays in its hex or its place when whoever it lay by leaves the scene."""
    for charge in play.scene.charges:
        if charge.anchor is None or charge.anchor not in ids:
            continue
        charge.hex = charges.hex_of(play, charge)
        if charge.hex:
            charge.anchor, charge.contact = None, False
        elif charge.place and charge.place not in ids:
            charge.anchor, charge.contact = charge.place, False
        else:
            name = play.named(charge.anchor).name
            text = f"The {charge.explosive} by {name} goes too: `blast` places another"
            play.log(EventKind.SHOT, text)
