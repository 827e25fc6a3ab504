"""Commands that write several files, each to be interrupted on copies of one campaign."""

import shutil

from actioncount.session import Session
from tests.storage.helpers import open_in_stock_tinydb
from tests.support.table import Table, cli

YARD = """
    place barn 20,6 to 26,12 log wall
    add Wren pc ca 4 akm at 10,9 facing east
    wall 14,5 to 14,8 brick
    door barn west
    add Drover ca 4 wil 10 akm at 17,9 facing north
    next
    shoot wren drover aim 2
    next phase
"""
MARKET = """
    add Lira pc w 40 d 30 deftness 4
    check lira deftness
    award lira deftness 3
    next
"""
CASES = {
    "upgrade": ("phoenix", None, "scene Compound"),
    "upgrade of Target-12": ("target12", None, "undo 3"),
    "upgrade with a first wall": ("phoenix", None, "wall 1,1 to 5,1"),
    "amend": ("target12", MARKET, "amend 1 add Lira pc w 40 d 60 deftness 6"),
    "amend of the map": ("phoenix", YARD, "amend 3 wall 14,2 to 14,7 fence"),
    "wall": ("phoenix", YARD, "wall 3,3 to 3,9"),
    "import": ("phoenix", YARD, "import hut.uvtt"),
}


def whole_campaign(folder):
    """Read the state, the log, and the files that the latest states name."""
    open_in_stock_tinydb(folder)
    saved = Session(folder).store
    log = [each for index in range(saved.history.volumes) for each in saved.history.read(index)]
    states = [saved.history.state_after(seq) for seq in range(saved.seq - 3, saved.seq + 1)]
    explored = (each for f in states[-1].figures.values() for each in f.here.explored.values())
    keys = {state.scene.terrain for state in states}
    keys |= {key for each in explored for key in (each.terrain, each.plots)}
    terrains = {key: saved.terrain(key) for key in keys if key}
    return states, log, terrains, list(map(saved.paused_scene, states[-1].paused.values()))


class Attempt:
    """One command, to be tried on any number of copies of one campaign."""

    def __init__(self, original, line):
        self.original, self.line, self.copy = original, line, original.with_name("copy")
        self.before = whole_campaign(original)
        self.start_afresh()
        self.run()
        self.after = whole_campaign(self.copy)
        self.old_head = self.kept_head()

    def start_afresh(self):
        shutil.rmtree(self.copy, ignore_errors=True)
        shutil.copytree(self.original, self.copy)

    def session(self):
        return Session(self.copy, seed=1, now=lambda: 1_800_000_000)

    def run(self):
        result = self.session().execute(self.line)
        assert result.ok, result.text

    def kept_head(self):
        return [path.read_bytes() for path in self.copy.glob("campaign.format1.json")]

    def outcome(self):
        """Check what an interruption left, and that play goes on from it."""
        found = whole_campaign(self.copy)
        assert found in (self.before, self.after)
        if found == self.before:
            self.run()
            assert whole_campaign(self.copy) == self.after
        assert self.kept_head() == self.old_head
        Table(self.copy).run("note Back again")
        assert cli("repair", self.copy).stdout.endswith("campaign.json is sound.\n")
        assert not list(self.copy.rglob(".*.tmp")) + list(self.copy.rglob(".*.old"))
        return "before" if found == self.before else "after"
