import pytest

from actioncount.session import Session
from actioncount.storage import store
from tests.storage.attempts import CASES, Attempt
from tests.storage.helpers import thaw
from tests.support import maps
from tests.support.table import Table


@pytest.fixture
def short_segments(monkeypatch):
    """Seal after every five entries, so that a short test crosses many seals."""
    monkeypatch.setattr(store, "SEGMENT_ENTRIES", 5)


@pytest.fixture(params=[False, True], ids=["plain", "sealing"])
def sealing(request):
    return request.param


@pytest.fixture(params=CASES)
def attempt(request, sealing, saves, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    maps.write(tmp_path / "hut.uvtt", maps.drawing(walls=[maps.box(3, 3, 9, 9)]))
    system, script, line = CASES[request.param]
    if script:
        Table.new(saves / "game", system).run(script)
    else:
        thaw(system, saves / "game")
    if sealing:
        entries = len(Session(saves / "game").store.head.entries)
        monkeypatch.setattr(store, "SEGMENT_ENTRIES", entries)
    return Attempt(saves / "game", line)
