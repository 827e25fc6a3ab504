import pytest


@pytest.fixture
def pair(phoenix):
    phoenix.run("add Ann ca 4 at 0,0\nadd Bob ca 4 at 0,0")
    return phoenix
