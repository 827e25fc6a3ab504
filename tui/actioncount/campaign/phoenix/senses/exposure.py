"""How likely a figure would be to be seen in a hex."""

import math

from msgspec.structs import replace

from actioncount.campaign.phoenix.map import ground
from actioncount.campaign.phoenix.senses.survey import Survey
from actioncount.campaign.phoenix.senses.terms import CERTAIN
from actioncount.campaign.play import World
from actioncount.campaign.state import Figure, Presence
from actioncount.geometry.hexes import Hex

ANYBODY = Figure(0, "that hex", "npc", "")


def stand_in(world: World, model: Figure, at: Hex) -> Figure:
    """Return the model standing still in a hex, holding itself as it does now."""
    here = Presence(ground.place_id_at(world, at), at, posture=model.here.posture)
    here.hiding = model.here.hiding
    return replace(model, here=here)


def chance_of_being_seen(survey: Survey, figure: Figure, at: Hex) -> float:
    subject = stand_in(survey.world, figure, at)
    watchers = (watcher for watcher in survey.opponents(figure) if watcher.able)
    return 1 - math.prod(
        1 - survey.chance("sight", watcher, subject) / CERTAIN for watcher in watchers
    )
