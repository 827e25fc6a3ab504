import pytest

from actioncount.storage import store


@pytest.fixture
def short_segments(monkeypatch):
    """Seal after every five entries, so that a short test crosses many seals."""
    monkeypatch.setattr(store, "SEGMENT_ENTRIES", 5)
