"""Keeping what figures remember as old as it was, when the phases are counted afresh."""

from typing import TypeVar

from msgspec.structs import replace

from actioncount.campaign.play import World
from actioncount.campaign.records.senses import Heard, Kept, LastSeen

Stamped = TypeVar("Stamped", Heard, Kept)


def renumber(world: World, phases: int) -> None:
    """Take that many off every phase that is kept. Those before the new first go below 1."""

    # Figures may share a record, so each is replaced and not changed.
    def earlier(record: Stamped) -> Stamped:
        return replace(record, phase=record.phase - phases)

    def seen_earlier(mark: LastSeen) -> LastSeen:
        return replace(mark, at=[mark.at[0] - phases, *mark.at[1:]])

    for here in (figure.here for figure in world.figures):
        here.wary_until = max(0, here.wary_until - phases)
        here.dice = here.dice and earlier(here.dice)
        here.sounds = [earlier(heard) for heard in here.sounds]
        here.spot_dice = {key: earlier(die) for key, die in here.spot_dice.items()}
        here.last_seen = {key: seen_earlier(mark) for key, mark in here.last_seen.items()}
        for gone in here.departed.values():
            gone.last_seen = seen_earlier(gone.last_seen)
