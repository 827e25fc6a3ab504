import os
import tempfile
import time
from pathlib import Path

import pytest
from hypothesis import HealthCheck, settings

from tests.support.table import Table

settings.register_profile(
    "seeded",
    derandomize=True,
    deadline=None,
    database=None,
    suppress_health_check=list(HealthCheck),
)
settings.load_profile("seeded")


def pytest_addoption(parser):
    parser.addoption("--full", action="store_true", help="run the fault tests at full size")


@pytest.fixture
def size(request):
    """Pick between a test's quick size and its full one."""
    return lambda quick, full: full if request.config.getoption("--full") else quick


@pytest.fixture(autouse=True)
def saves(tmp_path, monkeypatch):
    folder = tmp_path / "saves"
    monkeypatch.setenv("ACTIONCOUNT_SAVES", str(folder))
    return folder


@pytest.fixture
def no_syncing(monkeypatch):
    """Durability has its own tests; in a fuzz it would be most of the running time."""
    monkeypatch.setattr(os, "fsync", lambda _: None)


@pytest.fixture
def reachable_saves(monkeypatch):
    """A saves folder that other accounts can get to, which pytest's own folders are not."""
    with tempfile.TemporaryDirectory() as top:
        Path(top).chmod(0o755)
        monkeypatch.setenv("ACTIONCOUNT_SAVES", f"{top}/saves")
        yield Path(top, "saves")


@pytest.fixture
def home(tmp_path, monkeypatch):
    """Keeps a test away from the real ~/.ssh."""
    (folder := tmp_path / "home").mkdir()
    monkeypatch.setenv("HOME", str(folder))
    return folder


@pytest.fixture(params=[0o000, 0o077], ids=["umask 000", "umask 077"])
def any_umask(request):
    before = os.umask(request.param)
    yield request.param
    os.umask(before)


@pytest.fixture
def phoenix(saves):
    return Table.new(saves / "game", "phoenix")


@pytest.fixture
def target12(saves):
    return Table.new(saves / "game", "target12")


@pytest.fixture(params=["phoenix", "target12"])
def either_system(request, saves):
    return Table.new(saves / "game", request.param)


@pytest.fixture
def plain_environment(monkeypatch):
    """Whatever the developer's own settings, screens look the same."""
    with monkeypatch.context() as patch:
        patch.setenv("TZ", "UTC")
        patch.delenv("NO_COLOR", raising=False)
        patch.delenv("ACTIONCOUNT_THEME", raising=False)
        time.tzset()
        yield
    time.tzset()
