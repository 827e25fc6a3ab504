"""Keeping a player's mark of someone who is removed out of her sight, since she can't know it."""

from msgspec.structs import replace

from actioncount.campaign import knowledge
from actioncount.campaign.play import World
from actioncount.campaign.state import Departed, Figure


def remember(party: list[Figure], leaving: Figure) -> None:
    if leaving.is_pc:  # Everyone knows who is in the party.
        return
    for viewer in party:
        mark, tier = viewer.here.last_seen.get(leaving.id), knowledge.tier_known(viewer, leaving)
        if tier and mark and mark.hex:
            viewer.here.departed[leaving.id] = Departed(
                leaving.name,
                leaving.role,
                leaving.side,
                tier,
                mark,
                viewer.here.contacts.get(leaving.id),
                knowledge.believes_down(viewer, leaving),
                leaving.kind,
                leaving.looks,
                leaving.descriptions,
            )


def _stand_in(key: int, gone: Departed) -> Figure:
    figure = Figure(key, gone.name, gone.role, gone.side, kind=gone.kind, looks=gone.looks)
    figure.descriptions = gone.descriptions
    return figure


def _remembering(viewer: Figure) -> Figure:
    here, departed = viewer.here, viewer.here.departed.items()
    here = replace(
        here,
        knows=here.knows | {key: gone.tier for key, gone in departed},
        last_seen=here.last_seen | {key: gone.last_seen for key, gone in departed},
        contacts=here.contacts | {key: gone.contact for key, gone in departed if gone.contact},
        seen_down=here.seen_down + [key for key, gone in departed if gone.down],
    )
    return replace(viewer, here=here)


def put_back(world: World) -> World:
    """Return a world, only for reading what players know, in which the departed are still there."""
    if not (viewers := [viewer for viewer in world.party if viewer.here.departed]):
        return world
    figures = dict(world.state.figures)
    for viewer in viewers:
        figures |= {key: _stand_in(key, gone) for key, gone in viewer.here.departed.items()}
        figures[viewer.id] = _remembering(viewer)
    return World(replace(world.state, figures=dict(sorted(figures.items()))), world.atlas)
