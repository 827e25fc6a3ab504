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


@pytest.fixture
def yard(phoenix):
    """A small map: two of the party in the open, a guard facing them, and another in a hut."""
    phoenix.run("""
        place hut 14,2 to 18,4 brick
        door 14,3
        add Vik pc ca 8 gun combat 3 at 2,6 facing east
        add "Big Jim" pc ca 8 at 13,3
        add Guard1 green akm observation 2 at 12,6 facing west
        add Guard2 like guard1 at 17,4 facing north
        arm vik m16a2
    """)
    return phoenix
