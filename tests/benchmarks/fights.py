"""Timings of the senses and of attacks in the town, with no screen."""

from pathlib import Path
from tempfile import TemporaryDirectory

from actioncount.session import Session
from tests.benchmarks import maps
from tests.benchmarks.headless import median_undone

BASELINE = "note Nothing happens"
_SETUP = """
    rule damage advanced
    add Mob x20 line armored hlt 10 at 42,40
    set mob1-6 at 41,39
    set mob7-12 at 43,42
    set okafor wil 12 gun combat 4 stealth 4 m60 at 30,40 facing east
    give okafor m67 x2
    next impulse
"""
_LINES = (
    BASELINE,
    "next",
    "odds sneak okafor to 60,1",
    "odds shoot okafor mob13 aim 1",
    "odds burst okafor mobs aim 1",
    "burst okafor mobs aim 1 +40 roll 00",
    "odds throw okafor at 42,40 aim 4",
    "blast m67 at 42,40",
)


def in_town():
    """Return seconds for each line."""
    with TemporaryDirectory() as scratch:
        maps.town(folder := Path(scratch, "game"))
        game = Session(folder, 1)
        assert all(game.execute(line).ok for line in _SETUP.strip().splitlines())
        return {line: median_undone(game, line) for line in _LINES}
