"""import-linter holds the layers; this holds that no modules import each other in a ring."""

from graphlib import TopologicalSorter

import grimp


def test_there_is_no_import_circle_even_for_types():
    graph = grimp.build_graph("actioncount", exclude_type_checking_imports=False, cache_dir=None)
    imports = {module: graph.find_modules_directly_imported_by(module) for module in graph.modules}
    assert len(list(TopologicalSorter(imports).static_order())) == len(graph.modules)
