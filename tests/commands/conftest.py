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


@pytest.fixture
def csv_import(tmp_path):
    """Write a file, from text or bytes, and return the line that imports it."""

    def write(data, encoding="utf-8"):
        path = tmp_path / "my party.csv"
        path.write_bytes(data if isinstance(data, bytes) else data.encode(encoding))
        return f"import {path}"

    return write
