"""Whatever is typed gets a result or a refusal, and a refusal changes nothing."""

import shutil
from collections import Counter
from random import Random

import pytest

from actioncount.campaign import integrity, sheet
from tests.support.expect import noting
from tests.support.lines import Lines
from tests.support.stage import set_stage
from tests.support.table import Table

LINES_IN_CAMPAIGN = 125


def try_line(table, line):
    session = table.session
    before, seq = session.store.head.state, session.store.seq
    session.complete(line)
    session.preview(line)
    result = session.execute(line)
    assert result.saved and result.text
    if result.entry is None:
        assert (session.store.head.state, session.store.seq) == (before, seq)
    else:
        integrity.read_state(session.store.head.state)
        for figure in session.world.figures:
            sheet.doing(session.world, figure)
            sheet.glance(session.world, figure)
    if not result.ok:
        assert result.entry is None
        assert len(result.text.splitlines()) == 1
    return result.ok


@pytest.mark.parametrize("system", ["phoenix", "target12"])
def test_any_line_gets_a_result_or_a_refusal(system, saves, size, no_syncing):
    accepted = Counter()
    for seed in range(size(1_000, 50_000) // LINES_IN_CAMPAIGN):
        table = Table.new(saves / f"game{seed}", system, seed)
        set_stage(table, system)
        lines = Lines(system, Random(seed))
        for _ in range(LINES_IN_CAMPAIGN):
            line = lines.any()
            with noting(f"seed {seed}, line {line!r}"):
                accepted[try_line(table, line)] += 1
        assert Table(table.folder).state == table.state
        shutil.rmtree(table.folder)
    # A generator whose lines were nearly all refused would test only the parser.
    assert accepted[True] > accepted.total() / 5
    assert accepted[False] > accepted.total() / 5
