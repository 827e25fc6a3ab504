"""A story that was amended reads once, and in order."""

import re
from random import Random

import pytest

from actioncount.storage import store
from actioncount.ui.review.screen import ReviewScreen
from tests.support.screens import driving
from tests.support.table import Table, cli


@pytest.fixture(params=[2, 250], ids=["across segments", "in the head"])
def ferry(request, phoenix, monkeypatch):
    monkeypatch.setattr(store, "SEGMENT_ENTRIES", request.param)
    phoenix.run("""
        note cast off
        next 2 phases
        note a slip
        undo
        note midstream
        next 2 phases
        note landfall
        amend 5 note the far buoy
        amend 1 note cast off late
    """)
    return phoenix


def test_the_log_tells_it_once_with_the_correction_where_it_begins(ferry):
    assert [
        line for line in cli("log", ferry.folder).output.splitlines() if "next" not in line
    ] == [
        "== Scene 1 ==",
        "1.1.1   Entry 1, `note cast off`, is now `note cast off late`; 4 later commands ran again",
        "1.1.1   Note: cast off late",
        "3.1.1   Note: the far buoy",
        "5.1.1   Note: landfall",
    ]
    assert cli("log", ferry.folder, "--search", "landfall").output.count("landfall") == 1


@pytest.mark.parametrize(("kind", "tellings"), [("md", 1), ("html", 1), ("csv", 3), ("json", 3)])
def test_only_the_exports_for_programs_keep_what_was_replaced(ferry, kind, tellings):
    assert cli("export", ferry.folder, "--format", kind).output.count("Note: landfall") == tellings


def test_an_undone_amendment_gives_the_earlier_telling_back(ferry):
    ferry.run("undo")
    printed = cli("log", ferry.folder).output
    assert printed.count("Note: landfall") == 1 and "Note: cast off late" not in printed
    assert "Note: cast off\n" in printed and "(undone) Note: a slip" in printed


async def test_review_starts_at_the_correction_and_a_key_shows_what_it_replaced(ferry):
    async with driving(ReviewScreen(ferry.session), (80, 24)) as ui:
        await ui.press("home")
        assert "midstream" not in ui.text and "before the amended entry" in ui.text
        await ui.press("a")
        assert "(undone) Note: landfall" in ui.text and "is now `note cast off late`" in ui.text


@pytest.mark.parametrize("seed", range(4))
def test_however_it_was_amended_the_clock_never_goes_back(saves, monkeypatch, no_syncing, seed):
    monkeypatch.setattr(store, "SEGMENT_ENTRIES", 3)
    random, table = Random(seed), Table.new(saves / "game", "phoenix")
    for number in range(8):
        table.run(f"note mark{number}\nnext 1 phases")
        amended = random.randint(1, table.session.store.seq)
        table.session.execute(f"amend {amended} {random.choice(['drop', 'next 2 phases'])}")
    printed = cli("log", table.folder).output
    phases = [int(phase) for phase in re.findall(r"^(\d+)\.", printed, re.MULTILINE)]
    marks = re.findall(r"Note: mark\d", printed)
    assert "Entry " in printed and phases == sorted(phases) and marks == sorted(set(marks))
