"""import-linter holds the layers; these hold that there are no rings, and what loads late."""

import subprocess
import sys
from graphlib import TopologicalSorter

import grimp


def test_there_is_no_import_circle_even_for_types():
    graph = grimp.build_graph("actioncount", exclude_type_checking_imports=False, cache_dir=None)
    imports = {module: graph.find_modules_directly_imported_by(module) for module in graph.modules}
    assert len(list(TopologicalSorter(imports).static_order())) == len(graph.modules)


_FIRST_FRAME = """
import sys
from pathlib import Path
from actioncount.session import Session
from actioncount.ui.combat.screen import CombatScreen

CombatScreen(Session(Path(sys.argv[1])))
print(*sys.modules)
"""


def test_opening_a_campaign_loads_no_verbs_and_no_mechanics(phoenix):
    phoenix.run("wall 3,0 to 3,4\nadd Wren pc ca 4 akm at 1,1\nmove wren to 6,2")
    argv = [sys.executable, "-c", _FIRST_FRAME, phoenix.folder]
    loaded = subprocess.run(argv, capture_output=True, text=True, check=True).stdout.split()
    assert "actioncount.campaign.phoenix.system" in loaded
    assert not {"actioncount.commands", "actioncount.campaign.phoenix.mechanics"} & set(loaded)
