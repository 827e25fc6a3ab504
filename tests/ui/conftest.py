import pytest

from actioncount.session import Session
from tests.generated import samples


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
