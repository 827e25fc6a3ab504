import pytest

from actioncount.session import Session
from tests.generated import samples
from tests.support.terminal import ACTIONCOUNT, Terminal


@pytest.fixture(autouse=True)
def _plain(plain_environment):
    pass


@pytest.fixture
def raid(saves):
    return Session(
        samples.build(saves / "raid", "phoenix", whole=False), seed=1, now=lambda: samples.WHEN
    )


@pytest.fixture
def finished_raid(saves):
    return Session(samples.build(saves / "finished", "phoenix"))


@pytest.fixture
def market(saves):
    return Session(samples.build(saves / "market", "target12", whole=False), seed=1)


@pytest.fixture
def terminal(raid):
    """The raid's combat screen, on a pseudo-terminal."""
    with Terminal([*ACTIONCOUNT, "play", raid.store.folder]) as terminal:
        terminal.wait_for("Owed:")
        yield terminal
