"""Playing on from one state many times over, each with its own dice and with nothing saved."""

from random import Random

from actioncount.campaign.play import scratch_copy
from actioncount.rules.dice import Cup, Dice


def played(table, line, seed):
    session = table.session
    play = scratch_copy(session.world, Dice(Cup(Random(seed))), session.store, previewing=False)
    session.language.run(play, line)
    return play


def has_noticed(play, names):
    """Say whether anyone who is not a player's has seen or heard one of those named."""
    ids = {figure.id for figure in play.figures if figure.name in names}
    return any(
        roll.success and roll.target in names for event in play.events for roll in event.rolls
    ) or any(ids & watcher.here.knows.keys() for watcher in play.figures if not watcher.is_pc)


def is_within_chance(hits, runs, chance):
    """Allow four standard errors, which seeded runs pass or fail for good."""
    return abs(hits / runs - chance) <= 4 * (chance * (1 - chance) / runs) ** 0.5
