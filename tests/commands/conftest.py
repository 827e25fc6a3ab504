import pytest

from tests.support.stage import set_stage


@pytest.fixture
def raid(phoenix):
    set_stage(phoenix, "phoenix")
    return phoenix


@pytest.fixture
def market(target12):
    set_stage(target12, "target12")
    return target12
